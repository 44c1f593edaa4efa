//! Gives transparent texels the colour of their neighbours.

use std::collections::VecDeque;

/// Floods outwards from every texel that has alpha, on one page.
pub(super) fn bleed(texels: &mut [[u8; 4]], width: usize) {
    let mut has_color: Vec<_> = texels.iter().map(|texel| texel[3] > 0).collect();
    let mut front: VecDeque<u32> =
        (0..).zip(&has_color).filter(|at| *at.1).map(|at| at.0).collect();
    while let Some(from) = front.pop_front() {
        let from = from as usize;
        let column = from % width;
        let [r, g, b, _] = texels[from];
        let neighbours = [
            (column > 0).then(|| from - 1),
            (column + 1 < width).then_some(from + 1),
            from.checked_sub(width),
            (from + width < texels.len()).then_some(from + width),
        ];
        for to in neighbours.into_iter().flatten() {
            if !std::mem::replace(&mut has_color[to], true) {
                texels[to] = [r, g, b, 0];
                front.push_back(to as u32);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{TexelFormat, Texture};

    #[test]
    fn transparent_texels_take_the_nearest_colour_of_their_page() {
        let red = [255, 0, 0, 255];
        let blue = [0, 0, 255, 9];
        let none = [0; 4];
        let pages = [[red, none, none, none], [none, none, none, blue], [none; 4], [none; 4]];
        let texels = pages.as_flattened().as_flattened().to_vec();
        let texture = Texture::new([4, 2], TexelFormat::Color, texels).unwrap();
        let r = [255, 0, 0, 0];
        let b = [0, 0, 255, 0];
        let expected = [[red, r, r, b], [r, r, b, blue], [none; 4], [none; 4]];
        // The ties, two steps from both, go to the texel that comes first.
        assert_eq!(texture.with_bled_edges().texels(), expected.as_flattened().as_flattened());
    }
}
