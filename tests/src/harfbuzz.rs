//! Asks HarfBuzz's own program how a text is shaped.

use std::{io::ErrorKind, path::Path, process::Command};

use anyhow::{Context, ensure};
use serde_json::Value;

use crate::{Result, Unavailable};

/// A glyph in design units, with y up.
#[derive(Clone, Copy, Debug)]
pub struct ReferenceGlyph {
    /// Its id in the face.
    pub index: u32,
    /// How far it moves the pen.
    pub advance: i32,
    /// From the pen to where it is drawn.
    pub offset: [i32; 2],
}

/// The glyphs of a text in one script and direction, from left to right.
pub fn hb_shape(font: &Path, text: &str, arguments: &[&str]) -> Result<Vec<ReferenceGlyph>> {
    let codes = Vec::from_iter(text.chars().map(|character| format!("{:x}", u32::from(character))));
    let usual = [
        "--output-format=json",
        "--no-glyph-names",
        "--remove-default-ignorables",
        "--language=und",
    ];
    let mut command = Command::new("hb-shape");
    command.args(usual).args(arguments).arg(format!("--unicodes={}", codes.join(","))).arg(font);
    let output = match command.output() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return Err(
                Unavailable("install hb-shape, which is in libharfbuzz-bin".to_owned()).into()
            );
        }
        output => output?,
    };
    ensure!(output.status.success(), "hb-shape: {}", String::from_utf8_lossy(&output.stderr));
    let read = |glyph: &Value| {
        let number = |key: &str| glyph[key].as_i64().map(|number| number as i32);
        Some(ReferenceGlyph {
            index: number("g")? as u32,
            advance: number("ax")?,
            offset: [number("dx")?, number("dy")?],
        })
    };
    let glyphs: Vec<Value> = serde_json::from_slice(&output.stdout)?;
    glyphs.iter().map(read).collect::<Option<_>>().context("hb-shape left out a field")
}
