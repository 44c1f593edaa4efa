//! A window on anything that makes a draw list. It loads that again when its files change.

mod clipboard;
mod draw_colors;
mod panel;
mod stage;
mod watch;
mod window;

use std::time::Duration;

use anyhow::Result;
use quadrille::{
    Color, Loader, Rect, Scene, View,
    ui::{Fit, Input},
};

pub(crate) use clipboard::Clipboard;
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

    /// Returns whether it took the input. Points are in the UI units of the last list built.
    fn handle(&mut self, _input: Input) -> Result<bool> {
        Ok(false)
    }

    /// A character that it did not take as input, and that the viewer has no use for.
    fn press_hotkey(&mut self, _key: &str) -> Result<()> {
        Ok(())
    }

    /// Where an input method should be, if any should.
    fn caret(&self) -> Option<Rect> {
        None
    }

    /// Moves time on and builds the list. `window` has the window's pixels and the display's scale.
    fn build(&mut self, window: View, elapsed: Duration) -> Result<()>;

    /// What it builds.
    fn scene(&self) -> &Scene;
}

/// Makes a [`Show`]. Every file that it asks the loader for is watched, found or not.
type Load<'a> = dyn FnMut(&mut Loader) -> Result<Box<dyn Show>> + 'a;

/// The largest view of `size` UI units that fits in the middle of the window.
pub(crate) fn fit(size: [u32; 2], window: View) -> View {
    Fit::Letterbox.view(window, size.map(|side| side as f32))
}
