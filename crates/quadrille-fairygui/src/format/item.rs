//! What a package holds: images, clips, fonts, atlases and components.

use std::sync::Arc;

use quadrille_draw::{Rect, glam::Vec2};

use super::{
    Component, Str,
    cursor::{Cursor, Result},
};

#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub(crate) id: Str,
    /// The name, which is `branch/name` for an item of a branch.
    pub(crate) name: Str,
    pub(crate) file: Str,
    pub(crate) is_exported: bool,
    pub(crate) size: Vec2,
    pub(crate) data: ItemData,
    /// The id of its replacement in each of the package's branches.
    pub(crate) branches: Vec<Option<Str>>,
    /// The ids of its `@2x`, `@3x` and `@4x` variants.
    pub(crate) variants: Vec<Option<Str>>,
}

#[derive(Clone, Debug)]
pub(crate) enum ItemData {
    Image(Scaling),
    Clip(Clip),
    Sound,
    Component(Arc<Component>),
    Atlas,
    Font(BitmapFont),
    Skeleton { anchor: Vec2 },
    Other,
}

/// How an image fills a box of another size.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Scaling {
    #[default]
    Stretch,
    /// `tiled` has a bit for each cell that repeats: top, bottom, left, right, centre.
    NineSlice {
        center: Rect,
        tiled: u8,
    },
    Tile,
}

#[derive(Clone, Debug)]
pub(crate) struct Clip {
    pub(crate) interval_ms: u32,
    pub(crate) swings: bool,
    pub(crate) repeat_delay_ms: u32,
    pub(crate) frames: Vec<Frame>,
}

#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub(crate) offset: Vec2,
    pub(crate) size: Vec2,
    pub(crate) extra_delay_ms: u32,
    pub(crate) sprite: Str,
}

#[derive(Clone, Debug)]
pub(crate) struct BitmapFont {
    /// Whether the glyphs are parts of one sprite, rather than an image each.
    pub(crate) is_sheet: bool,
    pub(crate) is_tintable: bool,
    pub(crate) is_resizable: bool,
    pub(crate) has_channels: bool,
    pub(crate) size: f32,
    pub(crate) default_advance: f32,
    pub(crate) line_height: f32,
    pub(crate) glyphs: Vec<Glyph>,
}

#[derive(Clone, Debug)]
pub(crate) struct Glyph {
    pub(crate) code: u16,
    pub(crate) image: Str,
    pub(crate) origin: Vec2,
    pub(crate) offset: Vec2,
    pub(crate) size: Vec2,
    pub(crate) advance: f32,
    pub(crate) channel: u8,
}

/// Which parts of an image take the pointer.
#[derive(Clone, Debug)]
pub(crate) struct HitBitmap {
    pub(crate) size: [u32; 2],
    /// The side of the square of pixels that one bit stands for.
    divisor: f32,
    pub(crate) bits: Arc<[u8]>,
}

impl Item {
    pub(super) fn read(at: &mut Cursor<'_>, has_branches: bool) -> Result<Self> {
        let kind = at.u8()?;
        let id = at.string()?;
        let name = at.string()?;
        at.enter(1, &id);
        Self::read_named(at, kind, id, name.clone(), has_branches)
            .map_err(|error| error.within(format_args!("item `{name}`")))
    }

    fn read_named(
        at: &mut Cursor<'_>,
        kind: u8,
        id: Str,
        mut name: Str,
        has_branches: bool,
    ) -> Result<Self> {
        let _folder = at.string()?;
        let file = at.string()?;
        let is_exported = at.bool()?;
        let size = at.whole_pair()?;
        let data = match kind {
            0 => {
                let scaling = Scaling::read(at)?;
                let _smoothing = at.bool()?;
                ItemData::Image(scaling)
            }
            1 => {
                let _smoothing = at.bool()?;
                ItemData::Clip(Clip::read(at.long_record()?)?)
            }
            2 => ItemData::Sound,
            3 => {
                let extension = at.u8()?;
                ItemData::Component(Arc::new(Component::read(at.long_record()?, extension)?))
            }
            4 => ItemData::Atlas,
            5 => ItemData::Font(BitmapFont::read(at.long_record()?)?),
            9 | 10 => ItemData::Skeleton { anchor: at.pair()? },
            _ => ItemData::Other,
        };
        if let Some(branch) = at.since(2, Cursor::nullable)? {
            name = format!("{branch}/{name}").into();
        }
        let branches = at.since(2, |at| {
            let count = usize::from(at.u8()?);
            at.repeat(if has_branches { count } else { count.min(1) }, Cursor::nullable)
        })?;
        let variants = at.since(2, |at| at.few(Cursor::nullable))?;
        Ok(Self { id, name, file, is_exported, size, data, branches, variants })
    }
}

impl Scaling {
    fn read(at: &mut Cursor<'_>) -> Result<Self> {
        Ok(match at.u8()? {
            1 => {
                let min = at.whole_pair()?;
                let size = at.whole_pair()?;
                Self::NineSlice { center: Rect { min, max: min + size }, tiled: at.i32()? as u8 }
            }
            2 => Self::Tile,
            _ => Self::Stretch,
        })
    }
}

impl Clip {
    fn read(at: Cursor<'_>) -> Result<Self> {
        let milliseconds = |at: &mut Cursor<'_>| Ok(at.i32()?.max(0) as u32);
        let blocks = at.blocks()?;
        let mut head = blocks.require(0)?;
        Ok(Self {
            interval_ms: milliseconds(&mut head)?,
            swings: head.bool()?,
            repeat_delay_ms: milliseconds(&mut head)?,
            frames: blocks.require(1)?.records(|at| {
                Ok(Frame {
                    offset: at.whole_pair()?,
                    size: at.whole_pair()?,
                    extra_delay_ms: milliseconds(at)?,
                    sprite: at.string()?,
                })
            })?,
        })
    }
}

impl BitmapFont {
    fn read(at: Cursor<'_>) -> Result<Self> {
        let blocks = at.blocks()?;
        let mut head = blocks.require(0)?;
        let mut glyphs = blocks.require(1)?;
        let count = glyphs.count()?;
        Ok(Self {
            is_sheet: head.bool()?,
            is_tintable: head.bool()?,
            is_resizable: head.bool()?,
            has_channels: head.bool()?,
            size: head.whole()?,
            default_advance: head.whole()?,
            line_height: head.whole()?,
            glyphs: glyphs.repeat(count, |list| {
                let mut at = list.record()?;
                Ok(Glyph {
                    code: at.u16()?,
                    image: at.string()?,
                    origin: at.whole_pair()?,
                    offset: at.whole_pair()?,
                    size: at.whole_pair()?,
                    advance: at.whole()?,
                    channel: at.u8()?,
                })
            })?,
        })
    }
}

impl HitBitmap {
    pub(super) fn read(mut at: Cursor<'_>) -> Result<(Str, Arc<Self>)> {
        let image = at.string()?;
        let _unused = at.i32()?;
        let width = at.count()?;
        let divisor = at.u8()?.max(1).into();
        let length = at.count()?;
        let size = [width, (8 * length).div_ceil(width.max(1))].map(|side| side as u32);
        Ok((image, Arc::new(Self { size, divisor, bits: at.take(length)?.into() })))
    }

    /// The size of the part of the image that the bitmap covers.
    pub(crate) fn pixels(&self) -> Vec2 {
        Vec2::from(self.size.map(|side| side as f32)) * self.divisor
    }
}
