//! Changes after which a kept draw list could differ from a fresh one.

use quadrille::{
    Clip, Color, Label, Loader, Markup, Node, NodeId, Scene, Shape, Texture, View, glam::Vec2,
};
use quadrille_tests::{Canvas, Result, Suite, Tolerance, assert_same, typeface};

pub(super) fn register(suite: &mut Suite) {
    suite.twins(ink_outside_the_bounds_comes_into_view);
    suite.plain(an_inline_image_goes_with_its_texture);
    suite.plain(a_crowd_moves_without_a_visit_and_is_hit_where_it_is);
}

/// A smooth edge lies outside its shape, and a snapped clip outside its rectangle.
fn ink_outside_the_bounds_comes_into_view(canvas: &mut Canvas) -> Result {
    // A pixel is 4 units. The sliver ends at the top of the view, and the clip just before it.
    let snapped =
        Node::rect([9.0; 2]).with_clip(Clip::new([0.0, 0.0, 9.0, 2.0])).with_pixel_snap(true);
    let sliver = Node::shape(Shape::rect([9.0, 1.0])).with_position([0.0, -1.0]);
    for node in [sliver, snapped.with_position([0.0, -2.005])] {
        let draw = |canvas: &mut Canvas, views: &[(f32, View)]| -> Result<_> {
            let mut scene = Scene::new();
            let group = scene.add(NodeId::ROOT, Node::group())?;
            scene.add(group, node.clone())?;
            for &(y, view) in views {
                scene.set_position(group, [0.0, y])?;
                scene.build(view)?;
            }
            canvas.draw(scene.draw_list(), Color::BLACK)
        };
        let last = (0.0, View::new(8, 8).with_scale(0.25));
        let fresh = draw(canvas, &[last])?;
        assert_ne!(fresh.pixel(0, 0), Color::BLACK);
        for first in [(-500.0, last.1), (0.0, View::new(8, 8).with_scale(50.0))] {
            assert_same(&draw(canvas, &[first, last])?, &fresh, Tolerance::EXACT);
        }
    }
    Ok(())
}

fn an_inline_image_goes_with_its_texture() -> Result {
    let (mut scene, view) = (Scene::new(), View::new(64, 64));
    let font = Loader::new().font(&mut scene, typeface("dejavu-sans.ttf"))?;
    let gem = scene.add_texture(Texture::solid(Color::WHITE));
    scene.set_inline_image("gem", gem, [0.0, 0.0, 1.0, 1.0], [8.0; 2]);
    scene.add(NodeId::ROOT, Node::text(Label::new(font, Markup::Ubb.parse("5[img]gem[/img]"))))?;
    assert_eq!(scene.build(view)?.quad_count(), 2);
    scene.remove_texture(gem);
    assert_eq!(scene.build(view)?.quad_count(), 1);
    Ok(())
}

fn a_crowd_moves_without_a_visit_and_is_hit_where_it_is() -> Result {
    let (mut scene, view) = (Scene::new(), View::new(400, 400));
    let home = |index: u16| Vec2::new(f32::from(index % 30), f32::from(index / 30)) * 10.0;
    let add = |index| scene.add(NodeId::ROOT, Node::rect([4.0; 2]).with_position(home(index)));
    let crowd = (0..900).map(add).collect::<Result<Vec<_>, _>>()?;
    scene.build(view)?;
    for (step, visits) in [(1.0, 901), (2.0, 0), (5.0, 0)] {
        for (index, &sprite) in (0..).zip(&crowd) {
            scene.set_position(sprite, home(index) + step)?;
        }
        let list = scene.build(view)?;
        let corners = list.quads(&list.draws()[0]).map(|quad| quad.vertices[0].position);
        assert!(corners.eq((0..900).map(|index| home(index) + step)));
        assert_eq!(scene.build_statistics().nodes_visited, visits);
        assert_eq!(scene.hit_test(home(31) + step), Some(crowd[31]));
        assert_eq!(scene.hit_test(home(31) + step - 1.0), None);
    }
    scene.set_position(crowd[0], [-50.0, 0.0])?;
    assert_eq!(scene.build(view)?.quad_count(), 899);
    Ok(())
}
