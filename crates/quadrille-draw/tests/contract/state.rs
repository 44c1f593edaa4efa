//! Blending, keywords, colours, rectangles and views.

use quadrille_draw::{
    AlphaBlend, Blend, BlendFactor, BlendFactors, Channel, ClipMode, Color, ColorMask, ColorMatrix,
    ColorMode, ColorSpace, Compare, GlyphMode, Rect, Rotation, Shader, Source, Stencil, StencilOp,
    Variant, View,
    glam::{Mat4, Vec4, vec2, vec4},
};

fn pair(factors: BlendFactors) -> [BlendFactor; 2] {
    [factors.src, factors.dst]
}

#[test]
fn a_blend_keeps_its_factors_when_it_premultiplies() {
    let factors = [BlendFactor::DstColor, BlendFactor::OneMinusSrcAlpha];
    let straight = Blend::new(factors[0], factors[1]);
    let premultiplied = straight.premultiplying();
    assert!(!straight.premultiplies() && premultiplied.premultiplies());
    assert_eq!(pair(premultiplied.color_factors()), factors);
    assert_eq!(premultiplied, Blend::MULTIPLY);
}

#[test]
fn alpha_blends_as_coverage_unless_the_mode_takes_coverage_away() {
    use BlendFactor::{One, OneMinusSrcAlpha, SrcAlpha, Zero};
    let cases = [
        (Blend::NORMAL, [One, OneMinusSrcAlpha]),
        (Blend::ADD, [One, OneMinusSrcAlpha]),
        (Blend::ERASE, [Zero, OneMinusSrcAlpha]),
        (Blend::MASK, [Zero, SrcAlpha]),
        (Blend::OFF, [One, Zero]),
    ];
    for (blend, over) in cases {
        assert_eq!(pair(blend.alpha_factors(AlphaBlend::Over)), over, "{blend:?}");
        assert_eq!(pair(blend.alpha_factors(AlphaBlend::Additive)), [One, One], "{blend:?}");
    }
}

#[test]
fn a_colour_mask_writes_only_its_channels() {
    let mask = ColorMask::R | ColorMask::A;
    assert_eq!(Channel::ALL.map(|channel| mask.writes(channel)), [true, false, false, true]);
}

#[test]
fn a_stencil_is_needed_by_a_test_or_a_write_on_either_face() {
    let passes = Stencil::new(Compare::Always, 7);
    let mut tests_the_back = passes;
    tests_the_back.back.compare = Compare::Equal;
    assert!(!passes.is_enabled());
    assert!(passes.on_pass(StencilOp::Replace).is_enabled());
    assert!(tests_the_back.is_enabled());
}

#[test]
fn a_clip_chain_needs_soft_clipping_and_only_images_are_resampled() {
    let mut variant = Variant::new(Shader::CombinedImage, ColorMode::Grayed, ClipMode::Clipped);
    variant.clip_chain = true;
    variant.resampled = true;
    assert!(!variant.follows_clip_chain());
    assert_eq!(Vec::from_iter(variant.keywords()), ["COMBINED", "GRAYED", "CLIPPED", "RESAMPLED"]);

    variant.clip = ClipMode::SoftClipped;
    variant.shader = Shader::Text(GlyphMode::Rich);
    assert!(variant.follows_clip_chain());
    assert_eq!(
        Vec::from_iter(variant.keywords()),
        ["RICH_GLYPHS", "GRAYED", "SOFT_CLIPPED", "CLIP_CHAIN"]
    );
}

#[test]
fn each_source_names_the_simplest_text_shader_that_reads_it() {
    let cases = [
        (Source::Channel(Channel::Green), GlyphMode::Plain),
        (Source::Color, GlyphMode::Plain),
        (Source::NguiChannel, GlyphMode::NguiChannels),
        (Source::MultiDistance, GlyphMode::Rich),
        (Source::Icon, GlyphMode::Rich),
    ];
    for (source, mode) in cases {
        assert_eq!(GlyphMode::needed_by(source), mode, "{source:?}");
    }
}

#[test]
fn a_clear_value_is_decoded_and_then_premultiplied() {
    let background = Color::rgba(255, 128, 0, 51);
    // sRGB's level 128 is 21.586% of full light.
    for (space, green) in [(ColorSpace::Gamma, 128.0 / 255.0), (ColorSpace::Linear, 0.21586)] {
        assert!(space.clear_value(background).abs_diff_eq(vec4(1.0, green, 0.0, 1.0) * 0.2, 1e-5));
    }
}

#[test]
fn filters_act_in_the_order_that_they_are_chained() {
    let brighter = ColorMatrix::IDENTITY.brightness(0.25);
    let negative = ColorMatrix::IDENTITY.invert();
    assert_eq!(brighter.then(negative).apply(Vec4::W), vec4(0.75, 0.75, 0.75, 1.0));
    assert_eq!(negative.then(brighter).apply(Vec4::W), vec4(1.25, 1.25, 1.25, 1.0));
}

#[test]
fn a_union_encloses_both_rectangles() {
    let one = Rect::new(0.0, 10.0, 4.0, 4.0);
    let both = one.union(Rect::new(6.0, 2.0, 4.0, 4.0));
    assert_eq!(both, Rect::new(0.0, 2.0, 10.0, 12.0));
    assert_eq!(both.center(), vec2(5.0, 8.0));
    assert_eq!(one.union(Rect::NOTHING), one);
}

#[test]
fn a_quarter_turn_swaps_the_sides_of_the_viewport() {
    let upright = View::new(200, 100).with_origin(10, 20);
    assert_eq!((upright.extent(), upright.target_size()), ([200, 100], [210, 120]));
    let turned = upright.with_rotation(Rotation::Clockwise90);
    assert_eq!(turned.rotation(), Rotation::Clockwise90);
    assert_eq!((turned.extent(), turned.target_size()), ([100, 200], [110, 220]));
}

#[test]
fn a_view_in_the_world_has_the_bounds_that_it_was_given() {
    let flat = View::new(200, 100);
    let bounds = Rect::new(-5.0, -5.0, 10.0, 10.0);
    let placed = flat.in_world(Mat4::IDENTITY, bounds);
    assert!(!flat.is_in_world() && placed.is_in_world());
    assert_eq!(placed.bounds(), bounds);
}
