//! `quadrille font pack`.

use std::{collections::BTreeSet, path::PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use quadrille::{
    assets::{FontFile, Loader, encode_png},
    font::Font,
    scene::BitmapFont,
    text::{OutlineFace, PackOptions, PackedFont, Rasterizer, stand_ins},
};

use super::{
    characters::{Characters, NamedSet},
    convert::Destination,
};
use crate::output;

const DEFAULT_SIZE: u16 = 32;
/// The blocks of Hebrew and Arabic.
const RIGHT_TO_LEFT: std::ops::Range<char> = '\u{590}'..'\u{700}';
/// A longer list of missing characters is cut short.
const MAX_MISSING_SHOWN: usize = 500;

#[derive(clap::Args)]
pub(crate) struct Pack {
    /// A TTF, OTF or TTC file, or a BMFont of one colour.
    font: PathBuf,
    #[command(flatten)]
    destination: Destination,
    /// Pixels to the em [default: 32; a BMFont keeps its size].
    #[arg(long, value_name = "PX", value_parser = value_parser!(u16).range(1..=1024))]
    size: Option<u16>,
    /// The width and height of a page.
    #[arg(long, value_name = "PX", default_value_t = 1024, value_parser = value_parser!(u32).range(1..=i64::from(PackedFont::MAX_PAGE_SIZE)))]
    page_size: u32,
    /// Bake an outline of this width.
    #[arg(long, value_name = "PX", default_value_t = 0, value_parser = value_parser!(u8).range(..=64))]
    outline: u8,
    /// Write pages that are white with alpha, which any engine draws.
    #[arg(long)]
    no_channel_pack: bool,
    /// Which face of a TTC file.
    #[arg(long, value_name = "INDEX", default_value_t = 0)]
    face: u32,
    /// The weight of a variable font [default: 400, which is Regular].
    #[arg(long, value_parser = value_parser!(u16).range(1..=1000))]
    weight: Option<u16>,
    /// Another axis of a variable font, such as wdth=75.
    #[arg(long = "axis", value_name = "TAG=VALUE", value_delimiter = ',', value_parser = axis)]
    axes: Vec<(String, f32)>,
    #[command(flatten)]
    characters: Characters,
}

impl Pack {
    pub(super) fn run(self) -> Result<()> {
        let path = &self.destination.output;
        // Many readers end a page's name at a space.
        let name = path.file_stem().unwrap_or_default().to_string_lossy().replace(' ', "_");
        let options = PackOptions::default()
            .with_page_size(self.page_size)
            .with_outline(self.outline)
            .with_channel_pack(!self.no_channel_pack)
            .with_name(name);
        let packed = match Loader::new().font_file(&self.font, self.face)? {
            FontFile::Outline(face) => self.bake(*face, &options)?,
            FontFile::Bitmap(font) => self.repack(*font, &options)?,
            _ => bail!("{}: this kind of font cannot be packed", self.font.display()),
        };

        let font = Font::from(packed.descriptor);
        let descriptor = self.destination.encode(&font)?;
        let bar = progress("pages", packed.pages.len())?;
        let mut files = Vec::new();
        for (name, rgba) in bar.wrap_iter(font.pages.iter().zip(&packed.pages)) {
            files.push((path.with_file_name(name), encode_png([self.page_size; 2], rgba)?));
        }
        bar.finish_and_clear();
        // Last, so that a descriptor never names a page that is not there.
        files.push((path.clone(), descriptor));
        output::write_together(&files)?;

        let (glyphs, pairs, pages) = (font.glyphs.len(), font.kernings.len(), font.pages.len());
        let side = self.page_size;
        let plural = if pages == 1 { "" } else { "s" };
        output::result(format_args!(
            "{}: {glyphs} glyphs and {pairs} kerning pairs on {pages} page{plural} of {side}×{side}",
            path.display()
        ))
    }

    fn bake(&self, face: OutlineFace, options: &PackOptions) -> Result<PackedFont> {
        let name = || self.font.display().to_string();
        let weight = self.weight.map(|weight| ("wght", f32::from(weight)));
        let mut axes =
            weight.into_iter().chain(self.axes.iter().map(|(tag, value)| (&**tag, *value)));
        let face = axes
            .try_fold(face, |face, (tag, value)| face.with_axis(tag, value))
            .with_context(name)?;
        let characters = self.choose(NamedSet::Ascii, face.characters().collect())?;
        let bar = progress("glyphs", characters.len())?;
        let size = self.size.unwrap_or(DEFAULT_SIZE);
        let packed = Rasterizer::new(face).bake(&characters, size, options, || bar.inc(1));
        bar.finish_and_clear();
        packed.with_context(name)
    }

    fn repack(&self, font: BitmapFont, options: &PackOptions) -> Result<PackedFont> {
        let name = self.font.display();
        let own_size = font.font().size();
        let keeps_size = self.size.is_none_or(|size| f32::from(size) == own_size);
        ensure!(keeps_size, "{name}: a BMFont keeps its size of {own_size} px; leave out --size");
        ensure!(
            self.weight.is_none() && self.axes.is_empty(),
            "{name}: --weight and --axis are for variable fonts"
        );
        let characters = self.choose(NamedSet::All, font.font().characters().collect())?;
        font.repack(|character| characters.contains(&character), options)
            .with_context(|| name.to_string())
    }

    /// The characters that were asked for and are available, with the joined and mirrored forms that
    /// right-to-left text needs. The others are listed.
    fn choose(&self, default: NamedSet, available: BTreeSet<char>) -> Result<BTreeSet<char>> {
        let wanted = self.characters.collect(default, &available)?;
        let (found, missing): (BTreeSet<_>, BTreeSet<_>) =
            wanted.iter().partition(|character| available.contains(character));
        let name = self.font.display();
        if !missing.is_empty() {
            let describe =
                |&character: &char| format!("{character} (U+{:04X})", u32::from(character));
            let mut shown: Vec<_> = missing.iter().take(MAX_MISSING_SHOWN).map(describe).collect();
            if missing.len() > shown.len() {
                shown.push(format!("and {} more", missing.len() - shown.len()));
            }
            output::notice(format_args!(
                "warning: {name} lacks {} of the {} characters: {}",
                missing.len(),
                wanted.len(),
                shown.join(", ")
            ));
        }
        ensure!(!found.is_empty(), "{name}: it has none of the characters");
        let needs_forms = found.iter().any(|character| RIGHT_TO_LEFT.contains(character));
        let extra =
            found.iter().filter(|_| needs_forms).flat_map(|&character| stand_ins(character));
        Ok(extra
            .filter(|character| available.contains(character))
            .chain(found.iter().copied())
            .collect())
    }
}

fn axis(text: &str) -> Result<(String, f32), &'static str> {
    let read =
        |(tag, value): (&str, &str)| Some((tag.trim().to_owned(), value.trim().parse().ok()?));
    text.split_once('=').and_then(read).ok_or("expected TAG=VALUE, such as wdth=75")
}

/// A bar on standard error, if that is a terminal.
fn progress(unit: &'static str, total: usize) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} {msg}")?;
    Ok(ProgressBar::new(total as u64).with_style(style).with_message(unit))
}
