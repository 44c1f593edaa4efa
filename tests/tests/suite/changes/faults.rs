//! A node that cannot be drawn, and calls that no build follows.

use quadrille::{
    Color, Gradient, Label, LayoutOptions, Loader, Node, NodeId, Scene, Shape, View,
    scene::{BuildStatistics, Fault, MeshError},
};
use quadrille_tests::{HeapUsage, Result, Suite, typeface};

const VIEW: View = View::new(400, 100);

pub(super) fn register(suite: &mut Suite) {
    suite.plain(a_faulty_node_costs_nothing_until_it_changes);
    suite.plain(a_label_without_room_for_its_glyphs_waits_for_some);
    suite.plain(changes_without_a_build_take_bounded_memory);
}

fn a_faulty_node_costs_nothing_until_it_changes() -> Result {
    let stops = (0..256).map(|stop| (stop as f32 / 256.0, Color::WHITE));
    let burst = Shape::star([1000.0; 2], 0.0, [1.0, 0.1].repeat(1000));
    let mut scene = Scene::new();
    let group = scene.add(NodeId::ROOT, Node::group())?;
    let faulty = Node::shape(burst.with_fill(Gradient::radial([500.0; 2], 500.0, stops)));
    let faulty = scene.add(group, faulty)?;
    let bar = scene.add(NodeId::ROOT, Node::rect([9.0; 2]))?;
    let build = |scene: &mut Scene| {
        let error = scene.build(VIEW).unwrap_err();
        assert_eq!((error.node(), error.fault()), (faulty, &Fault::Mesh(MeshError::TooManyQuads)));
        scene.build_statistics()
    };
    assert_eq!(build(&mut scene).nodes_meshed, 2);

    let heap = HeapUsage::of_this_thread();
    assert_eq!(build(&mut scene), BuildStatistics::default());
    assert_eq!(HeapUsage::of_this_thread(), heap);
    scene.set_color(bar, Color::BLACK)?;
    let work = build(&mut scene);
    assert_eq!([work.nodes_visited, work.nodes_meshed, work.full_batchings], [2, 1, 0]);
    scene.set_position(group, [5.0, 5.0])?;
    scene.set_alpha(group, 0.5)?;
    assert_eq!(build(&mut scene).nodes_meshed, 0);

    scene.set_visible(group, false)?;
    scene.build(VIEW)?;
    scene.set_visible(group, true)?;
    build(&mut scene);
    scene.set_shape(faulty, Shape::rect([9.0; 2]).with_smooth_edges(false))?;
    assert_eq!(scene.build(VIEW)?.quad_count(), 2);
    Ok(())
}

fn a_label_without_room_for_its_glyphs_waits_for_some() -> Result {
    let mut scene = Scene::new();
    let font = Loader::new().font(&mut scene, typeface("noto-sans-cjk.otf"))?;
    // Each of these glyphs takes most of one of the four channels.
    scene.set_glyph_cache_budget(16 << 10);
    let label = |text| Label::new(font, text).with_layout(LayoutOptions::default().with_size(60.0));
    let first = scene.add(NodeId::ROOT, Node::text(label("勇者欢")))?;
    let second = scene.add(NodeId::ROOT, Node::text(label("迎来到")))?;
    assert_eq!(scene.build(VIEW).unwrap_err().node(), second);
    assert_eq!(scene.build(VIEW).unwrap_err().node(), second);
    assert_eq!(scene.build_statistics(), BuildStatistics::default());

    scene.set_visible(first, false)?;
    assert_eq!(scene.build(VIEW)?.quad_count(), 3);
    assert!(scene.pieces().all(|(node, _)| node == second));
    Ok(())
}

/// As in a game that is minimised.
fn changes_without_a_build_take_bounded_memory() -> Result {
    let (mut scene, mut random) = (Scene::new(), fastrand::Rng::with_seed(1));
    let font = concat!(env!("CARGO_MANIFEST_DIR"), "/scenes/conformance/assets/plain.fnt");
    let font = Loader::new().font(&mut scene, font)?;
    let mut add = |node: Node| scene.add(NodeId::ROOT, node);
    let crowd = (0..2000).map(|_| add(Node::rect([4.0; 2]))).collect::<Result<Vec<_>, _>>()?;
    let counter = add(Node::text(Label::new(font, "TAT")))?;
    let mut spark = add(Node::group())?;
    let mut play = |scene: &mut Scene, frames: usize| -> Result<isize> {
        for frame in 0..frames {
            for _ in 0..50 {
                scene.set_position(crowd[random.usize(..crowd.len())], [random.f32() * 90.0; 2])?;
            }
            scene.set_text(counter, ["TAT", "ATA", "AT"][frame % 3])?;
            scene.remove(spark)?;
            spark = scene.add(NodeId::ROOT, Node::text(Label::new(font, "A")))?;
        }
        Ok(HeapUsage::of_this_thread().live_bytes)
    };
    for _ in 0..4 {
        play(&mut scene, 20)?;
        scene.build(VIEW)?;
    }
    assert_eq!(play(&mut scene, 1000)?, play(&mut scene, 20_000)?);
    Ok(())
}
