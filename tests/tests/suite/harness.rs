//! The harness itself: that it draws, and that its checks can fail.

use ash::vk;
use quadrille::{
    draw::{Color, Picture},
    scene::{Node, NodeId, Scene},
};
use quadrille_tests::{Canvas, Gpu, Result, Suite, Tolerance, assert_same};

pub fn register(suite: &mut Suite) {
    suite.twins(a_rect_covers_exactly_its_pixels);
    suite.vulkan(a_missing_barrier_fails_a_test);
    suite.plain(a_tolerance_has_an_edge);
}

fn a_rect_covers_exactly_its_pixels(canvas: &mut Canvas) -> Result {
    let (ink, paper) = (Color::hex(0x2080f0), Color::hex(0x402010));
    let mut scene = Scene::new();
    scene.add(NodeId::ROOT, Node::rect([5.0, 3.0]).with_position([2.0, 1.0]).with_color(ink))?;
    let expected = Picture::from_fn([9, 6], |x, y| {
        if (2..7).contains(&x) && (1..4).contains(&y) { ink } else { paper }
    });
    assert_same(&canvas.render(&mut scene, [9, 6], paper)?, &expected, Tolerance::EXACT);
    Ok(())
}

fn a_missing_barrier_fails_a_test(gpu: &Gpu) -> Result {
    gpu.context().build()?;
    let error = Gpu::validate(fill_a_buffer_twice).unwrap_err().to_string();
    assert!(error.contains("WRITE_AFTER_WRITE"), "{error}");
    Ok(())
}

fn fill_a_buffer_twice(gpu: &Gpu) -> Result {
    let context = gpu.context().build()?;
    let device = context.device();
    // SAFETY: the commands are never submitted, and all that is made here is destroyed here.
    unsafe {
        let info =
            vk::BufferCreateInfo::default().size(64).usage(vk::BufferUsageFlags::TRANSFER_DST);
        let buffer = device.create_buffer(&info, None)?;
        let needs = device.get_buffer_memory_requirements(buffer);
        let info = vk::MemoryAllocateInfo::default()
            .allocation_size(needs.size)
            .memory_type_index(needs.memory_type_bits.trailing_zeros());
        let memory = device.allocate_memory(&info, None)?;
        device.bind_buffer_memory(buffer, memory, 0)?;
        let info = vk::CommandPoolCreateInfo::default().queue_family_index(context.queue_family());
        let pool = device.create_command_pool(&info, None)?;
        let info =
            vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
        let cmd = device.allocate_command_buffers(&info)?[0];
        device.begin_command_buffer(cmd, &Default::default())?;
        device.cmd_fill_buffer(cmd, buffer, 0, 64, 1);
        device.cmd_fill_buffer(cmd, buffer, 0, 64, 2);
        device.destroy_command_pool(pool, None);
        device.destroy_buffer(buffer, None);
        device.free_memory(memory, None);
    }
    Ok(())
}

fn a_tolerance_has_an_edge() -> Result {
    let grey = Color::hex(0x808080);
    let allowed = [0x808082, 0x808083].map(|rgb| Tolerance::ROUNDING.allows(grey, Color::hex(rgb)));
    assert_eq!(allowed, [true, false]);
    assert!(Tolerance::EXACT.allows(grey.with_alpha(0), Color::TRANSPARENT));
    assert!(!Tolerance::EXACT.allows(grey.with_alpha(254), grey));
    Ok(())
}
