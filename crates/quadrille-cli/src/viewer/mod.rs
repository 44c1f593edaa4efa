//! A window on anything that makes a draw list. It loads that again when its files change.

mod draw_colors;
mod panel;
mod stage;
mod watch;
mod window;

use std::time::Duration;

use anyhow::Result;
use quadrille::{Color, Loader, Scene, View, glam::Vec2};

pub(crate) use window::WindowOptions;

/// What a window shows.
pub(crate) trait Show {
    /// The size that the window opens at, in UI units.
    fn size(&self) -> [u32; 2];

    fn background(&self) -> Color;

    /// Whether it needs frames while nothing happens.
    fn is_animated(&self) -> bool {
        false
    }

    /// Positions are in the UI units of the last list built.
    fn pointer(&mut self, _event: Pointer) -> Result<()> {
        Ok(())
    }

    /// Moves time on and builds the list. `window` has the window's pixels and the display's scale.
    fn build(&mut self, window: View, elapsed: Duration) -> Result<()>;

    /// What it builds.
    fn scene(&self) -> &Scene;
}

/// Makes a [`Show`]. Every file that it asks the loader for is watched, found or not.
type Load<'a> = dyn FnMut(&mut Loader) -> Result<Box<dyn Show>> + 'a;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Pointer {
    Move(Vec2),
    Leave,
    /// The primary button.
    Press,
    Release,
    /// In lines. Positive values move the content right and down.
    Wheel(Vec2),
}

/// The largest view of `size` UI units that fits in the middle of the window.
pub(crate) fn fit(size: [u32; 2], window: View) -> View {
    let room = window.size();
    let scale = f32::min(room[0] as f32 / size[0] as f32, room[1] as f32 / size[1] as f32);
    let [width, height] =
        [0, 1].map(|axis| ((size[axis] as f32 * scale).round() as u32).min(room[axis]));
    View::new(width, height)
        .with_scale(scale)
        .with_origin((room[0] - width) / 2, (room[1] - height) / 2)
}
