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

/// How many items from the end are searched for one that has changed, before all are laid out again.
const RECENT_ITEMS: usize = 256;

/// Where a layout ended, so that a later one can go on from its last line. The default is the start
/// of the list.
#[derive(Clone, Copy, Debug, Default)]
struct Checkpoint {
    /// How many items were placed.
    count: usize,
    /// The index and the corner of the first item of the last line or page.
    resume: (usize, Vec2),
    content: Vec2,
}

/// The checkpoints of a list's last two layouts.
///
/// A new item often changes size after its first layout: a group in it is laid out later than the
/// list, or the game scrolls to it before setting its text. The next layout then goes on from the
/// previous checkpoint, which is from before the item came.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Checkpoints {
    latest: Checkpoint,
    previous: Checkpoint,
}

/// Requests a layout, and drops the checkpoints that depend on `item`, which came, went, moved or
/// changed size. With no item, the list itself has changed and all are dropped.
pub(in crate::stage) fn invalidate_layout(stage: &mut Stage, id: ObjectId, item: Option<ObjectId>) {
    let checkpoints = &mut stage.lists[id].checkpoints;
    let children = &stage.objects[id].children;
    let is_valid = |checkpoint: Checkpoint| {
        let later = children.get(checkpoint.count..).unwrap_or_default();
        checkpoint.count == 0 || later.iter().rev().take(RECENT_ITEMS).any(|&new| Some(new) == item)
    };
    while !is_valid(checkpoints.latest) {
        checkpoints.latest = std::mem::take(&mut checkpoints.previous);
    }
    stage.request_layout(id);
}

pub(in crate::stage) fn lay_out_list(stage: &mut Stage, id: ObjectId) {
    if stage.virtual_lists.contains_key(id) {
        return virtual_items::lay_out(stage, id);
    }
    tree::fold_tree(stage, id);
    let design = stage.lists[id].design.clone();
    let earlier = std::mem::take(&mut stage.lists[id].checkpoints).latest;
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
    let latest = Checkpoint { count, resume: items.resume, content };
    let mut checkpoints = Checkpoints { latest, previous: earlier };
    if let ListLayout::Line(axis) = design.layout
        && let strip = pane::freed_strip(items.stage, id, axis, content[axis])
        && strip != 0.0
    {
        content = origin + items.arrange(arrangement, view + from_axis(axis, 0.0, strip));
        checkpoints = Checkpoints::default();
    }
    // Resizing the items has requested this layout again, which is not needed.
    stage.objects[id].awaits_layout = false;
    // A tree keeps no checkpoint: a folder's new cells may be folded away, which only a whole
    // layout finds.
    if stage.check().is_ok() && !tree::is_tree(stage, id) {
        stage.lists[id].checkpoints = checkpoints;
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

/// The items being arranged. Moving or resizing one sets off its relations and gears.
struct ListItems<'a> {
    stage: &'a mut Stage,
    /// Each item, with its index in the list.
    items: &'a [(usize, ObjectId)],
    design: &'a List,
    /// Where the next item would go in the same row.
    pen: f32,
    page_width: f32,
    /// Where the first of `items` goes.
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

#[cfg(test)]
mod tests {
    use quadrille_assets::Loader;

    use super::*;
    use crate::{
        Package,
        format::ListItem,
        stage::{ChildKind, construct, input::router, object},
    };

    /// Appends an item to a list of `count`, lays that out, and then makes the item taller, as its
    /// text or a group in it would. Returns the steps of the resize and of the layout after it.
    fn steps_to_resize_a_new_item(count: usize) -> usize {
        let mut stage = Stage::default();
        let package =
            Package::parse(include_bytes!("../../../../../tests/packages/P.fui")).unwrap();
        let mut loader = Loader::with_reader(|_| Err(std::io::ErrorKind::NotFound.into()));
        let Stage { library, scene, warnings, .. } = &mut stage;
        library.load((package, "P.fui".into()), &[], &mut loader, scene, warnings).unwrap();
        let [main, item] = ["P/Main", "P/Item"].map(|name| library.component(name).unwrap());
        let main = construct::instantiate(&mut stage, &main, None, ChildKind::Added).unwrap();
        let list = object::descend(&stage, main, "list").unwrap();

        let mut last = ObjectId::default();
        for _ in 0..=count {
            last = list::add_item(&mut stage, list, &item, &ListItem::default()).unwrap();
            router::settle(&mut stage);
            stage.finish_call().unwrap();
        }
        let height = stage.panes[list].content.y;
        let taller = stage.objects[last].size + Vec2::new(0.0, 7.0);
        geometry::resize(&mut stage, last, taller, Pivot::Ignored);
        stage.run_layouts();
        assert_eq!(stage.panes[list].content.y, height + 7.0);
        stage.steps_spent()
    }

    #[test]
    fn resizing_the_item_just_appended_takes_the_same_steps_in_a_long_list() {
        let [few, many] = [120, 1200].map(steps_to_resize_a_new_item);
        assert!(few == many && many < 20, "{few} and {many}");
    }
}
