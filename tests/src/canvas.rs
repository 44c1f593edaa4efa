//! Either backend, behind the same two calls.

use quadrille::{
    draw::{Color, DrawList, Picture, View},
    scene::Scene,
    vulkan::{Headless, Statistics},
};

use crate::{Result, Tolerance};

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

    /// `exact` for a picture of smooth edges, unless the driver snaps vertices more coarsely than the
    /// CPU renderer. With the 4 bits that Vulkan allows, a one-pixel ramp moves by up to 8 levels.
    pub fn on_smooth_edges(&self, exact: Tolerance) -> Tolerance {
        let Self::Vulkan(headless) = self else { return exact };
        let context = headless.context();
        // SAFETY: the physical device belongs to this instance.
        let properties =
            unsafe { context.instance().get_physical_device_properties(context.physical_device()) };
        if properties.limits.sub_pixel_precision_bits < 8 { Tolerance::EDGES } else { exact }
    }

    /// Vulkan's counts for the last picture.
    pub fn statistics(&self) -> Option<Statistics> {
        match self {
            Self::Cpu => None,
            Self::Vulkan(headless) => Some(headless.statistics()),
        }
    }
}
