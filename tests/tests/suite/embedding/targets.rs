//! Passes, formats and sample counts, and the hosts that bring a device and a target of their own.

use std::time::{Duration, Instant};

use ash::vk::{self, Format, SampleCountFlags as Samples};
use quadrille::{
    View,
    draw::ColorSpace,
    vulkan::{Context, Error, Headless, devices},
};
use quadrille_tests::{Attachments, Gpu, Host, Pass, Result, Suite, Tolerance, assert_same};

use super::{SIZE, Specimen, VIEW, on_the_cpu};

pub(super) fn register(suite: &mut Suite) {
    suite.plain(the_first_device_is_the_default_and_any_can_be_chosen);
    suite.vulkan(a_picture_takes_the_device_no_longer_than_its_caller);
    #[cfg(target_os = "linux")]
    suite.vulkan(window::a_window_shows_what_is_presented);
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

fn the_first_device_is_the_default_and_any_can_be_chosen() -> Result {
    let all = devices()?;
    assert_eq!(Context::new()?.info().name, all[0].name);
    let mut headless = Headless::new()?;
    assert_eq!(headless.context().info().name, all[0].name);
    let mut scene = Specimen::new()?.scene;
    let list = scene.build(VIEW)?;
    let picture = headless.render(list, Host::BACKGROUND)?;
    assert_same(&picture, &on_the_cpu(list)?, Tolerance::FILTERING);

    let last = all.len() - 1;
    assert_eq!(Context::builder().device(last).build()?.info().name, all[last].name);
    let beyond = Context::builder().device(last + 1).build().unwrap_err();
    assert!(matches!(beyond, Error::NoSuchDevice { count, .. } if count == all.len()), "{beyond}");
    Ok(())
}

fn a_picture_takes_the_device_no_longer_than_its_caller(gpu: &Gpu) -> Result {
    let mut headless = Headless::with_context(gpu.context().build()?)?;
    assert_eq!(headless.device_time(), None);
    let mut scene = Specimen::new()?.scene;
    let list = scene.build(VIEW)?;
    let start = Instant::now();
    headless.render(list, Host::BACKGROUND)?;
    let waited = start.elapsed();

    let context = headless.context();
    // SAFETY: the physical device belongs to this instance.
    let properties =
        unsafe { context.instance().get_physical_device_properties(context.physical_device()) };
    match headless.device_time() {
        Some(time) => assert!(time > Duration::ZERO && time <= waited, "{time:?} of {waited:?}"),
        None => assert_eq!(properties.limits.timestamp_compute_and_graphics, vk::FALSE),
    }
    Ok(())
}

#[cfg(target_os = "linux")]
mod window {
    use std::{
        env, fs,
        io::{BufRead, BufReader},
        path::Path,
        process::{Command, Stdio},
        time::{Duration, Instant},
    };

    use anyhow::{Context as _, ensure};
    use quadrille::{
        Color, Node, NodeId, Scene, View,
        draw::CustomMaterial,
        shader::ShaderSource,
        vulkan::{Error, Windowed, devices},
    };
    use quadrille_tests::{Gpu, Result, Unavailable};
    use winit::{
        dpi::PhysicalSize, event_loop::EventLoop, platform::x11::EventLoopBuilderExtX11,
        window::Window,
    };

    use crate::embedding::{BLUE, GREEN, RED, SIZE, VIEW};

    /// Names the file in which Xvfb keeps its screen.
    const SCREEN: &str = "QUADRILLE_TEST_SCREEN";

    /// winit takes its display from the environment, so the test runs itself again on an X server of its
    /// own. With no window manager, the window lies at the top left and fills the screen.
    pub(super) fn a_window_shows_what_is_presented(gpu: &Gpu) -> Result {
        if let Some(screen) = env::var_os(SCREEN) {
            return present_and_look(gpu, Path::new(&screen));
        }
        // Without a driver, this reports the test as ignored.
        gpu.context().build()?;
        let folder = tempfile::tempdir()?;
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-nolisten", "tcp", "-nocursor", "-screen", "0"])
            .arg(format!("{}x{}x24", SIZE[0], SIZE[1]))
            .arg("-fbdir")
            .arg(folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map_err(|_| Unavailable("Xvfb is not installed".into()))?;
        let number = server.stdout.take().and_then(|out| BufReader::new(out).lines().next());
        let run_again = || -> Result<_> {
            Ok(Command::new(env::current_exe()?)
                .arg("a_window_shows_what_is_presented")
                .env("DISPLAY", format!(":{}", number.context("Xvfb did not start")??))
                .env(SCREEN, folder.path().join("Xvfb_screen0"))
                .output()?)
        };
        let run = run_again();
        server.kill()?;
        server.wait()?;
        let run = run?;
        let report = String::from_utf8_lossy(&run.stdout);
        assert!(run.status.success() && report.contains("1 passed"), "{run:?}");
        Ok(())
    }

    fn present_and_look(gpu: &Gpu, screen: &Path) -> Result {
        let events = EventLoop::builder().with_any_thread(true).build()?;
        let attributes =
            Window::default_attributes().with_inner_size(PhysicalSize::<u32>::from(SIZE));
        #[expect(deprecated, reason = "the test needs a window, but none of its events")]
        let window = events.create_window(attributes)?;
        let mut windowed = Windowed::new(window, gpu.context())?;
        let name = &windowed.context().info().name;
        assert!(devices()?.iter().any(|device| device.name == *name), "{name}");

        let swap = "fn shade(fragment: Fragment) -> vec4f { return fragment.color.bgra; }";
        windowed.set_shader("swap", ShaderSource::parse("swap.wgsl", swap)?)?;
        let mut under = Scene::new();
        let material = under.custom_materials_mut().add(CustomMaterial::new("swap"));
        let rect = |width: f32| Node::rect([width, 1.0]).with_color(RED);
        under.add(NodeId::ROOT, rect(2.0).with_custom_material(material))?;
        let mut over = Scene::new();
        over.add(NodeId::ROOT, rect(1.0))?;
        assert!(windowed.present(SIZE, &[under.build(VIEW)?, over.build(VIEW)?], GREEN)?);
        assert_eq!(windowed.statistics().draws, 2);
        let start = Instant::now();
        while first_pixels(screen)? != [RED, BLUE, GREEN] {
            ensure!(start.elapsed().as_secs() < 60, "the screen has {:?}", first_pixels(screen)?);
            std::thread::sleep(Duration::from_millis(50));
        }

        // A size that the window does not have shows nothing, and a view must fit in the size.
        assert!(!windowed.present([SIZE[0] + 1, SIZE[1]], &[over.build(VIEW)?], GREEN)?);
        let too_wide = over.build(View::new(SIZE[0] + 1, SIZE[1]))?;
        assert!(matches!(windowed.present(SIZE, &[too_wide], GREEN), Err(Error::Window { .. })));
        Ok(())
    }

    /// The screen is an XWD file, which ends with the rows of BGRX pixels.
    fn first_pixels(screen: &Path) -> Result<[Color; 3]> {
        let file = fs::read(screen)?;
        let pixels = file[file.len() - 4 * (SIZE[0] * SIZE[1]) as usize..].as_chunks().0;
        Ok([0, 1, 2].map(|x| {
            let [b, g, r, _] = pixels[x];
            Color::rgba(r, g, b, 255)
        }))
    }
}
