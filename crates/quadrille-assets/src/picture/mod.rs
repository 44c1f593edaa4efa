//! PNG, JPEG, TGA, DDS and KTX2 files.

mod dds;
mod ktx;
mod stored;

use std::{
    io::{self, Cursor},
    path::{Path, PathBuf},
};

use image::{
    ExtendedColorType, ImageEncoder, ImageError, ImageFormat, ImageReader, codecs::png::PngEncoder,
};
use quadrille_draw::{Compression, TexelFormat, Texture};

use crate::{AssetError, Budget, Loader};
use {
    dds::Dds,
    ktx::Ktx,
    stored::{Container, Format},
};

const CUT_SHORT: &str = "the picture is cut short";

impl Loader {
    /// The most texels of a picture: as many as 8192×8192.
    pub const MAX_PICTURE_TEXELS: u64 = 1 << 26;

    /// Reads a PNG, JPEG, TGA, DDS or KTX2 file as a colour texture that is named after it. The texels
    /// are those of the file: nothing is premultiplied, so a packed font's page survives.
    ///
    /// It stays compressed if [`Loader::with_compression`] allows its format. Otherwise BC is decoded,
    /// and any other compression is an error.
    pub fn texture(&mut self, path: impl AsRef<Path>) -> Result<Texture, AssetError> {
        self.open_picture(path.as_ref(), &mut Budget::default())?.load()
    }
}

/// The first step of loading a picture, for formats that name many.
pub trait BudgetedLoad {
    /// Reads a picture's file, and charges for decoding it.
    fn open_picture(&mut self, path: &Path, budget: &mut Budget)
    -> Result<PictureFile, AssetError>;
}

impl BudgetedLoad for Loader {
    fn open_picture(
        &mut self,
        path: &Path,
        budget: &mut Budget,
    ) -> Result<PictureFile, AssetError> {
        let file = PictureFile::new(path, self.read(path)?, budget)?;
        Ok(PictureFile { compression: self.compression.clone(), ..file })
    }
}

/// Rows of RGBA as a PNG file: a rendered `Picture`, or a page of a `PackedFont`.
///
/// ```
/// use quadrille_assets::{Loader, encode_png};
///
/// let file = encode_png([2, 1], &[255, 0, 0, 0, 0, 0, 255, 255])?;
/// let texture = Loader::with_reader(move |_| Ok(file.clone())).texture("page.png")?;
/// assert_eq!(texture.texels(), [255, 0, 0, 0, 0, 0, 255, 255]);
/// assert!(encode_png([2, 2], &[0; 8]).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the picture is empty, or `rgba` is not four bytes for each of its pixels.
pub fn encode_png([width, height]: [u32; 2], rgba: &[u8]) -> io::Result<Vec<u8>> {
    if rgba.is_empty() || rgba.len() as u128 != 4 * u128::from(width) * u128::from(height) {
        let cause = format!("{} bytes are not a picture of {width}×{height}", rgba.len());
        return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
    }
    let mut file = Vec::new();
    let written =
        PngEncoder::new(&mut file).write_image(rgba, width, height, ExtendedColorType::Rgba8);
    written.map(|()| file).map_err(io::Error::other)
}

/// A picture of which only the header has been read. Its size is within the limits.
#[derive(Debug)]
pub struct PictureFile {
    path: PathBuf,
    bytes: Vec<u8>,
    kind: Kind,
    /// The families that may stay compressed.
    compression: Vec<Compression>,
    pub(crate) size: [u32; 2],
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Image(ImageFormat),
    Dds,
    Ktx,
}

impl PictureFile {
    pub(crate) fn new(
        path: &Path,
        bytes: Vec<u8>,
        budget: &mut Budget,
    ) -> Result<Self, AssetError> {
        let fail = |cause: String| AssetError::new(path, cause);
        let kind = match bytes[..] {
            [0x89, b'P', b'N', b'G', ..] => Kind::Image(ImageFormat::Png),
            [0xff, 0xd8, 0xff, ..] => Kind::Image(ImageFormat::Jpeg),
            [b'D', b'D', b'S', b' ', ..] => Kind::Dds,
            [0xab, b'K', b'T', b'X', b' ', b'2', ..] => Kind::Ktx,
            // TGA has no signature, but few values are valid for its palette flag and its type.
            [_, 0 | 1, 1..=3 | 9..=11, ..] => Kind::Image(ImageFormat::Tga),
            _ => return Err(fail("this is not a PNG, JPEG, TGA, DDS or KTX2 picture".to_owned())),
        };
        let size = match kind {
            Kind::Image(format) => {
                reader(&bytes, format).into_dimensions().map(Into::into).map_err(describe)
            }
            Kind::Dds => dds::size(&bytes),
            Kind::Ktx => Ktx::new(&bytes).map(|file| file.size()),
        };
        let size @ [width, height] = size.map_err(fail)?;
        Texture::check_size(size).map_err(|error| fail(error.to_string()))?;
        let texels = u64::from(width) * u64::from(height);
        if texels > Loader::MAX_PICTURE_TEXELS {
            let side = Loader::MAX_PICTURE_TEXELS.isqrt();
            return Err(fail(format!(
                "{width}×{height} is more texels than the limit of {side}×{side}"
            )));
        }
        if texels > bytes.len() as u64 * most_texels_per_byte(kind) {
            return Err(fail(CUT_SHORT.to_owned()));
        }
        budget.charge(path, bytes.len() as u64 + 4 * texels)?;
        Ok(Self { path: path.to_owned(), bytes, kind, compression: Vec::new(), size })
    }

    /// A colour texture that is named after the file, and that the CPU can read.
    pub fn decode(self) -> Result<Texture, AssetError> {
        Self { compression: Vec::new(), ..self }.load()
    }

    /// [`PictureFile::decode`], unless the loader lets its format stay compressed.
    pub(crate) fn load(self) -> Result<Texture, AssetError> {
        let texture = match self.kind {
            Kind::Image(format) => {
                let decoded = reader(&self.bytes, format).decode().map_err(describe);
                decoded.and_then(|picture| self.of_rgba(picture.into_rgba8().into_raw()))
            }
            Kind::Dds => Dds::new(&self.bytes).and_then(|file| self.of_levels(&file)),
            Kind::Ktx => Ktx::new(&self.bytes).and_then(|file| self.of_levels(&file)),
        };
        let name = self.path.file_stem().unwrap_or_default().to_string_lossy();
        Ok(texture.map_err(|cause| AssetError::new(&self.path, cause))?.with_name(name))
    }

    fn of_rgba(&self, rgba: Vec<u8>) -> Result<Texture, String> {
        Texture::new(self.size, TexelFormat::Color, rgba).map_err(|cause| cause.to_string())
    }

    fn of_levels(&self, file: &impl Container) -> Result<Texture, String> {
        let (size, most) = (self.size, self.size[0].max(self.size[1]).ilog2() + 1);
        match file.format() {
            Format::Color(format) if self.compression.contains(&format.compression()) => {
                let levels =
                    (0..file.level_count().clamp(1, most)).map(|level| file.level(size, level));
                let blocks = levels.collect::<Result<Vec<_>, _>>()?.concat();
                Texture::compressed(size, format, blocks).map_err(|cause| cause.to_string())
            }
            format => self.of_rgba(format.decode(&file.level(size, 0)?, size)?),
        }
    }
}

/// The best that each format can compress. A file that is too short for the size in its header is
/// refused before memory is allocated for that size.
fn most_texels_per_byte(kind: Kind) -> u64 {
    match kind {
        // Deflate's 1,032 to 1, on texels of one bit.
        Kind::Image(ImageFormat::Png) => 1032 * 8,
        // One bit for each block of 8×8.
        Kind::Image(ImageFormat::Jpeg) => 64 * 8,
        // Its levels take memory only as they are inflated.
        Kind::Ktx => Loader::MAX_PICTURE_TEXELS,
        // TGA's run of 128 in two bytes, which is more than DDS has.
        _ => 64,
    }
}

fn reader(bytes: &[u8], format: ImageFormat) -> ImageReader<Cursor<&[u8]>> {
    ImageReader::with_format(Cursor::new(bytes), format)
}

fn describe(error: ImageError) -> String {
    match error {
        // Bytes in memory can fail to be read in only one way.
        ImageError::IoError(_) => CUT_SHORT.to_owned(),
        other => other.to_string(),
    }
}
