//! Compiles a user's WGSL together with the built-in shaders, whose sources are in the archive.

use std::{io, path::Path, sync::LazyLock};

use quadrille_draw::{CustomMaterial, Variant};
use quadrille_shader::{KeywordSet, ShaderSource, Stage};
use rustc_hash::FxHashSet;

use crate::{
    archive::{self, Program},
    custom::Compile,
    error::{Error, Result},
};

/// The pipeline layout and the entry points are the renderer's.
const RESERVED_ATTRIBUTES: [&str; 5] = ["group", "binding", "vertex", "fragment", "compute"];

/// The built-in names that keep their spelling. A user's shader may declare any other.
const SHARED_NAMES: [&str; 4] = ["Fragment", "sample_texture", "vertex_main", "fragment_main"];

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
        let file = archive::sources().find(|&(name, _)| path.ends_with(name));
        Ok(with_private_names(file.ok_or(io::ErrorKind::NotFound)?.1))
    })?)
}

/// Both shaders share a module, so a new built-in name would otherwise break a user's shader.
fn with_private_names(wgsl: &str) -> String {
    static PRIVATE: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
        let lines = archive::sources().flat_map(|(_, text)| text.lines());
        lines.filter_map(declared_name).filter(|name| !SHARED_NAMES.contains(name)).collect()
    });
    let renamed = wgsl.split_inclusive(ends_word).flat_map(|word| {
        [if PRIVATE.contains(word.trim_end_matches(ends_word)) { "quadrille_" } else { "" }, word]
    });
    renamed.collect()
}

/// What a line of a built-in shader declares for its whole module. Those lines are not indented.
fn declared_name(line: &str) -> Option<&str> {
    let mut words = line.split(' ').skip_while(|word| word.starts_with('@'));
    let keyword = words.next()?.split('<').next()?;
    let name = words.next()?.split(ends_word).next();
    name.filter(|_| ["fn", "struct", "const", "var"].contains(&keyword))
}

fn ends_word(character: char) -> bool {
    !character.is_alphanumeric() && character != '_'
}

/// `wgsl` has no comments.
fn reserved_attribute(wgsl: &str) -> Option<&'static str> {
    wgsl.split('@').skip(1).find_map(|after| {
        let mut words = after.split(ends_word);
        let name = words.find(|word| !word.is_empty())?;
        RESERVED_ATTRIBUTES.into_iter().find(|&reserved| reserved == name)
    })
}
