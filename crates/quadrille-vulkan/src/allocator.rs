//! Where device memory comes from.

use std::sync::{Arc, Mutex};

use ash::vk;
use gpu_allocator::{
    AllocationError, AllocationSizes,
    vulkan::{Allocation, AllocationCreateDesc, Allocator, AllocatorCreateDesc},
};

use crate::lock::lock;

/// A `gpu-allocator` behind whatever lock the host uses. `Arc<Mutex<Allocator>>` is one.
pub trait MemoryAllocator: Send {
    /// As [`Allocator::allocate`]. Memory that is not `GpuOnly` must come back mapped.
    fn allocate(&mut self, wanted: &AllocationCreateDesc) -> Result<Allocation, AllocationError>;

    /// As [`Allocator::free`].
    fn free(&mut self, allocation: Allocation) -> Result<(), AllocationError>;
}

impl MemoryAllocator for Allocator {
    fn allocate(&mut self, wanted: &AllocationCreateDesc) -> Result<Allocation, AllocationError> {
        Allocator::allocate(self, wanted)
    }

    fn free(&mut self, allocation: Allocation) -> Result<(), AllocationError> {
        Allocator::free(self, allocation)
    }
}

impl<A: MemoryAllocator> MemoryAllocator for Arc<Mutex<A>> {
    fn allocate(&mut self, wanted: &AllocationCreateDesc) -> Result<Allocation, AllocationError> {
        lock(self).allocate(wanted)
    }

    fn free(&mut self, allocation: Allocation) -> Result<(), AllocationError> {
        lock(self).free(allocation)
    }
}

/// An allocator whose blocks start small: the default of 256 MiB suits a whole game, not its UI.
pub(crate) fn private_allocator(
    instance: &ash::Instance,
    physical_device: vk::PhysicalDevice,
    device: &ash::Device,
) -> Result<Allocator, AllocationError> {
    const MIB: u64 = 1 << 20;
    Allocator::new(&AllocatorCreateDesc {
        instance: instance.clone(),
        device: device.clone(),
        physical_device,
        debug_settings: Default::default(),
        buffer_device_address: false,
        allocation_sizes: AllocationSizes::new(4 * MIB, 4 * MIB)
            .with_max_device_memblock_size(64 * MIB)
            .with_max_host_memblock_size(64 * MIB),
    })
}
