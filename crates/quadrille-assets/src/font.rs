//! Fonts, and the search for their pages.

use std::{
    fmt::Display,
    io::ErrorKind::{IsADirectory, NotADirectory, NotFound},
    path::{Path, PathBuf},
};

use quadrille_draw::Texture;
use quadrille_font::Font;
use quadrille_scene::{BitmapFont, FontId, Scene};
#[cfg(feature = "outline-fonts")]
use quadrille_text::OutlineFace;

use crate::{AssetError, Budget, Loader, PictureFile};

/// Charged for every bitmap font: it covers the look-up tables that even the smallest one gets.
const TABLE_BYTES: u64 = 512 << 10;

/// A font of either kind, read but not yet in a scene.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum FontFile {
    /// A BMFont with its pages.
    Bitmap(Box<BitmapFont>),
    /// A face of a TTF, OTF or TTC file.
    #[cfg(feature = "outline-fonts")]
    Outline(Box<OutlineFace>),
}

/// A font whose pages have not been decoded.
pub(crate) enum OpenFont {
    Bitmap(Box<Font>, Vec<PictureFile>),
    #[cfg(feature = "outline-fonts")]
    Outline(Box<OutlineFace>),
}

impl OpenFont {
    pub(crate) fn decode(self, path: &Path) -> Result<FontFile, AssetError> {
        Ok(match self {
            Self::Bitmap(font, pages) => {
                FontFile::Bitmap(Box::new(BitmapFont::new(*font, decode_pages(path, pages)?)))
            }
            #[cfg(feature = "outline-fonts")]
            Self::Outline(face) => FontFile::Outline(face),
        })
    }
}

impl Loader {
    /// Adds a font to a scene: a BMFont in any syntax with its pages or, with the `outline-fonts`
    /// feature, the first face of a TTF, OTF or TTC file.
    pub fn font(
        &mut self,
        scene: &mut Scene,
        path: impl AsRef<Path>,
    ) -> Result<FontId, AssetError> {
        let path = path.as_ref();
        match self.font_file(path, 0)? {
            FontFile::Bitmap(font) => {
                scene.add_font(*font).map_err(|cause| AssetError::new(path, cause))
            }
            #[cfg(feature = "outline-fonts")]
            FontFile::Outline(face) => Ok(scene.add_outline_font(*face)),
        }
    }

    /// Reads a font of either kind, told apart by content. `face` chooses among those of a TTC.
    pub fn font_file(&mut self, path: impl AsRef<Path>, face: u32) -> Result<FontFile, AssetError> {
        let path = path.as_ref();
        self.open_font(path, face, &mut Budget::default())?.decode(path)
    }

    /// Reads a BMFont with its pages, so that its options can be set before it is added to a scene.
    ///
    /// A page is never read from outside the descriptor's folder. If its path leads out, or names
    /// no file, its last component is tried there, and then the descriptor's own name.
    pub fn bitmap_font(&mut self, path: impl AsRef<Path>) -> Result<BitmapFont, AssetError> {
        let path = path.as_ref();
        let budget = &mut Budget::default();
        let font = self.open_descriptor(path, budget)?;
        let pages = self.open_pages(path, &font, budget)?;
        Ok(BitmapFont::new(font, decode_pages(path, pages)?))
    }

    /// Reads a BMFont's descriptor alone.
    pub fn font_without_pages(&mut self, path: impl AsRef<Path>) -> Result<Font, AssetError> {
        self.open_descriptor(path.as_ref(), &mut Budget::default())
    }

    pub(crate) fn open_font(
        &mut self,
        path: &Path,
        face: u32,
        budget: &mut Budget,
    ) -> Result<OpenFont, AssetError> {
        let file = self.read(path)?;
        if quadrille_text::is_outline_font(&file) {
            return open_outline_face(path, file, face, budget);
        }
        let font = parse(path, &file, budget)?;
        if face != 0 {
            return Err(AssetError::new(path, format!("a BMFont has no face {face}")));
        }
        let pages = self.open_pages(path, &font, budget)?;
        Ok(OpenFont::Bitmap(Box::new(font), pages))
    }

    pub(crate) fn open_descriptor(
        &mut self,
        path: &Path,
        budget: &mut Budget,
    ) -> Result<Font, AssetError> {
        parse(path, &self.read_at_most(path, Font::MAX_FILE_BYTES)?, budget)
    }

    fn open_pages(
        &mut self,
        path: &Path,
        font: &Font,
        budget: &mut Budget,
    ) -> Result<Vec<PictureFile>, AssetError> {
        if font.pages.is_empty() || font.pages.len() > Texture::MAX_PAGES {
            let (pages, most) = (font.pages.len(), Texture::MAX_PAGES);
            return Err(AssetError::new(
                path,
                format!("it names {pages} pages, not from 1 to {most}"),
            ));
        }
        let mut files = Vec::new();
        for index in 0..font.pages.len() {
            let page = self.open_page(path, &font.pages, index, budget);
            files.push(page.map_err(|cause| on_page(path, index, cause))?);
            let sizes = files.iter().map(|file| file.size);
            BitmapFont::check_page_sizes(sizes).map_err(|cause| AssetError::new(path, cause))?;
        }
        Ok(files)
    }

    fn open_page(
        &mut self,
        descriptor: &Path,
        names: &[String],
        index: usize,
        budget: &mut Budget,
    ) -> Result<PictureFile, String> {
        let candidates = page_paths(descriptor, names, index);
        for path in &candidates {
            match self.fetch(path, Self::MAX_FILE_BYTES) {
                Ok(file) => {
                    return PictureFile::new(path, file, budget).map_err(|error| error.to_string());
                }
                Err(error) if matches!(error.kind(), NotFound | NotADirectory | IsADirectory) => {}
                Err(error) => return Err(AssetError::new(path, error).to_string()),
            }
        }
        let tried: Vec<_> = candidates.iter().map(|path| path.display().to_string()).collect();
        Err(format!("`{}` is not in the font's folder; tried {}", names[index], tried.join(", ")))
    }
}

fn decode_pages(path: &Path, pages: Vec<PictureFile>) -> Result<Vec<Texture>, AssetError> {
    let decode = |(index, page): (_, PictureFile)| {
        page.decode().map_err(|cause| on_page(path, index, cause))
    };
    pages.into_iter().enumerate().map(decode).collect()
}

fn on_page(path: &Path, index: usize, cause: impl Display) -> AssetError {
    AssetError::new(path, cause).at(format_args!("page {index}"))
}

#[cfg(feature = "outline-fonts")]
fn open_outline_face(
    path: &Path,
    file: Vec<u8>,
    index: u32,
    budget: &mut Budget,
) -> Result<OpenFont, AssetError> {
    let face = OutlineFace::new(file, index).map_err(|cause| AssetError::new(path, cause))?;
    budget.charge(path, face.bytes() as u64)?;
    Ok(OpenFont::Outline(Box::new(face)))
}

#[cfg(not(feature = "outline-fonts"))]
fn open_outline_face(
    path: &Path,
    _: Vec<u8>,
    _: u32,
    _: &mut Budget,
) -> Result<OpenFont, AssetError> {
    Err(AssetError::new(path, "a TrueType or OpenType font needs the `outline-fonts` feature"))
}

fn parse(path: &Path, file: &[u8], budget: &mut Budget) -> Result<Font, AssetError> {
    if quadrille_text::is_outline_font(file) {
        let cause = "this is a TrueType or OpenType font, where a BMFont descriptor is needed";
        return Err(AssetError::new(path, cause));
    }
    if file.starts_with(b"\x89PNG") {
        return Err(AssetError::new(path, "this is a picture: give the descriptor that names it"));
    }
    let font = Font::parse(file).map_err(|cause| AssetError::new(path, cause))?;
    // Each glyph and each pair is indexed, and a scene keeps each glyph again, ready to draw.
    let records = 3 * (size_of_val(&font.glyphs[..]) + size_of_val(&font.kernings[..]));
    budget.charge(path, TABLE_BYTES + file.len().max(records) as u64)?;
    Ok(font)
}

/// Where a page may be, best first. Generators write paths of any system, so `\` is a separator too.
fn page_paths(descriptor: &Path, names: &[String], index: usize) -> Vec<PathBuf> {
    let folder = descriptor.parent().unwrap_or(Path::new(""));
    let parts: Vec<_> = names[index].split(['/', '\\']).filter(|&part| part != ".").collect();
    // An empty part means an absolute path, and a colon a drive. Windows ignores trailing dots and
    // spaces, so a part with nothing else may act as `..`.
    let stays_inside =
        |part: &&str| !part.trim_end_matches(['.', ' ']).is_empty() && !part.contains(':');
    let last = parts.last().copied().filter(stays_inside);

    let mut paths = Vec::new();
    if last.is_some() && parts.iter().all(stays_inside) {
        paths.push(parts.iter().fold(folder.to_owned(), |path, part| path.join(part)));
    }
    paths.extend(last.map(|name| folder.join(name)));
    let stem = descriptor.file_stem().unwrap_or_default().to_string_lossy();
    let extension = last.and_then(|name| name.rsplit_once('.')).map_or("png", |(_, after)| after);
    if names.len() == 1 {
        paths.push(folder.join(format!("{stem}.{extension}")));
    }
    paths.push(folder.join(format!("{stem}_{index}.{extension}")));

    let mut seen = std::collections::HashSet::new();
    paths.retain(|path| seen.insert(path.clone()));
    paths
}
