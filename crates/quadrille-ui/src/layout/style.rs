//! What a node asks of layout.

use quadrille_draw::{Insets, glam::Vec2};

use crate::builders::builders;

/// A width or a height. A number converts to [`Length::Units`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Length {
    /// That of the content, unless it is stretched.
    #[default]
    Auto,
    /// This many UI units.
    Units(f32),
    /// This share of the parent's, where 1 is all of it.
    Share(f32),
    /// For a track of a grid, this many parts of what the other tracks leave. Elsewhere it is `Auto`.
    Parts(f32),
}

impl From<f32> for Length {
    fn from(units: f32) -> Self {
        Self::Units(units)
    }
}

/// Where boxes go in room that is larger than they need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Alignment {
    /// At the left or the top.
    Start,
    /// In the middle.
    Center,
    /// At the right or the bottom.
    End,
    /// They fill it. Along a row or a column, the gaps between them do.
    Stretch,
}

/// What holds a box along one axis of its parent. Distances are inwards.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Anchor {
    /// It is this far from the left or the top.
    Start(f32),
    /// It is this far past the middle.
    Center(f32),
    /// It is this far from the right or the bottom.
    End(f32),
    /// It stretches, to these distances from both sides.
    Stretch(f32, f32),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Flow {
    #[default]
    None,
    Row,
    Column,
    Grid(Vec<Length>),
}

/// How a node is sized and placed, and how it places its children: flexbox and grid as in CSS, and
/// anchors. For [`Ui::set_layout`](crate::Ui::set_layout).
///
/// Every visible child of a row, a column or a grid takes part. One without a layout of its own keeps
/// its size, but a label wraps to the room that it gets. A group without a flow is as large as its content.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub(super) flow: Flow,
    pub(super) anchors: Option<[Anchor; 2]>,
    pub(super) safe_area: bool,
    pub(super) width: Length,
    pub(super) height: Length,
    pub(super) min_width: Length,
    pub(super) min_height: Length,
    pub(super) max_width: Length,
    pub(super) max_height: Length,
    pub(super) aspect_ratio: Option<f32>,
    pub(super) margin: Insets,
    pub(super) padding: Insets,
    pub(super) gap: Vec2,
    pub(super) wrap: bool,
    pub(super) grow: f32,
    pub(super) shrink: f32,
    pub(super) align: Alignment,
    pub(super) justify: Option<Alignment>,
    pub(super) align_self: Option<Alignment>,
    pub(super) rows: Vec<Length>,
    pub(super) span: [u16; 2],
    pub(super) pivot: Option<Vec2>,
}

impl Default for Layout {
    fn default() -> Self {
        Self::new()
    }
}

impl Layout {
    /// How deep rows, columns and grids may nest.
    pub const MAX_DEPTH: usize = 64;
    /// Further tracks of a grid are left out, and a longer span counts as this.
    pub const MAX_TRACKS: u16 = 256;
    /// A larger number counts as this, and one that is not a number as 0.
    pub const MAX_LENGTH: f32 = 1e7;

    /// A box that leaves its children where they are, unless they have anchors.
    pub fn new() -> Self {
        Self {
            flow: Flow::None,
            anchors: None,
            safe_area: true,
            width: Length::Auto,
            height: Length::Auto,
            min_width: Length::Auto,
            min_height: Length::Auto,
            max_width: Length::Auto,
            max_height: Length::Auto,
            aspect_ratio: None,
            margin: Insets::ZERO,
            padding: Insets::ZERO,
            gap: Vec2::ZERO,
            wrap: false,
            grow: 0.0,
            shrink: 1.0,
            align: Alignment::Stretch,
            justify: None,
            align_self: None,
            rows: Vec::new(),
            span: [1; 2],
            pivot: None,
        }
    }

    /// A box whose children stand side by side.
    pub fn row() -> Self {
        Self { flow: Flow::Row, ..Self::new() }
    }

    /// A box whose children stand under each other.
    pub fn column() -> Self {
        Self { flow: Flow::Column, ..Self::new() }
    }

    /// A box whose children fill these columns, row by row.
    pub fn grid(columns: impl IntoIterator<Item = Length>) -> Self {
        Self { flow: Flow::Grid(tracks(columns)), ..Self::new() }
    }

    /// A box that covers its parent, or the whole screen, as a background does.
    pub fn fill() -> Self {
        let both = Anchor::Stretch(0.0, 0.0);
        Self::new().with_anchors(both, both).with_safe_area(false)
    }

    /// Takes the box out of its parent's flow, and holds it to the parent's box. If the parent has
    /// none, or that fills the screen, it is held to the screen's safe area.
    #[must_use]
    pub fn with_anchors(self, horizontal: Anchor, vertical: Anchor) -> Self {
        Self { anchors: Some([horizontal, vertical]), ..self }
    }

    /// Sets the width and the height, in UI units.
    #[must_use]
    pub fn with_size(self, size: impl Into<Vec2>) -> Self {
        let size = size.into();
        self.with_width(size.x).with_height(size.y)
    }

    /// Sets the heights of a grid's first rows. The others fit their content.
    #[must_use]
    pub fn with_rows(self, rows: impl IntoIterator<Item = Length>) -> Self {
        Self { rows: tracks(rows), ..self }
    }

    /// Keeps the node's pivot at this share of its box, so that `[0.5, 0.5]` scales it about its middle.
    #[must_use]
    pub fn with_pivot_share(self, share: impl Into<Vec2>) -> Self {
        Self { pivot: Some(share.into()), ..self }
    }

    /// Whether its width (0) or its height (1) does not depend on its content.
    pub(super) fn gives_length(&self, axis: usize) -> bool {
        matches!([self.width, self.height][axis], Length::Units(_))
            || self.anchors.is_some_and(|anchors| matches!(anchors[axis], Anchor::Stretch(..)))
    }

    builders! {
        /// Sets whether anchors to the screen keep to its safe area, as they do by default.
        with_safe_area(safe_area: bool);
        /// Sets the width, with the padding.
        with_width(width: impl Into<Length>);
        /// Sets the height, with the padding.
        with_height(height: impl Into<Length>);
        /// Sets the least width.
        with_min_width(min_width: impl Into<Length>);
        /// Sets the least height.
        with_min_height(min_height: impl Into<Length>);
        /// Sets the greatest width.
        with_max_width(max_width: impl Into<Length>);
        /// Sets the greatest height.
        with_max_height(max_height: impl Into<Length>);
        /// Sets the width over the height, which gives the one from the other.
        with_aspect_ratio(aspect_ratio: f32);
        /// Sets the room around the box in a flow.
        with_margin(margin: impl Into<Insets>);
        /// Sets the room between the box and the children that flow in it.
        with_padding(padding: impl Into<Insets>);
        /// Sets the room between children, across and down.
        with_gap(gap: impl Into<Vec2>);
        /// Sets whether children that do not fit begin another line.
        with_wrap(wrap: bool);
        /// Sets its part of the spare room of a row or a column; none by default.
        with_grow(grow: f32);
        /// Sets its part of any lack of room; 1 by default.
        with_shrink(shrink: f32);
        /// Sets where children go across a row or a column, or down a cell. By default they stretch.
        with_align(align: Alignment);
        /// Sets where children go along a row or a column, by default at the start; or across a cell.
        with_justify(justify: Alignment);
        /// Overrides the parent's [`Layout::with_align`].
        with_align_self(align_self: Alignment);
        /// Sets how many columns and rows of a grid it covers.
        with_span(span: [u16; 2]);
    }
}

fn tracks(lengths: impl IntoIterator<Item = Length>) -> Vec<Length> {
    lengths.into_iter().take(Layout::MAX_TRACKS.into()).collect()
}

/// A size that the game gave, within the limits of layout.
pub(crate) fn clamp_size(size: impl Into<Vec2>) -> Vec2 {
    size.into().map(clamp_length).max(Vec2::ZERO)
}

/// Keeps infinities and NaN, which would spread through every sum, out of layout.
pub(super) fn clamp_length(number: f32) -> f32 {
    if number.is_nan() { 0.0 } else { number.clamp(-Layout::MAX_LENGTH, Layout::MAX_LENGTH) }
}
