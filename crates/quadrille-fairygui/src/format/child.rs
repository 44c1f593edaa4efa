//! What every child of a component has, whatever it shows.

use std::sync::Arc;

use quadrille_draw::{Blend, glam::Vec2};

use super::{
    Content, Gear, ObjectKind, Phrase, Str,
    cursor::{Blocks, Cursor, Result},
};

#[derive(Clone, Debug)]
pub(crate) struct Child {
    pub(crate) kind: ObjectKind,
    /// The id of the item that it is an instance of.
    pub(crate) source: Option<Str>,
    /// The id of that item's package, if it is another.
    pub(crate) package: Option<Str>,
    pub(crate) id: Str,
    pub(crate) name: Str,
    pub(crate) position: Vec2,
    pub(crate) size: Option<Vec2>,
    pub(crate) limits: Option<Limits>,
    pub(crate) scale: Vec2,
    pub(crate) skew: Vec2,
    pub(crate) pivot: Option<(Vec2, bool)>,
    pub(crate) alpha: f32,
    pub(crate) rotation: f32,
    pub(crate) is_visible: bool,
    pub(crate) is_touchable: bool,
    pub(crate) is_grayed: bool,
    pub(crate) blend: Blend,
    /// Brightness, contrast, saturation and hue.
    pub(crate) filter: Option<[f32; 4]>,
    pub(crate) user_data: Str,
    pub(crate) tooltip: Phrase,
    pub(crate) group: Option<usize>,
    pub(crate) gears: Vec<Gear>,
    pub(crate) relations: Vec<Relation>,
    pub(crate) content: Content,
}

const BLENDS: [Blend; 10] = [
    Blend::NORMAL,
    Blend::NONE,
    Blend::ADD,
    Blend::MULTIPLY,
    Blend::SCREEN,
    Blend::ERASE,
    Blend::MASK,
    Blend::BELOW,
    Blend::OFF,
    Blend::PREMULTIPLIED,
];

impl Child {
    pub(super) fn read(at: &mut Cursor<'_>) -> Result<Self> {
        let blocks = at.blocks()?;
        let mut head = blocks.require(0)?;
        let number = head.u8()?;
        let kind = ObjectKind::from_number(number)
            .ok_or_else(|| head.fault(format!("{number} is not a kind of object")))?;
        Self::read_blocks(kind, head, &blocks).map_err(|error| {
            // The name comes after three string references: the source, its package and the id.
            let name = head.take(6).and_then(|_| head.string()).unwrap_or_default();
            error.within(format_args!("{kind} `{name}`"))
        })
    }

    fn read_blocks(kind: ObjectKind, mut at: Cursor<'_>, blocks: &Blocks<'_>) -> Result<Self> {
        let source = at.nullable()?;
        let package = at.nullable()?;
        let id = at.string()?;
        at.enter(2, &id);
        let mut ties = blocks.require(1)?;
        let mut gears = blocks.or_default(2, |at| at.records(Gear::read))?;
        gears.sort_by_key(|gear| gear.kind);
        gears.dedup_by_key(|gear| gear.kind);
        Ok(Self {
            kind,
            source,
            package,
            id,
            name: at.string()?,
            position: at.whole_pair()?,
            size: at.optional(Cursor::whole_pair)?,
            limits: at.optional(Limits::read)?,
            scale: at.optional(Cursor::pair)?.unwrap_or(Vec2::ONE),
            skew: at.optional(Cursor::pair)?.unwrap_or_default(),
            pivot: at.optional(|at| Ok((at.pair()?, at.bool()?)))?,
            alpha: at.f32()?,
            rotation: at.f32()?,
            is_visible: at.bool()?,
            is_touchable: at.bool()?,
            is_grayed: at.bool()?,
            blend: at.choice(BLENDS)?,
            filter: at.optional(Cursor::four)?,
            user_data: at.string()?,
            tooltip: ties.nullable_phrase("-tips")?.unwrap_or_default(),
            group: ties.index()?,
            gears,
            relations: blocks.or_default(3, Relation::read_all)?,
            content: Content::read(kind, blocks)?,
        })
    }
}

/// The least and the greatest size.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub(crate) min: Vec2,
    pub(crate) max: Vec2,
}

impl Limits {
    pub(crate) const NONE: Self = Self { min: Vec2::ZERO, max: Vec2::INFINITY };

    pub(super) fn read(at: &mut Cursor<'_>) -> Result<Self> {
        // Each pair is a minimum and a maximum.
        let width = at.whole_pair()?;
        let height = at.whole_pair()?;
        let max = Vec2::new(width.y, height.y);
        let max = max.map(|side| if side > 0.0 { side } else { f32::INFINITY });
        Ok(Self { min: Vec2::new(width.x, height.x), max })
    }
}

/// How an object follows another.
#[derive(Clone, Debug)]
pub(crate) struct Relation {
    /// The index of a child, or none for the parent.
    pub(crate) target: Option<usize>,
    pub(crate) bonds: Arc<[Bond]>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bond {
    pub(crate) axis: usize,
    pub(crate) tie: Tie,
    /// Whether a proportion is kept, rather than a distance.
    pub(crate) is_percent: bool,
}

/// What a relation keeps. A side is 0 for left or top, ½ for the centre, and 1 for the far one.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Tie {
    /// The object moves, to keep the distance from its own side to the target's.
    Side {
        own: f32,
        target: f32,
    },
    /// The object stretches by moving only its own side.
    Edge {
        own: f32,
        target: f32,
    },
    Length,
}

impl Relation {
    pub(super) fn read_all(at: &mut Cursor<'_>) -> Result<Vec<Self>> {
        at.few(|at| {
            let target = at.index()?;
            let mut bonds = Vec::new();
            for _ in 0..at.u8()? {
                let number = usize::from(at.u8()?);
                let is_percent = at.bool()?;
                bonds.extend(Tie::from_number(number).map(|(axis, tie)| Bond {
                    axis,
                    tie,
                    is_percent,
                }));
            }
            Ok(Self { target, bonds: bonds.into() })
        })
    }
}

impl Tie {
    fn from_number(number: usize) -> impl Iterator<Item = (usize, Self)> {
        const SIDES: [(f32, f32); 7] =
            [(0.0, 0.0), (0.0, 0.5), (0.0, 1.0), (0.5, 0.5), (1.0, 0.0), (1.0, 0.5), (1.0, 1.0)];
        const EDGES: [(f32, f32); 4] = [(0.0, 0.0), (0.0, 1.0), (1.0, 0.0), (1.0, 1.0)];
        let ties = match number {
            0..14 => {
                let (own, target) = SIDES[number % 7];
                [Some((number / 7, Self::Side { own, target })), None]
            }
            14..16 => [Some((number - 14, Self::Length)), None],
            16..24 => {
                let (own, target) = EDGES[number % 4];
                [Some(((number - 16) / 4, Self::Edge { own, target })), None]
            }
            24 => [Some((0, Self::Length)), Some((1, Self::Length))],
            _ => [None; 2],
        };
        ties.into_iter().flatten()
    }
}
