//! Labels that change their text without a build having to visit them.
//!
//! Between layouts, a label that is drawn keeps as its bounds all the area that its texts have
//! covered. A new text inside that area changes its records and nothing else, so the setter meshes
//! it at once. Any other is then still left to the walk, which finds it meshed.

use quadrille_draw::DrawList;

use super::{Builder, walk::has_own_state};
use crate::{
    content::{Content, Meshed},
    tree::Slot,
    typeset::Fonts,
};

impl Builder {
    /// Gives new plain text to a label that has not changed otherwise since the last build.
    /// Returns whether the list is up to date with it.
    #[inline]
    pub(crate) fn retext(
        &mut self,
        (index, slot): (u32, &mut Slot),
        characters: &str,
        fonts: &mut Fonts,
        list: &mut DrawList,
    ) -> bool {
        let Content::Text(text) = &mut slot.body.content else { return false };
        let styled = text.label.text_mut();
        let keeps_form = styled.spans().is_empty()
            && has_own_state(styled.as_str()) == has_own_state(characters);
        styled.set_plain(characters);

        let (Some(meshed @ Meshed { placement, color, .. }), Some(entry), &[before], true) = (
            text.meshed.take(),
            self.sequence.sole_entry(slot.built.span),
            &text.parts[..],
            keeps_form,
        ) else {
            return false;
        };
        let (mesh, scale) = (&mut self.mesh, list.view().scale());
        mesh.reset(placement);
        if fonts.mesh(index, &text.label, color, scale, mesh, list.textures_mut()).is_err() {
            return false;
        }
        let &[part] = mesh.parts() else { return false };
        self.pools.records.fit(&mut slot.built.records, mesh.records().len() as u32);
        list.records_mut().write(slot.built.records.start, mesh.records());
        (text.meshed, text.parts[0]) = (Some(meshed), part);

        let is_inside = text.reserved.contains_rect(part.bounds);
        text.reserved = text.reserved.union(part.bounds);
        let is_alike = (part.texture, part.shader, part.has_ink)
            == (before.texture, before.shader, before.has_ink);
        let first = part.first.offset(slot.built.records.start);
        is_inside && is_alike && self.sequence.refill(entry, first, part.quads, list.order_mut())
    }
}
