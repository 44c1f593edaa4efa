//! Either backend, behind the same two calls.

use quadrille::{
    draw::{Color, DrawList, Picture, View},
    scene::Scene,
    vulkan::{Headless, Statistics},
};

use crate::Result;

/// The backend that a test draws with.
pub enum Canvas {
    Cpu,
    Vulkan(Box<Headless>),
}

impl Canvas {
    /// Builds a scene at one pixel to a unit, and draws it.
    pub fn render(
        &mut self,
        scene: &mut Scene,
        size: [u32; 2],
        background: Color,
    ) -> Result<Picture> {
        self.draw(scene.build(View::new(size[0], size[1]))?, background)
    }

    /// Draws a list, into the smallest picture that holds its view.
    pub fn draw(&mut self, list: &DrawList, background: Color) -> Result<Picture> {
        Ok(match self {
            Self::Cpu => quadrille::cpu::render(list, background)?,
            Self::Vulkan(headless) => headless.render(list, background)?,
        })
    }

    /// Vulkan's counts for the last picture.
    pub fn statistics(&self) -> Option<Statistics> {
        match self {
            Self::Cpu => None,
            Self::Vulkan(headless) => Some(headless.statistics()),
        }
    }
}
