//! What the host keeps to itself, and what it can share.

use quadrille::{Clip, ColorMatrix, Node, NodeId, Scene, draw::Material, vulkan::Renderer};
use quadrille_tests::{Gpu, Host, Result, Spy, Suite, Tolerance, assert_same};

use super::{SIZE, Specimen, VIEW, on_the_cpu};

pub(super) fn register(suite: &mut Suite) {
    suite.vulkan(the_renderer_never_submits_or_waits);
    suite.vulkan(memory_comes_from_the_allocator_that_was_given);
    suite.vulkan(a_new_renderer_needs_nothing_but_the_device);
    suite.vulkan(pipelines_are_built_through_the_hosts_cache);
    suite.vulkan(pipelines_built_ahead_leave_none_for_a_frame);
}

fn the_renderer_never_submits_or_waits(gpu: &Gpu) -> Result {
    let mut host = Host::without_renderer(gpu.context().build()?)?;
    let (spy, screen) = (Spy::new(&host.context), host.screen(SIZE)?);
    host.start_renderer(Renderer::builder(), Some(&spy))?;
    for _ in 0..2 {
        host.render(&screen, Specimen::new()?.scene.build(VIEW)?)?;
    }
    host.stop_renderer();
    let calls = spy.take_calls();
    assert!(calls.contains(&"create_image"), "the spy saw nothing: {calls:?}");
    assert!(!calls.iter().any(|call| call.contains("queue") || call.contains("wait")), "{calls:?}");
    Ok(())
}

fn memory_comes_from_the_allocator_that_was_given(gpu: &Gpu) -> Result {
    let mut host = Host::without_renderer(gpu.context().build()?)?;
    let (spy, screen, mut scene) =
        (Spy::new(&host.context), host.screen(SIZE)?, Specimen::new()?.scene);
    let list = scene.build(VIEW)?;
    for (builder, is_shared) in [(host.sharing_allocator(), true), (Renderer::builder(), false)] {
        host.start_renderer(builder, Some(&spy))?;
        assert_same(&host.render(&screen, list)?, &on_the_cpu(list)?, Tolerance::FILTERING);
        assert_eq!(host.device_memory() != (0, 0), is_shared);
        assert_eq!(spy.take_calls().contains(&"allocate_memory"), !is_shared);
    }
    Ok(())
}

fn a_new_renderer_needs_nothing_but_the_device(gpu: &Gpu) -> Result {
    let mut host = Host::new(gpu)?;
    let context = &host.context;
    // SAFETY: the handles are the context's, and the host drops its renderer before that.
    let renderer =
        unsafe { Renderer::new(context.instance(), context.physical_device(), context.device()) }?;
    *host.renderer() = renderer;
    let screen = host.screen(SIZE)?;
    let mut scene = Specimen::new()?.scene;
    let list = scene.build(VIEW)?;
    assert_same(&host.render(&screen, list)?, &on_the_cpu(list)?, Tolerance::FILTERING);
    assert_eq!(host.device_memory(), (0, 0));
    Ok(())
}

fn pipelines_are_built_through_the_hosts_cache(gpu: &Gpu) -> Result {
    let mut host = Host::without_renderer(gpu.context().build()?)?;
    let (spy, screen) = (Spy::new(&host.context), host.screen(SIZE)?);
    // SAFETY: the cache is destroyed after the renderer, and before the device.
    let cache = unsafe {
        let cache = host.context.device().create_pipeline_cache(&Default::default(), None)?;
        host.defer(move |device| device.destroy_pipeline_cache(cache, None));
        cache
    };
    host.start_renderer(Renderer::builder().pipeline_cache(cache), Some(&spy))?;
    host.render(&screen, Specimen::new()?.scene.build(VIEW)?)?;
    let built = host.renderer().statistics().pipelines;
    assert!(built > 1);
    assert_eq!(spy.pipeline_caches(), vec![cache; built]);
    Ok(())
}

fn pipelines_built_ahead_leave_none_for_a_frame(gpu: &Gpu) -> Result {
    let (mut host, mut known) = (Host::new(gpu)?, Specimen::new()?.scene);
    let (screen, list) = (host.screen(SIZE)?, known.build(VIEW)?);
    let own = list.draws().iter().map(|draw| draw.material);
    let plain = Material::default().variants();
    // SAFETY: the target describes the screen.
    unsafe { host.renderer().build_pipelines(&screen.target, list, own.chain(plain)) }?;
    let ahead = host.renderer().statistics();

    let mut unforeseen = Scene::new();
    let hidden = Node::rect([9.0; 2]).with_clip(Clip::new([0.0, 0.0, 4.0, 4.0]));
    unforeseen.add(NodeId::ROOT, hidden.with_filter(ColorMatrix::IDENTITY.hue(0.5)))?;
    host.record(&screen, &[list, unforeseen.build(VIEW)?])?;
    host.finish()?;
    let after = host.renderer().statistics();
    assert_eq!(after.pipeline_misses, ahead.pipeline_misses);
    assert_eq!(
        after.pipeline_hits - ahead.pipeline_hits,
        list.draws().len() as u64 + 1 + u64::from(after.layer_draws)
    );
    Ok(())
}
