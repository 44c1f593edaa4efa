//! What one use of a component changes in it.

use quadrille_draw::Color;

use super::{
    Input, ObjectKind, Phrase, Sound, Str,
    cursor::{Blocks, Cursor, Result},
};

#[derive(Clone, Debug)]
pub(crate) struct Instance {
    /// The parent's controller that follows the page scrolled to.
    pub(crate) page_controller: Option<usize>,
    pub(crate) overrides: Overrides,
    /// The widget's settings, which apply only if the component is still of this kind.
    pub(crate) settings: Option<(ObjectKind, Settings)>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Overrides {
    /// A controller's name and a page's id.
    pub(crate) pages: Vec<(Str, Str)>,
    /// The path of a child, and what it gets.
    pub(crate) properties: Vec<(Str, Override)>,
}

#[derive(Clone, Debug)]
pub(crate) enum Override {
    Text(Phrase),
    Icon(Str),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub(crate) caption: Caption,
    pub(crate) color: Option<Color>,
    pub(crate) font_size: Option<f32>,
    pub(crate) input: Option<Input>,
    /// The parent's controller that a button or a combo box is tied to.
    pub(crate) controller: Option<usize>,
    /// The id of a button's page in that controller.
    pub(crate) page: Str,
    pub(crate) is_selected: bool,
    pub(crate) choices: Vec<Choice>,
    pub(crate) range: Option<Range>,
    /// The most choices that a combo box shows at once, if that is positive.
    pub(crate) rows: i32,
    /// Whether a combo box's choices pop up above it (true) or below it (false). None is wherever
    /// they fit.
    pub(crate) pops_upwards: Option<bool>,
    pub(crate) sound: Option<Str>,
    pub(crate) volume: Option<f32>,
}

/// The titles and icons that an instance overrides. None leaves a value as it is.
#[derive(Clone, Debug, Default)]
pub(crate) struct Caption {
    pub(crate) title: Option<Phrase>,
    pub(crate) selected_title: Option<Phrase>,
    pub(crate) icon: Option<Str>,
    pub(crate) selected_icon: Option<Str>,
}

/// An entry of a combo box.
#[derive(Clone, Debug, Default)]
pub(crate) struct Choice {
    pub(crate) title: Phrase,
    pub(crate) value: Str,
    pub(crate) icon: Option<Str>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Range {
    pub(crate) value: f64,
    pub(crate) max: f64,
    pub(crate) min: f64,
}

impl Instance {
    pub(super) fn read(blocks: &Blocks<'_>) -> Result<Self> {
        Ok(Self { settings: blocks.or_default(6, Settings::read)?, ..Self::read_common(blocks)? })
    }

    /// The part that lists have too.
    pub(super) fn read_common(blocks: &Blocks<'_>) -> Result<Self> {
        let (page_controller, overrides) =
            blocks.or_default(4, |at| Ok((at.index()?, Overrides::read(at, "-cp")?)))?;
        Ok(Self { page_controller, overrides, settings: None })
    }
}

impl Overrides {
    /// In a string file, the key of each text ends with `suffix` and the child's path.
    pub(super) fn read(at: &mut Cursor<'_>, suffix: &str) -> Result<Self> {
        let pages = at.list(|at| Ok((at.string()?, at.string()?)))?;
        let property = |at: &mut Cursor<'_>| {
            let path = at.string()?;
            let value = match at.u16()? {
                0 => Some(Override::Text(at.phrase(format_args!("{suffix}-{path}"))?)),
                property => Some(Override::Icon(at.string()?)).filter(|_| property == 1),
            };
            Ok(value.map(|value| (path, value)))
        };
        let properties = at.since(2, |at| at.list(property))?;
        Ok(Self { pages, properties: properties.into_iter().flatten().collect() })
    }
}

impl Caption {
    /// In a string file, the title's key ends with `suffix`.
    pub(super) fn read(at: &mut Cursor<'_>, suffix: &str) -> Result<Self> {
        Ok(Self {
            title: at.nullable_phrase(suffix)?,
            selected_title: at.nullable_phrase(format_args!("{suffix}-0"))?,
            icon: at.nullable()?,
            selected_icon: at.nullable()?,
        })
    }

    fn read_unselectable(at: &mut Cursor<'_>) -> Result<Self> {
        Ok(Self { title: at.nullable_phrase("")?, icon: at.nullable()?, ..Self::default() })
    }
}

impl Settings {
    fn read(at: &mut Cursor<'_>) -> Result<Option<(ObjectKind, Self)>> {
        let font_size = |at: &mut Cursor<'_>| Ok(Some(at.whole()?).filter(|&size| size != 0.0));
        let sound = |at: &mut Cursor<'_>| {
            let sound = at.since(5, |at| Sound::read(at).map(Some))?;
            let (sound, volume) = sound.map(|sound| (sound.url, sound.volume)).unzip();
            Ok(Self { sound, volume, ..Self::default() })
        };
        let Some(kind) = ObjectKind::from_number(at.u8()?) else { return Ok(None) };
        let settings = match kind {
            ObjectKind::Label => Self {
                caption: Caption::read_unselectable(at)?,
                color: at.optional(Cursor::color)?,
                font_size: font_size(at)?,
                input: at.optional(Input::read)?,
                ..sound(at)?
            },
            ObjectKind::Button => Self {
                caption: Caption::read(at, "")?,
                color: at.optional(Cursor::color)?,
                font_size: font_size(at)?,
                controller: at.index()?,
                page: at.string()?,
                sound: at.nullable()?,
                volume: at.optional(Cursor::f32)?,
                is_selected: at.bool()?,
                ..Self::default()
            },
            ObjectKind::ComboBox => Self {
                choices: at.numbered_records(|at, index| {
                    let title = at.phrase(format_args!("-{index}"))?;
                    Ok(Choice { title, value: at.string()?, icon: at.nullable()? })
                })?,
                caption: Caption::read_unselectable(at)?,
                color: at.optional(Cursor::color)?,
                rows: at.i32()?,
                pops_upwards: at.choice([None, Some(true), Some(false)])?,
                controller: at.index()?,
                ..sound(at)?
            },
            ObjectKind::ProgressBar | ObjectKind::Slider => Self {
                range: Some(Range {
                    value: at.i32()?.into(),
                    max: at.i32()?.into(),
                    min: at.since(2, Cursor::i32)?.into(),
                }),
                ..if kind == ObjectKind::ProgressBar { sound(at)? } else { Self::default() }
            },
            _ => return Ok(None),
        };
        Ok(Some((kind, settings)))
    }
}
