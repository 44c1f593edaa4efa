//! Frames in flight, and frames that never run.

use quadrille::{
    Color, DrawList, Image, Node, NodeId, Scene, Texture,
    draw::internal::Tables,
    draw::{Picture, TextureRegion},
    vulkan::Error,
};
use quadrille_tests::{
    Gpu, Host, RandomScene, Result, Suite, Tolerance, assert_color, assert_same,
};

use super::{BLUE, GREEN, MAGENTA, RED, SIZE, Specimen, VIEW, on_the_cpu};

pub(super) fn register(suite: &mut Suite) {
    suite.vulkan(no_edit_reaches_a_pending_frame);
    suite.vulkan(frames_in_one_command_buffer_have_no_hazard);
    suite.vulkan(random_frames_in_flight_equal_frames_drawn_alone);
    suite.vulkan(a_dropped_list_is_freed_when_its_frames_have_completed);
    suite.vulkan(wrong_frame_numbers_are_errors);
    for loss in [Loss::NeverDrawn, Loss::NumberUsedAgain, Loss::Abandoned] {
        let name = format!("embedding::lifetimes::an_unsubmitted_frame_loses_no_upload::{loss:?}");
        suite.vulkan_named(&name, move |gpu| an_unsubmitted_frame_loses_no_upload(gpu, loss));
    }
}

const ONE_TEXEL: TextureRegion = TextureRegion { page: 0, origin: [0, 0], size: [1, 1] };

/// Calls `frame` after each kind of edit, with the colours that (0, 0) and (8, 0) then have.
fn edit_everything(mut frame: impl FnMut(&mut Scene, [Color; 2]) -> Result) -> Result {
    let mut scene = Scene::new();
    let texture = scene.add_texture(Texture::solid(RED));
    let image = scene.add(NodeId::ROOT, Node::image(Image::new(texture).with_size([4.0; 2])))?;
    frame(&mut scene, [RED, Host::BACKGROUND])?;
    scene.update_texture(texture, ONE_TEXEL, &GREEN.to_array())?;
    frame(&mut scene, [GREEN, Host::BACKGROUND])?;
    scene.set_position(image, [8.0, 0.0])?;
    frame(&mut scene, [Host::BACKGROUND, GREEN])?;
    for _ in 0..500 {
        let group = scene.add(NodeId::ROOT, Node::group())?;
        scene.add(group, Node::rect([2.0; 2]).with_color(BLUE))?;
    }
    frame(&mut scene, [BLUE, GREEN])?;
    scene.remove_texture(texture);
    frame(&mut scene, [BLUE, MAGENTA])?;
    let successor = scene.add_texture(Texture::solid(RED));
    frame(&mut scene, [BLUE, MAGENTA])?;
    scene.set_image(image, Image::new(successor).with_size([4.0; 2]))?;
    frame(&mut scene, [BLUE, RED])
}

fn probes(picture: &Picture) -> [Color; 2] {
    [picture.pixel(0, 0), picture.pixel(8, 0)]
}

fn no_edit_reaches_a_pending_frame(gpu: &Gpu) -> Result {
    let mut host = Host::new(gpu)?;
    let (screen, mut expected) = (host.screen(SIZE)?, Vec::new());
    edit_everything(|scene, colors| {
        expected.push(colors);
        host.record(&screen, &[scene.build(VIEW)?])
    })?;
    for colors in expected {
        assert_eq!(probes(&host.finish()?), colors);
    }
    Ok(())
}

/// Older layers look for hazards only within a command buffer.
fn frames_in_one_command_buffer_have_no_hazard(gpu: &Gpu) -> Result {
    let mut host = Host::new(gpu)?;
    let (screen, cmd, mut last) = (host.screen(SIZE)?, host.begin()?, None);
    edit_everything(|scene, colors| {
        last = Some(colors);
        Ok(host.draw(cmd, &screen, &[scene.build(VIEW)?])?)
    })?;
    // SAFETY: `cmd` has just drawn to the screen.
    unsafe { screen.copy_back(host.context.device(), cmd) };
    host.run(cmd)?;
    assert_eq!(Some(probes(&screen.picture())), last);
    Ok(())
}

fn random_frames_in_flight_equal_frames_drawn_alone(gpu: &Gpu) -> Result {
    let mut host = Host::new(gpu)?;
    let screen = host.screen([96, 72])?;
    for seed in 0..4 {
        let mut random = RandomScene::new(seed);
        for _ in 0..25 {
            random.edit();
            // A node that cannot be drawn is left out, and the rest still counts.
            _ = random.scene.build(random.view);
            host.record(&screen, &[random.scene.draw_list()])?;
            host.record(&screen, &[&copy_of(random.scene.draw_list())])?;
            if host.frames_in_flight() == 6 {
                assert_same(&host.finish()?, &host.finish()?, Tolerance::EXACT);
            }
        }
        while host.frames_in_flight() > 0 {
            assert_same(&host.finish()?, &host.finish()?, Tolerance::EXACT);
        }
    }
    Ok(())
}

/// A list that the renderer has not seen, and so must upload whole.
fn copy_of(list: &DrawList) -> DrawList {
    let mut copy = DrawList::new(list.view());
    list.draws().clone_into(copy.draws_mut());
    copy.order_mut().clone_from(list.order());
    copy.records_mut().clone_from(list.records());
    copy.states_mut().clone_from(list.states());
    copy.clips_mut().clone_from(list.clips());
    copy.filters_mut().clone_from(list.filters());
    copy.textures_mut().clone_from(list.textures());
    copy.layers_mut().clone_from(list.layers());
    copy
}

#[derive(Clone, Copy, Debug)]
enum Loss {
    NeverDrawn,
    NumberUsedAgain,
    Abandoned,
}

fn an_unsubmitted_frame_loses_no_upload(gpu: &Gpu, loss: Loss) -> Result {
    let mut host = Host::new(gpu)?;
    let screen = host.screen(SIZE)?;
    edit_everything(|scene, colors| {
        let list = scene.build(VIEW)?;
        if let Loss::NeverDrawn = loss {
            let (cmd, number) = (host.begin()?, host.frame + 1);
            // SAFETY: `cmd` is recording, and is thrown away.
            _ = unsafe { host.renderer().prepare(cmd, number, list) }?;
        } else {
            host.record(&screen, &[list])?;
            host.drop_newest()?;
        }
        match (loss, host.frame) {
            (Loss::NeverDrawn, _) => host.frame += 1,
            (Loss::NumberUsedAgain, _) => host.frame -= 1,
            // SAFETY: the frame was thrown away.
            (Loss::Abandoned, number) => unsafe { host.renderer().abandon(number) },
        }
        assert_eq!(probes(&host.render(&screen, list)?), colors);
        Ok(())
    })
}

fn a_dropped_list_is_freed_when_its_frames_have_completed(gpu: &Gpu) -> Result {
    let mut host = Host::new(gpu)?;
    let (screen, mut scene) = (host.screen(SIZE)?, Specimen::new()?.scene);
    let expected = on_the_cpu(scene.build(VIEW)?)?;
    host.record(&screen, &[scene.draw_list()])?;
    drop(scene);
    let held = host.device_memory();
    // SAFETY: there is no frame 0.
    unsafe { host.renderer().retire(0) };
    assert_eq!(host.device_memory(), held);
    assert_same(&host.finish()?, &expected, Tolerance::FILTERING);

    // Staging memory is kept for a while, in case there is more to load.
    for number in 2..300 {
        // SAFETY: these frames recorded nothing.
        unsafe { host.renderer().retire(number) };
    }
    assert_eq!(host.device_memory(), (0, 0));
    Ok(())
}

fn wrong_frame_numbers_are_errors(gpu: &Gpu) -> Result {
    let mut host = Host::new(gpu)?;
    let (screen, mut scene) = (host.screen(SIZE)?, Scene::new());
    scene.add(NodeId::ROOT, Node::rect([4.0; 2]))?;
    let (list, cmd) = (scene.build(VIEW)?, host.begin()?);
    let renderer = host.renderer();
    // SAFETY: the refused calls record nothing, and `cmd` is thrown away.
    unsafe {
        renderer.retire(5);
        let retired = renderer.prepare(cmd, 5, list);
        assert!(matches!(retired, Err(Error::FrameRetired { frame: 5, completed: 5, .. })));
        let stale = renderer.prepare(cmd, 9, list)?;
        assert!(matches!(
            renderer.prepare(cmd, 8, list),
            Err(Error::FrameOrder { frame: 8, latest: 9, .. })
        ));
        _ = renderer.prepare(cmd, 10, list)?;
        assert!(matches!(
            renderer.draw(cmd, &screen.target, &stale),
            Err(Error::NotPrepared { frame: 9, .. })
        ));
    }
    host.frame = 1000;
    assert_color(&host.render(&screen, list)?, [1, 1], Color::WHITE, Tolerance::EXACT);
    Ok(())
}
