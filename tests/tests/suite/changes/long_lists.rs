//! Lists of 100,000 rows.

use quadrille::{
    Clip, Color, Label, Loader, Node, NodeId, Scene, View,
    draw::internal::Tables,
    glam::{DVec2, Vec2},
};
use quadrille_tests::{Canvas, Result, Suite, Tolerance, assert_same};

const FONT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scenes/conformance/assets/plain.fnt");
const ROWS: u32 = 100_000;

pub(super) fn register(suite: &mut Suite) {
    suite.plain(a_log_gives_back_the_records_of_rows_that_have_gone_by);
    suite.twins(the_last_rows_scroll_as_smoothly_as_the_first);
    suite.plain(a_far_row_is_found_where_it_is);
}

fn a_log_gives_back_the_records_of_rows_that_have_gone_by() -> Result {
    let (mut scene, view) = (Scene::new(), View::new(2000, 4000));
    let font = Loader::new().font(&mut scene, FONT)?;
    let (log, line) = (scene.add(NodeId::ROOT, Node::group())?, Label::new(font, "AT".repeat(31)));
    for row in 0..ROWS {
        scene.add(log, Node::text(line.clone()).with_position([0.0, row as f32 * 40.0]))?;
    }
    for page in 0..ROWS / 100 {
        scene.set_position(log, [0.0, page as f32 * -4000.0])?;
        assert_eq!(scene.build(view)?.quad_count(), 100 * 62, "page {page}");
    }
    // All the rows would take 6.2 million.
    assert!(scene.draw_list().records().len() < 200_000);
    Ok(())
}

/// A list in a window at an odd place and scale. Returns the group that scrolls.
fn window(scene: &mut Scene) -> Result<NodeId> {
    let clip = Clip::new([0.0, 0.0, 60.0, 70.0]);
    let window = Node::group().with_position([2.3, 1.7]).with_scale([1.3; 2]).with_clip(clip);
    let window = scene.add(NodeId::ROOT, window)?;
    Ok(scene.add(window, Node::group())?)
}

fn the_last_rows_scroll_as_smoothly_as_the_first(canvas: &mut Canvas) -> Result {
    const PITCH: f64 = 33.3;
    let list = |first_row: u32| -> Result<_> {
        let mut scene = Scene::new();
        let (font, rows) = (Loader::new().font(&mut scene, FONT)?, window(&mut scene)?);
        for row in first_row..first_row + 4 {
            let place = DVec2::new(0.0, f64::from(row) * PITCH);
            let plate =
                Node::rect([60.0, PITCH as f32]).with_color(Color::hex(0x4070a0).with_alpha(128));
            scene.add(rows, plate.with_precise_position(place))?;
            scene.add(rows, Node::text(Label::new(font, "AT")).with_precise_position(place))?;
        }
        Ok((scene, rows, f64::from(first_row) * PITCH))
    };
    let mut lists = [list(0)?, list(3 * ROWS)?];
    for step in 0..20 {
        let [near, far] = lists.each_mut().map(|(scene, rows, top)| {
            scene.set_precise_position(*rows, [0.0, -*top - f64::from(step) * 0.13])?;
            canvas.render(scene, [84, 96], Color::BLACK)
        });
        assert_same(&far?, &near?, Tolerance::ROUNDING);
    }
    Ok(())
}

/// With positions in single precision alone.
fn a_far_row_is_found_where_it_is() -> Result {
    let mut scene = Scene::new();
    let rows = window(&mut scene)?;
    let row = scene.add(rows, Node::rect([60.0, 10.1]).with_position([0.0, 8e6]))?;
    scene.set_position(rows, [0.0, 5.0 - 8e6])?;
    let list = scene.build(View::new(84, 96))?;
    let (draw, expected) = (&list.draws()[0], Vec2::new(2.3 + 60.0 * 1.3, 1.7 + 15.1 * 1.3));
    let quad = list.quads(draw).next().unwrap();
    let drawn = list.inherited(draw, &quad).transform.transform_point2(quad.vertices[2].position);
    assert!(drawn.abs_diff_eq(expected, 1e-4), "{drawn}");
    assert!(scene.to_ui(row, [60.0, 10.1])?.unwrap().abs_diff_eq(expected, 1e-4));
    assert_eq!([-0.01, 0.01].map(|by| scene.hit_test([9.0, expected.y + by])), [Some(row), None]);
    Ok(())
}
