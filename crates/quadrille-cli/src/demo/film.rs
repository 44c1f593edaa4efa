//! Frames to an animated PNG.

use anyhow::Result;
use quadrille::{Color, Picture};

/// A pixel that is within this many levels of what shows already is left out, to keep the file small.
const TOLERANCE: u8 = 3;

/// Opaque pictures of one size.
#[derive(Default)]
pub(super) struct Film {
    shown: Vec<Color>,
    /// Each is clear where it leaves the earlier ones showing.
    frames: Vec<Vec<u8>>,
}

impl Film {
    pub(super) fn push(&mut self, picture: &Picture) {
        self.shown.resize(picture.pixels().len(), Color::TRANSPARENT);
        let changes = self.shown.iter_mut().zip(picture.pixels()).flat_map(|(shown, &wanted)| {
            let mut channels = shown.to_array().into_iter().zip(wanted.to_array());
            if channels.all(|(old, new)| old.abs_diff(new) <= TOLERANCE) {
                return [0; 4];
            }
            *shown = wanted;
            wanted.to_array()
        });
        self.frames.push(changes.collect());
    }

    pub(super) fn frame_count(&self) -> usize {
        self.frames.len()
    }

    /// It plays in a loop.
    pub(super) fn encode(
        &self,
        [width, height]: [u32; 2],
        frames_per_second: u16,
    ) -> Result<Vec<u8>> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(png::ColorType::Rgba);
        // Most of a frame is clear, and filtering would only break up those runs.
        encoder.set_filter(png::Filter::NoFilter);
        encoder.set_animated(self.frames.len().try_into()?, 0)?;
        encoder.set_frame_delay(1, frames_per_second)?;
        encoder.set_blend_op(png::BlendOp::Over)?;
        let mut writer = encoder.write_header()?;
        for frame in &self.frames {
            writer.write_image_data(frame)?;
        }
        writer.finish()?;
        Ok(file)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_frame_holds_only_what_has_visibly_changed() -> Result<()> {
        let mut film = Film::default();
        for reds in [[10, 10], [13, 14]] {
            film.push(&Picture::from_fn([2, 1], |x, _| Color::rgba(reds[x as usize], 0, 0, 255)));
        }
        let mut file =
            png::Decoder::new(std::io::Cursor::new(film.encode([2, 1], 15)?)).read_info()?;
        let mut frame = [0; 8];
        for expected in [[10, 0, 0, 255, 10, 0, 0, 255], [0, 0, 0, 0, 14, 0, 0, 255]] {
            file.next_frame(&mut frame)?;
            assert_eq!(frame, expected);
        }
        Ok(())
    }
}
