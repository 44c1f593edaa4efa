//! The text syntax: a record's name, then `key=value` pairs.

use super::{builder::Builder, usual};
use crate::{ParseError, Place};

pub(super) fn read(text: &str) -> Result<Builder, ParseError> {
    let mut builder = Builder::default();
    let mut rest = text;
    while !rest.is_empty() {
        let length = usual::line(&mut builder, rest.as_bytes()).map(Ok).unwrap_or_else(|| {
            let line = rest.split_inclusive(['\n', '\r']).next().unwrap_or(rest);
            let (name, fields) =
                line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
            builder.record(name, Fields(fields)).map(|()| line.len())
        });
        let fail =
            |cause| ParseError::new(Place::Line(line_at(text, text.len() - rest.len())), cause);
        rest = &rest[length.map_err(fail)?..];
    }
    if !builder.has_common && text.contains("\"lineHeight\"") {
        return Err(ParseError::new(Place::Line(1), "in JSON, nothing may come before the `{`"));
    }
    Ok(builder)
}

/// The number of the line that holds a byte, whichever way lines end.
pub(super) fn line_at(text: &str, offset: usize) -> usize {
    let before = || text.bytes().take(offset);
    let count = |end| before().filter(|&byte| byte == end).count();
    1 + count(b'\n').max(count(b'\r'))
}

/// The pairs of one line. There are no escapes and values need no quotes, so a value ends only
/// where the line does or the next `key=` begins.
pub(crate) struct Fields<'a>(pub(crate) &'a str);

impl<'a> Iterator for Fields<'a> {
    type Item = (&'a str, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        let (before, after) = self.0.split_once('=')?;
        let key = before.split_whitespace().next_back().unwrap_or_default();
        let (value, rest) = match after.trim_start().strip_prefix('"') {
            Some(quoted) => split_quoted(quoted),
            None => split_bare(after),
        };
        self.0 = rest;
        Some((key, value))
    }
}

fn split_quoted(text: &str) -> (&str, &str) {
    let closes = |&quote: &usize| {
        let rest = text[quote + 1..].trim_start();
        let after_key = rest.trim_start_matches(is_key_char);
        rest.is_empty() || after_key.len() < rest.len() && after_key.trim_start().starts_with('=')
    };
    let quotes = || text.match_indices('"').map(|(quote, _)| quote);
    match quotes().find(closes).or_else(|| quotes().next_back()) {
        Some(quote) => (&text[..quote], &text[quote + 1..]),
        None => (text, ""),
    }
}

fn split_bare(text: &str) -> (&str, &str) {
    let Some((through_key, _)) = text.split_once('=') else { return (text.trim(), "") };
    let word = through_key.trim_end().trim_end_matches(is_key_char).len();
    // A number may run straight into the key, as in `width=12height=9`.
    let key = through_key.len()
        - through_key[word..].trim_start_matches(|c: char| c.is_ascii_digit()).len();
    (text[..key].trim(), &text[key..])
}

fn is_key_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}
