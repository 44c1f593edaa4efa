//! `cargo xtask shaders`. The archive's format is described where it is read, in
//! `quadrille-vulkan/src/archive.rs`.

use std::{
    collections::BTreeMap,
    fs,
    io::{self, Write},
    path::Path,
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use miniz_oxide::{deflate::compress_to_vec_zlib, inflate::decompress_to_vec_zlib};
use quadrille_shader::{ShaderSource, Stage};

use crate::tools;

const SHADERS: [&str; 3] = ["image", "text", "blur"];
/// No built-in shader includes it, but custom ones are compiled with it.
const CUSTOM_INTERFACE: &str = "custom.wgsl";
const ARCHIVE: &str = "crates/quadrille-vulkan/src/shaders.bin";

pub fn run(check: bool) -> Result<()> {
    tools::ensure(&[tools::SPIRV_VAL])?;
    let archive = compile_all()?;
    let stored = fs::read(ARCHIVE).ok().and_then(|bytes| decompress_to_vec_zlib(&bytes).ok());
    if stored.as_ref() == Some(&archive) {
        println!("{ARCHIVE} is up to date");
        return Ok(());
    }
    ensure!(!check, "{ARCHIVE} is stale: run `cargo xtask shaders`");
    fs::write(ARCHIVE, compress_to_vec_zlib(&archive, 9)).context(ARCHIVE)?;
    println!("wrote {ARCHIVE}");
    Ok(())
}

fn compile_all() -> Result<Vec<u8>> {
    let mut archive = Vec::new();
    let mut add = |name: &str, contents: &[u8]| {
        for field in [name.as_bytes(), contents] {
            archive.extend((field.len() as u32).to_le_bytes());
            archive.extend(field);
        }
    };
    let mut sources = BTreeMap::new();
    sources.insert(CUSTOM_INTERFACE.to_owned(), read_source(Path::new(CUSTOM_INTERFACE))?);
    println!("{:<7}{:<56}{:>10}{:>12}", "shader", "keywords", "vertex B", "fragment B");
    for shader in SHADERS {
        let source = ShaderSource::load_with(format!("{shader}.wgsl"), |file| {
            let text = read_source(file)?;
            sources.insert(file.display().to_string(), text.clone());
            Ok(text)
        })?;
        for keywords in source.keyword_sets() {
            let name = format!("{shader} {keywords}");
            let entry_points = source.compile(keywords)?;
            let module = |stage| -> Result<Vec<u8>> {
                let entry = entry_points.iter().find(|entry| entry.stage() == stage);
                let words =
                    entry.with_context(|| format!("{name} has no {stage:?} stage"))?.spirv();
                let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
                validate(&bytes).with_context(|| format!("the {stage:?} stage of {name}"))?;
                Ok(bytes)
            };
            let (vertex, fragment) = (module(Stage::Vertex)?, module(Stage::Fragment)?);
            println!(
                "{shader:<7}{:<56}{:>10}{:>12}",
                keywords.to_string(),
                vertex.len(),
                fragment.len()
            );
            add(&format!("{name}.vert"), &vertex);
            add(&format!("{name}.frag"), &fragment);
        }
        println!("{shader}: {} sets, all passed by spirv-val", source.keyword_sets().len());
    }
    for (file, text) in &sources {
        add(file, text.as_bytes());
    }
    Ok(archive)
}

/// Line ends are made alike, so that a checkout on Windows gives the same archive.
fn read_source(file: &Path) -> io::Result<String> {
    Ok(fs::read_to_string(Path::new("shaders").join(file))?.replace("\r\n", "\n"))
}

fn validate(spirv: &[u8]) -> Result<()> {
    let mut validator = Command::new("spirv-val")
        .args(["--target-env", "vulkan1.1", "-"])
        .stdin(Stdio::piped())
        .spawn()?;
    validator.stdin.take().context("spirv-val has no input")?.write_all(spirv)?;
    ensure!(validator.wait()?.success(), "spirv-val refuses it");
    Ok(())
}
