//! All that the renderer keeps for one draw list.

use quadrille_draw::DrawList;

use crate::{
    error::Result,
    resources::Resources,
    tables::{TableBinding, Tables},
    textures::{TextureBinding, Textures},
};

#[derive(Default)]
pub(crate) struct ListCopy {
    tables: Tables,
    pub(crate) textures: Textures,
    /// The last frame for which the list was prepared.
    pub(crate) frame: u64,
    /// Whether that frame drew it.
    pub(crate) was_drawn: bool,
    /// What that frame binds, unless it failed or was abandoned.
    pub(crate) table_binding: Option<TableBinding>,
    /// One for each draw.
    pub(crate) texture_bindings: Vec<TextureBinding>,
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

        self.textures.discard_removed(list, shared);
        self.texture_bindings.clear();
        for draw in list.draws() {
            self.texture_bindings.push(self.textures.sync(list, &draw.material, shared)?);
        }
        self.tables.sync(list, shared)
    }

    /// Stops trusting what was uploaded in `frame` or later.
    pub(crate) fn forget_uploads_since(&mut self, frame: u64) {
        if self.frame >= frame {
            self.table_binding = None;
            self.tables.forget_uploads_since(frame);
            self.textures.forget_uploads_since(frame);
        }
    }
}
