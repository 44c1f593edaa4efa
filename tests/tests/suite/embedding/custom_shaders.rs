//! A user's WGSL inside the built-in shaders.

use quadrille::{
    Color, ColorMatrix, MaskMode, Node, NodeId, Scene,
    draw::{CustomMaterial, Picture},
    glam::{Vec4, vec4},
    shader::ShaderSource,
    vulkan::{Error, Headless},
};
use quadrille_tests::{Gpu, Host, Result, Suite, Tolerance, assert_color, assert_same};

use super::{BLUE, GREEN, RED, SIZE, Specimen, VIEW, on_the_cpu, texture};

pub(super) fn register(suite: &mut Suite) {
    suite.vulkan(images_and_text_keep_their_clips_and_masks);
    suite.vulkan(every_variant_takes_a_custom_shader);
    suite.vulkan(a_fragment_has_its_place_texture_and_tint);
    suite.vulkan(a_tilted_fragment_has_its_place_on_screen);
    suite.vulkan(keywords_choose_a_pipeline_and_parameters_do_not);
    suite.vulkan(the_shape_of_a_mask_can_have_one);
    suite.vulkan(a_shader_is_replaced_under_frames_in_flight);
    suite.vulkan(a_shader_may_use_the_names_that_the_built_in_ones_do);
    suite.vulkan(a_shader_may_redefine_the_functions_of_wgsl);
    suite.vulkan(the_constructs_of_wgsl_keep_their_meaning);
    suite.vulkan(a_headless_renderer_takes_one);
    suite.vulkan(faults_are_errors_that_say_where);
}

const SWAP: &str = "fn shade(fragment: Fragment) -> vec4f { return fragment.color.bgra; }";
const PAINT: &str = "
    #pragma multi_compile FIRST SECOND
    #pragma multi_compile _ DIM
    fn shade(fragment: Fragment) -> vec4f {
    #ifdef FIRST
        var color = fragment.parameters[0];
    #else
        var color = fragment.parameters[1];
    #endif
    #ifdef DIM
        color = vec4(color.rgb * 0.2, color.a);
    #endif
        return color;
    }";

fn set_shader(host: &mut Host, wgsl: &str) -> Result<(), Error> {
    host.renderer().set_shader("mine", ShaderSource::parse("mine.wgsl", wgsl)?)
}

fn painting() -> CustomMaterial {
    CustomMaterial::new("mine").with_parameters([RED.to_vec4(), BLUE.to_vec4()])
}

fn images_and_text_keep_their_clips_and_masks(gpu: &Gpu) -> Result {
    let (mut host, mut scene) = (Host::new(gpu)?, Specimen::new()?.scene);
    let screen = host.screen(SIZE)?;
    set_shader(&mut host, SWAP)?;
    let label = scene.children(NodeId::ROOT)?.next_back().unwrap();
    scene.set_color(label, RED)?;
    let plain = on_the_cpu(scene.build(VIEW)?)?;

    // The specimen's own filter inverts, which commutes with a swap of channels.
    let mut rows = [0.0; 20];
    (rows[2], rows[6], rows[10], rows[18]) = (1.0, 1.0, 1.0, 1.0);
    scene.set_filter(NodeId::ROOT, ColorMatrix::from_rows(rows))?;
    let swapped = on_the_cpu(scene.build(VIEW)?)?;
    scene.set_filter(NodeId::ROOT, None)?;
    let material = scene.custom_materials_mut().add(CustomMaterial::new("mine"));
    scene.set_custom_material(NodeId::ROOT, material)?;
    assert_same(&host.render(&screen, scene.build(VIEW)?)?, &swapped, Tolerance::FILTERING);

    scene.set_custom_material(NodeId::ROOT, None)?;
    assert_same(&host.render(&screen, scene.build(VIEW)?)?, &plain, Tolerance::FILTERING);
    Ok(())
}

fn every_variant_takes_a_custom_shader(gpu: &Gpu) -> Result {
    let (mut host, mut scene) = (Host::new(gpu)?, Scene::new());
    set_shader(
        &mut host,
        "fn shade(f: Fragment) -> vec4f { return sample_texture(f.uv) * f.color; }",
    )?;
    let material = scene.custom_materials_mut().add(CustomMaterial::new("mine"));
    scene.add(NodeId::ROOT, Node::rect([4.0; 2]).with_custom_material(material))?;
    let (screen, list) = (host.screen(SIZE)?, scene.build(VIEW)?);
    let variants = || list.draws()[0].material.variants();
    // SAFETY: the target describes the screen.
    unsafe { host.renderer().build_pipelines(&screen.target, list, variants()) }?;
    host.render(&screen, list)?;
    assert_eq!(host.renderer().statistics().pipeline_misses, variants().count() as u64);
    Ok(())
}

fn a_fragment_has_its_place_texture_and_tint(gpu: &Gpu) -> Result {
    let (mut host, mut scene) = (Host::new(gpu)?, Scene::new());
    let mirrored = "fn shade(f: Fragment) -> vec4f {
        return vec4(sample_texture(vec2(1.0 - f.uv.x, f.uv.y)).r, f.position.y / 48.0, f.tint.b, 1.0);
    }";
    set_shader(&mut host, mirrored)?;
    let ramp = scene.add_texture(texture(SIZE, |x, _| Color::rgba(4 * x as u8, 0, 0, 255))?);
    let material = scene.custom_materials_mut().add(CustomMaterial::new("mine"));
    scene.add(
        NodeId::ROOT,
        Node::image(ramp).with_color(Color::hex(0x000033)).with_custom_material(material),
    )?;
    let expected = Picture::from_fn(SIZE, |x, y| {
        Color::from_vec4(vec4((63 - x) as f32 * 4.0 / 255.0, (y as f32 + 0.5) / 48.0, 0.2, 1.0))
    });
    let screen = host.screen(SIZE)?;
    assert_same(&host.render(&screen, scene.build(VIEW)?)?, &expected, Tolerance::ROUNDING);
    Ok(())
}

fn a_tilted_fragment_has_its_place_on_screen(gpu: &Gpu) -> Result {
    let (mut host, mut scene) = (Host::new(gpu)?, Scene::new());
    set_shader(
        &mut host,
        "fn shade(f: Fragment) -> vec4f { return vec4(f.position / 64.0, 0.0, 1.0); }",
    )?;
    let material = scene.custom_materials_mut().add(CustomMaterial::new("mine"));
    let wall = Node::rect([200.0; 2]).with_tilt([0.0, 30.0]).with_perspective(200.0);
    scene.add(NodeId::ROOT, wall.with_custom_material(material))?;
    let expected = Picture::from_fn(SIZE, |x, y| {
        Color::from_vec4(vec4((x as f32 + 0.5) / 64.0, (y as f32 + 0.5) / 64.0, 0.0, 1.0))
    });
    let screen = host.screen(SIZE)?;
    assert_same(&host.render(&screen, scene.build(VIEW)?)?, &expected, Tolerance::ROUNDING);
    Ok(())
}

fn keywords_choose_a_pipeline_and_parameters_do_not(gpu: &Gpu) -> Result {
    let (mut host, mut scene) = (Host::new(gpu)?, Scene::new());
    set_shader(&mut host, PAINT)?;
    let dim_second = painting().with_keyword("DIM").with_keyword("SECOND");
    let ids = [painting(), painting(), dim_second]
        .map(|material| scene.custom_materials_mut().add(material));
    for (id, x) in [ids[0], ids[1], ids[2], ids[0]].into_iter().zip([0.0, 1.0, 2.0, 3.0]) {
        scene.add(
            NodeId::ROOT,
            Node::rect([1.0; 2]).with_position([x, 0.0]).with_custom_material(id),
        )?;
    }
    let screen = host.screen(SIZE)?;
    host.render(&screen, scene.build(VIEW)?)?;
    scene.custom_materials_mut().get_mut(ids[1]).unwrap().parameters_mut()[0] = GREEN.to_vec4();
    let picture = host.render(&screen, scene.build(VIEW)?)?;
    assert_eq!(picture.pixels()[..4], [RED, GREEN, Color::hex(0x000033), RED]);
    let counts = host.renderer().statistics();
    assert_eq!((counts.draws, counts.pipeline_misses, counts.bytes_uploaded), (3, 2, 0));
    Ok(())
}

fn the_shape_of_a_mask_can_have_one(gpu: &Gpu) -> Result {
    let (mut host, mut scene) = (Host::new(gpu)?, Scene::new());
    set_shader(
        &mut host,
        "fn shade(f: Fragment) -> vec4f { return vec4(step(f.position.x, f.parameters[0].x)); }",
    )?;
    let wipe = CustomMaterial::new("mine").with_parameters([Vec4::splat(20.0); 2]);
    let (wipe, all) = (scene.custom_materials_mut().add(wipe), Node::rect(VIEW.bounds().size()));
    let owner = scene.add(NodeId::ROOT, all.clone().with_color(GREEN))?;
    scene.set_mask(owner, all.with_custom_material(wipe), MaskMode::Inside)?;
    let expected = Picture::from_fn(SIZE, |x, _| if x < 20 { GREEN } else { Host::BACKGROUND });
    let screen = host.screen(SIZE)?;
    assert_same(&host.render(&screen, scene.build(VIEW)?)?, &expected, Tolerance::EXACT);
    Ok(())
}

fn a_shader_is_replaced_under_frames_in_flight(gpu: &Gpu) -> Result {
    let (mut host, mut scene) = (Host::new(gpu)?, Scene::new());
    let material = scene.custom_materials_mut().add(painting());
    scene.add(NodeId::ROOT, Node::rect([1.0; 2]).with_color(RED).with_custom_material(material))?;
    let (screen, list) = (host.screen(SIZE)?, scene.build(VIEW)?);
    for wgsl in [PAINT, SWAP, "fn shade("] {
        assert_eq!(set_shader(&mut host, wgsl).is_err(), wgsl == "fn shade(");
        host.record(&screen, &[list])?;
    }
    for expected in [RED, BLUE, BLUE] {
        assert_color(&host.finish()?, [0, 0], expected, Tolerance::EXACT);
    }
    assert_eq!(host.renderer().statistics().pipelines, 1);
    Ok(())
}

fn a_shader_may_use_the_names_that_the_built_in_ones_do(gpu: &Gpu) -> Result {
    let (mut host, mut scene) = (Host::new(gpu)?, Scene::new());
    let wgsl = "struct State { clips: vec4f }
        const draw = 1.0;
        const OPTION_LINEAR = 0.0;
        var<private> main_texture: State;
        fn least_of(order: State) -> vec4f { return order.clips; }
        fn shade(fragment: Fragment) -> vec4f {
            main_texture = State(vec4(OPTION_LINEAR, 0.0, draw, draw));
            return least_of(main_texture);
        }";
    set_shader(&mut host, wgsl)?;
    let material = scene.custom_materials_mut().add(painting());
    scene.add(NodeId::ROOT, Node::rect([1.0; 2]).with_custom_material(material))?;
    let screen = host.screen(SIZE)?;
    assert_color(&host.render(&screen, scene.build(VIEW)?)?, [0, 0], BLUE, Tolerance::EXACT);
    Ok(())
}

/// The colour that a shader gives to a white pixel. The filter that it passes through changes nothing,
/// but makes the built-in shader call more of WGSL's functions.
fn shaded_by(gpu: &Gpu, wgsl: &str) -> Result<Color> {
    let (mut host, mut scene) = (Host::new(gpu)?, Scene::new());
    set_shader(&mut host, wgsl)?;
    let material = scene.custom_materials_mut().add(painting());
    let pixel = Node::rect([1.0; 2]).with_filter(ColorMatrix::IDENTITY.invert().invert());
    scene.add(NodeId::ROOT, pixel.with_custom_material(material))?;
    let screen = host.screen(SIZE)?;
    Ok(host.render(&screen, scene.build(VIEW)?)?.pixel(0, 0))
}

fn a_shader_may_redefine_the_functions_of_wgsl(gpu: &Gpu) -> Result {
    // The built-in shader calls both, and must still get WGSL's.
    let saturate = "fn saturate(color: vec4f) -> vec4f { return color.bgra; }
        fn shade(f: Fragment) -> vec4f { return saturate(f.parameters[0]); }";
    assert_eq!(shaded_by(gpu, saturate)?, BLUE);
    let max = "const max = 1.0;
        fn shade(f: Fragment) -> vec4f { return vec4(0.0, max, 0.0, max); }";
    assert_eq!(shaded_by(gpu, max)?, GREEN);
    Ok(())
}

/// The linker has naga write a shader out again, which must not change what it computes.
fn the_constructs_of_wgsl_keep_their_meaning(gpu: &Gpu) -> Result {
    let wgsl = "diagnostic(off, derivative_uniformity);
        alias Steps = array<i32, 3>;
        struct Tally { x: i32, @size(16) fract: f32 }
        const STEPS = Steps(1, -2, 4);
        const x: i32 = 10;
        const_assert x > 0;
        override unit = 1;
        override gain = 2 * unit;
        var<private> größe = Tally(3, 0.0);

        fn shade_(total: ptr<function, i32>, shade: i32) { *total += shade; }
        fn _shade() -> bool { größe.x++; return true; }

        fn shade(f: Fragment) -> vec4f {
            var red = x;
            for (var i = 0; i < 3; i++) { shade_(&red, STEPS[i] - -1); } // 10 + 2 - 1 + 5
            loop { red *= gain; continuing { break if red > 60; } } // 64

            let before = größe.x;
            if f.tint.r < 0.5 && _shade() { discard; }
            if f.tint.r < 0.5 || _shade() { größe.fract = modf(f.tint.r * 2.25).fract; }
            var green = 0;
            switch größe.x { case 3: { green = 1; } case 4, 5: { green = 10 * before; } default: {} }

            let turned = mat2x2f(0, 1, -1, 0) * vec2(f.tint.r, 0.0);
            var halves = modf(turned * 1.5);
            var eight = frexp(8.0 * halves.whole.y);
            let blue = 100.0 * größe.fract + f32(eight.exp); // 25 + 4
            return vec4(vec3(f32(red), f32(green), blue) / 255.0, 1.0);
        }";
    assert_eq!(shaded_by(gpu, wgsl)?, Color::rgba(64, 30, 29, 255));
    Ok(())
}

fn a_headless_renderer_takes_one(gpu: &Gpu) -> Result {
    let mut headless = Headless::with_context(gpu.context().build()?)?;
    headless.set_shader("mine", ShaderSource::parse("mine.wgsl", SWAP)?)?;
    let mut scene = Scene::new();
    let material = scene.custom_materials_mut().add(painting());
    scene.add(NodeId::ROOT, Node::rect([1.0; 2]).with_color(RED).with_custom_material(material))?;
    assert_eq!(headless.render(scene.build(VIEW)?, GREEN)?.pixels()[..2], [BLUE, GREEN]);
    Ok(())
}

fn faults_are_errors_that_say_where(gpu: &Gpu) -> Result {
    let (mut host, mut scene) = (Host::new(gpu)?, Scene::new());
    let with_binding = format!("@ group(3) @binding(0) var<uniform> extra: vec4f;\n{SWAP}");
    let with_constants =
        "var<immediate> extra: vec4f;\nfn shade(f: Fragment) -> vec4f { return extra; }";
    for (wgsl, words) in [
        (&*PAINT.replace("0.2", "dimness"), ["mine.wgsl:11", "[with FIRST DIM]"]),
        ("fn other() {}", ["shade", "no definition"]),
        (
            "fn shade(f: Fragment) -> vec4f { return textureLoad(clip_texture, vec2(0), 0); }",
            ["mine.wgsl:1", "clip_texture"],
        ),
        ("fn shade(f: Fragment) -> f32 { return 1.0; }", ["mine.wgsl", "found `f32`"]),
        (
            &format!("struct Fragment {{ a: f32 }}\n{SWAP}"),
            ["mine.wgsl", "redefinition of `Fragment`"],
        ),
        (
            "override gain: f32;\nfn shade(f: Fragment) -> vec4f { return vec4(gain); }",
            ["mine.wgsl", "'gain'"],
        ),
        (
            "\nvar<workgroup> sum: f32;\nfn shade(f: Fragment) -> vec4f { return vec4(sum); }",
            ["mine.wgsl:2", "`sum`"],
        ),
        (&format!("@compute @workgroup_size(1) fn count() {{}}\n{SWAP}"), ["`mine`", "@compute"]),
        (&with_binding, ["`mine`", "@group"]),
        (with_constants, ["mine.wgsl:1", "`extra`"]),
    ] {
        let error = set_shader(&mut host, wgsl).unwrap_err().to_string();
        assert!(words.iter().all(|word| error.contains(word)), "{error}");
    }

    let material =
        scene.custom_materials_mut().add(painting().with_keyword("FIRST").with_keyword("SECOND"));
    scene.add(NodeId::ROOT, Node::rect([1.0; 2]).with_custom_material(material))?;
    let screen = host.screen(SIZE)?;
    let refusal = |host: &mut Host, scene: &mut Scene| -> Result<String> {
        Ok(host.render(&screen, scene.build(VIEW)?).unwrap_err().to_string())
    };
    assert!(refusal(&mut host, &mut scene)?.contains("`mine`, which `set_shader` was not given"));
    set_shader(&mut host, PAINT)?;
    assert!(refusal(&mut host, &mut scene)?.contains("no shader variant `mine FIRST SECOND`"));
    scene.custom_materials_mut().remove(material);
    scene.custom_materials_mut().add(painting());
    assert!(refusal(&mut host, &mut scene)?.contains("removed"));
    Ok(())
}
