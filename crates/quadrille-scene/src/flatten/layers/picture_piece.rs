//! The quads that show a picture for a node: its layer, its backdrop or its shadow.

use quadrille_batch::internal::{Piece, PieceId};
use quadrille_draw::{
    Material, Rect, Textures,
    internal::{Attributes, Block, State, Tables},
};
use quadrille_mesh::{
    Mesh,
    internal::{MeshTables, Placement},
};

use crate::{
    Fault,
    flatten::{Owner, storage::Storage, walk::Walk},
};

/// One piece, with a state of its own.
#[derive(Debug, Default)]
pub(super) struct PicturePiece {
    state: u32,
    records: Block,
    pub(super) piece: Option<PieceId>,
}

/// How a [`PicturePiece`] is drawn.
pub(super) struct Look {
    pub(super) state: State,
    pub(super) material: Material,
    /// What it may draw on, in UI units.
    pub(super) bounds: Rect,
}

impl PicturePiece {
    /// Puts it after the cursor, and moves the cursor to it. The quads of `mesh` must make one
    /// part.
    pub(super) fn put(
        &mut self,
        walk: &mut Walk,
        owner: u32,
        look: Look,
        mesh: impl FnOnce(&mut Mesh, &Textures),
    ) -> Result<(), Fault> {
        let Walk { flattener, parts, cursor } = walk;
        let state = flattener.storage.states.ensure(&mut self.state);
        if state >= Attributes::MAX_STATES {
            return Err(Fault::TooManyStates);
        }
        let quads = &mut flattener.mesher.mesh;
        quads.reset(Placement { state, ..Placement::default() });
        mesh(quads, parts.list.textures());
        let Some(&part) = quads.parts().first() else {
            walk.remove_piece(self.piece.take());
            return Ok(());
        };
        parts.list.states_mut().set(state, look.state);
        flattener.storage.store(&mut self.records, quads.records(), parts.list.records_mut());
        let first = part.first.offset(self.records.start());
        let piece = Piece {
            owner: Owner::extra(owner).0,
            material: &look.material,
            bounds: look.bounds,
            first,
            quads: part.quads,
        };
        match self.piece {
            Some(old) => flattener.order.update(old, &piece, parts.list.order_mut()),
            None => self.piece = Some(flattener.order.insert(*cursor, &piece)),
        }
        *cursor = self.piece;
        Ok(())
    }

    /// Frees its entries and returns its piece, which is still in the order.
    pub(super) fn free(&mut self, storage: &mut Storage) -> Option<PieceId> {
        storage.states.free(&mut self.state);
        storage.free_records(&mut self.records);
        self.piece.take()
    }
}
