//! Scaled sprites: no rim, no broken detail, and nothing of their neighbours.

use fastrand::Rng;
use quadrille::{
    Clip, Color, Image, Label, Loader, Markup, Node, NodeId, Rect, Scene, Sprite, Texture, View,
    draw::{Blend, ColorSpace, Sampling, TextureRegion},
    font::Font,
    glam::{Mat4, Vec2, vec2},
    scene::{BitmapFont, Fill, Side, Turn},
};
use quadrille_tests::{Canvas, Result, Suite, Tolerance, assert_color, assert_same};

use super::{FONT, SIZE, draw, formula, gray, pixels, random_point, texture};

const GOLD: Color = Color::hex(0xffc040);

pub fn register(suite: &mut Suite) {
    suite.twins(a_scaled_sprite_has_no_rim);
    suite.twins(an_update_and_a_painted_glyph_have_no_rim);
    suite.twins(a_small_sprite_is_the_mean_of_its_own_texels);
    suite.twins(a_small_sprite_never_shows_a_neighbour);
    suite.twins(a_squeezed_sprite_stays_sharp_the_other_way);
    suite.twins(sharing_a_draw_with_a_small_sprite_changes_no_pixel);
    suite.plain(only_what_may_be_small_on_screen_is_resampled);
    suite.twins(each_cell_of_a_nine_slice_keeps_to_itself);
    suite.twins(every_alpha_fades_premultiplied_colour);
    suite.twins(an_inline_sprite_may_be_packed_and_removed);
}

/// A gold disc. `clear` is the colour under no alpha, and under the least.
fn disc(side: u32, clear: Color) -> Texture {
    let center = Vec2::splat(side as f32 / 2.0);
    texture([side; 2], |x, y| match (vec2(x as f32, y as f32) + 0.5).distance(center) / center.x {
        ..0.7 => GOLD,
        _ => clear.with_alpha(((x + y) % 2) as u8),
    })
}

/// Gold on gold, where any rim shows.
fn rim(canvas: &mut Canvas, scene: &mut Scene) -> Result<u8> {
    let picture = canvas.render(scene, SIZE, GOLD)?;
    let error = |color: &Color| color.r.abs_diff(GOLD.r).max(color.b.abs_diff(GOLD.b));
    Ok(picture.pixels().iter().map(error).max().unwrap())
}

fn a_scaled_sprite_has_no_rim(canvas: &mut Canvas) -> Result {
    let split = |clear: Color, alpha_side: u32| {
        let whole = disc(96, clear);
        let at = |x: u32, y: u32| whole.texel(0, x as i32, y as i32);
        let step = 96 / alpha_side;
        let alpha = texture([alpha_side; 2], |x, y| Color::rgb(0, at(x * step, y * step).a, 0));
        texture([96; 2], |x, y| at(x, y).with_alpha(255)).with_alpha_texture(alpha)
    };
    for (space, clear) in [(ColorSpace::Gamma, Color::BLACK), (ColorSpace::Linear, Color::WHITE)] {
        let smooth = disc(96, clear);
        let cases = [
            (smooth.clone(), false),
            (smooth.clone().with_sampling(Sampling::Mipmapped), false),
            (split(clear, 96), false),
            (smooth.with_sampling(Sampling::Linear), true),
        ];
        for (index, (texture, has_rim)) in cases.into_iter().enumerate() {
            for side in [9.0, 37.0, 150.0] {
                let mut scene = Scene::new();
                scene.set_color_space(space);
                let image = Image::new(scene.add_texture(texture.clone())).with_size([side; 2]);
                scene.add(NodeId::ROOT, Node::image(image).with_position([0.3, 0.6]))?;
                let rim = rim(canvas, &mut scene)?;
                assert!(
                    if has_rim { rim > 20 || side < 10.0 } else { rim <= 3 },
                    "{space:?} {index} {side}: {rim}"
                );
            }
        }
    }
    Ok(())
}

fn an_update_and_a_painted_glyph_have_no_rim(canvas: &mut Canvas) -> Result {
    let mut scene = Scene::new();
    let id = scene.add_texture(texture([64; 2], |_, _| Color::TRANSPARENT));
    scene.add(NodeId::ROOT, Node::image(id).with_scale([2.3; 2]))?;
    scene.add(NodeId::ROOT, Node::image(id).with_scale([0.2; 2]).with_position([45.0; 2]))?;
    rim(canvas, &mut scene)?;
    let region = TextureRegion { page: 0, origin: [3, 2], size: [16, 16] };
    scene.update_texture(id, region, disc(16, Color::BLACK).texels())?;
    assert!(rim(canvas, &mut scene)? <= 3);
    let picture = canvas.render(&mut scene, SIZE, Color::BLACK)?;
    assert!([[25, 23], [47, 47]].iter().all(|&[x, y]| picture.pixel(x, y).r > 200));

    let font = Font::parse(b"common lineHeight=16\nchar id=65 width=16 height=16 xadvance=16")?;
    let font = scene.add_font(BitmapFont::new(font, vec![disc(16, Color::BLACK)]))?;
    scene.add(NodeId::ROOT, Node::text(Label::new(font, "A")).with_scale([3.3; 2]))?;
    assert!(rim(canvas, &mut scene)? <= 3);
    Ok(())
}

/// Thin rings of green, at any place in a red atlas with odd sides.
fn rings(origin: [u32; 2], side: u32) -> Texture {
    texture([301, 295], |x, y| {
        let at = vec2(x as f32 - origin[0] as f32, y as f32 - origin[1] as f32);
        let is_lit = (at.distance(Vec2::splat(side as f32 / 2.0)) as u32).is_multiple_of(7);
        match Rect::from_size([side as f32; 2]).contains(at + 0.5) {
            true => Color::rgb(0, if is_lit { 255 } else { 0 }, 0),
            false => Color::hex(0xff0000),
        }
    })
}

fn a_small_sprite_is_the_mean_of_its_own_texels(canvas: &mut Canvas) -> Result {
    for (origin, ratio) in [([0, 0], 8), ([13, 27], 8), ([5, 2], 5), ([31, 1], 4), ([7, 9], 20)] {
        let (atlas, mut scene) = (rings(origin, 240), Scene::new());
        let region = [origin[0] as f32, origin[1] as f32, 240.0, 240.0];
        let image = Image::new(scene.add_texture(atlas.clone())).with_region(region);
        let picture =
            draw(canvas, &mut scene, Node::image(image).with_scale([1.0 / ratio as f32; 2]))?;
        let (side, mut squares) = (240 / ratio, 0.0);
        for (x, y) in (0..side).flat_map(|y| (0..side).map(move |x| (x, y))) {
            let under = (0..ratio * ratio)
                .map(|i| [origin[0] + x * ratio + i % ratio, origin[1] + y * ratio + i / ratio]);
            let sum: f32 =
                under.map(|[x, y]| f32::from(atlas.texel(0, x as i32, y as i32).g)).sum();
            squares += (sum / (ratio * ratio) as f32 - f32::from(picture.pixel(x, y).g)).powi(2);
        }
        // One bilinear sample is off by over 50 levels.
        let error = (squares / (side * side) as f32).sqrt();
        assert!(error < 10.0, "{origin:?} at 1/{ratio}: {error}");
    }
    Ok(())
}

fn a_small_sprite_never_shows_a_neighbour(canvas: &mut Canvas) -> Result {
    let mut drawn = 0;
    for seed in 0..40 {
        let (rng, mut scene) = (&mut Rng::with_seed(seed), Scene::new());
        let (origin, side) = ([rng.u32(..50), rng.u32(..50)], rng.u32(3..245));
        let sampling = [Sampling::Smooth, Sampling::Mipmapped][rng.usize(..2)];
        let atlas = scene.add_texture(rings(origin, side).with_sampling(sampling));
        let region = [origin[0], origin[1], side, side].map(|number| number as f32);
        // This fill ends on a whole texel, right beside the neighbour.
        let fill = rng.bool().then(|| Fill::linear(Side::Left, (side - 1) as f32 / side as f32));
        let image = Image::new(atlas).with_region(region).with_fill(fill);
        let image = if rng.bool() { image.with_nine_slice(1.0) } else { image };
        let node = Node::image(image)
            .with_scale(random_point(rng, 0.03, 0.4))
            .with_rotation(if rng.bool() { rng.f32() * 60.0 } else { 0.0 })
            .with_position(random_point(rng, 20.0, 22.0));
        for (at, color) in pixels(&draw(canvas, &mut scene, node)?) {
            assert!(color.r <= 1, "seed {seed} at {at}: {color:?}");
            drawn += usize::from(color.g > 10);
        }
    }
    assert!(drawn > 5000, "{drawn}");
    Ok(())
}

fn a_squeezed_sprite_stays_sharp_the_other_way(canvas: &mut Canvas) -> Result {
    let mut scene = Scene::new();
    let stripes =
        scene.add_texture(texture([512, 64], |x, y| gray(f32::from(x % 8 == 0 && y % 2 == 0))));
    let picture = draw(canvas, &mut scene, Node::image(Image::new(stripes).with_size([64.0; 2])))?;
    assert_same(
        &picture,
        &formula(|at| gray(f32::from(at.y % 2.0 < 1.0) / 8.0)),
        Tolerance::FILTERING,
    );
    Ok(())
}

fn sharing_a_draw_with_a_small_sprite_changes_no_pixel(canvas: &mut Canvas) -> Result {
    let mut scene = Scene::new();
    let image =
        Image::new(scene.add_texture(rings([9, 9], 40))).with_region([9.0, 9.0, 40.0, 40.0]);
    scene.add(
        NodeId::ROOT,
        Node::image(image.clone()).with_scale([0.92; 2]).with_position([0.3; 2]),
    )?;
    let alone = canvas.render(&mut scene, SIZE, Color::BLACK)?;
    let small = Node::image(image).with_scale([0.1; 2]).with_position([50.0; 2]);
    scene.add(NodeId::ROOT, small.with_color(Color::BLACK))?;
    assert_same(&canvas.render(&mut scene, SIZE, Color::BLACK)?, &alone, Tolerance::EXACT);
    assert!(matches!(scene.draw_list().draws(), [one] if one.material.variant.is_resampled()));
    Ok(())
}

fn only_what_may_be_small_on_screen_is_resampled() -> Result {
    let (mut scene, view) = (Scene::new(), View::new(64, 64));
    let id = scene.add_texture(disc(32, Color::BLACK));
    let (image, square) = (|| Node::image(id), |side: f32| Rect::from_size([side; 2]).corners());
    let in_world = view.in_world(Mat4::IDENTITY, view.bounds());
    for (index, (node, view, is_resampled)) in [
        (image().with_rotation(30.0), view, false),
        (image().with_scale([0.5; 2]), view.with_scale(2.0), false),
        (Node::quad(id, square(32.0)), view, false),
        (Node::quad(id, square(16.0)), view, true),
        (image(), view.with_scale(0.5), true),
        (image().with_rotation(30.0).with_scale([3.0, 0.5]), view, true),
        (image().with_skew([50.0, 0.0]), view, true),
        (image().with_tilt([10.0, 0.0]), view, true),
        (image(), in_world, true),
    ]
    .into_iter()
    .enumerate()
    {
        let node = scene.add(NodeId::ROOT, node)?;
        scene.build(View::new(64, 64))?;
        assert_eq!(
            scene.build(view)?.draws()[0].material.variant.resampled,
            is_resampled,
            "{index}"
        );
        scene.remove(node)?;
    }
    Ok(())
}

fn each_cell_of_a_nine_slice_keeps_to_itself(canvas: &mut Canvas) -> Result {
    let mut scene = Scene::new();
    let frame = scene.add_texture(texture([5, 5], |x, y| gray(f32::from((x, y) != (2, 2)))));
    let node = Node::image(Image::new(frame).with_nine_slice(2.0).with_size([32.0; 2]))
        .with_scale([2.0; 2]);
    let expected = formula(|at| gray(f32::from(!Rect::new(4.0, 4.0, 56.0, 56.0).contains(at))));
    assert_same(&draw(canvas, &mut scene, node)?, &expected, Tolerance::EXACT);

    // Where the borders meet, the centre is the mean of the two.
    let halves = scene.add_texture(texture([4, 4], |x, _| gray(f32::from(x < 2))));
    let node = Node::image(Image::new(halves).with_nine_slice(2.0).with_size([64.0; 2]));
    assert_color(&draw(canvas, &mut scene, node)?, [9, 30], gray(0.5), Tolerance::FILTERING);
    Ok(())
}

fn every_alpha_fades_premultiplied_colour(canvas: &mut Canvas) -> Result {
    let mut scene = Scene::new();
    // It has light but no alpha, as a glow may.
    let glow = Image::new(scene.add_texture(Texture::solid(Color::WHITE.with_alpha(0))))
        .with_size([64.0; 2]);
    let node = Node::image(glow)
        .with_blend(Blend::PREMULTIPLIED)
        .with_color(Color::WHITE.faded(0.8))
        .with_alpha(0.5)
        .with_clip(Clip::new([0.0, 0.0, 64.0, 64.0]).with_softness([64.0, 0.0, 0.0, 0.0]));
    assert_same(
        &draw(canvas, &mut scene, node)?,
        &formula(|at| gray(0.4 * at.x / 64.0)),
        Tolerance::ROUNDING,
    );

    let text =
        Node::text(Label::new(Loader::new().font(&mut scene, FONT)?, "Gold")).with_alpha(0.6);
    let normal = draw(canvas, &mut scene, text.clone())?;
    assert_same(
        &draw(canvas, &mut scene, text.with_blend(Blend::PREMULTIPLIED))?,
        &normal,
        Tolerance::ROUNDING,
    );
    Ok(())
}

fn an_inline_sprite_may_be_packed_and_removed(canvas: &mut Canvas) -> Result {
    let mut scene = Scene::new();
    let font = Loader::new().font(&mut scene, FONT)?;
    let kept = |s: u32, t: u32| Color::rgb(40 * s as u8, 60 * t as u8, 255);
    let original = scene.add_texture(texture([9, 8], |x, y| {
        if (1..7).contains(&x) && (3..7).contains(&y) {
            kept(x - 1, y - 3)
        } else {
            Color::TRANSPARENT
        }
    }));
    let turned = scene.add_texture(texture([4, 6], |x, y| kept(y, 3 - x)));
    let packed = Sprite::new(turned, [0.0, 0.0, 4.0, 6.0])
        .with_turn(Turn::Clockwise)
        .with_trim([1.0, 3.0], [9.0, 8.0]);
    scene.add(NodeId::ROOT, Node::text(Label::new(font, Markup::Ubb.parse("a[img]it[/img]b"))))?;

    let without = canvas.render(&mut scene, SIZE, Color::BLACK)?;
    scene.set_inline_image("it", original, [0.0, 0.0, 9.0, 8.0], [9.0, 8.0]);
    let expected = canvas.render(&mut scene, SIZE, Color::BLACK)?;
    assert!(expected.pixels().contains(&kept(5, 0)));
    scene.set_inline_sprite("it", packed, [9.0, 8.0]);
    assert_same(&canvas.render(&mut scene, SIZE, Color::BLACK)?, &expected, Tolerance::ROUNDING);
    scene.remove_inline_image("it");
    assert_same(&canvas.render(&mut scene, SIZE, Color::BLACK)?, &without, Tolerance::EXACT);
    Ok(())
}
