//! The engine's world: one spinning cube.

use anyhow::Result;
use ash::vk;
use quadrille::glam::{Mat4, Vec3, camera::rh::proj::vulkan::perspective};
use quadrille_shader::ShaderSource;

use crate::gpu::Gpu;

/// The `gpu` of every call must be the same.
pub(crate) struct Cube {
    layout: vk::PipelineLayout,
    pipeline: vk::Pipeline,
}

impl Cube {
    /// From the cube's space to clip space.
    pub(crate) fn placement(seconds: f32, aspect: f32) -> Mat4 {
        perspective(0.7, aspect, 0.5, 20.0)
            * Mat4::from_translation(Vec3::NEG_Z * 6.5)
            * Mat4::from_rotation_x(0.4)
            * Mat4::from_rotation_y(seconds * 0.7 - 0.6)
    }

    pub(crate) fn new(gpu: &Gpu) -> Result<Self> {
        let source = ShaderSource::parse("cube.wgsl", include_str!("cube.wgsl"))?;
        let entry_points = source.compile(&Default::default())?;
        let constants = [vk::PushConstantRange::default()
            .stage_flags(vk::ShaderStageFlags::VERTEX)
            .size(size_of::<Mat4>() as u32)];
        let module =
            |index: usize| vk::ShaderModuleCreateInfo::default().code(entry_points[index].spirv());
        let no_attributes = vk::PipelineVertexInputStateCreateInfo::default();
        let strip = vk::PipelineInputAssemblyStateCreateInfo::default()
            .topology(vk::PrimitiveTopology::TRIANGLE_STRIP);
        let viewport =
            vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
        let rasterization = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
        let samples = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let depth = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(true)
            .depth_write_enable(true)
            .depth_compare_op(vk::CompareOp::LESS);
        let opaque = [vk::PipelineColorBlendAttachmentState::default()
            .color_write_mask(vk::ColorComponentFlags::RGBA)];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&opaque);
        let dynamic = vk::PipelineDynamicStateCreateInfo::default()
            .dynamic_states(&[vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR]);
        let device = &gpu.device;
        // SAFETY: naga validated the shaders, and the state matches them and the render pass.
        unsafe {
            let layout = vk::PipelineLayoutCreateInfo::default().push_constant_ranges(&constants);
            let layout = device.create_pipeline_layout(&layout, None)?;
            let vertex = device.create_shader_module(&module(0), None)?;
            let fragment = device.create_shader_module(&module(1), None)?;
            let stage = vk::PipelineShaderStageCreateInfo::default();
            let stages = [
                stage.stage(vk::ShaderStageFlags::VERTEX).module(vertex).name(c"vertex_main"),
                stage.stage(vk::ShaderStageFlags::FRAGMENT).module(fragment).name(c"fragment_main"),
            ];
            let info = vk::GraphicsPipelineCreateInfo::default()
                .stages(&stages)
                .vertex_input_state(&no_attributes)
                .input_assembly_state(&strip)
                .viewport_state(&viewport)
                .rasterization_state(&rasterization)
                .multisample_state(&samples)
                .depth_stencil_state(&depth)
                .color_blend_state(&blend)
                .dynamic_state(&dynamic)
                .layout(layout)
                .render_pass(gpu.render_pass);
            let built = device.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None);
            [vertex, fragment]
                .into_iter()
                .for_each(|module| device.destroy_shader_module(module, None));
            Ok(Self { layout, pipeline: built.map_err(|(_, error)| error)?[0] })
        }
    }

    /// # Safety
    /// `cmd` is recording, inside the engine's pass.
    pub(crate) unsafe fn draw(
        &self,
        gpu: &Gpu,
        cmd: vk::CommandBuffer,
        extent: vk::Extent2D,
        placement: Mat4,
    ) {
        let (width, height) = (extent.width as f32, extent.height as f32);
        let viewport = vk::Viewport { width, height, max_depth: 1.0, ..Default::default() };
        let (device, constants) = (&gpu.device, bytemuck::bytes_of(&placement));
        // SAFETY: the caller vouches for `cmd`, and all the pipeline's state is set here.
        unsafe {
            device.cmd_bind_pipeline(cmd, vk::PipelineBindPoint::GRAPHICS, self.pipeline);
            device.cmd_set_viewport(cmd, 0, &[viewport]);
            device.cmd_set_scissor(cmd, 0, &[extent.into()]);
            device.cmd_push_constants(cmd, self.layout, vk::ShaderStageFlags::VERTEX, 0, constants);
            device.cmd_draw(cmd, 14, 1, 0, 0);
        }
    }

    /// # Safety
    /// The device is idle, and the cube is not drawn again.
    pub(crate) unsafe fn destroy(&self, gpu: &Gpu) {
        // SAFETY: the caller's contract is this call's.
        unsafe {
            gpu.device.destroy_pipeline(self.pipeline, None);
            gpu.device.destroy_pipeline_layout(self.layout, None);
        }
    }
}
