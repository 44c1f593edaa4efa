//! Fonts, and the search for their pages.

use std::{
    io::ErrorKind::{IsADirectory, NotADirectory, NotFound},
    path::{Path, PathBuf},
};

use quadrille_draw::Texture;
use quadrille_font::Font;
use quadrille_scene::{BitmapFont, FontId, Scene};
#[cfg(feature = "outline-fonts")]
use quadrille_text::OutlineFace;

use crate::{AssetError, Loader, picture::PictureFile};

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
        let file = self.read(path)?;
        if quadrille_text::is_outline_font(&file) {
            return outline_face(file, face).map_err(|cause| AssetError::new(path, cause));
        }
        let font = parse(path, &file)?;
        if face != 0 {
            return Err(AssetError::new(path, format!("a BMFont has no face {face}")));
        }
        Ok(FontFile::Bitmap(Box::new(self.with_pages(path, font)?)))
    }

    /// Reads a BMFont with its pages, for a caller who has more to say about them.
    ///
    /// A page is never read from outside the descriptor's folder. If its path leads out, or names
    /// no file, its last component is tried there, and then the descriptor's own name.
    pub fn bitmap_font(&mut self, path: impl AsRef<Path>) -> Result<BitmapFont, AssetError> {
        let font = self.descriptor(&path)?;
        self.with_pages(path.as_ref(), font)
    }

    /// Reads a BMFont's descriptor alone.
    pub fn descriptor(&mut self, path: impl AsRef<Path>) -> Result<Font, AssetError> {
        parse(path.as_ref(), &self.read(path.as_ref())?)
    }

    fn with_pages(&mut self, path: &Path, font: Font) -> Result<BitmapFont, AssetError> {
        if font.pages.is_empty() || font.pages.len() > Texture::MAX_PAGES {
            let (pages, most) = (font.pages.len(), Texture::MAX_PAGES);
            return Err(AssetError::new(
                path,
                format!("it names {pages} pages, not from 1 to {most}"),
            ));
        }
        let on_page = |index: usize, cause: String| {
            AssetError::new(path, cause).at(format_args!("page {index}"))
        };
        let mut files = Vec::new();
        for index in 0..font.pages.len() {
            files.push(self.page(path, &font.pages, index).map_err(|cause| on_page(index, cause))?);
            let sizes = files.iter().map(|file| file.size);
            BitmapFont::check_page_sizes(sizes).map_err(|cause| AssetError::new(path, cause))?;
        }
        let decode = |(index, file): (usize, PictureFile)| {
            self.decode(file).map_err(|cause| on_page(index, cause.to_string()))
        };
        let pages = files.into_iter().enumerate().map(decode).collect::<Result<_, _>>()?;
        Ok(BitmapFont::new(font, pages))
    }

    fn page(
        &mut self,
        descriptor: &Path,
        names: &[String],
        index: usize,
    ) -> Result<PictureFile, String> {
        let candidates = page_paths(descriptor, names, index);
        for path in &candidates {
            match (self.reader)(path) {
                Ok(file) => return PictureFile::new(path, file).map_err(|error| error.to_string()),
                Err(error) if matches!(error.kind(), NotFound | NotADirectory | IsADirectory) => {}
                Err(error) => return Err(AssetError::new(path, error).to_string()),
            }
        }
        let tried: Vec<_> = candidates.iter().map(|path| path.display().to_string()).collect();
        Err(format!("`{}` is not in the font's folder; tried {}", names[index], tried.join(", ")))
    }
}

#[cfg(feature = "outline-fonts")]
fn outline_face(file: Vec<u8>, index: u32) -> Result<FontFile, quadrille_text::FaceError> {
    Ok(FontFile::Outline(Box::new(OutlineFace::new(file, index)?)))
}

#[cfg(not(feature = "outline-fonts"))]
fn outline_face(_file: Vec<u8>, _index: u32) -> Result<FontFile, &'static str> {
    Err("a TrueType or OpenType font needs the `outline-fonts` feature")
}

fn parse(path: &Path, file: &[u8]) -> Result<Font, AssetError> {
    if quadrille_text::is_outline_font(file) {
        let cause = "this is a TrueType or OpenType font, where a BMFont descriptor is needed";
        return Err(AssetError::new(path, cause));
    }
    if file.starts_with(b"\x89PNG") {
        return Err(AssetError::new(path, "this is a picture: give the descriptor that names it"));
    }
    Font::parse(file).map_err(|cause| AssetError::new(path, cause))
}

/// Where a page may be, best first. Generators write paths of any system, so `\` parts them too.
fn page_paths(descriptor: &Path, names: &[String], index: usize) -> Vec<PathBuf> {
    let folder = descriptor.parent().unwrap_or(Path::new(""));
    let parts: Vec<_> = names[index].split(['/', '\\']).filter(|&part| part != ".").collect();
    // An empty part is a root, and a colon a drive. Windows drops dots and spaces at the end.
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
