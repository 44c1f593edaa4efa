//! Progress bars and sliders: a value, shown by the length or the fill of a bar.

use quadrille_draw::glam::Vec2;

use crate::{
    format::{self, Range, TitleFormat},
    stage::{Event, ObjectId, Pivot, Stage},
};

#[derive(Debug)]
pub(crate) struct Gauge {
    design: format::Gauge,
    pub(crate) range: Range,
    title: Option<ObjectId>,
    clip: Option<ObjectId>,
    grip: Option<ObjectId>,
    /// The horizontal bar and the vertical one.
    bars: [Option<Bar>; 2],
}

#[derive(Clone, Copy, Debug)]
struct Bar {
    id: ObjectId,
    start: f32,
    /// How much shorter than the gauge it is when full.
    shortfall: f32,
}

impl Gauge {
    /// From 0 to 1.
    pub(in crate::stage) fn share(&self) -> f32 {
        let Range { value, max, min } = self.range;
        let share = (value - min) / (max - min);
        if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) as f32 }
    }

    fn title(&self) -> String {
        let Range { value, max, min } = self.range;
        // Adding 0 turns -0 into 0.
        let whole = |number: f64| number.round() + 0.0;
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

impl Stage {
    /// It keeps the look that it was designed with until it is given a value or a size.
    pub(super) fn add_gauge(&mut self, id: ObjectId, design: format::Gauge) {
        let bars = [(0, "bar"), (1, "bar_v")].map(|(axis, name)| {
            let bar = self.child_named(id, name)?;
            let shortfall = (self.objects[id].size - self.objects[bar].size)[axis];
            Some(Bar { id: bar, start: self.objects[bar].position[axis], shortfall })
        });
        let [title, clip, grip] = ["title", "ani", "grip"].map(|name| self.child_named(id, name));
        let range = Range { value: 50.0, max: 100.0, min: 0.0 };
        self.gauges.insert(id, Gauge { design, range, title, clip, grip, bars });
    }

    /// Does nothing to what is not a gauge.
    pub(crate) fn show_value(&mut self, id: ObjectId) {
        let Some(gauge) = self.gauges.get(id) else { return };
        let (share, is_reversed) = (gauge.share(), gauge.design.is_reversed);
        let (bars, clip) = (gauge.bars, gauge.clip);
        if let Some(title) = gauge.title {
            self.set_text(title, &gauge.title().into());
        }
        for (axis, bar) in bars.into_iter().enumerate() {
            let Some(bar) = bar else { continue };
            if !self.set_fill_amount(bar.id, if is_reversed { 1.0 - share } else { share }) {
                let full = self.objects[id].size[axis] - bar.shortfall;
                self.resize_along(bar.id, axis, (full * share).round(), Pivot::Kept);
                if is_reversed {
                    self.place_along(
                        bar.id,
                        axis,
                        bar.start + full - self.objects[bar.id].size[axis],
                    );
                }
            }
        }
        if let Some(clip) = clip {
            self.set_playback(clip, None, Some((share * 100.0).round() as usize));
        }
    }

    /// The point of a slider that stands for its present value, if a press at `point` takes hold
    /// of it. `pressed` is all that is under the pointer.
    pub(in crate::stage) fn slider_handle(
        &self,
        id: ObjectId,
        point: Vec2,
        pressed: &[ObjectId],
    ) -> Option<Vec2> {
        let gauge = &self.gauges[id];
        if gauge.grip.is_some_and(|grip| pressed.contains(&grip)) {
            return Some(point);
        }
        let middle_of_grip = gauge
            .grip
            .map(|grip| self.to_parent(grip).transform_point2(self.objects[grip].size / 2.0));
        let end_of_bar = || {
            let bounds = self.objects[gauge.bars.iter().flatten().next()?.id].bounds();
            Some(if gauge.design.is_reversed { bounds.min } else { bounds.max })
        };
        middle_of_grip.or_else(end_of_bar).filter(|_| gauge.design.jumps_to_press)
    }

    /// Sets a slider to `share` of its range, plus a drag in its own space.
    pub(in crate::stage) fn slide(&mut self, id: ObjectId, share: f32, drag: Vec2) {
        let gauge = &mut self.gauges[id];
        let axis = usize::from(gauge.bars[0].is_none());
        let Some(bar) = gauge.bars[axis] else { return };
        let step = drag[axis] / (self.objects[id].size[axis] - bar.shortfall);
        let share = (share + if gauge.design.is_reversed { -step } else { step }).clamp(0.0, 1.0);
        let Range { value: old, max, min } = gauge.range;
        let value = min + (max - min) * f64::from(share);
        let value = if gauge.design.whole_numbers { value.round() } else { value };
        if value != old && value.is_finite() {
            gauge.range.value = value;
            self.show_value(id);
            self.report(Event::Slid { slider: id, value });
        }
    }
}
