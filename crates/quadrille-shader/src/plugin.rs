//! Compiles a user's functions into a host shader, whatever names the two use.
//!
//! WGSL has one scope for a whole module. If the two texts were simply joined, a user's `State`
//! would clash with the host's, and a user's `saturate` would hide WGSL's own from the host. So
//! naga first reads the user's shader alone, where errors have the user's names and lines. Its
//! declarations are given a prefix in naga's IR, and naga writes it out again as WGSL that is safe
//! to join to the host.
//!
//! The two sides meet in an *interface*, which is WGSL that is read together with the user's. Names
//! that begin with `quadrille_` keep their spelling, so the host can call such functions of the
//! interface. For calls the other way, the interface has stubs that are named `quadrille_host_…`,
//! and the host has the real functions. The interface ends with an entry point that calls all that
//! the host will, so that naga checks the user's code for that stage.

use std::path::PathBuf;

use naga::{
    AddressSpace, Handle, Module, PredeclaredType, ShaderStage, Type,
    back::{
        pipeline_constants::process_overrides,
        wgsl::{WriterFlags, write_string},
    },
    valid::ModuleInfo,
};

use crate::{EntryPoint, KeywordSet, ShaderError, ShaderSource, expand::Expansion};

const SHARED_PREFIX: &str = "quadrille_";
const PRIVATE_PREFIX: &str = "quadrille_user_";

/// One variant of a user's shader and its interface, ready to be joined to any host.
#[derive(Debug)]
pub struct Plugin {
    wgsl: String,
    file: PathBuf,
    keywords: KeywordSet,
}

/// Why a shader cannot be a [`Plugin`].
#[derive(Debug)]
pub enum PluginError {
    /// It does not compile.
    Shader(ShaderError),
    /// It has this attribute of a binding or an entry point, which only the host may declare.
    Attribute(&'static str),
}

impl From<ShaderError> for PluginError {
    fn from(error: ShaderError) -> Self {
        Self::Shader(error)
    }
}

impl Plugin {
    /// Checks one variant of `source` against `interface`, and makes its names private.
    pub fn new(
        source: &ShaderSource,
        keywords: &KeywordSet,
        interface: &str,
    ) -> Result<Self, PluginError> {
        let mut expansion = source.expansion(keywords)?;
        expansion.append(interface);
        let (module, info) = expansion.validated()?;
        if let Some(attribute) = host_attribute(&module) {
            return Err(PluginError::Attribute(attribute));
        }
        check_variables(&module, &info, &expansion)?;
        // Each `override` becomes a constant, since naga cannot write one that depends on another.
        let (module, info) = process_overrides(&module, &info, None, &Default::default())
            .map_err(|cause| expansion.error_at(None, cause))?;
        let mut module = module.into_owned();
        module.entry_points.clear();
        make_names_private(&mut module);
        let wgsl = write_wgsl(module, &info).map_err(|cause| expansion.error_at(None, cause))?;
        // Calls to a stub now go to the host's function of that name.
        let wgsl = wgsl.replace("fn quadrille_host_", "fn quadrille_unused_");
        Ok(Self { wgsl, file: expansion.file.to_owned(), keywords: keywords.clone() })
    }

    /// Compiles the entry points of one variant of `host`. An error names the plugin's keyword set.
    pub fn compile_into(
        &self,
        host: &ShaderSource,
        host_keywords: &KeywordSet,
    ) -> Result<Vec<EntryPoint>, ShaderError> {
        let mut joined = host.expansion(host_keywords)?;
        joined.append(&self.wgsl);
        joined.file = &self.file;
        joined.keywords = &self.keywords;
        joined.compile()
    }
}

fn host_attribute(module: &Module) -> Option<&'static str> {
    if module.global_variables.iter().any(|(_, variable)| variable.binding.is_some()) {
        return Some("group");
    }
    let (_of_interface, of_user) = module.entry_points.split_last()?;
    Some(match of_user.first()?.stage {
        ShaderStage::Vertex => "vertex",
        ShaderStage::Fragment => "fragment",
        _ => "compute",
    })
}

/// Refuses the variables that the host's entry points cannot use. naga would refuse a second
/// `var<immediate>` only once the user's lines are no longer known, and lets a `var<workgroup>`
/// through.
fn check_variables(
    module: &Module,
    info: &ModuleInfo,
    expansion: &Expansion,
) -> Result<(), ShaderError> {
    for (handle, variable) in module.global_variables.iter() {
        let mut entry_points = (0..module.entry_points.len()).map(|at| info.get_entry_point(at));
        let is_used = entry_points.any(|uses| !uses[handle].is_empty());
        if is_used && variable.space != AddressSpace::Private {
            let place = module.global_variables.get_span(handle).location(&expansion.wgsl);
            let name = variable.name.as_deref().unwrap_or_default();
            let cause = format!("`{name}` is outside any function, so it must be a `var<private>`");
            return Err(expansion.error_at(Some(place.line_number as usize), cause));
        }
    }
    Ok(())
}

fn make_names_private(module: &mut Module) {
    let private = |name: &String| {
        if name.starts_with(SHARED_PREFIX) {
            name.clone()
        } else {
            format!("{PRIVATE_PREFIX}{name}")
        }
    };
    let functions = module.functions.iter_mut().map(|(_, function)| &mut function.name);
    let constants = module.constants.iter_mut().map(|(_, constant)| &mut constant.name);
    let variables = module.global_variables.iter_mut().map(|(_, variable)| &mut variable.name);
    for name in functions.chain(constants).chain(variables).flatten() {
        *name = private(name);
    }
    let named = module.types.iter().filter_map(|(id, ty)| Some((id, private(ty.name.as_ref()?))));
    for (handle, name) in named.collect::<Vec<_>>() {
        rename_type(module, handle, name);
    }
}

fn rename_type(module: &mut Module, handle: Handle<Type>, name: String) {
    let renamed = Type { name: Some(name), inner: module.types[handle].inner.clone() };
    // `replace` panics if the arena has the new type already.
    if module.types.get(&renamed).is_none() {
        module.types.replace(handle, renamed);
    }
}

/// naga writes the type of every `var`, but WGSL has no name for what `modf` and `frexp` return.
/// Such a variable is given an initial value instead, from which its type is inferred.
fn write_wgsl(mut module: Module, info: &ModuleInfo) -> Result<String, naga::back::wgsl::Error> {
    let mut replacements = Vec::new();
    for (kind, handle) in module.special_types.predeclared_types.clone() {
        let (function, size) = match kind {
            PredeclaredType::ModfResult { size, .. } => ("modf", size),
            PredeclaredType::FrexpResult { size, .. } => ("frexp", size),
            _ => continue,
        };
        let argument = size.map_or("f32".to_owned(), |size| format!("vec{}f", size as u8));
        let name = format!("{SHARED_PREFIX}{function}_{argument}_result");
        replacements.push((format!(": {name};"), format!(" = {function}({argument}());")));
        rename_type(&mut module, handle, name);
    }
    let wgsl = write_string(&module, info, WriterFlags::empty())?;
    Ok(replacements.iter().fold(wgsl, |wgsl, (from, to)| wgsl.replace(from, to)))
}
