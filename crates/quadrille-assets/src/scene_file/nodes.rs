//! The tree of nodes.

use quadrille_scene::{Fault, MaskMode, Node, NodeId, Scene};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{
    Reader,
    common::{CommonFields, MaskFields},
    paint::{LayerFields, PaintFields},
    shape,
    tree::{NO_MASK_NODE, NO_TYPE, Part},
    values::Optionally,
};
use crate::{AssetError, json::Object};

#[derive(Deserialize)]
struct TypeField {
    r#type: Option<Type>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(super) enum Type {
    Group,
    Rect,
    Image,
    Quad,
    Text,
    Ellipse,
    RegularPolygon,
    Polygon,
    Line,
    Mesh,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct GroupFields<'a> {
    // The module `tree` reads the value. This makes the name known, also to the schema.
    #[serde(borrow, default)]
    #[cfg_attr(test, schemars(with = "Vec<super::schema::AnyNode>"))]
    #[serde(rename = "children")]
    _children: Vec<&'a RawValue>,
}

/// Where in the scene a node goes.
#[derive(Clone, Copy)]
enum Destination {
    ChildOf(NodeId),
    MaskOf(NodeId, MaskMode),
}

impl<'a> Reader<'a> {
    pub(super) fn nodes(&mut self, top: Vec<Part<'a>>) -> Result<(), AssetError> {
        let children_of = |parent, parts: Vec<Part<'a>>, depth: u32| {
            parts.into_iter().rev().map(move |part| (part, Destination::ChildOf(parent), depth))
        };
        // The nodes that have not been read yet, with the next one last.
        let mut pending = Vec::from_iter(children_of(NodeId::ROOT, top, 1));
        while let Some((part, destination, depth)) = pending.pop() {
            if depth > Scene::MAX_DEPTH {
                return Err(self.source.error(part.place, Fault::TooDeep));
            }
            let mut part = part.completed(self.source)?;
            let id = self.node(Object::new(self.source, part.place, part.fields), destination)?;
            pending.extend(children_of(id, part.nodes, depth + 1));
            // Before the children, since setting a mask visits everything under its owner.
            if let Some(mask) = part.mask.pop() {
                let (shape, mode) = self.mask(mask)?;
                pending.push((shape, Destination::MaskOf(id, mode), depth + 1));
            }
        }
        Ok(())
    }

    fn mask(&self, mut mask: Part<'a>) -> Result<(Part<'a>, MaskMode), AssetError> {
        let fields: MaskFields<'a> = Object::new(self.source, mask.place, mask.fields).finish()?;
        let shape = mask.nodes.pop().ok_or_else(|| self.source.error(mask.place, NO_MASK_NODE))?;
        Ok((shape, fields.mode()))
    }

    fn node(
        &mut self,
        mut object: Object<'a>,
        destination: Destination,
    ) -> Result<NodeId, AssetError> {
        let Some(kind) = object.take::<TypeField>()?.r#type else { return Err(untyped(&object)) };
        let common: CommonFields<'a> = object.take()?;
        let paint: PaintFields = match kind {
            Type::Group => match object.take::<LayerFields>()? {
                own if own.has_blend() && !common.is_layer() => {
                    return Err(
                        object.error("blend", "a group has one only with `\"layer\": true`")
                    );
                }
                own => own.into(),
            },
            _ => object.take()?,
        };
        let mut playing = None;
        let node = match kind {
            Type::Group => object.finish::<GroupFields<'a>>().map(|_| Node::group())?,
            Type::Rect => shape::rect(&mut object)?,
            Type::Ellipse => shape::ellipse(&mut object)?,
            Type::RegularPolygon => shape::regular_polygon(&mut object)?,
            Type::Polygon => shape::polygon(&mut object)?,
            Type::Line => shape::line(&mut object)?,
            Type::Mesh => self.mesh(&mut object)?,
            Type::Image => self.image(&mut object, &mut playing)?,
            Type::Quad => self.quad(&mut object)?,
            Type::Text => self.text(&mut object)?,
        };

        let clip = common.clip.as_ref().map(|clip| self.clip(clip, &object)).transpose()?;
        let node = common.apply(paint.apply(node)).with(clip, Node::with_clip);
        let added = match destination {
            Destination::ChildOf(parent) => self.scene.add(parent, node),
            Destination::MaskOf(owner, mode) => self.scene.set_mask(owner, node, mode),
        };
        let id = added.map_err(|error| self.source.error(object.place(), error.fault()))?;
        if let Some(layout) = &common.layout {
            self.set_layout(id, layout, kind == Type::Group)
                .map_err(|cause| object.error("layout", cause))?;
        }
        self.places.push((id, self.source.offset(object.place())));
        self.animations.extend(playing.map(|playing| (id, playing)));
        if let Some(name) = common.name
            && self.names.nodes.insert(name, id).is_some()
        {
            return Err(object.error("name", "an earlier node has the same name"));
        }
        Ok(id)
    }
}

/// The error for a node without `type`, which may be there misspelt.
fn untyped(object: &Object<'_>) -> AssetError {
    let is_misspelt = |name: &&str| {
        *name != "type"
            && name.len() <= 8
            && strsim::damerau_levenshtein(&name.to_lowercase(), "type") <= 1
    };
    match object.fields().iter().map(|field| &*field.name).find(is_misspelt) {
        Some(name) => object.error(name, "unknown field; the nearest known name is `type`"),
        None => object.error("type", NO_TYPE),
    }
}
