//! PNG, TGA and DDS files.

mod dds;

use std::path::Path;

use image::ImageFormat;
use quadrille_draw::{TexelFormat, Texture};

use crate::{AssetError, Loader};

impl Loader {
    /// Reads a PNG, TGA or DDS file as a colour texture that is named after it. The texels are
    /// those of the file: nothing is premultiplied, so a packed font's page survives.
    pub fn texture(&mut self, path: impl AsRef<Path>) -> Result<Texture, AssetError> {
        let path = path.as_ref();
        decode(path, &self.read(path)?)
    }
}

pub(crate) fn decode(path: &Path, file: &[u8]) -> Result<Texture, AssetError> {
    let with_image = |format| {
        let rgba = image::load_from_memory_with_format(file, format);
        let rgba = rgba.map_err(|error| error.to_string())?.into_rgba8();
        Ok(([rgba.width(), rgba.height()], rgba.into_raw()))
    };
    let decoded = match file {
        [0x89, b'P', b'N', b'G', ..] => with_image(ImageFormat::Png),
        [b'D', b'D', b'S', b' ', ..] => dds::decode(file),
        // TGA has no signature, but few values are valid for its palette flag and its type.
        [_, 0 | 1, 1..=3 | 9..=11, ..] => with_image(ImageFormat::Tga),
        _ => Err("this is not a PNG, TGA or DDS picture".to_owned()),
    };
    let (size, rgba) = decoded.map_err(|cause| AssetError::new(path, cause))?;
    let texture = Texture::new(size, TexelFormat::Color, rgba);
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    Ok(texture.map_err(|cause| AssetError::new(path, cause))?.with_name(name))
}
