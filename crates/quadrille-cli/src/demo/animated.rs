//! The demo in a window.

use std::time::Duration;

use anyhow::Result;
use quadrille::{Color, Scene, View};

use super::Screen;
use crate::viewer::{Show, fit};

pub(super) struct Animated {
    screen: Screen,
    age: Duration,
}

impl Animated {
    pub(super) fn new() -> Result<Self> {
        Ok(Self { screen: Screen::new()?, age: Duration::ZERO })
    }
}

impl Show for Animated {
    fn size(&self) -> [u32; 2] {
        Screen::SIZE
    }

    fn background(&self) -> Color {
        Color::BLACK
    }

    fn is_animated(&self) -> bool {
        true
    }

    fn build(&mut self, window: View, elapsed: Duration) -> Result<()> {
        self.age += elapsed;
        self.screen.animate(self.age.as_secs_f32())?;
        self.screen.scene.build(fit(Screen::SIZE, window))?;
        Ok(())
    }

    fn scene(&self) -> &Scene {
        &self.screen.scene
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
            let mut demo = Animated::new()?;
            for frame in 0..frames {
                demo.build(window, Duration::from_millis(millis))?;
                let work = demo.scene().build_statistics();
                assert_eq!(work.full_batchings, u64::from(frame == 0), "frame {frame}");
            }
        }
        Ok(())
    }
}
