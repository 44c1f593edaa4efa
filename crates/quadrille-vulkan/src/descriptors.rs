//! Descriptor sets without a limit: pools are added as needed, and a dropped set is reused.

use std::sync::{Arc, Mutex};

use ash::vk;

use crate::{
    error::{During, Result},
    gpu::{Gpu, Owned},
    lock::lock,
};

const SETS_PER_POOL: usize = 64;

/// Hands out sets of one layout.
pub(crate) struct SetAllocator {
    gpu: Arc<Gpu>,
    bindings: &'static [vk::DescriptorType],
    pools: Vec<Owned<vk::DescriptorPool>>,
    layout: Owned<vk::DescriptorSetLayout>,
    free: Arc<Mutex<Vec<vk::DescriptorSet>>>,
}

/// A set is written once and never changed, so no pending frame can see it change.
pub(crate) struct DescriptorSet {
    handle: vk::DescriptorSet,
    free: Arc<Mutex<Vec<vk::DescriptorSet>>>,
}

/// What one binding refers to.
#[derive(Clone, Copy)]
pub(crate) enum Descriptor {
    Sampler(vk::Sampler),
    Image(vk::ImageView, vk::ImageLayout),
    /// No shader that is used with the set reads this binding.
    Unused,
}

impl SetAllocator {
    pub(crate) fn new(gpu: &Arc<Gpu>, bindings: &'static [vk::DescriptorType]) -> Result<Self> {
        let describe = |(binding, &kind)| {
            vk::DescriptorSetLayoutBinding::default()
                .binding(binding)
                .descriptor_type(kind)
                .descriptor_count(1)
                .stage_flags(vk::ShaderStageFlags::VERTEX | vk::ShaderStageFlags::FRAGMENT)
        };
        let described: Vec<_> = (0..).zip(bindings).map(describe).collect();
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&described);
        // SAFETY: the bindings have distinct numbers, and are within the guaranteed limits.
        let layout = unsafe { gpu.device.create_descriptor_set_layout(&info, None) };
        let layout = gpu.own(layout.during("vkCreateDescriptorSetLayout")?);
        Ok(Self { gpu: gpu.clone(), bindings, pools: Vec::new(), layout, free: Arc::default() })
    }

    pub(crate) fn layout(&self) -> vk::DescriptorSetLayout {
        *self.layout
    }

    /// A set with one descriptor for each binding.
    pub(crate) fn allocate(&mut self, descriptors: &[Descriptor]) -> Result<DescriptorSet> {
        let handle = loop {
            if let Some(handle) = lock(&self.free).pop() {
                break handle;
            }
            self.add_pool()?;
        };
        // An unused binding gets one of the set's other images. A reused set may still name an
        // image that is gone, and lavapipe dereferences even a binding that no shader reads.
        let filler = descriptors.iter().find(|one| matches!(one, Descriptor::Image(..)));
        for (binding, descriptor) in (0..).zip(descriptors) {
            let descriptor = match descriptor {
                Descriptor::Unused => filler.unwrap_or(descriptor),
                _ => descriptor,
            };
            self.write(handle, binding, *descriptor);
        }
        Ok(DescriptorSet { handle, free: self.free.clone() })
    }

    fn add_pool(&mut self) -> Result<()> {
        let device = &self.gpu.device;
        let count = SETS_PER_POOL as u32;
        let size = |&ty| vk::DescriptorPoolSize { ty, descriptor_count: count };
        let sizes: Vec<_> = self.bindings.iter().map(size).collect();
        let info = vk::DescriptorPoolCreateInfo::default().max_sets(count).pool_sizes(&sizes);
        // SAFETY: no count is 0.
        let pool = unsafe { device.create_descriptor_pool(&info, None) };
        let pool = self.gpu.own(pool.during("vkCreateDescriptorPool")?);
        let layouts = [*self.layout; SETS_PER_POOL];
        let info =
            vk::DescriptorSetAllocateInfo::default().descriptor_pool(*pool).set_layouts(&layouts);
        // SAFETY: the pool was sized for exactly these sets.
        let sets = unsafe { device.allocate_descriptor_sets(&info) };
        lock(&self.free).extend(sets.during("vkAllocateDescriptorSets")?);
        self.pools.push(pool);
        Ok(())
    }

    fn write(&self, set: vk::DescriptorSet, binding: u32, descriptor: Descriptor) {
        let image = [match descriptor {
            Descriptor::Unused => return,
            Descriptor::Sampler(sampler) => vk::DescriptorImageInfo::default().sampler(sampler),
            Descriptor::Image(view, layout) => {
                vk::DescriptorImageInfo::default().image_view(view).image_layout(layout)
            }
        }];
        let write = vk::WriteDescriptorSet::default()
            .dst_set(set)
            .dst_binding(binding)
            .descriptor_type(self.bindings[binding as usize])
            .image_info(&image);
        // SAFETY: a set returns to the free list only once no pending frame uses it.
        unsafe { self.gpu.device.update_descriptor_sets(&[write], &[]) }
    }
}

impl DescriptorSet {
    pub(crate) fn handle(&self) -> vk::DescriptorSet {
        self.handle
    }
}

impl Drop for DescriptorSet {
    fn drop(&mut self) {
        lock(&self.free).push(self.handle);
    }
}
