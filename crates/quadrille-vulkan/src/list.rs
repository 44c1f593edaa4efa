//! All that the renderer keeps for one draw list.

use ash::vk;
use quadrille_draw::{AlphaBlend, ColorSpace, DrawList, Material, View, internal::Tables as _};

use crate::{
    Target,
    error::{Result, within},
    gpu::Gpu,
    layers::LayerWork,
    pipelines::Pipelines,
    resources::Resources,
    script::{self, Script, Step},
    tables::{TableBinding, Tables},
    textures::{TextureBinding, Textures},
};

#[derive(Default)]
pub(crate) struct ListCopy {
    tables: Tables,
    textures: Textures,
    pub(crate) layers: LayerWork,
    /// The last frame for which the list was prepared.
    pub(crate) frame: u64,
    /// Whether that frame drew it.
    pub(crate) was_drawn: bool,
    /// What that frame binds, unless it failed or was abandoned.
    pub(crate) table_binding: Option<TableBinding>,
    /// One for each draw.
    texture_bindings: Vec<TextureBinding>,
    pipelines: Vec<vk::Pipeline>,
    /// The materials that the bindings and pipelines were chosen for. Most frames have the same
    /// materials as the last, and look nothing up.
    materials: Vec<Material>,
    /// The revision of the draws that has those materials.
    draws_revision: u64,
    /// The most quads in one draw.
    longest_draw: usize,
    /// The revision of the textures and the colour space that the bindings are valid for.
    bound_for: Option<(u64, ColorSpace)>,
    /// What the pipelines are valid for.
    pipelines_for: Option<(Target, AlphaBlend)>,
    script: Script,
    /// The view that the script is valid for, as long as the pipelines are valid.
    script_for: Option<View>,
}

impl ListCopy {
    /// Gathers the uploads and the passes that bring the copy up to date.
    #[inline]
    pub(crate) fn sync(
        &mut self,
        list: &DrawList,
        pipelines: &mut Pipelines,
        shared: &mut Resources,
    ) -> Result<TableBinding> {
        // A frame that was not drawn, or whose number comes again, suggests that its command buffer
        // was thrown away. If it was not, uploading again does no harm.
        if !self.was_drawn || self.frame == shared.frame {
            self.forget_uploads_since(self.frame);
        }
        self.frame = shared.frame;
        self.was_drawn = false;
        self.table_binding = None;

        let wanted = Some((list.textures().revision(), list.color_space()));
        if self.bound_for != wanted || self.draws_revision != list.draws_revision() {
            self.bind_textures(list, wanted, shared)?;
        }
        if self.layers.is_current(list) {
            self.tables.sync(list, self.longest_draw, shared)
        } else {
            self.sync_with_layers(list, pipelines, shared)
        }
    }

    #[inline(never)]
    fn sync_with_layers(
        &mut self,
        list: &DrawList,
        pipelines: &mut Pipelines,
        shared: &mut Resources,
    ) -> Result<TableBinding> {
        self.layers.plan(list, &mut self.textures, pipelines, shared)?;
        if self.layers.reads_clip_chains() {
            self.tables.note_clip_chain();
        }
        let binding =
            self.tables.sync(list, self.longest_draw.max(self.layers.longest_draw), shared)?;
        self.layers.tables = self.tables.sync_layers(&self.layers.entries, shared)?;
        Ok(binding)
    }

    #[inline(never)]
    fn bind_textures(
        &mut self,
        list: &DrawList,
        wanted: Option<(u64, ColorSpace)>,
        shared: &mut Resources,
    ) -> Result<()> {
        self.draws_revision = list.draws_revision();
        self.script_for = None;
        self.longest_draw = list.draws().iter().map(|draw| draw.slots().len()).max().unwrap_or(0);
        let materials = list.draws().iter().map(|draw| &draw.material);
        if self.bound_for == wanted && materials.eq(&self.materials) {
            return Ok(());
        }
        self.bound_for = None;
        self.pipelines_for = None;
        self.textures.begin(list, shared);
        if self.textures.set_color_space(list.color_space(), shared) {
            self.layers.forget();
        }
        self.texture_bindings.clear();
        self.materials.clear();
        for draw in list.draws() {
            self.texture_bindings.push(self.textures.sync(list, &draw.material, shared)?);
            self.materials.push(draw.material);
            if draw.material.variant.follows_clip_chain() {
                self.tables.note_clip_chain();
            }
        }
        self.textures.sync_preloads(list, shared)?;
        self.bound_for = wanted;
        Ok(())
    }

    /// The commands that draw the prepared list to `target`.
    ///
    /// # Safety
    /// `target` truly describes a pass on the device of `pipelines`.
    #[inline]
    pub(crate) unsafe fn script(
        &mut self,
        list: &DrawList,
        target: &Target,
        pipelines: &mut Pipelines,
        gpu: &Gpu,
    ) -> Result<&Script> {
        if self.pipelines_for != Some((*target, list.alpha_blend())) {
            // SAFETY: the caller's contract is this call's.
            unsafe { self.choose_pipelines(list, target, pipelines) }?;
        }
        if self.script_for != Some(list.view()) {
            self.write_script(list, target, gpu)?;
        }
        Ok(&self.script)
    }

    /// # Safety
    /// As for [`ListCopy::script`].
    #[inline(never)]
    unsafe fn choose_pipelines(
        &mut self,
        list: &DrawList,
        target: &Target,
        pipelines: &mut Pipelines,
    ) -> Result<()> {
        target.check(list.color_space())?;
        self.pipelines_for = None;
        self.script_for = None;
        self.pipelines.clear();
        for (mut material, texture) in self.materials.iter().copied().zip(&self.texture_bindings) {
            material.variant.shader = texture.shader;
            // SAFETY: the caller's contract is this call's.
            self.pipelines
                .push(unsafe { pipelines.get(target, list, &material, list.alpha_blend()) }?);
        }
        // A custom material can change its keywords, parameters or shader under the same id.
        let is_lasting = self.materials.iter().all(|material| material.custom.is_none());
        self.pipelines_for = is_lasting.then_some((*target, list.alpha_blend()));
        Ok(())
    }

    #[inline(never)]
    fn write_script(&mut self, list: &DrawList, target: &Target, gpu: &Gpu) -> Result<()> {
        let sides = list.view().target_size().into_iter();
        for (side, limit) in sides.zip(gpu.limits.max_viewport_dimensions) {
            within("maxViewportDimensions", limit, side.into())?;
        }
        let chosen = list.draws().iter().zip(&self.texture_bindings).zip(&self.pipelines);
        let steps = chosen.map(|((draw, &texture), &pipeline)| Step {
            material: draw.material,
            slots: draw.slots(),
            texture,
            pipeline,
            scissor: None,
        });
        let has_quads = |Step { slots, .. }: &Step| {
            !slots.is_empty() && slots.end as usize <= list.order().len()
        };
        self.script.write(
            list,
            list.view(),
            script::area_of(&list.view()),
            target,
            steps.filter(has_quads),
        );
        self.script_for = Some(list.view());
        Ok(())
    }

    pub(crate) fn forget_pipelines(&mut self) {
        self.pipelines_for = None;
    }

    pub(crate) fn textures(&self) -> &Textures {
        &self.textures
    }

    pub(crate) fn edit_textures(&mut self) -> &mut Textures {
        self.bound_for = None;
        &mut self.textures
    }

    /// Stops trusting what was uploaded in `frame` or later.
    #[cold]
    pub(crate) fn forget_uploads_since(&mut self, frame: u64) {
        if self.frame >= frame {
            self.table_binding = None;
            self.bound_for = None;
            self.tables.forget_uploads_since(frame);
            self.textures.forget_uploads_since(frame);
            self.layers.forget_since(frame);
        }
    }
}
