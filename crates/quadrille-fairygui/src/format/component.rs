//! A component: its box, controllers and children, and what kind of widget it is.

use std::sync::Arc;

use quadrille_draw::{Insets, glam::Vec2};
use quadrille_ui::Repeat;

use super::{
    Child, Limits, ObjectKind, Relation, Sound, Str, Transition,
    cursor::{Blocks, Cursor, Result},
    timing::read_times,
};

#[derive(Clone, Debug)]
pub(crate) struct Component {
    pub(crate) size: Vec2,
    pub(crate) limits: Option<Limits>,
    /// The pivot, and whether the position is that of the pivot.
    pub(crate) pivot: Option<(Vec2, bool)>,
    pub(crate) viewport: Viewport,
    pub(crate) controllers: Vec<Arc<Controller>>,
    pub(crate) children: Vec<Child>,
    pub(crate) relations: Vec<Relation>,
    pub(crate) user_data: Str,
    /// Whether the component takes the pointer even where it has no child.
    pub(crate) is_opaque: bool,
    /// The child that masks the others, and whether they show outside it.
    pub(crate) mask: Option<(usize, bool)>,
    pub(crate) hit_area: Option<HitArea>,
    /// The URLs of the sounds for coming on stage and for leaving it.
    pub(crate) stage_sounds: [Str; 2],
    pub(crate) transitions: Vec<Arc<Transition>>,
    pub(crate) extension: Extension,
}

/// How a component or a list shows its children.
#[derive(Clone, Debug, Default)]
pub(crate) struct Viewport {
    pub(crate) margin: Insets,
    pub(crate) overflow: Overflow,
    pub(crate) softness: Vec2,
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Overflow {
    #[default]
    Visible,
    Hidden,
    Scroll(Pane),
}

#[derive(Clone, Debug)]
pub(crate) struct Pane {
    /// Whether it scrolls along x, and along y.
    pub(crate) axes: [bool; 2],
    pub(crate) bar_display: BarDisplay,
    flags: i32,
    pub(crate) bar_margin: Insets,
    /// The URLs of the horizontal and the vertical bar.
    pub(crate) bars: [Str; 2],
    /// The URLs of the header and the footer.
    pub(crate) ends: [Str; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BarDisplay {
    Visible,
    Auto,
    Hidden,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum PaneFlag {
    BarOnLeft = 1,
    SnapsToItems = 2,
    BarsOnDemand = 4,
    Paged = 8,
    NoDragging = 32,
    NoBounce = 128,
    NoInertia = 256,
    NoClip = 512,
    FloatingBars = 1024,
    NoClipInMargin = 2048,
}

#[derive(Clone, Debug)]
pub(crate) enum HitArea {
    Bitmap { image: Str, offset: Vec2 },
    Child(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Controller {
    pub(crate) name: Str,
    pub(crate) raises_selected: bool,
    pub(crate) pages: Vec<Page>,
    pub(crate) home: HomePage,
    pub(crate) actions: Vec<Action>,
}

#[derive(Clone, Debug)]
pub(crate) struct Page {
    pub(crate) id: Str,
    pub(crate) name: Str,
}

#[derive(Clone, Debug, Default)]
pub(crate) enum HomePage {
    #[default]
    First,
    Index(usize),
    Branch,
    Variable(Str),
}

/// What a controller does when it turns from one of the pages `from` to one of the pages `to`. An
/// empty list matches any page.
#[derive(Clone, Debug)]
pub(crate) struct Action {
    pub(crate) from: Vec<Str>,
    pub(crate) to: Vec<Str>,
    pub(crate) kind: ActionKind,
}

#[derive(Clone, Debug)]
pub(crate) enum ActionKind {
    Play {
        transition: Str,
        repeat: Repeat,
        delay: f32,
        finishes_on_exit: bool,
    },
    /// `child` is the id of the controller's owner, or empty for this component. `page` is an id, `~1` for the
    /// same index, or `~2` for the same name.
    Turn {
        child: Str,
        controller: Str,
        page: Str,
    },
}

#[derive(Clone, Debug)]
pub(crate) enum Extension {
    None,
    Label,
    Button { mode: ButtonMode, sound: Sound, down_effect: DownEffect },
    ComboBox { drop_down: Str },
    ProgressBar(Gauge),
    Slider(Gauge),
    ScrollBar { has_fixed_grip: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ButtonMode {
    Plain,
    Check,
    Radio,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum DownEffect {
    None,
    Darken(f32),
    Scale(f32),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Gauge {
    pub(crate) title: TitleFormat,
    pub(crate) is_reversed: bool,
    pub(crate) whole_numbers: bool,
    pub(crate) jumps_to_press: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum TitleFormat {
    Percent,
    ValueAndMax,
    Value,
    Max,
}

impl Component {
    pub(super) fn read(at: Cursor<'_>, extension: u8) -> Result<Self> {
        let blocks = at.blocks()?;
        let mut head = blocks.require(0)?;
        let mut input = blocks.require(4)?;
        let controller = |at: &mut Cursor<'_>| Controller::read(at).map(Arc::new);
        Ok(Self {
            size: head.whole_pair()?,
            limits: head.optional(Limits::read)?,
            pivot: head.optional(|at| Ok((at.pair()?, at.bool()?)))?,
            viewport: Viewport::read(&mut head, &blocks)?,
            controllers: blocks.or_default(1, |at| at.records(controller))?,
            children: blocks.or_default(2, |at| at.records(Child::read))?,
            relations: blocks.or_default(3, Relation::read_all)?,
            user_data: input.string()?,
            is_opaque: input.bool()?,
            mask: input.index()?.map(|child| Ok((child, input.bool()?))).transpose()?,
            hit_area: HitArea::read(&mut input)?,
            stage_sounds: input.since(5, |at| Ok([at.string()?, at.string()?]))?,
            transitions: blocks
                .or_default(5, |at| at.records(|at| Transition::read(at).map(Arc::new)))?,
            extension: Extension::read(extension, &blocks)?,
        })
    }
}

impl Viewport {
    /// Components and lists alike keep their scroll pane in block 7.
    pub(super) fn read(at: &mut Cursor<'_>, blocks: &Blocks<'_>) -> Result<Self> {
        Ok(Self {
            margin: at.optional(Cursor::margin)?.unwrap_or_default(),
            overflow: match at.u8()? {
                1 => Overflow::Hidden,
                2 => Overflow::Scroll(Pane::read(&mut blocks.require(7)?)?),
                _ => Overflow::Visible,
            },
            softness: at.optional(Cursor::whole_pair)?.unwrap_or_default(),
        })
    }
}

impl Pane {
    fn read(at: &mut Cursor<'_>) -> Result<Self> {
        use BarDisplay::{Auto, Hidden, Visible};
        Ok(Self {
            axes: at.choice([[true, false], [false, true], [true, true]])?,
            bar_display: at.choice([Visible, Visible, Auto, Hidden])?,
            flags: at.i32()?,
            bar_margin: at.optional(Cursor::margin)?.unwrap_or_default(),
            bars: {
                let vertical = at.string()?;
                [at.string()?, vertical]
            },
            ends: [at.string()?, at.string()?],
        })
    }

    pub(crate) fn has(&self, flag: PaneFlag) -> bool {
        self.flags & flag as i32 != 0
    }
}

impl HitArea {
    fn read(at: &mut Cursor<'_>) -> Result<Option<Self>> {
        Ok(match (at.nullable()?, at.i32()?, at.i32()?) {
            (Some(image), x, y) => {
                Some(Self::Bitmap { image, offset: Vec2::new(x as f32, y as f32) })
            }
            (None, 0, _) => None,
            (None, _, child) => usize::try_from(child).ok().map(Self::Child),
        })
    }
}

impl Controller {
    fn read(at: &mut Cursor<'_>) -> Result<Self> {
        let blocks = at.blocks()?;
        let mut head = blocks.require(0)?;
        let mut pages = blocks.require(1)?;
        let actions = blocks.or_default(2, |at| at.records(Action::read))?;
        Ok(Self {
            name: head.string()?,
            raises_selected: head.bool()?,
            pages: pages.list(|at| Ok(Page { id: at.string()?, name: at.string()? }))?,
            home: pages.since(2, |at| {
                Ok(match at.u8()? {
                    1 => HomePage::Index(at.index()?.unwrap_or(0)),
                    2 => HomePage::Branch,
                    3 => HomePage::Variable(at.string()?),
                    _ => HomePage::First,
                })
            })?,
            actions: actions.into_iter().flatten().collect(),
        })
    }

    pub(crate) fn index_of_id(&self, id: &str) -> Option<usize> {
        self.pages.iter().position(|page| &*page.id == id)
    }

    pub(crate) fn index_of_name(&self, name: &str) -> Option<usize> {
        self.pages.iter().position(|page| &*page.name == name)
    }
}

impl Action {
    /// Returns none for an unknown kind of action.
    fn read(at: &mut Cursor<'_>) -> Result<Option<Self>> {
        let kind = at.u8()?;
        let from = at.list(Cursor::string)?;
        let to = at.list(Cursor::string)?;
        let kind = match kind {
            0 => ActionKind::Play {
                transition: at.string()?,
                repeat: read_times(at)?,
                delay: at.f32()?,
                finishes_on_exit: at.bool()?,
            },
            1 => ActionKind::Turn {
                child: at.string()?,
                controller: at.string()?,
                page: at.string()?,
            },
            _ => return Ok(None),
        };
        Ok(Some(Self { from, to, kind }))
    }
}

impl Extension {
    fn read(number: u8, blocks: &Blocks<'_>) -> Result<Self> {
        use ButtonMode::{Check, Plain, Radio};
        let settings = || blocks.require(6);
        Ok(match ObjectKind::from_number(number) {
            Some(ObjectKind::Label) => Self::Label,
            Some(ObjectKind::Button) => {
                let mut at = settings()?;
                let mode = at.choice([Plain, Check, Radio])?;
                let sound = Sound::read(&mut at)?;
                let down_effect = match (at.u8()?, at.f32()?) {
                    (1, amount) => DownEffect::Darken(amount),
                    (2, amount) => DownEffect::Scale(amount),
                    _ => DownEffect::None,
                };
                Self::Button { mode, sound, down_effect }
            }
            Some(ObjectKind::ComboBox) => {
                Self::ComboBox { drop_down: blocks.or_default(6, Cursor::string)? }
            }
            Some(ObjectKind::ProgressBar) => Self::ProgressBar(Gauge::read(settings()?, false)?),
            Some(ObjectKind::Slider) => Self::Slider(Gauge::read(settings()?, true)?),
            Some(ObjectKind::ScrollBar) => Self::ScrollBar { has_fixed_grip: settings()?.bool()? },
            _ => Self::None,
        })
    }

    pub(crate) fn kind(&self) -> ObjectKind {
        match self {
            Self::None => ObjectKind::Component,
            Self::Label => ObjectKind::Label,
            Self::Button { .. } => ObjectKind::Button,
            Self::ComboBox { .. } => ObjectKind::ComboBox,
            Self::ProgressBar(_) => ObjectKind::ProgressBar,
            Self::Slider(_) => ObjectKind::Slider,
            Self::ScrollBar { .. } => ObjectKind::ScrollBar,
        }
    }
}

impl Gauge {
    fn read(mut at: Cursor<'_>, is_slider: bool) -> Result<Self> {
        use TitleFormat::{Max, Percent, Value, ValueAndMax};
        let has_flags = is_slider && at.version >= 2;
        Ok(Self {
            title: at.choice([Percent, ValueAndMax, Value, Max])?,
            is_reversed: at.bool()?,
            whole_numbers: has_flags && at.bool()?,
            jumps_to_press: !has_flags || at.bool()?,
        })
    }
}
