//! The demo in a window.

use std::time::Duration;

use anyhow::Result;
use quadrille::{Color, DrawList, View};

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

    fn build(&mut self, window: View, elapsed: Duration) -> Result<&DrawList> {
        self.age += elapsed;
        self.screen.animate(self.age.as_secs_f32())?;
        Ok(self.screen.scene.build(fit(Screen::SIZE, window))?)
    }
}
