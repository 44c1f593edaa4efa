//! Compiles a user's WGSL together with the built-in shaders, whose sources are in the archive.

use std::{io, path::Path};

use quadrille_draw::{CustomMaterial, Variant};
use quadrille_shader::{KeywordSet, ShaderSource, Stage};

use crate::{
    archive::{self, Program},
    custom::Compile,
    error::{Error, Result},
};

/// The pipeline layout and the entry points are the renderer's.
const RESERVED_ATTRIBUTES: [&str; 5] = ["group", "binding", "vertex", "fragment", "compute"];

pub(crate) struct Linker(ShaderSource);

impl Linker {
    /// Compiles each of the shader's own keyword sets once, so that faults show now.
    pub(crate) fn new(name: &str, source: ShaderSource) -> Result<Self> {
        let linker = Self(source);
        for (index, keywords) in linker.0.keyword_sets().iter().enumerate() {
            if let Some(attribute) = reserved_attribute(&linker.0.expand(keywords)?) {
                return Err(Error::ReservedAttribute { shader: name.to_owned(), attribute });
            }
            linker.compile(index, Variant::default())?;
        }
        Ok(linker)
    }
}

impl Compile for Linker {
    fn choose(&self, material: &CustomMaterial) -> Option<usize> {
        let suits = |set: &KeywordSet| material.keywords().all(|keyword| set.contains(keyword));
        self.0.keyword_sets().iter().position(suits)
    }

    fn compile(&self, set: usize, variant: Variant) -> Result<Program> {
        let (library, keywords) = (built_in(variant.shader_name())?, variant.keywords().collect());
        let entry_points = self.0.compile_with(&self.0.keyword_sets()[set], &library, &keywords)?;
        let spirv = |stage| {
            let entry = entry_points.iter().find(|entry| entry.stage() == stage);
            entry
                .map(|entry| entry.spirv().to_vec())
                .ok_or_else(|| Error::NoSuchVariant { name: variant.to_string() })
        };
        Ok(Program { vertex: spirv(Stage::Vertex)?, fragment: spirv(Stage::Fragment)? })
    }
}

/// A built-in shader, with its call to `shade` switched on.
fn built_in(name: &str) -> Result<ShaderSource> {
    let root = Path::new("quadrille/root");
    Ok(ShaderSource::load_with(root, |path| {
        if path == root {
            return Ok(format!("#define CUSTOM\n#include \"{name}.wgsl\""));
        }
        let text = path.file_name().and_then(|file| archive::find(file.to_str()?));
        Ok(String::from_utf8_lossy(text.ok_or(io::ErrorKind::NotFound)?).into_owned())
    })?)
}

/// `wgsl` has no comments.
fn reserved_attribute(wgsl: &str) -> Option<&'static str> {
    wgsl.split('@').skip(1).find_map(|after| {
        let mut words = after.split(|c: char| !c.is_alphanumeric() && c != '_');
        let name = words.find(|word| !word.is_empty())?;
        RESERVED_ATTRIBUTES.into_iter().find(|&reserved| reserved == name)
    })
}
