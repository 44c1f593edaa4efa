//! Rounded clips and texture clips.

use quadrille::{
    Blend, Clip, Color, Image, Label, Loader, MaskMode, Node, NodeId, Scene, Shape, Sprite,
    Texture, View,
    draw::TexelFormat,
    glam::{Vec2, vec2},
    scene::{Fault, Turn},
};
use quadrille_tests::{Canvas, Result, Suite, Tolerance, assert_same};

use super::{FONT, Field, PACKED_FONT, SIZE, draw, formula, gray, rounded_depth, texture};

const RADII: [f32; 4] = [20.0, 0.0, 8.0, 14.0];
const WINDOW: [f32; 4] = [7.3, 9.6, 48.0, 40.0];

pub fn register(suite: &mut Suite) {
    suite.twins(a_clip_multiplies_the_alpha_of_any_content);
    suite.twins(a_rounded_edge_is_a_pixel_wide_at_any_scale);
    suite.twins(a_clip_reads_any_kind_of_texture);
    suite.twins(no_pixel_changes_outside_a_shaped_clip);
    suite.twins(any_leaf_can_be_a_mask);
    suite.plain(clip_textures_split_draws_and_do_not_nest);
}

fn in_window(at: Vec2) -> Vec2 {
    at - vec2(WINDOW[0], WINDOW[1])
}

fn rounded_alpha(at: Vec2) -> f32 {
    (rounded_depth(in_window(at), vec2(48.0, 40.0), RADII) + 0.5).clamp(0.0, 1.0)
}

/// Alpha rises by 32 with each texel of the sprite to the right. It is packed turned and trimmed.
fn ramp(scene: &mut Scene) -> Sprite {
    let texel = |x: u32, y: u32| match (x, y) {
        (2..6, 3..9) => Color::WHITE.with_alpha(32 * (y as u8 - 2)),
        _ => Color::WHITE,
    };
    let sprite = Sprite::new(scene.add_texture(texture([10, 10], texel)), [2.0, 3.0, 4.0, 6.0]);
    sprite.with_turn(Turn::Clockwise).with_trim([2.0, 0.0], [8.0, 4.0])
}

fn ramp_alpha(at: Vec2) -> f32 {
    let texel = in_window(at) / vec2(6.0, 10.0) - vec2(2.0, 0.0);
    let is_inside = (0.0..6.0).contains(&texel.x) && (0.0..4.0).contains(&texel.y);
    f32::from(is_inside) * (texel.x.clamp(0.5, 5.5) + 0.5) * 32.0 / 255.0
}

/// White nodes of every kind.
fn contents(scene: &mut Scene) -> Result<[Node; 5]> {
    let white = scene.add_texture(texture([2, 2], |_, _| Color::WHITE));
    let [packed, outline] = [PACKED_FONT, FONT].map(|path| Loader::new().font(scene, path));
    let text = |font| Label::new(font, "AToyAT\nToyATo\noyAToy");
    let (packed, outline) = (packed?, outline?);
    Ok([
        Node::image(Image::new(white).with_size([60.0, 64.0])),
        Node::shape(Shape::ellipse([64.0, 50.0]).with_smooth_edges(false)),
        Node::text(text(packed)),
        Node::text(text(packed).with_ngui_encoding(true)),
        Node::text(text(outline)),
    ])
}

fn a_clip_multiplies_the_alpha_of_any_content(canvas: &mut Canvas) -> Result {
    let mut scene = Scene::new();
    let (rounded, ramp) = (Clip::new(WINDOW).with_radii(RADII), ramp(&mut scene));
    let all = rounded.with_sprite(ramp).with_softness([0.0, 30.0, 0.0, 0.0]);
    let cases: [(Clip, Field); 3] = [
        (rounded, rounded_alpha),
        (Clip::new(WINDOW).with_sprite(ramp), ramp_alpha),
        (all, |at| rounded_alpha(at).min(ramp_alpha(at)).min(in_window(at).y / 30.0)),
    ];
    for content in contents(&mut scene)? {
        let whole = draw(canvas, &mut scene, content.clone())?;
        for (clip, alpha) in cases {
            let expected =
                formula(|at| gray(whole.pixel(at.x as u32, at.y as u32).to_vec4().y * alpha(at)));
            assert!(expected.pixels().iter().filter(|color| color.g > 40).count() > 50);
            assert_same(
                &draw(canvas, &mut scene, content.clone().with_clip(clip))?,
                &expected,
                canvas.on_smooth_edges(Tolerance::FILTERING),
            );
        }
    }

    // A plain clip between two shaped ones keeps both.
    let mut parent = NodeId::ROOT;
    for clip in [rounded, Clip::new([0.0, 0.0, 64.0, 40.0]), Clip::new(WINDOW).with_sprite(ramp)] {
        parent = scene.add(parent, Node::group().with_clip(clip))?;
    }
    scene.add(parent, Node::rect([64.0, 64.0]))?;
    let expected =
        formula(|at| gray(rounded_alpha(at).min(ramp_alpha(at)) * f32::from(at.y < 40.0)));
    assert_same(&canvas.render(&mut scene, SIZE, Color::BLACK)?, &expected, Tolerance::FILTERING);
    Ok(())
}

fn a_rounded_edge_is_a_pixel_wide_at_any_scale(canvas: &mut Canvas) -> Result {
    let mut scene = Scene::new();
    let clip = Clip::new([-3.0, -2.0, 6.0, 4.0]).with_radii([2.0, 0.5, 1.0, 1.5]);
    let group = Node::group()
        .with_clip(clip)
        .with_position([16.0, 16.0])
        .with_scale([4.0, 4.0])
        .with_rotation(25.0);
    let group = scene.add(NodeId::ROOT, group)?;
    scene.add(group, Node::rect([20.0, 20.0]).with_position([-10.0, -10.0]))?;
    let picture = canvas.draw(scene.build(View::new(64, 64).with_scale(2.0))?, Color::BLACK)?;
    let expected = formula(|at| {
        let own = Vec2::from_angle(-25f32.to_radians()).rotate(at - 32.0) + vec2(24.0, 16.0);
        gray(rounded_depth(own, vec2(48.0, 32.0), [16.0, 4.0, 8.0, 12.0]) + 0.5)
    });
    assert_same(&picture, &expected, Tolerance::ROUNDING);
    Ok(())
}

fn a_clip_reads_any_kind_of_texture(canvas: &mut Canvas) -> Result {
    let half = Texture::solid(Color::WHITE.with_alpha(128));
    let coverage = Texture::new([1, 1], TexelFormat::Coverage, vec![64])?;
    for (texture, alpha) in [
        (half.clone(), 0.5),
        (coverage, 0.25),
        (half.with_alpha_texture(Texture::solid(gray(0.4))), 0.2),
    ] {
        let mut scene = Scene::new();
        let id = scene.add_texture(texture);
        let clip =
            Clip::new([0.0, 0.0, 64.0, 32.0]).with_sprite(Sprite::new(id, [0.0, 0.0, 1.0, 1.0]));
        scene.add(NodeId::ROOT, Node::rect([64.0, 64.0]).with_clip(clip))?;
        for alpha in [alpha, 1.0] {
            let expected = formula(|at| gray(alpha * f32::from(at.y < 32.0)));
            assert_same(
                &canvas.render(&mut scene, SIZE, Color::BLACK)?,
                &expected,
                Tolerance::ROUNDING,
            );
            // The rectangle is then all that is left of the clip.
            scene.remove_texture(id);
        }
    }
    Ok(())
}

fn no_pixel_changes_outside_a_shaped_clip(canvas: &mut Canvas) -> Result {
    let mut scene = Scene::new();
    let clip = Clip::new(WINDOW).with_radii(RADII).with_sprite(ramp(&mut scene));
    let picture =
        draw(canvas, &mut scene, Node::rect([64.0, 64.0]).with_blend(Blend::NONE).with_clip(clip))?;
    assert_same(
        &picture,
        &formula(|at| gray(f32::from(rounded_alpha(at) * ramp_alpha(at) > 0.0))),
        Tolerance::EXACT,
    );
    Ok(())
}

fn any_leaf_can_be_a_mask(canvas: &mut Canvas) -> Result {
    let mut scene = Scene::new();
    let smooth = Node::shape(Shape::ellipse([64.0, 50.0])).with_position([2.0, 1.0]);
    for (index, leaf) in contents(&mut scene)?.into_iter().enumerate() {
        let leaf = leaf.with_position([2.0, 1.0]);
        let alone = draw(canvas, &mut scene, leaf.clone())?;
        let owner = scene.add(NodeId::ROOT, Node::rect([64.0, 64.0]))?;
        // A smooth shape masks by its true outline.
        let mask = scene.set_mask(owner, Node::group(), MaskMode::Inside)?;
        scene.add(mask, if index == 1 { smooth.clone() } else { leaf })?;
        let picture = canvas.render(&mut scene, SIZE, Color::BLACK)?;
        let expected = formula(|at| gray(f32::from(alone.pixel(at.x as u32, at.y as u32).g > 0)));
        assert_same(&picture, &expected, Tolerance::EXACT);
        // Hit tests know nothing of the driver's subpixel grid.
        assert_same(
            &formula(|at| gray(f32::from(scene.hit_test(at).is_some()))),
            &expected,
            canvas.on_smooth_edges(Tolerance::EXACT),
        );
        scene.remove(owner)?;
    }
    Ok(())
}

fn clip_textures_split_draws_and_do_not_nest() -> Result {
    let (mut scene, view) = (Scene::new(), View::new(64, 64));
    let [one, another] = [(); 2].map(|()| Clip::new(WINDOW).with_sprite(ramp(&mut scene)));
    let rect = Node::rect([64.0, 64.0]);
    let group = scene.add(NodeId::ROOT, Node::group().with_clip(one))?;
    scene.add(group, rect.clone().with_clip(one))?;
    scene.add(NodeId::ROOT, rect.clone().with_clip(Clip::new(WINDOW).with_radii(4.0)))?;
    scene.add(NodeId::ROOT, rect.clone())?;
    assert_eq!(scene.build(view)?.draws().len(), 1);

    let other = scene.add(NodeId::ROOT, rect.with_clip(another))?;
    assert!(scene.build(view)?.describe().contains("split: clip texture"));
    scene.reparent(other, group, 0)?;
    assert_eq!(*scene.build(view).unwrap_err().fault(), Fault::TwoClipTextures);
    Ok(())
}
