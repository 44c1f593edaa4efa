//! Has `quadrille-ui` arrange the items of a list.

use quadrille_draw::glam::Vec2;
use quadrille_ui::{Arrangement, Axis, Items};

use crate::{
    format::{List, ListLayout},
    stage::{
        ObjectId, Pivot, Stage,
        geometry::{AXES, from_axis},
    },
};

impl Stage {
    pub(in crate::stage) fn lay_out_list(&mut self, id: ObjectId) {
        if !self.spend(id, self.objects[id].children.len()) {
            return;
        }
        self.fold_tree(id);
        let design = self.lists[id].design.clone();
        let mut items = self.objects[id].children.clone();
        items.retain(|&item| self.keeps_place_for(id, item));
        let (view, arrangement) = (self.view(id).size(), arrangement_of(&design));
        let mut content = arrangement.arrange(&mut ListItems { stage: self, items: &items }, view);
        if let ListLayout::Line(axis) = design.layout
            && let strip = self.freed_strip(id, axis, content[axis])
            && strip != 0.0
        {
            let view = view + from_axis(axis, 0.0, strip);
            content = arrangement.arrange(&mut ListItems { stage: self, items: &items }, view);
        }
        // Resizing the items has asked for this again.
        self.objects[id].awaits_layout = false;
        self.containers[id].alignment = ((view - content).max(Vec2::ZERO) * design.align).trunc();
        self.set_content_size(id, content);
        self.frame_content(id);
    }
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
        self.stage.resize_along(self.items[index], axis as usize, length, Pivot::Ignored);
    }

    fn place(&mut self, index: usize, corner: Vec2) {
        self.stage.place_corner(self.items[index], corner);
    }
}
