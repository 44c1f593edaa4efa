//! Scroll panes.

use quadrille_draw::glam::Vec2;

use super::Ui;
use crate::{
    Edge, Error, ObjectId,
    stage::{Stage, list, pane},
};

/// # Scrolling
///
/// A *pane* is a list or a component that scrolls. A pane that has pages, or snaps to items, goes
/// to the page or the item nearest to the position asked for.
impl Ui {
    /// How far a pane is scrolled from the start of its content, or will be when [`Ui::glide_to`] has ended.
    pub fn scroll_position(&mut self, id: ObjectId) -> Result<Vec2, Error> {
        self.pane(id)?;
        self.act(Stage::run_layouts)?;
        Ok(pane::destination(&self.stage, id).as_vec2())
    }

    /// The greatest scroll position of a pane.
    pub fn scroll_reach(&mut self, id: ObjectId) -> Result<Vec2, Error> {
        self.scroll_position(id)?;
        Ok(pane::scroller(&self.stage, id)
            .map(|scroller| scroller.reach().as_vec2())
            .unwrap_or_default())
    }

    /// Scrolls a pane at once, as near to a position as it can go. An infinite coordinate means the
    /// end.
    pub fn scroll_to(&mut self, id: ObjectId, position: impl Into<Vec2>) -> Result<(), Error> {
        self.scroll_position(id)?;
        self.act(|stage| pane::scroll_to(stage, id, position.into().as_dvec2(), false))
    }

    /// Scrolls a pane smoothly, over 0.3 seconds, as near to a position as it can go. An infinite
    /// coordinate means the end.
    pub fn glide_to(&mut self, id: ObjectId, position: impl Into<Vec2>) -> Result<(), Error> {
        self.scroll_position(id)?;
        self.act(|stage| pane::scroll_to(stage, id, position.into().as_dvec2(), true))
    }

    /// Scrolls the pane that holds an object until the object is in view. Scrolling forwards shows
    /// the next item too, as FairyGUI does.
    pub fn scroll_into_view(&mut self, id: ObjectId) -> Result<(), Error> {
        let pane = self.require(id, "in a list or a component that scrolls", |stage| {
            stage.objects[id].parent.filter(|&parent| stage.panes.contains_key(parent))
        })?;
        self.act(Stage::run_layouts)?;
        self.act(|stage| pane::scroll_to_child(stage, pane, id, false))
    }

    /// Scrolls a list until the item at `index` is in view. Scrolling forwards shows the next item
    /// too, as FairyGUI does.
    pub fn scroll_to_item(&mut self, list: ObjectId, index: usize) -> Result<(), Error> {
        self.check_index(list, index, self.item_count(list)?)?;
        self.act(Stage::run_layouts)?;
        self.act(|stage| list::scroll_to_item(stage, list, index, false))
    }

    /// Whether a pane stays at its end as the content grows: see [`Ui::set_sticking`].
    pub fn is_sticking(&self, id: ObjectId) -> Result<bool, Error> {
        Ok(self.pane(id)?.sticking)
    }

    /// Sets whether a pane stays at its end as the content grows, once it is there, as a chat does.
    pub fn set_sticking(&mut self, id: ObjectId, sticking: bool) -> Result<(), Error> {
        self.pane(id)?;
        self.act(|stage| pane::set_sticking(stage, id, sticking))
    }

    /// The header or the footer of a pane, if it has one. Its length follows how far the pane is
    /// pulled past that edge.
    pub fn header(&self, id: ObjectId, edge: Edge) -> Result<Option<ObjectId>, Error> {
        Ok(self.pane(id)?.ends[edge as usize])
    }

    /// How far past an edge a pane is held open: see [`Ui::hold_open`].
    pub fn held_open(&self, id: ObjectId, edge: Edge) -> Result<f32, Error> {
        self.pane(id)?;
        Ok(pane::scroller(&self.stage, id).map_or(0.0, |scroller| scroller.held_open(edge)))
    }

    /// Makes a pane rest `distance` past an edge, as while its header shows that it is refreshing.
    /// A distance of 0 lets it close.
    pub fn hold_open(&mut self, id: ObjectId, edge: Edge, distance: f32) -> Result<(), Error> {
        self.pane(id)?;
        self.act(|stage| {
            pane::scroll(stage, id, false, |scroller| scroller.hold_open(edge, distance))
        })
    }

    fn pane(&self, id: ObjectId) -> Result<&pane::Pane, Error> {
        self.require(id, "a list or a component that scrolls", |stage| stage.panes.get(id))
    }
}
