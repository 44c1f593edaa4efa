//! The push constants: `DrawConstants` in `shaders/tables.wgsl`.

use ash::vk;
use bytemuck::{Pod, Zeroable};

pub(crate) const STAGES: vk::ShaderStageFlags = vk::ShaderStageFlags::from_raw(
    vk::ShaderStageFlags::VERTEX.as_raw() | vk::ShaderStageFlags::FRAGMENT.as_raw(),
);

/// All that Vulkan guarantees.
pub(crate) const PUSH_CONSTANT_BYTES: u32 = 128;

pub(crate) const OPTION_LINEAR: u32 = 1;
pub(crate) const OPTION_PREMULTIPLY: u32 = 2;

#[repr(C)]
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
pub(crate) struct DrawConstants {
    pub(crate) projection: [f32; 16],
    pub(crate) texel_size: [f32; 2],
    pub(crate) first_filter: u32,
    pub(crate) options: u32,
    pub(crate) distance_range: f32,
    pub(crate) padding: u32,
    pub(crate) half_texel: [f32; 2],
    /// For custom shaders.
    pub(crate) parameters: [f32; 8],
}

const _: () = assert!(size_of::<DrawConstants>() == PUSH_CONSTANT_BYTES as usize);
