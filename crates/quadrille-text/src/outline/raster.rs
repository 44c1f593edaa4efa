//! Turns a face's glyphs into pictures.

use rustc_hash::FxHashMap;
use skrifa::{
    FontRef, GlyphId, MetadataProvider,
    instance::Size,
    outline::{
        DrawSettings, Engine, GlyphStyles, HintingInstance, HintingOptions, SmoothMode, Target,
    },
};

use super::{ColorGlyph, OutlineFace, RasterGlyph, colr, fill::Filler, strikes};
use crate::{Face, Rgba};

/// Hinting is set up once per size; this many sizes are remembered.
const REMEMBERED_SIZES: usize = 16;
/// Smaller glyphs have no stems to align, and near 0 the hinter's arithmetic overflows.
const LEAST_HINTED_SIZE: f32 = 4.0;
/// Outlines that reach further from the pen, in pixels, come out blank.
const MAX_REACH: f32 = 4096.0;

/// Rasterises the glyphs of one face, with horizontal strokes fitted to the pixels.
pub struct Rasterizer {
    face: OutlineFace,
    styles: Option<GlyphStyles>,
    hinters: Vec<(f32, Option<HintingInstance>)>,
    filler: Filler,
    bounds: FxHashMap<u32, Option<[f32; 4]>>,
    uses_foreground: FxHashMap<u32, bool>,
}

impl Rasterizer {
    /// A rasteriser for `face`.
    pub fn new(face: OutlineFace) -> Self {
        Self {
            face,
            styles: None,
            hinters: Vec::new(),
            filler: Filler::default(),
            bounds: FxHashMap::default(),
            uses_foreground: FxHashMap::default(),
        }
    }

    /// The face.
    pub fn face(&self) -> &OutlineFace {
        &self.face
    }

    /// The outline of the glyph with this index, at `size` pixels to the em and `shift` of a pixel
    /// to the right. A glyph that the face cannot draw is blank.
    pub fn rasterize(&mut self, glyph: u32, size: f32, shift: f32) -> RasterGlyph {
        self.filler.begin(shift);
        self.trace(glyph, size).and_then(|()| self.filler.fill(MAX_REACH)).unwrap_or_default()
    }

    /// The glyph with this index in its own colours, if it has any, at `size` pixels to the em.
    /// `foreground` is the text's colour, which layers of a COLR glyph may ask for.
    pub fn rasterize_color(&self, glyph: u32, size: f32, foreground: Rgba) -> Option<ColorGlyph> {
        let font = self.face.font().filter(|_| self.face.is_color() && size > 0.0)?;
        let glyph = GlyphId::new(glyph);
        let units = self.face.metrics.units;
        colr::draw(&font, (&self.face.location).into(), glyph, size / units, MAX_REACH, foreground)
            .or_else(|| strikes::draw(&font, glyph, size, units, MAX_REACH))
    }

    /// Whether [`Rasterizer::rasterize_color`] depends on `foreground` for this glyph. If not, one
    /// picture serves text of any colour.
    pub fn uses_foreground(&mut self, glyph: u32) -> bool {
        let Self { face, uses_foreground, .. } = self;
        let search = |font: FontRef<'_>| {
            colr::uses_foreground(&font, (&face.location).into(), GlyphId::new(glyph))
        };
        face.is_color()
            && *uses_foreground.entry(glyph).or_insert_with(|| face.font().is_some_and(search))
    }

    /// The left, top, right and bottom of a glyph's ink from its pen, in design units and with y
    /// down, unless it has none. Those of a colour font are loose.
    pub fn bounds(&mut self, glyph: u32) -> Option<[f32; 4]> {
        let Self { face, filler, bounds, .. } = self;
        if face.is_color() {
            return Some(face.bounds());
        }
        *bounds.entry(glyph).or_insert_with(|| {
            filler.begin(0.0);
            let settings = DrawSettings::unhinted(Size::unscaled(), &face.location);
            face.font()?.outline_glyphs().get(GlyphId::new(glyph))?.draw(settings, filler).ok()?;
            filler.bounds()
        })
    }

    fn trace(&mut self, glyph: u32, size: f32) -> Option<()> {
        let outlines = self.face.font()?.outline_glyphs();
        let outline = outlines.get(GlyphId::new(glyph))?;
        let location = &self.face.location;
        if size >= LEAST_HINTED_SIZE && !self.hinters.iter().any(|hinter| hinter.0 == size) {
            // The automatic hinter in its light mode moves points only up and down, so advances hold.
            let styles = self.styles.get_or_insert_with(|| GlyphStyles::new(&outlines)).clone();
            let target = Target::Smooth {
                mode: SmoothMode::Light,
                symmetric_rendering: true,
                preserve_linear_metrics: true,
            };
            let options = HintingOptions { engine: Engine::Auto(Some(styles)), target };
            let hinter = HintingInstance::new(&outlines, Size::new(size), location, options);
            self.hinters.truncate(REMEMBERED_SIZES - 1);
            self.hinters.insert(0, (size, hinter.ok()));
        }
        let settings = match self.hinters.iter().find(|hinter| hinter.0 == size) {
            Some((_, Some(hinter))) => DrawSettings::hinted(hinter, false),
            _ => DrawSettings::unhinted(Size::new(size), location),
        };
        outline.draw(settings, &mut self.filler).ok().map(drop)
    }
}

impl std::fmt::Debug for Rasterizer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Rasterizer").field(&self.face).finish()
    }
}
