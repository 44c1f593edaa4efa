//! The built-in shader variants, compiled ahead by `cargo xtask shaders`.
//!
//! `shaders.bin` is a zlib stream of fields, each a little-endian `u32` length and that many
//! bytes. Three fields make a variant:
//!
//! 1. its name: the shader's, then its keywords, as in `image COMBINED GRAYED CLIPPED`;
//! 2. a SPIR-V module with the entry point `vertex_main`;
//! 3. a SPIR-V module with the entry point `fragment_main`.

use std::sync::LazyLock;

use quadrille_draw::Variant;

use crate::error::{Error, Result};

static VARIANTS: LazyLock<Vec<u8>> = LazyLock::new(|| inflate(include_bytes!("shaders.bin")));

/// The SPIR-V of both stages.
pub(crate) struct Program {
    pub(crate) vertex: Vec<u32>,
    pub(crate) fragment: Vec<u32>,
}

pub(crate) fn program(variant: Variant) -> Result<Program> {
    let wanted = format!("{} {variant}", variant.shader_name());
    let found = entries::<3>(&VARIANTS).find(|[name, ..]| *name == wanted.as_bytes());
    let [_, vertex, fragment] = found.ok_or(Error::NoSuchVariant(wanted))?;
    Ok(Program { vertex: words(vertex), fragment: words(fragment) })
}

fn inflate(archive: &[u8]) -> Vec<u8> {
    miniz_oxide::inflate::decompress_to_vec_zlib(archive).unwrap_or_default()
}

fn entries<const FIELDS: usize>(mut rest: &[u8]) -> impl Iterator<Item = [&[u8]; FIELDS]> {
    std::iter::from_fn(move || {
        let mut entry = [&[][..]; FIELDS];
        for field in &mut entry {
            let (length, after) = rest.split_first_chunk()?;
            (*field, rest) = after.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        }
        Some(entry)
    })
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
        assert_eq!(entries::<3>(&VARIANTS).count(), Variant::all().count());
    }
}
