//! Panes: views onto content that is larger.

mod arrangement;
mod bar;
mod items;
mod lengths;
mod motion;
mod pane;
mod panes;
mod scroller;

pub use arrangement::{Arranged, Arrangement};
pub use bar::ScrollBar;
pub use items::Items;
pub use lengths::LineLengths;
pub use pane::Pane;
pub(crate) use panes::Panes;
pub use scroller::{Scroller, ScrollerOptions, Snap};

/// Across or down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// Along x.
    Horizontal,
    /// Along y.
    Vertical,
}

impl Axis {
    /// A vector from its parts along this axis and across it.
    pub(crate) fn vector<T: Copy, V: From<[T; 2]>>(self, along: T, across: T) -> V {
        V::from(if self == Self::Horizontal { [along, across] } else { [across, along] })
    }
}

/// An end of a pane's content.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Edge {
    /// The top, or the left.
    Start,
    /// The bottom, or the right.
    End,
}
