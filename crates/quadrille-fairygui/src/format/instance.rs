//! What one use of a component changes in it.

use quadrille_draw::Color;

use super::{
    ObjectKind, Str,
    content::read_input,
    cursor::{Blocks, Cursor, Result},
};

#[derive(Clone, Debug)]
pub(crate) struct Instance {
    /// The parent's controller that follows the page scrolled to.
    pub(crate) page_controller: Option<usize>,
    pub(crate) overrides: Overrides,
    /// They count only if the component still is of this kind.
    pub(crate) settings: Option<(ObjectKind, Settings)>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Overrides {
    /// A controller's name and a page's id.
    pub(crate) pages: Vec<(Str, Str)>,
    /// The path of a child, whether this is its icon rather than its text, and the value.
    pub(crate) properties: Vec<(Str, bool, Str)>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub(crate) caption: Caption,
    pub(crate) color: Option<Color>,
    pub(crate) font_size: Option<f32>,
    pub(crate) input: Option<(Option<Str>, bool)>,
    /// The parent's controller that a button or a combo box is tied to.
    pub(crate) controller: Option<usize>,
    /// The id of a button's page in that controller.
    pub(crate) page: Str,
    pub(crate) is_selected: bool,
    pub(crate) choices: Vec<Choice>,
    pub(crate) range: Option<Range>,
    pub(crate) has_sound: bool,
}

/// None leaves a value as it is.
#[derive(Clone, Debug, Default)]
pub(crate) struct Caption {
    pub(crate) title: Option<Str>,
    pub(crate) selected_title: Option<Str>,
    pub(crate) icon: Option<Str>,
    pub(crate) selected_icon: Option<Str>,
}

/// An entry of a combo box.
#[derive(Clone, Debug)]
pub(crate) struct Choice {
    pub(crate) title: Str,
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
            blocks.or_default(4, |at| Ok((at.index()?, Overrides::read(at)?)))?;
        Ok(Self { page_controller, overrides, settings: None })
    }
}

impl Overrides {
    pub(super) fn read(at: &mut Cursor<'_>) -> Result<Self> {
        let pages = at.list(|at| Ok((at.string()?, at.string()?)))?;
        let property = |at: &mut Cursor<'_>| {
            let (path, property, value) = (at.string()?, at.u16()?, at.string()?);
            Ok((property < 2).then_some((path, property == 1, value)))
        };
        let properties = at.since(2, |at| at.list(property))?;
        Ok(Self { pages, properties: properties.into_iter().flatten().collect() })
    }
}

impl Caption {
    pub(super) fn read(at: &mut Cursor<'_>) -> Result<Self> {
        Ok(Self {
            title: at.nullable()?,
            selected_title: at.nullable()?,
            icon: at.nullable()?,
            selected_icon: at.nullable()?,
        })
    }

    fn read_unselectable(at: &mut Cursor<'_>) -> Result<Self> {
        Ok(Self { title: at.nullable()?, icon: at.nullable()?, ..Self::default() })
    }
}

impl Settings {
    fn read(at: &mut Cursor<'_>) -> Result<Option<(ObjectKind, Self)>> {
        let font_size = |at: &mut Cursor<'_>| Ok(Some(at.whole()?).filter(|&size| size != 0.0));
        let sound = |at: &mut Cursor<'_>| Ok(!at.string()?.is_empty());
        let Some(kind) = ObjectKind::from_number(at.u8()?) else { return Ok(None) };
        let settings = match kind {
            ObjectKind::Label => Self {
                caption: Caption::read_unselectable(at)?,
                color: at.optional(Cursor::color)?,
                font_size: font_size(at)?,
                input: at.optional(read_input)?,
                has_sound: at.since(5, sound)?,
                ..Self::default()
            },
            ObjectKind::Button => Self {
                caption: Caption::read(at)?,
                color: at.optional(Cursor::color)?,
                font_size: font_size(at)?,
                controller: at.index()?,
                page: at.string()?,
                has_sound: sound(at)?,
                is_selected: at.optional(Cursor::f32).and_then(|_volume| at.bool())?,
                ..Self::default()
            },
            ObjectKind::ComboBox => Self {
                choices: at.records(|at| {
                    let (title, _value, icon) = (at.string()?, at.string()?, at.nullable()?);
                    Ok(Choice { title, icon })
                })?,
                caption: Caption::read_unselectable(at)?,
                color: at.optional(Cursor::color)?,
                controller: at.take(5).and_then(|_rows_and_direction| at.index())?,
                has_sound: at.since(5, sound)?,
                ..Self::default()
            },
            ObjectKind::ProgressBar | ObjectKind::Slider => Self {
                range: Some(Range {
                    value: at.i32()?.into(),
                    max: at.i32()?.into(),
                    min: at.since(2, Cursor::i32)?.into(),
                }),
                has_sound: kind == ObjectKind::ProgressBar && at.since(5, sound)?,
                ..Self::default()
            },
            _ => return Ok(None),
        };
        Ok(Some((kind, settings)))
    }
}
