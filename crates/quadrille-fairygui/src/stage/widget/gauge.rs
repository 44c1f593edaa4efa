//! *Gauges*, which are progress bars and sliders: a value, shown by the length or the fill of a
//! bar.

use quadrille_draw::glam::Vec2;
use quadrille_ui::{Axis, Direction};

use crate::{
    Event, ObjectKind,
    format::{self, Property, Range, TitleFormat},
    stage::{
        ObjectId, Pivot, Stage, geometry,
        input::{interaction, router},
        picture, property, tween,
    },
};

/// Keys take a slider from end to end in this many steps, unless it has fewer whole numbers.
const KEY_STEPS: f64 = 20.0;

#[derive(Debug)]
pub(crate) struct Gauge {
    design: format::Gauge,
    pub(crate) range: Range,
    /// While the value is tweened: the value that the tween began at, and the one now shown.
    tweening: Option<[f64; 2]>,
    title: Option<ObjectId>,
    clip: Option<ObjectId>,
    grip: Option<ObjectId>,
    /// The horizontal bar and the vertical one.
    bars: [Option<Bar>; 2],
    /// While a slider is held: the point that the drag is measured from, and the share of the range
    /// at the press.
    drag_start: Option<(Vec2, f32)>,
}

#[derive(Clone, Copy, Debug)]
struct Bar {
    id: ObjectId,
    start: f32,
    /// How much shorter than the gauge the bar is when full.
    shortfall: f32,
}

impl Gauge {
    fn shown(&self) -> Range {
        Range { value: self.tweening.map_or(self.range.value, |[_, shown]| shown), ..self.range }
    }

    /// Where the shown value lies in the range, from 0 to 1.
    fn share(&self) -> f32 {
        let Range { value, max, min } = self.shown();
        let share = (value - min) / (max - min);
        if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) as f32 }
    }

    fn title(&self) -> String {
        let Range { value, max, min } = self.shown();
        // Adding 0 turns -0 into 0.
        let whole = |number: f64| number.round_ties_even() + 0.0;
        match self.design.title {
            TitleFormat::Percent if max == min => format!("{}%", self.share() * 100.0),
            TitleFormat::Percent => {
                format!(
                    "{}%",
                    whole((100.0 * (value - min) / (max - min)).clamp(0.0, 100.0).floor())
                )
            }
            TitleFormat::ValueAndMax => format!("{}/{}", whole(value), whole(max)),
            TitleFormat::Value => whole(value).to_string(),
            TitleFormat::Max => whole(max).to_string(),
        }
    }
}

/// Adds a gauge, which keeps its designed look until it is given a value or a size.
pub(super) fn add_gauge(stage: &mut Stage, id: ObjectId, design: format::Gauge) {
    let bars = [(0, "bar"), (1, "bar_v")].map(|(axis, name)| {
        let bar = stage.objects.child_named(id, name)?;
        let shortfall = (stage.objects[id].size - stage.objects[bar].size)[axis];
        Some(Bar { id: bar, start: stage.objects[bar].position[axis], shortfall })
    });
    let [title, clip, grip] =
        ["title", "ani", "grip"].map(|name| stage.objects.child_named(id, name));
    let range = Range { value: 50.0, max: 100.0, min: 0.0 };
    stage.gauges.insert(
        id,
        Gauge { design, range, tweening: None, title, clip, grip, bars, drag_start: None },
    );
    if stage.objects[id].kind == ObjectKind::Slider {
        interaction::refresh(stage, id);
        interaction::make_parts_unfocusable(stage, id);
    }
}

/// The axis that a slider moves along. None for any other object.
pub(in crate::stage) fn slider_axis(stage: &Stage, id: ObjectId) -> Option<Axis> {
    let gauge = stage.gauges.get(id).filter(|_| stage.objects[id].kind == ObjectKind::Slider)?;
    Some(geometry::AXES[usize::from(gauge.bars[0].is_none() && gauge.bars[1].is_some())])
}

/// Sets the value, but leaves the bar and the title for a tween to move.
pub(crate) fn aim_at(stage: &mut Stage, id: ObjectId, value: f64) {
    let gauge = &mut stage.gauges[id];
    gauge.tweening = Some([gauge.shown().value; 2]);
    gauge.range.value = value;
}

pub(in crate::stage) fn show_progress(stage: &mut Stage, id: ObjectId, share: f32) {
    let gauge = &mut stage.gauges[id];
    let between =
        |[from, _]: [f64; 2]| [from, from + (gauge.range.value - from) * f64::from(share)];
    gauge.tweening = gauge.tweening.filter(|_| share != 1.0).map(between);
    show_value(stage, id);
}

pub(crate) fn set_range(stage: &mut Stage, id: ObjectId, range: Range) {
    if std::mem::replace(&mut stage.gauges[id].range, range).value != range.value {
        stage.gauges[id].tweening = None;
        tween::stop(stage, id, Property::Progress);
    }
    show_value(stage, id);
}

/// Updates a gauge's title, bars and clip. Does nothing to any other object.
pub(crate) fn show_value(stage: &mut Stage, id: ObjectId) {
    let Some(gauge) = stage.gauges.get(id) else { return };
    let share = gauge.share();
    let is_reversed = gauge.design.is_reversed;
    let bars = gauge.bars;
    let clip = gauge.clip;
    if let Some(title) = gauge.title {
        property::set_text(stage, title, &gauge.title().as_str().into());
    }
    for (axis, bar) in bars.into_iter().enumerate() {
        let Some(bar) = bar else { continue };
        if !picture::set_fill_amount(stage, bar.id, if is_reversed { 1.0 - share } else { share }) {
            let full = stage.objects[id].size[axis] - bar.shortfall;
            geometry::resize_along(
                stage,
                bar.id,
                axis,
                (full * share).round_ties_even(),
                Pivot::Kept,
            );
            if is_reversed {
                geometry::place_along(
                    stage,
                    bar.id,
                    axis,
                    bar.start + full - stage.objects[bar.id].size[axis],
                );
            }
        }
    }
    if let Some(clip) = clip {
        picture::set_playback(stage, clip, None, Some((share * 100.0).round_ties_even() as usize));
    }
}

pub(in crate::stage) fn press_slider(
    stage: &mut Stage,
    id: ObjectId,
    pressed: &[ObjectId],
    point: Vec2,
) -> Option<()> {
    let share =
        stage.gauges.get(id).filter(|_| stage.objects[id].kind == ObjectKind::Slider)?.share();
    let handle = slider_handle(stage, id, router::to_local(stage, id, point)?, pressed);
    stage.gauges[id].drag_start = handle.map(|handle| (handle, share));
    drag_slider(stage, id, point)
}

pub(in crate::stage) fn drag_slider(stage: &mut Stage, id: ObjectId, point: Vec2) -> Option<()> {
    let (handle, share) = stage.gauges.get(id)?.drag_start?;
    let drag = router::to_local(stage, id, point)? - handle;
    // A click on the grip leaves the value exactly as it is.
    if drag != Vec2::ZERO || stage.gauges[id].share() != share {
        slide(stage, id, share, drag);
    }
    Some(())
}

/// The point of a slider that stands for its present value, if a press at `point` takes hold
/// of it. `pressed` is all that is under the pointer.
fn slider_handle(stage: &Stage, id: ObjectId, point: Vec2, pressed: &[ObjectId]) -> Option<Vec2> {
    let gauge = &stage.gauges[id];
    if gauge.grip.is_some_and(|grip| pressed.contains(&grip)) {
        return Some(point);
    }
    let middle_of_grip = gauge.grip.map(|grip| &stage.objects[grip]).and_then(|grip| {
        router::to_local(stage, id, stage.scene.to_ui(grip.node, grip.size / 2.0).ok()??)
    });
    let end_of_bar = || {
        let bounds = stage.objects[gauge.bars.iter().flatten().next()?.id].bounds();
        Some(if gauge.design.is_reversed { bounds.min } else { bounds.max })
    };
    middle_of_grip.or_else(end_of_bar).filter(|_| gauge.design.jumps_to_press)
}

/// Sets a slider to `share` of its range, plus a drag in its own space.
fn slide(stage: &mut Stage, id: ObjectId, share: f32, drag: Vec2) {
    let gauge = &stage.gauges[id];
    let axis = usize::from(gauge.bars[0].is_none());
    let Some(bar) = gauge.bars[axis] else { return };
    let step = drag[axis] / (stage.objects[id].size[axis] - bar.shortfall);
    let share = (share + if gauge.design.is_reversed { -step } else { step }).clamp(0.0, 1.0);
    let Range { max, min, .. } = gauge.range;
    slide_to(stage, id, min + (max - min) * f64::from(share));
}

/// Moves a slider's grip one step in the direction of a key.
pub(in crate::stage) fn step_slider(stage: &mut Stage, id: ObjectId, direction: Direction) {
    let Some(Gauge { design, range: Range { value, max, min }, .. }) = stage.gauges.get(id) else {
        return;
    };
    let step = (max - min) / KEY_STEPS;
    let step = if design.whole_numbers { step.abs().round().max(1.0).copysign(step) } else { step };
    let is_more = matches!(direction, Direction::Right | Direction::Down) != design.is_reversed;
    slide_to(
        stage,
        id,
        (value + if is_more { step } else { -step }).max(min.min(*max)).min(min.max(*max)),
    );
}

fn slide_to(stage: &mut Stage, id: ObjectId, value: f64) {
    let Gauge { design, range, .. } = stage.gauges[id];
    let value = if design.whole_numbers { value.round_ties_even() } else { value };
    if value != range.value && value.is_finite() {
        set_range(stage, id, Range { value, ..range });
        stage.router.report(Event::Slid { slider: id, value });
    }
}
