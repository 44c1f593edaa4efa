//! The children of a component.

use super::{Field, NULL, Pane, all, id_of, list, records, since};

#[derive(Clone, Default)]
pub(crate) struct Child {
    kind: u8,
    name: String,
    source: String,
    package: String,
    position: [i32; 2],
    size: Option<[i32; 2]>,
    /// The least and greatest width, then height.
    pub(crate) limits: Option<[i32; 4]>,
    pub(crate) scale: Option<[f32; 2]>,
    pub(crate) skew: Option<[f32; 2]>,
    pivot: Option<Field>,
    pub(crate) rotation: f32,
    pub(crate) is_grayed: bool,
    pub(crate) blend: u8,
    pub(crate) filter: Option<[f32; 4]>,
    pub(crate) tooltip: &'static str,
    group: Option<i16>,
    gears: Vec<Gear>,
    relations: Vec<(i16, u8, bool)>,
    /// From block 4 on.
    blocks: [Field; 6],
}

#[derive(Clone, Copy, Default)]
pub(crate) struct TextStyle {
    pub(crate) font: &'static str,
    /// 0 for 10.
    pub(crate) size: i16,
    pub(crate) align: [u8; 2],
    pub(crate) ubb: bool,
    /// None, both, height, shrink, ellipsis.
    pub(crate) auto_size: u8,
    pub(crate) single_line: bool,
    pub(crate) variables: bool,
    pub(crate) is_rich: bool,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct ListStyle {
    /// Column, row, horizontal flow, vertical flow, pages.
    pub(crate) layout: u8,
    pub(crate) selection: u8,
    pub(crate) align: [u8; 2],
    /// Between lines, then between columns.
    pub(crate) gaps: [i16; 2],
    /// Lines, then columns.
    pub(crate) counts: [i16; 2],
    pub(crate) resizes: bool,
    /// Ascending, descending, arch.
    pub(crate) order: u8,
    pub(crate) apex: i16,
    pub(crate) pane: Option<Pane>,
    pub(crate) folds: bool,
    pub(crate) selection_controller: Option<i16>,
    pub(crate) page_controller: Option<i16>,
    /// Makes it a tree.
    pub(crate) indent: Option<i32>,
}

fn no_overrides() -> Field {
    all![0_u16, since(2, 0_u16)]
}

pub(crate) fn list_item(title: &str) -> Field {
    all![NULL, title, NULL, NULL, NULL, title, no_overrides()]
}

pub(crate) fn tree_item(title: &str, depth: u8, is_folder: bool) -> Field {
    all![NULL, is_folder, depth, title, NULL, NULL, NULL, title, no_overrides()]
}

impl Child {
    pub(crate) fn new(kind: u8, name: &str, own: Field) -> Self {
        Self { kind, name: name.into(), ..Self::default() }.block(5, own)
    }

    pub(crate) fn block(mut self, index: usize, block: Field) -> Self {
        self.blocks[index - 4] = block;
        self
    }

    /// A rectangle without a border.
    pub(crate) fn rect(name: &str, rect: [i32; 4], color: u32) -> Self {
        Self::new(3, name, all![1_u8, 0, 0, color, false]).at(rect)
    }

    pub(crate) fn image(name: &str, source: &str) -> Self {
        Self::new(0, name, all![false, 0_u8, 0_u8]).of(source)
    }

    pub(crate) fn clip(name: &str, source: &str) -> Self {
        Self::new(1, name, all![false, 0_u8, 0, true]).of(source)
    }

    /// The fits are none, inside, height, width, stretch and cover. The content is centred.
    pub(crate) fn loader(name: &str, url: &str, fit: u8) -> Self {
        Self::loader_with_resize(name, url, fit, false)
    }

    pub(crate) fn loader_with_resize(name: &str, url: &str, fit: u8, resizes: bool) -> Self {
        Self::new(
            4,
            name,
            all![url, [1_u8; 2], fit, [false; 3], true, 0, false, 0_u8, since(7, resizes)],
        )
    }

    /// The layouts are none, horizontal and vertical.
    pub(crate) fn group(name: &str, layout: u8, gap: i32) -> Self {
        Self::group_with_main(name, layout, gap, -1)
    }

    pub(crate) fn group_with_main(name: &str, layout: u8, gap: i32, main: i16) -> Self {
        Self::new(5, name, all![layout, gap, gap, since(2, all![true, false, main])])
    }

    /// White, with a leading of 3.
    pub(crate) fn text(name: &str, text: &str, style: TextStyle) -> Self {
        let size = if style.size == 0 { 10 } else { style.size };
        let format =
            all![style.font, size, u32::MAX, style.align, 3_i16, 0_i16, style.ubb, style.auto_size];
        let effects = all![[false; 3], style.single_line, [false; 2], style.variables];
        let own = all![format, effects, since(3, all![false, [0.0_f32; 3]])];
        Self::new(6 + u8::from(style.is_rich), name, own).block(6, all![text])
    }

    /// Makes a text an input text.
    pub(crate) fn input(self, settings: Field) -> Self {
        Self { kind: 8, ..self }.block(4, settings)
    }

    /// Its block of settings is there, but empty.
    pub(crate) fn instance(name: &str, source: &str) -> Self {
        Self::new(9, name, all![])
            .block(4, all![-1_i16, no_overrides()])
            .block(6, all![])
            .of(source)
    }

    /// Settings for a button: its titles, and the controller and page that it is tied to.
    pub(crate) fn button(self, titles: [&str; 2], (controller, page): (i16, &str)) -> Self {
        self.block(
            6,
            all![12_u8, titles, NULL, NULL, false, 0, controller, page, NULL, false, false],
        )
    }

    /// Settings for a progress bar (14) or a slider (15).
    pub(crate) fn value(self, kind: u8, value: i32, max: i32) -> Self {
        self.block(6, all![kind, value, max, since(2, 0), since(5, all![NULL, 1.0_f32])])
    }

    pub(crate) fn list(
        name: &str,
        item: &str,
        style: ListStyle,
        items: impl IntoIterator<Item = Field>,
    ) -> Self {
        let layout = all![
            style.layout,
            style.selection,
            style.align,
            style.gaps,
            style.counts,
            style.resizes
        ];
        let overflow = 2 * u8::from(style.pane.is_some());
        let own = all![
            layout,
            style.order,
            style.apex,
            false,
            overflow,
            false,
            since(2, [true, style.folds])
        ];
        Self::new(if style.indent.is_some() { 17 } else { 10 }, name, own)
            .block(4, all![style.page_controller.unwrap_or(-1), no_overrides()])
            .block(6, all![style.selection_controller.unwrap_or(-1)])
            .block(7, style.pane.map_or(Field::Absent, Into::into))
            .block(8, all![item, records(items)])
            .block(9, style.indent.map_or(Field::Absent, |indent| all![indent, 1_u8]))
    }

    /// The source is `Item` or `Package/Item`.
    pub(crate) fn of(self, source: &str) -> Self {
        let (package, source) = source
            .split_once('/')
            .map_or((String::new(), source), |(package, item)| (id_of(package), item));
        Self { source: source.into(), package, ..self }
    }

    pub(crate) fn at(self, [x, y, width, height]: [i32; 4]) -> Self {
        Self { position: [x, y], size: Some([width, height]), ..self }
    }

    pub(crate) fn moved(self, position: [i32; 2]) -> Self {
        Self { position, ..self }
    }

    pub(crate) fn pivot(self, pivot: [f32; 2], is_anchor: bool) -> Self {
        Self { pivot: Some(all![pivot, is_anchor]), ..self }
    }

    pub(crate) fn in_group(self, index: i16) -> Self {
        Self { group: Some(index), ..self }
    }

    pub(crate) fn gear(mut self, gear: Gear) -> Self {
        self.gears.push(gear);
        self
    }

    /// The target is a sibling's index, or -1 for the parent.
    pub(crate) fn related(mut self, target: i16, kind: u8, is_percent: bool) -> Self {
        self.relations.push((target, kind, is_percent));
        self
    }

    pub(crate) fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }
}

pub(super) fn relations(relations: &[(i16, u8, bool)]) -> Field {
    let each =
        relations.iter().map(|&(target, kind, is_percent)| all![target, 1_u8, kind, is_percent]);
    all![relations.len() as u8, Field::All(each.collect())]
}

impl From<Child> for Field {
    fn from(it: Child) -> Self {
        let names = all![it.kind, &*it.source, &*it.package, &*it.name, &*it.name];
        let shape = all![it.position, it.size, it.limits, it.scale, it.skew, it.pivot];
        let look = all![1.0_f32, it.rotation, true, true, it.is_grayed, it.blend, it.filter];
        let common = [
            all![names, shape, look, NULL],
            all![it.tooltip, it.group.unwrap_or(-1)],
            records(it.gears),
            relations(&it.relations),
        ];
        Self::Table(common.into_iter().chain(it.blocks).collect())
    }
}

#[derive(Clone)]
pub(crate) struct Gear {
    head: Field,
    is_tweened: bool,
    tail: Field,
}

impl Gear {
    pub(crate) fn display(controller: i16, pages: &[&str]) -> Self {
        Self {
            head: all![0_u8, controller, list(pages.iter().copied())],
            is_tweened: false,
            tail: all![],
        }
    }

    pub(crate) fn second_display(controller: i16, pages: &[&str], is_either: bool) -> Self {
        let head = all![8_u8, controller, list(pages.iter().copied())];
        Self { head, is_tweened: false, tail: since(2, is_either) }
    }

    /// A gear with a value for one page, and no default.
    pub(crate) fn new(kind: u8, controller: i16, page: &str, value: impl Into<Field>) -> Self {
        let tail = match kind {
            1 => since(2, false),
            5 => since(6, all![page, NULL, NULL, false]),
            _ => all![],
        };
        Self {
            head: all![kind, controller, 1_u16, page, value.into(), false],
            is_tweened: false,
            tail,
        }
    }

    pub(crate) fn percent(controller: i16, page: &str, fraction: [f32; 2]) -> Self {
        Self { tail: all![true, page, fraction, false], ..Self::new(1, controller, page, [0, 0]) }
    }

    pub(crate) fn tweened(self) -> Self {
        Self { is_tweened: true, ..self }
    }
}

impl From<Gear> for Field {
    fn from(gear: Gear) -> Self {
        all![gear.head, gear.is_tweened.then(|| all![0_u8, 0.3_f32, 0.0_f32]), gear.tail]
    }
}
