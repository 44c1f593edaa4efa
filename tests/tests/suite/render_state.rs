//! Blend factors, colour masks and stencil state, against Vulkan's definitions.

use quadrille::{
    Blend, Color, Node, NodeId, Scene,
    draw::{AlphaBlend, BlendFactor, ColorMask, Compare, Stencil, StencilOp},
    glam::Vec3,
};
use quadrille_tests::{Canvas, Result, Suite, Tolerance, assert_color};

pub fn register(suite: &mut Suite) {
    suite.twins(each_blend_factor_works_on_both_sides);
    suite.twins(the_named_blend_modes_give_their_worked_values);
    suite.twins(alpha_covers_or_adds);
    suite.twins(a_color_mask_keeps_the_other_channels);
    suite.twins(each_stencil_comparison_reads_through_its_mask);
    suite.twins(each_stencil_operation_writes_through_its_mask);
    suite.twins(a_mirrored_quad_takes_the_back_state);
}

/// (0.8, 0.4, 0.2, 0.5).
const SOURCE: Color = Color::rgba(204, 102, 51, 128);

fn dot() -> Node {
    Node::rect([1.0; 2])
}

/// Draws each group of nodes on its own pixel.
fn draw_row(
    canvas: &mut Canvas,
    background: Color,
    cells: impl IntoIterator<Item = Vec<Node>>,
) -> Result<Vec<Color>> {
    let (mut scene, mut width) = (Scene::new(), 0);
    for nodes in cells {
        let cell = scene.add(NodeId::ROOT, Node::group().with_position([width as f32, 0.0]))?;
        nodes.into_iter().try_for_each(|node| scene.add(cell, node).map(drop))?;
        width += 1;
    }
    Ok(canvas.render(&mut scene, [width, 1], background)?.pixels().to_vec())
}

#[track_caller]
fn assert_rgb(actual: Color, expected: Vec3, case: impl std::fmt::Debug) {
    let expected = Color::from_vec4(expected.extend(1.0));
    assert!(
        Tolerance::ROUNDING.allows(actual, expected),
        "{case:?}: {actual:?} should be {expected:?}"
    );
}

fn each_blend_factor_works_on_both_sides(canvas: &mut Canvas) -> Result {
    use BlendFactor::*;
    let (s, a) = (SOURCE.to_vec4().truncate(), SOURCE.to_vec4().w);
    // The target holds (0.12, 0.3, 0.48) with an alpha of 0.6.
    let (background, d, da) = (Color::rgba(51, 128, 204, 153), Vec3::new(0.12, 0.3, 0.48), 0.6);
    let all = Vec3::splat;
    let factors = [
        (Zero, all(0.0)),
        (One, all(1.0)),
        (SrcColor, s),
        (OneMinusSrcColor, 1.0 - s),
        (DstColor, d),
        (OneMinusDstColor, 1.0 - d),
        (SrcAlpha, all(a)),
        (OneMinusSrcAlpha, all(1.0 - a)),
        (DstAlpha, all(da)),
        (OneMinusDstAlpha, all(1.0 - da)),
        (SrcAlphaSaturate, all(a.min(1.0 - da))),
    ];
    let cases: Vec<_> = factors.iter().zip(factors.iter().cycle().skip(3)).collect();
    // Opaque alpha afterwards makes the picture show the stored colour.
    let seal = dot().with_blend(Blend::OFF).with_color_mask(ColorMask::A);
    let blended = |src, dst| dot().with_color(SOURCE).with_blend(Blend::new(src, dst));
    let cells = cases.iter().map(|&(src, dst)| vec![blended(src.0, dst.0), seal.clone()]);
    for (pixel, (src, dst)) in draw_row(canvas, background, cells)?.into_iter().zip(&cases) {
        assert_rgb(pixel, s * src.1 + d * dst.1, (src.0, dst.0));
    }
    Ok(())
}

/// FairyGUI's modes, for [`SOURCE`] over opaque grey.
fn the_named_blend_modes_give_their_worked_values(canvas: &mut Canvas) -> Result {
    let modes = [
        (Blend::NORMAL, [0.65, 0.45, 0.35]),
        (Blend::NONE, [1.0, 0.9, 0.7]),
        (Blend::ADD, [0.9, 0.7, 0.6]),
        (Blend::MULTIPLY, [0.45, 0.35, 0.3]),
        (Blend::SCREEN, [0.7, 0.6, 0.55]),
        (Blend::ERASE, [0.25; 3]),
        (Blend::MASK, [0.25; 3]),
        (Blend::BELOW, [0.5; 3]),
        (Blend::OFF, [0.8, 0.4, 0.2]),
        (Blend::PREMULTIPLIED, [0.65, 0.45, 0.35]),
    ];
    let cell = |(blend, _)| {
        vec![dot().with_color(SOURCE).with_blend(blend).with_color_mask(ColorMask::RGB)]
    };
    for (pixel, (blend, rgb)) in
        draw_row(canvas, Color::hex(0x808080), modes.map(cell))?.into_iter().zip(modes)
    {
        assert_rgb(pixel, rgb.into(), blend);
    }
    Ok(())
}

fn alpha_covers_or_adds(canvas: &mut Canvas) -> Result {
    let mut scene = Scene::new();
    for _ in 0..2 {
        scene.add(NodeId::ROOT, dot().with_color(Color::BLACK.with_alpha(102)))?;
    }
    for (mode, alpha) in [(AlphaBlend::Over, 0.4 + 0.4 * 0.6), (AlphaBlend::Additive, 0.4 + 0.4)] {
        scene.set_alpha_blend(mode);
        let picture = canvas.render(&mut scene, [1, 1], Color::TRANSPARENT)?;
        assert_color(&picture, [0, 0], Color::BLACK.faded(alpha), Tolerance::ROUNDING);
    }
    Ok(())
}

fn a_color_mask_keeps_the_other_channels(canvas: &mut Canvas) -> Result {
    use ColorMask as M;
    let masks = [M::NONE, M::R, M::G, M::B, M::R | M::B, M::A, M::ALL];
    let ink = dot().with_color(Color::rgba(0x11, 0x22, 0x33, 0)).with_blend(Blend::OFF);
    let row =
        draw_row(canvas, Color::WHITE, masks.map(|mask| vec![ink.clone().with_color_mask(mask)]))?;
    assert_eq!(row[..5], [0xffffff, 0x11ffff, 0xff22ff, 0xffff33, 0x11ff33].map(Color::hex));
    assert_eq!(row[5..], [Color::TRANSPARENT; 2]);
    Ok(())
}

fn stencil_only(stencil: Stencil) -> Node {
    dot().with_stencil(stencil).with_color_mask(ColorMask::NONE)
}

fn store(value: u8) -> Node {
    stencil_only(Stencil::new(Compare::Always, value).on_pass(StencilOp::Replace))
}

fn each_stencil_comparison_reads_through_its_mask(canvas: &mut Canvas) -> Result {
    use Compare::*;
    // Through the mask the reference is 5, and these are 4, 5 and 6.
    let stored = [0xf4, 0x05, 0x16];
    let cases = [
        (Never, "---"),
        (Less, "--+"),
        (Equal, "-+-"),
        (LessEqual, "-++"),
        (Greater, "+--"),
        (NotEqual, "+-+"),
        (GreaterEqual, "++-"),
        (Always, "+++"),
    ];
    for (compare, expected) in cases {
        let test = dot().with_stencil(Stencil::new(compare, 0x85).with_masks(0x0f, 0xff));
        let row =
            draw_row(canvas, Color::BLACK, stored.map(|value| vec![store(value), test.clone()]))?;
        let passed: String =
            row.iter().map(|&pixel| if pixel == Color::WHITE { '+' } else { '-' }).collect();
        assert_eq!(passed, expected, "{compare:?}");
    }
    Ok(())
}

fn each_stencil_operation_writes_through_its_mask(canvas: &mut Canvas) -> Result {
    use StencilOp::*;
    // The operation, the write mask, and the stored value before and after. The reference is 0x3c.
    let cases = [
        (Keep, 0xff, 7, 7),
        (Zero, 0xff, 7, 0),
        (Replace, 0xff, 7, 0x3c),
        (Replace, 0x0f, 0xa7, 0xac),
        (IncrementClamp, 0xff, 255, 255),
        (IncrementClamp, 0xff, 7, 8),
        (DecrementClamp, 0xff, 0, 0),
        (DecrementClamp, 0xff, 7, 6),
        (Invert, 0xff, 0x0f, 0xf0),
        (IncrementWrap, 0xff, 255, 0),
        (DecrementWrap, 0xff, 0, 255),
    ];
    let on_pass = |op| Stencil::new(Compare::Always, 0x3c).on_pass(op).on_fail(Invert);
    let on_fail = |op| Stencil::new(Compare::Never, 0x3c).on_fail(op).on_pass(Invert);
    for state in [on_pass, on_fail] {
        let cells = cases.map(|(op, mask, before, after)| {
            let check = dot().with_stencil(Stencil::new(Compare::Equal, after));
            vec![store(before), stencil_only(state(op).with_masks(0xff, mask)), check]
        });
        for (pixel, case) in draw_row(canvas, Color::BLACK, cells)?.into_iter().zip(cases) {
            assert_eq!(pixel, Color::WHITE, "{case:?}");
        }
    }
    Ok(())
}

fn a_mirrored_quad_takes_the_back_state(canvas: &mut Canvas) -> Result {
    let mut front_only = Stencil::new(Compare::Always, 0);
    front_only.back.compare = Compare::Never;
    let cells = [[1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]].map(|scale| {
        let corner = scale.map(|sign: f32| (-sign).max(0.0));
        vec![dot().with_position(corner).with_scale(scale).with_stencil(front_only)]
    });
    assert_eq!(
        draw_row(canvas, Color::BLACK, cells)?,
        [Color::WHITE, Color::BLACK, Color::BLACK, Color::WHITE]
    );
    Ok(())
}
