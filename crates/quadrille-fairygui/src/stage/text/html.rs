//! Rewrites the HTML of rich text as UBB, so that one parser reads both, even mixed.

use quadrille_text::Markup;

/// Bounds the search for the end of an entity.
const MAX_ENTITY_BYTES: usize = 10;
/// Parts an image's URL from its width and height.
pub(super) const SIZE_SEPARATOR: char = '|';
/// What would end a UBB tag early, and the characters of private use that stand in for it.
const PROTECTED: [(char, &str); 2] = [('[', "\u{f8fe}"), (']', "\u{f8ff}")];

/// The second value is the tag of a form control, which has been left out.
pub(super) fn to_ubb(mut source: &str, keeps_ubb: bool) -> (String, Option<&'static str>) {
    let mut writer = Writer { at_line_start: true, ..Writer::default() };
    while !source.is_empty() {
        let (text, rest) = source.split_at(source.find(['<', '&']).unwrap_or(source.len()));
        writer.text(&if keeps_ubb { text.to_owned() } else { escape_ubb(text) });
        source = if let Some((tag, rest)) = split_tag(rest) {
            writer.tag(tag);
            rest
        } else if let Some((character, rest)) = split_entity(rest) {
            writer.text(&escape_ubb(character.encode_utf8(&mut [0; 4])));
            rest
        } else {
            let (special, rest) = rest.split_at(rest.len().min(1));
            writer.text(special);
            rest
        };
    }
    (writer.ubb, writer.control)
}

/// UBB that shows this text, and keeps its isolates.
pub(super) fn escape_ubb(text: &str) -> String {
    text.replace('\\', "\\\\").replace('[', "\\[")
}

/// The value of an attribute, as it was before it went into a UBB tag.
pub(super) fn unprotect(value: &str) -> String {
    let restore = |value: String, (bracket, stand_in): &(char, &str)| {
        value.replace(stand_in, bracket.encode_utf8(&mut [0; 4]))
    };
    PROTECTED.iter().fold(value.to_owned(), restore)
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

fn attribute(mut attributes: &str, wanted: &str) -> Option<String> {
    loop {
        let (name, rest) = attributes.split_once('=')?;
        let rest = rest.trim_start();
        let (value, rest) = match rest.chars().next()? {
            quote @ ('"' | '\'') => rest[1..].split_once(quote)?,
            _ => rest.split_once(char::is_whitespace).unwrap_or((rest.trim_end_matches('/'), "")),
        };
        if name.split_whitespace().next_back()?.eq_ignore_ascii_case(wanted) {
            let protect = |value: String, (bracket, stand_in): &(char, &str)| {
                value.replace(*bracket, stand_in)
            };
            return Some(PROTECTED.iter().fold(value.replace("&amp;", "&"), protect));
        }
        attributes = rest;
    }
}

#[derive(Default)]
struct Writer {
    ubb: String,
    /// Each open element, and the UBB tags that it stands for.
    open: Vec<(String, Vec<&'static str>)>,
    at_line_start: bool,
    /// A block has ended, so whatever comes next begins a line.
    owes_break: bool,
    control: Option<&'static str>,
}

impl Writer {
    fn text(&mut self, ubb: &str) {
        let is_in_control = self.open.iter().any(|(name, _)| name == "select");
        if ubb.is_empty() || is_in_control {
            return;
        }
        if std::mem::take(&mut self.owes_break) && !ubb.starts_with(['\r', '\n']) {
            self.break_line();
        }
        self.ubb += ubb;
        self.at_line_start = ubb.ends_with('\n');
    }

    fn break_line(&mut self) {
        if !std::mem::replace(&mut self.at_line_start, true) {
            self.ubb.push('\n');
        }
    }

    fn tag(&mut self, tag: &str) {
        let (name, attributes) = tag.split_once(char::is_whitespace).unwrap_or((tag, ""));
        let name = name.trim_end_matches('/').to_ascii_lowercase();
        if let Some(name) = name.strip_prefix('/') {
            return self.close(name);
        }
        let value = |name| attribute(attributes, name);
        let mut tags = Vec::new();
        match &*name {
            "br" => return self.text("\n"),
            "img" => {
                let [url, width, height] =
                    ["src", "width", "height"].map(|name| value(name).unwrap_or_default());
                return self.text(&format!(
                    "[img]{url}{SIZE_SEPARATOR}{width}{SIZE_SEPARATOR}{height}[/img]"
                ));
            }
            "input" => return self.control = Some("input"),
            "select" => self.control = Some("select"),
            "a" => tags.push(("url", Some(value("href").unwrap_or_default()))),
            "font" => {
                let known = ["color", "size"]
                    .into_iter()
                    .filter_map(|name| Some((name, Some(value(name)?))));
                tags.extend(known);
            }
            "center" | "right" => tags.push(("align", Some(name.clone()))),
            "p" | "div" | "li" => tags.extend(value("align").map(|align| ("align", Some(align)))),
            other => {
                match ["b", "i", "u", "strike", "sub", "sup"].into_iter().find(|&one| one == other)
                {
                    Some(style) => tags.push((style, None)),
                    None => return,
                }
            }
        }
        if is_block(&name) {
            self.break_line();
            self.owes_break = false;
        }
        if self.open.len() < Markup::MAX_DEPTH {
            let opened =
                tags.into_iter().filter_map(|(name, value)| self.open_ubb(name, value)).collect();
            self.open.push((name, opened));
        }
    }

    /// UBB shows a tag that it cannot read, where HTML ignores it, so such a tag is not written.
    fn open_ubb(&mut self, name: &'static str, value: Option<String>) -> Option<&'static str> {
        let tag = value.map_or_else(|| format!("[{name}]"), |value| format!("[{name}={value}]"));
        Markup::Ubb.parse(&tag).as_str().is_empty().then(|| {
            self.ubb += &tag;
            name
        })
    }

    fn close(&mut self, name: &str) {
        let Some(index) = self.open.iter().rposition(|(open, _)| open == name) else { return };
        for tag in self.open.remove(index).1.into_iter().rev() {
            self.ubb += &format!("[/{tag}]");
            // UBB ends an aligned paragraph itself.
            self.at_line_start |= tag == "align";
        }
        self.owes_break |= is_block(name);
    }
}

fn is_block(name: &str) -> bool {
    matches!(name, "p" | "div" | "li" | "center" | "right")
}
