//! Draws a list's layers, in passes that `prepare` records. Only those that have changed are drawn.

mod blur;
mod merge;

use ash::vk;
use quadrille_draw::{AlphaBlend, DrawList, Layer, LayerContent, TextureRegion, View};

use crate::{
    Target,
    barrier::{self, Use},
    error::Result,
    pipelines::Pipelines,
    resources::Resources,
    script::{Script, Step},
    tables::TableBinding,
    textures::Textures,
};
use blur::BlurCall;
use merge::Entry;

/// What the render targets of a list hold, and the passes that this frame adds.
#[derive(Default)]
pub(crate) struct LayerWork {
    /// The list's layer revision that the targets hold, or 0 if that is not known.
    revision: u64,
    /// The last frame that drew any layer.
    drawn_in: u64,
    passes: Vec<Pass>,
    /// The order table of those passes.
    pub(crate) entries: Vec<Entry>,
    pub(crate) longest_draw: usize,
    /// The tables, with that order.
    pub(crate) tables: TableBinding,
}

struct Pass {
    image: vk::Image,
    before: Use,
    render_pass: vk::RenderPass,
    framebuffer: vk::Framebuffer,
    area: vk::Rect2D,
    cleared: Vec<vk::ClearRect>,
    script: Script,
    blurs: Vec<BlurCall>,
}

impl LayerWork {
    #[inline]
    pub(crate) fn is_current(&self, list: &DrawList) -> bool {
        self.revision == list.layer_revision()
    }

    /// Makes the next frame draw every layer.
    pub(crate) fn forget(&mut self) {
        self.revision = 0;
    }

    /// Forgets the layers if any was drawn in `frame` or later.
    pub(crate) fn forget_since(&mut self, frame: u64) {
        if self.drawn_in >= frame {
            self.forget();
        }
        self.passes.clear();
    }

    /// Plans the passes of the layers that have changed. All that can fail happens here, so that a
    /// failed `prepare` records nothing.
    #[cold]
    pub(crate) fn plan(
        &mut self,
        list: &DrawList,
        textures: &mut Textures,
        pipelines: &mut Pipelines,
        shared: &mut Resources,
    ) -> Result<()> {
        // The revision is 0 until the plan is whole, so that after a failure every layer is drawn
        // again and no target's image layout is trusted.
        let since = std::mem::take(&mut self.revision);
        if since == 0 {
            textures.discard_layers();
        }
        self.drawn_in = shared.frame;
        self.longest_draw = 0;
        self.entries.clear();
        self.passes.clear();
        for layers in list.layer_passes(since) {
            let pass = self.plan_pass(&layers, list, textures, pipelines, shared)?;
            self.passes.push(pass);
        }
        self.revision = list.layer_revision();
        Ok(())
    }

    fn plan_pass(
        &mut self,
        layers: &[&Layer],
        list: &DrawList,
        textures: &mut Textures,
        pipelines: &mut Pipelines,
        shared: &mut Resources,
    ) -> Result<Pass> {
        let merged = merge::draws(layers, list.view().scale(), &mut self.entries);
        let target = target_for(&merged, list, shared)?;
        let mut steps = Vec::new();
        for merge::Merged { mut material, slots, scissor } in merged {
            let texture = textures.sync(list, &material, shared)?;
            material.variant.shader = texture.shader;
            // SAFETY: the target describes a pass of the renderer's own.
            let pipeline = unsafe { pipelines.get(&target, list, &material, AlphaBlend::Over) }?;
            self.longest_draw = self.longest_draw.max(slots.len());
            steps.push(Step { material, slots, texture, pipeline, scissor: scissor.map(rect) });
        }

        let mut blurs = Vec::new();
        let mut cleared = Vec::new();
        for layer in layers {
            if let LayerContent::Blur(blur) = &layer.content {
                let source = textures.render_target(list, blur.source, shared)?;
                // SAFETY: as above.
                let pipeline = unsafe { pipelines.get_blur(&target, blur.sigma.is_some()) }?;
                blurs.push(BlurCall::new(blur, source, rect(layer.region), pipeline));
            } else {
                cleared.push(vk::ClearRect {
                    rect: rect(layer.region),
                    base_array_layer: 0,
                    layer_count: 1,
                });
            }
        }

        let own = textures.render_target(list, layers[0].target, shared)?;
        let framebuffer = own.framebuffer(&target, &shared.gpu)?;
        let view = View::new(own.size[0], own.size[1]).with_scale(list.view().scale());
        let area = area_of(layers);
        let mut script = Script::default();
        script.write(list, view, area, &target, steps);
        Ok(Pass {
            image: own.image(),
            before: own.begin_pass(),
            render_pass: target.pass.render_pass,
            framebuffer,
            area,
            cleared,
            script,
            blurs,
        })
    }

    #[inline]
    pub(crate) fn has_passes(&self) -> bool {
        !self.passes.is_empty()
    }

    /// Whether any pass follows chains of clips.
    pub(crate) fn reads_clip_chains(&self) -> bool {
        self.passes.iter().any(|pass| pass.script.binds_clip_textures())
    }

    /// Records the passes that were planned, and returns how many passes and draws those are.
    ///
    /// # Safety
    /// `cmd` is recording, outside a render pass and after this frame's uploads.
    #[cold]
    pub(crate) unsafe fn record(
        &mut self,
        device: &ash::Device,
        cmd: vk::CommandBuffer,
        layout: vk::PipelineLayout,
    ) -> (u32, u32) {
        let pass_count = self.passes.len() as u32;
        let mut draw_count = 0;
        for Pass { image, before, render_pass, framebuffer, area, cleared, script, blurs } in
            self.passes.drain(..)
        {
            let zeros = [vk::ClearValue::default(); 2];
            let info = vk::RenderPassBeginInfo::default()
                .render_pass(render_pass)
                .framebuffer(framebuffer);
            let color = vk::ClearAttachment::default().aspect_mask(vk::ImageAspectFlags::COLOR);
            // SAFETY: the caller vouches for `cmd`, and all else was made for this pass.
            unsafe {
                let change = |from, to| {
                    barrier::record_for_images(
                        device,
                        cmd,
                        from,
                        to,
                        &[barrier::image(image, from, to)],
                    )
                };
                change(before, Use::ATTACHMENT);
                device.cmd_begin_render_pass(
                    cmd,
                    &info.render_area(area).clear_values(&zeros),
                    vk::SubpassContents::INLINE,
                );
                if !cleared.is_empty() {
                    device.cmd_clear_attachments(cmd, &[color], &cleared);
                }
                let (draws, _) = script.play(device, cmd, layout, self.tables);
                draw_count += draws + blurs.len() as u32;
                blurs.iter().for_each(|blur| blur.record(device, cmd, layout));
                device.cmd_end_render_pass(cmd);
                change(Use::ATTACHMENT, Use::TEXTURE);
            }
        }
        (pass_count, draw_count)
    }
}

/// Builds the pipelines of the layers that a list has now.
pub(crate) fn build_pipelines(
    list: &DrawList,
    pipelines: &mut Pipelines,
    shared: &mut Resources,
) -> Result<()> {
    for layers in list.layer_passes(0) {
        let merged = merge::draws(&layers, 1.0, &mut Vec::new());
        let target = target_for(&merged, list, shared)?;
        // SAFETY: the target describes a pass of the renderer's own.
        unsafe {
            for draw in &merged {
                pipelines.get(&target, list, &draw.material, AlphaBlend::Over)?;
            }
            for layer in layers {
                if let LayerContent::Blur(blur) = &layer.content {
                    pipelines.get_blur(&target, blur.sigma.is_some())?;
                }
            }
        }
    }
    Ok(())
}

fn target_for(draws: &[merge::Merged], list: &DrawList, shared: &mut Resources) -> Result<Target> {
    let has_stencil = draws.iter().any(|draw| draw.material.state.stencil.is_enabled());
    shared.render_passes.target(&shared.gpu, list.color_space(), has_stencil)
}

fn rect(TextureRegion { origin: [x, y], size: [width, height], .. }: TextureRegion) -> vk::Rect2D {
    vk::Rect2D {
        offset: vk::Offset2D { x: x as i32, y: y as i32 },
        extent: vk::Extent2D { width, height },
    }
}

/// The rectangle around the layers' regions. A tile GPU loads and stores only this much of the
/// target.
fn area_of(layers: &[&Layer]) -> vk::Rect2D {
    let regions = || layers.iter().map(|layer| layer.region);
    let origin = [0, 1].map(|axis| regions().map(|one| one.origin[axis]).min().unwrap_or(0));
    let end = [0, 1]
        .map(|axis| regions().map(|one| one.origin[axis] + one.size[axis]).max().unwrap_or(0));
    rect(TextureRegion { page: 0, origin, size: [end[0] - origin[0], end[1] - origin[1]] })
}
