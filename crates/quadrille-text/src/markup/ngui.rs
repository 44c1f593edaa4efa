//! NGUI's codes. Styles are switches, and only colours have a stack.

use super::{Language, Markup, hex_bytes, positive, split_tag};
use crate::{Rgba, Script, Style, StyledText, layout::SCRIPT_SCALE};

#[derive(Default)]
pub(super) struct Ngui {
    colors: Vec<Rgba>,
    fade: Option<u8>,
    style: Style,
}

impl Language for Ngui {
    fn style(&self) -> &Style {
        &self.style
    }

    fn tag(&mut self, tag: &str, _rest: &str, out: &mut StyledText) -> Option<usize> {
        match hex_bytes(tag).as_deref() {
            Some(&[alpha]) => self.fade = Some(alpha),
            Some(&[r, g, b]) => self.colors.push([r, g, b, self.color()[3]]),
            Some(&[r, g, b, a]) => self.colors.push([r, g, b, a]),
            _ if tag == "-" => {
                self.colors.pop();
            }
            _ => self.switch(tag, out)?,
        }
        let [r, g, b, a] = self.color();
        let faded = (u32::from(a) * u32::from(self.fade.unwrap_or(255)) + 127) / 255;
        self.style.tint = [r, g, b, faded as u8];
        Some(0)
    }
}

impl Ngui {
    fn color(&self) -> Rgba {
        self.colors.last().copied().unwrap_or([255; 4])
    }

    fn switch(&mut self, tag: &str, out: &mut StyledText) -> Option<()> {
        let (name, value) = split_tag(tag);
        let (on, name) = name.strip_prefix('/').map_or((true, &*name), |name| (false, name));
        let style = &mut self.style;
        let factor = |value| positive(value, Markup::MAX_SCALE);
        match (name, on, value) {
            ("b", _, None) => style.bold = on,
            ("i", _, None) => style.italic = on,
            ("u", _, None) => style.underline = on,
            ("s", _, None) => style.strike = on,
            ("t", _, None) => style.tints_image = on,
            ("c", _, None) => style.colors = on.then_some([[255; 4]; 4]),
            ("sub" | "sup", true, scale) => {
                style.scale = scale.map_or(Some(SCRIPT_SCALE), factor)? / SCRIPT_SCALE;
                style.script = if name == "sub" { Script::Sub } else { Script::Super };
            }
            ("y", true, Some(scale)) => style.scale = factor(scale)?,
            ("sub" | "sup" | "y", false, None) => {
                style.script = Script::Normal;
                style.scale = 1.0;
            }
            ("url", true, Some(link)) => style.link = Some(link.into()),
            ("url", false, None) => style.link = None,
            ("sp", true, Some(image)) => out.push_image(image, style),
            _ => return None,
        }
        Some(())
    }
}
