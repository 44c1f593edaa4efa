//! The state of a component and all that is in it, as JSON.

use anyhow::Result;
use quadrille::fairygui::{ObjectId, ObjectKind, Ui};
use serde_json::{Map, Value, json};

/// An entry for each object, under the indices that lead to it.
pub(super) fn of(ui: &mut Ui, root: ObjectId) -> Result<Value> {
    ui.update()?;
    let mut entries = Map::new();
    let mut pending = vec![(String::new(), root)];
    while let Some((path, id)) = pending.pop() {
        let separator = if path.is_empty() { "" } else { "/" };
        pending.extend(
            ui.children(id)?
                .iter()
                .enumerate()
                .map(|(index, &child)| (format!("{path}{separator}{index}"), child)),
        );
        entries.insert(path, entry(ui, id)?);
    }
    Ok(entries.into())
}

fn entry(ui: &mut Ui, id: ObjectId) -> Result<Value> {
    let corner = ui.bounds_in_parent(id)?.min;
    let size = ui.size(id)?;
    let scale = ui.scale(id)?;
    let skew = ui.skew(id)?;
    let pivot = ui.pivot_share(id)?;
    let mut entry = json!({ "name": ui.name(id)?, "visible": ui.is_shown(id)?, "focused": ui.focus() == Some(id) });
    let numbers = [
        ("x", corner.x),
        ("y", corner.y),
        ("width", size.x),
        ("height", size.y),
        ("rotation", ui.rotation(id)?),
        ("skew_x", skew.x),
        ("skew_y", skew.y),
        ("scale_x", scale.x),
        ("scale_y", scale.y),
        ("pivot_x", pivot.x),
        ("pivot_y", pivot.y),
        ("alpha", ui.alpha(id)?),
    ];
    let is_clip = matches!(ui.kind(id)?, ObjectKind::MovieClip | ObjectKind::Loader);
    let optional = [
        (
            "color",
            ui.color(id)
                .ok()
                .map(|color| json!(format!("#{:02x}{:02x}{:02x}", color.r, color.g, color.b))),
        ),
        ("playing", ui.is_playing(id).ok().filter(|_| is_clip).map(Value::from)),
        ("frame", ui.frame(id).ok().filter(|_| is_clip).map(Value::from)),
        ("text", ui.text(id).ok().map(Value::from)),
        ("scroll", ui.scroll_position(id).ok().map(|at| json!([rounded(at.x), rounded(at.y)]))),
        ("value", ui.value(id).ok().map(Value::from)),
        ("selected", ui.is_selected(id).ok().map(Value::from)),
        ("selection", ui.selection(id).ok().map(Value::from)),
    ];
    for (key, number) in numbers {
        entry[key] = rounded(number);
    }
    for (key, value) in optional {
        if let Some(value) = value {
            entry[key] = value;
        }
    }
    Ok(entry)
}

/// Rounds away the digits that widening to `f64` adds. Adding 0 turns -0 into 0.
fn rounded(number: f32) -> Value {
    ((f64::from(number) * 1e5).round() / 1e5 + 0.0).into()
}
