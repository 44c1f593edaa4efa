//! The tree of nodes.

use quadrille_scene::{Fault, MaskMode, Node, NodeId, Scene};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{
    Reader,
    common::{CommonFields, MaskFields},
    paint::{LayerFields, PaintFields},
    shape,
    values::Optionally,
};
use crate::{
    AssetError,
    brackets::Brackets,
    json::{Object, Source},
};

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
    // An array is lifted out first, so this serves only the schema and errors.
    #[serde(borrow, default)]
    #[cfg_attr(test, schemars(with = "Vec<super::schema::AnyNode>"))]
    #[serde(rename = "children")]
    _children: Vec<&'a RawValue>,
}

/// A node that has not been read yet.
struct Pending<'a> {
    json: &'a str,
    parent: NodeId,
    /// Set if it is the parent's mask and not its child.
    mask: Option<MaskMode>,
    depth: u32,
}

impl<'a> Reader<'a> {
    pub(super) fn nodes(&mut self, top: &[&'a RawValue]) -> Result<(), AssetError> {
        let mut pending = Vec::new();
        push_children(&mut pending, top.iter().map(|node| node.get()), NodeId::ROOT, 1);
        while let Some(next) = pending.pop() {
            self.node(&next, &mut pending)?;
        }
        Ok(())
    }

    fn node(&mut self, at: &Pending<'a>, pending: &mut Vec<Pending<'a>>) -> Result<(), AssetError> {
        if at.depth > Scene::MAX_DEPTH {
            return Err(self.source.error(at.json, Fault::TooDeep));
        }
        let mut object = Object::split(self.source, at.json, self.brackets)?;
        let (children, mask) = (object.lift("children", '['), object.lift("mask", '{'));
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
        let added = match at.mask {
            Some(mode) => self.scene.set_mask(at.parent, node, mode),
            None => self.scene.add(at.parent, node),
        };
        let id = added.map_err(|error| self.source.error(at.json, error.fault()))?;
        if let Some(layout) = &common.layout {
            self.set_layout(id, layout, kind == Type::Group)
                .map_err(|cause| object.error("layout", cause))?;
        }
        self.places.push((id, self.source.offset(at.json)));
        self.animations.extend(playing.map(|playing| (id, playing)));
        if let Some(name) = common.name
            && self.names.nodes.insert(name, id).is_some()
        {
            return Err(object.error("name", "an earlier node has the same name"));
        }
        let depth = at.depth + 1;
        push_children(
            pending,
            children.into_iter().flat_map(|all| self.brackets.parts(all)),
            id,
            depth,
        );
        if let Some(mask) = mask {
            let (json, mode) = self.mask(mask)?;
            pending.push(Pending { json, parent: id, mask: Some(mode), depth });
        } else if common.mask.is_some() {
            return Err(object.error("mask", "expected an object"));
        }
        Ok(())
    }

    fn mask(&self, json: &'a str) -> Result<(&'a str, MaskMode), AssetError> {
        let mut object = Object::split(self.source, json, self.brackets)?;
        let node = object.lift("node", '{');
        let fields: MaskFields<'a> = object.finish()?;
        let missing = || self.source.error(json, "mask: missing field `node`");
        Ok((node.or(fields.node.map(RawValue::get)).ok_or_else(missing)?, fields.mode()))
    }
}

/// Refuses a file that is far too deep before anything else reads it.
pub(super) fn find_brackets(source: Source<'_>) -> Result<Brackets<'_>, AssetError> {
    // Two brackets to a node, and a few for the fields of the last.
    let most_open = 2 * Scene::MAX_DEPTH as usize + 16;
    Brackets::of(source, most_open).map_err(|offset| source.error_at(offset, Fault::TooDeep))
}

fn push_children<'a>(
    pending: &mut Vec<Pending<'a>>,
    children: impl Iterator<Item = &'a str>,
    parent: NodeId,
    depth: u32,
) {
    let first = pending.len();
    pending.extend(children.map(|json| Pending { json, parent, mask: None, depth }));
    pending[first..].reverse();
}

fn untyped(object: &Object<'_>) -> AssetError {
    let is_misspelt = |name: &&str| {
        *name != "type"
            && name.len() <= 8
            && strsim::damerau_levenshtein(&name.to_lowercase(), "type") <= 1
    };
    match object.fields().iter().map(|field| &*field.name).find(is_misspelt) {
        Some(name) => object.error(name, "unknown field; the nearest known name is `type`"),
        None => object.error("type", "every node needs one, such as \"group\" or \"image\""),
    }
}
