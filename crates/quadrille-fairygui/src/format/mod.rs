//! The published format, versions 1 to 7, as plain data. Nothing here knows how it behaves.

mod child;
mod component;
mod content;
mod cursor;
mod describe;
mod gear;
mod input;
mod instance;
mod item;
mod kind;
mod list;
mod package;
mod phrase;
mod sound;
mod sprite;
mod timing;
mod transition;
mod wording;

use std::{fmt::Display, sync::Arc};

pub(crate) use child::{Bond, Child, Limits, Relation, Tie};
pub(crate) use component::{
    Action, ActionKind, BarDisplay, ButtonMode, Component, Controller, DownEffect, Extension,
    Gauge, HitArea, HomePage, Overflow, Pane, PaneFlag, TitleFormat, Viewport,
};
pub(crate) use content::{
    AutoSize, Content, Fill, FillMethod, Fit, Graph, Group, Loader, Outline, Picture, Skeleton,
    Text,
};
pub(crate) use gear::{Gear, GearKind, GearValue};
pub(crate) use input::Input;
pub(crate) use instance::{Caption, Choice, Instance, Override, Overrides, Range, Settings};
pub(crate) use item::{BitmapFont, Clip, HitBitmap, Item, ItemData, Scaling};
pub use kind::ObjectKind;
pub(crate) use list::{List, ListItem, ListLayout, Selection, Stacking};
pub use package::{ComponentInfo, Package};
pub(crate) use phrase::Phrase;
pub(crate) use sound::Sound;
pub(crate) use sprite::Sprite;
pub use sprite::SpriteTurn;
pub(crate) use timing::{Easing, Route, Timing};
pub(crate) use transition::{Key, KeyAction, KeyTween, Numbers, Property, Transition};

/// A string of a package's table.
pub(crate) type Str = Arc<str>;

/// Why some bytes are not a valid package or string file. The message reads `place: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(String);

impl ParseError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    fn within(self, place: impl Display) -> Self {
        Self(format!("{place}: {}", self.0))
    }
}
