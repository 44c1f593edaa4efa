//! The changes. Each adds what it needs to a world, and returns what it does in a frame.

use std::collections::VecDeque;

use anyhow::{Context, Result};
use quadrille::{
    Color, ColorMatrix, Fill, FontId, Label, MaskMode, Node, NodeId, Shape, Side, Stroke, View,
    glam::{Vec2, vec2},
};

use super::{
    Change, Step,
    world::{ROOT, SCREEN, World, grid_point, hash, label, prose, scattered, wave},
};

/// Every change, in the order of the report.
pub const CHANGES: &[Change] = &[
    Change { name: "one_label_counts", set_up: one_label_counts },
    Change { name: "add_one_node", set_up: add_one_node },
    Change { name: "highlight_cell", set_up: highlight_cell },
    Change { name: "swap_icon", set_up: swap_icon },
    Change { name: "reorder_cell", set_up: reorder_cell },
    Change { name: "label_under_mask", set_up: label_under_mask },
    Change { name: "tooltip_toggle", set_up: tooltip_toggle },
    Change { name: "window_toggle", set_up: window_toggle },
    Change { name: "switch_tabs", set_up: switch_tabs },
    Change { name: "chat_line", set_up: chat_line },
    Change { name: "cooldowns_50", set_up: cooldowns },
    Change { name: "drag_icon", set_up: drag_icon },
    Change { name: "move_window", set_up: move_window },
    Change { name: "move_window_underneath", set_up: move_window_underneath },
    Change { name: "nameplates_500", set_up: nameplates },
    Change { name: "ttf_labels_200", set_up: |w| counters(w, label(w.outline, "88888", 24.0)) },
    Change { name: "outlined_ttf_labels_200", set_up: |w| counters(w, outlined(w.outline)) },
    Change { name: "outlined_labels_200", set_up: |w| counters(w, outlined(w.bitmap)) },
    Change { name: "scale_ttf_200", set_up: scale_ttf },
    Change { name: "resize_rounded_200", set_up: resize_rounded },
    Change { name: "scale_rounded_200", set_up: scale_rounded },
    Change { name: "scroll_100k_rows", set_up: |w| fling(w, 10.0) },
    Change { name: "fling_100k_rows", set_up: |w| fling(w, 300.0) },
    Change { name: "window_resize", set_up: window_resize },
    Change { name: "view_scale", set_up: view_scale },
];

fn step(step: impl FnMut(&mut World, usize) -> Result<()> + 'static) -> Result<Step> {
    Ok(Box::new(step))
}

fn one_label_counts(w: &mut World) -> Result<Step> {
    let count = w.cells[7].count;
    let texts = Vec::from_iter((100..1000).map(|n| n.to_string()));
    step(move |w, frame| Ok(w.scene.set_text(count, &texts[frame % 900])?))
}

/// A damage number appears over everything, and the one from 30 frames ago goes.
fn add_one_node(w: &mut World) -> Result<Step> {
    let (layer, mut live) = (w.group(ROOT, Vec2::ZERO)?, VecDeque::with_capacity(32));
    step(move |w, frame| {
        live.push_back(w.add(
            layer,
            Node::text(label(w.bitmap, "1250", 24.0)),
            scattered(frame),
        )?);
        if live.len() > 30 {
            w.scene.remove(live.pop_front().context("none is left")?)?;
        }
        Ok(())
    })
}

/// A cell gets an icon from another atlas.
fn swap_icon(w: &mut World) -> Result<Step> {
    let size = w.scene.size(w.cells[0].icon)?;
    step(move |w, frame| {
        let cell = hash(frame) % w.cells.len();
        Ok(w.scene.set_image(w.cells[cell].icon, w.image(1 + frame % 3, size))?)
    })
}

/// A cell goes to another place among its siblings.
fn reorder_cell(_: &mut World) -> Result<Step> {
    step(|w, frame| {
        let [cell, index] = [2 * frame, 2 * frame + 1].map(|seed| hash(seed) % w.cells.len());
        Ok(w.scene.reparent(w.cells[cell].group, w.inventory, index)?)
    })
}

fn label_under_mask(w: &mut World) -> Result<Step> {
    w.scene.set_mask(w.inventory, Node::rect(SCREEN), MaskMode::Inside)?;
    one_label_counts(w)
}

fn chat_line(w: &mut World) -> Result<Step> {
    let (log, mut lines) = (w.scroller(vec2(500.0, 300.0))?, VecDeque::with_capacity(128));
    step(move |w, frame| {
        let (line, y) = (label(w.outline, &prose(frame, 50), 16.0), frame as f32 * 20.0);
        lines.push_back(w.add(log, Node::text(line), [4.0, y])?);
        if lines.len() > 100 {
            w.scene.remove(lines.pop_front().context("none is left")?)?;
        }
        Ok(w.scene.set_position(log, [0.0, 280.0 - y])?)
    })
}

fn tooltip_toggle(w: &mut World) -> Result<Step> {
    let tip = w.tooltip()?;
    step(move |w, frame| Ok(w.scene.set_visible(tip, frame % 2 == 1)?))
}

fn window_toggle(w: &mut World) -> Result<Step> {
    let window = w.window([300.0, 200.0])?;
    step(move |w, frame| Ok(w.scene.set_visible(window, frame % 2 == 1)?))
}

/// One of two windows shows, and the other began hidden.
fn switch_tabs(w: &mut World) -> Result<Step> {
    let tabs = [w.window([300.0, 200.0])?, w.window([300.0, 200.0])?];
    w.scene.set_visible(tabs[0], false)?;
    step(move |w, frame| {
        w.scene.set_visible(tabs[frame % 2], true)?;
        Ok(w.scene.set_visible(tabs[1 - frame % 2], false)?)
    })
}

fn drag_icon(w: &mut World) -> Result<Step> {
    let icon = w.add(ROOT, Node::image(w.image(1, [32.0, 32.0])), [20.0, 20.0])?;
    step(move |w, frame| Ok(w.scene.set_position(icon, vec2(9.0, 5.0) * to_and_fro(frame))?))
}

fn move_window(w: &mut World) -> Result<Step> {
    w.window([700.0, 200.0])?;
    w.window([1300.0, 600.0])?;
    let window = w.window(Vec2::ZERO)?;
    step(move |w, frame| Ok(w.scene.set_position(window, vec2(7.0, 3.5) * to_and_fro(frame))?))
}

/// The window is painted before the inventory, and shows between its cells.
fn move_window_underneath(w: &mut World) -> Result<Step> {
    let window = w.window(Vec2::ZERO)?;
    w.scene.reparent(window, ROOT, 0)?;
    step(move |w, frame| Ok(w.scene.set_position(window, vec2(7.0, 3.5) * to_and_fro(frame))?))
}

/// Counts up to 180 and down again, which keeps what it moves in view.
fn to_and_fro(frame: usize) -> f32 {
    180.0 - (frame % 360).abs_diff(180) as f32
}

/// The cell under the pointer gets a colour filter.
fn highlight_cell(_: &mut World) -> Result<Step> {
    step(|w, frame| {
        let [old, new] = [frame, frame + 1].map(|i| w.cells[i % w.cells.len()].group);
        w.scene.set_filter(old, None)?;
        Ok(w.scene.set_filter(new, ColorMatrix::GRAY)?)
    })
}

fn nameplates(w: &mut World) -> Result<Step> {
    let layer = w.group(ROOT, Vec2::ZERO)?;
    let mut plates = Vec::new();
    for i in 0..500 {
        let plate = w.group(layer, scattered(i))?;
        w.add(plate, Node::image(w.image(0, [80.0, 8.0])), [0.0, 18.0])?;
        let bar = w.add(plate, Node::rect([78.0, 6.0]), [1.0, 19.0])?;
        w.add(plate, Node::image(w.image(1 + i % 3, [16.0, 16.0])), [-18.0, 8.0])?;
        w.add(plate, Node::text(label(w.bitmap, &format!("Goblin {i}"), 12.0)), Vec2::ZERO)?;
        plates.push((plate, bar));
    }
    step(move |w, frame| {
        for (i, &(plate, _)) in plates.iter().enumerate() {
            let orbit = Vec2::from_angle(i as f32 + frame as f32 * 0.03) * 60.0;
            w.scene.set_position(plate, scattered(i) + orbit)?;
        }
        Ok(w.scene.set_size(plates[frame % plates.len()].1, [40.0, 6.0])?)
    })
}

/// 200 numbers of five digits, all new in each frame.
fn counters(w: &mut World, shown: Label) -> Result<Step> {
    let (_, labels) = w.crowd(|_| Node::text(shown.clone()))?;
    let texts = Vec::from_iter((10_000..100_000).map(|n| n.to_string()));
    step(move |w, frame| {
        for (i, &id) in labels.iter().enumerate() {
            w.scene.set_text(id, &texts[hash(frame * 200 + i) % texts.len()])?;
        }
        Ok(())
    })
}

fn outlined(font: FontId) -> Label {
    label(font, "88888", 24.0).with_outline(2.0, Color::BLACK)
}

/// Sweeps over icons, which run for a second and begin again.
fn cooldowns(w: &mut World) -> Result<Step> {
    let mut sweeps = Vec::new();
    for i in 0..50 {
        let slot = w.group(ROOT, vec2(300.0, 900.0) + grid_point(i, 25) * 52.0)?;
        w.add(slot, Node::image(w.image(1 + i % 3, [48.0, 48.0])), Vec2::ZERO)?;
        let sweep = Node::image(w.image(0, [48.0, 48.0])).with_color(Color::BLACK.faded(0.6));
        sweeps.push(w.add(slot, sweep, Vec2::ZERO)?);
        w.add(slot, Node::text(label(w.bitmap, "Q", 12.0)), [2.0, 2.0])?;
    }
    step(move |w, frame| {
        for (i, &sweep) in sweeps.iter().enumerate() {
            let left = 1.0 - ((frame + hash(i)) % 60) as f32 / 60.0;
            w.scene.set_fill(sweep, Fill::radial_360(Side::Top, left))?;
        }
        Ok(())
    })
}

fn button(_: usize) -> Node {
    Node::shape(Shape::rounded_rect([100.0, 30.0], 8.0).with_stroke(Stroke::new(2.0, Color::BLACK)))
}

fn resize_rounded(w: &mut World) -> Result<Step> {
    let (_, shapes) = w.crowd(button)?;
    step(move |w, frame| {
        for (i, &shape) in shapes.iter().enumerate() {
            w.scene.set_size(shape, [80.0 + 40.0 * wave(frame + i), 30.0])?;
        }
        Ok(())
    })
}

fn pulse(group: NodeId) -> Result<Step> {
    step(move |w, frame| Ok(w.scene.set_scale(group, Vec2::splat(0.8 + 0.3 * wave(frame)))?))
}

fn scale_rounded(w: &mut World) -> Result<Step> {
    pulse(w.crowd(button)?.0)
}

fn scale_ttf(w: &mut World) -> Result<Step> {
    let font = w.outline;
    pulse(w.crowd(|i| Node::text(label(font, &prose(i, 12), 16.0)))?.0)
}

fn fling(w: &mut World, units_per_frame: f32) -> Result<Step> {
    let list = w.scroller(vec2(400.0, 800.0))?;
    for i in 0..100_000 {
        let row = w.group(list, [0.0, i as f32 * 40.0])?;
        w.add(row, Node::image(w.image(0, [400.0, 38.0])), Vec2::ZERO)?;
        w.add(row, Node::image(w.image(1 + hash(i) % 3, [32.0, 32.0])), [3.0, 3.0])?;
        w.add(row, Node::text(label(w.bitmap, &format!("Player {i}"), 16.0)), [44.0, 8.0])?;
    }
    step(move |w, frame| Ok(w.scene.set_position(list, [0.0, frame as f32 * -units_per_frame])?))
}

fn window_resize(_: &mut World) -> Result<Step> {
    step(|w, frame| {
        let growth = to_and_fro(frame) as u32;
        w.view = View::new(1560 + 2 * growth, 900 + growth);
        Ok(())
    })
}

/// The window is dragged larger and the UI scales with it, with 200 TTF labels in view.
fn view_scale(w: &mut World) -> Result<Step> {
    let font = w.outline;
    w.crowd(|i| Node::text(label(font, &prose(i, 12), 16.0)))?;
    step(|w, frame| {
        let growth = to_and_fro(frame) as u32;
        let (width, height) = (1920 + 16 * growth, 1080 + 9 * growth);
        w.view = View::new(width, height).with_scale(width as f32 / SCREEN.x);
        Ok(())
    })
}
