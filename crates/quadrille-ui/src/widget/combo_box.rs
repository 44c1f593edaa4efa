//! Combo boxes.

use quadrille_scene::{NodeId, Scene};

use crate::builders::builders;

/// One of some choices, for [`Widget::combo_box`](crate::Widget::combo_box).
#[derive(Clone, Debug, PartialEq)]
pub struct ComboBox {
    pub(crate) list: NodeId,
    pub(crate) choices: Vec<NodeId>,
    pub(crate) selection: usize,
    pub(super) caption: Option<NodeId>,
}

impl ComboBox {
    /// `list` pops up, and is hidden until then. `choices` are nodes in it, which become buttons unless
    /// they are widgets already.
    pub fn new(list: NodeId, choices: impl IntoIterator<Item = NodeId>) -> Self {
        Self { list, choices: choices.into_iter().collect(), selection: 0, caption: None }
    }

    builders! {
        /// Sets the index of the choice that is selected at first.
        with_selection(selection: usize);
        /// Sets a text node, which repeats the first text of the selected choice.
        with_caption(caption: NodeId);
    }

    pub(super) fn show(&self, scene: &mut Scene) {
        let mut pending = Vec::from_iter(self.choices.get(self.selection).copied());
        while let (Some(node), Some(caption)) = (pending.pop(), self.caption) {
            if let Ok(label) = scene.label(node) {
                _ = scene.set_styled_text(caption, label.text().clone());
                return;
            }
            pending.extend(scene.children(node).into_iter().flatten().rev());
        }
    }
}
