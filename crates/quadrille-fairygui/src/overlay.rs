//! How an instance is shown over the others: as a window, a modal, a pop-up or a menu.

use quadrille_draw::glam::Vec2;

use crate::ObjectId;

/// A window, a pop-up or a menu, for [`Ui::open`](crate::Ui::open).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overlay {
    pub(crate) kind: OverlayKind,
    pub(crate) dismissal: bool,
    pub(crate) is_menu: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum OverlayKind {
    Window,
    Modal,
    /// A wait pane, which covers the screen and takes all input.
    Wait,
    Popup(Place),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Place {
    /// Above an object (true), below it (false), or on whichever side has room (none).
    By(ObjectId, Option<bool>),
    /// Next to an item of a menu, as its submenu.
    Beside(ObjectId),
    At(Vec2),
}

impl Overlay {
    /// A window, which a press brings to the front. If it has a child `frame`, the frame's
    /// `dragArea` moves the window and its `closeButton` closes it. A window that opens over a
    /// modal is modal too.
    pub fn window() -> Self {
        Self::of(OverlayKind::Window)
    }

    /// A window over a shade. Nothing outside it takes the pointer or the focus.
    pub fn modal() -> Self {
        Self::of(OverlayKind::Modal)
    }

    /// A pop-up under an object, or over it if there is no room. It is kept on screen, and a press outside closes it.
    pub fn below(owner: ObjectId) -> Self {
        Self::of(OverlayKind::Popup(Place::By(owner, None)))
    }

    /// A pop-up over an object.
    pub fn above(owner: ObjectId) -> Self {
        Self::of(OverlayKind::Popup(Place::By(owner, Some(true))))
    }

    /// A pop-up with a corner at a point in UI units.
    pub fn at(point: impl Into<Vec2>) -> Self {
        Self::of(OverlayKind::Popup(Place::At(point.into())))
    }

    /// Sets whether the player can close the overlay, which is the default. If not, its close
    /// button and cancelling give [`Event::CloseRequested`](crate::Event::CloseRequested), and you
    /// can animate it out before you close it.
    #[must_use]
    pub fn with_dismissal(self, dismissal: bool) -> Self {
        Self { dismissal, ..self }
    }

    /// Sets whether the overlay is a menu. A menu's child `list` is resized to fit its items. A
    /// click on an item flips the item's controller `checked` between pages 1 and 2, and closes the
    /// menu.
    #[must_use]
    pub fn with_menu(self, is_menu: bool) -> Self {
        Self { is_menu, ..self }
    }

    pub(crate) fn of(kind: OverlayKind) -> Self {
        Self { kind, dismissal: true, is_menu: false }
    }
}

/// The area that an instance fills, for [`Ui::set_full_screen`](crate::Ui::set_full_screen).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FullScreen {
    /// The whole view, as for a background.
    View,
    /// The view less what [`Ui::set_safe_area`](crate::Ui::set_safe_area) keeps clear, as for a HUD.
    SafeArea,
}
