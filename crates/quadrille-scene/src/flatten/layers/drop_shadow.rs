//! Draws a layer's picture over its shadow, so that the two can be shown as one picture.

use quadrille_draw::{
    Color, ColorMatrix, ColorMode, DrawList, Drawing, Material,
    glam::Affine2,
    internal::{Block, QuadRef, State, Tables, push_entries},
};
use quadrille_mesh::{
    Mesh,
    internal::{MeshTables, Placement},
};

use super::{effects::scaled, pictures::Picture};
use crate::flatten::storage::Storage;

/// The entries of the tables that the two quads take.
#[derive(Debug, Default)]
pub(super) struct ShadowQuads {
    state: u32,
    filter: u32,
    records: Block,
}

impl ShadowQuads {
    /// The drawing of a picture over its shadow, which is the alpha of `under` in one colour.
    pub(super) fn write(
        &mut self,
        [under, own]: [Picture; 2],
        color: Color,
        pixels_per_unit: f32,
        mesh: &mut Mesh,
        storage: &mut Storage,
        list: &mut DrawList,
    ) -> Drawing {
        let [r, g, b, a] = list.color_space().decode(color.to_vec4()).to_array();
        #[rustfmt::skip]
        let tint = ColorMatrix::from_rows([
            0.0, 0.0, 0.0, 0.0, r,
            0.0, 0.0, 0.0, 0.0, g,
            0.0, 0.0, 0.0, 0.0, b,
            0.0, 0.0, 0.0, a, 0.0,
        ]);
        let state = storage.states.ensure(&mut self.state);
        let filter = storage.filters.ensure(&mut self.filter);
        list.filters_mut().set(filter, tint);
        list.states_mut().set(state, State::new(&Affine2::IDENTITY, 1.0, 0, filter));
        let records = [(under, state), (own, 0)].map(|(picture, state)| {
            mesh.reset(Placement { state, ..Placement::default() });
            picture.push_quad(mesh, scaled(picture.area, pixels_per_unit.recip()));
            mesh.records().first().copied().unwrap_or_else(bytemuck::Zeroable::zeroed)
        });
        storage.store(&mut self.records, &records, list.records_mut());

        let mut drawing = Drawing::default();
        let mut material = Material::default();
        material.variant.color = ColorMode::ColorFilter;
        for (slot, picture) in (self.records.start()..).zip([under, own]) {
            material.texture = Some(picture.texture);
            push_entries(&mut drawing, material, &[QuadRef::rect(slot)]);
        }
        drawing
    }

    pub(super) fn free(&mut self, storage: &mut Storage) {
        storage.states.free(&mut self.state);
        storage.filters.free(&mut self.filter);
        storage.free_records(&mut self.records);
    }
}
