//! The objects of names at the top of a file, such as `textures`.

use std::{collections::BTreeSet, fmt::Display};

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Reader, values::Named};
use crate::{AssetError, json::Object};

/// An entry that has been charged to the budget, and not yet decoded.
pub(super) struct Opened<'a, T> {
    pub(super) name: String,
    pub(super) asset: T,
    json: &'a str,
}

impl<'a> Reader<'a> {
    pub(super) fn open_section<Entry: Deserialize<'a>, T, E: Display>(
        &mut self,
        json: Option<&'a RawValue>,
        mut open: impl FnMut(&mut Self, &str, Entry) -> Result<T, E>,
    ) -> Result<Vec<Opened<'a, T>>, AssetError> {
        let Some(json) = json else { return Ok(Vec::new()) };
        let source = self.source;
        let object = Object::read(source, json.get())?;
        let mut opened = Vec::new();
        let mut names = BTreeSet::new();
        for field in object.fields() {
            let (name, json) = (&*field.name, field.value);
            if !names.insert(name) {
                return Err(source.error(field.key, format_args!("`{name}` is defined twice")));
            }
            let asset = open(self, name, source.parse_field(field)?);
            let asset =
                asset.map_err(|cause| source.error(json, format_args!("{name}: {cause}")))?;
            opened.push(Opened { name: name.to_owned(), asset, json });
        }
        Ok(opened)
    }

    pub(super) fn load_section<T, Loaded, E: Display>(
        &mut self,
        opened: Vec<Opened<'a, T>>,
        mut load: impl FnMut(&mut Self, &str, T) -> Result<Loaded, E>,
    ) -> Result<Named<Loaded>, AssetError> {
        let entry = |Opened { name, asset, json }| match load(self, &name, asset) {
            Ok(loaded) => Ok((name, loaded)),
            Err(cause) => Err(self.source.error(json, format_args!("{name}: {cause}"))),
        };
        opened.into_iter().map(entry).collect()
    }
}
