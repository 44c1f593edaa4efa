//! The binary syntax, version 3, with the flag bits in BMFont's own order.

use crate::{Descriptor, Glyph, charset};

/// Windows' `DEFAULT_CHARSET`. Like a made-up name, it leaves ids as they are.
const UNKNOWN_CHARSET: u8 = 1;

pub(super) fn write(font: &Descriptor) -> Result<Vec<u8>, String> {
    if font.distance_field.is_some() {
        return Err("a distance field".to_owned());
    }
    let mut pages = Block::default();
    font.pages.iter().try_for_each(|file| pages.name(file))?;
    let mut glyphs = Block::default();
    for one in &font.glyphs {
        glyph(&mut glyphs, one).map_err(|what| format!("{what}, on char id={}", one.id as i32))?;
    }
    let mut kernings = Block::default();
    for pair in &font.kernings {
        kernings.0.extend([pair.first, pair.second].map(u32::to_le_bytes).as_flattened());
        kernings.put::<i16>("a kerning amount", &[pair.amount])?;
    }

    let mut file = b"BMF\x03".to_vec();
    let blocks = [info(font)?, common(font)?, pages, glyphs, kernings];
    for (kind, Block(payload)) in
        (1..).zip(blocks).filter(|(kind, block)| *kind < 5 || !block.0.is_empty())
    {
        file.push(kind);
        file.extend((payload.len() as u32).to_le_bytes());
        file.extend(payload);
    }
    Ok(file)
}

fn info(font: &Descriptor) -> Result<Block, String> {
    let info = &font.info;
    let flags = [info.smooth, info.unicode, info.italic, info.bold, info.fixed_height];
    let flags = flags.into_iter().fold(0, |bits, flag| bits << 1 | u8::from(flag)) << 3;
    let charset =
        charset::number(&info.charset).unwrap_or(if info.unicode { 0 } else { UNKNOWN_CHARSET });
    let mut block = Block::default();
    block.put::<i16>("a size", &[info.size])?;
    block.0.extend([flags, charset]);
    block.put::<u16>("a stretch", &[info.stretch])?;
    block.put::<u8>("a supersampling", &[info.supersampling])?;
    block.put::<i8>("a padding", &info.padding)?;
    block.put::<i8>("a spacing", &info.spacing)?;
    block.put::<u8>("an outline", &[info.outline])?;
    block.name(&info.face)?;
    Ok(block)
}

fn common(font: &Descriptor) -> Result<Block, String> {
    let common = &font.common;
    let mut block = Block::default();
    block.put::<u16>("a line height or base", &[common.line_height, common.base])?;
    block.put::<u16>("a page size", &common.page_size)?;
    block.put::<u16>("a page count", &[font.pages.len() as f32])?;
    block.0.push(common.packed.into());
    block
        .0
        .extend([common.alpha, common.red, common.green, common.blue].map(|content| content as u8));
    Ok(block)
}

fn glyph(block: &mut Block, glyph: &Glyph) -> Result<(), String> {
    block.0.extend(glyph.id.to_le_bytes());
    block.put::<u16>("a position or size", [glyph.origin, glyph.size].as_flattened())?;
    block.put::<i16>("an offset", &glyph.offset)?;
    block.put::<i16>("an advance", &[glyph.advance])?;
    block.put::<u8>("a page", &[glyph.page as f32])?;
    block.0.push(glyph.channels.chnl());
    Ok(())
}

#[derive(Default)]
struct Block(Vec<u8>);

impl Block {
    fn put<T: TryFrom<i32>>(&mut self, what: &str, values: &[f32]) -> Result<(), String> {
        for &value in values {
            if value.fract() != 0.0 || T::try_from(value as i32).is_err() {
                return Err(format!("{what} of {value}"));
            }
            self.0.extend(&(value as i32).to_le_bytes()[..size_of::<T>()]);
        }
        Ok(())
    }

    fn name(&mut self, name: &str) -> Result<(), String> {
        if name.contains('\0') {
            return Err(format!("the name {name:?}"));
        }
        self.0.extend(name.bytes().chain([0]));
        Ok(())
    }
}
