//! The binary syntax, versions 1 to 3: typed blocks of little-endian fields.

use super::builder::Builder;
use crate::{ChannelContent, Channels, Glyph, Kerning, ParseError, Place, charset};

pub(super) fn read(bytes: &[u8]) -> Result<Builder, ParseError> {
    let mut file = Cursor { bytes, offset: 0, version: 0, block: "header" };
    let [.., version] = file.take::<4>()?;
    if !(1..=3).contains(&version) {
        return Err(ParseError::new(Place::Byte(3), format!("version {version} is not 1, 2 or 3")));
    }
    file.version = version;

    let mut builder = Builder::default();
    let mut info_flags = 0;
    let mut common_flags = 0;
    // Archives and editors pad files with zeros or a line end.
    let padding = bytes.iter().rev().take_while(|byte| matches!(byte, 0 | b'\r' | b'\n')).count();
    while file.bytes.len() > padding {
        let (kind, mut block) = file.block()?;
        match kind {
            1 => info_flags = info(&mut builder, &mut block)?,
            2 => common_flags = common(&mut builder, &mut block)?,
            3 => {
                let names = block.bytes.split(|&byte| byte == 0).filter(|name| !name.is_empty());
                builder.pages =
                    (0..).zip(names.map(|name| String::from_utf8_lossy(name).into())).collect();
            }
            4 => block.read_all(&mut builder.font.glyphs, glyph)?,
            5 => block.read_all(&mut builder.font.kernings, kerning)?,
            _ => {}
        }
    }
    apply_flags(&mut builder, version, info_flags, common_flags);
    Ok(builder)
}

/// BMFont counts flag bits from the high end, and several other generators from the low end.
fn apply_flags(builder: &mut Builder, version: u8, info_flags: u8, common_flags: u8) {
    let font = &mut builder.font;
    let from_low_end = info_flags & 0xe0 == 0 && info_flags & 0x07 != 0;
    let flags = if from_low_end { info_flags } else { info_flags.reverse_bits() };
    let info = &mut font.info;
    [info.smooth, info.unicode, info.italic, info.bold, info.fixed_height] =
        [0, 1, 2, 3, 4].map(|bit| flags >> bit & 1 == 1);
    if info.unicode && info.charset == charset::name(0) {
        info.charset.clear();
    }

    // One file may use both bit orders, and the generator SnowB keeps a count in the low bits. So
    // the flag for packing counts only if some glyph names a channel.
    let names_a_channel = font.glyphs.iter().any(|glyph| glyph.channels.rgba_index().is_some());
    font.common.packed = common_flags & 0x81 != 0 && names_a_channel;
    if version == 2 && common_flags & 0x42 != 0 {
        font.common.alpha = ChannelContent::Encoded;
    } else if from_low_end && (!font.common.packed || common_flags & 0x80 != 0) {
        builder.fraction_bits = u32::from(common_flags & 0x07);
    }
}

fn info(builder: &mut Builder, block: &mut Cursor<'_>) -> Result<u8, ParseError> {
    let info = &mut builder.font.info;
    info.size = block.signed()?;
    let [flags, charset] = block.take()?;
    info.charset = charset::name(charset);
    info.stretch = block.unsigned()?;
    info.supersampling = block.byte()?.into();
    info.padding = block.take()?.map(|side| f32::from(side as i8));
    info.spacing = block.take()?.map(|gap| f32::from(gap as i8));
    if block.version > 1 {
        info.outline = block.byte()?.into();
    }
    let face = block.bytes.split(|&byte| byte == 0).next().unwrap_or_default();
    info.face = String::from_utf8_lossy(face).into_owned();
    Ok(flags)
}

fn common(builder: &mut Builder, block: &mut Cursor<'_>) -> Result<u8, ParseError> {
    builder.has_common = true;
    builder.has_base = true;
    let common = &mut builder.font.common;
    common.line_height = block.unsigned()?;
    common.base = block.unsigned()?;
    common.page_size = [block.unsigned()?, block.unsigned()?];
    let [_page_count @ .., flags] = block.take::<3>()?;
    if block.version == 3 {
        [common.alpha, common.red, common.green, common.blue] =
            block.take()?.map(|content| ChannelContent::from_number(content.into()));
    }
    Ok(flags)
}

fn glyph(block: &mut Cursor<'_>) -> Result<Glyph, ParseError> {
    Ok(Glyph {
        id: block.id()?,
        origin: [block.unsigned()?, block.unsigned()?],
        size: [block.unsigned()?, block.unsigned()?],
        offset: [block.signed()?, block.signed()?],
        advance: block.signed()?,
        page: block.byte()?.into(),
        channels: Channels::from_chnl(block.byte()?),
    })
}

fn kerning(block: &mut Cursor<'_>) -> Result<Kerning, ParseError> {
    Ok(Kerning { first: block.id()?, second: block.id()?, amount: block.signed()? })
}

struct Cursor<'a> {
    bytes: &'a [u8],
    offset: usize,
    version: u8,
    block: &'static str,
}

impl Cursor<'_> {
    fn block(&mut self) -> Result<(u8, Self), ParseError> {
        let [kind, length @ ..] = self.take::<5>()?;
        let names = ["info block", "common block", "pages block", "chars block", "kernings block"];
        let block = names.get(usize::from(kind).wrapping_sub(1)).unwrap_or(&"block");
        // Before version 3, a length counts its own four bytes.
        let length =
            u32::from_le_bytes(length).saturating_sub(if self.version < 3 { 4 } else { 0 });
        let Some((bytes, rest)) = self.bytes.split_at_checked(length as usize) else {
            let cause = format!("the {block} has {} of its {length} bytes", self.bytes.len());
            return Err(ParseError::new(Place::Byte(self.offset), cause));
        };
        let payload = Self { bytes, block, ..*self };
        self.bytes = rest;
        self.offset += bytes.len();
        Ok((kind, payload))
    }

    fn read_all<T>(
        &mut self,
        records: &mut Vec<T>,
        read: impl Fn(&mut Self) -> Result<T, ParseError>,
    ) -> Result<(), ParseError> {
        while !self.bytes.is_empty() {
            records.push(read(self)?);
        }
        Ok(())
    }

    #[inline]
    fn take<const N: usize>(&mut self) -> Result<[u8; N], ParseError> {
        let Some((taken, rest)) = self.bytes.split_first_chunk() else {
            let cause = format!("the {} is cut short", self.block);
            return Err(ParseError::new(Place::Byte(self.offset), cause));
        };
        self.bytes = rest;
        self.offset += N;
        Ok(*taken)
    }

    fn byte(&mut self) -> Result<u8, ParseError> {
        self.take().map(u8::from_le_bytes)
    }

    fn unsigned(&mut self) -> Result<f32, ParseError> {
        Ok(u16::from_le_bytes(self.take()?).into())
    }

    fn signed(&mut self) -> Result<f32, ParseError> {
        Ok(i16::from_le_bytes(self.take()?).into())
    }

    fn id(&mut self) -> Result<u32, ParseError> {
        if self.version == 3 {
            return Ok(u32::from_le_bytes(self.take()?));
        }
        let id = u16::from_le_bytes(self.take()?);
        Ok(if id == u16::MAX { Glyph::FALLBACK_ID } else { id.into() })
    }
}
