//! Drop-downs.

use quadrille_scene::{NodeId, Scene};

use crate::builders::builders;

/// One of some options, for [`Widget::drop_down`](crate::Widget::drop_down).
#[derive(Clone, Debug, PartialEq)]
pub struct DropDown {
    pub(crate) list: NodeId,
    pub(crate) options: Vec<NodeId>,
    pub(crate) choice: usize,
    pub(super) caption: Option<NodeId>,
}

impl DropDown {
    /// `list` pops up, and is hidden until then. `options` are nodes in it, which become buttons unless
    /// they are widgets already.
    pub fn new(list: NodeId, options: impl IntoIterator<Item = NodeId>) -> Self {
        Self { list, options: options.into_iter().collect(), choice: 0, caption: None }
    }

    builders! {
        /// Sets the index of the option that is chosen at first.
        with_choice(choice: usize);
        /// Sets a text node, which repeats the first text of the chosen option.
        with_caption(caption: NodeId);
    }

    pub(super) fn show(&self, scene: &mut Scene) {
        let mut pending = Vec::from_iter(self.options.get(self.choice).copied());
        while let (Some(node), Some(caption)) = (pending.pop(), self.caption) {
            if let Ok(label) = scene.label(node) {
                _ = scene.set_styled_text(caption, label.text().clone());
                return;
            }
            pending.extend(scene.children(node).into_iter().flatten().rev());
        }
    }
}
