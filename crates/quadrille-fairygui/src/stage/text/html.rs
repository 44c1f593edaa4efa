//! The HTML of rich text, which may have UBB mixed into it.

use std::borrow::Cow;

use quadrille_text::{Markup, StyledText, internal::UbbWriter};

/// Bounds the search for the end of an entity.
const MAX_ENTITY_BYTES: usize = 10;
/// An element is written into the text as an image whose name is this mark and the element's index.
/// No UBB `[img]` can have such a name.
const ELEMENT_MARK: char = ']';
/// The elements whose text is not shown.
const SILENT: [&str; 5] = ["head", "style", "script", "form", "select"];

/// An `<img>`, an `<input>`, a `<select>` or an `<option>`.
#[derive(Debug, Default)]
pub(super) struct Element {
    pub(super) name: String,
    attributes: String,
    /// The options of a `<select>`, each with its text.
    pub(super) options: Vec<(Element, String)>,
}

impl Element {
    pub(super) fn attribute(&self, name: &str) -> Option<Cow<'_, str>> {
        attribute(&self.attributes, name).map(decode)
    }

    pub(super) fn number(&self, name: &str) -> Option<u16> {
        self.attribute(name)?.trim().trim_end_matches("px").parse().ok()
    }
}

/// The element that an inline image stands for. None for a UBB image, whose name is a URL.
pub(super) fn element_of<'a>(image: &str, elements: &'a [Element]) -> Option<&'a Element> {
    elements.get(image.strip_prefix(ELEMENT_MARK)?.parse::<usize>().ok()?)
}

/// Parses rich text into styled text and the elements that its images stand for. Links and the URLs
/// of UBB images keep their entities, for [`decode`].
pub(super) fn parse(mut source: &str, reads_ubb: bool) -> (StyledText, Vec<Element>) {
    let mut reader = Reader::default();
    let is_special = |character| {
        matches!(character, '<' | '&') || reads_ubb && UbbWriter::SPECIAL.contains(&character)
    };
    let mut follows_tag = true;
    while !source.is_empty() {
        let (mut text, rest) = source.split_at(source.find(is_special).unwrap_or(source.len()));
        let tag = split_tag(rest);
        if reader.trims {
            text = if follows_tag { text.trim_start() } else { text };
            text = if tag.is_some() || rest.is_empty() { text.trim_end() } else { text };
        }
        reader.text(text);
        follows_tag = tag.is_some();
        source = if let Some((tag, rest)) = tag {
            reader.tag(tag);
            rest
        } else if let Some((character, rest)) = split_entity(rest) {
            reader.text(character.encode_utf8(&mut [0; 4]));
            rest
        } else if rest.starts_with(UbbWriter::SPECIAL) && !reader.is_silent() {
            reader.write_pending_break();
            reader.writer.read_special(rest)
        } else {
            let (special, rest) = rest.split_at(rest.ceil_char_boundary(1));
            reader.text(special);
            rest
        };
    }
    (reader.writer.finish(), reader.elements)
}

/// Replaces entities such as `&amp;` by their characters.
pub(super) fn decode(mut source: &str) -> Cow<'_, str> {
    let mut out = Cow::from("");
    while let Some((before, rest)) = source.find('&').map(|at| source.split_at(at)) {
        let (character, rest) = split_entity(rest).unwrap_or(('&', &rest[1..]));
        out.to_mut().extend(before.chars().chain([character]));
        source = rest;
    }
    out + source
}

fn split_tag(source: &str) -> Option<(&str, &str)> {
    let inside = source.strip_prefix('<')?;
    let (tag, rest) = inside.split_at(inside.find(['<', '>'])?);
    let is_tag = tag.starts_with(|first: char| first.is_ascii_alphabetic() || "/!".contains(first));
    Some((tag, rest.strip_prefix('>').filter(|_| is_tag)?))
}

fn split_entity(source: &str) -> Option<(char, &str)> {
    let inside = source.strip_prefix('&')?;
    let end = inside.bytes().take(MAX_ENTITY_BYTES).position(|byte| byte == b';')?;
    let character = match &inside[..end] {
        "amp" => '&',
        "lt" => '<',
        "gt" => '>',
        "quot" => '"',
        "apos" => '\'',
        "nbsp" => '\u{a0}',
        name => {
            let number = name.strip_prefix('#')?;
            let hex = number.strip_prefix(['x', 'X']);
            char::from_u32(hex.map_or(number.parse(), |hex| u32::from_str_radix(hex, 16)).ok()?)?
        }
    };
    Some((character, &inside[end + 1..]))
}

fn attribute<'a>(mut attributes: &'a str, wanted: &str) -> Option<&'a str> {
    loop {
        let (name, rest) = attributes.split_once('=')?;
        let rest = rest.trim_start();
        let (value, rest) = match rest.chars().next()? {
            quote @ ('"' | '\'') => rest[1..].split_once(quote)?,
            _ => rest.split_once(char::is_whitespace).unwrap_or((rest.trim_end_matches('/'), "")),
        };
        if name.split_whitespace().next_back()?.eq_ignore_ascii_case(wanted) {
            return Some(value);
        }
        attributes = rest;
    }
}

#[derive(Default)]
struct Reader {
    writer: UbbWriter,
    /// Each open element, and the styles that it began.
    open: Vec<(String, Vec<&'static str>)>,
    elements: Vec<Element>,
    /// A block has ended, so whatever comes next begins a line.
    has_pending_break: bool,
    /// Set after `<html>` or `<body>`. White space beside a tag is then only the source's layout,
    /// and is dropped.
    trims: bool,
}

impl Reader {
    fn is_silent(&self) -> bool {
        self.open.iter().any(|(name, _)| SILENT.contains(&&**name))
    }

    fn is_in(&self, name: &str) -> bool {
        self.open.iter().any(|(open, _)| open == name)
    }

    fn text(&mut self, text: &str) {
        if self.is_in("select") {
            if let Some((_, title)) =
                self.elements.last_mut().and_then(|select| select.options.last_mut())
            {
                *title += text;
            }
        } else if !text.is_empty() && !self.is_silent() {
            self.has_pending_break &= !text.starts_with(['\r', '\n']);
            self.write_pending_break();
            self.writer.push_text(text);
        }
    }

    fn write_pending_break(&mut self) {
        let so_far = self.writer.as_str();
        if std::mem::take(&mut self.has_pending_break)
            && !so_far.is_empty()
            && !so_far.ends_with('\n')
        {
            self.writer.push_text("\n");
        }
    }

    fn tag(&mut self, tag: &str) {
        let (name, attributes) = tag.split_once(char::is_whitespace).unwrap_or((tag, ""));
        let name = name.trim_end_matches('/').to_ascii_lowercase();
        if let Some(name) = name.strip_prefix('/') {
            return self.close(name);
        }
        let value = |name| attribute(attributes, name);
        let is_empty = tag.ends_with('/');
        let element = || Element {
            name: name.clone(),
            attributes: attributes.to_owned(),
            options: Vec::new(),
        };
        let mut styles = Vec::new();
        match &*name {
            "br" => return self.text("\n"),
            "html" | "body" => return self.trims = true,
            "img" | "input" => return self.add(element()),
            "option" if self.is_in("select") => {
                if let Some(select) = self.elements.last_mut() {
                    select.options.push((element(), String::new()));
                }
                return;
            }
            "select" | "head" | "style" | "script" | "form" => {
                if name == "select" {
                    self.add(element());
                }
                if is_empty {
                    return;
                }
            }
            "a" => styles.push(("url", Some(value("href").unwrap_or_default()))),
            "font" => styles.extend(
                ["color", "size"].into_iter().filter_map(|name| Some((name, Some(value(name)?)))),
            ),
            "center" | "right" => styles.push(("align", Some(&*name))),
            "p" | "div" | "li" => styles.extend(value("align").map(|align| ("align", Some(align)))),
            other => {
                match ["b", "i", "u", "strike", "sub", "sup"].into_iter().find(|&one| one == other)
                {
                    Some(style) => styles.push((style, None)),
                    None => return,
                }
            }
        }
        self.has_pending_break |= is_block(&name);
        self.write_pending_break();
        if self.open.len() < Markup::MAX_DEPTH {
            let begun = styles
                .into_iter()
                .filter(|&(style, value)| self.writer.open(style, value.map(str::trim)));
            let begun = begun.map(|(style, _)| style).collect();
            self.open.push((name, begun));
        }
    }

    fn add(&mut self, element: Element) {
        self.write_pending_break();
        self.writer.push_image(&format!("{ELEMENT_MARK}{}", self.elements.len()));
        self.elements.push(element);
    }

    fn close(&mut self, name: &str) {
        let Some(index) = self.open.iter().rposition(|(open, _)| open == name) else { return };
        for style in self.open.remove(index).1.into_iter().rev() {
            self.writer.close(style);
        }
        self.has_pending_break |= is_block(name);
    }
}

fn is_block(name: &str) -> bool {
    matches!(name, "p" | "div" | "li" | "center" | "right")
}
