//! Builds one pipeline.

use std::sync::Arc;

use ash::vk;
use quadrille_draw::{
    AlphaBlend, Blend, BlendFactor, BlendFactors, ColorMask, Material, StencilFace, Variant,
};

use crate::{
    Target,
    archive::Program,
    custom::CustomKey,
    error::{During, Result},
    gpu::{Gpu, Owned},
    target::Pass,
};

/// All that is fixed in a pipeline.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct PipelineKey {
    pub(crate) pass: Pass,
    depth_test: Option<vk::CompareOp>,
    variant: Variant,
    /// The keyword of the blur shader, which then replaces the variant.
    pub(crate) blur: Option<&'static str>,
    fixed_options: u32,
    pub(crate) custom: Option<CustomKey>,
    color_blend: BlendFactors,
    alpha_blend: BlendFactors,
    color_mask: ColorMask,
    /// For front and back faces.
    stencil: Option<[StencilFace; 2]>,
}

impl PipelineKey {
    pub(crate) fn new(
        target: &Target,
        material: &Material,
        custom: Option<CustomKey>,
        alpha_blend: AlphaBlend,
        fixed_options: u32,
    ) -> Self {
        let (blend, stencil) = (material.state.blend, material.state.stencil);
        Self {
            pass: target.pass,
            depth_test: target.depth_test,
            variant: material.variant,
            blur: None,
            fixed_options,
            custom,
            color_blend: blend.color_factors(),
            alpha_blend: blend.alpha_factors(alpha_blend),
            color_mask: material.state.color_mask,
            stencil: stencil.is_enabled().then_some([stencil.front, stencil.back]),
        }
    }

    /// # Safety
    /// The layout, the cache if it is not null, and the key's pass are valid on this device, and
    /// the program is the key's.
    pub(crate) unsafe fn build(
        &self,
        gpu: &Arc<Gpu>,
        program: Program,
        layout: vk::PipelineLayout,
        cache: vk::PipelineCache,
    ) -> Result<Owned<vk::Pipeline>> {
        if self.blends() {
            gpu.require(self.pass.color, vk::FormatFeatureFlags::COLOR_ATTACHMENT_BLEND)?;
        }
        let Program { vertex, fragment } = program.specialized(self.fixed_options);
        let (vertex, fragment) = (module(gpu, &vertex)?, module(gpu, &fragment)?);
        let stage = vk::PipelineShaderStageCreateInfo::default();
        let stages = [
            stage.stage(vk::ShaderStageFlags::VERTEX).module(*vertex).name(c"vertex_main"),
            stage.stage(vk::ShaderStageFlags::FRAGMENT).module(*fragment).name(c"fragment_main"),
        ];
        let no_attributes = vk::PipelineVertexInputStateCreateInfo::default();
        let triangles = vk::PipelineInputAssemblyStateCreateInfo::default()
            .topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let viewport =
            vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
        let rasterization = vk::PipelineRasterizationStateCreateInfo::default()
            .front_face(vk::FrontFace::CLOCKWISE)
            .depth_bias_enable(self.depth_test.is_some())
            .line_width(1.0);
        let samples = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(self.pass.samples);
        let depth_stencil = self.depth_stencil();
        let attachments = [self.blend()];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&attachments);
        let states = self.dynamic_states();
        let dynamic = vk::PipelineDynamicStateCreateInfo::default().dynamic_states(&states);
        let mut formats = vk::PipelineRenderingCreateInfo::default()
            .color_attachment_formats(std::slice::from_ref(&self.pass.color))
            .depth_attachment_format(self.pass.depth)
            .stencil_attachment_format(self.pass.stencil);

        let mut info = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .vertex_input_state(&no_attributes)
            .input_assembly_state(&triangles)
            .viewport_state(&viewport)
            .rasterization_state(&rasterization)
            .multisample_state(&samples)
            .depth_stencil_state(&depth_stencil)
            .color_blend_state(&blend)
            .dynamic_state(&dynamic)
            .layout(layout)
            .render_pass(self.pass.render_pass)
            .subpass(self.pass.subpass);
        if self.pass.render_pass == vk::RenderPass::null() {
            info = info.push_next(&mut formats);
        }
        // SAFETY: the caller vouches for the handles, and no state here needs a device feature.
        let built = unsafe { gpu.device.create_graphics_pipelines(cache, &[info], None) };
        let built = built.map_err(|(_, result)| result).during("vkCreateGraphicsPipelines")?[0];
        let (shader, variant) = (self.variant.shader_name(), self.variant);
        Ok(match self.blur {
            Some(keyword) => gpu.own_as(format_args!("quadrille blur {keyword}"), built),
            None => gpu.own_as(format_args!("quadrille {shader} {variant}"), built),
        })
    }

    fn blends(&self) -> bool {
        [self.color_blend, self.alpha_blend] != [Blend::OFF.color_factors(); 2]
    }

    /// These are dynamic so that all levels of nested masks and all target sizes share pipelines.
    /// State that is not used is left fixed, which saves `draw` from setting it.
    fn dynamic_states(&self) -> Vec<vk::DynamicState> {
        use vk::DynamicState as State;
        let mut states = vec![State::VIEWPORT, State::SCISSOR];
        if self.depth_test.is_some() {
            states.push(State::DEPTH_BIAS);
        }
        if self.stencil.is_some() {
            states.extend([
                State::STENCIL_REFERENCE,
                State::STENCIL_COMPARE_MASK,
                State::STENCIL_WRITE_MASK,
            ]);
        }
        states
    }

    fn depth_stencil(&self) -> vk::PipelineDepthStencilStateCreateInfo<'static> {
        let [front, back] = self.stencil.unwrap_or_default().map(|face| vk::StencilOpState {
            compare_op: vk::CompareOp::from_raw(face.compare as i32),
            pass_op: vk::StencilOp::from_raw(face.pass as i32),
            fail_op: vk::StencilOp::from_raw(face.fail as i32),
            depth_fail_op: vk::StencilOp::from_raw(face.depth_fail as i32),
            ..Default::default()
        });
        vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(self.depth_test.is_some())
            .depth_compare_op(self.depth_test.unwrap_or(vk::CompareOp::ALWAYS))
            .stencil_test_enable(self.stencil.is_some())
            .front(front)
            .back(back)
    }

    fn blend(&self) -> vk::PipelineColorBlendAttachmentState {
        let factor = |factor: BlendFactor| vk::BlendFactor::from_raw(factor as i32);
        vk::PipelineColorBlendAttachmentState::default()
            .blend_enable(self.blends())
            .src_color_blend_factor(factor(self.color_blend.src))
            .dst_color_blend_factor(factor(self.color_blend.dst))
            .src_alpha_blend_factor(factor(self.alpha_blend.src))
            .dst_alpha_blend_factor(factor(self.alpha_blend.dst))
            .color_write_mask(vk::ColorComponentFlags::from_raw(self.color_mask.bits().into()))
    }
}

fn module(gpu: &Arc<Gpu>, spirv: &[u32]) -> Result<Owned<vk::ShaderModule>> {
    let info = vk::ShaderModuleCreateInfo::default().code(spirv);
    // SAFETY: all SPIR-V here was written by naga from a module that it had validated.
    let module = unsafe { gpu.device.create_shader_module(&info, None) };
    Ok(gpu.own(module.during("vkCreateShaderModule")?))
}
