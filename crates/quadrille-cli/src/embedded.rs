//! The files that are built into the program. `art/make.sh` makes them.

use std::io::ErrorKind;

use quadrille::Loader;

/// A channel-packed font of ASCII and the demo's Chinese.
pub(crate) const FONT: &str = "sans.fnt";

const FILES: [(&str, &[u8]); 4] = [
    ("atlas.png", include_bytes!("../assets/atlas.png")),
    ("backdrop.png", include_bytes!("../assets/backdrop.png")),
    (FONT, include_bytes!("../assets/sans.fnt")),
    ("sans_0.png", include_bytes!("../assets/sans_0.png")),
];

/// A loader of those files alone.
pub(crate) fn loader() -> Loader {
    Loader::with_reader(|path| {
        let file = FILES.iter().find(|(name, _)| path.as_os_str() == *name);
        file.map(|(_, bytes)| bytes.to_vec()).ok_or_else(|| ErrorKind::NotFound.into())
    })
}
