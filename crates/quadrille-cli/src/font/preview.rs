//! `quadrille font preview`.

use std::{collections::BTreeSet, path::PathBuf};

use anyhow::{Context, Result, bail, ensure};
use quadrille::{
    Color, FontId, Image, Label, Loader, Node, NodeId, Scene, Texture, View,
    assets::FontFile,
    draw::{Picture, Sampling},
    text::LayoutOptions,
};

use crate::{embedded, picture::PictureOutput};

const BACKGROUND: Color = Color::hex(0x3a4456);
const CAPTION: Color = Color::hex(0xb4c0d4);
const MARGIN: f32 = 16.0;
/// The width of one channel's picture; four of them span the sheet.
const PANEL: f32 = 256.0;
const WIDTH: f32 = 4.0 * PANEL + 3.0 * MARGIN;
const PANGRAM: &str = "The quick brown fox jumps over the lazy dog. AVATAR 0123456789";
/// How many characters stand for a font that has more.
const SAMPLE_LENGTH: usize = 200;
const OUTLINE_FONT_SIZE: f32 = 32.0;

#[derive(clap::Args)]
pub(crate) struct Preview {
    /// A BMFont with its pages, or a TTF, OTF or TTC file.
    font: PathBuf,
    /// The text to show [default: a pangram and a sample of the font's characters].
    #[arg(long, allow_hyphen_values = true)]
    text: Option<String>,
    /// The text size [default: a BMFont's own, or 32].
    #[arg(long, value_name = "PX", value_parser = clap::value_parser!(u16).range(1..=1024))]
    size: Option<u16>,
    /// The page whose channels are shown.
    #[arg(long, value_name = "INDEX", default_value_t = 0)]
    page: usize,
    /// Which face of a TTC file.
    #[arg(long, value_name = "INDEX", default_value_t = 0)]
    face: u32,
    #[command(flatten)]
    picture: PictureOutput,
}

impl Preview {
    pub(super) fn run(self) -> Result<()> {
        let file = Loader::new().font_file(&self.font, self.face)?;
        let in_file = || self.font.display().to_string();
        let mut sheet = self.compose(file).with_context(in_file)?;
        let view = View::new((WIDTH + 2.0 * MARGIN) as u32, sheet.bottom as u32);
        self.picture.write(
            self.picture.start()?,
            &self.font,
            sheet.scene.build(view).with_context(in_file)?,
            BACKGROUND,
        )
    }

    fn compose(&self, file: FontFile) -> Result<Sheet> {
        let mut scene = Scene::new();
        let captions = embedded::loader().font(&mut scene, embedded::FONT)?;
        let (characters, own_size, page, font): (BTreeSet<char>, _, _, _) = match file {
            FontFile::Bitmap(font) => {
                let (descriptor, pages) = (font.font(), font.pages());
                let last = pages.len().saturating_sub(1);
                ensure!(
                    self.page <= last,
                    "its last page is {last}, so it has no page {}",
                    self.page
                );
                let page = pages.get(self.page).cloned();
                (descriptor.characters().collect(), descriptor.size(), page, scene.add_font(*font)?)
            }
            FontFile::Outline(_) if self.page > 0 => {
                bail!("a TrueType or OpenType font has no pages")
            }
            FontFile::Outline(face) => (
                face.characters().collect(),
                OUTLINE_FONT_SIZE,
                None,
                scene.add_outline_font(*face),
            ),
            _ => bail!("this kind of font cannot be shown"),
        };
        let size = self.size.map_or(own_size, f32::from);
        let content = scene.font_content(font).map(|content| format!(", drawn as {content}"));
        let mut sheet = Sheet { scene, captions, bottom: MARGIN };
        let (count, content) = (characters.len(), content.unwrap_or_default());
        sheet.bottom +=
            sheet.caption(MARGIN, &format!("{count} characters at {size} px{content}"))?;

        let text = self.text.clone().unwrap_or_else(|| specimen(&characters));
        let layout = LayoutOptions::default().with_size(size).with_width(WIDTH);
        let label = Label::new(font, text).with_layout(layout);
        let height = sheet.scene.measure(&label)?.size()[1];
        sheet.place(MARGIN, Node::text(label))?;
        sheet.bottom += height.ceil() + MARGIN;
        if let Some(page) = page {
            sheet.channels(self.page, &page)?;
        }
        Ok(sheet)
    }
}

/// The pangram if the font has it, then characters from all over the font.
fn specimen(characters: &BTreeSet<char>) -> String {
    let is_seen = |character: &&char| !character.is_control() && !character.is_whitespace();
    let step = characters.len().div_ceil(SAMPLE_LENGTH).max(1);
    let sample: Vec<_> =
        characters.iter().filter(is_seen).step_by(step).map(char::to_string).collect();
    let has_pangram = PANGRAM.chars().filter(|&c| c != ' ').all(|c| characters.contains(&c));
    // Zero-width spaces let the sample wrap anywhere.
    let sample = sample.join("\u{200b}");
    if has_pangram { format!("{PANGRAM}\n{sample}") } else { sample }
}

/// A picture that grows downward.
struct Sheet {
    scene: Scene,
    captions: FontId,
    bottom: f32,
}

impl Sheet {
    fn place(&mut self, left: f32, node: Node) -> Result<()> {
        self.scene.add(NodeId::ROOT, node.with_position([left, self.bottom]))?;
        Ok(())
    }

    /// Returns the height that it takes.
    fn caption(&mut self, left: f32, text: &str) -> Result<f32> {
        let label =
            Label::new(self.captions, text).with_layout(LayoutOptions::default().with_size(16.0));
        self.place(left, Node::text(label).with_color(CAPTION))?;
        Ok(28.0)
    }

    /// Each channel of a page in grey, side by side.
    fn channels(&mut self, index: usize, page: &Texture) -> Result<()> {
        let left = |channel: usize| MARGIN + channel as f32 * (PANEL + MARGIN);
        let mut caption_height = 0.0;
        for (channel, name) in ["red", "green", "blue", "alpha"].into_iter().enumerate() {
            caption_height = self.caption(left(channel), &format!("page {index}: {name}"))?;
        }
        self.bottom += caption_height;

        let scale = PANEL / page.uv_size().max_element();
        let size = page.uv_size() * scale;
        let sampling = if scale < 1.0 { Sampling::Mipmapped } else { Sampling::Nearest };
        for channel in 0..4 {
            let grey = Picture::from_fn(page.size(), |x, y| {
                let level = page.texel(0, x as i32, y as i32).to_array()[channel];
                Color::rgba(level, level, level, 255)
            });
            let texture = self.scene.add_texture(Texture::try_from(grey)?.with_sampling(sampling));
            self.place(left(channel), Node::image(Image::new(texture).with_size(size)))?;
        }
        self.bottom += size.y.ceil() + MARGIN;
        Ok(())
    }
}
