//! Pictures that are drawn ahead of a list's own draws, which then show them as textures.

mod passes;

use glam::Vec2;

use crate::{
    Draw, Material, TextureId, TextureRegion,
    record::QuadRef,
    registry::{Handle, Registry},
};

/// A picture that a backend draws into part of a [render target](crate::Texture::is_render_target).
///
/// Its texels are premultiplied and blended as by [`AlphaBlend::Over`](crate::AlphaBlend::Over), in the
/// list's colour space. It is never turned by the view, and never reads its own target.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Layer {
    /// The texture that holds it.
    pub target: TextureId,
    /// Its texels. No other layer has any of them, and nothing reads any texel outside a layer.
    pub region: TextureRegion,
    /// How it is made.
    pub content: LayerContent,
    revision: u64,
}

/// How a [`Layer`] is made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum LayerContent {
    /// From quads, over transparent texels and a stencil of 0.
    Drawing(Drawing),
    /// From another layer.
    Blur(Blur),
}

/// The draws of a [`Layer`]. They have as many texels to a UI unit as the list's view has pixels.
#[derive(Clone, Debug, Default)]
pub struct Drawing {
    /// The point in UI units at the top left corner of the layer's region.
    pub origin: Vec2,
    /// Whether quads reach outside the region, and so need a scissor.
    pub is_cut: bool,
    draws: Vec<Draw>,
    order: Vec<QuadRef>,
}

/// Each texel is a weighted sum of bilinear samples of another layer. Lengths are its texels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blur {
    /// The target of the layer that is read.
    pub source: TextureId,
    /// That layer's region.
    pub region: TextureRegion,
    /// Whether it is mirrored at its edges. Otherwise it is transparent beyond them.
    pub is_mirrored: bool,
    /// Where in that region this layer's top left corner lies.
    pub origin: Vec2,
    /// The size of one of this layer's texels.
    pub stride: Vec2,
    /// The direction of a Gaussian, as long as its sigma. With none, it is the mean under the texel.
    pub sigma: Option<Vec2>,
}

impl Blur {
    /// A Gaussian has at most this many samples to either side. A wider one spreads them out.
    pub const MAX_RADIUS: f32 = 192.0;

    /// The step from one sample of a Gaussian to the next, and how many there are to either side.
    pub fn steps(sigma: Vec2) -> (Vec2, u32) {
        let spacing = (3.0 * sigma.length() / Self::MAX_RADIUS).max(1.0);
        (sigma.normalize_or_zero() * spacing, (3.0 * sigma.length() / spacing).ceil() as u32)
    }

    /// Where each sample lies from the centre of a texel, and its weight. Divide by the sum of those.
    pub fn samples(&self) -> Vec<(Vec2, f32)> {
        let Some(sigma) = self.sigma else {
            let counts = (self.stride / 2.0).ceil();
            let places =
                (0..counts.y as u32).flat_map(|y| (0..counts.x as u32).map(move |x| [x, y]));
            let offset = |at: [u32; 2]| {
                ((Vec2::from(at.map(|at| at as f32)) + 0.5) / counts - 0.5) * self.stride
            };
            return places.map(|at| (offset(at), 1.0)).collect();
        };
        let (step, radius) = Self::steps(sigma);
        let variance = sigma.length_squared().max(1e-12);
        let offsets = (-(radius as i32)..=radius as i32).map(|index| step * index as f32);
        offsets.map(|offset| (offset, (-0.5 * offset.length_squared() / variance).exp())).collect()
    }
}

impl Drawing {
    /// The draws, first to last. [`DrawList::quads_in`](crate::DrawList::quads_in) gives the quads
    /// of each.
    pub fn draws(&self) -> &[Draw] {
        &self.draws
    }

    fn reads(&self, texture: TextureId) -> bool {
        self.draws.iter().any(|draw| draw.material.texture == Some(texture))
    }

    pub(crate) fn order(&self) -> &[QuadRef] {
        &self.order
    }

    /// Adds quads over the others.
    pub(crate) fn push(&mut self, material: Material, quads: &[QuadRef]) {
        let start = self.order.len() as u32;
        self.order.extend(quads.iter().filter(|&&quad| quad != QuadRef::BLANK));
        let end = self.order.len() as u32;
        match self.draws.last_mut() {
            Some(last) if last.material == material => last.slots.end = end,
            _ => self.draws.push(Draw { material, slots: start..end }),
        }
    }
}

impl Layer {
    /// Rises whenever it has to be drawn again. It is above that of every layer that it reads.
    pub const fn revision(&self) -> u64 {
        self.revision
    }
}

/// The layers of a list.
#[derive(Clone, Debug, Default)]
pub struct Layers {
    layers: Registry<Layer>,
    revision: u64,
}

impl Layers {
    /// Adds a layer, in place of the one that `handle` names if there is one.
    pub fn put(
        &mut self,
        handle: &mut Handle,
        target: TextureId,
        region: TextureRegion,
        content: LayerContent,
    ) {
        self.layers.remove(*handle);
        self.revision += 1;
        *handle = self.layers.insert(Layer { target, region, content, revision: self.revision });
    }

    /// Has a layer drawn again where it is, with other content if there is any.
    pub fn renew(&mut self, handle: Handle, content: Option<LayerContent>) {
        self.revision += 1;
        if let Some(content) = content {
            self.restate(handle, content);
        }
        if let Some(layer) = self.layers.get_mut(handle) {
            layer.revision = self.revision;
        }
    }

    /// Replaces a layer's content by one that gives the same picture.
    pub fn restate(&mut self, handle: Handle, content: LayerContent) {
        if let Some(layer) = self.layers.get_mut(handle) {
            layer.content = content;
        }
    }

    pub(crate) fn drawings(&self) -> impl Iterator<Item = &Drawing> {
        self.layers.values().filter_map(|layer| match &layer.content {
            LayerContent::Drawing(drawing) => Some(drawing),
            LayerContent::Blur(_) => None,
        })
    }

    /// Takes a layer out.
    pub fn remove(&mut self, handle: Handle) {
        self.layers.remove(handle);
    }
}

/// What only Quadrille's own crates need of a [`Blur`].
pub trait BlurInternals {
    /// A copy of a layer, texel for texel.
    fn new(source: TextureId, region: TextureRegion) -> Self;
}

impl BlurInternals for Blur {
    fn new(source: TextureId, region: TextureRegion) -> Self {
        Self {
            source,
            region,
            is_mirrored: false,
            origin: Vec2::ZERO,
            stride: Vec2::ONE,
            sigma: None,
        }
    }
}
