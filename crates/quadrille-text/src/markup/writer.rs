//! UBB a piece at a time.

use std::fmt;

use super::{CLOSE_ISOLATE, Language, OPEN_ISOLATE, Parser, SPECIAL, ubb::Ubb, unisolated};
use crate::StyledText;

/// Builds styled text from calls that stand for UBB's tags. It serves the parser of FairyGUI's
/// HTML, which has the same styles and may have UBB mixed into it.
///
/// ```
/// # use quadrille_text::internal::UbbWriter;
/// let mut writer = UbbWriter::default();
/// writer.open("size", Some("20"));
/// writer.push_text("[big]");
/// writer.close("size");
/// let text = writer.finish();
/// assert_eq!((text.as_str(), text.style_at(0).size), ("[big]", Some(20.0)));
/// ```
#[derive(Default)]
pub struct UbbWriter(Parser<Ubb>);

impl UbbWriter {
    /// The characters that [`UbbWriter::read_special`] acts on.
    pub const SPECIAL: [char; 4] = SPECIAL;

    /// The characters so far.
    pub fn as_str(&self) -> &str {
        self.0.out.as_str()
    }

    /// Appends text in which no tag is read. Unicode's marks for an isolate make one.
    pub fn push_text(&mut self, mut text: &str) {
        while let Some(mark) = text.find([OPEN_ISOLATE, CLOSE_ISOLATE]) {
            self.0.append(&text[..mark]);
            text = self.0.read_special(&text[mark..]);
        }
        self.0.append(text);
    }

    /// Appends the image of this name.
    pub fn push_image(&mut self, name: &str) {
        self.0.out.push_image(name, self.0.language.style());
    }

    /// Reads the tag or the escape that `source` begins with, or else one character. Returns the rest.
    pub fn read_special<'a>(&mut self, source: &'a str) -> &'a str {
        self.0.read_special(source)
    }

    /// Begins the style of `[name=value]`. Returns whether UBB has such a tag.
    pub fn open(&mut self, name: &str, value: Option<&str>) -> bool {
        self.0.language.push(name.to_owned(), value.map(unisolated)).is_some()
    }

    /// Ends the latest style of this name.
    pub fn close(&mut self, name: &str) {
        self.0.language.close(name);
    }

    /// The text and its styles.
    pub fn finish(self) -> StyledText {
        self.0.finish()
    }
}

impl fmt::Debug for UbbWriter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("UbbWriter").field(&self.as_str()).finish()
    }
}
