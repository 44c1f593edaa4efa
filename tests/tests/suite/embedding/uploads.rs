//! A frame costs what has changed.

use quadrille::{
    Clip, Node, NodeId, Scene,
    draw::{
        Color, ColorMatrix,
        internal::{Record, State},
    },
};
use quadrille_tests::{Gpu, HeapUsage, Host, Result, Spy, Suite, Tolerance, assert_same};

use super::{SIZE, Specimen, VIEW, on_the_cpu};

pub(super) fn register(suite: &mut Suite) {
    suite.vulkan(only_changes_are_uploaded);
    suite.vulkan(tables_of_several_rows_grow_and_change_anywhere);
    suite.vulkan(a_renderer_that_missed_some_builds_catches_up);
    suite.vulkan(several_builds_before_a_frame_upload_only_their_changes);
    suite.vulkan(a_steady_frame_allocates_nothing);
}

fn only_changes_are_uploaded(gpu: &Gpu) -> Result {
    let (mut host, mut scene) = (Host::new(gpu)?, Scene::new());
    let screen = host.screen(SIZE)?;
    let pane =
        scene.add(NodeId::ROOT, Node::group().with_clip(Clip::new([0.0, 0.0, 60.0, 44.0])))?;
    let grid = scene.add(pane, Node::group())?;
    let cell = |index| {
        scene.add(
            grid,
            Node::rect([1.0; 2]).with_position([(index % 25 * 2) as f32, (index / 25 * 2) as f32]),
        )
    };
    let cells = (0..500).map(cell).collect::<Result<Vec<_>, _>>()?;
    let mut bytes_uploaded = |scene: &mut Scene| -> Result<usize> {
        let list = scene.build(VIEW)?;
        assert_same(&host.render(&screen, list)?, &on_the_cpu(list)?, Tolerance::EXACT);
        Ok(host.renderer().statistics().bytes_uploaded as usize)
    };
    assert!(bytes_uploaded(&mut scene)? > 500 * size_of::<Record>());
    assert_eq!(bytes_uploaded(&mut scene)?, 0);
    scene.set_position(grid, [2.0, 1.0])?;
    assert_eq!(bytes_uploaded(&mut scene)?, size_of::<State>());
    scene.set_color(cells[250], super::RED)?;
    assert_eq!(bytes_uploaded(&mut scene)?, size_of::<Record>());
    Ok(())
}

/// Each pixel has its own entry in all five tables.
fn tables_of_several_rows_grow_and_change_anywhere(gpu: &Gpu) -> Result {
    let (mut host, mut scene) = (Host::new(gpu)?, Scene::new());
    let (screen, mut random) = (host.screen(SIZE)?, fastrand::Rng::with_seed(1));
    let mut pixels = Vec::new();
    for y in 0..SIZE[1] {
        for x in 0..SIZE[0] {
            let pixel = Node::rect([2.0; 2]).with_clip(Clip::new([0.0, 0.0, 1.0, 1.0]));
            pixels.push(scene.add(NodeId::ROOT, pixel.with_position([x as f32, y as f32]))?);
        }
        for &pixel in &pixels[random.usize(..pixels.len())..] {
            scene.set_color(pixel, Color::rgb(random.u8(..), random.u8(..), random.u8(..)))?;
            scene.set_alpha(pixel, random.f32())?;
            scene.set_filter(pixel, ColorMatrix::IDENTITY.hue(random.f32()))?;
        }
        let list = scene.build(VIEW)?;
        assert_same(&host.render(&screen, list)?, &on_the_cpu(list)?, Tolerance::FILTERING);
    }
    Ok(())
}

fn a_renderer_that_missed_some_builds_catches_up(gpu: &Gpu) -> Result {
    let (mut host, Specimen { mut scene, masked, .. }) = (Host::new(gpu)?, Specimen::new()?);
    let screen = host.screen(SIZE)?;
    host.render(&screen, scene.build(VIEW)?)?;
    scene.set_color(masked, super::GREEN)?;
    scene.build(VIEW)?;
    scene.set_position(masked, [30.0, 2.0])?;
    let list = scene.build(VIEW)?;
    assert_same(&host.render(&screen, list)?, &on_the_cpu(list)?, Tolerance::FILTERING);
    Ok(())
}

fn several_builds_before_a_frame_upload_only_their_changes(gpu: &Gpu) -> Result {
    let (mut host, mut scene) = (Host::new(gpu)?, Scene::new());
    let screen = host.screen(SIZE)?;
    let cell = |index: u16| {
        let place = [index % 25 * 2, index / 25 * 2].map(f32::from);
        scene.add(NodeId::ROOT, Node::rect([1.0; 2]).with_position(place))
    };
    let cells = (0..500).map(cell).collect::<Result<Vec<_>, _>>()?;
    host.render(&screen, scene.build(VIEW)?)?;
    // After a thousand builds the first changes are forgotten, and the picture must still be right.
    for builds in [2, 20, 1000] {
        for build in 0..builds {
            let color = Color::rgb(builds as u8, build as u8, (build / 256) as u8);
            scene.set_color(cells[build * 21 % cells.len()], color)?;
            scene.build(VIEW)?;
        }
        let list = scene.draw_list();
        assert_same(&host.render(&screen, list)?, &on_the_cpu(list)?, Tolerance::EXACT);
        let bytes = host.renderer().statistics().bytes_uploaded as usize;
        assert!(builds == 1000 || bytes == builds * size_of::<Record>(), "{builds}: {bytes}");
    }
    Ok(())
}

fn a_steady_frame_allocates_nothing(gpu: &Gpu) -> Result {
    let mut host = Host::without_renderer(gpu.context().build()?)?;
    let (spy, Specimen { mut scene, masked, .. }) = (Spy::new(&host.context), Specimen::new()?);
    host.start_renderer(host.sharing_allocator(), Some(&spy))?;
    let (screen, mut in_flight) = (host.screen(SIZE)?, Vec::new());
    for number in 1..=20 {
        scene.set_position(masked, [30.0 + (number % 2) as f32, 4.0])?;
        let (list, cmd, device) =
            (scene.build(VIEW)?, host.begin()?, host.context.device().clone());
        spy.take_calls();
        let (renderer, before) = (host.renderer(), HeapUsage::of_this_thread());
        // SAFETY: frames run in order below, three behind this one.
        unsafe {
            renderer.retire(u64::saturating_sub(number, 3));
            let frame = renderer.prepare(cmd, number, list)?;
            screen.begin(&device, cmd);
            renderer.draw(cmd, &screen.target, &frame)?;
            screen.end(&device, cmd);
        }
        if number > 8 {
            assert_eq!(HeapUsage::of_this_thread(), before);
            assert_eq!(spy.take_calls(), [""; 0]);
            assert!(renderer.statistics().bytes_uploaded > 0);
        }
        in_flight.push(cmd);
        if in_flight.len() == 3 {
            host.run(in_flight.remove(0))?;
        }
    }
    Ok(())
}
