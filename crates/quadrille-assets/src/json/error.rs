//! What is wrong with a JSON value, in words for someone who does not know the Rust types.

use std::fmt::{self, Display};

use serde::de::{self, Expected, Unexpected};
use serde_json::error::Category;

/// It gains its place and its path as it passes up through the values that contain it.
#[derive(Debug)]
pub(crate) struct ValueError<'a> {
    /// A slice of the file that begins at the innermost key or value at fault.
    pub(super) place: Option<&'a str>,
    /// Such as `.fill.stops[2]`.
    path: String,
    cause: String,
}

impl<'a> ValueError<'a> {
    /// The error that `serde_json` gave for the text `json`.
    pub(super) fn from_parser(json: &'a str, error: &serde_json::Error) -> Self {
        // The parser counts from the start of `json`, and its columns are bytes.
        let lines_before = json.split_inclusive('\n').take(error.line().saturating_sub(1));
        let offset = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let place = &json[json.floor_char_boundary(offset)..];
        let position = format!(" at line {} column {}", error.line(), error.column());
        let message = error.to_string();
        let message = message.strip_suffix(&position).unwrap_or(&message);
        let cause = match error.classify() {
            Category::Eof => format!("the file ends too soon: {message}"),
            Category::Syntax if place.starts_with("//") || place.starts_with("/*") => {
                "JSON has no comments".to_owned()
            }
            Category::Syntax => format!("not valid JSON at `{}`: {message}", excerpt(place)),
            Category::Data | Category::Io => message.to_owned(),
        };
        Self { place: Some(place), path: String::new(), cause }
    }

    /// The value `json` is of the wrong kind.
    pub(super) fn mismatch(json: &str, expected: impl Display) -> Self {
        let found = match json.as_bytes().first() {
            Some(b'{') => "an object".to_owned(),
            Some(b'[') => "an array".to_owned(),
            Some(b'"') => format!("string {}", excerpt(json)),
            _ => format!("`{}`", excerpt(json)),
        };
        de::Error::custom(format_args!("found {found}, expected {expected}"))
    }

    /// Sets the place, unless a more exact one is known.
    pub(super) fn at(self, place: &'a str) -> Self {
        Self { place: self.place.or(Some(place)), ..self }
    }

    /// Adds the field that it is in to the start of the path.
    pub(super) fn in_field(self, name: &str) -> Self {
        Self { path: format!(".{name}{}", self.path), ..self }
    }

    /// Adds the array element that it is in to the start of the path.
    pub(super) fn in_element(self, index: usize) -> Self {
        Self { path: format!("[{index}]{}", self.path), ..self }
    }

    fn unknown(kind: &str, name: &str, known: &[&str]) -> Self {
        let advice = suggest(name, known.iter().copied());
        de::Error::custom(format_args!(
            "unknown {kind} `{name}`, expected {}{advice}",
            one_of(known)
        ))
    }
}

impl de::Error for ValueError<'_> {
    fn custom<T: Display>(cause: T) -> Self {
        Self { place: None, path: String::new(), cause: cause.to_string() }
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Map => Unexpected::Other("an object"),
            Unexpected::Seq => Unexpected::Other("an array"),
            Unexpected::Unit => Unexpected::Other("`null`"),
            other => other,
        };
        Self::custom(format_args!("found {found}, expected {expected}"))
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self::unknown("value", name, known)
    }

    fn unknown_field(name: &str, known: &'static [&'static str]) -> Self {
        Self::unknown("field", name, known)
    }
}

impl Display for ValueError<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path.strip_prefix('.').unwrap_or(&self.path) {
            "" => f.write_str(&self.cause),
            path => write!(f, "{path}: {}", self.cause),
        }
    }
}

impl std::error::Error for ValueError<'_> {}

/// As much of the first line as a message has room for.
fn excerpt(text: &str) -> String {
    const MAX_CHARACTERS: usize = 24;
    let mut line = text.chars().take_while(|character| !character.is_control());
    let start: String = line.by_ref().take(MAX_CHARACTERS).collect();
    if line.next().is_some() { start + "…" } else { start }
}

pub(super) fn one_of(names: &[&str]) -> String {
    format!("one of `{}`", names.join("`, `"))
}

/// The end of a message about an unknown name.
pub(crate) fn suggest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    // A comparison takes time and memory for each pair of characters, so long names are cut.
    let head = |name: &'a str| &name[..name.floor_char_boundary(64)];
    let name = name[..name.floor_char_boundary(64)].to_lowercase();
    let likeness = |known: &str| {
        strsim::normalized_damerau_levenshtein(&name, known) + strsim::jaro_winkler(&name, known)
    };
    let rated = known.into_iter().map(|known| (likeness(head(known)), known));
    let nearest = rated.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, known)| known);
    nearest.map(|nearest| format!("; the nearest known name is `{nearest}`")).unwrap_or_default()
}
