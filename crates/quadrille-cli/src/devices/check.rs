//! `quadrille devices --check`: draws the same scenes on a device and on the CPU renderer.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use quadrille::{
    Color, DrawList, View,
    draw::{Picture, Variant},
    vulkan::Headless,
};
use serde_json::{Value, json};

use super::specimens::{Feature, SIZE, Specimens};
use crate::demo::Screen;

const BACKGROUND: Color = Color::hex(0x304060);
/// A device may filter and interpolate with few bits, and so be off by this many levels.
const MOST_LEVELS: u8 = 10;
/// It may also give this share of the pixels to the other side of an edge.
const MOST_STRAYS: f32 = 0.005;
/// A frame's time is the least of this many.
const TIMED_FRAMES: usize = 3;

/// How one scene came out.
pub(super) struct Outcome {
    name: String,
    keywords: Vec<String>,
    /// The largest difference of any channel, and the pixels that differ by more than is allowed.
    levels: u8,
    strays: usize,
    pub(super) passes: bool,
    /// The first frame with its pipelines and uploads, by the host's clock.
    first: Duration,
    /// A later frame, by the device's.
    frame: Option<Duration>,
}

pub(super) fn run(device: &mut Headless) -> Result<Vec<Outcome>> {
    let mut specimens = Specimens::new()?;
    let view = View::new(SIZE[0], SIZE[1]);
    let mut outcomes = Vec::new();
    for variant in Variant::all() {
        specimens.show_variant(variant)?;
        outcomes.push(compare(name_of(variant), specimens.scene.build(view)?, device)?);
    }
    for feature in Feature::ALL {
        specimens.show_feature(feature)?;
        outcomes.push(compare(format!("{feature:?}"), specimens.scene.build(view)?, device)?);
    }
    outcomes.push(compare("Demo".into(), Screen::new()?.build()?, device)?);
    Ok(outcomes)
}

fn name_of(variant: Variant) -> String {
    format!("{} {variant}", variant.shader_name())
}

fn compare(name: String, list: &DrawList, device: &mut Headless) -> Result<Outcome> {
    let start = Instant::now();
    let drawn = device.render(list, BACKGROUND).with_context(|| name.clone())?;
    let first = start.elapsed();
    let mut frames = Vec::new();
    for _ in 0..TIMED_FRAMES {
        device.render(list, BACKGROUND)?;
        frames.extend(device.device_time());
    }
    let (levels, strays) = difference(&drawn, &quadrille::cpu::render(list, BACKGROUND)?);
    let passes = strays as f32 <= MOST_STRAYS * drawn.pixels().len() as f32;
    let keywords = list.draws().iter().map(|draw| name_of(draw.material.variant)).collect();
    Ok(Outcome { name, keywords, levels, strays, passes, first, frame: frames.into_iter().min() })
}

/// Colours are premultiplied first, since that of a nearly clear pixel is mostly rounding.
fn difference(one: &Picture, other: &Picture) -> (u8, usize) {
    let seen = |color: &Color| (*color * Color::rgb(color.a, color.a, color.a)).to_array();
    let levels = one.pixels().iter().zip(other.pixels()).map(|(one, other)| {
        seen(one)
            .into_iter()
            .zip(seen(other))
            .map(|(one, other)| one.abs_diff(other))
            .fold(0, u8::max)
    });
    (levels.clone().fold(0, u8::max), levels.filter(|&level| level > MOST_LEVELS).count())
}

impl Outcome {
    pub(super) fn to_json(&self) -> Value {
        let milliseconds = |time: Duration| time.as_secs_f64() * 1e3;
        json!({
            "name": self.name,
            "keywords": self.keywords,
            "passes": self.passes,
            "largest_difference": self.levels,
            "wrong_pixels": self.strays,
            "first_frame_ms": milliseconds(self.first),
            "device_ms": self.frame.map(milliseconds),
        })
    }
}

pub(super) fn describe(outcomes: &[Outcome]) -> String {
    let failed = || outcomes.iter().filter(|outcome| !outcome.passes);
    let mut lines = Vec::from_iter(failed().map(|Outcome { name, levels, strays, .. }| {
        format!("differs: {name}: {strays} pixels, by up to {levels} levels")
    }));
    let (all, wrong) = (outcomes.len(), failed().count());
    lines.push(format!("{} of {all} scenes match the CPU renderer", all - wrong));
    let mut firsts = Vec::from_iter(outcomes.iter().map(|outcome| outcome.first));
    firsts.sort_unstable();
    if let (Some(median), Some(longest)) = (firsts.get(all / 2), firsts.last()) {
        lines.push(format!(
            "a first frame, with its pipelines: {median:.1?} as a rule, {longest:.1?} at most"
        ));
    }
    if let Some(Outcome { name, frame: Some(frame), .. }) = outcomes.last() {
        lines.push(format!("a frame of {name} on the device: {frame:.2?}"));
    }
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_difference_that_can_be_seen_counts() {
        let row = |colors: [Color; 3]| Picture::from_fn([3, 1], |x, _| colors[x as usize]);
        let one = row([Color::rgb(9, 0, 0), Color::rgb(0, 40, 0), Color::rgba(255, 0, 0, 1)]);
        let other = row([Color::BLACK, Color::BLACK, Color::rgba(0, 0, 0, 1)]);
        assert_eq!(difference(&one, &other), (40, 1));
    }
}
