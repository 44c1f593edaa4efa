//! Panes and virtual lists.

use std::ops::Range;

use quadrille_draw::glam::DVec2;
use quadrille_scene::{NodeId, Scene};

use crate::{Edge, Error, Pane, Ui, Widget, ui::Embed, widget::Role};

/// # Scrolling
impl Ui {
    /// Makes a group scroll, in place of any earlier way.
    pub fn set_pane(&mut self, scene: &mut Scene, node: NodeId, pane: Pane) -> Result<(), Error> {
        let bars = pane.bars.clone();
        self.panes.insert(scene, &mut self.surface, node, pane)?;
        bars.into_iter().try_for_each(|bar| {
            let own = self.widgets.get(bar.track).cloned().unwrap_or_else(Widget::listener);
            self.set_widget(scene, bar.track, own.with_role(Role::ScrollBar(bar, node)))
        })
    }

    /// How far a pane is scrolled, or will be when its glide has ended. Positions are doubles, since a long
    /// list needs them.
    pub fn scroll_position(&self, pane: NodeId) -> Result<DVec2, Error> {
        Ok(self.scroller(pane)?.destination())
    }

    /// The greatest position of a pane, as of the last input or event.
    pub fn scroll_reach(&self, pane: NodeId) -> Result<DVec2, Error> {
        Ok(self.scroller(pane)?.reach())
    }

    /// The page that a pane is on or is gliding to, where a page is as long as the pane.
    pub fn scroll_page(&self, pane: NodeId) -> Result<usize, Error> {
        self.scroller(pane).map(|scroller| scroller.page(scroller.main_axis()))
    }

    /// Scrolls a pane as near to a position as it can go. An infinite one is the end.
    pub fn scroll_to(
        &mut self,
        scene: &mut Scene,
        pane: NodeId,
        position: impl Into<DVec2>,
    ) -> Result<(), Error> {
        self.scroller_mut(scene, pane).map(|scroller| scroller.scroll_to(position, false))
    }

    /// [`Ui::scroll_to`], animated over 0.3 seconds.
    pub fn glide_to(
        &mut self,
        scene: &mut Scene,
        pane: NodeId,
        position: impl Into<DVec2>,
    ) -> Result<(), Error> {
        self.scroller_mut(scene, pane).map(|scroller| scroller.scroll_to(position, true))
    }

    /// Scrolls the panes around a node as little as it takes to show it.
    pub fn scroll_into_view(&mut self, scene: &mut Scene, node: NodeId) -> Result<(), Error> {
        let frame = self.bounds(scene, node)?;
        self.panes.reveal(scene, node, frame, false);
        Ok(())
    }

    /// Has a pane rest this far past an edge, as while a header shows that it is refreshing. 0 closes that.
    pub fn hold_open(
        &mut self,
        scene: &mut Scene,
        pane: NodeId,
        edge: Edge,
        distance: f32,
    ) -> Result<(), Error> {
        self.scroller_mut(scene, pane).map(|scroller| scroller.hold_open(edge, distance))
    }

    /// How many items a virtual list has.
    pub fn item_count(&self, pane: NodeId) -> Result<usize, Error> {
        let list = self.panes.get(pane).and_then(|pane| pane.list.as_ref());
        list.map(|list| list.count()).ok_or(Error::wrong_kind(pane, VIRTUAL_LIST))
    }

    /// Adds items to the end of a virtual list, or takes them off.
    pub fn set_item_count(&mut self, pane: NodeId, count: usize) -> Result<(), Error> {
        let old = self.item_count(pane)?;
        self.replace_items(pane, count.min(old)..old, count.saturating_sub(old))
    }

    /// Puts `count` new items in place of some, which may be none or the same number. The other items keep
    /// their nodes, and those in view their places.
    pub fn replace_items(
        &mut self,
        pane: NodeId,
        items: Range<usize>,
        count: usize,
    ) -> Result<(), Error> {
        let live = self
            .panes
            .wake(pane)
            .and_then(|pane| Some((pane.list.as_mut()?, &mut pane.design.scroller)));
        let (list, scroller) = live.ok_or(Error::wrong_kind(pane, VIRTUAL_LIST))?;
        list.splice(scroller, items, count);
        Ok(())
    }

    /// Jumps as little as it takes to show an item of a virtual list.
    pub fn scroll_to_item(&mut self, pane: NodeId, index: usize) -> Result<(), Error> {
        Error::check_index(pane, index, self.item_count(pane)?)?;
        if let Some(list) = self.panes.wake(pane).and_then(|pane| pane.list.as_mut()) {
            list.target = Some(index);
        }
        Ok(())
    }

    /// [`Ui::scroll_to_item`], after which the first widget in the item gets the focus.
    pub fn focus_item(&mut self, pane: NodeId, index: usize) -> Result<(), Error> {
        self.scroll_to_item(pane, index)?;
        self.focus.awaited_item = Some((pane, index));
        Ok(())
    }

    /// The index of the item that a node is in, in the nearest virtual list above it.
    pub fn item_index(&self, scene: &Scene, node: NodeId) -> Option<usize> {
        let list = self
            .panes
            .around(scene, scene.parent(node).ok()??)
            .find_map(|(_, pane)| pane.list.as_ref())?;
        scene.ancestors(node).find_map(|item| list.index_of(item))
    }
}

const VIRTUAL_LIST: &str = "a pane with items";
