//! Where the typefaces of the tests are.

use std::path::{Path, PathBuf};

use crate::{Result, Unavailable};

/// One of the small files in `tests/fonts`.
pub fn typeface(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fonts").join(name)
}

/// WenQuanYi Micro Hei, which is too large to keep in the repository.
pub fn large_cjk_typeface() -> Result<PathBuf> {
    let debian = "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc";
    let path = PathBuf::from(std::env::var_os("QUADRILLE_CJK_FONT").unwrap_or(debian.into()));
    let advice = "install fonts-wqy-microhei, or give its path in QUADRILLE_CJK_FONT";
    if path.exists() { Ok(path) } else { Err(Unavailable(advice.to_owned()).into()) }
}
