//! Materials that name a shader of the user's. They are plain data: a backend holds the shader.

use glam::Vec4;

use crate::registry::{Handle, Registry};

/// Names a custom material of one draw list. It is never reused, and names none in any other list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CustomMaterialId(Handle);

/// A shader that a backend knows by name, with values for its keywords and parameters.
///
/// ```
/// # use quadrille_draw::CustomMaterial;
/// let mut burning = CustomMaterial::new("dissolve").with_keyword("GLOW");
/// burning.parameters_mut()[0].x = 0.4;
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct CustomMaterial {
    shader: String,
    keywords: Vec<String>,
    parameters: [Vec4; 2],
}

impl CustomMaterial {
    /// A material with the first choice of each keyword axis, and parameters of 0.
    pub fn new(shader: impl Into<String>) -> Self {
        Self { shader: shader.into(), keywords: Vec::new(), parameters: [Vec4::ZERO; 2] }
    }

    /// Switches on one of the shader's own keywords.
    #[must_use]
    pub fn with_keyword(mut self, keyword: impl Into<String>) -> Self {
        self.keywords.push(keyword.into());
        self
    }

    /// Sets [`CustomMaterial::parameters`].
    #[must_use]
    pub fn with_parameters(self, parameters: [Vec4; 2]) -> Self {
        Self { parameters, ..self }
    }

    /// The shader's name.
    pub fn shader(&self) -> &str {
        &self.shader
    }

    /// The keywords that were switched on.
    pub fn keywords(&self) -> impl Iterator<Item = &str> {
        self.keywords.iter().map(String::as_str)
    }

    /// What the shader is given. Changing them uploads nothing and builds no pipeline.
    pub const fn parameters(&self) -> [Vec4; 2] {
        self.parameters
    }

    /// [`CustomMaterial::parameters`], to edit.
    pub const fn parameters_mut(&mut self) -> &mut [Vec4; 2] {
        &mut self.parameters
    }
}

/// The custom materials of a draw list.
#[derive(Clone, Debug, Default)]
pub struct CustomMaterials {
    materials: Registry<CustomMaterial>,
}

impl CustomMaterials {
    /// Adds a material.
    pub fn add(&mut self, material: CustomMaterial) -> CustomMaterialId {
        CustomMaterialId(self.materials.insert(material))
    }

    /// Takes a material out. Drawing what still has it is an error.
    pub fn remove(&mut self, id: CustomMaterialId) -> Option<CustomMaterial> {
        self.materials.remove(id.0)
    }

    /// The material, unless it was removed.
    pub fn get(&self, id: CustomMaterialId) -> Option<&CustomMaterial> {
        self.materials.get(id.0)
    }

    /// The material, to edit or replace.
    pub fn get_mut(&mut self, id: CustomMaterialId) -> Option<&mut CustomMaterial> {
        self.materials.get_mut(id.0)
    }
}
