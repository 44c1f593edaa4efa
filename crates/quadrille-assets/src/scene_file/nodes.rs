//! The tree of nodes.

use quadrille_scene::{Fault, MaskMode, Node, NodeId, Scene};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Reader, common::CommonFields, paint::PaintFields, shape, values::Optionally};
use crate::{
    AssetError,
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
    #[serde(borrow, default)]
    #[cfg_attr(test, schemars(with = "Vec<super::schema::AnyNode>"))]
    children: Vec<&'a RawValue>,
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
        push_children(&mut pending, top, NodeId::ROOT, 1);
        while let Some(next) = pending.pop() {
            self.node(&next, &mut pending)?;
        }
        Ok(())
    }

    fn node(&mut self, at: &Pending<'a>, pending: &mut Vec<Pending<'a>>) -> Result<(), AssetError> {
        if at.depth > Scene::MAX_DEPTH {
            return Err(self.source.error(at.json, Fault::TooDeep));
        }
        let mut object = Object::read(self.source, at.json)?;
        let Some(kind) = object.take::<TypeField>()?.r#type else { return Err(untyped(&object)) };
        let common: CommonFields<'a> = object.take()?;
        let paint = if kind == Type::Group { PaintFields::default() } else { object.take()? };
        let (mut children, mut playing) = (Vec::new(), None);
        let node = match kind {
            Type::Group => {
                children = object.finish::<GroupFields<'a>>()?.children;
                Node::group()
            }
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
        self.places.push((id, self.source.offset(at.json)));
        self.animations.extend(playing.map(|playing| (id, playing)));
        if let Some(name) = common.name
            && self.names.nodes.insert(name, id).is_some()
        {
            return Err(object.error("name", "an earlier node has the same name"));
        }
        push_children(pending, &children, id, at.depth + 1);
        let shape = common.mask.map(|mask| (mask.node.get(), Some(mask.mode())));
        pending.extend(shape.map(|(json, mask)| Pending {
            json,
            parent: id,
            mask,
            depth: at.depth + 1,
        }));
        Ok(())
    }
}

/// Each node is scanned once for each of its ancestors, so a file that is far too deep is refused
/// before that begins.
pub(super) fn check_depth(source: Source<'_>) -> Result<(), AssetError> {
    // Two brackets to a node, and a few for the fields of the last.
    const MAX_BRACKETS: u32 = 2 * Scene::MAX_DEPTH + 16;
    let (mut bytes, mut open, mut is_in_string) = (source.text.bytes().enumerate(), 0u32, false);
    while let Some((offset, byte)) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => is_in_string = !is_in_string,
            _ if is_in_string => {}
            b'[' | b'{' if open == MAX_BRACKETS => {
                return Err(source.error_at(offset, Fault::TooDeep));
            }
            b'[' | b'{' => open += 1,
            b']' | b'}' => open = open.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}

fn push_children<'a>(
    pending: &mut Vec<Pending<'a>>,
    children: &[&'a RawValue],
    parent: NodeId,
    depth: u32,
) {
    pending.extend(children.iter().rev().map(|child| Pending {
        json: child.get(),
        parent,
        mask: None,
        depth,
    }));
}

fn untyped(object: &Object<'_>) -> AssetError {
    let is_misspelt = |name: &&str| {
        *name != "type" && strsim::damerau_levenshtein(&name.to_lowercase(), "type") <= 1
    };
    match object.fields().iter().map(|field| &*field.name).find(is_misspelt) {
        Some(name) => object.error(name, "unknown field; the nearest known name is `type`"),
        None => object.error("type", "every node needs one, such as \"group\" or \"image\""),
    }
}
