//! What fills, animations and shapes cost a steady frame.

use quadrille::{
    Clip, Color, Image, Node, NodeId, Scene, Shape, Sprite, Stroke, Texture, View,
    scene::{Fill, Side, Turn},
};
use quadrille_tests::{HeapUsage, Result, Suite};

pub fn register(suite: &mut Suite) {
    suite.plain(dials_flips_and_animations_allocate_nothing);
}

fn dials_flips_and_animations_allocate_nothing() -> Result {
    let mut scene = Scene::new();
    let atlas = scene.add_texture(Texture::placeholder([256, 256]));
    let rounded = Clip::new([0.0, 0.0, 300.0, 300.0]).with_radii(20.0);
    let card =
        scene.add(NodeId::ROOT, Node::group().with_clip(rounded).with_pivot([150.0, 150.0]))?;
    let [dial, coin] =
        [(); 2].map(|()| scene.add(card, Node::image(Image::new(atlas).with_nine_slice(8.0))));
    let button = Shape::rounded_rect([90.0, 30.0], 8.0).with_stroke(Stroke::new(2.0, Color::BLACK));
    let gauge = scene.add(card, Node::shape(button.clone()));
    let button = scene.add(card, Node::shape(button).with_position([120.0, 140.0]));
    let chart =
        Shape::line([[0.0, 0.0], [40.0, 30.0], [80.0, 5.0]], Stroke::new(2.0, Color::WHITE));
    let (dial, coin, button, gauge, chart) =
        (dial?, coin?, button?, gauge?, scene.add(NodeId::ROOT, Node::shape(chart))?);

    let mut play = || -> Result {
        for step in (1..30u8).map(f32::from) {
            let frame = Sprite::new(atlas, [step, 0.0, 30.0, 30.0]).with_turn(Turn::Clockwise);
            scene.set_sprite(coin, frame.with_trim([1.0, 1.0], [32.0, 32.0]))?;
            scene.set_fill(dial, Fill::radial_360(Side::Top, step / 30.0))?;
            scene.set_size(button, [90.0 + step, 30.0])?;
            scene.set_shape(gauge, Shape::arc([80.0, 80.0], 9.0, 0.0, step * 12.0))?;
            scene.set_tilt(card, [0.0, step * 2.0])?;
            scene.set_position(chart, [step, step])?;
            scene.build(View::new(640, 360))?;
            assert_eq!(scene.hit_test([150.0, 150.0]), Some(button));
        }
        Ok(())
    };
    (0..3).try_for_each(|_| play())?;
    let before = HeapUsage::of_this_thread();
    play()?;
    assert_eq!(HeapUsage::of_this_thread(), before);
    Ok(())
}
