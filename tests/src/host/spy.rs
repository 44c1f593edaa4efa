//! Vulkan entry points that take notes and fail on demand, and otherwise call the driver.

use std::{
    cell::RefCell,
    ffi::{CStr, c_char, c_void},
};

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
    poses_as_gpu: bool,
    hides_format_features: bool,
    pipeline_caches: Vec<vk::PipelineCache>,
    barriers: Vec<[vk::PipelineStageFlags; 2]>,
    copies: Vec<vk::BufferImageCopy>,
    names: Vec<String>,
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
            poses_as_gpu: false,
            hides_format_features: false,
            pipeline_caches: Vec::new(),
            // With room, so that spying on a frame allocates nothing.
            barriers: Vec::with_capacity(1024),
            copies: Vec::with_capacity(1024),
            names: Vec::new(),
        }));
        instance_table.get_physical_device_properties = properties;
        instance_table.get_physical_device_memory_properties = memory_properties;
        instance_table.get_physical_device_format_properties = format_properties;
        instance_table.get_device_proc_addr = device_function;
        table.cmd_pipeline_barrier = barrier;
        table.cmd_copy_buffer_to_image = copy;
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

    /// The stages before and after each barrier, since this was last asked.
    pub fn take_barriers(&self) -> Vec<[vk::PipelineStageFlags; 2]> {
        state(|state| state.barriers.drain(..).collect())
    }

    /// The regions of each copy to an image, since this was last asked.
    pub fn take_copies(&self) -> Vec<vk::BufferImageCopy> {
        state(|state| state.copies.drain(..).collect())
    }

    /// The names of objects and the labels of commands, since this was last asked.
    pub fn take_names(&self) -> Vec<String> {
        state(|state| std::mem::take(&mut state.names))
    }

    /// Says that the device is a discrete GPU.
    pub fn pose_as_gpu(&self) {
        state(|state| state.poses_as_gpu = true);
    }

    /// Says that no format has any feature.
    pub fn hide_format_features(&self) {
        state(|state| state.hides_format_features = true);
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
        if state.poses_as_gpu {
            (*out).device_type = vk::PhysicalDeviceType::DISCRETE_GPU;
        }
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

/// # Safety
/// As for `vkGetPhysicalDeviceFormatProperties`.
unsafe extern "system" fn format_properties(
    device: vk::PhysicalDevice,
    format: vk::Format,
    out: *mut vk::FormatProperties,
) {
    // SAFETY: the caller's contract is this call's.
    state(|state| unsafe {
        match state.hides_format_features {
            true => *out = Default::default(),
            false => (state.instance.get_physical_device_format_properties)(device, format, out),
        }
    });
}

/// # Safety
/// As for `vkCmdPipelineBarrier`.
unsafe extern "system" fn barrier(
    cmd: vk::CommandBuffer,
    from: vk::PipelineStageFlags,
    to: vk::PipelineStageFlags,
    flags: vk::DependencyFlags,
    memory_count: u32,
    memory: *const vk::MemoryBarrier,
    buffer_count: u32,
    buffers: *const vk::BufferMemoryBarrier,
    image_count: u32,
    images: *const vk::ImageMemoryBarrier,
) {
    // SAFETY: the caller's contract is this call's.
    state(|state| unsafe {
        state.barriers.push([from, to]);
        (state.device.cmd_pipeline_barrier)(
            cmd,
            from,
            to,
            flags,
            memory_count,
            memory,
            buffer_count,
            buffers,
            image_count,
            images,
        );
    });
}

/// # Safety
/// As for `vkCmdCopyBufferToImage`.
unsafe extern "system" fn copy(
    cmd: vk::CommandBuffer,
    from: vk::Buffer,
    to: vk::Image,
    layout: vk::ImageLayout,
    count: u32,
    regions: *const vk::BufferImageCopy,
) {
    // SAFETY: the caller's contract is this call's.
    state(|state| unsafe {
        state.copies.extend(std::slice::from_raw_parts(regions, count as usize));
        (state.device.cmd_copy_buffer_to_image)(cmd, from, to, layout, count, regions);
    });
}

/// Gives functions of debug utils that only take notes.
///
/// # Safety
/// As for `vkGetDeviceProcAddr`.
unsafe extern "system" fn device_function(
    device: vk::Device,
    name: *const c_char,
) -> vk::PFN_vkVoidFunction {
    fn note_name(name: Option<&CStr>) {
        state(|state| state.names.extend(name.map(|name| name.to_string_lossy().into())));
    }
    unsafe extern "system" fn set_name(
        _: vk::Device,
        info: *const vk::DebugUtilsObjectNameInfoEXT,
    ) -> vk::Result {
        // SAFETY: Vulkan asks for a valid structure.
        note_name(unsafe { (*info).object_name_as_c_str() });
        vk::Result::SUCCESS
    }
    unsafe extern "system" fn begin_label(
        _: vk::CommandBuffer,
        label: *const vk::DebugUtilsLabelEXT,
    ) {
        // SAFETY: Vulkan asks for a valid structure.
        note_name(unsafe { (*label).label_name_as_c_str() });
    }
    extern "system" fn end_label(_: vk::CommandBuffer) {}
    // SAFETY: the caller's contract is these calls', and each function has the type that its name has.
    unsafe {
        let own = match CStr::from_ptr(name).to_bytes() {
            b"vkSetDebugUtilsObjectNameEXT" => set_name as *const (),
            b"vkCmdBeginDebugUtilsLabelEXT" => begin_label as *const (),
            b"vkCmdEndDebugUtilsLabelEXT" => end_label as *const (),
            _ => return state(|state| (state.instance.get_device_proc_addr)(device, name)),
        };
        std::mem::transmute::<*const (), vk::PFN_vkVoidFunction>(own)
    }
}
