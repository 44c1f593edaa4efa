//! Has `quadrille-ui` arrange the items of a list.

use quadrille_draw::glam::Vec2;
use quadrille_ui::{Arrangement, Axis, Items};

use crate::{
    format::{List, ListLayout},
    stage::{
        ObjectId, Pivot, Stage, container, geometry,
        geometry::{AXES, from_axis},
        list,
        list::tree,
        pane,
    },
};

pub(in crate::stage) fn lay_out_list(stage: &mut Stage, id: ObjectId) {
    if !stage.spend(id, stage.objects[id].children.len()) {
        return;
    }
    tree::fold_tree(stage, id);
    let design = stage.lists[id].design.clone();
    let mut items = stage.objects[id].children.clone();
    items.retain(|&item| list::keeps_place_for(stage, id, item));
    let (view, arrangement) = (container::view(stage, id).size(), arrangement_of(&design));
    let mut content = arrangement.arrange(&mut ListItems { stage, items: &items }, view);
    if let ListLayout::Line(axis) = design.layout
        && let strip = pane::freed_strip(stage, id, axis, content[axis])
        && strip != 0.0
    {
        let view = view + from_axis(axis, 0.0, strip);
        content = arrangement.arrange(&mut ListItems { stage, items: &items }, view);
    }
    // Resizing the items has asked for this again.
    stage.objects[id].awaits_layout = false;
    pane::set_content_size(stage, id, content);
    container::align(stage, id, ((view - content).max(Vec2::ZERO) * design.align).trunc());
}

fn arrangement_of(design: &List) -> Arrangement {
    let arrangement = match design.layout {
        ListLayout::Line(axis) => Arrangement::line(AXES[axis]),
        ListLayout::Flow(axis) => Arrangement::lines(AXES[axis]),
        ListLayout::Pages => Arrangement::pages(),
    };
    arrangement.with_gap(design.gaps).with_counts(design.counts).with_stretch(design.resizes_items)
}

/// Items whose changes set off their relations and gears.
struct ListItems<'a> {
    stage: &'a mut Stage,
    items: &'a [ObjectId],
}

impl Items for ListItems<'_> {
    fn count(&self) -> usize {
        self.items.len()
    }

    fn size(&self, index: usize) -> Vec2 {
        self.stage.objects[self.items[index]].size
    }

    fn weight(&self, index: usize) -> Vec2 {
        self.stage.objects[self.items[index]].source_size
    }

    fn resize(&mut self, index: usize, axis: Axis, length: f32) {
        geometry::resize_along(
            self.stage,
            self.items[index],
            axis as usize,
            length,
            Pivot::Ignored,
        );
    }

    fn place(&mut self, index: usize, corner: Vec2) {
        geometry::place_corner(self.stage, self.items[index], corner);
    }
}
