//! Dear ImGui and egui, each driven through its lowest and quickest public layer.

mod egui;
mod imgui;

use anyhow::Result;
use quadrille::{Rect, glam::Vec2};

use super::{Contender, Form, Host};
use crate::{
    Workload,
    art::{ATLAS_SIZE, ATLASES, Sprite},
    screen::{Look, Pane, Screen},
};

/// # Safety
/// They are dropped before `host`.
pub(super) unsafe fn all(host: &Host) -> Result<Vec<Box<dyn Contender>>> {
    // SAFETY: the caller's contract is theirs.
    Ok(unsafe { vec![Box::new(imgui::ImGui::new(host)?), Box::new(egui::Egui::new(host)?)] })
}

/// The peers redraw everything, so a cold frame is like any other in natural order.
fn forms(workload: Workload) -> &'static [Form] {
    match workload {
        Workload::Inventory | Workload::Panels => &[Form::Natural, Form::ByHand],
        _ if workload.is_raced_by_hand() => &[Form::ByHand],
        _ => &[Form::Natural],
    }
}

/// The items of each pane in both forms, sorted and placed before any clock runs.
#[derive(Default)]
struct Script {
    natural: Vec<Vec<Run>>,
    by_hand: Vec<Vec<Run>>,
}

/// Consecutive items with one texture. Positions count from the pane's origin.
enum Run {
    Images { atlas: usize, quads: Vec<Quad> },
    Labels(Vec<(Vec2, usize)>),
}

#[derive(Clone, Copy)]
struct Quad {
    rect: Rect,
    uv: Rect,
}

impl Script {
    fn new(screen: &Screen) -> Self {
        let panes = |form| screen.panes.iter().map(|pane| runs(pane, form)).collect();
        Self { natural: panes(Form::Natural), by_hand: panes(Form::ByHand) }
    }

    fn panes(&self, form: Form) -> &[Vec<Run>] {
        if form == Form::Natural { &self.natural } else { &self.by_hand }
    }
}

fn runs(pane: &Pane, form: Form) -> Vec<Run> {
    let mut items = Vec::from_iter(pane.widgets.iter().flat_map(|widget| {
        widget.items.iter().map(|item| (widget.origin + item.origin, item.look))
    }));
    if form == Form::ByHand && !pane.is_overlay {
        items.sort_by_key(|(_, look)| match look {
            Look::Image(sprite, _) => usize::from(sprite.atlas),
            Look::Label(_) => ATLASES,
        });
    }
    let mut runs = Vec::new();
    for (origin, look) in items {
        match (look, runs.last_mut()) {
            (Look::Label(string), Some(Run::Labels(labels))) => labels.push((origin, string)),
            (Look::Label(string), _) => runs.push(Run::Labels(vec![(origin, string)])),
            (Look::Image(sprite, size), last) => {
                let quad = Quad { rect: Rect { min: origin, max: origin + size }, uv: uv(sprite) };
                match (usize::from(sprite.atlas), last) {
                    (own, Some(Run::Images { atlas, quads })) if own == *atlas => quads.push(quad),
                    (atlas, _) => runs.push(Run::Images { atlas, quads: vec![quad] }),
                }
            }
        }
    }
    runs
}

#[inline]
fn uv(sprite: Sprite) -> Rect {
    let Rect { min, max } = sprite.texels();
    Rect { min: min / ATLAS_SIZE as f32, max: max / ATLAS_SIZE as f32 }
}

/// The crowd's atlas, and its quads in runs of at most `length`.
fn crowd(
    screen: &Screen,
    length: usize,
) -> impl Iterator<Item = (usize, impl ExactSizeIterator<Item = Quad>)> {
    let uvs: [Rect; 256] = std::array::from_fn(|member| uv(Screen::crowd_sprite(member)));
    screen.crowd.chunks(length).enumerate().map(move |(run, positions)| {
        let quads = positions.iter().enumerate().map(move |(index, &min)| Quad {
            rect: Rect { min, max: min + crate::screen::CROWD_SIZE },
            uv: uvs[(run * length + index) % uvs.len()],
        });
        (usize::from(Screen::crowd_sprite(0).atlas), quads)
    })
}
