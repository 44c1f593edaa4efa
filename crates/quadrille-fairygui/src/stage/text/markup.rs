//! From a field's string to styled text: variables first, then HTML and UBB.

use std::borrow::Cow;

use quadrille_text::{Markup, StyledText, internal::UbbWriter};

use super::{
    Field,
    html::{self, Element},
};
use crate::{ObjectKind, Translation};

/// Unicode's first-strong isolate and its end: text between them cannot reorder the text around it.
/// The UBB parser takes them out.
const ISOLATE: [&str; 2] = ["\u{2068}", "\u{2069}"];

impl Field {
    fn reads_html(&self) -> bool {
        self.kind == ObjectKind::RichText
    }

    /// An input text never reads UBB, because the player's own words are not markup.
    fn reads_ubb(&self) -> bool {
        self.design.reads_ubb && self.kind != ObjectKind::InputText
    }

    /// The field's styled text, and the HTML elements that some of its images stand for.
    pub(super) fn parse(&self, translation: &Translation) -> (StyledText, Vec<Element>) {
        let design = &self.design;
        let mut source = Cow::from(&**translation.of(&self.design.text));
        if self.kind == ObjectKind::InputText {
            let text = match &design.input.prompt {
                Some(prompt) if source.is_empty() => Markup::Ubb.parse(translation.of(prompt)),
                _ if design.input.is_password => "*".repeat(source.chars().count()).into(),
                _ => (*source).into(),
            };
            return (text, Vec::new());
        }
        if design.has_variables {
            source = self.expand(&source).into();
        }
        if self.reads_html() {
            html::parse(&source, self.reads_ubb())
        } else if self.reads_ubb() {
            (Markup::Ubb.parse(&source), Vec::new())
        } else {
            let mut writer = UbbWriter::default();
            writer.push_text(&source);
            (writer.finish(), Vec::new())
        }
    }

    /// The characters that the field shows, without markup.
    pub(crate) fn plain_text(&self, translation: &Translation) -> String {
        match self.kind {
            ObjectKind::InputText => translation.of(&self.design.text).to_string(),
            _ => self.parse(translation).0.as_str().to_owned(),
        }
    }

    /// A string that this field shows as exactly `text`.
    pub(crate) fn escape(&self, text: &str) -> String {
        let text = self.escape_markup(text);
        if self.has_variables() { text.replace('{', "\\{") } else { text }
    }

    /// Keeps a player's words, once escaped, from reordering the rest of this field's text.
    pub(crate) fn isolate(&self, escaped: String) -> String {
        if escaped.is_empty() || self.kind == ObjectKind::InputText {
            return escaped;
        }
        let [open, close] = ISOLATE;
        [open, &escaped.replace(open, "").replace(close, ""), close].concat()
    }

    fn escape_markup(&self, text: &str) -> String {
        let text = if self.reads_ubb() {
            text.replace('\\', "\\\\").replace('[', "\\[")
        } else {
            text.to_owned()
        };
        if self.reads_html() { text.replace('&', "&amp;").replace('<', "&lt;") } else { text }
    }

    pub(crate) fn has_variables(&self) -> bool {
        self.design.has_variables && self.kind != ObjectKind::InputText
    }

    /// Replaces `{name}` and `{name=default}`. `\{` is a brace, and `{}` stays.
    fn expand(&self, mut rest: &str) -> String {
        let mut out = String::new();
        while let Some((before, after)) = rest.split_once('{') {
            rest = after;
            if let Some(before) = before.strip_suffix('\\') {
                out.extend([before, "{"]);
                continue;
            }
            out += before;
            match after.find(['{', '}']).map(|end| after.split_at(end)) {
                Some((tag, after)) if !tag.is_empty() && after.starts_with('}') => {
                    let (name, default) = tag.split_once('=').unwrap_or((tag, ""));
                    match self.variable(name) {
                        Some(value) => out += &self.isolate(self.escape_markup(value)),
                        None => out += default,
                    }
                    rest = &after[1..];
                }
                _ => out.push('{'),
            }
        }
        out + rest
    }
}
