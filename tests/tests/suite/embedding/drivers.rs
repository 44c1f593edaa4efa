//! What real drivers need, as far as it can be seen without one.

use std::{path::Path, process::Command};

use ash::vk::{self, Format, PipelineStageFlags as Stages, SampleCountFlags as Samples};
use quadrille::{
    Clip, Color, DrawList, Node, NodeId, Scene, Shape, View,
    draw::{Blend, ColorSpace, Material, TextureRegion, Variant},
    glam::{Vec2, Vec4, vec2},
    vulkan::{Context, Error, Target},
};
use quadrille_tests::{
    Attachments, Gpu, Host, Result, Spy, Suite, Tolerance, Unavailable, assert_same,
};

use super::{GREEN, SIZE, Specimen, VIEW, on_the_cpu, texture};

pub(super) fn register(suite: &mut Suite) {
    suite.vulkan(a_barrier_names_only_the_stages_that_read_what_is_written);
    suite.vulkan(no_regions_of_a_copy_overlap);
    suite.vulkan(scattered_changes_make_few_regions_on_a_gpu);
    suite.vulkan(multisampling_extrapolates_no_colour);
    suite.vulkan(an_hdr_target_shows_white_at_the_stated_nits);
    suite.vulkan(a_target_that_cannot_blend_is_an_error);
    suite.vulkan(a_capture_has_names_and_labels);
    suite.plain(a_clip_holds_on_a_device_with_four_subpixel_bits);
    suite.plain(amd_s_compiler_builds_every_pipeline);
}

fn spied(gpu: &Gpu, set_up: impl FnOnce(&Spy)) -> Result<(Host, Spy)> {
    let mut host = Host::without_renderer(gpu.context().build()?)?;
    let spy = Spy::new(&host.context);
    set_up(&spy);
    host.start_renderer(host.sharing_allocator().debug_utils(true), Some(&spy))?;
    Ok((host, spy))
}

fn a_barrier_names_only_the_stages_that_read_what_is_written(gpu: &Gpu) -> Result {
    let ((mut host, spy), mut scene) = (spied(gpu, |_| {})?, Scene::new());
    let (screen, id) = (host.screen(SIZE)?, scene.add_texture(texture([8, 8], |_, _| GREEN)?));
    let clip = |width: f32| Clip::new([0.0, 0.0, width, 30.0]);
    let pane = scene.add(NodeId::ROOT, Node::group().with_clip(clip(30.0)))?;
    let image = scene.add(pane, Node::image(id))?;
    let mut barriers = |scene: &mut Scene| -> Result<_> {
        host.render(&screen, scene.build(VIEW)?)?;
        Ok(spy.take_barriers())
    };
    let (vertex, fragment, copy) =
        (Stages::VERTEX_SHADER, Stages::FRAGMENT_SHADER, Stages::TRANSFER);
    barriers(&mut scene)?;
    scene.set_position(image, [1.0, 0.0])?;
    assert_eq!(barriers(&mut scene)?, [[vertex, copy], [copy, vertex]]);

    scene.set_position(image, [2.0, 0.0])?;
    scene.update_texture(id, TextureRegion { page: 0, origin: [0, 0], size: [1, 1] }, &[9; 4])?;
    assert_eq!(
        barriers(&mut scene)?,
        [[vertex, copy], [copy, vertex], [fragment, copy], [copy, fragment]]
    );

    scene.set_clip(pane, clip(20.0))?;
    assert_eq!(barriers(&mut scene)?, [[vertex, copy], [copy, vertex | fragment]]);
    scene.set_clip(pane, clip(20.0).with_radii(4.0))?;
    barriers(&mut scene)?;
    scene.set_clip(pane, clip(20.0).with_radii(5.0))?;
    assert_eq!(barriers(&mut scene)?, [[vertex | fragment, copy], [copy, vertex | fragment]]);
    Ok(())
}

fn no_regions_of_a_copy_overlap(gpu: &Gpu) -> Result {
    let ((mut host, spy), mut scene) = (spied(gpu, |_| {})?, Scene::new());
    let (screen, id) = (host.screen(SIZE)?, scene.add_texture(texture(SIZE, |_, _| GREEN)?));
    scene.add(NodeId::ROOT, Node::image(id))?;
    host.render(&screen, scene.build(VIEW)?)?;
    let (mut random, mut merged) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..20 {
        spy.take_copies();
        for _ in 0..12 {
            let region = TextureRegion {
                page: 0,
                origin: [random.u32(..55), random.u32(..40)],
                size: [9, 7],
            };
            scene.update_texture(id, region, &[random.u8(..), 0, 9, 255].repeat(63))?;
        }
        let list = scene.build(VIEW)?;
        assert_same(&host.render(&screen, list)?, &on_the_cpu(list)?, Tolerance::EXACT);
        let (regions, mut written) = (spy.take_copies(), std::collections::HashSet::new());
        for vk::BufferImageCopy { image_offset: at, image_extent: size, .. } in &regions {
            let mut texels =
                (0..size.width * size.height).map(|i| [i % size.width, i / size.width]);
            assert!(texels.all(|[x, y]| written.insert([at.x + x as i32, at.y + y as i32])));
        }
        merged += 12 - regions.len();
    }
    assert!(merged > 20);
    Ok(())
}

fn scattered_changes_make_few_regions_on_a_gpu(gpu: &Gpu) -> Result {
    let ((mut host, spy), mut scene) = (spied(gpu, Spy::pose_as_gpu)?, Scene::new());
    let dot = |index: u32| {
        Node::rect([1.0; 2]).with_position([index % 64, index / 64 % 48].map(|at| at as f32))
    };
    let dots = (0..30_000)
        .map(|index| scene.add(NodeId::ROOT, dot(index)))
        .collect::<Result<Vec<_>, _>>()?;
    let (screen, mut random) = (host.screen(SIZE)?, fastrand::Rng::with_seed(1));
    host.render(&screen, scene.build(VIEW)?)?;
    spy.take_copies();
    for _ in 0..1000 {
        scene.set_color(dots[random.usize(..dots.len())], GREEN)?;
    }
    let list = scene.build(VIEW)?;
    assert_same(&host.render(&screen, list)?, &on_the_cpu(list)?, Tolerance::EXACT);
    let regions = spy.take_copies().len();
    assert!((1..=3 * 64).contains(&regions), "{regions}");
    Ok(())
}

fn on_floats(host: &Host, samples: Samples) -> Attachments {
    Attachments { color: Format::R16G16B16A16_SFLOAT, samples, ..host.attachments() }
}

fn multisampling_extrapolates_no_colour(gpu: &Gpu) -> Result {
    let (mut host, mut scene) = (Host::new(gpu)?, Scene::new());
    let screen = host.screen_with(SIZE, on_floats(&host, Samples::TYPE_4))?;
    scene.set_color_space(ColorSpace::Linear);
    scene.add(NodeId::ROOT, Node::rect([64.0, 48.0]).with_color(Color::BLACK))?;
    scene.add(NodeId::ROOT, Node::shape(Shape::ellipse([40.0; 2])).with_position([3.3, 2.6]))?;
    host.render(&screen, scene.build(VIEW)?)?;
    let reds = || screen.floats().into_iter().map(|texel| texel.x);
    assert_eq!([reds().fold(1.0, f32::min), reds().fold(0.0, f32::max)], [0.0, 1.0]);
    Ok(())
}

fn an_hdr_target_shows_white_at_the_stated_nits(gpu: &Gpu) -> Result {
    let (mut host, mut scene) = (Host::new(gpu)?, Scene::new());
    let mut screen = host.screen_with(SIZE, on_floats(&host, Samples::TYPE_1))?;
    for (x, color) in [(0.0, Color::WHITE), (1.0, Color::hex(0xff0000)), (2.0, Color::WHITE)] {
        scene.add(NodeId::ROOT, Node::rect([1.0; 2]).with_position([x, 0.0]).with_color(color))?;
    }
    scene.add(
        NodeId::ROOT,
        Node::rect([1.0; 2]).with_position([2.0, 0.0]).with_blend(Blend::MULTIPLY),
    )?;
    let plain = screen.target;
    // ITU-R BT.2408 puts 203 nits at 58% of PQ, and BT.2111 such a red at 545, 335 and 225 of 1,023.
    let pq = [[0.5807; 3], [545.0, 335.0, 225.0].map(|code: f32| code / 1023.0)];
    for (target, space, [white, red]) in [
        (plain.with_scrgb(200.0), ColorSpace::Linear, [[2.5; 3], [2.5, 0.0, 0.0]]),
        (plain.with_hdr10(203.0), ColorSpace::Linear, pq),
        (plain.with_hdr10(203.0), ColorSpace::Gamma, pq),
    ] {
        screen.target = target;
        scene.set_color_space(space);
        host.render(&screen, scene.build(VIEW)?)?;
        for (actual, [r, g, b]) in screen.floats().into_iter().zip([white, red, white]) {
            assert!(actual.abs_diff_eq(Vec4::new(r, g, b, 1.0), 0.004), "{target:?}: {actual}");
        }
    }
    Ok(())
}

fn a_target_that_cannot_blend_is_an_error(gpu: &Gpu) -> Result {
    let ((mut host, _spy), mut scene) = (spied(gpu, Spy::hide_format_features)?, Scene::new());
    let (screen, rect) = (host.screen(SIZE)?, scene.add(NodeId::ROOT, Node::rect([4.0; 2]))?);
    let error = host.render(&screen, scene.build(VIEW)?).unwrap_err();
    let blending = vk::FormatFeatureFlags::COLOR_ATTACHMENT_BLEND;
    assert!(
        matches!(error.downcast_ref(), Some(&Error::Format { lacking, .. }) if lacking == blending)
    );
    scene.set_blend(rect, Blend::OFF)?;
    assert_eq!(host.render(&screen, scene.build(VIEW)?)?.pixel(1, 1), Color::WHITE);
    Ok(())
}

fn a_capture_has_names_and_labels(gpu: &Gpu) -> Result {
    let ((mut host, spy), mut scene) = (spied(gpu, |_| {})?, Specimen::new()?.scene);
    let id = scene.add_texture(texture([2, 2], |_, _| GREEN)?.with_name("coin"));
    scene.add(NodeId::ROOT, Node::image(id))?;
    let screen = host.screen(SIZE)?;
    host.render(&screen, scene.build(VIEW)?)?;
    let names = spy.take_names();
    for wanted in ["texture coin", "records", "staging", "image NOT_COMBINED", "uploads", "draws"] {
        let wanted = format!("quadrille {wanted}");
        assert!(names.iter().any(|name| name.starts_with(&wanted)), "{wanted} in {names:?}");
    }
    Ok(())
}

/// Such a device finds a pixel's place up to a sixteenth off, and differently for each quad.
fn a_clip_holds_on_a_device_with_four_subpixel_bits() -> Result {
    for (scale, edge) in [(1.0, 4.5), (1.0, 4.52), (1.25, 4.4), (3.0, 1.5)] {
        let mut scene = Scene::new();
        scene.add(
            NodeId::ROOT,
            Node::rect([20.0; 2]).with_clip(Clip::new([edge, edge, 4.0, 4.0])),
        )?;
        let list = scene.build(View::new(32, 32).with_scale(scale))?;
        let draw = &list.draws()[0];
        let inherited = list.inherited(draw, &list.quads(draw).next().unwrap());
        for center in (0..32_u8).map(|pixel| f32::from(pixel) + 0.5) {
            let is_inside = (edge - 0.004..edge + 3.996).contains(&(center / scale));
            for error in [-0.0625, 0.0625] {
                let at = vec2((center + error) / scale, edge + 2.0);
                assert_eq!(
                    inherited.clip(at, || Vec2::AXES).is_some(),
                    is_inside,
                    "{scale} {edge} {center}"
                );
            }
        }
    }
    Ok(())
}

/// RADV has a device without hardware, which compiles and never runs anything. The loader reads its
/// settings once, so the test runs itself again for each chip.
fn amd_s_compiler_builds_every_pipeline() -> Result {
    const FAMILY: &str = "RADV_FORCE_FAMILY";
    if std::env::var_os(FAMILY).is_some() {
        return build_every_pipeline();
    }
    let driver = format!("/usr/share/vulkan/icd.d/radeon_icd.{}.json", std::env::consts::ARCH);
    let driver = [&driver, "/usr/share/vulkan/icd.d/radeon_icd.json"]
        .into_iter()
        .find(|file| Path::new(file).exists());
    let driver = driver.ok_or(Unavailable("Mesa's RADV is not installed".into()))?;
    for family in ["polaris10", "navi21"] {
        let settings = [
            (FAMILY, family),
            ("VK_DRIVER_FILES", driver),
            ("VK_ICD_FILENAMES", driver),
            ("MESA_SHADER_CACHE_DISABLE", "true"),
            ("QUADRILLE_REQUIRE_ALL", "1"),
        ];
        let run =
            Command::new(std::env::current_exe()?).arg("amd_s_compiler").envs(settings).output()?;
        let report = String::from_utf8_lossy(&run.stdout);
        assert!(run.status.success() && report.contains("1 passed"), "{family}: {run:?}");
    }
    Ok(())
}

fn build_every_pipeline() -> Result {
    let mut host = Host::on(Context::builder().dynamic_rendering().build()?)?;
    assert!(host.context.info().driver.contains("radv"), "{:?}", host.context.info());
    let (list, target) =
        (DrawList::new(VIEW), Target::dynamic_rendering(Format::A2B10G10R10_UNORM_PACK32));
    for target in [target, target.with_hdr10(203.0)] {
        // SAFETY: the device has dynamic rendering, and every device blends in this format.
        unsafe { host.renderer().build_pipelines(&target, &list, Material::default().variants()) }?;
    }
    assert_eq!(host.renderer().statistics().pipelines, 2 * Variant::all().count());

    let mut scene = Scene::new();
    scene.add(NodeId::ROOT, Node::rect([32.0; 2]).with_blur(8.0))?;
    // SAFETY: as above.
    unsafe { host.renderer().build_pipelines(&target, scene.build(VIEW)?, []) }?;
    // The layer's content, the mean that shrinks it, and the Gaussian.
    assert_eq!(host.renderer().statistics().pipelines, 2 * Variant::all().count() + 3);
    Ok(())
}
