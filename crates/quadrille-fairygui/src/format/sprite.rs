//! Where pictures lie in the atlases.

use quadrille_draw::{Rect, glam::Vec2};

use super::{
    ItemData, Package, Str,
    cursor::{Cursor, Result},
};

/// Which way an atlas holds the sprites that were turned to pack better. The format does not record
/// it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SpriteTurn {
    /// Turned counter-clockwise, as published for Unity.
    CounterClockwise,
    /// Turned clockwise, as published for Cocos.
    Clockwise,
}

#[derive(Clone, Debug)]
pub(crate) struct Sprite {
    pub(crate) atlas: Str,
    origin: Vec2,
    /// For a turned sprite: its size in the atlas if counter-clockwise, and upright if clockwise.
    stored_size: Vec2,
    pub(crate) is_turned: bool,
    /// Its offset in the picture that it was cut from, and that picture's size.
    pub(crate) trim: Option<(Vec2, Vec2)>,
}

impl Sprite {
    pub(super) fn read(at: &mut Cursor<'_>) -> Result<(Str, Self)> {
        let id = at.string()?;
        let atlas = at.string()?;
        let origin = at.whole_pair()?;
        let stored_size = at.whole_pair()?;
        let is_turned = at.bool()?;
        // Early files of version 2 end here too.
        let trim = if at.version < 2 || at.rest().is_empty() {
            None
        } else {
            at.optional(|at| Ok((at.whole_pair()?, at.whole_pair()?)))?
        };
        Ok((id, Self { atlas, origin, stored_size, is_turned, trim }))
    }

    /// The texels that it covers.
    pub(crate) fn region(&self, turn: SpriteTurn) -> Rect {
        let size = match (self.is_turned, turn) {
            (true, SpriteTurn::Clockwise) => swapped(self.stored_size),
            _ => self.stored_size,
        };
        Rect { min: self.origin, max: self.origin + size }
    }
}

impl Package {
    /// Infers which way turned sprites lie. Each turned sprite votes for the direction in which it
    /// has the size of its picture, if only one direction fits.
    pub(crate) fn detect_turn(&self) -> Option<SpriteTurn> {
        let pictures = self.items.iter().flat_map(|item| match &item.data {
            ItemData::Image(_) => vec![(&item.id, item.size)],
            ItemData::Clip(clip) => clip.frames.iter().map(|one| (&one.sprite, one.size)).collect(),
            _ => Vec::new(),
        });
        let votes = pictures.filter_map(|(id, size)| {
            let sprite = self.sprites.get(id).filter(|sprite| sprite.is_turned)?;
            let fits = |upright: Vec2| match sprite.trim {
                Some((offset, full)) => (offset + upright).cmple(full).all(),
                None => upright == size,
            };
            Some(i32::from(fits(sprite.stored_size)) - i32::from(fits(swapped(sprite.stored_size))))
        });
        match votes.sum::<i32>() {
            0 => None,
            1.. => Some(SpriteTurn::Clockwise),
            _ => Some(SpriteTurn::CounterClockwise),
        }
    }
}

fn swapped(size: Vec2) -> Vec2 {
    Vec2::new(size.y, size.x)
}
