//! The renderer, and the calls that a host makes for each frame.

use std::{fmt, sync::Arc};

use ash::vk;
use quadrille_draw::{DrawList, Material, Sampling, TextureId};

use crate::{
    Statistics, Target,
    descriptors::Descriptor,
    error::{Error, Result},
    gpu::Gpu,
    layers,
    lists::Lists,
    pipelines::Pipelines,
    resources::Resources,
};

/// Draws lists into the host's command buffers. It has no queue, and never submits or waits.
///
/// One renderer serves any number of lists and targets. It keeps a copy of each list on the
/// device, and frees the copy once the list is dropped.
pub struct Renderer {
    lists: Lists,
    pipelines: Pipelines,
    shared: Resources,
    completed: Option<u64>,
    this_frame: Statistics,
}

// Engines record on whichever thread is free, so a renderer must be `Send` and `Sync`.
const _: fn(Renderer) -> Box<dyn Send + Sync> = |renderer| Box::new(renderer);

/// A list whose uploads are recorded. The borrow keeps it unchanged until it is drawn.
#[derive(Debug)]
#[must_use = "a frame that is never drawn is taken as never submitted"]
pub struct Frame<'list> {
    list: &'list DrawList,
    number: u64,
}

impl Renderer {
    pub(crate) fn on(gpu: Arc<Gpu>, cache: vk::PipelineCache) -> Result<Self> {
        let shared = Resources::new(gpu)?;
        let sets = [
            shared.table_sets.layout(),
            shared.texture_sets.layout(),
            shared.texture_sets.layout(),
        ];
        Ok(Self {
            lists: Lists::default(),
            pipelines: Pipelines::new(&shared.gpu, sets, cache)?,
            shared,
            completed: None,
            this_frame: Statistics::default(),
        })
    }

    /// Frees or reuses what only frames up to `completed` were using.
    ///
    /// A host that counts frames from 1 can pass 0 until the first has completed.
    ///
    /// # Safety
    /// Every frame up to and including `completed` has finished on the device, or will never run.
    pub unsafe fn retire(&mut self, completed: u64) {
        if self.completed < Some(completed) {
            self.completed = Some(completed);
            self.shared.uploads.staging.retire(completed);
        }
        self.lists.retire(completed);
        self.shared.drop_discarded(completed);
    }

    /// Records the copies and barriers that bring the device's copy of `list` up to date, and the
    /// passes of the layers that have changed. Those passes disturb the same state as
    /// [`Renderer::draw`].
    ///
    /// Nothing is recorded if nothing changed, or on an error. Several lists can share a frame
    /// number; numbers may skip, but not fall.
    ///
    /// # Safety
    /// - `cmd` is recording, outside a render pass.
    /// - It is submitted once, as part of frame `number`, or else [`Renderer::abandon`] applies.
    /// - All frames go to one graphics queue, in the order in which they were prepared.
    pub unsafe fn prepare<'list>(
        &mut self,
        cmd: vk::CommandBuffer,
        number: u64,
        list: &'list DrawList,
    ) -> Result<Frame<'list>> {
        self.check_not_retired(number)?;
        if number < self.shared.frame {
            return Err(Error::FrameOrder { frame: number, latest: self.shared.frame });
        }
        if number > self.shared.frame {
            self.shared.frame = number;
            self.this_frame = Statistics::default();
        }
        self.shared.uploads.begin(number);
        let copy = self.lists.get_or_add(list);
        let tables = copy.sync(list, &mut self.pipelines, &mut self.shared)?;
        // SAFETY: the caller vouches for `cmd`, and `copy` owns what is written.
        self.this_frame.bytes_uploaded += unsafe { self.shared.uploads.record(cmd) }?;
        if copy.layers.has_passes() {
            let gpu = &self.shared.gpu;
            let layout = self.pipelines.layout();
            // SAFETY: as above, and the uploads come first.
            let (passes, draws) = unsafe {
                gpu.debug.label(cmd, c"quadrille layers", || {
                    copy.layers.record(&gpu.device, cmd, layout)
                })
            };
            self.this_frame.layer_passes += passes;
            self.this_frame.layer_draws += draws;
        }
        copy.table_binding = Some(tables);
        Ok(Frame { list, number })
    }

    /// Records the draws of a frame. It can be drawn any number of times, to any targets.
    ///
    /// On an error nothing is recorded. Otherwise the call replaces the graphics pipeline,
    /// descriptor sets 0 to 2, the push constants, the index buffer, viewport and scissor 0, the
    /// depth bias, and the stencil's reference and masks. It also disturbs sets 3 and up and all other
    /// dynamic state, and restores nothing.
    ///
    /// # Safety
    /// - `cmd` is recording, inside a pass that `target` describes, whose render area holds the
    ///   list's viewport. Its view mask is 0, and if the list has masks, its stencil is writable.
    /// - It runs in the same frame as the commands of `prepare`, after them, and before those of
    ///   the next `prepare` of this list.
    pub unsafe fn draw(
        &mut self,
        cmd: vk::CommandBuffer,
        target: &Target,
        frame: &Frame,
    ) -> Result<()> {
        let Frame { list, number } = *frame;
        self.check_not_retired(number)?;
        let not_prepared = || Error::NotPrepared { frame: number };
        let copy = self.lists.get(list).filter(|copy| copy.frame == number);
        let copy = copy.ok_or_else(not_prepared)?;
        let tables = copy.table_binding.ok_or_else(not_prepared)?;

        let gpu = &self.shared.gpu;
        // SAFETY: the caller vouches for `cmd` and the target, and the bindings are this frame's.
        let (draws, quads) = unsafe {
            let script = copy.script(list, target, &mut self.pipelines, gpu)?;
            let play = || script.play(&gpu.device, cmd, self.pipelines.layout(), tables);
            gpu.debug.label(cmd, c"quadrille draws", play)
        };
        copy.was_drawn = true;
        self.this_frame.draws += draws;
        self.this_frame.quad_slots += quads;
        Ok(())
    }

    /// Says that a frame's commands were thrown away, so that the next `prepare` repeats its uploads.
    ///
    /// The renderer sees that by itself if the frame was never drawn, or if its number is used
    /// again. A host that drew it and goes on to a higher number must call this first.
    ///
    /// # Safety
    /// Nothing that was recorded for frame `number` so far has been submitted, or ever will be.
    pub unsafe fn abandon(&mut self, number: u64) {
        self.lists.all().for_each(|copy| copy.forget_uploads_since(number));
        self.shared.uploads.staging.abandon(number);
    }

    /// Builds now the pipelines that `list` would need to draw these materials to `target`, and
    /// those of the layers that it has.
    ///
    /// Pass the materials of a list's draws, or their [`Material::variants`] to cover every way in
    /// which batches can widen.
    ///
    /// # Safety
    /// `target` describes a pass on the renderer's device.
    pub unsafe fn build_pipelines(
        &mut self,
        target: &Target,
        list: &DrawList,
        materials: impl IntoIterator<Item = Material>,
    ) -> Result<()> {
        target.check(list.color_space())?;
        layers::build_pipelines(list, &mut self.pipelines, &mut self.shared)?;
        for material in materials {
            // SAFETY: the caller's contract is this call's.
            unsafe { self.pipelines.get(target, list, &material, list.alpha_blend()) }?;
        }
        Ok(())
    }

    /// Lets go of the pipelines for a target's pass, once the frames that use them have completed.
    ///
    /// Call it on destroying a render pass, since the driver may give its handle to another.
    pub fn forget_target(&mut self, target: &Target) {
        self.lists.all().for_each(|copy| copy.forget_pipelines());
        self.shared.discard(Some(self.pipelines.take_if(|key| key.pass == target.pass)));
    }

    /// Makes `source` the shader of every [`CustomMaterial`](quadrille_draw::CustomMaterial) that
    /// names `name`. It replaces an earlier one from the next `draw` on, unless it has a fault.
    ///
    /// The source defines `fn shade(fragment: Fragment) -> vec4f`, and may have keywords of its own.
    /// `docs/integration.md` describes `Fragment`.
    #[cfg(feature = "custom-shaders")]
    pub fn set_shader(&mut self, name: &str, source: quadrille_shader::ShaderSource) -> Result<()> {
        let linker = crate::linker::Linker::new(name, &source)?;
        if let Some(old) = self.pipelines.custom_shaders.insert(name, linker) {
            let stale =
                self.pipelines.take_if(|key| key.custom.is_some_and(|key| key.version == old));
            self.shared.discard(Some(stale));
            self.lists.all().for_each(|copy| copy.layers.forget());
        }
        Ok(())
    }

    /// From the next `prepare` on, draws an image of the host's wherever `list` shows texture `id`.
    ///
    /// The texture, usually a [`Texture::placeholder`](quadrille_draw::Texture::placeholder), still
    /// gives the size and the sampling. Importing again replaces the image.
    ///
    /// # Safety
    /// - `view` is a 2D view on the renderer's device, with one sample and a format that can be
    ///   sampled and filtered as floats.
    /// - While a frame draws it, it is in `layout` and its contents are visible to fragment shaders.
    /// - It exists until the frames have completed that were prepared before it was replaced,
    ///   released or removed.
    pub unsafe fn import_texture(
        &mut self,
        list: &DrawList,
        id: TextureId,
        view: vk::ImageView,
        layout: vk::ImageLayout,
    ) -> Result<()> {
        let texture = list.textures().get(id).ok_or(Error::RemovedTexture)?;
        // The host's image may have mip levels even if its placeholder has none.
        let is_nearest = texture.sampling() == Sampling::Nearest;
        let sampler =
            self.shared.sampler(if is_nearest { Sampling::Nearest } else { Sampling::Mipmapped });
        let image = Descriptor::Image(view, layout);
        let copy = self.lists.get_or_add(list);
        copy.layers.forget();
        copy.edit_textures().import(id, sampler, image, &mut self.shared)
    }

    /// Undoes [`Renderer::import_texture`]: from the next `prepare` on, `id` shows its own texels.
    pub fn release_texture(&mut self, list: &DrawList, id: TextureId) {
        if let Some(copy) = self.lists.get(list) {
            copy.layers.forget();
            copy.edit_textures().release(id, &mut self.shared);
        }
    }

    /// Uploads a texture in the next `prepare` of `list` even if nothing draws it, and keeps that copy
    /// up to date. The copy suits the default blend mode.
    pub fn preload_texture(&mut self, list: &DrawList, id: TextureId) {
        let preloads = &mut self.lists.get_or_add(list).edit_textures().preloads;
        if !preloads.contains(&id) {
            preloads.push(id);
        }
    }

    /// Whether a frame that has completed uploaded the texture as it is now, so that its texels may be
    /// [released](quadrille_draw::Textures::release_texels).
    pub fn holds_texture(&self, list: &DrawList, id: TextureId) -> bool {
        let Some(completed) = self.completed else { return false };
        let Some(copy) = self.lists.find(list) else { return false };
        let Some(texture) = list.textures().get(id) else { return false };
        // A frame that was not drawn is taken as never submitted.
        let last_submitted = if copy.was_drawn { copy.frame } else { copy.frame.saturating_sub(1) };
        copy.textures().holds(id, texture, completed.min(last_submitted))
    }

    /// The textures that the latest `prepare` of `list` drew in magenta, because it had to upload them
    /// and their texels were released.
    pub fn missing_textures(&self, list: &DrawList) -> &[TextureId] {
        self.lists.find(list).map_or(&[], |copy| &copy.textures().missing)
    }

    /// The work of the latest frame, and the state of the pipeline cache.
    pub fn statistics(&self) -> Statistics {
        Statistics {
            pipelines: self.pipelines.len(),
            pipeline_hits: self.pipelines.hits,
            pipeline_misses: self.pipelines.misses,
            ..self.this_frame
        }
    }

    fn check_not_retired(&self, frame: u64) -> Result<()> {
        match self.completed {
            Some(completed) if frame <= completed => Err(Error::FrameRetired { frame, completed }),
            _ => Ok(()),
        }
    }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Renderer").field(&self.statistics()).finish()
    }
}
