//! The files that are built into the program. `art/make.sh` makes them.

use std::io::ErrorKind;

use quadrille::Loader;

/// A channel-packed font of ASCII and the demo's Chinese.
pub(crate) const FONT: &str = "sans.fnt";

/// What that falls back on for the demo's chat.
pub(crate) const FALLBACKS: [&str; 6] =
    ["european.ttf", "arabic.ttf", "hebrew.ttf", "thai.ttf", "devanagari.ttf", "emoji.ttf"];

const FILES: [(&str, &[u8]); 10] = [
    (FALLBACKS[0], include_bytes!("../assets/european.ttf")),
    (FALLBACKS[1], include_bytes!("../assets/arabic.ttf")),
    (FALLBACKS[2], include_bytes!("../assets/hebrew.ttf")),
    (FALLBACKS[3], include_bytes!("../assets/thai.ttf")),
    (FALLBACKS[4], include_bytes!("../assets/devanagari.ttf")),
    (FALLBACKS[5], include_bytes!("../assets/emoji.ttf")),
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
