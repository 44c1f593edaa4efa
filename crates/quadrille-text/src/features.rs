//! The OpenType features that a text turns on or off.

use std::{fmt, str::FromStr};

type Setting = ([u8; 4], u8);

const UNUSED: Setting = ([0; 4], 0);

/// OpenType features to turn on or off, beyond those that shaping applies by itself.
///
/// ```
/// # use quadrille_text::Features;
/// // Tabular digits, no ligatures, and the second alternative of each glyph.
/// let features: Features = "tnum, -liga, salt=2".parse()?;
/// assert!(features.iter().eq([(*b"tnum", 1), (*b"liga", 0), (*b"salt", 2)]));
/// # Ok::<(), quadrille_text::FeatureError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Features([Setting; Self::MAX]);

/// A string that is no list of [`Features`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message explains its variant and fields")]
pub enum FeatureError {
    #[error("`{0}` is not an OpenType feature such as `tnum`, `-liga` or `salt=2`")]
    Unreadable(String),
    #[error("a text may set {} features at most", Features::MAX)]
    TooMany,
}

impl Features {
    /// The most features that a label sets, and that a span sets over those.
    pub const MAX: usize = 8;
    /// No change to what shaping does.
    pub const NONE: Self = Self([UNUSED; Self::MAX]);
    /// `tnum`: all digits are equally wide, so a counter does not jitter.
    pub const TABULAR_DIGITS: Self = {
        let mut features = Self::NONE;
        features.0[0] = (*b"tnum", 1);
        features
    };

    /// Each tag and its value, where 0 is off.
    ///
    /// ```
    /// # use quadrille_text::Features;
    /// assert!(Features::TABULAR_DIGITS.iter().eq([(*b"tnum", 1)]));
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = ([u8; 4], u8)> {
        self.0.into_iter().take_while(|&setting| setting != UNUSED)
    }
}

impl FromStr for Features {
    type Err = FeatureError;

    /// Commas or spaces part the features.
    fn from_str(list: &str) -> Result<Self, FeatureError> {
        let mut features = Self::NONE;
        for (index, text) in list.split([',', ' ']).filter(|text| !text.is_empty()).enumerate() {
            let setting = read(text).ok_or_else(|| FeatureError::Unreadable(text.to_owned()))?;
            *features.0.get_mut(index).ok_or(FeatureError::TooMany)? = setting;
        }
        Ok(features)
    }
}

fn read(text: &str) -> Option<Setting> {
    let (tag, value) = match (text.strip_prefix('-'), text.split_once('=')) {
        (Some(tag), _) => (tag, 0),
        (None, Some((tag, value))) => (tag, value.parse().ok()?),
        (None, None) => (text.strip_prefix('+').unwrap_or(text), 1),
    };
    let tag: [u8; 4] = tag.as_bytes().try_into().ok()?;
    tag.iter().all(u8::is_ascii_alphanumeric).then_some((tag, value))
}

impl fmt::Debug for Features {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = self.iter().map(|(tag, value)| (tag.escape_ascii().to_string(), value));
        f.debug_map().entries(named).finish()
    }
}
