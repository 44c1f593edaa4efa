//! Trees: lists whose items each have a depth, and hide under a closed folder.

use crate::stage::{ObjectId, Pivot, Stage};

const EXPANDED_CONTROLLER: &str = "expanded";

#[derive(Clone, Copy, Debug)]
pub(crate) struct TreeNode {
    pub(crate) depth: usize,
    is_folder: bool,
    is_expanded: bool,
}

impl Stage {
    pub(super) fn add_tree_node(&mut self, cell: ObjectId, depth: usize, is_folder: bool) {
        self.tree_nodes.insert(cell, TreeNode { depth, is_folder: false, is_expanded: true });
        if let (Some(tree), Some(indent)) =
            (self.objects.holder(cell), self.objects.child_named(cell, "indent"))
        {
            self.resize_along(
                indent,
                0,
                depth as f32 * self.lists[tree].design.indent,
                Pivot::Kept,
            );
        }
        self.turn_named(cell, EXPANDED_CONTROLLER, 1);
        self.set_folder(cell, is_folder);
    }

    pub(crate) fn set_folder(&mut self, cell: ObjectId, is_folder: bool) {
        self.tree_nodes[cell].is_folder = is_folder;
        self.turn_named(cell, "leaf", (!is_folder).into());
    }

    pub(crate) fn set_expanded(&mut self, cell: ObjectId, is_expanded: bool) {
        self.tree_nodes[cell].is_expanded = is_expanded;
        self.turn_named(cell, EXPANDED_CONTROLLER, is_expanded.into());
        self.content_changed(cell);
    }

    /// A cell's own button opens it by turning its controller.
    pub(in crate::stage) fn tree_cell_turned(&mut self, cell: ObjectId, controller: usize) {
        if self.tree_nodes.contains_key(cell)
            && self.controller_named(cell, EXPANDED_CONTROLLER) == Some(controller)
        {
            self.set_expanded(cell, self.containers[cell].controllers[controller].page == 1);
        }
    }

    pub(super) fn click_tree_cell(&mut self, cell: ObjectId, target: ObjectId) {
        let mut inside = self.objects.ancestry(target).take_while(|&id| id != cell);
        let hit_own_button = inside.any(|id| self.buttons.contains_key(id));
        drop(inside);
        if let Some(&TreeNode { is_folder: true, is_expanded, .. }) = self.tree_nodes.get(cell)
            && !hit_own_button
        {
            self.set_expanded(cell, !is_expanded);
        }
    }

    /// The cells under a cell, at any depth.
    pub(crate) fn descendants(&self, cell: ObjectId) -> &[ObjectId] {
        let (Some(node), Some(tree)) = (self.tree_nodes.get(cell), self.objects.holder(cell))
        else {
            return &[];
        };
        let after =
            self.objects[tree].children.rsplit(|&other| other == cell).next().unwrap_or_default();
        let is_under = |other: &&ObjectId| {
            self.tree_nodes.get(**other).is_some_and(|one| one.depth > node.depth)
        };
        &after[..after.iter().take_while(is_under).count()]
    }

    /// Hides what is in a closed folder.
    pub(super) fn fold_tree(&mut self, tree: ObjectId) {
        let mut closed_depth = None;
        for cell in self.objects[tree].children.clone() {
            let Some(&node) = self.tree_nodes.get(cell) else { continue };
            closed_depth = closed_depth.filter(|&depth| node.depth > depth);
            self.set_withheld(cell, closed_depth.is_some());
            closed_depth = closed_depth.or((!node.is_expanded).then_some(node.depth));
        }
    }
}
