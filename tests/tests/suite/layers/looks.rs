//! What layers look like.

use std::{fs, path::Path};

use quadrille::{
    BackdropBlur, Background, Blend, Color, DropShadow, Label, LayoutOptions, Loader, Node,
    Picture, Rect, Scene, Shape, Texture, draw::TextureRegion, text::OutlineFace,
};
use quadrille_tests::{
    Canvas, Result, Suite, Tolerance, assert_color, assert_same, load_png, typeface,
};

use super::{BLUE, RED, ROOT, VIEW, window};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scenes/layers");
const SCENES: usize = 20;
const STRAY_PIXELS: usize = 3;

pub(super) fn register(suite: &mut Suite) {
    let files = fs::read_dir(FOLDER).unwrap().map(|entry| entry.unwrap().path());
    let scenes: Vec<_> = files.filter(|path| path.extension() == Some("json".as_ref())).collect();
    assert_eq!(scenes.len(), SCENES);
    for path in scenes {
        let name = format!("layers::looks::{}", path.file_stem().unwrap().display());
        suite.twins_named(&name, move |canvas| matches_its_picture(canvas, &path));
    }
    suite.twins(a_fading_window_hides_its_panel_behind_its_button);
    suite.twins(a_faded_label_with_an_outline_is_the_opaque_one_faded);
    suite.twins(a_shadow_under_a_rounded_rect_needs_no_layer);
    suite.twins(glass_follows_the_world_behind_it);
    suite.twins(glass_behind_a_shape_has_its_size_and_its_corners);
    suite.plain(hits_ignore_blurs_and_shadows);
}

fn matches_its_picture(canvas: &mut Canvas, path: &Path) -> Result {
    let mut file = Loader::new().scene(path)?;
    let (view, background) = (file.view(), file.background());
    let actual = canvas.draw(file.build(view)?, background)?;
    let expected = load_png(path.with_extension("expected.png"))?;
    let allowed = load_png(path.with_extension("tolerance.png"))?;
    assert_eq!(actual.size(), expected.size());
    let pixels = actual.pixels().iter().zip(expected.pixels()).zip(allowed.pixels());
    let wrong = pixels.filter(|&((&actual, &expected), allowed)| {
        !Tolerance::levels(allowed.r).allows(actual, expected)
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.len() <= STRAY_PIXELS, "{} wrong pixels, from {:?}", wrong.len(), wrong[0]);
    Ok(())
}

fn a_fading_window_hides_its_panel_behind_its_button(canvas: &mut Canvas) -> Result {
    let mut scene = Scene::new();
    let [group, _] = window(&mut scene, Node::group().with_alpha(0.5))?;
    for (is_layer, red) in [(true, 0), (false, 64), (true, 0)] {
        scene.set_layer(group, is_layer)?;
        let picture = canvas.draw(scene.build(VIEW)?, Color::BLACK)?;
        assert_color(&picture, [15, 15], Color::rgb(red, 0, 128), Tolerance::ROUNDING);
        assert_color(&picture, [5, 5], Color::rgb(128, 0, 0), Tolerance::ROUNDING);
    }
    Ok(())
}

fn a_faded_label_with_an_outline_is_the_opaque_one_faded(canvas: &mut Canvas) -> Result {
    let mut scene = Scene::new();
    let baked = Loader::new().font(&mut scene, format!("{FOLDER}/outlined/f.fnt"))?;
    let face = scene.add_outline_font(OutlineFace::new(fs::read(typeface("dejavu-sans.ttf"))?, 0)?);
    let large = LayoutOptions::default().with_size(40.0);
    let labels = [
        Label::new(baked, "HOab"),
        Label::new(face, "1207").with_layout(large).with_outline(3.0, Color::rgb(0, 0, 140)),
    ];
    let in_world = VIEW.in_world(VIEW.projection(), Rect::EVERYTHING);
    let blends = [Blend::NORMAL, Blend::ADD, Blend::MULTIPLY, Blend::SCREEN];
    let settings = blends.map(|blend| (VIEW, blend)).into_iter().chain([(in_world, Blend::NORMAL)]);
    for (label, (view, blend)) in settings.flat_map(|one| labels.clone().map(|label| (label, one)))
    {
        // Dark enough that no sum passes white.
        let (ink, ground) = (Color::rgb(90, 90, 90), Color::rgb(150, 60, 0));
        let label = Node::text(label).with_position([8.0, 8.0]).with_color(ink);
        let node = scene.add(ROOT, label.with_blend(blend))?;
        let opaque = canvas.draw(scene.build(view)?, ground)?;
        assert!(opaque.pixels().iter().filter(|&&pixel| pixel != ground).count() > 100);
        let mixed =
            |x, y| Color::from_vec4(ground.to_vec4().lerp(opaque.pixel(x, y).to_vec4(), 0.4));
        for (alpha, color) in [(0.4, ink), (1.0, ink.faded(0.4))] {
            scene.set_alpha(node, alpha)?;
            scene.set_color(node, color)?;
            let faded = canvas.draw(scene.build(view)?, ground)?;
            assert_same(&faded, &Picture::from_fn(VIEW.size(), mixed), Tolerance::ROUNDING);
        }
        scene.remove(node)?;
    }
    Ok(())
}

fn a_shadow_under_a_rounded_rect_needs_no_layer(canvas: &mut Canvas) -> Result {
    for (size, radius, sigma) in
        [([120.0, 60.0], 12.0, 6.0), ([20.0, 70.0], 10.0, 9.0), ([90.0, 50.0], 0.0, 2.0)]
    {
        let mut scene = Scene::new();
        let panel = Node::shape(Shape::rounded_rect(size, radius)).with_position([30.0, 20.0]);
        let panel =
            scene.add(ROOT, panel.with_drop_shadow(DropShadow::new([4.0, 7.0], sigma, BLUE)))?;
        let direct = canvas.draw(scene.build(VIEW)?, Color::BLACK)?;
        assert_eq!(scene.layer_bytes(), 0);
        scene.set_layer(panel, true)?;
        assert_same(&direct, &canvas.draw(scene.build(VIEW)?, Color::BLACK)?, Tolerance::FILTERING);
        assert!(scene.layer_bytes() > 0);
    }
    Ok(())
}

fn glass_follows_the_world_behind_it(canvas: &mut Canvas) -> Result {
    let mut scene = Scene::new();
    let world = scene.add_texture(Texture::solid(RED));
    scene.set_background(Background::Texture(world));
    scene.add(
        ROOT,
        Node::group().with_backdrop_blur(BackdropBlur::new([20.0, 20.0, 60.0, 40.0], 8.0)),
    )?;
    for color in [RED, BLUE] {
        scene.update_texture(
            world,
            TextureRegion { page: 0, origin: [0; 2], size: [1; 2] },
            &color.to_array(),
        )?;
        let picture = canvas.draw(scene.build(VIEW)?, Color::BLACK)?;
        assert_color(&picture, [20, 20], color, Tolerance::ROUNDING);
        assert_color(&picture, [19, 20], Color::BLACK, Tolerance::EXACT);
    }
    Ok(())
}

fn glass_behind_a_shape_has_its_size_and_its_corners(canvas: &mut Canvas) -> Result {
    let mut scene = Scene::new();
    scene.set_background(Background::Color(RED));
    let radii = [20.0, 0.0, 12.0, 6.0];
    let plate = Node::shape(Shape::rounded_rect([1.0; 2], radii)).with_color(Color::TRANSPARENT);
    let plate = scene.add(ROOT, plate.with_backdrop_blur(BackdropBlur::behind(4.0)))?;
    for size in [[40.0, 40.0], [70.0, 50.0]] {
        scene.set_size(plate, size)?;
        let picture = canvas.draw(scene.build(VIEW)?, Color::BLACK)?;
        let shape = Shape::rounded_rect(size, radii);
        for [x, y] in (0..80).flat_map(|x| (0..60).map(move |y| [x, y])) {
            let corners = Rect::new(x as f32, y as f32, 1.0, 1.0).inflated(-0.1).corners();
            match corners.map(|corner| shape.contains(corner)) {
                [true, true, true, true] => {
                    assert_color(&picture, [x, y], RED, Tolerance::ROUNDING)
                }
                [false, false, false, false] => {
                    assert_color(&picture, [x, y], Color::BLACK, Tolerance::EXACT)
                }
                _ => {}
            }
        }
    }
    Ok(())
}

fn hits_ignore_blurs_and_shadows() -> Result {
    let mut scene = Scene::new();
    let group =
        Node::group().with_blur(6.0).with_drop_shadow(DropShadow::new([20.0, 0.0], 2.0, BLUE));
    let [group, button] =
        window(&mut scene, group.with_backdrop_blur(BackdropBlur::new(VIEW.bounds(), 4.0)))?;
    for x in [0.0, 50.0] {
        scene.set_position(group, [x, 0.0])?;
        scene.build(VIEW)?;
        assert_eq!([15.0, 42.0].map(|at| scene.hit_test([x + at, 15.0])), [Some(button), None]);
    }
    Ok(())
}
