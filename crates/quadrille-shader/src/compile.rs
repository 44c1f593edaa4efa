//! Validates a variant and compiles it to SPIR-V with naga.

use std::error::Error;

use naga::{
    back::{pipeline_constants::process_overrides, spv},
    proc::{BoundsCheckPolicies, BoundsCheckPolicy},
    valid::{Capabilities, ModuleInfo, ValidationFlags, Validator},
};

use crate::{KeywordSet, ShaderError, ShaderSource, expand::Expansion};

/// The pipeline stage of an entry point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// `@vertex`.
    Vertex,
    /// `@fragment`.
    Fragment,
    /// `@compute`.
    Compute,
}

/// One entry point of one variant, as a SPIR-V 1.3 module of its own.
///
/// Clip space is Vulkan's, with y down. `var<immediate>` becomes a push constant block, and every
/// array index is clamped to its array. An `override` takes its default. Keep the coordinates of
/// a `textureLoad` inside the texture: they are not checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EntryPoint {
    name: String,
    stage: Stage,
    spirv: Vec<u32>,
}

impl EntryPoint {
    /// The function's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its stage.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// The module.
    pub fn spirv(&self) -> &[u32] {
        &self.spirv
    }
}

impl ShaderSource {
    /// Validates one variant and compiles each of its entry points.
    pub fn compile(&self, keywords: &KeywordSet) -> Result<Vec<EntryPoint>, ShaderError> {
        self.expansion(keywords)?.compile()
    }
}

impl Expansion<'_> {
    pub(crate) fn compile(&self) -> Result<Vec<EntryPoint>, ShaderError> {
        let (module, info) = self.validated()?;
        let compile =
            |entry| write_spirv(&module, &info, entry).map_err(|cause| self.error_at(None, cause));
        module.entry_points.iter().map(compile).collect()
    }

    pub(crate) fn validated(&self) -> Result<(naga::Module, ModuleInfo), ShaderError> {
        let line_of = |place: naga::SourceLocation| place.line_number as usize;
        let module = naga::front::wgsl::parse_str(&self.wgsl).map_err(|error| {
            self.error_at(error.location(&self.wgsl).map(line_of), error.message())
        })?;
        let capabilities = Capabilities::default() | Capabilities::IMMEDIATES;
        match Validator::new(ValidationFlags::all(), capabilities).validate(&module) {
            Ok(info) => Ok((module, info)),
            Err(error) => {
                // The spans run from the whole function inwards.
                let narrowest = error.spans().last().map(|(span, _)| span.location(&self.wgsl));
                Err(self.error_at(narrowest.map(line_of), with_causes(error.as_inner())))
            }
        }
    }
}

fn write_spirv(
    module: &naga::Module,
    info: &ModuleInfo,
    entry: &naga::EntryPoint,
) -> Result<EntryPoint, String> {
    let stage = match entry.stage {
        naga::ShaderStage::Vertex => Stage::Vertex,
        naga::ShaderStage::Fragment => Stage::Fragment,
        naga::ShaderStage::Compute => Stage::Compute,
        other => return Err(format!("{other:?} shaders are not supported")),
    };
    let options = spv::Options {
        // From 1.5 on, naga's vertex shaders break VUID-StandaloneSpirv-None-10684.
        lang_version: (1, 3),
        // The default flips y, and differs between debug and release builds.
        flags: spv::WriterFlags::empty(),
        bounds_check_policies: BoundsCheckPolicies {
            index: BoundsCheckPolicy::Restrict,
            buffer: BoundsCheckPolicy::Restrict,
            // naga's check of a `textureLoad` crashes Mali's compiler.
            image_load: BoundsCheckPolicy::Unchecked,
            ..Default::default()
        },
        ..Default::default()
    };
    // This also drops all that the entry point does not reach.
    let only = Some((entry.stage, entry.name.as_str()));
    let (module, info) = process_overrides(module, info, only, &Default::default())
        .map_err(|error| with_causes(&error))?;
    let spirv =
        spv::write_vec(&module, &info, &options, None).map_err(|error| with_causes(&error))?;
    Ok(EntryPoint { name: entry.name.clone(), stage, spirv })
}

fn with_causes(error: &dyn Error) -> String {
    let chain = std::iter::successors(Some(error), |&error| error.source());
    chain.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}
