//! The JSON syntax, in its usual and its flat shape.

use serde_json::{Value, json};

use super::builder::Builder;
use crate::{ParseError, Place};

pub(super) fn read(text: &str) -> Result<Builder, ParseError> {
    let root: Value = serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        ParseError::new(Place::Line(error.line()), cause)
    })?;
    let mut builder = Builder::default();
    let mut record = |name: &str, value: &Value, place: &dyn Fn() -> String| {
        let fields =
            value.as_object().into_iter().flatten().map(|(key, value)| (key, as_text(value)));
        builder.record(name, fields).map_err(|cause| ParseError::new(Place::Record(place()), cause))
    };

    let flat = root.get("lineHeight").map(|_| &root);
    for name in ["info", "common", "distanceField"] {
        if let Some(value) = root.get(name).or(flat.filter(|_| name != "distanceField")) {
            record(name, value, &|| name.to_owned())?;
        }
    }
    let lists = [
        ("file", "page"),
        ("pages", "page"),
        ("chars", "char"),
        ("kernings", "kerning"),
        ("kerning", "kerning"),
    ];
    for (list, name) in lists {
        for (index, value) in members(&root[list], name).iter().enumerate() {
            let place = || format!("{list}[{index}]");
            match value {
                // In the flat shape, `pages` is only a count.
                Value::String(count) if count.parse::<u32>().is_ok() => {}
                Value::String(file) => record(name, &json!({ "file": file }), &place)?,
                _ => record(name, value, &place)?,
            }
        }
    }
    Ok(builder)
}

/// The members of a list, which converters from XML wrap in an object and unwrap when alone.
fn members<'a>(list: &'a Value, name: &str) -> &'a [Value] {
    match list {
        Value::Array(members) => members,
        Value::Object(wrapper) if let Some(inner) = wrapper.get(name) => members(inner, name),
        Value::Object(wrapper) if wrapper.keys().all(|key| key == "count") => &[],
        Value::Object(_) | Value::String(_) => std::slice::from_ref(list),
        _ => &[],
    }
}

fn as_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(_) | Value::Bool(_) => value.to_string(),
        Value::Array(items) if items.iter().all(|item| as_text(item).parse::<f32>().is_ok()) => {
            items.iter().map(as_text).collect::<Vec<_>>().join(",")
        }
        _ => String::new(),
    }
}
