//! Nested masks against set arithmetic.

use quadrille::{
    Color, MaskMode, Node, NodeId, Scene, View,
    draw::{ColorMask, Compare, Picture, Stencil},
    scene::Fault,
};
use quadrille_tests::{Canvas, Result, Suite, Tolerance, assert_same};

const RED: Color = Color::hex(0xff0000);

pub fn register(suite: &mut Suite) {
    suite.twins(all_30_chains_up_to_depth_4_show_the_right_set);
    suite.twins(a_chain_of_255_shows_the_right_set);
    suite.twins(masks_on_the_shapes_of_masks_show_the_right_set);
    suite.twins(parts_of_a_shape_that_overlap_count_once);
    suite.twins(a_hidden_shape_lets_nothing_in_and_keeps_nothing_out);
    suite.plain(a_chain_of_256_is_refused_until_it_is_mended);
    suite.plain(what_would_disturb_the_stencil_is_refused);
}

fn mode(is_inverted: bool) -> MaskMode {
    if is_inverted { MaskMode::Outside } else { MaskMode::Inside }
}

/// Nests a group for each mode. The shape at each level is the columns that `covers` names.
fn chain(
    scene: &mut Scene,
    modes: &[MaskMode],
    [width, height]: [u32; 2],
    covers: impl Fn(usize, u32) -> bool,
) -> Result<Vec<NodeId>> {
    let mut groups = Vec::new();
    for (level, &mode) in modes.iter().enumerate() {
        let group = scene.add(groups.last().copied().unwrap_or(NodeId::ROOT), Node::group())?;
        let shape = scene.set_mask(group, Node::group(), mode)?;
        let columns: Vec<_> = (0..width).filter(|&column| covers(level, column)).collect();
        for run in columns.chunk_by(|column, next| column + 1 == *next) {
            let strip = Node::rect([run.len() as f32, height as f32]);
            scene.add(shape, strip.with_position([run[0] as f32, 0.0]))?;
        }
        groups.push(group);
    }
    Ok(groups)
}

/// Each level draws a red row after the masks inside it have ended. Then blue goes wherever the
/// stencil is back at 0, which must be everywhere.
fn check_chain(
    canvas: &mut Canvas,
    modes: &[MaskMode],
    width: u32,
    covers: impl Fn(usize, u32) -> bool,
) -> Result {
    let (mut scene, size) = (Scene::new(), [width, modes.len() as u32]);
    for (row, group) in chain(&mut scene, modes, size, &covers)?.into_iter().enumerate() {
        let bar = Node::rect([width as f32, 1.0]).with_position([0.0, row as f32]);
        scene.add(group, bar.with_color(RED))?;
    }
    let probe = Node::rect(size.map(|side| side as f32)).with_color_mask(ColorMask::B);
    scene.add(NodeId::ROOT, probe.with_stencil(Stencil::new(Compare::Equal, 0)))?;

    let expected = Picture::from_fn(size, |column, row| {
        let lets_through =
            |level: usize| covers(level, column) == (modes[level] == MaskMode::Inside);
        Color::hex(if (0..=row as usize).all(lets_through) { 0xff00ff } else { 0x0000ff })
    });
    assert_same(&canvas.render(&mut scene, size, Color::BLACK)?, &expected, Tolerance::EXACT);
    Ok(())
}

/// The 16 columns are every way of lying inside or outside four shapes.
fn all_30_chains_up_to_depth_4_show_the_right_set(canvas: &mut Canvas) -> Result {
    let chains = (1..=4).flat_map(|depth| (0..1 << depth).map(move |bits| (depth, bits)));
    assert_eq!(chains.clone().count(), 30);
    for (depth, bits) in chains {
        let modes: Vec<_> = (0..depth).map(|level| mode(bits >> level & 1 == 1)).collect();
        check_chain(canvas, &modes, 16, |level, column| column >> level & 1 == 1)?;
    }
    Ok(())
}

/// Each level takes one more column away.
fn a_chain_of_255_shows_the_right_set(canvas: &mut Canvas) -> Result {
    let mut rng = fastrand::Rng::with_seed(255);
    let modes: Vec<_> = (0..255).map(|_| mode(rng.bool())).collect();
    let covers =
        |level: usize, column| (column as usize == level) == (modes[level] == MaskMode::Outside);
    check_chain(canvas, &modes, 256, covers)
}

/// Four masks, each on the last one's shape or inside the last one's content. The 16 columns are
/// every way of lying inside or outside their shapes.
fn masks_on_the_shapes_of_masks_show_the_right_set(canvas: &mut Canvas) -> Result {
    for (inverted, on_shape) in
        (0..16).flat_map(|inverted| (0..8).map(move |on| (inverted, on << 1)))
    {
        let has = |bits: u32, mask: u32| bits >> mask & 1 == 1;
        let mut scene = Scene::new();
        let mut content = scene.add(NodeId::ROOT, Node::group())?;
        let mut owner = content;
        for mask in 0..4 {
            if !has(on_shape, mask) {
                content = scene.add(content, Node::group())?;
                owner = content;
            }
            owner = scene.set_mask(owner, Node::group(), mode(has(inverted, mask)))?;
            for column in (0..16).filter(|&column| has(column, mask)) {
                scene.add(owner, Node::rect([1.0; 2]).with_position([column as f32, 0.0]))?;
            }
        }
        scene.add(content, Node::rect([16.0, 1.0]).with_color(RED))?;
        let probe = Node::rect([16.0, 1.0]).with_color_mask(ColorMask::B);
        scene.add(NodeId::ROOT, probe.with_stencil(Stencil::new(Compare::Equal, 0)))?;

        let expected = Picture::from_fn([16, 1], |column, _| {
            let (mut shows, mut shape_is_let_through) = (true, true);
            for mask in (0..4).rev() {
                let lets_through =
                    (has(column, mask) && shape_is_let_through) != has(inverted, mask);
                shape_is_let_through = lets_through || !has(on_shape, mask);
                shows &= lets_through || has(on_shape, mask);
            }
            Color::hex(if shows { 0xff00ff } else { 0x0000ff })
        });
        assert_same(
            &canvas.render(&mut scene, [16, 1], Color::BLACK)?,
            &expected,
            Tolerance::EXACT,
        );
    }
    Ok(())
}

fn parts_of_a_shape_that_overlap_count_once(canvas: &mut Canvas) -> Result {
    for is_inverted in [false, true] {
        let mut scene = Scene::new();
        let bar = scene.add(NodeId::ROOT, Node::rect([8.0, 1.0]).with_color(RED))?;
        let shape = scene.set_mask(bar, Node::group(), mode(is_inverted))?;
        for x in [1.0, 2.0, 3.0] {
            scene.add(shape, Node::rect([3.0, 1.0]).with_position([x, 0.0]))?;
        }
        let shows = |x| (1..6).contains(&x) != is_inverted;
        let expected = Picture::from_fn([8, 1], |x, _| if shows(x) { RED } else { Color::BLACK });
        assert_same(&canvas.render(&mut scene, [8, 1], Color::BLACK)?, &expected, Tolerance::EXACT);
    }
    Ok(())
}

fn a_hidden_shape_lets_nothing_in_and_keeps_nothing_out(canvas: &mut Canvas) -> Result {
    for (is_inverted, expected) in [(false, Color::BLACK), (true, RED)] {
        let mut scene = Scene::new();
        let dot = scene.add(NodeId::ROOT, Node::rect([1.0; 2]).with_color(RED))?;
        scene.set_mask(dot, Node::rect([1.0; 2]).with_visible(false), mode(is_inverted))?;
        assert_eq!(canvas.render(&mut scene, [1, 1], Color::BLACK)?.pixel(0, 0), expected);
    }
    Ok(())
}

fn a_chain_of_256_is_refused_until_it_is_mended() -> Result {
    let (mut scene, view) = (Scene::new(), View::new(1, 1));
    let groups = chain(&mut scene, &[MaskMode::Inside; 256], [1, 1], |_, _| true)?;
    scene.add(groups[255], Node::rect([1.0; 2]))?;
    for _ in 0..2 {
        let error = scene.build(view).unwrap_err();
        assert_eq!((error.node(), error.fault()), (groups[255], &Fault::MasksTooDeep));
        assert!(error.to_string().contains("more than 255 deep"));
    }
    scene.remove(scene.mask(groups[0])?.unwrap())?;
    assert_eq!(quadrille::cpu::render(scene.build(view)?, RED)?.pixel(0, 0), Color::WHITE);
    Ok(())
}

fn what_would_disturb_the_stencil_is_refused() -> Result {
    let (mut scene, dot) = (Scene::new(), Node::rect([1.0; 2]));
    let owner =
        scene.add(NodeId::ROOT, dot.clone().with_stencil(Stencil::new(Compare::Equal, 1)))?;
    let shape = scene.set_mask(owner, dot.clone(), MaskMode::Inside)?;
    assert_eq!(scene.build(View::new(1, 1)).unwrap_err().fault(), &Fault::StencilUnderMask);
    scene.set_stencil(owner, Stencil::OFF)?;
    let last =
        (0..7).try_fold(shape, |shape, _| scene.set_mask(shape, dot.clone(), MaskMode::Inside))?;
    assert_eq!(
        quadrille::cpu::render(scene.build(View::new(1, 1))?, RED)?.pixel(0, 0),
        Color::WHITE
    );
    scene.set_mask(last, dot, MaskMode::Inside)?;
    assert_eq!(scene.build(View::new(1, 1)).unwrap_err().fault(), &Fault::MasksInShapeTooDeep);
    Ok(())
}
