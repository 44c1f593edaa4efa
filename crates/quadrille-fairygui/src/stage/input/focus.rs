//! The focus. Packages have no look for it, so a ring is drawn around what has it.

use quadrille_draw::Rect;
use quadrille_scene::{Node, NodeId, SceneError, Shape, Stroke};
use quadrille_ui::{self as ui, internal::Embed};

use super::router;
use crate::{
    Event,
    stage::{ObjectId, Stage, list, list::virtual_items, text::entry},
};

const RING_WIDTH: f32 = 2.0;
const RING_RADIUS: f32 = 4.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Ring {
    /// The focused node: an object's own, or that of a link in its text.
    around: NodeId,
    shape: NodeId,
}

/// An item of a list that gets the focus once it has an object.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AwaitedItem {
    pub(crate) list: ObjectId,
    pub(crate) index: usize,
    /// Whether the panes around it then scroll to show it.
    pub(crate) reveals: bool,
}

pub(crate) fn focus(stage: &Stage) -> Option<ObjectId> {
    stage.objects.with_node(stage.router.widgets.focus()?)
}

pub(super) fn follow_focus(stage: &mut Stage, node: Option<NodeId>) {
    let id = node.and_then(|node| stage.objects.with_node(node));
    let concerns_typing = entry::follow_focus(stage, id);
    for holder in node.map(|node| router::chain_of(stage, node)).unwrap_or_default() {
        virtual_items::request_layout_if_virtual(stage, holder);
    }
    let own = node.filter(|&node| id.is_none() && stage.scene.contains(node));
    let (was_own, was_object) =
        std::mem::replace(&mut stage.router.focus_holders, (own.is_some(), id.is_some()));
    // When the focus moves between an object and one of the game's own widgets, both kinds of event
    // are reported.
    if own.is_some() || was_own {
        stage.router.report(Event::Widget(ui::Event::FocusChanged(own)));
    }
    if (id.is_some() || was_object) && (concerns_typing || stage.router.widgets.is_focus_shown()) {
        stage.router.report(Event::FocusChanged(id));
    }
}

/// Gives the focus to the list item that is waiting for it. The list must have been laid out.
pub(super) fn give_awaited(stage: &mut Stage) {
    let Some(AwaitedItem { list, index, reveals }) = stage.router.awaited_item.take() else {
        return;
    };
    let items = stage.objects.get(list).into_iter().flat_map(|_| list::items(stage, list));
    let item = items.filter(|&(other, _)| other == index).map(|(_, item)| item).next();
    if let Some(item) = item {
        // An item that is hidden or disabled leaves the focus where it is.
        let (widgets, node) = (&mut stage.router.widgets, stage.objects[item].node);
        _ = if reveals {
            widgets.set_focus(&stage.scene, node)
        } else {
            widgets.hand_over_focus(&stage.scene, node)
        };
    }
}

/// Shows or removes the ring around a node. An input text gets none, since its caret shows the
/// focus.
pub(super) fn show_ring(stage: &mut Stage, id: ObjectId, around: NodeId, is_focused: bool) {
    if entry::is_entry(stage, id) {
        return;
    }
    if let Some(old) = stage.router.ring.take_if(|ring| is_focused != (ring.around == around)) {
        _ = stage.scene.remove(old.shape);
    }
    if is_focused && stage.router.ring.is_none() && stage.settings.focus_color.a > 0 {
        let node = Node::shape(ring_shape(stage, id, around)).with_hittable(false);
        stage.router.ring = stage.scene.add(around, node).ok().map(|shape| Ring { around, shape });
    }
}

/// Resizes the ring, if it is around this object.
pub(in crate::stage) fn fit_ring(stage: &mut Stage, id: ObjectId) -> Result<(), SceneError> {
    let ring = stage.router.ring.filter(|ring| ring.around == stage.objects[id].node);
    ring.map_or(Ok(()), |ring| {
        stage.scene.set_shape(ring.shape, ring_shape(stage, id, ring.around))
    })
}

fn ring_shape(stage: &Stage, id: ObjectId, around: NodeId) -> Shape {
    let part =
        stage.scene.hit_area(around).ok().flatten().filter(|_| around != stage.objects[id].node);
    let size = part.map_or(Rect::from_size(stage.objects[id].size), |area| area.rect()).size();
    Shape::rounded_rect(size, [RING_RADIUS; 4])
        .without_fill()
        .with_stroke(Stroke::new(RING_WIDTH, stage.settings.focus_color))
}
