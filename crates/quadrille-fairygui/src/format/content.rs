//! What each kind of child shows.

use std::sync::Arc;

use quadrille_draw::{Color, glam::Vec2};
use quadrille_text::Align;

use super::{
    Input, Instance, List, ObjectKind, Phrase, Str,
    cursor::{Blocks, Cursor, Result},
};

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Picture(Picture),
    Graph(Option<Arc<Graph>>),
    Loader(Loader, Picture),
    Group(Group),
    Text(Box<Text>),
    Instance(Box<Instance>),
    List(Arc<List>),
    Skeleton(Loader, Picture, Skeleton),
    Swf,
}

/// How an image or a movie clip is shown.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Picture {
    pub(crate) color: Color,
    pub(crate) flip: [bool; 2],
    pub(crate) fill: Option<Fill>,
    pub(crate) frame: usize,
    pub(crate) is_playing: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Fill {
    pub(crate) method: FillMethod,
    pub(crate) origin: u8,
    pub(crate) is_clockwise: bool,
    pub(crate) amount: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum FillMethod {
    Horizontal,
    Vertical,
    Radial90,
    Radial180,
    Radial360,
}

#[derive(Clone, Debug)]
pub(crate) struct Graph {
    pub(crate) line_width: f32,
    pub(crate) line_color: Color,
    pub(crate) fill_color: Color,
    pub(crate) outline: Outline,
}

#[derive(Clone, Debug)]
pub(crate) enum Outline {
    /// The radii of the top left, top right, bottom left and bottom right corners.
    Rectangle([f32; 4]),
    Ellipse,
    Polygon(Vec<Vec2>),
    Regular {
        sides: usize,
        start_angle: f32,
        distances: Vec<f32>,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Loader {
    pub(crate) url: Str,
    /// How much of the spare room goes before the content: 0, ½ or 1.
    pub(crate) align: Vec2,
    pub(crate) fit: Fit,
    pub(crate) only_shrinks: bool,
    pub(crate) takes_content_size: bool,
    pub(crate) resizes_component: bool,
    pub(crate) shows_error_sign: bool,
}

/// What a 3D loader has beyond a plain one.
#[derive(Clone, Debug)]
pub(crate) struct Skeleton {
    pub(crate) animation: Str,
    pub(crate) skin: Str,
    pub(crate) is_looping: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Fit {
    Natural,
    Inside,
    Height,
    Width,
    Stretch,
    Cover,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Group {
    /// The axis that members are laid out along, if any.
    pub(crate) axis: Option<usize>,
    pub(crate) gaps: Vec2,
    pub(crate) skips_hidden: bool,
    pub(crate) keeps_size: bool,
    pub(crate) main_member: Option<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Text {
    /// A URL, a family's name, or empty for the default.
    pub(crate) font: Str,
    pub(crate) size: f32,
    pub(crate) color: Color,
    pub(crate) align: Align,
    /// How much of the spare height goes above the text.
    pub(crate) vertical_align: f32,
    pub(crate) leading: f32,
    pub(crate) letter_spacing: f32,
    pub(crate) reads_ubb: bool,
    pub(crate) auto_size: AutoSize,
    pub(crate) underline: bool,
    pub(crate) italic: bool,
    pub(crate) bold: bool,
    pub(crate) is_single_line: bool,
    pub(crate) outline: Option<(Color, f32)>,
    pub(crate) shadow: Option<(Color, Vec2)>,
    pub(crate) has_variables: bool,
    pub(crate) strike: bool,
    pub(crate) text: Phrase,
    pub(crate) input: Input,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AutoSize {
    Fixed,
    Both,
    Height,
    Shrink,
    Ellipsis,
}

impl Content {
    pub(super) fn read(kind: ObjectKind, blocks: &Blocks<'_>) -> Result<Self> {
        use ObjectKind as Kind;
        let own = || blocks.require(5);
        Ok(match kind {
            Kind::Image | Kind::MovieClip => Self::Picture(Picture::read(&mut own()?, kind)?),
            Kind::Graph => Self::Graph(blocks.or_default(5, Graph::read)?.map(Arc::new)),
            Kind::Loader => read_loader(&mut own()?)?,
            Kind::Group => Self::Group(Group::read(&mut own()?)?),
            Kind::Text | Kind::RichText | Kind::InputText => {
                Self::Text(Box::new(Text::read(blocks, kind)?))
            }
            Kind::List | Kind::Tree => Self::List(Arc::new(List::read(blocks, kind)?)),
            Kind::Loader3d => read_skeleton(&mut own()?)?,
            Kind::Swf => Self::Swf,
            _ => Self::Instance(Box::new(Instance::read(blocks)?)),
        })
    }
}

impl Picture {
    pub(crate) const PLAIN: Self =
        Self { color: Color::WHITE, flip: [false; 2], fill: None, frame: 0, is_playing: true };

    fn read(at: &mut Cursor<'_>, kind: ObjectKind) -> Result<Self> {
        let color = read_tint(at)?;
        let flip = at.choice([[false, false], [true, false], [false, true], [true, true]])?;
        let picture = Self { color, flip, ..Self::PLAIN };
        Ok(match kind {
            ObjectKind::Image => Self { fill: Fill::read(at)?, ..picture },
            _ => Self { frame: at.i32()?.max(0) as usize, is_playing: at.bool()?, ..picture },
        })
    }
}

fn read_tint(at: &mut Cursor<'_>) -> Result<Color> {
    Ok(at.optional(Cursor::color)?.unwrap_or(Color::WHITE))
}

impl Fill {
    fn read(at: &mut Cursor<'_>) -> Result<Option<Self>> {
        let method = match at.u8()? {
            0 => return Ok(None),
            1 => FillMethod::Horizontal,
            2 => FillMethod::Vertical,
            3 => FillMethod::Radial90,
            4 => FillMethod::Radial180,
            _ => FillMethod::Radial360,
        };
        Ok(Some(Self { method, origin: at.u8()?, is_clockwise: at.bool()?, amount: at.f32()? }))
    }
}

impl Graph {
    fn read(at: &mut Cursor<'_>) -> Result<Option<Self>> {
        let shape = at.u8()?;
        if shape == 0 {
            return Ok(None);
        }
        let line_width = at.whole()?;
        let line_color = at.color()?;
        let fill_color = at.color()?;
        let radii = at.optional(Cursor::four)?.unwrap_or_default();
        let outline = match shape {
            2 => Outline::Ellipse,
            3 => {
                let numbers = at.list(Cursor::f32)?;
                Outline::Polygon(numbers.as_chunks().0.iter().map(|&xy| Vec2::from(xy)).collect())
            }
            4 => Outline::Regular {
                sides: at.index()?.unwrap_or(0),
                start_angle: at.f32()?,
                distances: at.list(Cursor::f32)?,
            },
            _ => Outline::Rectangle(radii),
        };
        Ok(Some(Self { line_width, line_color, fill_color, outline }))
    }
}

impl Loader {
    fn read(at: &mut Cursor<'_>) -> Result<Self> {
        use Fit::{Cover, Height, Inside, Natural, Stretch, Width};
        Ok(Self {
            url: at.string()?,
            align: Vec2::new(at.alignment()?, at.alignment()?),
            fit: at.choice([Natural, Inside, Height, Width, Stretch, Cover])?,
            only_shrinks: at.bool()?,
            takes_content_size: at.bool()?,
            resizes_component: false,
            shows_error_sign: false,
        })
    }
}

fn read_loader(at: &mut Cursor<'_>) -> Result<Content> {
    let loader = Loader::read(at)?;
    let shows_error_sign = at.bool()?;
    let picture = Picture {
        is_playing: at.bool()?,
        frame: at.i32()?.max(0) as usize,
        color: read_tint(at)?,
        fill: Fill::read(at)?,
        flip: [false; 2],
    };
    Ok(Content::Loader(
        Loader { shows_error_sign, resizes_component: at.since(7, Cursor::bool)?, ..loader },
        picture,
    ))
}

fn read_skeleton(at: &mut Cursor<'_>) -> Result<Content> {
    let loader = Loader::read(at)?;
    let animation = at.string()?;
    let skin = at.string()?;
    let is_playing = at.bool()?;
    let frame = at.i32()?.max(0) as usize;
    let is_looping = at.bool()?;
    let picture = Picture { is_playing, frame, color: read_tint(at)?, ..Picture::PLAIN };
    Ok(Content::Skeleton(loader, picture, Skeleton { animation, skin, is_looping }))
}

impl Group {
    fn read(at: &mut Cursor<'_>) -> Result<Self> {
        let axis = at.choice([None, Some(0), Some(1)])?;
        let line_gap = at.whole()?;
        let column_gap = at.whole()?;
        Ok(Self {
            axis,
            gaps: Vec2::new(column_gap, line_gap),
            skips_hidden: at.since(2, Cursor::bool)?,
            keeps_size: at.since(2, Cursor::bool)?,
            main_member: at.since(2, Cursor::index)?,
        })
    }
}

impl Text {
    fn read(blocks: &Blocks<'_>, kind: ObjectKind) -> Result<Self> {
        use AutoSize::{Both, Ellipsis, Fixed, Height, Shrink};
        let input = match kind {
            ObjectKind::InputText => blocks.or_default(4, Input::read)?,
            _ => Default::default(),
        };
        let mut at = blocks.require(5)?;
        Ok(Self {
            font: at.string()?,
            size: at.short()?,
            color: at.color()?,
            align: at.choice([Align::Left, Align::Center, Align::Right])?,
            vertical_align: at.alignment()?,
            leading: at.short()?,
            letter_spacing: at.short()?,
            reads_ubb: at.bool()?,
            auto_size: at.choice([Fixed, Both, Height, Shrink, Ellipsis])?,
            underline: at.bool()?,
            italic: at.bool()?,
            bold: at.bool()?,
            is_single_line: at.bool()?,
            outline: at.optional(|at| Ok((at.color()?, at.f32()?)))?,
            shadow: at.optional(|at| Ok((at.color()?, at.pair()?)))?,
            has_variables: at.bool()?,
            strike: at.since(3, Cursor::bool)?,
            text: blocks.or_default(6, |at| at.phrase(""))?,
            input,
        })
    }
}
