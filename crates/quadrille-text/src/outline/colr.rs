//! Colour glyphs that are drawings: both versions of the `COLR` table, in the first palette.

use skrifa::{
    FontRef, GlyphId, MetadataProvider,
    color::{Brush, ColorPainter, ColorStop, CompositeMode, Extend},
    instance::{LocationRef, Size},
    outline::{DrawSettings, OutlineGlyphCollection, OutlinePen},
    raw::types::{BoundingBox, Point},
};
use tiny_skia::{
    BlendMode, Color, FillRule, GradientStop, LinearGradient, Mask, Paint, Path, PathBuilder,
    Pixmap, PixmapPaint, RadialGradient, Rect, Shader, SpreadMode, SweepGradient, Transform,
};

use super::ColorGlyph;
use crate::Rgba;

/// The palette index that stands for the text's colour.
const FOREGROUND: u16 = 0xffff;

/// The pixels that one glyph's fills, clips and layers may come to, and the most at one time.
/// A damaged glyph that needs more is blank.
const MAX_WORK: u64 = 1 << 30;
const MAX_HELD: u64 = 1 << 25;

pub(super) fn draw(
    font: &FontRef<'_>,
    location: LocationRef<'_>,
    glyph: GlyphId,
    pixels_per_unit: f32,
    reach: f32,
    foreground: Rgba,
) -> Option<ColorGlyph> {
    let drawing = font.color_glyphs().get(glyph)?;
    let outlines = font.outline_glyphs();
    let palettes = font.color_palettes();
    let palette = palettes.get(0);
    let mut painter = Painter {
        outlines: &outlines,
        location,
        palette: palette.as_ref().map_or(&[], |palette| palette.colors()),
        foreground,
        transforms: vec![Transform::from_scale(pixels_per_unit, -pixels_per_unit)],
        bounds: None,
        clips: Vec::new(),
        layers: Vec::new(),
        work: 0,
    };
    // With no layer to draw on, the painter only finds the bounds.
    drawing.paint(location, &mut painter).ok()?;
    let is_near = |all: &Rect| {
        [all.left(), all.top(), all.right(), all.bottom()].iter().all(|side| side.abs() <= reach)
    };
    let bounds = painter.bounds.filter(is_near)?.round_out()?;

    painter.layers.push((Pixmap::new(bounds.width(), bounds.height())?, BlendMode::SourceOver));
    painter.transforms[0] =
        painter.transforms[0].post_translate(-bounds.x() as f32, -bounds.y() as f32);
    drawing.paint(location, &mut painter).ok()?;
    let pixels = painter.layers.first()?.0.data().as_chunks().0.to_vec();
    Some(ColorGlyph::from_premultiplied(
        pixels,
        [bounds.width(), bounds.height()],
        [bounds.x(), bounds.y()],
    ))
}

/// Whether any fill of a glyph takes the text's colour.
pub(super) fn uses_foreground(
    font: &FontRef<'_>,
    location: LocationRef<'_>,
    glyph: GlyphId,
) -> bool {
    let Some(drawing) = font.color_glyphs().get(glyph) else { return false };
    let mut search = ForegroundSearch { is_found: false };
    drawing.paint(location, &mut search).is_ok() && search.is_found
}

/// A painter that draws nothing, and only looks at the colours of the fills.
struct ForegroundSearch {
    is_found: bool,
}

impl ColorPainter for ForegroundSearch {
    fn fill(&mut self, brush: Brush<'_>) {
        self.is_found |= match brush {
            Brush::Solid { palette_index, .. } => palette_index == FOREGROUND,
            Brush::LinearGradient { color_stops, .. }
            | Brush::RadialGradient { color_stops, .. }
            | Brush::SweepGradient { color_stops, .. } => {
                color_stops.iter().any(|stop| stop.palette_index == FOREGROUND)
            }
        };
    }

    fn push_transform(&mut self, _: skrifa::color::Transform) {}
    fn pop_transform(&mut self) {}
    fn push_clip_glyph(&mut self, _: GlyphId) {}
    fn push_clip_box(&mut self, _: BoundingBox<f32>) {}
    fn pop_clip(&mut self) {}
    fn push_layer(&mut self, _: CompositeMode) {}
    fn pop_layer(&mut self) {}
}

struct Painter<'a> {
    outlines: &'a OutlineGlyphCollection<'a>,
    location: LocationRef<'a>,
    palette: &'a [skrifa::color::Color],
    /// The text's colour.
    foreground: Rgba,
    /// To pixels. The last is in force.
    transforms: Vec<Transform>,
    /// Encloses the outermost clips.
    bounds: Option<Rect>,
    /// Each is cut by those before it. None while there is no layer.
    clips: Vec<Option<Mask>>,
    layers: Vec<(Pixmap, BlendMode)>,
    work: u64,
}

impl Painter<'_> {
    fn transform(&self) -> Transform {
        self.transforms.last().copied().unwrap_or_default()
    }

    /// Counts one pass over the picture, and returns its size if there is still one to draw on.
    fn spend(&mut self) -> Option<[u32; 2]> {
        let size = self.layers.last().map(|(layer, _)| [layer.width(), layer.height()])?;
        let pixels = u64::from(size[0]) * u64::from(size[1]);
        self.work += pixels;
        if self.work > MAX_WORK || pixels * (self.layers.len() + self.clips.len()) as u64 > MAX_HELD
        {
            self.layers.clear();
            return None;
        }
        Some(size)
    }

    fn path(&self, glyph: GlyphId) -> Option<Path> {
        let mut pen = Pen(PathBuilder::new());
        let settings = DrawSettings::unhinted(Size::unscaled(), self.location);
        self.outlines.get(glyph)?.draw(settings, &mut pen).ok()?;
        pen.0.finish()
    }

    fn clip(&mut self, path: Option<Path>) {
        let path = path.and_then(|path| path.transform(self.transform()));
        if let Some(path) = &path
            && self.clips.is_empty()
        {
            self.bounds = self.bounds.map_or(Some(path.bounds()), |all| all.join(&path.bounds()));
        }
        let mask = self.spend().and_then(|[width, height]| {
            let mut mask = Mask::new(width, height)?;
            if let Some(path) = &path {
                mask.fill_path(path, FillRule::Winding, true, Transform::identity());
            }
            if let Some(Some(outer)) = self.clips.last() {
                for (level, &outer) in mask.data_mut().iter_mut().zip(outer.data()) {
                    *level = ((u16::from(*level) * u16::from(outer) + 127) / 255) as u8;
                }
            }
            Some(mask)
        });
        self.clips.push(mask);
    }

    /// An index that the palette lacks is white.
    fn color(&self, index: u16, alpha: f32) -> Color {
        let [red, green, blue, opacity] = match self.palette.get(usize::from(index)) {
            _ if index == FOREGROUND => self.foreground,
            Some(entry) => [entry.red, entry.green, entry.blue, entry.alpha],
            None => [u8::MAX; 4],
        };
        let mut color = Color::from_rgba8(red, green, blue, opacity);
        color.apply_opacity(alpha);
        color
    }

    fn shader(&self, brush: Brush<'_>) -> Option<Shader<'static>> {
        let to_pixels = self.transform();
        let point = |Point { x, y }| tiny_skia::Point::from_xy(x, y);
        let stops = |stops: &[ColorStop]| {
            let stop = |it: &ColorStop| {
                GradientStop::new(it.offset, self.color(it.palette_index, it.alpha))
            };
            stops.iter().map(stop).collect()
        };
        match brush {
            Brush::Solid { palette_index, alpha } => {
                Some(Shader::SolidColor(self.color(palette_index, alpha)))
            }
            Brush::LinearGradient { p0, p1, color_stops, extend } => LinearGradient::new(
                point(p0),
                point(p1),
                stops(color_stops),
                spread(extend),
                to_pixels,
            ),
            Brush::RadialGradient { c0, r0, c1, r1, color_stops, extend } => {
                let stops = stops(color_stops);
                let spread = spread(extend);
                RadialGradient::new(
                    point(c0),
                    r0.max(0.0),
                    point(c1),
                    r1.max(0.0),
                    stops,
                    spread,
                    to_pixels,
                )
            }
            Brush::SweepGradient { c0, start_angle, end_angle, color_stops, extend } => {
                // The angles come clockwise, which they are once y points down.
                let centre = Point::new(c0.x, -c0.y);
                let flipped = to_pixels.pre_scale(1.0, -1.0);
                SweepGradient::new(
                    point(centre),
                    start_angle,
                    end_angle,
                    stops(color_stops),
                    spread(extend),
                    flipped,
                )
            }
        }
    }
}

impl ColorPainter for Painter<'_> {
    fn push_transform(&mut self, it: skrifa::color::Transform) {
        let own = Transform::from_row(it.xx, it.yx, it.xy, it.yy, it.dx, it.dy);
        self.transforms.push(self.transform().pre_concat(own));
    }

    fn pop_transform(&mut self) {
        self.transforms.pop();
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        self.clip(self.path(glyph));
    }

    fn push_clip_box(&mut self, it: BoundingBox<f32>) {
        self.clip(
            Rect::from_ltrb(it.x_min, it.y_min, it.x_max, it.y_max).map(PathBuilder::from_rect),
        );
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn fill(&mut self, brush: Brush<'_>) {
        let all = self.spend().and_then(|[x, y]| Rect::from_xywh(0.0, 0.0, x as f32, y as f32));
        let shader = all.and_then(|_| self.shader(brush));
        if let (Some(all), Some(shader), Some((layer, _))) = (all, shader, self.layers.last_mut()) {
            let paint = Paint { shader, ..Paint::default() };
            let clip = self.clips.last();
            layer.fill_rect(all, &paint, Transform::identity(), clip.and_then(Option::as_ref));
        }
    }

    fn push_layer(&mut self, mode: CompositeMode) {
        let layer = self.spend().and_then(|[width, height]| Pixmap::new(width, height));
        self.layers.extend(layer.map(|layer| (layer, blend(mode))));
    }

    fn pop_layer(&mut self) {
        if let (Some((top, blend_mode)), Some((under, _))) =
            (self.layers.pop(), self.layers.last_mut())
        {
            let paint = PixmapPaint { blend_mode, ..PixmapPaint::default() };
            under.draw_pixmap(0, 0, top.as_ref(), &paint, Transform::identity(), None);
        }
    }
}

fn spread(extend: Extend) -> SpreadMode {
    match extend {
        Extend::Repeat => SpreadMode::Repeat,
        Extend::Reflect => SpreadMode::Reflect,
        _ => SpreadMode::Pad,
    }
}

fn blend(mode: CompositeMode) -> BlendMode {
    use BlendMode::*;
    #[rustfmt::skip]
    const BY_NUMBER: [BlendMode; 28] = [
        Clear, Source, Destination, SourceOver, DestinationOver, SourceIn, DestinationIn, SourceOut,
        DestinationOut, SourceAtop, DestinationAtop, Xor, Plus, Screen, Overlay, Darken, Lighten,
        ColorDodge, ColorBurn, HardLight, SoftLight, Difference, Exclusion, Multiply, Hue,
        Saturation, Color, Luminosity,
    ];
    BY_NUMBER.get(mode as usize).copied().unwrap_or(SourceOver)
}

struct Pen(PathBuilder);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.0.quad_to(cx, cy, x, y);
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.0.cubic_to(cx0, cy0, cx1, cy1, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
