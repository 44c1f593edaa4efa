//! Splits a scene file into its top level, its nodes and their masks.
//!
//! The parser finds the end of a value by reading it, so taking the tree apart one level at a time
//! would read each node once for every ancestor. One pass descends only into `nodes`, `children`,
//! `mask` and a mask's `node`, and keeps every other value as a slice of the file.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeSeed, Error, MapAccess, SeqAccess, Unexpected, Visitor},
};
use serde_json::value::RawValue;

use crate::{
    AssetError,
    json::{Field, Source},
};

/// A pass leaves deeper nodes to a later one. That bounds the stack, and keeps within the parser's
/// own limit of 128 brackets. At the limit of 512 nodes, the deepest are read nine times.
const LEVELS_PER_PASS: u32 = 60;

pub(super) const NO_TYPE: &str = "every node needs one, such as \"group\" or \"image\"";
pub(super) const NO_MASK_NODE: &str = "mask: missing field `node`";

/// The top level, a node or a mask.
#[derive(Default)]
pub(super) struct Part<'a> {
    /// A slice of the file that begins at its opening brace.
    pub(super) place: &'a str,
    /// Those that hold nodes are here by name alone.
    pub(super) fields: Vec<Field<'a>>,
    /// What is in `nodes`, `children` or `node`.
    pub(super) nodes: Vec<Part<'a>>,
    /// One at most.
    pub(super) mask: Vec<Part<'a>>,
    /// Whether it has only its `place` so far, which is then its whole text.
    is_deferred: bool,
}

impl<'a> Part<'a> {
    /// The top level.
    pub(super) fn of_file(source: Source<'a>) -> Result<Self, AssetError> {
        Self::split(source, source.text, Role::File)
    }

    /// Splits a node that was too deep for the last pass.
    pub(super) fn completed(self, source: Source<'a>) -> Result<Self, AssetError> {
        if self.is_deferred { Self::split(source, self.place, Role::Child) } else { Ok(self) }
    }

    fn split(source: Source<'a>, json: &'a str, role: Role) -> Result<Self, AssetError> {
        let mut parser = serde_json::Deserializer::from_str(json);
        let mut found = Vec::new();
        let walked = Walk::new(source, &mut found, role, 0).deserialize(&mut parser);
        walked.and_then(|_| parser.end()).map_err(|error| source.parser_error(json, &error))?;
        Ok(found.pop().unwrap_or_default())
    }
}

/// What a value is to the tree.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    File,
    Children,
    Child,
    Mask,
    MaskNode,
}

impl Role {
    /// The role of a field's value, if that holds nodes.
    fn of_field(self, name: &str) -> Option<Self> {
        match (self, name) {
            (Self::File, "nodes") | (Self::Child | Self::MaskNode, "children") => {
                Some(Self::Children)
            }
            (Self::Child | Self::MaskNode, "mask") => Some(Self::Mask),
            (Self::Mask, "node") => Some(Self::MaskNode),
            _ => None,
        }
    }
}

/// Reads one value into `found`. It gives false for a `null`.
struct Walk<'w, 'a> {
    source: Source<'a>,
    found: &'w mut Vec<Part<'a>>,
    role: Role,
    /// How many nodes of this pass the value is in, counting itself.
    depth: u32,
}

impl<'w, 'a> Walk<'w, 'a> {
    /// The walk of a value that is inside one at `outer_depth`.
    fn new(source: Source<'a>, found: &'w mut Vec<Part<'a>>, role: Role, outer_depth: u32) -> Self {
        let is_node = matches!(role, Role::Child | Role::MaskNode);
        Self { source, found, role, depth: outer_depth + u32::from(is_node) }
    }

    /// Checks that an object may stand here, and returns its place.
    fn begin_object<E: Error>(&self, first_key: Option<&'a RawValue>) -> Result<&'a str, E> {
        if self.role == Role::Children {
            return Err(E::invalid_type(Unexpected::Other("an object"), self));
        }
        // Without a key there is no slice to tell its place, but the parser's error has one.
        let first_key = first_key.ok_or_else(|| match self.role {
            Role::File => E::missing_field("size"),
            Role::Mask => E::custom(NO_MASK_NODE),
            _ => E::custom(format_args!("type: {NO_TYPE}")),
        })?;
        let before = &self.source.text[..self.source.offset(first_key.get())];
        Ok(&before[before.rfind('{').unwrap_or(0)..])
    }
}

impl<'a> DeserializeSeed<'a> for Walk<'_, 'a> {
    type Value = bool;

    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<bool, D::Error> {
        if self.depth <= LEVELS_PER_PASS {
            return deserializer.deserialize_any(self);
        }
        let place = <&RawValue>::deserialize(deserializer)?.get();
        self.found.push(Part { place, is_deferred: true, ..Part::default() });
        Ok(true)
    }
}

impl<'a> Visitor<'a> for Walk<'_, 'a> {
    type Value = bool;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.role {
            Role::File => "an object",
            Role::Children if self.depth == 0 => "an array for `nodes`",
            Role::Children => "an array for `children`",
            Role::Child | Role::MaskNode => "an object for a node",
            Role::Mask => "an object for `mask`",
        })
    }

    fn visit_unit<E: Error>(self) -> Result<bool, E> {
        match self.role {
            Role::File | Role::Child => Err(E::invalid_type(Unexpected::Unit, &self)),
            _ => Ok(false),
        }
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut children: A) -> Result<bool, A::Error> {
        if self.role != Role::Children {
            return Err(Error::invalid_type(Unexpected::Other("an array"), &self));
        }
        let Self { source, found, depth, .. } = self;
        while children.next_element_seed(Walk::new(source, found, Role::Child, depth))?.is_some() {}
        Ok(true)
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<bool, A::Error> {
        let mut next_key: Option<&RawValue> = map.next_key()?;
        let mut part = Part { place: self.begin_object(next_key)?, ..Part::default() };
        let mut roles_read = Vec::new();
        while let Some(key) = next_key {
            let mut field = Field::new(key.get(), &key.get()[..0])?;
            match self.role.of_field(&field.name) {
                None => field.value = map.next_value::<&RawValue>()?.get(),
                Some(role) => {
                    let found = if role == Role::Mask { &mut part.mask } else { &mut part.nodes };
                    let is_set =
                        map.next_value_seed(Walk::new(self.source, found, role, self.depth))?;
                    if is_set && roles_read.contains(&role) {
                        let name = field.name;
                        return Err(Error::custom(format_args!("duplicate field `{name}`")));
                    }
                    roles_read.extend(is_set.then_some(role));
                }
            }
            part.fields.push(field);
            next_key = map.next_key()?;
        }
        self.found.push(part);
        Ok(true)
    }
}
