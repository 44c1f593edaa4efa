//! PNG, JPEG, TGA and DDS files.

mod dds;

use std::{
    io::{self, Cursor},
    path::{Path, PathBuf},
};

use image::{
    ExtendedColorType, ImageEncoder, ImageError, ImageFormat, ImageReader, codecs::png::PngEncoder,
};
use quadrille_draw::{TexelFormat, Texture};

use crate::{AssetError, Budget, Loader};

const CUT_SHORT: &str = "the picture is cut short";

impl Loader {
    /// The most texels of a picture: as many as 8192×8192.
    pub const MAX_PICTURE_TEXELS: u64 = 1 << 26;

    /// Reads a PNG, JPEG, TGA or DDS file as a colour texture that is named after it. The texels
    /// are those of the file: nothing is premultiplied, so a packed font's page survives.
    pub fn texture(&mut self, path: impl AsRef<Path>) -> Result<Texture, AssetError> {
        self.open_picture(path.as_ref(), &mut Budget::default())?.decode()
    }

    /// Reads a picture's file, and charges for decoding it.
    #[doc(hidden)] // For packages, which name many pictures.
    pub fn open_picture(
        &mut self,
        path: &Path,
        budget: &mut Budget,
    ) -> Result<PictureFile, AssetError> {
        PictureFile::new(path, self.read(path)?, budget)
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
    /// None for DDS.
    format: Option<ImageFormat>,
    pub(crate) size: [u32; 2],
}

impl PictureFile {
    pub(crate) fn new(
        path: &Path,
        bytes: Vec<u8>,
        budget: &mut Budget,
    ) -> Result<Self, AssetError> {
        let fail = |cause: String| AssetError::new(path, cause);
        let format = match bytes[..] {
            [0x89, b'P', b'N', b'G', ..] => Some(ImageFormat::Png),
            [0xff, 0xd8, 0xff, ..] => Some(ImageFormat::Jpeg),
            [b'D', b'D', b'S', b' ', ..] => None,
            // TGA has no signature, but few values are valid for its palette flag and its type.
            [_, 0 | 1, 1..=3 | 9..=11, ..] => Some(ImageFormat::Tga),
            _ => return Err(fail("this is not a PNG, JPEG, TGA or DDS picture".to_owned())),
        };
        let size = match format {
            Some(format) => {
                reader(&bytes, format).into_dimensions().map(Into::into).map_err(describe)
            }
            None => dds::size(&bytes),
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
        if texels > bytes.len() as u64 * most_texels_per_byte(format) {
            return Err(fail(CUT_SHORT.to_owned()));
        }
        budget.charge(path, bytes.len() as u64 + 4 * texels)?;
        Ok(Self { path: path.to_owned(), bytes, format, size })
    }

    /// A colour texture that is named after the file.
    pub fn decode(self) -> Result<Texture, AssetError> {
        let Self { path, bytes, format, size } = self;
        let rgba = match format.map(|format| reader(&bytes, format).decode()) {
            Some(decoded) => {
                decoded.map(|picture| picture.into_rgba8().into_raw()).map_err(describe)
            }
            None => dds::decode(&bytes, size),
        };
        let rgba = rgba.map_err(|cause| AssetError::new(&path, cause))?;
        let texture = Texture::new(size, TexelFormat::Color, rgba);
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        Ok(texture.map_err(|cause| AssetError::new(&path, cause))?.with_name(name))
    }
}

/// The best that each format can compress, so that no memory is taken on a header's word alone.
fn most_texels_per_byte(format: Option<ImageFormat>) -> u64 {
    match format {
        // Deflate's 1,032 to 1, on texels of one bit.
        Some(ImageFormat::Png) => 1032 * 8,
        // One bit for each block of 8×8.
        Some(ImageFormat::Jpeg) => 64 * 8,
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
