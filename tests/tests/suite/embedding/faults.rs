//! Failed allocations, lost devices, small limits and memory that is not coherent.

use std::sync::{Arc, Mutex};

use ash::vk;
use quadrille::{
    Node, NodeId, Scene, View,
    vulkan::{
        Error, MemoryAllocator, Renderer,
        gpu_allocator::{
            AllocationError, AllocationSizes, MemoryLocation,
            vulkan::{Allocation, AllocationCreateDesc, Allocator, AllocatorCreateDesc},
        },
    },
};
use quadrille_tests::{Gpu, Host, Result, Screen, Spy, Suite, Tolerance, assert_same};

use super::{GREEN, SIZE, Specimen, VIEW, on_the_cpu, texture};

pub(super) fn register(suite: &mut Suite) {
    suite.vulkan(each_vulkan_call_runs_out_of_memory_in_turn);
    suite.vulkan(each_allocation_fails_in_turn);
    suite.vulkan(a_scene_outlives_a_lost_device);
    suite.vulkan(what_is_beyond_a_limit_is_an_error_that_names_it);
    suite.vulkan(memory_that_is_not_coherent_is_flushed);
}

/// Draws the specimen, and then grows its tables. Each step that fails for want of memory is tried
/// again on the same renderer. Returns how many did.
fn draw_through_faults(
    host: &mut Host,
    screen: &Screen,
    start: impl Fn(&mut Host) -> Result<(), Error>,
) -> Result<usize> {
    let (mut scene, mut failures) = (Specimen::new()?.scene, 0);
    let mut count = |error: anyhow::Error| {
        failures += 1;
        // gpu-allocator words a failed vkMapMemory in its own way.
        let cause = error.downcast_ref();
        assert!(
            matches!(
                cause,
                Some(Error::OutOfMemory { .. } | Error::Allocator(AllocationError::FailedToMap(_)))
            ),
            "{error}"
        );
    };
    start(host).or_else(|error| {
        count(error.into());
        start(host)
    })?;
    for additions in [0, 60] {
        for _ in 0..additions {
            scene.add(NodeId::ROOT, Node::rect([2.0; 2]).with_color(GREEN))?;
        }
        let list = scene.build(VIEW)?;
        let picture = host.render(screen, list).or_else(|error| {
            count(error);
            host.render(screen, list)
        })?;
        assert_same(&picture, &on_the_cpu(list)?, Tolerance::FILTERING);
    }
    host.stop_renderer();
    Ok(failures)
}

/// The validation layer reports whatever has leaked when the device is destroyed.
fn each_vulkan_call_runs_out_of_memory_in_turn(gpu: &Gpu) -> Result {
    let mut host = Host::without_renderer(gpu.context().build()?)?;
    let (spy, screen) = (Spy::new(&host.context), host.screen(SIZE)?);
    let start = |host: &mut Host| host.start_renderer(Renderer::builder(), Some(&spy));
    assert_eq!(draw_through_faults(&mut host, &screen, start)?, 0);
    let calls = spy.take_calls();
    assert!(calls.len() > 40, "{calls:?}");
    for (index, call) in calls.into_iter().enumerate() {
        spy.fail_after(index, vk::Result::ERROR_OUT_OF_DEVICE_MEMORY);
        let failures = draw_through_faults(&mut host, &screen, start)?;
        assert!(!spy.fault_is_pending());
        // gpu-allocator may try another type of memory.
        assert!(
            failures == 1 || ["allocate_memory", "map_memory"].contains(&call),
            "call {index}, {call}"
        );
    }
    Ok(())
}

/// Passes requests on, after a change.
struct Meddling<F>(Arc<Mutex<Allocator>>, F);

impl<F: FnMut(&mut AllocationCreateDesc) -> Result<(), AllocationError> + Send> MemoryAllocator
    for Meddling<F>
{
    fn allocate(&mut self, wanted: &AllocationCreateDesc) -> Result<Allocation, AllocationError> {
        let mut wanted = wanted.clone();
        self.1(&mut wanted)?;
        self.0.allocate(&wanted)
    }

    fn free(&mut self, allocation: Allocation) -> Result<(), AllocationError> {
        self.0.free(allocation)
    }
}

fn each_allocation_fails_in_turn(gpu: &Gpu) -> Result {
    let mut host = Host::without_renderer(gpu.context().build()?)?;
    let screen = host.screen(SIZE)?;
    for doomed in 0.. {
        let start = |host: &mut Host| {
            let mut requests = 0..;
            let refuse = move |_: &mut AllocationCreateDesc| {
                if requests.next() == Some(doomed) {
                    Err(AllocationError::OutOfMemory)
                } else {
                    Ok(())
                }
            };
            // SAFETY: the renderer is stopped before the context goes.
            let allocator = Meddling(unsafe { host.context.allocator() }, refuse);
            host.start_renderer(Renderer::builder().allocator(allocator), None)
        };
        let failures = draw_through_faults(&mut host, &screen, start)?;
        assert_eq!(host.device_memory(), (0, 0));
        if failures == 0 {
            assert!(doomed > 10, "only {doomed} allocations were made");
            break;
        }
    }
    Ok(())
}

fn a_scene_outlives_a_lost_device(gpu: &Gpu) -> Result {
    let (mut doomed, mut scene) =
        (Host::without_renderer(gpu.context().build()?)?, Specimen::new()?.scene);
    let (spy, screen) = (Spy::new(&doomed.context), doomed.screen(SIZE)?);
    doomed.start_renderer(Renderer::builder(), Some(&spy))?;
    doomed.render(&screen, scene.build(VIEW)?)?;
    doomed.record(&screen, &[scene.draw_list()])?;

    let late = scene.add_texture(texture([4, 4], |_, _| GREEN)?);
    scene.add(NodeId::ROOT, Node::image(late))?;
    spy.fail_after(1, vk::Result::ERROR_DEVICE_LOST);
    let error = doomed.record(&screen, &[scene.build(VIEW)?]).unwrap_err();
    assert!(matches!(error.downcast_ref(), Some(Error::DeviceLost { .. })), "{error}");
    drop(doomed);

    let mut host = Host::new(gpu)?;
    let (screen, list) = (host.screen(SIZE)?, scene.build(VIEW)?);
    assert_same(&host.render(&screen, list)?, &on_the_cpu(list)?, Tolerance::FILTERING);
    Ok(())
}

fn what_is_beyond_a_limit_is_an_error_that_names_it(gpu: &Gpu) -> Result {
    let mut host = Host::without_renderer(gpu.context().build()?)?;
    let (spy, screen, mut scene) =
        (Spy::new(&host.context), host.screen(SIZE)?, Specimen::new()?.scene);
    type Edit = fn(&mut vk::PhysicalDeviceLimits);
    let cases: [(&str, Edit); 3] = [
        ("maxImageDimension2D", |limits| limits.max_image_dimension2_d = 31),
        ("maxDrawIndexedIndexValue", |limits| limits.max_draw_indexed_index_value = 7),
        ("maxViewportDimensions", |limits| limits.max_viewport_dimensions = [64, 47]),
    ];
    for (name, edit) in cases {
        spy.edit_limits(edit);
        host.start_renderer(Renderer::builder(), Some(&spy))?;
        let error = host.render(&screen, scene.build(VIEW)?).unwrap_err();
        assert!(error.to_string().contains(name), "{error}");
        host.render(&screen, Scene::new().build(View::new(8, 8))?)?;
    }
    // The records of these take 32×32 texels.
    let mut crowd = Scene::new();
    (0..300).try_for_each(|_| crowd.add(NodeId::ROOT, Node::rect([1.0; 2])).map(drop))?;
    spy.edit_limits(cases[0].1);
    host.start_renderer(Renderer::builder(), Some(&spy))?;
    let error = host.render(&screen, crowd.build(VIEW)?).unwrap_err();
    assert_eq!(error.to_string(), "32 is beyond this device's maxImageDimension2D of 31");

    let vast = gpu.canvas()?.draw(scene.build(View::new(1 << 20, 1))?, GREEN).unwrap_err();
    assert!(matches!(vast.downcast_ref(), Some(Error::Limit { .. })), "{vast}");
    Ok(())
}

/// The layer checks that each flushed range is mapped and aligned.
fn memory_that_is_not_coherent_is_flushed(gpu: &Gpu) -> Result {
    let mut host = Host::without_renderer(gpu.context().build()?)?;
    let (spy, screen, mut scene) =
        (Spy::new(&host.context), host.screen(SIZE)?, Specimen::new()?.scene);
    spy.hide_coherence();
    let allocator = Allocator::new(&AllocatorCreateDesc {
        instance: spy.instance.clone(),
        device: spy.device.clone(),
        physical_device: host.context.physical_device(),
        debug_settings: Default::default(),
        buffer_device_address: false,
        allocation_sizes: AllocationSizes::new(4 << 20, 4 << 20),
    })?;
    // gpu-allocator gives such memory for this location alone.
    let relocate = |wanted: &mut AllocationCreateDesc| {
        wanted.location = MemoryLocation::GpuOnly;
        Ok(())
    };
    let allocator = Meddling(Arc::new(Mutex::new(allocator)), relocate);
    host.start_renderer(Renderer::builder().allocator(allocator), Some(&spy))?;
    let list = scene.build(VIEW)?;
    for has_uploads in [true, false] {
        assert_same(&host.render(&screen, list)?, &on_the_cpu(list)?, Tolerance::FILTERING);
        assert_eq!(spy.take_calls().contains(&"flush_mapped_memory_ranges"), has_uploads);
    }
    Ok(())
}
