//! Has `quadrille-ui` arrange the items of a list.

use quadrille_draw::glam::Vec2;
use quadrille_ui::{Arrangement, Axis, internal::Arranged};

use super::{grid, tree, virtual_items};
use crate::{
    format::{List, ListLayout},
    stage::{
        ObjectId, Pivot, Stage, container, geometry,
        geometry::{AXES, from_axis},
        list, pane,
    },
};

/// How many new items are searched for one that has changed, before all are laid out again.
const RECENT_ITEMS: usize = 256;

/// What a layout leaves for the next, so that appending costs only the last line.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Settled {
    /// How many items it placed.
    count: usize,
    /// The index and the corner of the first item of the last line or page.
    resume: (usize, Vec2),
    content: Vec2,
}

/// For an item that came, went, moved or changed size; or with none, for the list itself.
pub(in crate::stage) fn invalidate_layout(stage: &mut Stage, id: ObjectId, item: Option<ObjectId>) {
    let settled = &mut stage.lists[id].settled;
    let new_items = stage.objects[id].children.get(settled.count..).unwrap_or_default();
    if settled.count > 0 && !new_items.iter().rev().take(RECENT_ITEMS).any(|&new| Some(new) == item)
    {
        *settled = Settled::default();
    }
    stage.request_layout(id);
}

pub(in crate::stage) fn lay_out_list(stage: &mut Stage, id: ObjectId) {
    if stage.virtual_lists.contains_key(id) {
        return virtual_items::lay_out(stage, id);
    }
    tree::fold_tree(stage, id);
    let design = stage.lists[id].design.clone();
    let earlier = std::mem::take(&mut stage.lists[id].settled);
    let count = stage.objects[id].children.len();
    let (first, origin) = earlier.resume;
    if !stage.spend(id, count - first) {
        return;
    }
    let indices = (first..count)
        .filter(|&index| list::keeps_place_for(stage, id, stage.objects[id].children[index]));
    let items = Vec::from_iter(indices.map(|index| (index, stage.objects[id].children[index])));
    let view = container::view(stage, id).size();
    let arrangement = arrangement_of(&design);
    let mut items = ListItems {
        stage,
        items: &items,
        design: &design,
        pen: f32::NAN,
        page_width: view.x,
        origin,
        resume: earlier.resume,
    };
    let mut content = origin + items.arrange(arrangement, view);
    let across = 1 - grid::scroll_axis(&design);
    content[across] = match design.layout {
        _ if first == 0 => content[across],
        ListLayout::Pages => earlier.content[across],
        _ => content[across].max(earlier.content[across]),
    };
    let mut settled = Settled { count, resume: items.resume, content };
    if let ListLayout::Line(axis) = design.layout
        && let strip = pane::freed_strip(items.stage, id, axis, content[axis])
        && strip != 0.0
    {
        content = origin + items.arrange(arrangement, view + from_axis(axis, 0.0, strip));
        settled = Settled::default();
    }
    // Resizing the items has asked for this again.
    stage.objects[id].awaits_layout = false;
    // A folder's new cells may be folded away, which only a whole layout finds.
    if stage.check().is_ok() && !tree::is_tree(stage, id) {
        stage.lists[id].settled = settled;
    }
    pane::set_content_size(stage, id, content.as_dvec2());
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
    /// Each with its index in the list.
    items: &'a [(usize, ObjectId)],
    design: &'a List,
    /// Where the next item would go in the same row.
    pen: f32,
    page_width: f32,
    /// Where the first goes.
    origin: Vec2,
    resume: (usize, Vec2),
}

impl Arranged for ListItems<'_> {
    fn count(&self) -> usize {
        self.items.len()
    }

    fn size(&self, index: usize) -> Vec2 {
        self.stage.objects[self.items[index].1].size
    }

    fn weight(&self, index: usize) -> Vec2 {
        self.stage.objects[self.items[index].1].source_size
    }

    fn resize(&mut self, index: usize, axis: Axis, length: f32) {
        geometry::resize_along(
            self.stage,
            self.items[index].1,
            axis as usize,
            length,
            Pivot::Ignored,
        );
    }

    fn place(&mut self, index: usize, corner: Vec2) {
        let begins_anew = match self.design.layout {
            ListLayout::Line(_) => true,
            ListLayout::Flow(axis) => {
                corner[axis] == 0.0
                    && corner[1 - axis] != self.resume.1[1 - axis] - self.origin[1 - axis]
            }
            // A row that is too long may run on to where the next page begins.
            ListLayout::Pages => {
                corner.y == 0.0 && corner.x % self.page_width == 0.0 && corner.x != self.pen
            }
        };
        self.pen = corner.x + self.size(index).x.ceil() + self.design.gaps.x;
        if begins_anew && self.size(index).min_element() > 0.0 {
            self.resume = (self.items[index].0, self.origin + corner);
        }
        geometry::place_corner(self.stage, self.items[index].1, self.origin + corner);
    }
}
