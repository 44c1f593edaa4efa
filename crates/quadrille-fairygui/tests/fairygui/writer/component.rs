//! Components.

use super::{Child, Field, NULL, Transition, all, child::relations, list, record, records, since};

#[derive(Clone, Default)]
pub(crate) struct Component {
    pub(super) name: String,
    pub(super) size: [i32; 2],
    /// Top, bottom, left, right.
    margin: Option<[i32; 4]>,
    overflow: u8,
    softness: Option<[i32; 2]>,
    pane: Field,
    /// Each one's first two blocks, and its actions.
    controllers: Vec<([Field; 2], Vec<Field>)>,
    children: Vec<Child>,
    relations: Vec<(i16, u8, bool)>,
    is_transparent: bool,
    mask: Option<(i16, bool)>,
    hit_image: String,
    sounds: [&'static str; 2],
    transitions: Vec<Transition>,
    extension: (u8, Field),
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Pane {
    /// 0 horizontal, 1 vertical, 2 both.
    pub(crate) axes: u8,
    pub(crate) flags: i32,
    /// Default, visible, automatic, hidden.
    pub(crate) bar_display: u8,
    pub(crate) vertical_bar: &'static str,
    pub(crate) header: &'static str,
}

impl Pane {
    pub(crate) const VERTICAL: Self =
        Self { axes: 1, flags: 0, bar_display: 0, vertical_bar: "", header: "" };
}

impl From<Pane> for Field {
    fn from(pane: Pane) -> Self {
        all![
            pane.axes,
            pane.bar_display,
            pane.flags,
            false,
            pane.vertical_bar,
            NULL,
            pane.header,
            NULL
        ]
    }
}

impl Component {
    pub(crate) fn new(name: &str, size: [i32; 2]) -> Self {
        Self { name: name.into(), size, ..Self::default() }
    }

    pub(crate) fn child(mut self, child: Child) -> Self {
        self.children.push(child);
        self
    }

    pub(crate) fn children(mut self, children: impl IntoIterator<Item = Child>) -> Self {
        self.children.extend(children);
        self
    }

    pub(crate) fn controller(self, name: &str, pages: &[&str]) -> Self {
        self.controller_at(name, pages, all![0_u8])
    }

    pub(crate) fn controller_at(mut self, name: &str, pages: &[&str], home: Field) -> Self {
        let pages = all![list(pages.iter().map(|&page| all![page, page])), since(2, home)];
        self.controllers.push(([all![name, false], pages], Vec::new()));
        self
    }

    /// When the last controller goes to one of the pages `to`, a controller of `child` turns.
    pub(crate) fn action(mut self, to: &[&str], child: &str, controller: &str, page: &str) -> Self {
        if let Some((_, actions)) = self.controllers.last_mut() {
            actions.push(all![1_u8, 0_u16, list(to.iter().copied()), child, controller, page]);
        }
        self
    }

    pub(crate) fn related(mut self, child: i16, kind: u8, is_percent: bool) -> Self {
        self.relations.push((child, kind, is_percent));
        self
    }

    pub(crate) fn margin(self, margin: [i32; 4]) -> Self {
        Self { margin: Some(margin), ..self }
    }

    pub(crate) fn clipped(self) -> Self {
        Self { overflow: 1, ..self }
    }

    pub(crate) fn scrolling(self, pane: Pane) -> Self {
        Self { overflow: 2, pane: pane.into(), ..self }
    }

    pub(crate) fn soft(self, softness: [i32; 2]) -> Self {
        Self { softness: Some(softness), ..self }
    }

    pub(crate) fn transparent(self) -> Self {
        Self { is_transparent: true, ..self }
    }

    pub(crate) fn masked(self, child: i16, is_reversed: bool) -> Self {
        Self { mask: Some((child, is_reversed)), ..self }
    }

    pub(crate) fn hit_image(self, image: &str) -> Self {
        Self { hit_image: image.into(), ..self }
    }

    pub(crate) fn transition(mut self, transition: Transition) -> Self {
        self.transitions.push(transition);
        self
    }

    /// When the last controller goes to one of the pages `to`, a transition plays for ever, until it leaves.
    pub(crate) fn playing(mut self, to: &[&str], transition: &str) -> Self {
        if let Some((_, actions)) = self.controllers.last_mut() {
            actions.push(all![
                0_u8,
                0_u16,
                list(to.iter().copied()),
                transition,
                -1,
                0.0_f32,
                true
            ]);
        }
        self
    }

    /// For coming on stage, and for leaving it.
    pub(crate) fn sounds(self, sounds: [&'static str; 2]) -> Self {
        Self { sounds, ..self }
    }

    pub(crate) fn extension(self, kind: u8, settings: Field) -> Self {
        Self { extension: (kind, settings), ..self }
    }

    /// Its first controller has the usual pages. The modes are plain, check and radio, and the
    /// effects none, darken and scale, both by a half.
    pub(crate) fn button(self, mode: u8, down_effect: u8) -> Self {
        self.controller("button", &["up", "down", "over", "selectedOver"])
            .extension(12, all![mode, NULL, 1.0_f32, down_effect, 0.5_f32])
    }
}

impl From<Component> for Field {
    fn from(it: Component) -> Self {
        let controllers = it.controllers.into_iter();
        let mask = it.mask.map_or(all![-1_i16], |(child, is_reversed)| all![child, is_reversed]);
        let blocks =
            vec![
                all![it.size, false, false, it.margin, it.overflow, it.softness],
                records(controllers.map(|([head, pages], actions)| {
                    Self::Table(vec![head, pages, records(actions)])
                })),
                records(it.children),
                relations(&it.relations),
                all![NULL, !it.is_transparent, mask, &*it.hit_image, 0, 0, since(5, it.sounds)],
                records(it.transitions),
                it.extension.1,
                it.pane,
            ];
        all![it.extension.0, record(4, Self::Table(blocks))]
    }
}
