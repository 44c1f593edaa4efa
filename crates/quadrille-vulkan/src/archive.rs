//! The built-in shaders, compiled ahead by `cargo xtask shaders`.
//!
//! `shaders.bin` is a zlib stream of files, each a name and then its contents. Both are a
//! little-endian `u32` length and that many bytes. The files are:
//!
//! - for each variant, as in `image COMBINED GRAYED CLIPPED.vert` and `.frag`, a SPIR-V module with
//!   the entry point `vertex_main` or `fragment_main`;
//! - the same for `blur MEAN` and `blur GAUSSIAN`;
//! - the sources, as in `quad.wgsl`, for custom shaders to be compiled with.

use std::sync::LazyLock;

use quadrille_draw::Variant;

use crate::error::{Error, Result};

const HEADER_WORDS: usize = 5;
/// The opcode of `OpConstant`.
const CONSTANT: u32 = 43;

/// The SPIR-V of both stages.
pub(crate) struct Program {
    pub(crate) vertex: Vec<u32>,
    pub(crate) fragment: Vec<u32>,
}

impl Program {
    /// Sets `fixed_options` of `shaders/tables.wgsl`, which is found by its value.
    pub(crate) fn specialized(mut self, options: u32) -> Self {
        const MARKER: u32 = 0x4649_5845;
        for module in [&mut self.vertex, &mut self.fragment] {
            let mut at = HEADER_WORDS;
            while let Some(&first) = module.get(at) {
                // An instruction's first word has its length above and its opcode below.
                let length = (first as usize >> 16).max(1);
                if let (CONSTANT, Some([_, _, _, value @ MARKER])) =
                    (first & 0xffff, module.get_mut(at..at + length))
                {
                    *value = options;
                }
                at += length;
            }
        }
        self
    }
}

pub(crate) fn program(variant: Variant) -> Result<Program> {
    named(format!("{} {variant}", variant.shader_name()))
}

pub(crate) fn named(name: String) -> Result<Program> {
    let stage = |extension| find(&format!("{name}.{extension}")).map(words);
    let (vertex, fragment) =
        stage("vert").zip(stage("frag")).ok_or(Error::NoSuchVariant { name })?;
    Ok(Program { vertex, fragment })
}

/// The text of a file of `shaders/`.
#[cfg(feature = "custom-shaders")]
pub(crate) fn source(name: &str) -> Option<&'static str> {
    str::from_utf8(find(name)?).ok()
}

fn find(wanted: &str) -> Option<&'static [u8]> {
    files().find_map(|(name, contents)| (name == wanted.as_bytes()).then_some(contents))
}

fn files() -> impl Iterator<Item = (&'static [u8], &'static [u8])> {
    static INFLATED: LazyLock<Vec<u8>> = LazyLock::new(|| {
        miniz_oxide::inflate::decompress_to_vec_zlib(include_bytes!("shaders.bin"))
            .unwrap_or_default()
    });
    let mut rest = &INFLATED[..];
    let mut field = move || {
        let (length, after) = rest.split_first_chunk()?;
        let (field, after) = after.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        rest = after;
        Some(field)
    };
    std::iter::from_fn(move || Some((field()?, field()?)))
}

fn words(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_archive_holds_exactly_the_variants() {
        const SPIRV_MAGIC: u32 = 0x0723_0203;
        for variant in Variant::all() {
            let Program { vertex, fragment } = program(variant).unwrap();
            assert_eq!([vertex[0], fragment[0]], [SPIRV_MAGIC; 2]);
        }
        let modules = files().filter(|(name, _)| !name.ends_with(b".wgsl"));
        assert_eq!(
            modules.count(),
            2 * (Variant::all().count() + ["blur MEAN", "blur GAUSSIAN"].len())
        );
    }

    /// The name of each module, and its instructions as opcodes and operands.
    fn modules() -> impl Iterator<Item = (String, Vec<(u32, Vec<u32>)>)> {
        files().filter(|(name, _)| !name.ends_with(b".wgsl")).map(|(name, bytes)| {
            let module = words(bytes);
            let mut instructions = Vec::new();
            let mut rest = &module[HEADER_WORDS..];
            while let Some(&first) = rest.first() {
                let instruction;
                (instruction, rest) = rest.split_at(first as usize >> 16);
                instructions.push((first & 0xffff, instruction[1..].to_vec()));
            }
            (name.escape_ascii().to_string(), instructions)
        })
    }

    /// `spirv-val` 2023.1 does not check this, and newer validation layers do.
    #[test]
    fn a_constant_vector_has_elements_of_its_own_type() {
        const TYPE_VECTOR: u32 = 23;
        const CONSTANT_COMPOSITE: u32 = 44;
        for (name, instructions) in modules() {
            let mut scalar_types = std::collections::HashMap::new();
            for (opcode, operands) in instructions {
                match (opcode, &operands[..]) {
                    (TYPE_VECTOR, &[id, scalar, ..]) | (CONSTANT, &[scalar, id, ..]) => {
                        scalar_types.insert(id, scalar);
                    }
                    (CONSTANT_COMPOSITE, &[vector, _, element, ..]) => {
                        let types = scalar_types.get(&vector).zip(scalar_types.get(&element));
                        assert!(types.is_none_or(|(one, other)| one == other), "{name}");
                    }
                    _ => {}
                }
            }
        }
    }

    /// Each of these is reported to crash a phone's compiler, or to be compiled wrongly.
    #[test]
    fn no_module_has_a_pattern_that_mali_or_adreno_gets_wrong() {
        const EXTENDED_INSTRUCTION: u32 = 12;
        const UNPACK_UNORM_4X8: u32 = 64;
        // Matrix, image, sampler and sampled image.
        const AWKWARD_TYPES: std::ops::RangeInclusive<u32> = 24..=27;
        const TYPE_POINTER: u32 = 32;
        const FUNCTION_PARAMETER: u32 = 55;
        // naga's bounds check of a load begins with it. Only `RESAMPLED` needs it for its own sake.
        const IMAGE_QUERY_LEVELS: u32 = 106;
        for (name, instructions) in modules() {
            let mut awkward = Vec::new();
            let mut parameters = 0;
            for (opcode, operands) in instructions {
                match (opcode, &operands[..]) {
                    (_, &[id, ..]) if AWKWARD_TYPES.contains(&opcode) => awkward.push(id),
                    (TYPE_POINTER, &[id, _, to]) if awkward.contains(&to) => awkward.push(id),
                    (FUNCTION_PARAMETER, [kind, ..]) => {
                        assert!(!awkward.contains(kind), "{name}");
                        parameters += 1;
                    }
                    (EXTENDED_INSTRUCTION, &[_, _, _, UNPACK_UNORM_4X8, ..]) => panic!("{name}"),
                    (IMAGE_QUERY_LEVELS, _) => assert!(name.ends_with("RESAMPLED.frag"), "{name}"),
                    _ => {}
                }
            }
            // The blur's vertex stage has no function and no texture.
            let is_bare = name.starts_with("blur") && name.ends_with(".vert");
            assert!(is_bare || parameters > 0 && !awkward.is_empty(), "{name}");
        }
    }
}
