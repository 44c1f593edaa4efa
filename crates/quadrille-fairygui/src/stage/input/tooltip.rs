//! The one label that shows every tooltip.

use quadrille_scene::{HitArea, Node, NodeId};

use crate::stage::{ChildKind, ObjectId, Stage, construct, object, property};

#[derive(Debug, Default)]
pub(super) struct Tooltip {
    /// The group that `quadrille-ui` shows, hides and places.
    holder: Option<NodeId>,
    /// The instance of the tooltip component inside `holder`.
    label: Option<ObjectId>,
}

pub(super) fn holder(stage: &mut Stage) -> Option<NodeId> {
    let holder =
        stage.router.tooltip.holder.or_else(|| stage.scene.add(NodeId::ROOT, Node::group()).ok());
    stage.router.tooltip.holder = holder;
    holder
}

pub(super) fn show(stage: &mut Stage, id: ObjectId) -> Option<()> {
    discard_label(stage);
    let holder = stage.router.tooltip.holder?;
    let text = stage.interactions.get(id)?.tooltip.clone();
    let url = Some(stage.settings.tooltip.clone()).filter(|url| !url.is_empty())?;
    let asset = construct::component_at(stage, &url, id)?;
    let label = construct::instantiate(stage, &asset, None, ChildKind::Added)
        .map_err(|error| stage.fail(error))
        .ok()?;
    stage.router.tooltip.label = Some(label);
    property::set_text(stage, label, &property::as_markup(stage, label, &text));
    stage.run_layouts();
    let label = &stage.objects[label];
    stage.scene.reparent(label.node, holder, 0).ok()?;
    stage.scene.set_hit_area(holder, HitArea::new(label.bounds())).ok()
}

pub(crate) fn discard_label(stage: &mut Stage) {
    if let Some(label) = stage.router.tooltip.label.take() {
        object::discard(stage, label);
    }
}
