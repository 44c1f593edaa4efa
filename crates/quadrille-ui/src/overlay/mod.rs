//! What lies over the screen for a while: modals, pop-ups, menus and tooltips.

mod popup;
mod stack;
mod tooltip;

use quadrille_draw::glam::Vec2;
use quadrille_scene::NodeId;

use crate::builders::builders;
use popup::Place;
pub(crate) use stack::Overlays;
pub(crate) use tooltip::Tooltips;

/// How a node lies over the others, for [`Ui::open`](crate::Ui::open). While it is the topmost, the focus
/// stays inside it, and afterwards goes back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overlay {
    /// None for a modal.
    place: Option<Place>,
    pub(crate) dismissal: bool,
    pub(crate) hiding: bool,
    fade: f32,
    /// Whether its owner places, shows and hides it, and this only keeps the input inside.
    pub(crate) is_embedded: bool,
    pub(crate) is_menu: bool,
}

impl Overlay {
    /// A dialog, which stays where it is but over its siblings. Nothing outside it takes the pointer.
    pub fn modal() -> Self {
        Self {
            place: None,
            dismissal: true,
            hiding: true,
            fade: 0.0,
            is_embedded: false,
            is_menu: false,
        }
    }

    /// A pop-up under a node, or over it if there is more room. It is moved to the root so that nothing
    /// clips it, and kept on screen. A press outside closes it.
    pub fn below(owner: NodeId) -> Self {
        Self { place: Some(Place::Below(owner)), ..Self::modal() }
    }

    /// A pop-up over a node, or under it if there is more room.
    pub fn above(owner: NodeId) -> Self {
        Self { place: Some(Place::Above(owner)), ..Self::modal() }
    }

    /// A pop-up to the right of a node, or to its left.
    pub fn beside(owner: NodeId) -> Self {
        Self { place: Some(Place::Beside(owner)), ..Self::modal() }
    }

    /// A pop-up with a corner at a point in UI units.
    pub fn at(point: impl Into<Vec2>) -> Self {
        Self { place: Some(Place::At(point.into())), ..Self::modal() }
    }

    /// Has its alpha go to 1 over these seconds when it opens, and to 0 before it is hidden.
    #[must_use]
    pub fn with_fade(self, seconds: f32) -> Self {
        Self { fade: if seconds.is_finite() { seconds } else { 0.0 }, ..self }
    }

    builders! {
        /// Sets whether cancelling, or for a pop-up a press outside, closes it, as they do by default.
        with_dismissal(dismissal: bool);
        /// Sets whether one without a fade is hidden when it closes, as it is by default. Without that it only
        /// stops taking input, and you can animate it out upon [`Event::Closed`](crate::Event::Closed).
        with_hiding(hiding: bool);
        /// Sets whether it is a menu, which a click on a widget in it closes.
        with_menu(is_menu: bool);
    }
}
