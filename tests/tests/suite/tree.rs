//! The shape of a scene's tree, and the calls that it refuses.

use quadrille::{
    Blend, Color, Label, Loader, MaskMode, Node, NodeId, Scene, SceneError, Texture, View,
    draw::CustomMaterial, scene::Fault,
};
use quadrille_tests::{Canvas, Result, Suite, typeface};

pub fn register(suite: &mut Suite) {
    suite.plain(children_keep_the_order_that_a_vector_would);
    suite.plain(an_id_is_never_reused);
    suite.plain(ids_of_another_scene_name_nothing);
    suite.plain(wrong_calls_are_refused_and_change_nothing);
    suite.plain(nesting_has_a_limit_that_fits_a_small_stack);
    suite.plain(a_list_says_why_each_draw_ended);
    suite.twins(a_removed_texture_shows_as_magenta);
}

fn fault<T: std::fmt::Debug>(outcome: std::result::Result<T, SceneError>) -> Fault {
    outcome.unwrap_err().fault().clone()
}

fn children_keep_the_order_that_a_vector_would() -> Result {
    let (mut scene, mut rng) = (Scene::new(), fastrand::Rng::with_seed(1));
    let mut model: Vec<NodeId> = Vec::new();
    for step in 0..3000 {
        let (from, to) = (rng.usize(..model.len().max(1)), rng.usize(..model.len() + 2));
        let grows = model.is_empty() || rng.u8(..10) < if step / 500 % 2 == 0 { 6 } else { 2 };
        if grows {
            let id = scene.insert(NodeId::ROOT, to, Node::group())?;
            model.insert(to.min(model.len()), id);
        } else if rng.bool() {
            scene.remove(model.remove(from))?;
        } else {
            let id = model.remove(from);
            scene.reparent(id, NodeId::ROOT, to)?;
            model.insert(to.min(model.len()), id);
        }
        assert_eq!(scene.children(NodeId::ROOT)?.collect::<Vec<_>>(), model);
    }
    assert_eq!(scene.node_count(), model.len() + 1);
    Ok(())
}

fn an_id_is_never_reused() -> Result {
    let mut scene = Scene::new();
    let group = scene.add(NodeId::ROOT, Node::group())?;
    let child = scene.add(group, Node::rect([1.0; 2]))?;
    let shape = scene.set_mask(child, Node::rect([1.0; 2]), MaskMode::Inside)?;
    scene.remove(group)?;
    for _ in 0..3 {
        scene.add(NodeId::ROOT, Node::group())?;
    }
    for stale in [group, child, shape] {
        assert!(!scene.contains(stale));
        assert_eq!(fault(scene.set_position(stale, [1.0; 2])), Fault::Removed);
        assert_eq!(fault(scene.remove(stale)), Fault::Removed);
    }
    Ok(())
}

fn ids_of_another_scene_name_nothing() -> Result {
    let make = || -> Result<_> {
        let mut scene = Scene::new();
        let node = scene.add(NodeId::ROOT, Node::group())?;
        let texture = scene.add_texture(Texture::solid(Color::WHITE));
        let font = Loader::new().font(&mut scene, typeface("dejavu-sans.ttf"))?;
        let material = scene.custom_materials_mut().add(CustomMaterial::new("glow"));
        Ok((scene, (node, texture, font, material)))
    };
    let ((mut scene, own), (_, (node, texture, font, material))) = (make()?, make()?);
    assert_eq!(fault(scene.remove(node)), Fault::OtherScene);
    assert_eq!(fault(scene.set_position(node, [1.0; 2])), Fault::OtherScene);
    assert_eq!(fault(scene.add(node, Node::group())), Fault::OtherScene);
    assert!(!scene.contains(node) && scene.remove_texture(texture).is_none());
    assert!(scene.measure(&Label::new(font, "A")).is_err());
    assert!(scene.custom_materials_mut().remove(material).is_none());
    scene.remove_font(font);

    let (node, texture, font, material) = own;
    assert!(scene.contains(node) && scene.texture(texture).is_some());
    assert!(scene.measure(&Label::new(font, "A")).is_ok());
    assert!(scene.custom_materials_mut().get(material).is_some());
    Ok(())
}

fn wrong_calls_are_refused_and_change_nothing() -> Result {
    let mut scene = Scene::new();
    let outer = scene.add(NodeId::ROOT, Node::group())?;
    let inner = scene.add(outer, Node::group())?;
    let rect = scene.add(inner, Node::rect([1.0; 2]))?;
    let shape = scene.set_mask(rect, Node::group(), MaskMode::Inside)?;

    assert_eq!(fault(scene.reparent(outer, inner, 0)), Fault::Cycle);
    assert_eq!(fault(scene.reparent(outer, shape, 0)), Fault::Cycle);
    assert_eq!(fault(scene.reparent(shape, outer, 0)), Fault::IsMask);
    assert_eq!(fault(scene.remove(NodeId::ROOT)), Fault::Root);
    assert!(matches!(
        fault(scene.add(rect, Node::group())),
        Fault::WrongKind { found: "a rect", expected: "a group", .. }
    ));
    assert!(matches!(fault(scene.set_text(rect, "x")), Fault::WrongKind { .. }));
    let parents = [outer, inner, rect, shape].map(|id| scene.parent(id).unwrap());
    assert_eq!(parents, [NodeId::ROOT, outer, inner, rect].map(Some));
    assert_eq!(scene.node_count(), 5);
    Ok(())
}

/// One mebibyte is the main thread's stack on Windows.
fn nesting_has_a_limit_that_fits_a_small_stack() -> Result {
    let nest = |depth: u32| -> Result<_> {
        let mut scene = Scene::new();
        let parent =
            (1..depth).try_fold(NodeId::ROOT, |parent, _| scene.add(parent, Node::group()))?;
        let dot = scene.add(parent, Node::rect([1.0; 2]))?;
        let draws = scene.build(View::new(1, 1)).map(|list| list.draws().len());
        Ok((draws, scene.hit_test([0.5; 2]) == Some(dot)))
    };
    let thread = std::thread::Builder::new().stack_size(1 << 20).spawn(move || -> Result {
        assert_eq!(nest(Scene::MAX_DEPTH)?, (Ok(1), true));
        assert_eq!(fault(nest(100_000)?.0), Fault::TooDeep);
        Ok(())
    });
    thread?.join().unwrap()
}

fn a_list_says_why_each_draw_ended() -> Result {
    let mut scene = Scene::new();
    let [back, icon] = ["back", "icon"]
        .map(|name| scene.add_texture(Texture::solid(Color::WHITE).with_name(name)));
    for x in [0.0, 2.0, 4.0] {
        let cell = scene.add(NodeId::ROOT, Node::group().with_position([x, 0.0]))?;
        scene.add(cell, Node::image(back))?;
        scene.add(cell, Node::image(icon).with_grayed(x == 2.0))?;
        scene.add(cell, Node::image(icon).with_blend(Blend::ADD))?;
    }
    assert_eq!(
        scene.build(View::new(8, 8))?.describe(),
        "draw 0  quads 3  image \"back\"  NOT_COMBINED NOT_GRAYED NOT_CLIPPED  split: texture\n\
         draw 1  quads 3  image \"icon\"  NOT_COMBINED COLOR_FILTER NOT_CLIPPED  split: blend mode\n\
         draw 2  quads 3  image \"icon\"  NOT_COMBINED NOT_GRAYED NOT_CLIPPED  end\n"
    );
    Ok(())
}

fn a_removed_texture_shows_as_magenta(canvas: &mut Canvas) -> Result {
    let mut scene = Scene::new();
    let texture = scene.add_texture(Texture::solid(Color::WHITE));
    scene.add(NodeId::ROOT, Node::image(texture))?;
    assert_eq!(canvas.render(&mut scene, [1, 1], Color::BLACK)?.pixel(0, 0), Color::WHITE);
    scene.remove_texture(texture);
    assert_eq!(canvas.render(&mut scene, [1, 1], Color::BLACK)?.pixel(0, 0), Color::hex(0xff00ff));
    Ok(())
}
