//! The demo in a window.

use std::time::Duration;

use anyhow::Result;
use quadrille::{Color, Rect, Scene, View, ui::Input};

use super::Screen;
use crate::viewer::{Clipboard, Show, fit};

pub(super) struct Playable {
    screen: Screen,
    clipboard: Clipboard,
}

impl Playable {
    pub(super) fn new() -> Result<Self> {
        Ok(Self { screen: Screen::new()?, clipboard: Clipboard::default() })
    }
}

impl Show for Playable {
    fn size(&self) -> [u32; 2] {
        Screen::SIZE
    }

    fn background(&self) -> Color {
        Color::BLACK
    }

    fn is_animated(&self) -> bool {
        true
    }

    fn handle(&mut self, input: Input) -> Result<bool> {
        let game = &mut self.screen.game;
        let is_taken = game.ui.send(&mut game.scene, input);
        // The next key may come before the next frame, and must find what this one has opened or sent.
        self.screen.advance(Duration::ZERO, |ui, event| self.clipboard.serve(ui, event))?;
        Ok(is_taken)
    }

    fn press_hotkey(&mut self, key: &str) -> Result<()> {
        self.screen.press_hotkey(key)
    }

    fn caret(&self) -> Option<Rect> {
        self.screen.game.ui.caret_rect(self.scene())
    }

    fn build(&mut self, window: View, elapsed: Duration) -> Result<()> {
        let view = fit(Screen::SIZE, window);
        self.screen.game.ui.set_view(view);
        self.screen.advance(elapsed, |ui, event| self.clipboard.serve(ui, event))?;
        self.screen.game.scene.build(view)?;
        Ok(())
    }

    fn scene(&self) -> &Scene {
        &self.screen.game.scene
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_first_frame_is_batched_whole() -> Result<()> {
        // Two minutes at 60 frames a second, and ten at 7.
        for (frames, millis, window) in
            [(7200, 16, View::new(1280, 720)), (4200, 143, View::new(1920, 1080))]
        {
            let mut demo = Playable::new()?;
            for frame in 0..frames {
                demo.build(window, Duration::from_millis(millis))?;
                let work = demo.scene().build_statistics();
                assert_eq!(work.full_batchings, u64::from(frame == 0), "frame {frame}");
            }
        }
        Ok(())
    }
}
