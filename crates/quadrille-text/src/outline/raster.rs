//! Turns outlines into coverage.

use skrifa::{
    FontRef, GlyphId, MetadataProvider,
    instance::{LocationRef, Size},
    outline::{
        DrawSettings, Engine, GlyphStyles, HintingInstance, HintingOptions, OutlinePen, SmoothMode,
        Target,
    },
};
use zeno::{Command, Mask, PathBuilder};

use super::OutlineFace;
use crate::Coverage;

/// Hinting is set up once per size; this many sizes are remembered.
const REMEMBERED_SIZES: usize = 16;
/// Outlines that reach further from the pen, in pixels, come out blank.
const MAX_REACH: f32 = 4096.0;

/// A glyph's picture.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RasterGlyph {
    /// The picture, which has no size if the glyph has no ink.
    pub coverage: Coverage,
    /// From the pen on the baseline to the picture's top left corner.
    pub offset: [i32; 2],
}

/// Rasterises the glyphs of one face, with horizontal strokes fitted to the pixels.
pub struct Rasterizer {
    face: OutlineFace,
    styles: Option<GlyphStyles>,
    hinters: Vec<(f32, Option<HintingInstance>)>,
}

impl Rasterizer {
    /// A rasteriser for `face`.
    pub fn new(face: OutlineFace) -> Self {
        Self { face, styles: None, hinters: Vec::new() }
    }

    /// The face.
    pub fn face(&self) -> &OutlineFace {
        &self.face
    }

    /// The glyph with this index, at `size` pixels to the em and `shift` of a pixel to the right.
    /// A glyph that the face cannot draw is blank.
    pub fn rasterize(&mut self, glyph: u32, size: f32, shift: f32) -> RasterGlyph {
        let mut path = Path { commands: Vec::new(), shift, reach: 0.0 };
        if self.trace(glyph, size, &mut path).is_none()
            || path.commands.is_empty()
            || path.reach > MAX_REACH
        {
            return RasterGlyph::default();
        }
        let (levels, place) = Mask::new(&path.commands).render();
        let level = |x: u32, y: u32| levels[(y * place.width + x) as usize];
        RasterGlyph {
            coverage: Coverage::from_fn([place.width, place.height], level),
            offset: [place.left, place.top],
        }
    }

    fn trace(&mut self, glyph: u32, size: f32, path: &mut Path) -> Option<()> {
        let outlines = FontRef::from_index(&self.face.file, self.face.index).ok()?.outline_glyphs();
        let (pixels, location) = (Size::new(size), LocationRef::default());
        if !self.hinters.iter().any(|hinter| hinter.0 == size) {
            // The automatic hinter in its light mode moves points only up and down, so advances hold.
            let styles = self.styles.get_or_insert_with(|| GlyphStyles::new(&outlines)).clone();
            let target = Target::Smooth {
                mode: SmoothMode::Light,
                symmetric_rendering: true,
                preserve_linear_metrics: true,
            };
            let options = HintingOptions { engine: Engine::Auto(Some(styles)), target };
            self.hinters.truncate(REMEMBERED_SIZES - 1);
            self.hinters
                .insert(0, (size, HintingInstance::new(&outlines, pixels, location, options).ok()));
        }
        let settings = match self.hinters.iter().find(|hinter| hinter.0 == size) {
            Some((_, Some(hinter))) => DrawSettings::hinted(hinter, false),
            _ => DrawSettings::unhinted(pixels, location),
        };
        outlines.get(GlyphId::new(glyph))?.draw(settings, path).ok().map(drop)
    }
}

impl std::fmt::Debug for Rasterizer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Rasterizer").field(&self.face).finish()
    }
}

struct Path {
    commands: Vec<Command>,
    shift: f32,
    reach: f32,
}

impl Path {
    /// Fonts have y up.
    fn point(&mut self, x: f32, y: f32) -> [f32; 2] {
        self.reach = self.reach.max(x.abs()).max(y.abs());
        [x + self.shift, -y]
    }
}

impl OutlinePen for Path {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.point(x, y);
        self.commands.move_to(to);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.point(x, y);
        self.commands.line_to(to);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        let (control, to) = (self.point(cx, cy), self.point(x, y));
        self.commands.quad_to(control, to);
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        let (first, second, to) = (self.point(cx0, cy0), self.point(cx1, cy1), self.point(x, y));
        self.commands.curve_to(first, second, to);
    }

    fn close(&mut self) {
        self.commands.close();
    }
}
