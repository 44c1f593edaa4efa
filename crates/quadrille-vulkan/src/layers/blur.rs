//! The draw that makes one layer from another.

use ash::vk;
use bytemuck::{Pod, Zeroable};
use quadrille_draw::{
    Blur,
    glam::{UVec2, Vec2, vec2},
};

use crate::{constants, render_target::RenderTarget, script::viewport_of};

/// `BlurConstants` in `shaders/blur.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Constants {
    corner: Vec2,
    extent: Vec2,
    texel_size: Vec2,
    origin: Vec2,
    stride: Vec2,
    step: Vec2,
    falloff: f32,
    radius: f32,
    steps_per_sample: f32,
    is_mirrored: u32,
}

pub(super) struct BlurCall {
    pipeline: vk::Pipeline,
    source: vk::DescriptorSet,
    region: vk::Rect2D,
    constants: Constants,
}

impl BlurCall {
    pub(super) fn new(
        blur: &Blur,
        source: &RenderTarget,
        region: vk::Rect2D,
        pipeline: vk::Pipeline,
    ) -> Self {
        let sigma = blur.sigma.unwrap_or(Vec2::ZERO);
        let (step, radius) = Blur::steps(sigma);
        // Along a row or a column of texels, one bilinear sample can serve two steps.
        let is_along_texels = step.abs().min_element() < 1e-4 && step.length() < 1.0001;
        let constants = Constants {
            corner: UVec2::from(blur.region.origin).as_vec2(),
            extent: UVec2::from(blur.region.size).as_vec2(),
            texel_size: UVec2::from(source.size).as_vec2().recip(),
            origin: blur.origin
                - vec2(region.offset.x as f32, region.offset.y as f32) * blur.stride,
            stride: blur.stride,
            step,
            falloff: -0.5 * std::f32::consts::LOG2_E * step.length_squared()
                / sigma.length_squared().max(1e-12),
            radius: radius as f32,
            steps_per_sample: if is_along_texels { 2.0 } else { 1.0 },
            is_mirrored: blur.is_mirrored.into(),
        };
        Self { pipeline, source: source.set(), region, constants }
    }

    /// # Safety
    /// `cmd` is recording, inside the pass that the pipeline was built for, which holds the region.
    pub(super) unsafe fn record(
        &self,
        device: &ash::Device,
        cmd: vk::CommandBuffer,
        layout: vk::PipelineLayout,
    ) {
        let graphics = vk::PipelineBindPoint::GRAPHICS;
        let bytes = bytemuck::bytes_of(&self.constants);
        // SAFETY: the caller's contract is these calls'.
        unsafe {
            device.cmd_bind_pipeline(cmd, graphics, self.pipeline);
            device.cmd_set_viewport(cmd, 0, &[viewport_of(self.region)]);
            device.cmd_set_scissor(cmd, 0, &[self.region]);
            device.cmd_bind_descriptor_sets(cmd, graphics, layout, 1, &[self.source], &[]);
            device.cmd_push_constants(cmd, layout, constants::STAGES, 0, bytes);
            device.cmd_draw(cmd, 3, 1, 0, 0);
        }
    }
}
