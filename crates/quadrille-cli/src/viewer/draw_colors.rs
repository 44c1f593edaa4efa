//! An overlay that gives the quads of each draw one colour.

use quadrille::{
    Color, DrawList,
    draw::{Attributes, Draw, Material, QuadRef, Record},
};

const PALETTE: [u32; 10] = [
    0x2040ff, 0xffe000, 0xff2020, 0x00e0ff, 0xff30ff, 0x20e020, 0xff9000, 0x8030e0, 0xffffff,
    0x008060,
];

/// Makes `overlay` cover the quads of `list`, within their clips.
pub(super) fn paint(overlay: &mut DrawList, list: &DrawList) {
    overlay.set_view(list.view());
    overlay.set_color_space(list.color_space());
    overlay.states_mut().write(0, list.states());
    overlay.clips_mut().write(0, list.clips());
    overlay.draws_mut().clear();
    let mut next = 0;
    for (index, draw) in list.draws().iter().enumerate() {
        let (first, color) = (next, Color::hex(PALETTE[index % PALETTE.len()]).with_alpha(140));
        for (vertices, attributes) in list.quads(draw) {
            let corners = vertices.map(|mut vertex| {
                vertex.color = color;
                Record::corner(vertex, Attributes::SOLID.with_state(attributes.state()))
            });
            // Record 0 is reserved.
            let slot = 1 + 4 * next;
            overlay.records_mut().write(slot, &corners);
            overlay.order_mut().set(next, QuadRef::corners(slot));
            next += 1;
        }
        let mut material = Material::default();
        material.variant.clip = draw.material.variant.clip;
        material.variant.clip_chain = draw.material.variant.clip_chain;
        overlay.draws_mut().push(Draw::new(material, first..next));
    }
    overlay.publish();
}
