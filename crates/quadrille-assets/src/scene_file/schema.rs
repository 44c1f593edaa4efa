//! Generates `scene.schema.json` from the types that read a scene file, and checks it against them.
//! `QUADRILLE_UPDATE=1 cargo test -p quadrille-assets` writes it again.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, generate::SchemaSettings, json_schema};
use serde_json::{Value, json};

use super::{
    FileFields, SceneFile,
    common::CommonFields,
    fonts::TextSections,
    image::{ImageFields, QuadFields},
    nodes::{GroupFields, Type},
    paint::{LayerFields, PaintFields},
    shape::{
        EllipseFields, LineFields, MeshFields, PolygonFields, RectFields, RegularFields,
        StyleFields,
    },
    sprite::SpriteFields,
    text::{LayoutFields, TextFields},
    values::{Hex, Named, Numbers, Whole},
};
use crate::{Loader, json::Either};

/// Names for files, each a path or the long form.
pub(super) type Section<Long> = Named<Either<String, Long>>;

pub(super) struct AnyNode;

/// One object with the fields of several structs, and no others.
macro_rules! object {
    ($generator:expr, $($part:ty),+) => { merge([$(<$part>::json_schema($generator)),+]) };
}

fn merge(parts: impl IntoIterator<Item = Schema>) -> Value {
    let (mut properties, mut required) = (serde_json::Map::new(), Vec::new());
    for part in parts {
        properties.extend(part.as_value()["properties"].as_object().unwrap().clone());
        required.extend(part.as_value()["required"].as_array().cloned().unwrap_or_default());
    }
    json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
}

fn node_types(g: &mut SchemaGenerator) -> [(&'static str, Value); 10] {
    [
        ("group", object!(g, CommonFields, LayerFields, GroupFields)),
        ("rect", object!(g, CommonFields, PaintFields, StyleFields, RectFields)),
        ("image", object!(g, CommonFields, PaintFields, SpriteFields, ImageFields)),
        ("quad", object!(g, CommonFields, PaintFields, QuadFields)),
        ("text", object!(g, CommonFields, PaintFields, LayoutFields, TextFields)),
        ("ellipse", object!(g, CommonFields, PaintFields, StyleFields, EllipseFields)),
        ("regular_polygon", object!(g, CommonFields, PaintFields, StyleFields, RegularFields)),
        ("polygon", object!(g, CommonFields, PaintFields, StyleFields, PolygonFields)),
        ("line", object!(g, CommonFields, PaintFields, LineFields)),
        ("mesh", object!(g, CommonFields, PaintFields, MeshFields)),
    ]
}

impl JsonSchema for AnyNode {
    fn schema_name() -> Cow<'static, str> {
        "Node".into()
    }

    // With `if` and `then`, an editor reports what is wrong under the node's own type alone.
    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let cases = node_types(generator).map(|(name, mut fields)| {
            fields["properties"]["type"] = json!({"const": name});
            json!({"if": {"properties": {"type": {"const": name}}}, "then": fields})
        });
        let kind = Type::json_schema(generator);
        json_schema!({"type": "object", "properties": {"type": kind}, "required": ["type"], "allOf": cases})
    }
}

impl JsonSchema for Hex {
    fn schema_name() -> Cow<'static, str> {
        "Color".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "string", "pattern": "^#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?$"})
    }
}

impl<const MIN: u32, const MAX: u32> JsonSchema for Whole<MIN, MAX> {
    fn schema_name() -> Cow<'static, str> {
        format!("From{MIN}To{MAX}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "integer", "minimum": MIN, "maximum": MAX})
    }
}

impl<const N: usize> JsonSchema for Numbers<N> {
    fn schema_name() -> Cow<'static, str> {
        format!("Numbers{N}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "array", "items": {"type": "number"}, "minItems": N, "maxItems": N})
    }
}

fn generate() -> Value {
    let mut generator = SchemaSettings::draft07().into_generator();
    let mut schema = object!(&mut generator, FileFields, TextSections);
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = "Quadrille scene".into();
    schema["definitions"] = generator.take_definitions(true).into();
    schema
}

#[test]
fn the_stored_schema_is_that_of_the_types() {
    if std::env::var_os("QUADRILLE_UPDATE").is_some() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/scene_file/scene.schema.json");
        return std::fs::write(path, format!("{:#}\n", generate())).unwrap();
    }
    let stored: Value = serde_json::from_str(SceneFile::SCHEMA).unwrap();
    assert!(stored == generate(), "the schema is stale: run this test with QUADRILLE_UPDATE=1");
}

#[test]
fn each_type_of_node_takes_just_the_fields_that_the_schema_gives_it() {
    let generator = &mut SchemaGenerator::default();
    let types = node_types(generator);
    assert_eq!(
        Type::json_schema(generator).as_value()["enum"],
        json!(types.each_ref().map(|kind| kind.0))
    );
    for field in
        types.iter().flat_map(|(_, fields)| fields["properties"].as_object().unwrap().keys())
    {
        for (name, fields) in &types {
            // Every field may be null, and one that is unknown is reported before one that is missing.
            let node = json!({"type": name, field: null});
            let file = json!({"size": [1, 1], "nodes": [node]}).to_string();
            let read = Loader::with_reader(move |_| Ok(file.clone().into())).scene("scene.json");
            let is_unknown = read.is_err_and(|error| error.to_string().contains("unknown field"));
            assert_eq!(
                is_unknown,
                fields["properties"].get(field).is_none(),
                "`{field}` of {name}"
            );
        }
    }
}
