//! Passes, formats and sample counts.

use ash::vk::{self, Format, SampleCountFlags as Samples};
use quadrille::{View, draw::ColorSpace, vulkan::Error};
use quadrille_tests::{Attachments, Gpu, Host, Pass, Result, Suite, Tolerance, assert_same};

use super::{SIZE, Specimen, VIEW, on_the_cpu};

pub(super) fn register(suite: &mut Suite) {
    for (name, pass) in [
        ("render_pass", Pass::Subpasses(1)),
        ("second_subpass", Pass::Subpasses(2)),
        ("dynamic_rendering", Pass::Dynamic),
    ] {
        let name = format!("embedding::targets::one_renderer_draws_to_every_format::{name}");
        suite.vulkan_named(&name, move |gpu| one_renderer_draws_to_every_format(gpu, pass));
    }
    suite.vulkan(without_a_stencil_only_masks_are_refused);
    suite.vulkan(one_prepared_frame_goes_to_several_targets);
    suite.vulkan(a_resize_builds_and_uploads_nothing);
    suite.vulkan(a_target_that_cannot_show_the_list_is_an_error);
    suite.vulkan(a_forgotten_target_frees_its_pipelines);
}

fn one_renderer_draws_to_every_format(gpu: &Gpu, pass: Pass) -> Result {
    let context =
        if pass == Pass::Dynamic { gpu.context().dynamic_rendering() } else { gpu.context() };
    let (mut host, mut scene) = (Host::on(context.build()?)?, Specimen::new()?.scene);
    let base = Attachments { pass, ..host.attachments() };
    let colors = [
        Format::R8G8B8A8_UNORM,
        Format::B8G8R8A8_UNORM,
        Format::R8G8B8A8_SRGB,
        Format::B8G8R8A8_SRGB,
        Format::R16G16B16A16_SFLOAT,
    ];
    let stencils = host.context.info().stencil_formats.clone();
    let multisampled =
        [colors[0], colors[3]].map(|color| Attachments { color, samples: Samples::TYPE_4, ..base });
    let all = (colors.map(|color| Attachments { color, ..base }).into_iter())
        .chain(stencils.into_iter().map(|depth_stencil| Attachments { depth_stencil, ..base }))
        .chain(multisampled);
    for attachments in all {
        let screen = host.screen_with(SIZE, attachments)?;
        assert_eq!(screen.target.color_space(), screen.color_space(), "{attachments:?}");
        scene.set_color_space(screen.color_space());
        let list = scene.build(VIEW)?;
        assert_same(&host.render(&screen, list)?, &on_the_cpu(list)?, Tolerance::FILTERING);
    }
    Ok(())
}

fn without_a_stencil_only_masks_are_refused(gpu: &Gpu) -> Result {
    let mut host = Host::on(gpu.context().dynamic_rendering().build()?)?;
    for pass in [Pass::Subpasses(1), Pass::Dynamic] {
        for depth_stencil in [Format::UNDEFINED, Format::D16_UNORM] {
            let screen =
                host.screen_with(SIZE, Attachments { pass, depth_stencil, ..host.attachments() })?;
            let Specimen { mut scene, masked, .. } = Specimen::new()?;
            let error = host.render(&screen, scene.build(VIEW)?).unwrap_err();
            assert!(matches!(error.downcast_ref(), Some(Error::NoStencil)), "{error}");

            scene.remove(scene.mask(masked)?.unwrap())?;
            let list = scene.build(VIEW)?;
            assert_same(&host.render(&screen, list)?, &on_the_cpu(list)?, Tolerance::FILTERING);
        }
    }
    Ok(())
}

fn one_prepared_frame_goes_to_several_targets(gpu: &Gpu) -> Result {
    let (mut host, mut scene) =
        (Host::on(gpu.context().dynamic_rendering().build()?)?, Specimen::new()?.scene);
    let other =
        Attachments { pass: Pass::Dynamic, color: Format::B8G8R8A8_UNORM, ..host.attachments() };
    let screens = [host.screen(SIZE)?, host.screen_with(SIZE, other)?];
    let (list, cmd, device) = (scene.build(VIEW)?, host.begin()?, host.context.device().clone());
    // SAFETY: each target describes its screen, and `cmd` runs below.
    unsafe {
        let frame = host.renderer().prepare(cmd, 1, list)?;
        for screen in &screens {
            screen.begin(&device, cmd);
            host.renderer().draw(cmd, &screen.target, &frame)?;
            screen.end(&device, cmd);
            screen.copy_back(&device, cmd);
        }
    }
    host.run(cmd)?;
    for screen in screens {
        assert_same(&screen.picture(), &on_the_cpu(list)?, Tolerance::FILTERING);
    }
    Ok(())
}

fn a_resize_builds_and_uploads_nothing(gpu: &Gpu) -> Result {
    let (mut host, mut scene) = (Host::new(gpu)?, Specimen::without_its_layer()?);
    let screen = host.screen(SIZE)?;
    host.render(&screen, scene.build(VIEW)?)?;
    let before = (host.renderer().statistics().pipeline_misses, host.device_memory());
    for [width, height] in [[200, 120], [70, 300]] {
        let (screen, list) =
            (host.screen([width, height])?, scene.build(View::new(width, height))?);
        assert_same(&host.render(&screen, list)?, &on_the_cpu(list)?, Tolerance::FILTERING);
        let after = host.renderer().statistics();
        assert_eq!((after.pipeline_misses, host.device_memory()), before);
        assert_eq!(after.bytes_uploaded, 0);
    }
    let minimised = host.render(&screen, scene.build(View::new(0, 0))?)?;
    assert!(minimised.pixels().iter().all(|&pixel| pixel == Host::BACKGROUND));
    Ok(())
}

fn a_target_that_cannot_show_the_list_is_an_error(gpu: &Gpu) -> Result {
    let (mut host, mut scene) = (Host::new(gpu)?, Specimen::new()?.scene);
    let srgb =
        host.screen_with(SIZE, Attachments { color: Format::B8G8R8A8_SRGB, ..host.attachments() })?;
    let error = host.render(&srgb, scene.build(VIEW)?).unwrap_err();
    assert!(matches!(
        error.downcast_ref(),
        Some(Error::ColorSpace { space: ColorSpace::Gamma, .. })
    ));

    let mut flat = host.screen_with(
        SIZE,
        Attachments { depth_stencil: Format::UNDEFINED, ..host.attachments() },
    )?;
    flat.target = flat.target.with_depth_test(vk::CompareOp::LESS);
    let error = host.render(&flat, scene.draw_list()).unwrap_err();
    assert!(matches!(error.downcast_ref(), Some(Error::NoDepth)), "{error}");
    Ok(())
}

fn a_forgotten_target_frees_its_pipelines(gpu: &Gpu) -> Result {
    let (mut host, mut scene) = (Host::new(gpu)?, Specimen::without_its_layer()?);
    let (screen, list) = (host.screen(SIZE)?, scene.build(VIEW)?);
    host.record(&screen, &[list])?;
    host.renderer().forget_target(&screen.target);
    assert_eq!(host.renderer().statistics().pipelines, 0);
    // SAFETY: there is no frame 0. Frame 1 is pending, and still needs the pipelines.
    unsafe { host.renderer().retire(0) };
    assert_same(&host.finish()?, &on_the_cpu(list)?, Tolerance::FILTERING);
    Ok(())
}
