//! What all the lists of a renderer share.

use std::sync::Arc;

use ash::vk::{self, DescriptorType};
use quadrille_draw::Sampling;

use crate::{
    descriptors::SetAllocator,
    error::{During, Result},
    gpu::{Gpu, Owned},
    render_passes::RenderPasses,
    uploads::Uploads,
};

/// Set 0: the order, records, states, clips and filters.
const TABLE_BINDINGS: &[DescriptorType] = &[DescriptorType::SAMPLED_IMAGE; 5];
/// Sets 1 and 2: the sampler, the texture, its alpha texture, and its pages as an array.
const TEXTURE_BINDINGS: &[DescriptorType] = &[
    DescriptorType::SAMPLER,
    DescriptorType::SAMPLED_IMAGE,
    DescriptorType::SAMPLED_IMAGE,
    DescriptorType::SAMPLED_IMAGE,
];

pub(crate) struct Resources {
    pub(crate) gpu: Arc<Gpu>,
    /// The latest frame that was prepared.
    pub(crate) frame: u64,
    pub(crate) uploads: Uploads,
    pub(crate) table_sets: SetAllocator,
    pub(crate) texture_sets: SetAllocator,
    pub(crate) render_passes: RenderPasses,
    /// Each thing, and the last frame that may use it.
    discarded: Vec<(Box<dyn Send + Sync>, u64)>,
    nearest: Owned<vk::Sampler>,
    linear: Owned<vk::Sampler>,
    trilinear: Owned<vk::Sampler>,
}

impl Resources {
    pub(crate) fn new(gpu: Arc<Gpu>) -> Result<Self> {
        Ok(Self {
            frame: 0,
            uploads: Uploads::new(gpu.clone()),
            table_sets: SetAllocator::new(&gpu, TABLE_BINDINGS)?,
            texture_sets: SetAllocator::new(&gpu, TEXTURE_BINDINGS)?,
            render_passes: RenderPasses::default(),
            discarded: Vec::new(),
            nearest: sampler(&gpu, vk::Filter::NEAREST, vk::SamplerMipmapMode::NEAREST)?,
            linear: sampler(&gpu, vk::Filter::LINEAR, vk::SamplerMipmapMode::NEAREST)?,
            trilinear: sampler(&gpu, vk::Filter::LINEAR, vk::SamplerMipmapMode::LINEAR)?,
            gpu,
        })
    }

    pub(crate) fn sampler(&self, sampling: Sampling) -> vk::Sampler {
        match sampling {
            Sampling::Nearest => *self.nearest,
            // `RESAMPLED` reads one level at a time.
            Sampling::Smooth => *self.linear,
            _ => *self.trilinear,
        }
    }

    /// Drops `thing` once every frame prepared so far has completed.
    pub(crate) fn discard(&mut self, thing: Option<impl Send + Sync + 'static>) {
        if let Some(thing) = thing {
            self.discarded.push((Box::new(thing), self.frame));
        }
    }

    #[inline]
    pub(crate) fn drop_discarded(&mut self, completed: u64) {
        if !self.discarded.is_empty() {
            self.discarded.retain(|&(_, frame)| frame > completed);
        }
    }
}

fn sampler(
    gpu: &Arc<Gpu>,
    filter: vk::Filter,
    between_levels: vk::SamplerMipmapMode,
) -> Result<Owned<vk::Sampler>> {
    let clamp = vk::SamplerAddressMode::CLAMP_TO_EDGE;
    let info = vk::SamplerCreateInfo::default()
        .mag_filter(filter)
        .min_filter(filter)
        .mipmap_mode(between_levels)
        .address_mode_u(clamp)
        .address_mode_v(clamp)
        .address_mode_w(clamp)
        .max_lod(vk::LOD_CLAMP_NONE);
    // SAFETY: nothing here needs a device feature.
    Ok(gpu.own(unsafe { gpu.device.create_sampler(&info, None) }.during("vkCreateSampler")?))
}
