//! A pane's scroll bars: where they lie, and when they show.

use quadrille_draw::{
    Insets,
    glam::{Vec2, Vec4},
};
use quadrille_ui::Ease;

use super::Pane;
use crate::{
    format::{self, BarDisplay, Easing, PaneFlag, Property, Timing},
    stage::{
        ChildKind, ObjectId, Pivot, Stage, construct, geometry,
        geometry::from_axis,
        property, tween,
        tween::{Cause, Tween},
        widget::scroll_bar,
    },
};

/// How many seconds an auto-hiding bar stays after its last use, and how many it then takes to
/// fade.
const FADE_SECONDS: f32 = 0.5;

#[derive(Debug)]
pub(super) struct Bars {
    /// The horizontal bar and the vertical one.
    both: [Option<ObjectId>; 2],
    is_hovered: bool,
    /// Whether auto-hiding bars should show: the pane is hovered or moving, or a grip is held.
    is_active: bool,
}

pub(super) fn add_bars(stage: &mut Stage, id: ObjectId, design: &format::Pane) -> Bars {
    let both = [0, 1].map(|axis| {
        let urls = [&design.bars[axis], &stage.default_bars[axis]];
        let url = urls.into_iter().find(|url| !url.is_empty())?.clone();
        let is_wanted = design.axes[axis] && design.bar_display != BarDisplay::Hidden;
        if !is_wanted {
            return None;
        }
        let bar = construct::instantiate_url(stage, &url, id, ChildKind::Attached)?;
        scroll_bar::bind_scroll_bar(stage, bar, id, axis);
        if design.bar_display == BarDisplay::Auto {
            property::set_alpha(stage, bar, 0.0);
        }
        Some(bar)
    });
    Bars { both, is_hovered: false, is_active: false }
}

pub(in crate::stage) fn hides_bars(stage: &Stage, id: ObjectId) -> bool {
    stage.panes.get(id).is_some_and(|pane| pane.design.bar_display == BarDisplay::Auto)
}

/// Whether the bar for an axis is hidden because all of the content fits.
pub(super) fn needs_no_bar(pane: &Pane, axis: usize) -> bool {
    pane.design.has(PaneFlag::BarsOnDemand) && pane.content[axis] <= pane.view.size()[axis].into()
}

/// The width of the vertical bar, and the height of the horizontal one.
fn thickness(stage: &Stage, id: ObjectId) -> Vec2 {
    [0, 1]
        .map(|axis| {
            stage.panes[id].bars.both[1 - axis].map_or(0.0, |bar| stage.objects[bar].size[axis])
        })
        .into()
}

/// The room that the bars take from the view.
pub(super) fn strips(stage: &Stage, id: ObjectId) -> Vec2 {
    if stage.panes[id].design.has(PaneFlag::FloatingBars) {
        Vec2::ZERO
    } else {
        thickness(stage, id)
    }
}

/// How much broader the view gets if content of this length along `axis` needs no bar.
pub(in crate::stage) fn freed_strip(stage: &Stage, id: ObjectId, axis: usize, length: f32) -> f32 {
    let is_freed =
        |pane: &Pane| pane.design.has(PaneFlag::BarsOnDemand) && length <= pane.view.size()[axis];
    if stage.panes.get(id).is_some_and(is_freed) { strips(stage, id)[1 - axis] } else { 0.0 }
}

pub(super) fn place_bars(stage: &mut Stage, id: ObjectId) {
    let size = stage.objects[id].size;
    let thickness = thickness(stage, id);
    let pane = &stage.panes[id];
    let Insets { left, top, right, bottom } = pane.design.bar_margin;
    let on_left = f32::from(pane.design.has(PaneFlag::BarOnLeft));
    // A bar reaches over the corner while the other is not needed.
    let corner =
        Vec2::select([1, 0].map(|other| needs_no_bar(pane, other)).into(), Vec2::ZERO, thickness);
    let lengths = size - corner - Vec2::new(left + right, top + bottom);
    let starts = [
        Vec2::new(left + corner.x * on_left, size.y - thickness.y),
        Vec2::new((size.x - thickness.x) * (1.0 - on_left), top),
    ];
    for (axis, bar) in pane.bars.both.into_iter().enumerate() {
        let Some(bar) = bar else { continue };
        geometry::resize(
            stage,
            bar,
            from_axis(axis, lengths[axis], thickness[1 - axis]),
            Pivot::Ignored,
        );
        geometry::place_corner(stage, bar, starts[axis]);
    }
}

pub(in crate::stage) fn hover_pane(stage: &mut Stage, id: ObjectId, is_hovered: bool) {
    if hides_bars(stage, id) {
        stage.panes[id].bars.is_hovered = is_hovered;
        show_bars(stage, id);
    }
}

pub(in crate::stage) fn show_bars(stage: &mut Stage, id: ObjectId) {
    let Bars { both, is_hovered, is_active: was_active } = stage.panes[id].bars;
    let is_held = both.into_iter().flatten().any(|bar| scroll_bar::is_held(stage, bar));
    let is_active = is_hovered
        || is_held
        || super::scroller(stage, id).is_some_and(|scroller| scroller.is_moving());
    stage.panes[id].bars.is_active = is_active;
    for (axis, bar) in both.into_iter().enumerate() {
        let Some(bar) = bar else { continue };
        let pane = &stage.panes[id];
        let view = pane.view.size()[axis];
        let content = pane.content[axis];
        let reach = pane.reach[axis];
        let is_hidden =
            needs_no_bar(pane, axis) || view <= scroll_bar::arrows_length(stage, bar, axis);
        let seen = if content > 0.0 { (view / content as f32).min(1.0) } else { 0.0 };
        let scrolled = if reach > 0.0 { pane.position()[axis] / reach } else { 0.0 };
        property::set_hidden_internally(stage, bar, is_hidden);
        scroll_bar::place_grip(stage, bar, seen, scrolled as f32);
        if hides_bars(stage, id) && is_active != was_active {
            fade(stage, bar, is_active);
        }
    }
}

fn fade(stage: &mut Stage, bar: ObjectId, is_shown: bool) {
    if is_shown {
        tween::stop(stage, bar, Property::Alpha);
        property::set_alpha(stage, bar, 1.0);
    } else {
        let timing = Timing::once(Easing::Named(Ease::QuadOut), FADE_SECONDS);
        tween::start(
            stage,
            bar,
            Tween {
                property: Property::Alpha,
                to: Vec4::ZERO,
                timing,
                delay: FADE_SECONDS,
                cause: Cause::Widget,
            },
        );
    }
}
