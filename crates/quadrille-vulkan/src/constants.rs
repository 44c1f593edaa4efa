//! The push constants: `DrawConstants` in `shaders/tables.wgsl`.

use ash::vk;
use bytemuck::{Pod, Zeroable};
use quadrille_draw::{Blend, ColorSpace, DrawList, Material, Weighting};

use crate::{Target, textures::TextureBinding};

pub(crate) const STAGES: vk::ShaderStageFlags = vk::ShaderStageFlags::from_raw(
    vk::ShaderStageFlags::VERTEX.as_raw() | vk::ShaderStageFlags::FRAGMENT.as_raw(),
);

/// The size that every Vulkan device allows.
pub(crate) const PUSH_CONSTANT_BYTES: u32 = 128;

const OPTION_PREMULTIPLY: u32 = 1;
const OPTION_FADE_COLOR: u32 = 2;
const OPTION_TEXELS_PREMULTIPLIED: u32 = 4;

const FIXED_LINEAR: u32 = 1;
const FIXED_HDR10: u32 = 2;
const FIXED_WEIGHT_TEXELS: u32 = 4;

#[repr(C)]
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
pub(crate) struct DrawConstants {
    projection: [f32; 16],
    texel_size: [f32; 2],
    options: u32,
    distance_range: f32,
    half_texel: [f32; 2],
    white: f32,
    padding: u32,
    /// For custom shaders.
    parameters: [f32; 8],
}

const _: () = assert!(size_of::<DrawConstants>() == PUSH_CONSTANT_BYTES as usize);

impl DrawConstants {
    pub(crate) fn new(
        projection: [f32; 16],
        list: &DrawList,
        target: &Target,
        material: &Material,
        texture: &TextureBinding,
    ) -> Self {
        let custom = material.custom.and_then(|id| list.custom_materials().get(id));
        Self {
            projection,
            texel_size: texture.texel_size,
            options: option(OPTION_PREMULTIPLY, material.state.blend.premultiplies())
                | option(OPTION_FADE_COLOR, material.state.blend == Blend::PREMULTIPLIED)
                | option(
                    OPTION_TEXELS_PREMULTIPLIED,
                    texture.weighting == Weighting::Premultiplied,
                ),
            distance_range: texture.distance_range,
            half_texel: texture.half_texel,
            white: target.white(material.state.blend),
            padding: 0,
            parameters: custom.map_or([0.0; 8], |custom| bytemuck::cast(custom.parameters())),
        }
    }
}

/// The options that are fixed in a material's pipeline.
pub(crate) fn fixed_options(list: &DrawList, target: &Target, material: &Material) -> u32 {
    let blend = material.state.blend;
    let texture = material.texture.and_then(|id| list.textures().get(id));
    let weights = texture.is_some_and(|texture| texture.weighting(blend) == Weighting::InShader);
    option(FIXED_LINEAR, list.color_space() == ColorSpace::Linear)
        | option(FIXED_HDR10, target.encodes_hdr10(blend))
        | option(FIXED_WEIGHT_TEXELS, weights && material.variant.is_resampled())
}

fn option(bit: u32, is_on: bool) -> u32 {
    if is_on { bit } else { 0 }
}
