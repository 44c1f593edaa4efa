//! Trees: lists whose items, called *cells*, each have a depth and are hidden under a closed
//! folder.

use crate::{
    ObjectKind,
    stage::{ObjectId, Pivot, Stage, controller, geometry, property},
};

const EXPANDED_CONTROLLER: &str = "expanded";

#[derive(Clone, Copy, Debug)]
pub(crate) struct TreeNode {
    pub(crate) depth: usize,
    is_folder: bool,
    pub(crate) is_expanded: bool,
}

pub(crate) fn is_tree(stage: &Stage, id: ObjectId) -> bool {
    stage.objects[id].kind == ObjectKind::Tree
}

pub(super) fn add_tree_node(stage: &mut Stage, cell: ObjectId, depth: usize, is_folder: bool) {
    stage.tree_nodes.insert(cell, TreeNode { depth, is_folder, is_expanded: is_folder });
    if let (Some(tree), Some(indent)) =
        (stage.objects.holder(cell), stage.objects.child_named(cell, "indent"))
    {
        geometry::resize_along(
            stage,
            indent,
            0,
            depth as f32 * stage.lists[tree].design.indent,
            Pivot::Kept,
        );
    }
    show_kind(stage, cell, is_folder);
}

/// Makes a leaf an open folder. A cell that is already a folder stays as it is.
pub(crate) fn make_folder(stage: &mut Stage, cell: ObjectId) {
    if !std::mem::replace(&mut stage.tree_nodes[cell].is_folder, true) {
        show_kind(stage, cell, true);
    }
}

fn show_kind(stage: &mut Stage, cell: ObjectId, is_folder: bool) {
    set_expanded(stage, cell, is_folder);
    controller::turn_named(stage, cell, "leaf", (!is_folder).into());
}

pub(crate) fn set_expanded(stage: &mut Stage, cell: ObjectId, is_expanded: bool) {
    stage.tree_nodes[cell].is_expanded = is_expanded;
    controller::turn_named(stage, cell, EXPANDED_CONTROLLER, is_expanded.into());
    geometry::content_changed(stage, cell);
}

/// Opens or closes a folder when its controller `expanded` turns, which is how the cell's own
/// button works.
pub(in crate::stage) fn tree_cell_turned(stage: &mut Stage, cell: ObjectId, controller: usize) {
    if stage.tree_nodes.contains_key(cell)
        && controller::controller_named(stage, cell, EXPANDED_CONTROLLER) == Some(controller)
    {
        set_expanded(stage, cell, controller::all(stage, cell)[controller].page == 1);
    }
}

/// Opens or closes a folder that was clicked as many times as its tree requires. `clicks` is none
/// for keys and a gamepad, which cannot aim at the cell's own button and so always toggle the
/// folder.
pub(in crate::stage) fn click_tree_cell(
    stage: &mut Stage,
    cell: ObjectId,
    target: ObjectId,
    clicks: Option<u8>,
) {
    let wanted = stage
        .objects
        .holder(cell)
        .and_then(|tree| Some(stage.lists.get(tree)?.design.clicks_to_expand));
    let mut inside = stage.objects.ancestry(target).take_while(|&id| id != cell);
    let hit_own_button = inside.any(|id| stage.buttons.contains_key(id));
    drop(inside);
    if let Some(&TreeNode { is_folder: true, is_expanded, .. }) = stage.tree_nodes.get(cell)
        && !hit_own_button
        && clicks.is_none_or(|clicks| Some(clicks) == wanted)
    {
        set_expanded(stage, cell, !is_expanded);
    }
}

/// The cells under a cell, at any depth.
pub(crate) fn descendants(stage: &Stage, cell: ObjectId) -> &[ObjectId] {
    let (Some(node), Some(tree)) = (stage.tree_nodes.get(cell), stage.objects.holder(cell)) else {
        return &[];
    };
    let after =
        stage.objects[tree].children.rsplit(|&other| other == cell).next().unwrap_or_default();
    let is_under =
        |other: &&ObjectId| stage.tree_nodes.get(**other).is_some_and(|one| one.depth > node.depth);
    &after[..after.iter().take_while(is_under).count()]
}

/// Hides what is in a closed folder.
pub(super) fn fold_tree(stage: &mut Stage, tree: ObjectId) {
    if !is_tree(stage, tree) {
        return;
    }
    let mut closed_depth = None;
    for cell in stage.objects[tree].children.clone() {
        let Some(&node) = stage.tree_nodes.get(cell) else { continue };
        closed_depth = closed_depth.filter(|&depth| node.depth > depth);
        property::set_hidden_internally(stage, cell, closed_depth.is_some());
        closed_depth = closed_depth.or((node.is_folder && !node.is_expanded).then_some(node.depth));
    }
}
