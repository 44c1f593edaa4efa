//! Gives meaning to named records and fields, whichever syntax they came in.

use std::collections::BTreeMap;

use crate::{
    ChannelContent, Channels, Descriptor, DistanceField, FieldKind, Font, Glyph, Kerning,
    ParseError, Place,
};

/// What msdfgen uses when it is not told a range.
const DEFAULT_FIELD: DistanceField = DistanceField::new(FieldKind::Msdf, 4.0);
/// How many characters of a wrong value an error quotes.
const MAX_SHOWN: usize = 60;

#[derive(Default)]
pub(super) struct Builder {
    pub(super) font: Descriptor,
    pub(super) pages: BTreeMap<u32, String>,
    pub(super) has_common: bool,
    pub(super) has_base: bool,
    /// Advances and kerning amounts are stored times 2 to this power.
    pub(super) fraction_bits: u32,
}

struct Field<'a> {
    key: &'a str,
    value: &'a str,
}

impl Builder {
    /// Takes one record. Unknown records and keys are passed over; an empty value is the default.
    pub(super) fn record(
        &mut self,
        name: &str,
        fields: impl Iterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> Result<(), String> {
        match name {
            "char" => {
                let mut glyph = Glyph::default();
                let mut has_id = false;
                each(fields, |field| {
                    has_id |= field.key == "id";
                    glyph_field(&mut glyph, field)
                })?;
                if !has_id {
                    return Err("this char has no `id`".to_owned());
                }
                self.font.glyphs.push(glyph);
            }
            "kerning" => self.font.kernings.push(kerning(fields)?),
            "page" => {
                let mut page = self.pages.len() as u32;
                let mut file = None;
                each(fields, |field| {
                    match field.key {
                        "id" => page = field.whole()?,
                        "file" => file = Some(field.value.to_owned()),
                        _ => {}
                    }
                    Ok(())
                })?;
                self.pages.insert(page, file.ok_or("this page names no `file`")?);
            }
            "info" => each(fields, |field| self.info(field))?,
            "common" => {
                self.has_common = true;
                each(fields, |field| self.common(field))?;
            }
            "distanceField" | "sdf" => each(fields, |field| self.distance_field(field))?,
            _ => {}
        }
        Ok(())
    }

    fn info(&mut self, field: &Field<'_>) -> Result<(), String> {
        let info = &mut self.font.info;
        // Only the size and the outline affect drawing, so a bad value in any other field takes the
        // default and is no error.
        match field.key {
            "size" => info.size = field.number()?,
            "outline" => info.outline = field.number()?,
            "face" => info.face = field.value.to_owned(),
            "charset" => info.charset = field.value.to_owned(),
            "bold" => info.bold = field.flag().unwrap_or_default(),
            "italic" => info.italic = field.flag().unwrap_or_default(),
            "unicode" => info.unicode = field.flag().unwrap_or(true),
            "smooth" => info.smooth = field.flag().unwrap_or(true),
            "fixedHeight" => info.fixed_height = field.flag().unwrap_or_default(),
            "stretchH" => info.stretch = field.number().unwrap_or(info.stretch),
            "aa" => info.supersampling = field.number().unwrap_or(info.supersampling),
            "padding" => info.padding = field.list(),
            "spacing" => info.spacing = field.list(),
            _ => {}
        }
        Ok(())
    }

    fn common(&mut self, field: &Field<'_>) -> Result<(), String> {
        let common = &mut self.font.common;
        let content = || field.whole().map(ChannelContent::from_number);
        match field.key {
            "lineHeight" => common.line_height = field.number()?,
            "base" => {
                common.base = field.number()?;
                self.has_base = true;
            }
            "scaleW" => common.page_size[0] = field.number()?,
            "scaleH" => common.page_size[1] = field.number()?,
            "packed" => common.packed = field.flag()?,
            "alphaChnl" => common.alpha = content()?,
            "redChnl" => common.red = content()?,
            "greenChnl" => common.green = content()?,
            "blueChnl" => common.blue = content()?,
            "encoded" if field.flag()? => common.alpha = ChannelContent::Encoded,
            "xFpBits" => self.fraction_bits = field.whole()?.min(16),
            "distanceRange" if field.number()? > 0.0 => self.distance_field(field)?,
            _ => {}
        }
        Ok(())
    }

    fn distance_field(&mut self, field: &Field<'_>) -> Result<(), String> {
        let declared = &mut self.font.distance_field;
        match field.key {
            "fieldType" | "mode" if field.value != "none" => {
                let is_named = |kind: &FieldKind| kind.name().eq_ignore_ascii_case(field.value);
                let kind = FieldKind::ALL.into_iter().find(is_named);
                declared.get_or_insert(DEFAULT_FIELD).kind =
                    kind.ok_or_else(|| field.is_not("sdf, psdf, msdf or mtsdf"))?;
            }
            "distanceRange" | "size" if field.number()? > 0.0 => {
                declared.get_or_insert(DEFAULT_FIELD).range = field.number()?;
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Result<Font, ParseError> {
        let Self { mut font, pages, has_common, has_base, fraction_bits } = self;
        if !has_common {
            let cause = "this is not a BMFont descriptor: it has no `common` record";
            return Err(ParseError::new(Place::Whole, cause));
        }
        if !has_base {
            font.common.base = font.common.line_height;
        }
        let unit = 1.0 / (1 << fraction_bits) as f32;
        font.kernings.iter_mut().for_each(|pair| pair.amount *= unit);

        let page_ids: Vec<u32> = pages.keys().copied().collect();
        let largest = font.common.page_size.map(|side| if side > 0.0 { side } else { 65535.0 });
        for glyph in &mut font.glyphs {
            glyph.advance *= unit;
            // Hiero has written such sizes for characters that it failed to draw.
            if (0..2).any(|axis| !(0.0..=largest[axis]).contains(&glyph.size[axis])) {
                glyph.size = [0.0; 2];
            }
            match page_ids.binary_search(&glyph.page) {
                Ok(index) => glyph.page = index as u32,
                Err(_) if pages.is_empty() || !glyph.has_picture() => glyph.page = 0,
                Err(_) => {
                    let place = Place::Record(format!("char id={}", glyph.id as i32));
                    let cause =
                        format!("it is on page {}, which no `page` names", glyph.page as i32);
                    return Err(ParseError::new(place, cause));
                }
            }
        }
        font.pages = pages.into_values().collect();
        Ok(font.into())
    }
}

fn each(
    fields: impl Iterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    mut read: impl FnMut(&Field<'_>) -> Result<(), String>,
) -> Result<(), String> {
    let mut given = fields.filter(|(_, value)| !value.as_ref().is_empty());
    given.try_for_each(|(key, value)| read(&Field { key: key.as_ref(), value: value.as_ref() }))
}

fn kerning(
    fields: impl Iterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
) -> Result<Kerning, String> {
    let mut first = None;
    let mut second = None;
    let mut amount = None;
    each(fields, |field| {
        match field.key {
            "first" => first = Some(field.id()?),
            "second" => second = Some(field.id()?),
            "amount" => amount = Some(field.number()?),
            _ => {}
        }
        Ok(())
    })?;
    let pair = || Some(Kerning { first: first?, second: second?, amount: amount? });
    Ok(pair().ok_or("a kerning needs `first`, `second` and `amount`")?)
}

fn glyph_field(glyph: &mut Glyph, field: &Field<'_>) -> Result<(), String> {
    match field.key {
        "id" => glyph.id = field.id()?,
        "x" => glyph.origin[0] = field.number()?,
        "y" => glyph.origin[1] = field.number()?,
        "width" => glyph.size[0] = field.number()?,
        "height" => glyph.size[1] = field.number()?,
        "xoffset" => glyph.offset[0] = field.number()?,
        "yoffset" => glyph.offset[1] = field.number()?,
        "xadvance" => glyph.advance = field.number()?,
        "page" => glyph.page = field.id()?,
        "chnl" => glyph.channels = Channels::from_chnl(field.id()? as u8),
        _ => {}
    }
    Ok(())
}

impl Field<'_> {
    fn number(&self) -> Result<f32, String> {
        if let Ok(whole) = self.value.parse::<i32>() {
            return Ok(whole as f32);
        }
        let number = self.value.trim().parse().ok().filter(|number: &f32| number.is_finite());
        number.ok_or_else(|| self.is_not("a number"))
    }

    fn whole(&self) -> Result<u32, String> {
        let digits = self.value.trim().trim_end_matches(".0");
        digits.parse().map_err(|_| self.is_not("a whole number"))
    }

    /// A whole number, where -1 stands for all bits set.
    fn id(&self) -> Result<u32, String> {
        self.value.parse().or_else(|_| match self.value.trim() {
            "-1" | "-1.0" => Ok(Glyph::FALLBACK_ID),
            _ => self.whole(),
        })
    }

    fn flag(&self) -> Result<bool, String> {
        let word = self.value.trim().to_ascii_lowercase();
        word.parse().or_else(|_| self.number().map(|number| number != 0.0))
    }

    fn list<const N: usize>(&self) -> [f32; N] {
        let mut numbers = self.value.split(',').map(|value| Field { value, ..*self }.number());
        [(); N].map(|()| numbers.next().and_then(Result::ok).unwrap_or_default())
    }

    fn is_not(&self, what: &str) -> String {
        let shown: String = self.value.chars().take(MAX_SHOWN).collect();
        format!("`{}` is {shown:?}, which is not {what}", self.key)
    }
}
