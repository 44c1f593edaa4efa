//! An overlay that gives the quads of each draw one colour.

use quadrille::{
    Color, DrawList,
    draw::internal::Tables,
    draw::{Material, Source},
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
    overlay.clear();
    for (index, draw) in list.draws().iter().enumerate() {
        let color = Color::hex(PALETTE[index % PALETTE.len()]).with_alpha(140);
        let mut material = Material::default();
        material.variant.clip = draw.material.variant.clip;
        material.variant.clip_chain = draw.material.variant.clip_chain;
        for mut quad in list.quads(draw) {
            quad.source = Source::Solid;
            quad.vertices.iter_mut().for_each(|vertex| vertex.color = color);
            overlay.push(material, quad);
        }
    }
    overlay.publish();
}
