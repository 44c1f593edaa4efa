//! From a field's string to styled text: variables first, then HTML, then UBB.

use std::borrow::Cow;

use quadrille_text::{Markup, StyledText};

use super::{
    Field,
    html::{self, escape_ubb},
};
use crate::ObjectKind;

/// Text between these cannot reorder the text around it. The parser of UBB takes them out.
const ISOLATE: [&str; 2] = ["\u{2068}", "\u{2069}"];

impl Field {
    fn reads_html(&self) -> bool {
        self.kind == ObjectKind::RichText
    }

    /// The player's own words are never markup.
    fn reads_ubb(&self) -> bool {
        self.design.reads_ubb && self.kind != ObjectKind::InputText
    }

    /// The second value is the tag of a form control in it, which cannot be shown.
    pub(super) fn parse(&self) -> (StyledText, Option<&'static str>) {
        let design = &self.design;
        if self.kind == ObjectKind::InputText && design.text.is_empty() {
            return (Markup::Ubb.parse(&design.prompt), None);
        }
        if design.is_password {
            return ("*".repeat(design.text.chars().count()).into(), None);
        }
        let mut source = Cow::from(&*design.text);
        if design.has_variables {
            source = self.expand(&source).into();
        }
        if self.reads_html() {
            let (ubb, control) = html::to_ubb(&source, self.reads_ubb());
            (Markup::Ubb.parse(&ubb), control)
        } else if self.reads_ubb() {
            (Markup::Ubb.parse(&source), None)
        } else if source.contains(ISOLATE[0]) {
            (Markup::Ubb.parse(&escape_ubb(&source)), None)
        } else {
            (source.into_owned().into(), None)
        }
    }

    /// The characters that it shows.
    pub(crate) fn plain_text(&self) -> String {
        match self.kind {
            ObjectKind::InputText => self.design.text.to_string(),
            _ => self.parse().0.as_str().to_owned(),
        }
    }

    /// A string that this field shows as exactly `text`.
    pub(crate) fn escape(&self, text: &str) -> String {
        let text = self.escape_markup(text);
        if self.design.has_variables { text.replace('{', "\\{") } else { text }
    }

    /// Keeps a player's words, once escaped, from reordering the rest of this field's text.
    pub(crate) fn isolate(&self, escaped: String) -> String {
        if escaped.is_empty() || self.kind == ObjectKind::InputText || self.design.is_password {
            return escaped;
        }
        let [open, close] = ISOLATE;
        [open, &escaped.replace(open, "").replace(close, ""), close].concat()
    }

    fn escape_markup(&self, text: &str) -> String {
        let text = if self.reads_ubb() { escape_ubb(text) } else { text.to_owned() };
        if self.reads_html() { text.replace('&', "&amp;").replace('<', "&lt;") } else { text }
    }

    pub(crate) fn has_variables(&self) -> bool {
        self.design.has_variables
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
                    match self.variables.iter().find(|(other, _)| other == name) {
                        Some((_, value)) => out += &self.isolate(self.escape_markup(value)),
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
