//! FairyGUI's UBB. A closing tag ends the latest tag of its own name, where FairyGUI would end
//! the latest of any name.

use super::{Language, Markup, hex_bytes, positive, split_tag, unisolated, up_to_bracket};
use crate::{Align, Rgba, Script, Style, StyledText};

const NAMES: [&str; 11] =
    ["b", "i", "u", "strike", "sub", "sup", "color", "size", "url", "font", "align"];

#[derive(Default)]
pub(super) struct Ubb {
    open: Vec<OpenTag>,
}

struct OpenTag {
    name: String,
    value: Option<String>,
    /// What it gives together with the tags around it.
    style: Style,
}

impl Language for Ubb {
    fn style(&self) -> &Style {
        self.open.last().map_or(Style::PLAIN, |tag| &tag.style)
    }

    fn tag(&mut self, tag: &str, rest: &str, out: &mut StyledText) -> Option<usize> {
        let (name, mut value) = split_tag(tag);
        let starts_line = out.as_str().is_empty() || out.as_str().ends_with('\n');
        if let Some(closed) = name.strip_prefix('/') {
            if !self.open.iter().any(|tag| tag.name == closed) {
                return NAMES.contains(&closed).then_some(0);
            }
            let ends_paragraph = closed == "align" && !starts_line;
            if ends_paragraph && !rest.is_empty() && !rest.starts_with(['\n', '\r']) {
                out.append("\n", self.style());
            }
            self.close(closed);
        } else if name == "img" {
            let (image, closer) = up_to_bracket(rest)?;
            closer.get(..6).filter(|closer| closer.eq_ignore_ascii_case("[/img]"))?;
            out.push_image(unisolated(image).trim(), self.style());
            return Some(image.len() + 6);
        } else {
            if name == "url" {
                value = value.or_else(|| Some(up_to_bracket(rest)?.0));
            }
            let before = (name == "align" && !starts_line).then(|| self.style().clone());
            self.push(name, value.map(unisolated))?;
            if let Some(style) = before {
                out.append("\n", &style);
            }
        }
        Some(0)
    }
}

impl Ubb {
    pub(super) fn close(&mut self, name: &str) {
        let place = self.open.iter().rposition(|tag| tag.name == name).unwrap_or(self.open.len());
        for inner in self.open.split_off(place).into_iter().skip(1) {
            self.push(inner.name, inner.value);
        }
    }

    pub(super) fn push(&mut self, name: String, value: Option<String>) -> Option<()> {
        let mut style = self.style().clone();
        apply(&mut style, &name, value.as_deref())?;
        if self.open.len() >= Markup::MAX_DEPTH {
            return None;
        }
        self.open.push(OpenTag { name, value, style });
        Some(())
    }
}

fn apply(style: &mut Style, name: &str, value: Option<&str>) -> Option<()> {
    match (name, value) {
        ("b", None) => style.bold = true,
        ("i", None) => style.italic = true,
        ("u", None) => style.underline = true,
        ("strike", None) => style.strike = true,
        ("sub", None) => style.script = Script::Sub,
        ("sup", None) => style.script = Script::Super,
        ("color", Some(value)) => style.colors = Some(corner_colors(value)?),
        ("size", Some(value)) => style.size = Some(positive(value, Markup::MAX_SIZE)?),
        ("url", Some(value)) => style.link = Some(value.into()),
        ("font", Some(value)) => style.font = Some(value.into()),
        ("align", Some(value)) => {
            let all = [
                ("left", Align::Left),
                ("center", Align::Center),
                ("right", Align::Right),
                ("start", Align::Start),
                ("end", Align::End),
            ];
            style.align = Some(all.iter().find(|(name, _)| name.eq_ignore_ascii_case(value))?.1);
        }
        _ => return None,
    }
    Some(())
}

/// UBB lists the top left, bottom left, top right and bottom right.
fn corner_colors(list: &str) -> Option<[Rgba; 4]> {
    let color = |text: &str| match hex_bytes(text.trim().strip_prefix('#')?)?[..] {
        [r, g, b] => Some([r, g, b, 255]),
        [a, r, g, b] => Some([r, g, b, a]),
        _ => None,
    };
    match list.split(',').map(color).collect::<Option<Vec<_>>>()?[..] {
        [all] => Some([all; 4]),
        [top, bottom] => Some([top, top, bottom, bottom]),
        [top, bottom, right] => Some([top, right, right, bottom]),
        [top, bottom, top_right, bottom_right] => Some([top, top_right, bottom_right, bottom]),
        _ => None,
    }
}
