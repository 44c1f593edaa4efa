//! What every object has, and its place in the tree.

use quadrille_draw::{Blend, Rect, glam::Vec2};
use quadrille_scene::{MaskMode, Node, NodeId};

use super::{
    ObjectId, Stage, backlog::Stale, budget::STEPS_PER_OBJECT, container, gear::DisplayLocks,
    geometry, input::interaction, list, on_stage, overlay, overlay::screen, relation::Link,
    transition, tween, widget::combo_box,
};
use crate::{
    Error, ObjectKind,
    format::{Gear, Limits, Str},
    library::Asset,
};

/// What kind of child an object is to its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ChildKind {
    /// The editor put it there. It cannot be removed, because its siblings may refer to it.
    Designed,
    /// An item of a list, or an instance that the game added.
    Added,
    /// An *attachment*: a scroll bar, a loader's content, a picture in text or a pooled item. It is
    /// not among the parent's `children`, and is not scrolled or clipped.
    Attached,
}

#[derive(Debug)]
pub(crate) struct Object {
    pub(crate) kind: ObjectKind,
    pub(crate) name: Str,
    /// The editor's id for it, unique among its siblings.
    pub(super) design_id: Str,
    pub(crate) user_data: Str,
    /// The component or the picture that it is an instance of.
    pub(super) source: Option<Asset>,
    pub(crate) parent: Option<ObjectId>,
    pub(crate) child_kind: ChildKind,
    pub(super) depth: usize,
    pub(crate) children: Vec<ObjectId>,
    pub(super) attachments: Vec<ObjectId>,

    /// The scene group that has the object's transform.
    pub(crate) node: NodeId,
    /// The image, shape or text in that group.
    pub(super) leaf: Option<NodeId>,
    /// Further nodes in it that take input for it: a text box, or links.
    pub(super) parts: Vec<NodeId>,
    pub(crate) sorting_order: u16,

    pub(crate) position: Vec2,
    pub(crate) size: Vec2,
    /// The size that was asked for, before the limits.
    pub(super) raw_size: Vec2,
    /// The size of the item that it was made from.
    pub(super) source_size: Vec2,
    /// The size that its parent's design gives it.
    pub(super) design_size: Vec2,
    pub(super) limits: Limits,
    pub(crate) scale: Vec2,
    pub(crate) skew: Vec2,
    pub(crate) rotation: f32,
    /// As a fraction of the size.
    pub(crate) pivot: Vec2,
    /// Whether the position is that of the pivot.
    pub(super) is_anchored: bool,

    pub(crate) alpha: f32,
    pub(super) blend: Blend,
    pub(crate) is_visible: bool,
    pub(crate) is_touchable: bool,
    /// Whether this object is its parent's hit area.
    pub(super) is_hit_area: bool,
    pub(crate) is_grayed: bool,
    /// Hidden by the runtime and not by the game: by a display gear, a closed folder or window, or
    /// the widget that it is part of. FairyGUI calls the opposite `internalVisible`. Unlike
    /// `is_visible`, this takes the object off stage.
    pub(super) is_hidden_internally: bool,
    /// Whether its group is not shown, for any reason.
    pub(super) is_hidden_by_group: bool,
    /// Whether its group, or a group around that, is hidden internally.
    pub(super) is_group_hidden_internally: bool,
    pub(super) is_on_stage: bool,
    pub(super) display_locks: DisplayLocks,

    pub(super) group: Option<ObjectId>,
    pub(super) gears: Vec<Gear>,
    pub(super) links: Vec<Link>,
    /// The objects that are related to it, each with the index of that link.
    pub(super) followers: Vec<(ObjectId, usize)>,

    pub(super) is_under_construction: bool,
    pub(super) is_applying_gear: bool,
    pub(super) is_following: bool,
    pub(super) awaits_layout: bool,
    pub(super) stale: Stale,
}

impl Object {
    pub(crate) fn is_shown(&self) -> bool {
        self.is_visible && !self.is_hidden_internally && !self.is_hidden_by_group
    }

    /// The pivot if it is the anchor, else the top left corner, as a fraction of the size.
    pub(super) fn anchor(&self) -> Vec2 {
        if self.is_anchored { self.pivot } else { Vec2::ZERO }
    }

    /// Its box in its parent, before it is scaled or turned.
    pub(crate) fn bounds(&self) -> Rect {
        Rect::from_size(self.size).translated(self.position - self.anchor() * self.size)
    }
}

/// Creates an empty object over its siblings or, with a `mask` mode, as their mask.
pub(super) fn spawn(
    stage: &mut Stage,
    kind: ObjectKind,
    parent: Option<ObjectId>,
    child_kind: ChildKind,
    mask: Option<MaskMode>,
) -> Result<ObjectId, Error> {
    if let Some(parent) = parent {
        stage.count_object(parent)?;
    }
    let holder = holder_node(stage, parent, child_kind);
    let node = match mask {
        Some(mode) => stage.scene.set_mask(holder, Node::group(), mode)?,
        None => stage.scene.add(holder, Node::group())?,
    };
    let id = stage.objects.insert(Object {
        kind,
        name: Str::default(),
        design_id: Str::default(),
        user_data: Str::default(),
        source: None,
        parent,
        child_kind,
        depth: parent.map_or(0, |parent| stage.objects[parent].depth + 1),
        children: Vec::new(),
        attachments: Vec::new(),
        node,
        leaf: None,
        parts: Vec::new(),
        sorting_order: 0,
        position: Vec2::ZERO,
        size: Vec2::ZERO,
        raw_size: Vec2::ZERO,
        source_size: Vec2::ZERO,
        design_size: Vec2::ZERO,
        limits: Limits::NONE,
        scale: Vec2::ONE,
        skew: Vec2::ZERO,
        rotation: 0.0,
        pivot: Vec2::ZERO,
        is_anchored: false,
        alpha: 1.0,
        // A loader passes its blend mode to what it shows. A component with a blend mode is drawn
        // as a layer instead.
        blend: parent.map_or(Blend::NORMAL, |parent| stage.objects[parent].blend),
        is_visible: true,
        is_touchable: true,
        is_hit_area: false,
        is_grayed: false,
        is_hidden_internally: false,
        is_hidden_by_group: false,
        is_group_hidden_internally: false,
        is_on_stage: false,
        display_locks: DisplayLocks::default(),
        group: None,
        gears: Vec::new(),
        links: Vec::new(),
        followers: Vec::new(),
        is_under_construction: false,
        is_applying_gear: false,
        is_following: false,
        awaits_layout: false,
        stale: Stale::Fresh,
    });
    stage.change_existing_work(0, STEPS_PER_OBJECT);
    on_stage::recheck(stage, id);
    if let Some(parent) = parent {
        container::note_new_child(stage, parent);
    } else {
        interaction::refresh(stage, id);
        screen::restack(stage);
    }
    geometry::content_changed(stage, id);
    Ok(id)
}

fn holder_node(stage: &Stage, parent: Option<ObjectId>, child_kind: ChildKind) -> NodeId {
    parent.map_or(NodeId::ROOT, |parent| match stage.containers.get(parent) {
        Some(container) if child_kind != ChildKind::Attached => container.content,
        _ => stage.objects[parent].node,
    })
}

/// Makes a child an attachment of its parent, or an attachment a child, at `index` or at the end.
pub(super) fn set_child_kind(stage: &mut Stage, id: ObjectId, child_kind: ChildKind, index: usize) {
    stage.objects.set_child_kind(id, child_kind, index);
    let holder = holder_node(stage, stage.objects[id].parent, child_kind);
    stage
        .scene
        .reparent(stage.objects[id].node, holder, index)
        .unwrap_or_else(|error| stage.fail(error));
}

pub(crate) fn set_sorting_order(stage: &mut Stage, id: ObjectId, order: u16) {
    stage.objects[id].sorting_order = order;
    match stage.objects.holder(id) {
        Some(parent) => container::sort_children(stage, parent),
        None if stage.objects[id].parent.is_none() => screen::lift(stage, id),
        None => {}
    }
}

/// Follows names between dots. The error is the last object reached, and the name it lacks.
pub(crate) fn descend<'a>(
    stage: &Stage,
    mut id: ObjectId,
    mut path: &'a str,
) -> Result<ObjectId, (ObjectId, &'a str)> {
    loop {
        // What a loader shows has no name of its own.
        id = stage.loaders.get(id).and_then(|loader| loader.component).unwrap_or(id);
        // A name may itself hold a dot.
        if let Some(child) = stage.objects.child_named(id, path) {
            return Ok(child);
        }
        let (name, rest) = path.split_once('.').ok_or((id, path))?;
        id = stage.objects.child_named(id, name).ok_or((id, name))?;
        path = rest;
    }
}

/// Moves an object among its siblings, to `index` or to the end.
pub(crate) fn reorder(stage: &mut Stage, id: ObjectId, index: usize) {
    // A list must be told of the place that the item leaves, as well as the one that it takes.
    geometry::content_changed(stage, id);
    stage.objects.move_to(id, Some(index));
    geometry::content_changed(stage, id);
    match stage.objects[id].parent {
        Some(parent) => container::restack_later(stage, parent),
        None => {
            let raised = stage.scene.reparent(stage.objects[id].node, NodeId::ROOT, index);
            raised.unwrap_or_else(|error| stage.fail(error));
            screen::restack(stage);
        }
    }
}

/// Takes an object out of its parent now, and destroys it when the call ends.
pub(crate) fn discard(stage: &mut Stage, id: ObjectId) {
    overlay::forget(stage, id);
    stage.objects[id].is_hidden_internally = true;
    on_stage::recheck(stage, id);
    stage.objects.move_to(id, None);
    geometry::content_changed(stage, id);
    if let Some(holder) = stage.objects.holder(id) {
        list::items_changed(stage, holder);
    }
}

pub(super) fn destroy_discarded(stage: &mut Stage) {
    while let Some((id, object)) = stage.objects.destroy_next() {
        // The node may have gone already, with an ancestor's.
        _ = stage.scene.remove(object.node);
        stage.playing.remove(&id);
        stage.containers.remove(id);
        stage.controllers.remove(id);
        stage.pictures.remove(id);
        stage.graphs.remove(id);
        stage.loaders.remove(id);
        let text_steps = stage.fields.remove(id).map_or(0, |field| field.steps);
        stage.change_existing_work(STEPS_PER_OBJECT + text_steps, 0);
        stage.groups.remove(id);
        stage.panes.remove(id);
        stage.lists.remove(id);
        stage.tree_nodes.remove(id);
        stage.captions.remove(id);
        stage.buttons.remove(id);
        stage.gauges.remove(id);
        stage.scroll_bars.remove(id);
        stage.virtual_lists.remove(id);
        stage.entries.remove(id);
        stage.skeletons.remove(id);
        stage.sounds.remove(id);
        stage.interactions.remove(id);
        transition::forget(stage, id);
        tween::forget(stage, id);
        overlay::note_destroyed(stage, id);
        combo_box::forget(stage, id);
    }
}
