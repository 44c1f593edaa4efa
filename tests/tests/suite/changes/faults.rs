//! A node that cannot be drawn, and calls that no build follows.

use quadrille::{
    Clip, Color, FontId, Gradient, Image, Label, Loader, Node, NodeId, Scene, Shape, Stroke,
    Texture, View,
    scene::{BuildStatistics, Fault, Join, MeshError, Tiling},
};
use quadrille_tests::{HeapUsage, Result, Suite};

const VIEW: View = View::new(400, 100);

pub(super) fn register(suite: &mut Suite) {
    suite.plain(a_faulty_node_costs_nothing_until_it_changes);
    suite.plain(a_shape_with_too_many_quads_is_drawn_once_it_is_small_enough);
    suite.plain(faulty_shapes_take_no_drawn_shape_with_them);
    suite.plain(a_fault_out_of_view_outlasts_hiding_and_reparenting);
    suite.plain(nodes_that_grow_meet_the_limit_of_records);
    suite.plain(changes_without_a_build_take_bounded_memory);
}

fn too_many_quads() -> Node {
    let stops = (0..256).map(|stop| (stop as f32 / 256.0, Color::WHITE));
    let burst = Shape::star([1000.0; 2], 0.0, [1.0, 0.1].repeat(1000));
    Node::shape(burst.with_fill(Gradient::radial([500.0; 2], 500.0, stops)))
}

fn a_faulty_node_costs_nothing_until_it_changes() -> Result {
    let mut scene = Scene::new();
    let group = scene.add(NodeId::ROOT, Node::group())?;
    let faulty = scene.add(group, too_many_quads())?;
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
    scene.set_scale(group, [1.1; 2])?;
    assert_eq!(build(&mut scene).nodes_meshed, 0);

    scene.set_visible(group, false)?;
    scene.build(VIEW)?;
    scene.set_visible(group, true)?;
    build(&mut scene);
    scene.set_shape(faulty, Shape::rect([9.0; 2]).with_smooth_edges(false))?;
    assert_eq!(scene.build(VIEW)?.quad_count(), 2);
    Ok(())
}

/// Round joins take more quads the larger they are drawn.
fn a_shape_with_too_many_quads_is_drawn_once_it_is_small_enough() -> Result {
    let zigzag = (0..4000).map(|point| [point as f32 * 8.0, (point % 2) as f32 * 24.0]);
    let stops = [0.0, 0.25, 0.5, 0.75].map(|at| (at, Color::WHITE));
    let paint = Gradient::linear([0.0; 2], [0.0, 24.0], stops);
    let line = Shape::line(zigzag, Stroke::new(2.0, paint).with_join(Join::Round));
    let fresh = |scale: f32| -> Result<Scene> {
        let mut scene = Scene::new();
        scene.add(NodeId::ROOT, Node::shape(line.clone()))?;
        scene.set_scale(NodeId::ROOT, [scale; 2])?;
        Ok(scene)
    };
    let (mut fits, mut fails) = (2.0_f32, 8.0_f32);
    while fails > 1.25 * fits {
        let between = (fits * fails).sqrt();
        *if fresh(between)?.build(VIEW).is_ok() { &mut fits } else { &mut fails } = between;
    }

    let mut scene = fresh(fails)?;
    assert_eq!(scene.build(VIEW).unwrap_err().fault(), &Fault::Mesh(MeshError::TooManyQuads));
    scene.set_scale(NodeId::ROOT, [fits; 2])?;
    assert_eq!(scene.build(VIEW)?.quad_count(), fresh(fits)?.build(VIEW)?.quad_count());

    // Other shapes need fewer quads when they are larger, so that is tried too.
    for scale in [8.0, 16.0] {
        scene.set_scale(NodeId::ROOT, [scale; 2])?;
        assert!(scene.build(VIEW).is_err());
        assert_eq!(scene.build_statistics().nodes_meshed, 1);
    }
    Ok(())
}

fn faulty_shapes_take_no_drawn_shape_with_them() -> Result {
    let mut scene = Scene::new();
    let dot = scene.add(NodeId::ROOT, Node::shape(Shape::ellipse([9.0; 2])))?;
    scene.build(VIEW)?;
    let faulty = [
        scene.insert(NodeId::ROOT, 0, too_many_quads())?,
        scene.insert(NodeId::ROOT, 0, too_many_quads())?,
    ];
    let new = scene.add(NodeId::ROOT, Node::shape(Shape::ellipse([9.0; 2])))?;
    for (scale, drawn) in [(1.1, &[dot][..]), (1.2, &[dot, new])] {
        scene.set_scale(NodeId::ROOT, [scale; 2])?;
        assert!(faulty.contains(&scene.build(VIEW).unwrap_err().node()));
        assert_eq!(Vec::from_iter(scene.pieces().map(|(node, _)| node)), drawn);
    }
    Ok(())
}

fn a_fault_out_of_view_outlasts_hiding_and_reparenting() -> Result {
    let mut scene = Scene::new();
    let far = Node::group().with_position([9000.0, 0.0]).with_clip(Clip::new([0.0, 0.0, 9.0, 9.0]));
    let window = scene.add(NodeId::ROOT, far)?;
    let pane = scene.add(window, Node::group())?;
    let label = scene.add(pane, Node::text(Label::new(FontId::default(), "no font")))?;
    assert_eq!(scene.build(VIEW).unwrap_err().node(), label);
    scene.set_visible(window, false)?;
    scene.build(VIEW)?;
    scene.set_visible(window, true)?;
    assert_eq!(scene.build(VIEW).unwrap_err().node(), label);
    scene.reparent(window, NodeId::ROOT, 0)?;
    assert_eq!(scene.build(VIEW).unwrap_err().node(), label);
    Ok(())
}

fn nodes_that_grow_meet_the_limit_of_records() -> Result {
    let (mut scene, view) = (Scene::new(), View::new(256, 256));
    let dot = Image::new(scene.add_texture(Texture::solid(Color::WHITE))).with_tiling(Tiling::ALL);
    let floors = (0..70).map(|_| scene.add(NodeId::ROOT, Node::image(dot.clone())));
    let floors = floors.collect::<Result<Vec<_>, _>>()?;
    scene.build(view)?;
    floors.iter().try_for_each(|&floor| scene.set_size(floor, [256.0; 2]))?;
    assert_eq!(scene.build(view).unwrap_err().fault(), &Fault::TooManyRecords);
    assert_eq!(scene.draw_list().quad_count(), Scene::MAX_RECORDS as usize);
    floors[..6].iter().try_for_each(|&floor| scene.remove(floor))?;
    assert_eq!(scene.build(view)?.quad_count(), Scene::MAX_RECORDS as usize);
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
