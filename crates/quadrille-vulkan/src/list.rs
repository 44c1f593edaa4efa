//! All that the renderer keeps for one draw list.

use ash::vk;
use quadrille_draw::{AlphaBlend, ColorSpace, DrawList, Material};

use crate::{
    Target,
    error::Result,
    pipelines::Pipelines,
    resources::Resources,
    tables::{TableBinding, Tables},
    textures::{TextureBinding, Textures},
};

#[derive(Default)]
pub(crate) struct ListCopy {
    tables: Tables,
    textures: Textures,
    /// The last frame for which the list was prepared.
    pub(crate) frame: u64,
    /// Whether that frame drew it.
    pub(crate) was_drawn: bool,
    /// What that frame binds, unless it failed or was abandoned.
    pub(crate) table_binding: Option<TableBinding>,
    /// One for each draw.
    pub(crate) texture_bindings: Vec<TextureBinding>,
    pub(crate) pipelines: Vec<vk::Pipeline>,
    /// The materials that both were chosen for. Most frames have the same, and look nothing up.
    materials: Vec<Material>,
    /// The revision of the textures for which the bindings hold, if they do.
    bound_for: Option<(u64, ColorSpace)>,
    pipelines_for: Option<(Target, AlphaBlend)>,
}

impl ListCopy {
    /// Gathers the uploads that bring the copy up to date.
    pub(crate) fn sync(&mut self, list: &DrawList, shared: &mut Resources) -> Result<TableBinding> {
        // Either is a sign that the last command buffer was thrown away. If it was not, uploading
        // again does no harm.
        if !self.was_drawn || self.frame == shared.frame {
            self.forget_uploads_since(self.frame);
        }
        (self.frame, self.was_drawn, self.table_binding) = (shared.frame, false, None);

        let wanted = Some((list.textures().revision(), list.color_space()));
        let materials = list.draws().iter().map(|draw| &draw.material);
        if self.bound_for != wanted || !materials.eq(&self.materials) {
            (self.bound_for, self.pipelines_for) = (None, None);
            self.bind_textures(list, shared)?;
            self.bound_for = wanted;
        }
        self.tables.sync(list, shared)
    }

    #[inline(never)]
    fn bind_textures(&mut self, list: &DrawList, shared: &mut Resources) -> Result<()> {
        self.textures.discard_removed(list, shared);
        self.texture_bindings.clear();
        self.materials.clear();
        for draw in list.draws() {
            self.texture_bindings.push(self.textures.sync(list, &draw.material, shared)?);
            self.materials.push(draw.material);
        }
        Ok(())
    }

    /// Fills [`ListCopy::pipelines`].
    ///
    /// # Safety
    /// `target` truly describes a pass on the device of `pipelines`.
    #[inline]
    pub(crate) unsafe fn choose_pipelines(
        &mut self,
        list: &DrawList,
        target: &Target,
        pipelines: &mut Pipelines,
    ) -> Result<()> {
        let wanted = Some((*target, list.alpha_blend()));
        if self.pipelines_for == wanted {
            pipelines.hits += self.pipelines.len() as u64;
            return Ok(());
        }
        self.pipelines_for = None;
        self.pipelines.clear();
        for (mut material, texture) in self.materials.iter().copied().zip(&self.texture_bindings) {
            material.variant.shader = texture.shader;
            // SAFETY: the caller's contract is this call's.
            self.pipelines.push(unsafe { pipelines.get(target, list, &material) }?);
        }
        // A custom material can change its keywords or its shader under the same id.
        let is_lasting = self.materials.iter().all(|material| material.custom.is_none());
        self.pipelines_for = wanted.filter(|_| is_lasting);
        Ok(())
    }

    pub(crate) fn forget_pipelines(&mut self) {
        self.pipelines_for = None;
    }

    pub(crate) fn edit_textures(&mut self) -> &mut Textures {
        self.bound_for = None;
        &mut self.textures
    }

    /// Stops trusting what was uploaded in `frame` or later.
    pub(crate) fn forget_uploads_since(&mut self, frame: u64) {
        if self.frame >= frame {
            (self.table_binding, self.bound_for) = (None, None);
            self.tables.forget_uploads_since(frame);
            self.textures.forget_uploads_since(frame);
        }
    }
}
