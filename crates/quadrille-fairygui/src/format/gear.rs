//! Gears: the values that a child takes on each page of a controller.

use quadrille_draw::{Color, glam::Vec2};

use super::{
    Easing, Phrase, Str, Timing,
    cursor::{Cursor, Result},
};

/// The kinds of gear, in the order in which they apply.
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
        /// A skeleton's animation and skin.
        names: [Option<Str>; 2],
    },
    Text(Phrase),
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
    /// The tween to a new page's value, and its delay in seconds.
    pub(crate) tween: Option<(Timing, f32)>,
    /// Whether positions are fractions of the parent's size.
    pub(crate) is_percent: bool,
    /// Whether either display gear suffices to show the child, rather than both.
    pub(crate) is_either: bool,
}

impl Gear {
    pub(super) fn read(at: &mut Cursor<'_>) -> Result<Self> {
        let kind = GearKind::read(at)?;
        let controller = at.u16()?.into();
        let count = at.u16()?.into();
        let (mut values, mut default) = match kind {
            GearKind::Display | GearKind::SecondDisplay => {
                (at.repeat(count, |at| Ok((at.string()?, GearValue::Shown)))?, None)
            }
            _ => read_pages(at, count, |at, page| kind.read_value(at, page))?,
        };
        let tween = at.optional(|at| Ok((at.u8()?, at.f32()?, at.f32()?)))?;
        let is_percent = kind == GearKind::Position && at.since(2, Cursor::bool)?;
        if is_percent {
            (values, default) = read_pages(at, count, |at, _| at.pair().map(GearValue::Position))?;
        }
        let is_either = kind == GearKind::SecondDisplay && at.since(2, Cursor::bool)?;
        let tween = tween
            .map(|(ease, duration, delay)| {
                Ok((Timing::once(Easing::read(ease, at)?, duration), delay))
            })
            .transpose()?;
        if kind == GearKind::Animation && at.version >= 6 {
            let (named, default_names) =
                read_pages(at, count, |at, _| Ok([at.nullable()?, at.nullable()?]))?;
            let pages = values.iter_mut().zip(named).map(|((_, value), (_, names))| (value, names));
            for (value, read) in pages.chain(default.as_mut().zip(default_names)) {
                if let GearValue::Animation { names, .. } = value {
                    *names = read;
                }
            }
        }
        Ok(Self { kind, controller, values, default, tween, is_percent, is_either })
    }
}

type Pages<T> = (Vec<(Str, T)>, Option<T>);

/// `value` is given the number of the entry, or none for the default.
fn read_pages<T>(
    at: &mut Cursor<'_>,
    count: usize,
    value: impl Fn(&mut Cursor<'_>, Option<usize>) -> Result<T>,
) -> Result<Pages<T>> {
    let mut pages = Vec::new();
    for entry in 0..count {
        if let Some(id) = at.nullable()? {
            pages.push((id, value(at, Some(entry))?));
        }
    }
    Ok((pages, at.optional(|at| value(at, None))?))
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

    fn read_value(self, at: &mut Cursor<'_>, page: Option<usize>) -> Result<GearValue> {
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
            Self::Animation => GearValue::Animation {
                is_playing: at.bool()?,
                frame: at.i32()?.max(0) as usize,
                names: [None, None],
            },
            Self::Text => {
                let suffix = page.map_or("-texts_def".to_owned(), |page| format!("-texts_{page}"));
                GearValue::Text(at.phrase(suffix)?)
            }
            Self::Icon => GearValue::Icon(at.string()?),
            Self::FontSize => GearValue::FontSize(at.whole()?),
        })
    }
}
