//! The published format, versions 1 to 7, as plain data. Nothing here knows how it behaves.

mod child;
mod component;
mod content;
mod cursor;
mod describe;
mod gear;
mod instance;
mod item;
mod list;
mod package;
mod sprite;
mod wording;

use std::{fmt::Display, sync::Arc};

pub use child::ObjectKind;
pub(crate) use child::{Bond, Child, Limits, Relation, Tie};
pub(crate) use component::{
    Action, BarDisplay, ButtonMode, Component, Controller, DownEffect, Extension, Gauge, HitArea,
    HomePage, Overflow, Pane, PaneFlag, TitleFormat, Viewport,
};
pub(crate) use content::{
    AutoSize, Content, Fill, FillMethod, Fit, Graph, Group, Loader, Outline, Picture, Text,
};
pub(crate) use gear::{Gear, GearKind, GearValue};
pub(crate) use instance::{Caption, Choice, Instance, Overrides, Range, Settings};
pub(crate) use item::{BitmapFont, Clip, HitBitmap, Item, ItemData, Scaling};
pub(crate) use list::{List, ListItem, ListLayout, Selection, Stacking};
pub use package::{ComponentInfo, Package};
pub(crate) use sprite::Sprite;
pub use sprite::SpriteTurn;

/// A string of a package's table.
pub(crate) type Str = Arc<str>;

/// Bytes that are not a whole package. It reads as `place: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(String);

impl ParseError {
    fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    fn within(self, place: impl Display) -> Self {
        Self(format!("{place}: {}", self.0))
    }
}
