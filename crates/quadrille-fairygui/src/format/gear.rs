//! Gears: the values that a child takes on each page of a controller.

use quadrille_draw::{Color, glam::Vec2};

use super::{
    Str,
    cursor::{Cursor, Result},
};

/// In the order in which they apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum GearKind {
    Display,
    Position,
    Size,
    Look,
    Color,
    Animation,
    Text,
    Icon,
    SecondDisplay,
    FontSize,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum GearValue {
    /// A display gear lists only the pages that show the child.
    Shown,
    Position(Vec2),
    Size {
        size: Vec2,
        scale: Vec2,
    },
    Look {
        alpha: f32,
        rotation: f32,
        is_grayed: bool,
        is_touchable: bool,
    },
    Color {
        color: Color,
        outline: Color,
    },
    Animation {
        is_playing: bool,
        frame: usize,
    },
    Text(Str),
    Icon(Str),
    FontSize(f32),
}

#[derive(Clone, Debug)]
pub(crate) struct Gear {
    pub(crate) kind: GearKind,
    pub(crate) controller: usize,
    /// By page id.
    pub(crate) values: Vec<(Str, GearValue)>,
    pub(crate) default: Option<GearValue>,
    pub(crate) is_tweened: bool,
    /// Whether positions are fractions of the parent's size.
    pub(crate) is_percent: bool,
    /// Whether either display gear suffices to show the child, rather than both.
    pub(crate) is_either: bool,
}

impl Gear {
    pub(super) fn read(at: &mut Cursor<'_>) -> Result<Self> {
        let kind = GearKind::read(at)?;
        let (controller, count) = (at.u16()?.into(), at.u16()?.into());
        let (mut values, mut default) = match kind {
            GearKind::Display | GearKind::SecondDisplay => {
                (at.repeat(count, |at| Ok((at.string()?, GearValue::Shown)))?, None)
            }
            _ => read_pages(at, count, |at| kind.read_value(at))?,
        };
        let is_tweened = at.optional(|at| at.take(9))?.is_some();
        let is_percent = kind == GearKind::Position && at.since(2, Cursor::bool)?;
        if is_percent {
            (values, default) = read_pages(at, count, |at| at.pair().map(GearValue::Position))?;
        }
        let is_either = kind == GearKind::SecondDisplay && at.since(2, Cursor::bool)?;
        Ok(Self { kind, controller, values, default, is_tweened, is_percent, is_either })
    }
}

type Pages = (Vec<(Str, GearValue)>, Option<GearValue>);

fn read_pages(
    at: &mut Cursor<'_>,
    count: usize,
    value: impl Fn(&mut Cursor<'_>) -> Result<GearValue>,
) -> Result<Pages> {
    let pages = at.repeat(count, |at| at.nullable()?.map(|id| Ok((id, value(at)?))).transpose())?;
    Ok((pages.into_iter().flatten().collect(), at.optional(value)?))
}

impl GearKind {
    fn read(at: &mut Cursor<'_>) -> Result<Self> {
        use GearKind::*;
        let all =
            [Display, Position, Size, Look, Color, Animation, Text, Icon, SecondDisplay, FontSize];
        let number = at.u8()?;
        let kind = all.get(usize::from(number)).copied();
        kind.ok_or_else(|| at.fault(format!("{number} is not a kind of gear")))
    }

    fn read_value(self, at: &mut Cursor<'_>) -> Result<GearValue> {
        Ok(match self {
            Self::Display | Self::SecondDisplay => GearValue::Shown,
            Self::Position => GearValue::Position(at.whole_pair()?),
            Self::Size => GearValue::Size { size: at.whole_pair()?, scale: at.pair()? },
            Self::Look => GearValue::Look {
                alpha: at.f32()?,
                rotation: at.f32()?,
                is_grayed: at.bool()?,
                is_touchable: at.bool()?,
            },
            Self::Color => GearValue::Color { color: at.color()?, outline: at.color()? },
            Self::Animation => {
                GearValue::Animation { is_playing: at.bool()?, frame: at.i32()?.max(0) as usize }
            }
            Self::Text => GearValue::Text(at.string()?),
            Self::Icon => GearValue::Icon(at.string()?),
            Self::FontSize => GearValue::FontSize(at.whole()?),
        })
    }
}
