//! Where the typefaces of the tests are, and Unicode's data.

use std::path::{Path, PathBuf};

use crate::{Result, Unavailable};

/// One of the small files in `tests/fonts`.
pub fn typeface(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fonts").join(name)
}

/// WenQuanYi Micro Hei, which is too large to keep in the repository.
pub fn large_cjk_typeface() -> Result<PathBuf> {
    let debian = "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc";
    installed("QUADRILLE_CJK_FONT", debian, None, "fonts-wqy-microhei")
}

/// A whole Noto or DejaVu font, such as `noto/NotoSans-Regular.ttf`.
pub fn system_typeface(name: &str) -> Result<PathBuf> {
    let packages = "fonts-noto-core, fonts-noto-color-emoji and fonts-dejavu-core";
    installed("QUADRILLE_FONTS", "/usr/share/fonts/truetype", Some(name), packages)
}

/// A file of the Unicode Character Database.
pub fn unicode_data(name: &str) -> Result<PathBuf> {
    installed("QUADRILLE_UNICODE", "/usr/share/unicode", Some(name), "unicode-data")
}

/// `variable` may replace the path that Debian has.
fn installed(variable: &str, debian: &str, file: Option<&str>, packages: &str) -> Result<PathBuf> {
    let mut path = PathBuf::from(std::env::var_os(variable).unwrap_or(debian.into()));
    path.extend(file);
    let advice = format!("install {packages}, or give the path in {variable}");
    if path.exists() { Ok(path) } else { Err(Unavailable(advice).into()) }
}
