//! How a component lies over the others.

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
    /// It covers the screen, and takes all input.
    Wait,
    Popup(Place),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Place {
    /// Above an object, below it, or with none wherever it fits.
    By(ObjectId, Option<bool>),
    Beside(ObjectId),
    At(Vec2),
}

impl Overlay {
    /// A window, which a press raises. If it has a child `frame`, the `dragArea` of that moves it and the
    /// `closeButton` closes it. One that opens over a modal is modal too.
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

    /// Sets whether the player can close it, as by default. Without that, its close button and cancelling give
    /// [`Event::CloseRequested`](crate::Event::CloseRequested), and you can animate it out.
    #[must_use]
    pub fn with_dismissal(self, dismissal: bool) -> Self {
        Self { dismissal, ..self }
    }

    /// Sets whether it is a menu. Its child `list` is then fitted to the items. A click on one flips the
    /// controller `checked` between the pages 1 and 2, and closes the menu.
    #[must_use]
    pub fn with_menu(self, is_menu: bool) -> Self {
        Self { is_menu, ..self }
    }

    pub(crate) fn of(kind: OverlayKind) -> Self {
        Self { kind, dismissal: true, is_menu: false }
    }
}

/// What an instance keeps the size of, for [`Ui::set_full_screen`](crate::Ui::set_full_screen).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FullScreen {
    /// The whole view, as for a background.
    View,
    /// The view less what [`Ui::set_safe_area`](crate::Ui::set_safe_area) keeps clear, as for a HUD.
    SafeArea,
}
