//! Compiles a user's WGSL together with the built-in shaders, whose sources are in the archive.

use std::{io, path::Path};

use quadrille_draw::{CustomMaterial, Variant};
use quadrille_shader::{
    KeywordSet, ShaderSource, Stage,
    internal::{Plugin, PluginError},
};

use crate::{
    archive::{self, Program},
    custom::Compile,
    error::{Error, Result},
};

/// What a user's shader and the built-in ones see of each other.
const INTERFACE: &str = "custom.wgsl";

/// A user's shader, in each of its keyword sets.
pub(crate) struct Linker(Vec<(KeywordSet, Plugin)>);

impl Linker {
    /// Compiles each of the shader's own keyword sets once, so that faults show now.
    pub(crate) fn new(name: &str, source: &ShaderSource) -> Result<Self> {
        let interface = archive::source(INTERFACE)
            .ok_or_else(|| Error::NoSuchVariant { name: INTERFACE.to_owned() })?;
        let mut linker = Self(Vec::new());
        for (index, keywords) in source.keyword_sets().iter().enumerate() {
            let plugin = Plugin::new(source, keywords, interface).map_err(|error| match error {
                PluginError::Shader(error) => Error::Shader(error),
                PluginError::Attribute(attribute) => {
                    Error::ReservedAttribute { shader: name.to_owned(), attribute }
                }
            })?;
            linker.0.push((keywords.clone(), plugin));
            linker.compile(index, Variant::default())?;
        }
        Ok(linker)
    }
}

impl Compile for Linker {
    fn choose(&self, material: &CustomMaterial) -> Option<usize> {
        self.0.iter().position(|(set, _)| material.keywords().all(|keyword| set.contains(keyword)))
    }

    fn compile(&self, set: usize, variant: Variant) -> Result<Program> {
        let (_, plugin) = &self.0[set];
        let host = built_in(variant.shader_name())?;
        let entry_points = plugin.compile_into(&host, &variant.keywords().collect())?;
        let spirv = |stage| {
            let entry = entry_points.iter().find(|entry| entry.stage() == stage);
            entry
                .map(|entry| entry.spirv().to_vec())
                .ok_or_else(|| Error::NoSuchVariant { name: variant.to_string() })
        };
        Ok(Program { vertex: spirv(Stage::Vertex)?, fragment: spirv(Stage::Fragment)? })
    }
}

/// A built-in shader, with its call to the user's switched on.
fn built_in(name: &str) -> Result<ShaderSource> {
    let root = Path::new("quadrille/root");
    Ok(ShaderSource::load_with(root, |path| {
        if path == root {
            return Ok(format!("#define CUSTOM\n#include \"{name}.wgsl\""));
        }
        let text = path.file_name().and_then(|name| archive::source(name.to_str()?));
        Ok(text.ok_or(io::ErrorKind::NotFound)?.to_owned())
    })?)
}
