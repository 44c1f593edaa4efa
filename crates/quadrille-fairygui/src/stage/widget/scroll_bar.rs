//! Scroll bars.

use quadrille_draw::glam::{DVec2, Vec2};

use crate::{
    format::PaneFlag,
    stage::{
        ObjectId, Pivot, Stage, geometry,
        geometry::from_axis,
        input::{interaction, router},
        pane, property,
    },
};

/// A press on the track scrolls this many steps.
const TRACK_STEPS: f32 = 4.0;
/// A grip gets no shorter than this, or than a tenth of its track.
const LEAST_GRIP: f32 = 16.0;

#[derive(Debug)]
pub(in crate::stage) struct ScrollBar {
    track: Option<ObjectId>,
    grip: Option<ObjectId>,
    /// The arrow that scrolls back, and the one that scrolls forwards.
    arrows: [Option<ObjectId>; 2],
    has_fixed_grip: bool,
    /// The pane that it scrolls, and along which axis.
    target: Option<(ObjectId, usize)>,
    /// While the grip is held: where in the bar the press was, and the pane's position then.
    drag_start: Option<(f32, f64)>,
}

pub(super) fn add_scroll_bar(stage: &mut Stage, id: ObjectId, has_fixed_grip: bool) {
    let [track, grip, back, on] =
        ["bar", "grip", "arrow1", "arrow2"].map(|name| stage.objects.child_named(id, name));
    let bar = ScrollBar {
        track,
        grip,
        arrows: [back, on],
        has_fixed_grip,
        target: None,
        drag_start: None,
    };
    stage.scroll_bars.insert(id, bar);
}

pub(in crate::stage) fn bind_scroll_bar(
    stage: &mut Stage,
    id: ObjectId,
    pane: ObjectId,
    axis: usize,
) {
    if let Some(bar) = stage.scroll_bars.get_mut(id) {
        bar.target = Some((pane, axis));
        interaction::refresh(stage, id);
        interaction::make_parts_unfocusable(stage, id);
    }
}

pub(in crate::stage) fn is_bound(stage: &Stage, id: ObjectId) -> bool {
    stage.scroll_bars.get(id).is_some_and(|bar| bar.target.is_some())
}

pub(in crate::stage) fn is_held(stage: &Stage, id: ObjectId) -> bool {
    stage.scroll_bars.get(id).is_some_and(|bar| bar.drag_start.is_some())
}

pub(in crate::stage) fn release_scroll_bar(stage: &mut Stage, id: ObjectId) -> Option<()> {
    let bar = stage.scroll_bars.get_mut(id)?;
    let (pane, _) = bar.target?;
    bar.drag_start.take()?;
    pane::show_bars(stage, pane);
    Some(())
}

/// Acts on a press: on the grip it begins a drag, on an arrow it scrolls a step, and on the track
/// several.
pub(in crate::stage) fn press_scroll_bar(
    stage: &mut Stage,
    id: ObjectId,
    pressed: &[ObjectId],
    point: Vec2,
) -> Option<()> {
    let &ScrollBar { grip, arrows, target, .. } = stage.scroll_bars.get(id)?;
    let (pane, axis) = target?;
    let is_pressed = |part: Option<ObjectId>| part.is_some_and(|part| pressed.contains(&part));
    let drag_start =
        (router::to_local(stage, id, point)?[axis], stage.panes[pane].position()[axis]);
    stage.scroll_bars[id].drag_start = is_pressed(grip).then_some(drag_start);
    let page = stage.panes[pane].view.size()[axis];
    let arrow_step =
        if stage.panes[pane].design.has(PaneFlag::Paged) { page } else { pane::step(stage, pane) };
    let step = match arrows.map(is_pressed) {
        _ if is_pressed(grip) => return None,
        [true, _] => -arrow_step,
        [_, true] => arrow_step,
        _ => (TRACK_STEPS * arrow_step).copysign(router::to_local(stage, grip?, point)?[axis]),
    };
    pane::scroll(stage, pane, true, |scroller| {
        _ = scroller.step(from_axis(axis, step, 0.0), false)
    });
    Some(())
}

pub(in crate::stage) fn drag_scroll_bar(
    stage: &mut Stage,
    id: ObjectId,
    point: Vec2,
) -> Option<()> {
    let bar = stage.scroll_bars.get(id)?;
    let (pane, axis) = bar.target?;
    let (start, position) = bar.drag_start?;
    let gain = stage.panes[pane].reach[axis] / f64::from(grip_travel(stage, id)[axis].max(1.0));
    let mut wanted = DVec2::NAN;
    wanted[axis] = position + f64::from(router::to_local(stage, id, point)?[axis] - start) * gain;
    pane::scroll(stage, pane, true, |scroller| {
        scroller.scroll_to(scroller.nearest_rest(wanted), false)
    });
    Some(())
}

pub(in crate::stage) fn arrows_length(stage: &Stage, id: ObjectId, axis: usize) -> f32 {
    let arrows = stage.scroll_bars.get(id).into_iter().flat_map(|bar| bar.arrows).flatten();
    arrows.map(|arrow| stage.objects[arrow].size[axis]).sum()
}

/// How far the grip can move along each axis.
fn grip_travel(stage: &Stage, id: ObjectId) -> Vec2 {
    let bar = &stage.scroll_bars[id];
    let size = |part: Option<ObjectId>| part.map_or(Vec2::ZERO, |part| stage.objects[part].size);
    size(bar.track) - size(bar.grip)
}

/// Sizes and places the grip. `seen` is the share of the content that is in view, and `scrolled`
/// the scroll position as a share of the greatest.
pub(in crate::stage) fn place_grip(stage: &mut Stage, id: ObjectId, seen: f32, scrolled: f32) {
    let Some(&ScrollBar {
        track: Some(track),
        grip: Some(grip),
        target: Some((_, axis)),
        has_fixed_grip,
        ..
    }) = stage.scroll_bars.get(id)
    else {
        return;
    };
    if !has_fixed_grip {
        let room = stage.objects[track].size[axis];
        let length = (room * seen).max(LEAST_GRIP.min(room / 10.0)).floor();
        geometry::resize_along(stage, grip, axis, length, Pivot::Kept);
    }
    let start = stage.objects[track].position[axis];
    geometry::place_along(
        stage,
        grip,
        axis,
        (start + grip_travel(stage, id)[axis] * scrolled).round_ties_even(),
    );
    property::set_visible(stage, grip, seen > 0.0 && seen < 1.0);
}
