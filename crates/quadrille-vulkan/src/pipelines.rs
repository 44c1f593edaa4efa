//! One pipeline for each keyword set, fixed state and target, built on first use and kept.

use std::sync::Arc;

use ash::vk;
use quadrille_draw::{AlphaBlend, Blend, DrawList, Material};
use rustc_hash::FxHashMap;

use crate::{
    Target, archive,
    constants::{self, PUSH_CONSTANT_BYTES},
    custom::CustomShaders,
    error::{During, Error, Result},
    gpu::{Gpu, Owned},
    pipeline::PipelineKey,
};

pub(crate) struct Pipelines {
    gpu: Arc<Gpu>,
    built: FxHashMap<PipelineKey, Owned<vk::Pipeline>>,
    layout: Owned<vk::PipelineLayout>,
    host_cache: vk::PipelineCache,
    pub(crate) custom_shaders: CustomShaders,
    pub(crate) hits: u64,
    pub(crate) misses: u64,
}

impl Pipelines {
    pub(crate) fn new(
        gpu: &Arc<Gpu>,
        sets: [vk::DescriptorSetLayout; 3],
        host_cache: vk::PipelineCache,
    ) -> Result<Self> {
        let ranges = [vk::PushConstantRange::default()
            .stage_flags(constants::STAGES)
            .size(PUSH_CONSTANT_BYTES)];
        let info = vk::PipelineLayoutCreateInfo::default()
            .set_layouts(&sets)
            .push_constant_ranges(&ranges);
        // SAFETY: the sets and constants are within the limits that every device has.
        let layout = unsafe { gpu.device.create_pipeline_layout(&info, None) };
        let layout = gpu.own(layout.during("vkCreatePipelineLayout")?);
        Ok(Self {
            gpu: gpu.clone(),
            built: FxHashMap::default(),
            layout,
            host_cache,
            custom_shaders: CustomShaders::default(),
            hits: 0,
            misses: 0,
        })
    }

    pub(crate) fn layout(&self) -> vk::PipelineLayout {
        *self.layout
    }

    pub(crate) fn len(&self) -> usize {
        self.built.len()
    }

    /// # Safety
    /// `target` truly describes a pass on this device.
    pub(crate) unsafe fn get(
        &mut self,
        target: &Target,
        list: &DrawList,
        material: &Material,
        alpha_blend: AlphaBlend,
    ) -> Result<vk::Pipeline> {
        if material.state.stencil.is_enabled() && !target.has_stencil() {
            return Err(Error::NoStencil);
        }
        let custom = material
            .custom
            .map(|id| list.custom_materials().get(id).ok_or(Error::RemovedMaterial))
            .transpose()?;
        let custom_key = custom.map(|custom| self.custom_shaders.key(custom)).transpose()?;
        let options = constants::fixed_options(list, target, material);
        let key = PipelineKey::new(target, material, custom_key, alpha_blend, options);
        let program = |shaders: &mut CustomShaders| match custom {
            Some(custom) => shaders.program(custom, material.variant),
            None => archive::program(material.variant),
        };
        // SAFETY: the caller's contract is this call's.
        unsafe { self.find_or_build(key, program) }
    }

    /// # Safety
    /// As for [`Pipelines::get`].
    pub(crate) unsafe fn get_blur(
        &mut self,
        target: &Target,
        is_gaussian: bool,
    ) -> Result<vk::Pipeline> {
        let keyword = if is_gaussian { "GAUSSIAN" } else { "MEAN" };
        let mut material = Material::default();
        material.state.blend = Blend::OFF;
        let mut key = PipelineKey::new(target, &material, None, AlphaBlend::Over, 0);
        key.blur = Some(keyword);
        // SAFETY: the caller's contract is this call's.
        unsafe { self.find_or_build(key, |_| archive::named(format!("blur {keyword}"))) }
    }

    /// # Safety
    /// The key's pass is on this device, and `program` gives its shaders.
    unsafe fn find_or_build(
        &mut self,
        key: PipelineKey,
        program: impl FnOnce(&mut CustomShaders) -> Result<archive::Program>,
    ) -> Result<vk::Pipeline> {
        if let Some(pipeline) = self.built.get(&key) {
            self.hits += 1;
            return Ok(**pipeline);
        }
        let program = program(&mut self.custom_shaders)?;
        // SAFETY: the caller vouches for the pass, and the renderer's maker for the cache.
        let pipeline = unsafe { key.build(&self.gpu, program, *self.layout, self.host_cache) }?;
        self.misses += 1;
        Ok(**self.built.entry(key).or_insert(pipeline))
    }

    pub(crate) fn take_if(
        &mut self,
        is_stale: impl Fn(&PipelineKey) -> bool,
    ) -> Vec<Owned<vk::Pipeline>> {
        let taken = self.built.extract_if(|key, _| is_stale(key));
        taken.map(|(_, pipeline)| pipeline).collect()
    }
}
