//! Lists and trees.

use quadrille_draw::glam::Vec2;

use super::{
    Caption, Instance, ObjectKind, Overrides, Str, Viewport,
    cursor::{Blocks, Cursor, Result},
};

#[derive(Clone, Debug)]
pub(crate) struct List {
    pub(crate) layout: ListLayout,
    pub(crate) selection: Selection,
    /// How much of the spare room goes before the items: 0, ½ or 1.
    pub(crate) align: Vec2,
    /// Between columns, and between lines.
    pub(crate) gaps: Vec2,
    /// Columns, and lines; 0 for as many as fit.
    pub(crate) counts: [usize; 2],
    pub(crate) resizes_items: bool,
    pub(crate) stacking: Stacking,
    pub(crate) viewport: Viewport,
    pub(crate) scrolls_to_clicked: bool,
    pub(crate) folds_hidden: bool,
    pub(crate) instance: Instance,
    pub(crate) selection_controller: Option<usize>,
    pub(crate) default_item: Str,
    pub(crate) items: Vec<ListItem>,
    pub(crate) indent: f32,
    /// How many clicks open or close a folder; 0 if none do.
    pub(crate) clicks_to_expand: u8,
}

/// How a list arranges its items. The number is the axis along which one item follows another.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ListLayout {
    Line(usize),
    Flow(usize),
    Pages,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Selection {
    One,
    /// With Shift or Control.
    Several,
    /// Each click toggles an item.
    Toggling,
    Never,
}

/// Which items cover which.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stacking {
    Ascending,
    Descending,
    Arch { apex: usize },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ListItem {
    /// Empty for the list's default item.
    pub(crate) url: Str,
    pub(crate) is_folder: bool,
    pub(crate) depth: usize,
    pub(crate) caption: Caption,
    pub(crate) name: Str,
    pub(crate) overrides: Overrides,
}

impl List {
    pub(super) fn read(blocks: &Blocks<'_>, kind: ObjectKind) -> Result<Self> {
        use ListLayout::{Flow, Line, Pages};
        use Selection::{Never, One, Several, Toggling};
        let is_tree = kind == ObjectKind::Tree;
        let mut at = blocks.require(5)?;
        let mut stored = blocks.require(8)?;
        let default_item = stored.string()?;
        let has_default = !default_item.is_empty();
        let items = stored.numbered_records(|at, index| {
            ListItem::read(at, &format!("-{index}"), is_tree, has_default)
        })?;
        let (indent, clicks_to_expand) = if is_tree {
            blocks.or_default(9, |at| Ok((at.whole()?, at.u8()?)))?
        } else {
            (0.0, 0)
        };
        Ok(Self {
            layout: at.choice([Line(1), Line(0), Flow(0), Flow(1), Pages])?,
            selection: at.choice([One, Several, Toggling, Never])?,
            align: Vec2::new(at.alignment()?, at.alignment()?),
            gaps: {
                let line_gap = at.short()?;
                Vec2::new(at.short()?, line_gap)
            },
            counts: {
                let lines = at.index()?;
                [at.index()?, lines].map(Option::unwrap_or_default)
            },
            resizes_items: at.bool()?,
            stacking: match (at.u8()?, at.index()?) {
                (1, _) => Stacking::Descending,
                (2, apex) => Stacking::Arch { apex: apex.unwrap_or(0) },
                _ => Stacking::Ascending,
            },
            viewport: Viewport::read(&mut at, blocks)?,
            scrolls_to_clicked: at.version < 2 || at.bool()?,
            folds_hidden: at.since(2, Cursor::bool)?,
            instance: Instance::read_common(blocks)?,
            selection_controller: blocks.or_default(6, Cursor::index)?,
            default_item,
            items: items.into_iter().flatten().collect(),
            indent,
            clicks_to_expand,
        })
    }
}

impl ListItem {
    fn read(
        at: &mut Cursor<'_>,
        suffix: &str,
        is_tree: bool,
        has_default: bool,
    ) -> Result<Option<Self>> {
        let url = at.string()?;
        if url.is_empty() && !has_default {
            return Ok(None);
        }
        Ok(Some(Self {
            url,
            is_folder: is_tree && at.bool()?,
            depth: if is_tree { at.u8()?.into() } else { 0 },
            caption: Caption::read(at, suffix)?,
            name: at.string()?,
            overrides: Overrides::read(at, suffix)?,
        }))
    }
}
