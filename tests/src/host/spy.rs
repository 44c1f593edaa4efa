//! Vulkan entry points that take notes and fail on demand, and otherwise call the driver.

use std::{cell::RefCell, ffi::c_void};

use ash::vk;
use quadrille::vulkan::Context;

/// A view of a context's instance and device. Its state belongs to the thread that made it.
pub struct Spy {
    pub instance: ash::Instance,
    pub device: ash::Device,
}

struct State {
    instance: ash::InstanceFnV1_0,
    device: ash::DeviceFnV1_0,
    calls: Vec<&'static str>,
    /// How many calls are still to succeed, and what the one after them returns.
    fault: Option<(usize, vk::Result)>,
    edit_limits: fn(&mut vk::PhysicalDeviceLimits),
    hides_coherence: bool,
    pipeline_caches: Vec<vk::PipelineCache>,
}

thread_local! {
    static STATE: RefCell<Option<State>> = const { RefCell::new(None) };
}

fn state<T>(with: impl FnOnce(&mut State) -> T) -> T {
    STATE.with_borrow_mut(|state| with(state.as_mut().expect("this thread made a spy")))
}

/// Notes a call, and returns its fault if it is the one to fail.
fn note(call: &'static str) -> Option<vk::Result> {
    state(|state| {
        state.calls.push(call);
        let (left, result) = state.fault.take()?;
        state.fault = left.checked_sub(1).map(|left| (left, result));
        state.fault.is_none().then_some(result)
    })
}

/// Replaces entries of `$table` by functions that note the call, run `$also`, and pass it on.
macro_rules! intercept {
    ($table:ident: $($call:ident($($argument:ident: $type:ty),*) $($also:block)?;)+) => {$(
        unsafe extern "system" fn $call($($argument: $type),*) -> vk::Result {
            $($also)?
            let real = state(|state| state.device.$call);
            // SAFETY: the caller's contract is this call's.
            note(stringify!($call)).unwrap_or_else(|| unsafe { real($($argument),*) })
        }
        $table.$call = $call;
    )+};
}

macro_rules! intercept_creation {
    ($table:ident: $($call:ident($info:ident) -> $made:ident;)+) => {$(
        intercept! { $table:
            $call(device: vk::Device, info: *const vk::$info, heap: Heap, made: *mut vk::$made);
        }
    )+};
}

type Heap<'a> = *const vk::AllocationCallbacks<'a>;

impl Spy {
    /// It sees every call that can run out of memory, and every one that submits or waits.
    pub fn new(context: &Context) -> Self {
        let (instance, device) = (context.instance(), context.device());
        let (mut instance_table, mut table) =
            (instance.fp_v1_0().clone(), device.fp_v1_0().clone());
        STATE.set(Some(State {
            instance: instance_table.clone(),
            device: table.clone(),
            calls: Vec::new(),
            fault: None,
            edit_limits: |_| {},
            hides_coherence: false,
            pipeline_caches: Vec::new(),
        }));
        instance_table.get_physical_device_properties = properties;
        instance_table.get_physical_device_memory_properties = memory_properties;
        intercept_creation! { table:
            allocate_memory(MemoryAllocateInfo) -> DeviceMemory;
            create_buffer(BufferCreateInfo) -> Buffer;
            create_descriptor_pool(DescriptorPoolCreateInfo) -> DescriptorPool;
            create_descriptor_set_layout(DescriptorSetLayoutCreateInfo) -> DescriptorSetLayout;
            create_image(ImageCreateInfo) -> Image;
            create_image_view(ImageViewCreateInfo) -> ImageView;
            create_pipeline_layout(PipelineLayoutCreateInfo) -> PipelineLayout;
            create_sampler(SamplerCreateInfo) -> Sampler;
            create_shader_module(ShaderModuleCreateInfo) -> ShaderModule;
        }
        intercept! { table:
            allocate_descriptor_sets(device: vk::Device, info: *const vk::DescriptorSetAllocateInfo, made: *mut vk::DescriptorSet);
            bind_buffer_memory(device: vk::Device, buffer: vk::Buffer, memory: vk::DeviceMemory, offset: u64);
            bind_image_memory(device: vk::Device, image: vk::Image, memory: vk::DeviceMemory, offset: u64);
            map_memory(device: vk::Device, memory: vk::DeviceMemory, offset: u64, size: u64, flags: vk::MemoryMapFlags, at: *mut *mut c_void);
            flush_mapped_memory_ranges(device: vk::Device, count: u32, ranges: *const vk::MappedMemoryRange);
            create_graphics_pipelines(device: vk::Device, cache: vk::PipelineCache, count: u32, infos: *const vk::GraphicsPipelineCreateInfo, heap: Heap, made: *mut vk::Pipeline) {
                state(|state| state.pipeline_caches.push(cache));
            };
            queue_submit(queue: vk::Queue, count: u32, submissions: *const vk::SubmitInfo, fence: vk::Fence);
            queue_wait_idle(queue: vk::Queue);
            device_wait_idle(device: vk::Device);
            wait_for_fences(device: vk::Device, count: u32, fences: *const vk::Fence, all: vk::Bool32, timeout: u64);
        }
        Self {
            instance: ash::Instance::from_parts_1_3(
                instance.handle(),
                instance_table,
                instance.fp_v1_1().clone(),
                instance.fp_v1_3().clone(),
            ),
            device: ash::Device::from_parts_1_3(
                device.handle(),
                table,
                device.fp_v1_1().clone(),
                device.fp_v1_2().clone(),
                device.fp_v1_3().clone(),
            ),
        }
    }

    /// The calls since this was last asked, by ash's names.
    pub fn take_calls(&self) -> Vec<&'static str> {
        state(|state| std::mem::take(&mut state.calls))
    }

    /// The cache that each pipeline was built through.
    pub fn pipeline_caches(&self) -> Vec<vk::PipelineCache> {
        state(|state| state.pipeline_caches.clone())
    }

    /// Makes one call return `result`, after `successes` others.
    pub fn fail_after(&self, successes: usize, result: vk::Result) {
        state(|state| state.fault = Some((successes, result)));
    }

    /// Whether the call that was to fail has not come.
    pub fn fault_is_pending(&self) -> bool {
        state(|state| state.fault.is_some())
    }

    /// Changes the limits that the device is said to have.
    pub fn edit_limits(&self, edit: fn(&mut vk::PhysicalDeviceLimits)) {
        state(|state| state.edit_limits = edit);
    }

    /// Says that no memory is coherent, and that all which can be mapped is the device's own.
    pub fn hide_coherence(&self) {
        state(|state| state.hides_coherence = true);
    }
}

/// # Safety
/// As for `vkGetPhysicalDeviceProperties`.
unsafe extern "system" fn properties(
    device: vk::PhysicalDevice,
    out: *mut vk::PhysicalDeviceProperties,
) {
    // SAFETY: the caller's contract is this call's.
    state(|state| unsafe {
        (state.instance.get_physical_device_properties)(device, out);
        (state.edit_limits)(&mut (*out).limits);
    });
}

/// # Safety
/// As for `vkGetPhysicalDeviceMemoryProperties`.
unsafe extern "system" fn memory_properties(
    device: vk::PhysicalDevice,
    out: *mut vk::PhysicalDeviceMemoryProperties,
) {
    use vk::MemoryPropertyFlags as Flags;
    // SAFETY: the caller's contract is this call's.
    state(|state| unsafe {
        (state.instance.get_physical_device_memory_properties)(device, out);
        for kind in (*out).memory_types.iter_mut().filter(|_| state.hides_coherence) {
            let is_mappable = kind.property_flags.contains(Flags::HOST_VISIBLE);
            kind.property_flags = if is_mappable {
                Flags::HOST_VISIBLE | Flags::DEVICE_LOCAL
            } else {
                Flags::empty()
            };
        }
    });
}
