//! The fast path for text and XML.
//!
//! Nearly every record is a `char` or `kerning` with whole numbers in BMFont's order. Reading those
//! by position is several times faster than by name. Anything else is declined.

use super::builder::Builder;
use crate::{Channels, Glyph, Kerning};

/// Takes a line of text from the start of `text`, and returns its length.
#[inline]
pub(super) fn line(builder: &mut Builder, text: &[u8]) -> Option<usize> {
    let rest = Numbers::<false>(text)
        .record(builder, |rest| rest.strip_prefix(b"\n").or_else(|| rest.strip_prefix(b"\r\n")))?;
    Some(text.len() - rest.len())
}

/// Takes an XML element, given without its angle brackets.
#[inline]
pub(super) fn element(builder: &mut Builder, element: &[u8]) -> Option<()> {
    Numbers::<true>(element).record(builder, |rest| rest.is_empty().then_some(rest)).map(drop)
}

struct Numbers<'a, const QUOTED: bool>(&'a [u8]);

impl<'a, const QUOTED: bool> Numbers<'a, QUOTED> {
    /// `end` passes over what must follow the last number.
    #[inline(always)]
    fn record(
        mut self,
        builder: &mut Builder,
        end: impl Fn(&'a [u8]) -> Option<&'a [u8]>,
    ) -> Option<&'a [u8]> {
        if let Some(first) = self.after(b"kerning first=") {
            let second = self.after(b"second=")?;
            let amount = self.after(b"amount=")? as f32;
            let (first, second) = (first.try_into().ok()?, second.try_into().ok()?);
            let rest = end(self.0)?;
            builder.font.kernings.push(Kerning { first, second, amount });
            return Some(rest);
        }
        let glyph = Glyph {
            id: self.after(b"char id=")?.try_into().ok()?,
            origin: [self.after(b"x=")? as f32, self.after(b"y=")? as f32],
            size: [self.after(b"width=")? as f32, self.after(b"height=")? as f32],
            offset: [self.after(b"xoffset=")? as f32, self.after(b"yoffset=")? as f32],
            advance: self.after(b"xadvance=")? as f32,
            page: self.after(b"page=")?.try_into().ok()?,
            channels: Channels::from_chnl(self.after(b"chnl=")?.try_into().ok()?),
        };
        let rest = end(self.0)?;
        builder.font.glyphs.push(glyph);
        Some(rest)
    }

    #[inline(always)]
    fn after<const N: usize>(&mut self, key: &[u8; N]) -> Option<i32> {
        let unquote = |text: &'a [u8]| if QUOTED { text.strip_prefix(b"\"") } else { Some(text) };
        let signed = unquote(self.0.strip_prefix(key)?)?;
        let digits = signed.strip_prefix(b"-").unwrap_or(signed);
        let mut rest = digits;
        let mut value = 0i32;
        while let [digit @ b'0'..=b'9', later @ ..] = rest {
            rest = later;
            value = value.wrapping_mul(10).wrapping_add(i32::from(digit - b'0'));
        }
        if !(1..=9).contains(&(digits.len() - rest.len())) {
            return None;
        }
        rest = unquote(rest)?;
        while let [b' ', later @ ..] = rest {
            rest = later;
        }
        self.0 = rest;
        Some(if digits.len() < signed.len() { -value } else { value })
    }
}
