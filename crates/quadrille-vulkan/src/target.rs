//! The host's pass, as far as a pipeline must know it.

use ash::vk;
use quadrille_draw::{Blend, BlendFactor, ColorSpace};

use crate::error::{Error, Result};

/// Smallest first.
pub(crate) const STENCIL_FORMATS: [vk::Format; 4] = [
    vk::Format::S8_UINT,
    vk::Format::D16_UNORM_S8_UINT,
    vk::Format::D24_UNORM_S8_UINT,
    vk::Format::D32_SFLOAT_S8_UINT,
];

/// The pass that [`Renderer::draw`](crate::Renderer::draw) records into. It has no size, so a
/// resize changes nothing.
///
/// The pass has one colour attachment: RGBA or BGRA, in UNORM, sRGB or floating point.
///
/// ```
/// # use quadrille_vulkan::{Target, ash::vk};
/// let target = Target::dynamic_rendering(vk::Format::B8G8R8A8_SRGB)
///     .with_stencil(vk::Format::D32_SFLOAT_S8_UINT)
///     .with_samples(vk::SampleCountFlags::TYPE_4);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub(crate) pass: Pass,
    pub(crate) depth_test: Option<vk::CompareOp>,
    /// The constant factor and the slope factor.
    pub(crate) depth_bias: [f32; 2],
    transfer: Transfer,
}

/// What the values of the colour attachment mean. The numbers are the nits of white.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Transfer {
    Standard,
    ScRgb(f32),
    Hdr10(f32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pass {
    /// Null for dynamic rendering.
    pub(crate) render_pass: vk::RenderPass,
    pub(crate) subpass: u32,
    pub(crate) color: vk::Format,
    pub(crate) depth: vk::Format,
    pub(crate) stencil: vk::Format,
    pub(crate) samples: vk::SampleCountFlags,
}

impl Target {
    /// A subpass whose colour attachment has the format `color`.
    pub const fn render_pass(render_pass: vk::RenderPass, subpass: u32, color: vk::Format) -> Self {
        let (depth, stencil) = (vk::Format::UNDEFINED, vk::Format::UNDEFINED);
        let samples = vk::SampleCountFlags::TYPE_1;
        let pass = Pass { render_pass, subpass, color, depth, stencil, samples };
        Self { pass, depth_test: None, depth_bias: [0.0; 2], transfer: Transfer::Standard }
    }

    /// A pass begun with `vkCmdBeginRendering`.
    pub const fn dynamic_rendering(color: vk::Format) -> Self {
        Self::render_pass(vk::RenderPass::null(), 0, color)
    }

    /// Declares the stencil attachment, which masks need. They expect it to hold 0, and leave it so.
    #[must_use]
    pub const fn with_stencil(mut self, format: vk::Format) -> Self {
        self.pass.stencil = format;
        self
    }

    /// Declares the depth attachment. It is never written.
    #[must_use]
    pub const fn with_depth(mut self, format: vk::Format) -> Self {
        self.pass.depth = format;
        self
    }

    /// Declares that the attachments are multisampled.
    #[must_use]
    pub const fn with_samples(mut self, samples: vk::SampleCountFlags) -> Self {
        self.pass.samples = samples;
        self
    }

    /// Lets the world hide the UI: a fragment is drawn where `its depth OP stored depth`.
    #[must_use]
    pub const fn with_depth_test(self, op: vk::CompareOp) -> Self {
        Self { depth_test: Some(op), ..self }
    }

    /// Offsets the tested depth as `vkCmdSetDepthBias` does, for UI that lies on a surface.
    #[must_use]
    pub const fn with_depth_bias(self, constant_factor: f32, slope_factor: f32) -> Self {
        Self { depth_bias: [constant_factor, slope_factor], ..self }
    }

    /// For a floating-point swapchain in `EXTENDED_SRGB_LINEAR`, where 1 is 80 nits. White is drawn
    /// with this many nits; 203 is usual.
    #[must_use]
    pub const fn with_scrgb(self, paper_white: f32) -> Self {
        Self { transfer: Transfer::ScRgb(paper_white), ..self }
    }

    /// For a swapchain in `HDR10_ST2084`. Colours are converted to BT.2020 and PQ, where they are also
    /// blended, and white is drawn with this many nits; 203 is usual.
    #[must_use]
    pub const fn with_hdr10(self, paper_white: f32) -> Self {
        Self { transfer: Transfer::Hdr10(paper_white), ..self }
    }

    /// The colour space in which a list drawn to this format shows its true colours.
    ///
    /// A floating-point target also takes [`ColorSpace::Gamma`], and then holds encoded values.
    pub fn color_space(&self) -> ColorSpace {
        use vk::Format as F;
        let encodes = [F::R8G8B8A8_SRGB, F::B8G8R8A8_SRGB, F::A8B8G8R8_SRGB_PACK32];
        let is_linear = encodes.contains(&self.pass.color) || self.is_float();
        if is_linear { ColorSpace::Linear } else { ColorSpace::Gamma }
    }

    pub(crate) fn check(&self, space: ColorSpace) -> Result<()> {
        let takes_either = self.is_float() && !matches!(self.transfer, Transfer::ScRgb(_));
        if space != self.color_space() && !takes_either {
            return Err(Error::ColorSpace { space, format: self.pass.color });
        }
        use vk::Format as F;
        if self.depth_test.is_some() && [F::UNDEFINED, F::S8_UINT].contains(&self.pass.depth) {
            return Err(Error::NoDepth);
        }
        Ok(())
    }

    /// What a fragment's light is multiplied by.
    pub(crate) fn white(&self, blend: Blend) -> f32 {
        match self.transfer {
            Transfer::ScRgb(nits) if !is_factor(blend) => nits / 80.0,
            Transfer::Hdr10(nits) if !is_factor(blend) => nits / 10_000.0,
            _ => 1.0,
        }
    }

    /// Whether fragments are encoded for HDR10.
    pub(crate) fn encodes_hdr10(&self, blend: Blend) -> bool {
        matches!(self.transfer, Transfer::Hdr10(_)) && !is_factor(blend)
    }

    pub(crate) fn has_stencil(&self) -> bool {
        STENCIL_FORMATS.contains(&self.pass.stencil)
    }

    fn is_float(&self) -> bool {
        use vk::Format as F;
        [F::R16G16B16A16_SFLOAT, F::R32G32B32A32_SFLOAT, F::B10G11R11_UFLOAT_PACK32]
            .contains(&self.pass.color)
    }
}

/// Whether a fragment's colour multiplies the target's. It is then a factor and not an amount of
/// light, so it must not be scaled or encoded for HDR.
fn is_factor(blend: Blend) -> bool {
    use BlendFactor::{DstColor, OneMinusDstColor, OneMinusSrcColor, SrcColor};
    let factors = blend.color_factors();
    matches!(factors.src, DstColor | OneMinusDstColor)
        || matches!(factors.dst, SrcColor | OneMinusSrcColor)
}
