//! No bleeding, no seams, and whole pixels.

use fastrand::Rng;
use quadrille::{
    Color, Image, Label, Loader, Node, NodeId, Scene, Shape, Sprite, Stroke, View,
    draw::Sampling,
    draw::internal::Tables,
    glam::Vec2,
    scene::{Fault, Fill, Flip, Side, Tiling, Turn},
};
use quadrille_tests::{Canvas, Result, Suite, Tolerance, assert_same};

use super::{PACKED_FONT, SIZE, draw, formula, pixels, random_point, texture};

const REGION: [f32; 4] = [5.0, 4.0, 10.0, 12.0];

pub fn register(suite: &mut Suite) {
    suite.twins(a_sprite_never_shows_a_neighbour);
    suite.twins(slices_and_tiles_cover_each_pixel_once);
    suite.twins(a_packed_sprite_draws_like_its_original);
    suite.twins(snapping_keeps_borders_even_and_neighbours_touching);
    suite.twins(snapping_puts_glyphs_on_pixels);
    suite.plain(a_sprite_is_one_record_however_it_is_packed);
    suite.plain(a_scene_refuses_geometry_past_its_limit);
}

fn is_in_region(x: u32, y: u32) -> bool {
    (5..15).contains(&x) && (4..16).contains(&y)
}

fn any_mode(rng: &mut Rng, image: Image) -> Image {
    let image =
        image.with_flip([Flip::None, Flip::Horizontal, Flip::Vertical, Flip::Both][rng.usize(..4)]);
    let image = if rng.bool() { image.with_nine_slice([2.0, 3.0, 3.0, 2.0]) } else { image };
    if rng.bool() { image.with_tiling(Tiling::from_bits(rng.u8(..))) } else { image }
}

fn any_fill(rng: &mut Rng) -> Option<Fill> {
    let amount = 0.4 + 0.6 * rng.f32();
    [None, Some(Fill::linear(Side::Bottom, amount)), Some(Fill::radial_360(Side::Left, amount))]
        [rng.usize(..3)]
}

fn a_sprite_never_shows_a_neighbour(canvas: &mut Canvas) -> Result {
    let mut scene = Scene::new();
    let atlas =
        texture([20, 20], |x, y| Color::hex(if is_in_region(x, y) { 0x00ff00 } else { 0xff0000 }));
    // The alpha texture is half as fine, and so reaches further.
    let half = texture([10, 10], |_, _| Color::WHITE);
    let atlases = [
        atlas.clone(),
        atlas.clone().with_sampling(Sampling::Nearest),
        atlas.with_alpha_texture(half),
    ];
    let atlases = atlases.map(|atlas| scene.add_texture(atlas));
    let mut drawn = 0;
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let turn = [Turn::None, Turn::Clockwise, Turn::CounterClockwise][rng.usize(..3)];
        let sprite = Sprite::new(atlases[seed as usize % 3], REGION).with_turn(turn);
        let sprite = if rng.bool() { sprite.with_trim([1.0, 2.0], [15.0, 15.0]) } else { sprite };
        let image = any_mode(rng, sprite.into())
            .with_fill(any_fill(rng))
            .with_size(random_point(rng, 4.0, 30.0));
        let node = Node::image(image)
            .with_position(random_point(rng, 24.0, 40.0))
            .with_scale(random_point(rng, 0.3, 4.0))
            .with_rotation(if rng.bool() { rng.f32() * 360.0 } else { 0.0 })
            .with_tilt(if rng.u8(..4) == 0 { random_point(rng, -50.0, 50.0) } else { Vec2::ZERO });
        for (at, color) in pixels(&draw(canvas, &mut scene, node)?) {
            assert_eq!(color.r, 0, "seed {seed} at {at}");
            drawn += usize::from(color.g == 255);
        }
    }
    assert!(drawn > 30_000, "{drawn}");
    Ok(())
}

/// A crack would be black, and an overlap brighter.
fn slices_and_tiles_cover_each_pixel_once(canvas: &mut Canvas) -> Result {
    let mut scene = Scene::new();
    let half = Color::WHITE.with_alpha(128);
    let atlas = scene.add_texture(texture([20, 20], |x, y| {
        if is_in_region(x, y) { half } else { Color::TRANSPARENT }
    }));
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let (size, scale) = (random_point(rng, 16.0, 60.0), 0.5 + rng.f32());
        let (position, degrees) =
            (random_point(rng, 28.0, 36.0), if rng.u8(..3) == 0 { 0.0 } else { rng.f32() * 360.0 });
        let fill = rng.bool().then(|| Fill::radial_360(Side::Top, 0.75 + rng.f32() / 4.0));
        let image =
            any_mode(rng, Sprite::new(atlas, REGION).into()).with_size(size).with_fill(fill);
        let node = Node::image(image).with_pivot(size / 2.0).with_position(position - size / 2.0);
        let picture = draw(canvas, &mut scene, node.with_scale([scale; 2]).with_rotation(degrees))?;
        for (at, color) in pixels(&picture) {
            let own = Vec2::from_angle(-degrees.to_radians()).rotate(at - position) / scale;
            let may_be_unfilled = fill.is_some() && own.max_element() < 0.1;
            if own.abs().cmplt(size / 2.0 - 0.1).all() && !may_be_unfilled {
                assert_eq!(color.g, 128, "seed {seed} at {at}");
            }
        }
    }
    Ok(())
}

fn a_packed_sprite_draws_like_its_original(canvas: &mut Canvas) -> Result {
    let kept = |s: u32, t: u32| Color::rgba(20 * s as u8, 25 * t as u8, 200, 255);
    let is_kept = |x: u32, y: u32| (1..13).contains(&x) && (2..12).contains(&y);
    let mut scene = Scene::new();
    let mut add = |size, texel: &dyn Fn(u32, u32) -> Color| {
        scene.add_texture(texture(size, texel).with_sampling(Sampling::Nearest))
    };
    let original =
        add([15, 14], &|x, y| if is_kept(x, y) { kept(x - 1, y - 2) } else { Color::TRANSPARENT });
    let packed = [
        (
            Turn::Clockwise,
            add([20, 20], &|x, y| {
                if is_in_region(x, y) { kept(y - 4, 14 - x) } else { Color::WHITE }
            }),
        ),
        (
            Turn::CounterClockwise,
            add([20, 20], &|x, y| {
                if is_in_region(x, y) { kept(15 - y, x - 5) } else { Color::WHITE }
            }),
        ),
    ];
    for seed in 0..60 {
        let (turn, atlas) = packed[seed as usize % 2];
        let sprite = Sprite::new(atlas, REGION).with_turn(turn).with_trim([1.0, 2.0], [15.0, 14.0]);
        let [expected, actual] = [Image::new(original), sprite.into()].map(|image| {
            let rng = &mut Rng::with_seed(seed);
            let image = any_mode(rng, image)
                .with_fill(any_fill(rng))
                .with_size(random_point(rng, 10.0, 60.0));
            draw(canvas, &mut scene, Node::image(image).with_position([1.3, 0.7]))
        });
        let (expected, actual) = (expected?, actual?);
        // A pixel's centre may fall on the line between two texels, and a whole row with it.
        let wrong =
            pixels(&actual).zip(pixels(&expected)).filter(|(one, other)| one != other).count();
        assert!(
            wrong <= SIZE[0] as usize && pixels(&expected).any(|(_, color)| color.b == 200),
            "seed {seed}: {wrong}"
        );
    }
    Ok(())
}

fn snapping_keeps_borders_even_and_neighbours_touching(canvas: &mut Canvas) -> Result {
    let (white, blue) = (Color::WHITE, Color::hex(0x0000ff));
    let frame = texture([4, 4], |x, y| if x % 3 == 0 || y % 3 == 0 { white } else { blue });
    for is_shape in [false, true] {
        let mut scene = Scene::new();
        let frame = scene.add_texture(frame.clone().with_sampling(Sampling::Nearest));
        let row = scene.add(NodeId::ROOT, Node::group().with_position([2.3, 4.1]))?;
        for cell in 0..5u8 {
            let node = match is_shape {
                true => Node::shape(
                    Shape::rect([9.0, 9.0]).with_fill(blue).with_stroke(Stroke::new(1.0, white)),
                ),
                false => Node::image(Image::new(frame).with_nine_slice(1.0).with_size([9.0, 9.0])),
            };
            scene.add(row, node.with_position([f32::from(cell) * 9.0, 0.0]))?;
        }
        // The row begins at 2.875 and 5.125 pixels, and each cell is 11.25 pixels a side.
        let expected = formula(|at| {
            let edges = [3.0, 14.0, 26.0, 37.0, 48.0, 59.0];
            let to_edge = edges
                .iter()
                .fold(5.5 - (at.y - 10.5).abs(), |least, edge| least.min((at.x - edge).abs()));
            match to_edge.min(at.x - 3.0).min(59.0 - at.x) {
                ..0.0 => Color::BLACK,
                ..1.0 => white,
                _ => blue,
            }
        });
        let view = View::new(SIZE[0], SIZE[1]).with_scale(1.25);
        assert_ne!(canvas.draw(scene.build(view)?, Color::BLACK)?, expected);
        scene.set_pixel_snap(NodeId::ROOT, true)?;
        assert_same(
            &canvas.draw(scene.build(view)?, Color::BLACK)?,
            &expected,
            Tolerance::ROUNDING,
        );
    }
    Ok(())
}

fn snapping_puts_glyphs_on_pixels(canvas: &mut Canvas) -> Result {
    let mut scene = Scene::new();
    let label = Label::new(Loader::new().font(&mut scene, PACKED_FONT)?, "Toy");
    let sharp = draw(canvas, &mut scene, Node::text(label.clone()).with_position([4.0, 9.0]))?;

    scene.add(NodeId::ROOT, Node::text(label).with_scale([0.8, 0.8]).with_position([3.0, 7.0]))?;
    let view = View::new(SIZE[0], SIZE[1]).with_scale(1.25);
    assert_ne!(canvas.draw(scene.build(view)?, Color::BLACK)?, sharp);
    scene.set_pixel_snap(NodeId::ROOT, true)?;
    assert_same(&canvas.draw(scene.build(view)?, Color::BLACK)?, &sharp, Tolerance::ROUNDING);
    Ok(())
}

fn a_sprite_is_one_record_however_it_is_packed() -> Result {
    let mut scene = Scene::new();
    let sprite = Sprite::new(scene.add_texture(texture([20, 20], |_, _| Color::WHITE)), REGION);
    let packed = sprite.with_turn(Turn::Clockwise).with_trim([1.0, 2.0], [15.0, 14.0]);
    for image in [sprite.into(), packed.into(), Image::from(packed).with_flip(Flip::Both)] {
        scene
            .add(NodeId::ROOT, Node::image(image).with_pivot([3.0, 3.0]).with_scale([2.0, 2.0]))?;
    }
    let list = scene.build(View::new(64, 64))?;
    let strides: Vec<_> = list.order().iter().map(|quad| quad.stride()).collect();
    assert_eq!((strides, list.quad_count()), (vec![1, 1, 1], 3));
    Ok(())
}

fn a_scene_refuses_geometry_past_its_limit() -> Result {
    let (mut scene, view) = (Scene::new(), View::new(64, 64));
    let dot = Image::new(scene.add_texture(texture([1, 1], |_, _| Color::WHITE)));
    let floor = Node::image(dot.with_tiling(Tiling::ALL).with_size([256.0, 256.0]));
    let fitting = (Scene::MAX_RECORDS / Image::MAX_TILES) as usize;
    let floors = (0..=fitting).map(|_| scene.add(NodeId::ROOT, floor.clone()));
    let floors = floors.collect::<std::result::Result<Vec<_>, _>>()?;
    let error = scene.build(view).unwrap_err();
    assert_eq!((error.node(), error.fault()), (floors[fitting], &Fault::TooManyRecords));
    floors[..fitting].iter().try_for_each(|&floor| scene.remove(floor))?;
    assert_eq!(scene.build(view)?.quad_count(), Image::MAX_TILES as usize);
    Ok(())
}
