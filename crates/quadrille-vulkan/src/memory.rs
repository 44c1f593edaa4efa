//! Buffers and images, with their memory.

use std::sync::Arc;

use ash::vk;
use gpu_allocator::{
    AllocationError, MemoryLocation,
    vulkan::{Allocation, AllocationCreateDesc, AllocationScheme},
};
use quadrille_draw::Texture;

use crate::{
    error::{During, Result, within},
    gpu::{Gpu, Owned},
    lock::lock,
};

struct Memory {
    allocation: Allocation,
    gpu: Arc<Gpu>,
}

impl Memory {
    fn new(
        gpu: &Arc<Gpu>,
        name: &str,
        requirements: vk::MemoryRequirements,
        location: MemoryLocation,
        linear: bool,
    ) -> Result<Self> {
        let allocation_scheme = AllocationScheme::GpuAllocatorManaged;
        let wanted =
            AllocationCreateDesc { name, requirements, location, linear, allocation_scheme };
        Ok(Self { allocation: lock(&gpu.allocator).allocate(&wanted)?, gpu: gpu.clone() })
    }

    fn place(&self) -> (vk::DeviceMemory, u64) {
        // SAFETY: the block is shared, and callers touch only this allocation's part of it.
        (unsafe { self.allocation.memory() }, self.allocation.offset())
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        // Freeing fails only for an allocation from another allocator.
        let _ = lock(&self.gpu.allocator).free(std::mem::take(&mut self.allocation));
    }
}

pub(crate) struct Buffer {
    handle: Owned<vk::Buffer>,
    memory: Memory,
    size: u64,
}

impl Buffer {
    pub(crate) fn new(
        gpu: &Arc<Gpu>,
        name: &str,
        size: u64,
        usage: vk::BufferUsageFlags,
        location: MemoryLocation,
    ) -> Result<Self> {
        let device = &gpu.device;
        let info = vk::BufferCreateInfo::default().size(size).usage(usage);
        // SAFETY: callers ask for at least one byte and one usage.
        let handle = gpu
            .own_as(name, unsafe { device.create_buffer(&info, None) }.during("vkCreateBuffer")?);
        // SAFETY: the buffer was just made on this device.
        let mut needs = unsafe { device.get_buffer_memory_requirements(*handle) };
        if location != MemoryLocation::GpuOnly {
            // A flush covers whole atoms, and must not reach into a neighbour.
            needs.alignment = needs.alignment.max(gpu.limits.non_coherent_atom_size);
            needs.size = needs.size.next_multiple_of(gpu.limits.non_coherent_atom_size);
        }
        if location == MemoryLocation::CpuToGpu {
            needs.memory_type_bits =
                staging_types(gpu.memory.memory_types_as_slice(), needs.memory_type_bits);
        }
        let memory = Memory::new(gpu, name, needs, location, true)?;
        let (block, offset) = memory.place();
        // SAFETY: the memory meets the buffer's requirements, and nothing else is bound to it.
        unsafe { device.bind_buffer_memory(*handle, block, offset) }
            .during("vkBindBufferMemory")?;
        Ok(Self { handle, memory, size })
    }

    pub(crate) fn handle(&self) -> vk::Buffer {
        *self.handle
    }

    pub(crate) fn size(&self) -> u64 {
        self.size
    }

    pub(crate) fn mapped(&mut self) -> Result<&mut [u8]> {
        let unmapped = || AllocationError::FailedToMap("the memory is not host-visible".into());
        Ok(self.memory.allocation.mapped_slice_mut().ok_or_else(unmapped)?)
    }

    /// Makes the host's writes available to the device, where the memory does not do so itself.
    pub(crate) fn flush(&self) -> Result<()> {
        let Memory { allocation, gpu } = &self.memory;
        if allocation.memory_properties().contains(vk::MemoryPropertyFlags::HOST_COHERENT) {
            return Ok(());
        }
        let (block, offset) = self.memory.place();
        let range =
            vk::MappedMemoryRange::default().memory(block).offset(offset).size(allocation.size());
        // SAFETY: the memory is mapped, and `new` aligned both ends of the range to atoms.
        unsafe { gpu.device.flush_mapped_memory_ranges(&[range]) }
            .during("vkFlushMappedMemoryRanges")
    }
}

/// Of the `allowed` types, those in the host's memory if there are any. The allocator would prefer the
/// small part of a discrete card's memory that the host can map, which a game needs for other things.
fn staging_types(types: &[vk::MemoryType], allowed: u32) -> u32 {
    use vk::MemoryPropertyFlags as Flags;
    let suits = |flags: Flags| {
        flags.contains(Flags::HOST_VISIBLE | Flags::HOST_COHERENT)
            && !flags.contains(Flags::DEVICE_LOCAL)
    };
    let bits = (0..).zip(types).map(|(index, kind)| u32::from(suits(kind.property_flags)) << index);
    let preferred = bits.sum::<u32>() & allowed;
    if preferred == 0 { allowed } else { preferred }
}

/// The dimensions of a 2D image.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub(crate) size: [u32; 2],
    pub(crate) layers: u32,
    pub(crate) levels: u32,
}

impl Shape {
    pub(crate) fn flat(size: [u32; 2]) -> Self {
        Self { size, layers: 1, levels: 1 }
    }

    pub(crate) fn size_of_level(self, level: u32) -> [u32; 2] {
        self.size.map(|side| (side >> level).max(1))
    }

    pub(crate) fn of(texture: &Texture) -> Self {
        Self { size: texture.size(), layers: texture.page_count(), levels: texture.level_count() }
    }
}

pub(crate) struct Image {
    handle: Owned<vk::Image>,
    memory: Memory,
    format: vk::Format,
}

impl Image {
    pub(crate) fn new(
        gpu: &Arc<Gpu>,
        name: &str,
        shape: Shape,
        format: vk::Format,
        usage: vk::ImageUsageFlags,
    ) -> Result<Self> {
        let device = &gpu.device;
        let [width, height] = shape.size;
        let longest = width.max(height).into();
        within("maxImageDimension2D", gpu.limits.max_image_dimension2_d, longest)?;
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(format)
            .extent(vk::Extent3D { width, height, depth: 1 })
            .mip_levels(shape.levels)
            .array_layers(shape.layers)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(usage);
        // SAFETY: the size is within the limit, and callers use formats that the device supports.
        let handle =
            gpu.own_as(name, unsafe { device.create_image(&info, None) }.during("vkCreateImage")?);
        // SAFETY: the image was just made on this device.
        let needs = unsafe { device.get_image_memory_requirements(*handle) };
        let memory = Memory::new(gpu, name, needs, MemoryLocation::GpuOnly, false)?;
        let (block, offset) = memory.place();
        // SAFETY: the memory meets the image's requirements, and nothing else is bound to it.
        unsafe { device.bind_image_memory(*handle, block, offset) }.during("vkBindImageMemory")?;
        Ok(Self { handle, memory, format })
    }

    pub(crate) fn handle(&self) -> vk::Image {
        *self.handle
    }

    pub(crate) fn view(
        &self,
        kind: vk::ImageViewType,
        aspects: vk::ImageAspectFlags,
    ) -> Result<Owned<vk::ImageView>> {
        self.view_of_levels(kind, aspects, vk::REMAINING_MIP_LEVELS)
    }

    pub(crate) fn view_of_levels(
        &self,
        kind: vk::ImageViewType,
        aspects: vk::ImageAspectFlags,
        levels: u32,
    ) -> Result<Owned<vk::ImageView>> {
        create_view(&self.memory.gpu, *self.handle, self.format, kind, aspects, levels)
    }
}

/// A view of the first `levels`, and of every layer if it is an array.
pub(crate) fn create_view(
    gpu: &Arc<Gpu>,
    image: vk::Image,
    format: vk::Format,
    kind: vk::ImageViewType,
    aspects: vk::ImageAspectFlags,
    levels: u32,
) -> Result<Owned<vk::ImageView>> {
    let is_array = kind == vk::ImageViewType::TYPE_2D_ARRAY;
    let range = vk::ImageSubresourceRange::default()
        .aspect_mask(aspects)
        .level_count(levels)
        .layer_count(if is_array { vk::REMAINING_ARRAY_LAYERS } else { 1 });
    let info = vk::ImageViewCreateInfo::default()
        .image(image)
        .view_type(kind)
        .format(format)
        .subresource_range(range);
    // SAFETY: callers pass a bound 2D image of this device, with its own format.
    Ok(gpu.own(unsafe { gpu.device.create_image_view(&info, None) }.during("vkCreateImageView")?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn staging_leaves_a_card_s_own_memory_alone_unless_there_is_no_other() {
        use vk::MemoryPropertyFlags as Flags;
        let mapped = Flags::HOST_VISIBLE | Flags::HOST_COHERENT;
        let types = [Flags::DEVICE_LOCAL, mapped | Flags::DEVICE_LOCAL, mapped]
            .map(|property_flags| vk::MemoryType { property_flags, heap_index: 0 });
        assert_eq!(staging_types(&types, 0b111), 0b100);
        assert_eq!(staging_types(&types, 0b011), 0b011);
        assert_eq!(staging_types(&types[..2], 0b11), 0b11);
    }
}
