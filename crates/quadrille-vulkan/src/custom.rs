//! Users' shaders, by name. Each is compiled into the built-in variants as they come to need it.

use quadrille_draw::{CustomMaterial, Variant};
use rustc_hash::FxHashMap;

use crate::{
    archive::Program,
    error::{Error, Result},
};

/// One keyword set of one version of a shader.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct CustomKey {
    pub(crate) version: u64,
    set: usize,
}

#[derive(Default)]
pub(crate) struct CustomShaders {
    shaders: FxHashMap<String, Registered>,
}

struct Registered {
    version: u64,
    shader: Box<dyn Compile>,
}

/// Keeps the compiler out of this module, and so out of a build that has no custom shaders.
pub(crate) trait Compile: Send + Sync {
    /// The index of the first keyword set that has all the material's keywords.
    fn choose(&self, material: &CustomMaterial) -> Option<usize>;

    fn compile(&self, set: usize, variant: Variant) -> Result<Program>;
}

impl CustomShaders {
    /// Returns the version that it replaces.
    #[cfg(feature = "custom-shaders")]
    pub(crate) fn insert(&mut self, name: &str, shader: impl Compile + 'static) -> Option<u64> {
        let version = 1 + self.shaders.values().map(|known| known.version).max().unwrap_or(0);
        let old =
            self.shaders.insert(name.to_owned(), Registered { version, shader: Box::new(shader) });
        old.map(|old| old.version)
    }

    pub(crate) fn key(&self, material: &CustomMaterial) -> Result<CustomKey> {
        let Registered { version, shader } = self.find(material)?;
        let set = shader.choose(material).ok_or_else(|| {
            let words = [material.shader()].into_iter().chain(material.keywords());
            Error::NoSuchVariant { name: words.collect::<Vec<_>>().join(" ") }
        })?;
        Ok(CustomKey { version: *version, set })
    }

    pub(crate) fn program(&self, material: &CustomMaterial, variant: Variant) -> Result<Program> {
        self.find(material)?.shader.compile(self.key(material)?.set, variant)
    }

    fn find(&self, material: &CustomMaterial) -> Result<&Registered> {
        let name = material.shader();
        self.shaders.get(name).ok_or_else(|| Error::NoSuchShader { name: name.to_owned() })
    }
}
