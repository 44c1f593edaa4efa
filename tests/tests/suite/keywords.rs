//! Each keyword set through its own pipeline, against its formula written out here.

use quadrille::{
    Blend, Color, ColorMatrix, DrawList, Insets, Rect, Texture, View,
    draw::{
        BlendFactor, Channel, ClipMode, ColorMask, ColorMode, ColorSpace, GlyphMode, Material,
        Picture, RenderState, Sampling, Shader, Source, Stencil, TexelFormat, Variant,
        internal::{ClipRecord, State, Tables},
    },
    glam::{Affine2, Vec2, Vec3, Vec4, vec2, vec4},
    mesh::{
        Brush, Mesh, Patch,
        internal::{MeshTables, Placement},
    },
};
use quadrille_tests::{Canvas, Result, Suite, Tolerance, assert_same};

pub fn register(suite: &mut Suite) {
    suite.twins(the_24_image_sets_in_gamma_colour);
    suite.twins(the_24_image_sets_in_linear_colour);
    suite.twins(the_36_text_sets);
    suite.twins(the_30_sets_with_a_chain_of_clips);
}

const IMAGES: [Shader; 2] = [Shader::Image, Shader::CombinedImage];
const TEXTS: [Shader; 3] = [
    Shader::Text(GlyphMode::Plain),
    Shader::Text(GlyphMode::NguiChannels),
    Shader::Text(GlyphMode::Rich),
];
const COLORS: [ColorMode; 3] = [ColorMode::NotGrayed, ColorMode::Grayed, ColorMode::ColorFilter];
const CLIPS: [ClipMode; 4] =
    [ClipMode::NotClipped, ClipMode::Clipped, ClipMode::SoftClipped, ClipMode::AlphaMask];

/// Four bands of this height show the same texels. Glyphs read another channel in each.
const BAND: u32 = 6;
const SIZE: [u32; 2] = [24, 4 * BAND];
const BACKGROUND: Color = Color::hex(0x3060c0);
const TINT: Color = Color::rgba(250, 200, 150, 230);
const NODE_ALPHA: f32 = 0.9;
const DISTANCE_RANGE: f32 = 2.0;
const CLIP: Rect = Rect::new(2.0, 1.0, 19.0, 21.0);
const SOFTNESS: Insets = Insets { left: 6.0, top: 2.0, right: 3.0, bottom: 8.0 };
/// Its ramp crosses that of the inner clip, so the two cannot become one.
const OUTER_CLIP: Rect = Rect::new(-4.0, 0.0, 22.0, 24.0);
const OUTER_SOFTNESS: Insets = Insets { left: 20.0, top: 0.0, right: 0.0, bottom: 0.0 };
#[rustfmt::skip]
const FILTER: [f32; 20] = [
    0.2, 0.9, 0.0, 0.0, 0.05,
    0.0, 0.1, 0.7, 0.1, 0.0,
    1.3, 0.0, 0.3, 0.0, -0.1,
    0.0, 0.0, 0.0, 0.8, 0.0,
];

fn the_24_image_sets_in_gamma_colour(canvas: &mut Canvas) -> Result {
    check(canvas, sets(&IMAGES, &CLIPS, false), ColorSpace::Gamma, 24)
}

fn the_24_image_sets_in_linear_colour(canvas: &mut Canvas) -> Result {
    check(canvas, sets(&IMAGES, &CLIPS, false), ColorSpace::Linear, 24)
}

fn the_36_text_sets(canvas: &mut Canvas) -> Result {
    check(canvas, sets(&TEXTS, &CLIPS, false), ColorSpace::Gamma, 36)
}

fn the_30_sets_with_a_chain_of_clips(canvas: &mut Canvas) -> Result {
    check(canvas, sets(&[&IMAGES[..], &TEXTS].concat(), &CLIPS[2..], true), ColorSpace::Gamma, 30)
}

fn sets(shaders: &[Shader], clips: &[ClipMode], clip_chain: bool) -> Vec<Variant> {
    let mut sets = Vec::new();
    for (&shader, color) in shaders.iter().flat_map(|shader| COLORS.map(|color| (shader, color))) {
        for &clip in clips {
            sets.push_mut(Variant::new(shader, color, clip)).clip_chain = clip_chain;
        }
    }
    sets
}

fn check(canvas: &mut Canvas, sets: Vec<Variant>, space: ColorSpace, count: u64) -> Result {
    let mut seen = Vec::new();
    for variant in sets {
        let expected = Picture::from_fn(SIZE, |x, y| formula(variant, space, x, y));
        assert!(
            !seen.contains(&expected) || variant.shader == TEXTS[1],
            "{variant} tests nothing new"
        );
        // The first frame builds the pipeline, the second looks nothing up, and the third finds it.
        let lists = [list(variant, space)?, list(variant, space)?];
        for list in [&lists[0], &lists[0], &lists[1]] {
            assert_same(&canvas.draw(list, BACKGROUND)?, &expected, Tolerance::ROUNDING);
        }
        seen.push(expected);
    }
    assert_eq!(seen.len() as u64, count);
    if let Some(counts) = canvas.statistics() {
        assert_eq!(
            [counts.pipelines as u64, counts.pipeline_misses, counts.pipeline_hits],
            [count; 3]
        );
    }
    Ok(())
}

/// One column is empty in every channel, for the discard.
fn texel(x: u32, y: u32) -> Color {
    let [r, g, b, a] =
        [40 + 9 * x, 250 - 40 * y, 60 + 5 * x + 12 * y, 255 - 6 * x].map(|level| level as u8);
    if x == 11 { Color::TRANSPARENT } else { Color::rgba(r, g, b, a) }
}

fn alpha_texel(x: u32, y: u32) -> Color {
    Color::rgba(10, (250 - 3 * x - 20 * y) as u8, 30, 50)
}

/// The list has a soft clip and a filter whatever the variant, which must ignore what is not its own.
fn list(variant: Variant, space: ColorSpace) -> Result<DrawList> {
    let mut list = DrawList::new(View::new(SIZE[0], SIZE[1]));
    list.set_color_space(space);
    let mut clip = ClipRecord::new(CLIP, SOFTNESS, &Affine2::IDENTITY);
    if variant.clip_chain {
        let outer = ClipRecord::new(OUTER_CLIP, OUTER_SOFTNESS, &Affine2::IDENTITY);
        clip = clip.inside(&outer, list.clips_mut().push(outer));
    }
    let (clip, filter) =
        (list.clips_mut().push(clip), list.filters_mut().push(ColorMatrix::from_rows(FILTER)));
    let state = list.states_mut().push(State::new(&Affine2::IDENTITY, NODE_ALPHA, clip, filter));

    let strip =
        |texel: fn(u32, u32) -> Color| Texture::try_from(Picture::from_fn([SIZE[0], BAND], texel));
    let texture = match variant.shader {
        Shader::Image => strip(texel)?,
        // A smooth one would have its alpha merged in, and need no `COMBINED`.
        Shader::CombinedImage => {
            strip(texel)?.with_alpha_texture(strip(alpha_texel)?).with_sampling(Sampling::Linear)
        }
        _ => strip(texel)?.with_format(TexelFormat::Data).with_distance_range(DISTANCE_RANGE),
    };
    let id = list.add_texture(texture.clone());
    let (mut mesh, texels) = (Mesh::default(), Rect::from_size(texture.uv_size()));
    mesh.reset(Placement { state, ..Placement::default() });
    for (band, channel) in (0..).zip(Channel::ALL) {
        let brush = match variant.shader {
            Shader::Text(GlyphMode::Plain) => Brush::glyph(id, 0, Source::Channel(channel)),
            Shader::Text(GlyphMode::NguiChannels) => Brush::ngui_glyph(id, 0, channel),
            Shader::Text(_) => Brush::glyph(id, 0, Source::Distance(channel)),
            _ => Brush::image(id, &texture),
        };
        mesh.push_patch(
            &brush,
            Patch::new(texels.translated(Vec2::Y * (band * BAND) as f32), texels),
            TINT,
        );
    }
    list.records_mut().write(1, mesh.records());
    let first = mesh.parts()[0].first.offset(1);
    (0..4).for_each(|band| _ = list.order_mut().push(first.nth(band)));

    // It drops the background wherever a fragment survives, even one without alpha.
    let revealing = Blend::new(BlendFactor::SrcAlpha, BlendFactor::Zero);
    let material =
        Material::new(Some(id), variant, RenderState::new(revealing, Stencil::OFF, ColorMask::ALL));
    list.draws_mut().push(quadrille::draw::internal::draw(material, 0..4));
    list.publish();
    Ok(list)
}

fn formula(variant: Variant, space: ColorSpace, x: u32, y: u32) -> Color {
    let stored = texel(x, y % BAND).to_vec4();
    let channel = stored[(y / BAND) as usize];
    let sampled = match variant.shader {
        Shader::Image => to_blended(stored, space),
        Shader::CombinedImage => {
            to_blended(stored, space) * Vec3::ONE.extend(alpha_texel(x, y % BAND).to_vec4().y)
        }
        Shader::Text(GlyphMode::Rich) => {
            Vec3::ONE.extend(((channel - 0.5) * DISTANCE_RANGE + 0.5).clamp(0.0, 1.0))
        }
        _ => Vec3::ONE.extend(channel),
    };
    let c = sampled * to_blended(TINT.to_vec4(), space) * Vec3::ONE.extend(NODE_ALPHA);
    let mut c = match variant.color {
        ColorMode::NotGrayed => c,
        ColorMode::Grayed => Vec3::splat(0.299 * c.x + 0.587 * c.y + 0.114 * c.z).extend(c.w),
        ColorMode::ColorFilter => {
            let row = |row: &[f32]| (Vec4::from_slice(row).dot(c) + row[4]).clamp(0.0, 1.0);
            vec4(row(&FILTER), row(&FILTER[5..]), row(&FILTER[10..]), row(&FILTER[15..]))
        }
        other => unreachable!("{other:?} has no formula here"),
    };

    let centre = vec2(x as f32, y as f32) + 0.5;
    let clips =
        &[(CLIP, SOFTNESS), (OUTER_CLIP, OUTER_SOFTNESS)][..1 + usize::from(variant.clip_chain)];
    let depths = |rect: Rect| Vec4::from((centre - rect.min, rect.max - centre));
    let is_outside = clips.iter().any(|&(rect, _)| depths(rect).min_element() < 0.0);
    if variant.clip != ClipMode::NotClipped && is_outside
        || variant.clip == ClipMode::AlphaMask && c.w < 0.001
    {
        return BACKGROUND;
    }
    if variant.clip >= ClipMode::SoftClipped {
        let ramp = |&(rect, softness): &(Rect, Insets)| {
            (depths(rect) / Vec4::from(softness.to_array())).min_element()
        };
        c.w *= clips.iter().map(ramp).fold(1.0, f32::min);
    }
    let encode = |light: f32| {
        if light <= 0.003_130_8 { 12.92 * light } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 }
    };
    let rgb = c.truncate() * c.w;
    Color::from_vec4(if space == ColorSpace::Linear { rgb.map(encode) } else { rgb }.extend(1.0))
}

fn to_blended(color: Vec4, space: ColorSpace) -> Vec4 {
    let decode = |level: f32| {
        if level <= 0.04045 { level / 12.92 } else { ((level + 0.055) / 1.055).powf(2.4) }
    };
    if space == ColorSpace::Linear { color.truncate().map(decode).extend(color.w) } else { color }
}
