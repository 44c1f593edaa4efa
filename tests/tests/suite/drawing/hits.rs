//! Hit tests against drawn pixels.

use fastrand::Rng;
use quadrille::{
    Clip, Color, Image, Label, MaskMode, Node, NodeId, Rect, Scene, Shape, Sprite, Stroke, Texture,
    TextureId, View,
    draw::{Sampling, Vertex},
    font::Font,
    glam::{Vec2, vec2},
    scene::{BitmapFont, Cap, Corner, Fill, Join, Side, Triangles},
};
use quadrille_tests::{Canvas, Result, Suite};

use super::{SIZE, pixels, random_point, texture};

pub fn register(suite: &mut Suite) {
    suite.twins(the_node_that_is_seen_is_hit);
    suite.plain(transparency_is_hit_and_an_opt_out_is_not);
    suite.plain(the_topmost_of_a_hundred_thousand_is_found);
    suite.plain(a_node_knows_its_place_in_the_ui);
    suite.plain(a_label_is_bounded_by_its_lines);
}

fn a_node_knows_its_place_in_the_ui() -> Result {
    let mut scene = Scene::new();
    let pane = Node::group().with_position([100.0, 50.0]).with_scale([2.0; 2]).with_rotation(90.0);
    let pane = scene.add(NodeId::ROOT, pane)?;
    let cell = scene.add(pane, Node::rect([10.0, 4.0]).with_position([5.0, 1.0]))?;
    scene.add(pane, Node::rect([500.0; 2]).with_visible(false))?;

    // A point (x, y) of the pane is at (100 - 2y, 50 + 2x).
    assert_eq!(scene.to_ui(cell, [3.0, 2.0])?, Some(vec2(94.0, 66.0)));
    assert_eq!(scene.to_local(cell, [94.0, 66.0])?, Some(vec2(3.0, 2.0)));
    assert_eq!(scene.bounds(pane)?, Rect::new(90.0, 60.0, 8.0, 20.0));
    let hit = scene.hit_test([94.0, 66.0]).unwrap();
    assert_eq!(Vec::from_iter(scene.ancestors(hit)), [cell, pane, NodeId::ROOT]);

    scene.set_clip(pane, Clip::new([0.0, 0.0, 10.0, 10.0]))?;
    assert_eq!(scene.bounds(pane)?, Rect::new(90.0, 60.0, 8.0, 10.0));
    scene.set_scale(pane, [0.0, 1.0])?;
    assert_eq!((scene.to_local(cell, [94.0, 66.0])?, scene.bounds(cell)?), (None, Rect::NOTHING));
    scene.remove(pane)?;
    assert!(scene.bounds(cell).is_err() && scene.ancestors(cell).next().is_none());
    Ok(())
}

fn a_label_is_bounded_by_its_lines() -> Result {
    let descriptor = "info size=10\ncommon lineHeight=12 base=9 scaleW=1 scaleH=1\n\
        page id=0 file=p\nchar id=65 x=0 y=0 width=1 height=1 xadvance=7 page=0";
    let font =
        BitmapFont::new(Font::parse(descriptor.as_bytes())?, vec![Texture::solid(Color::WHITE)]);
    let mut scene = Scene::new();
    let label = Label::new(scene.add_font(font)?, "AAA\nA");
    let node = scene.add(NodeId::ROOT, Node::text(label).with_position([5.0, 6.0]))?;
    assert_eq!(scene.bounds(node)?, Rect::new(5.0, 6.0, 21.0, 24.0));
    Ok(())
}

/// Every leaf is opaque and has hard edges, so that a pixel's colour names its node.
fn leaf(rng: &mut Rng, white: TextureId) -> Node {
    let (size, amount) = (random_point(rng, 10.0, 45.0), rng.f32());
    let points: Vec<_> = (0..5).map(|_| random_point(rng, 0.0, 45.0)).collect();
    let stroke = Stroke::new(2.0 + amount * 5.0, Color::WHITE)
        .with_join([Join::Miter, Join::Bevel, Join::Round][rng.usize(..3)])
        .with_cap([Cap::Butt, Cap::Square, Cap::Round][rng.usize(..3)]);
    let fills = [
        Fill::linear(Side::Top, amount),
        Fill::radial_90(Corner::TopRight, amount),
        Fill::radial_360(Side::Left, amount),
    ];
    let shape = match rng.u8(..9) {
        0 => return Node::rect(size),
        1 => {
            return Node::image(Image::new(white).with_size(size).with_fill(fills[rng.usize(..3)]));
        }
        2 => {
            let vertices: Vec<_> =
                points.iter().map(|&at| Vertex::new(at, at, Color::WHITE)).collect();
            return Node::mesh(Triangles::new(vertices, &[0, 1, 2, 2, 3, 4]).unwrap());
        }
        3 => Shape::rounded_rect(size, amount * 20.0),
        4 => Shape::ellipse(size),
        5 => Shape::arc(size, 9.0, 40.0, amount * 400.0),
        6 => Shape::star(size, 0.0, [1.0, amount].repeat(4)),
        7 => Shape::polygon(points),
        _ => Shape::line(points, stroke.clone()),
    };
    let shape = match rng.u8(..3) {
        0 => shape.with_stroke(stroke).without_fill(),
        1 => shape.with_stroke(stroke),
        _ => shape,
    };
    Node::shape(shape.with_smooth_edges(false))
}

fn placed(rng: &mut Rng, node: Node) -> Node {
    let node = node.with_position(random_point(rng, -6.0, 24.0)).with_pivot([18.0, 18.0]);
    match rng.u8(..9) {
        0 => node.with_rotation(rng.f32() * 360.0),
        1 => node.with_scale(random_point(rng, -1.5, 1.5)),
        2 => node.with_skew(random_point(rng, -30.0, 30.0)),
        3 => node.with_tilt(random_point(rng, -160.0, 160.0)).with_perspective(200.0),
        4 => node.with_visible(rng.bool()),
        _ => node,
    }
}

fn the_node_that_is_seen_is_hit(canvas: &mut Canvas) -> Result {
    let (mut hits, mut strays) = (0, 0);
    for seed in 0..60 {
        let (mut scene, rng) = (Scene::new(), &mut Rng::with_seed(seed));
        let white = scene.add_texture(texture([1, 1], |_, _| Color::WHITE));
        let holes =
            texture([4, 4], |x, y| Color::WHITE.with_alpha(if (x + y) % 3 == 0 { 0 } else { 255 }));
        let holes = Sprite::new(
            scene.add_texture(holes.with_sampling(Sampling::Nearest)),
            [0.0, 0.0, 4.0, 4.0],
        );
        let (mut groups, mut leaves) = (vec![NodeId::ROOT], vec![None]);
        for _ in 0..14 {
            let is_group = rng.u8(..4) == 0;
            let color = Color::rgba(leaves.len() as u8 * 10, 255, 0, 255);
            let node = if is_group { Node::group() } else { leaf(rng, white).with_color(color) };
            let window = Clip::new([3.3, 2.1, 34.0, 38.0]);
            let clip = [window, window.with_radii(14.0), window.with_sprite(holes)]
                .get(rng.usize(..9))
                .copied();
            let id = scene.insert(
                groups[rng.usize(..groups.len())],
                rng.usize(..9),
                placed(rng, node).with_clip(clip),
            )?;
            if is_group {
                groups.push(id)
            } else {
                leaves.push(Some(id))
            }
            if rng.u8(..5) == 0 {
                let mask = if rng.bool() {
                    leaf(rng, white)
                } else {
                    Node::image(Image::from(holes).with_size([31.0, 29.0]))
                };
                scene.set_mask(
                    id,
                    placed(rng, mask),
                    if rng.bool() { MaskMode::Inside } else { MaskMode::Outside },
                )?;
            }
        }
        let picture = canvas.render(&mut scene, SIZE, Color::BLACK)?;
        // On the smooth edge of a rounded clip, a colour is a mix.
        let is_pure = |at: Vec2, color: Color| {
            let neighbours = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
                .map(|step| (at + step).clamp(Vec2::ZERO, Vec2::splat(63.0)));
            color.r.is_multiple_of(10)
                && matches!(color.g, 0 | 255)
                && neighbours
                    .iter()
                    .filter(|at| picture.pixel(at.x as u32, at.y as u32) == color)
                    .count()
                    > 1
        };
        for (at, color) in pixels(&picture).filter(|&(at, color)| is_pure(at, color)) {
            let seen = leaves[usize::from(color.r / 10)];
            hits += usize::from(seen.is_some());
            if scene.hit_test(at) != seen {
                // Chords and the subpixel grid move an edge by less than a tenth of a pixel.
                let mut nearby =
                    (0..8u8).map(|i| at + Vec2::from_angle(f32::from(i) * 0.785) * 0.1);
                assert!(nearby.any(|at| scene.hit_test(at) == seen), "seed {seed} at {at}");
                strays += 1;
            }
        }
    }
    assert!(hits > 50_000 && strays < hits / 200, "{hits} hits, {strays} strays");
    Ok(())
}

fn transparency_is_hit_and_an_opt_out_is_not() -> Result {
    let mut scene = Scene::new();
    let atlas = scene.add_texture(texture([4, 4], |_, _| Color::WHITE));
    let trimmed = Sprite::new(atlas, [0.0, 0.0, 4.0, 4.0]).with_trim([0.0, 0.0], [40.0, 40.0]);
    let sprite = scene.add(NodeId::ROOT, Node::image(trimmed))?;
    let group = scene.add(NodeId::ROOT, Node::group())?;
    let pad = scene
        .add(group, Node::shape(Shape::ellipse([40.0, 40.0]).with_fill(Color::TRANSPARENT)))?;
    for _before_and_after_a_build in 0..2 {
        assert_eq!(
            [[20.0, 20.0], [38.0, 38.0], [41.0, 9.0]].map(|at| scene.hit_test(at)),
            [Some(pad), Some(sprite), None]
        );
        scene.build(View::new(64, 64))?;
    }
    scene.set_hittable(group, false)?;
    assert_eq!(scene.hit_test([20.0, 20.0]), Some(sprite));
    Ok(())
}

fn the_topmost_of_a_hundred_thousand_is_found() -> Result {
    let (mut scene, rng) = (Scene::new(), &mut Rng::with_seed(3));
    let mut nodes = Vec::new();
    for index in 0..100_000u32 {
        let in_grid = vec2((index % 300) as f32, (index / 300) as f32) * 10.0;
        let position =
            if index < 90_000 { in_grid } else { random_point(rng, 0.0, 3000.0).round() };
        nodes.push((
            position,
            scene.add(NodeId::ROOT, Node::rect([9.0, 9.0]).with_position(position))?,
        ));
    }
    scene.build(View::new(640, 360))?;
    for _ in 0..200 {
        let at = random_point(rng, 0.0, 3000.0);
        let expected = nodes
            .iter()
            .rev()
            .find(|(corner, _)| at.cmpge(*corner).all() && at.cmplt(*corner + 9.0).all());
        assert_eq!(scene.hit_test(at), expected.map(|node| node.1));
    }
    Ok(())
}
