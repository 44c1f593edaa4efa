//! Scale, offset and pre-rotation, against positions worked out here.

use quadrille::{
    Clip, Color, MaskMode, Node, NodeId, Rect, Scene, View,
    draw::{Picture, Rotation},
    glam::{Vec2, vec2},
};
use quadrille_tests::{Canvas, Result, Suite, Tolerance, assert_same};

use super::{BLUE, GREEN, RED};

pub(super) fn register(suite: &mut Suite) {
    use Rotation::*;
    for rotation in [Upright, Clockwise90, Clockwise180, Clockwise270] {
        let name = format!("embedding::views::pixels_clips_and_hits_follow_the_view::{rotation:?}");
        suite.twins_named(&name, move |canvas| {
            pixels_clips_and_hits_follow_the_view(canvas, rotation)
        });
    }
}

/// In UI units. With every edge on a multiple of 4, each scale puts them between pixels.
const SCREEN: Vec2 = vec2(48.0, 32.0);
const HARD: Rect = Rect::new(4.0, 4.0, 16.0, 8.0);
const SOFT: Rect = Rect::new(24.0, 4.0, 16.0, 12.0);
const LEFT_SOFTNESS: f32 = 8.0;
/// It runs out of the screen, and must stop at the viewport.
const MASK: Rect = Rect::new(-8.0, 20.0, 28.0, 40.0);

fn pixels_clips_and_hits_follow_the_view(canvas: &mut Canvas, rotation: Rotation) -> Result {
    let mut scene = Scene::new();
    let flood = |color| Node::rect([200.0; 2]).with_position([-50.0; 2]).with_color(color);
    let mut cut = |group: Node, color| -> Result<[NodeId; 2]> {
        let group = scene.add(NodeId::ROOT, group)?;
        Ok([group, scene.add(group, flood(color))?])
    };
    let [_, hard] = cut(Node::group().with_clip(Clip::new(HARD)), RED)?;
    let soft_clip = Clip::new(SOFT).with_softness([LEFT_SOFTNESS, 0.0, 0.0, 0.0]);
    let [_, soft] = cut(Node::group().with_clip(soft_clip), GREEN)?;
    let [owner, masked] = cut(Node::group(), BLUE)?;
    scene.set_mask(owner, Node::rect(MASK.size()).with_position(MASK.min), MaskMode::Inside)?;
    let what_is_at = |ui: Vec2| {
        let point = Rect { min: ui, max: ui };
        let fade = ((ui.x - SOFT.min.x) / LEFT_SOFTNESS).min(1.0);
        let layers =
            [(HARD, hard, RED), (SOFT, soft, Color::BLACK.lerp(GREEN, fade)), (MASK, masked, BLUE)];
        let on_screen = Rect::from_size(SCREEN).contains_rect(point);
        layers.into_iter().find(|(area, ..)| on_screen && area.contains_rect(point))
    };

    for (scale, [left, top]) in
        [(1.0, [0, 0]), (1.25, [0, 0]), (2.0, [0, 0]), (1.0, [13, 7]), (1.25, [5, 9])]
    {
        let size = SCREEN * scale;
        let view = View::new(size.x as u32, size.y as u32).with_scale(scale);
        let view = view.with_origin(left, top).with_rotation(rotation);
        let picture = canvas.draw(scene.build(view)?, Color::BLACK)?;
        let expected = Picture::from_fn(picture.size(), |x, y| {
            let pixel = vec2(x as f32, y as f32) + 0.5;
            let at = pixel - vec2(left as f32, top as f32);
            let upright = match rotation {
                Rotation::Upright => at,
                Rotation::Clockwise90 => vec2(at.y, size.y - at.x),
                Rotation::Clockwise180 => size - at,
                Rotation::Clockwise270 => vec2(size.x - at.y, at.x),
            };
            let found = what_is_at(upright / scale);
            let hit = view.to_ui(pixel).and_then(|point| scene.hit_test(point));
            assert_eq!(hit, found.map(|(_, node, _)| node), "{pixel} in {view:?}");
            found.map_or(Color::BLACK, |(.., color)| color)
        });
        assert_same(&picture, &expected, Tolerance::ROUNDING);
    }
    Ok(())
}
