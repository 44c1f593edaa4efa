//! The push constants: `DrawConstants` in `shaders/tables.wgsl`.

use ash::vk;
use bytemuck::{Pod, Zeroable};
use quadrille_draw::{ColorSpace, DrawList, Material};

use crate::textures::TextureBinding;

pub(crate) const STAGES: vk::ShaderStageFlags = vk::ShaderStageFlags::from_raw(
    vk::ShaderStageFlags::VERTEX.as_raw() | vk::ShaderStageFlags::FRAGMENT.as_raw(),
);

/// All that Vulkan guarantees.
pub(crate) const PUSH_CONSTANT_BYTES: u32 = 128;

const OPTION_LINEAR: u32 = 1;
const OPTION_PREMULTIPLY: u32 = 2;

#[repr(C)]
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
pub(crate) struct DrawConstants {
    projection: [f32; 16],
    texel_size: [f32; 2],
    options: u32,
    distance_range: f32,
    half_texel: [f32; 2],
    padding: [u32; 2],
    /// For custom shaders.
    parameters: [f32; 8],
}

const _: () = assert!(size_of::<DrawConstants>() == PUSH_CONSTANT_BYTES as usize);

impl DrawConstants {
    pub(crate) fn new(
        projection: [f32; 16],
        list: &DrawList,
        material: &Material,
        texture: &TextureBinding,
    ) -> Self {
        let option = |bit: u32, is_on: bool| if is_on { bit } else { 0 };
        let custom = material.custom.and_then(|id| list.custom_materials().get(id));
        Self {
            projection,
            texel_size: texture.texel_size,
            options: option(OPTION_LINEAR, list.color_space() == ColorSpace::Linear)
                | option(OPTION_PREMULTIPLY, material.state.blend.premultiplies()),
            distance_range: texture.distance_range,
            half_texel: texture.half_texel,
            padding: [0; 2],
            parameters: custom.map_or([0.0; 8], |custom| bytemuck::cast(custom.parameters())),
        }
    }
}
