//! TrueType and OpenType faces.

mod bake;
mod colr;
mod fill;
mod kerning;
mod picture;
mod plans;
mod raster;
mod strikes;

use std::{fmt, sync::Arc};

use rustc_hash::FxHashMap;
use skrifa::{
    FontRef, GlyphId, MetadataProvider, Tag,
    instance::{Location, Size},
    raw::TableProvider,
    string::StringId,
};

use crate::{Face, FaceGlyph, FaceMetrics};
use kerning::KerningTables;
pub use picture::{ColorGlyph, RasterGlyph};
pub(crate) use plans::PlanKey;
use plans::Plans;
pub use raster::Rasterizer;

/// The weight and the width of Regular, which need not be a variable font's default.
const REGULAR: [(&[u8; 4], f32); 2] = [(b"wght", 400.0), (b"wdth", 100.0)];
/// The bounds of a colour glyph, in ems, which the face's own do not always cover.
const COLOR_BOUNDS: [f32; 4] = [-0.25, -1.25, 1.5, 0.5];
const DEFAULT_SIZE: f32 = 16.0;

/// Bytes that are not a face, or an axis that it does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FaceError(String);

/// One face of a TTF, OTF or TTC file. A variable font is Regular until it is told otherwise.
#[derive(Clone)]
pub struct OutlineFace {
    file: Arc<[u8]>,
    index: u32,
    /// The value of each axis that was set, and the point that those give.
    axes: Vec<(Tag, f32)>,
    location: Location,
    name: String,
    metrics: FaceMetrics,
    bounds: [f32; 4],
    is_color: bool,
    glyphs: FxHashMap<char, FaceGlyph>,
    notdef: FaceGlyph,
    /// For pairs that shaping never sees: across spans, and in a packed font.
    kerning: KerningTables,
    plans: Arc<Plans>,
}

impl OutlineFace {
    /// The most pairs, classes and cells in a face's kerning tables.
    pub const MAX_KERNING_ENTRIES: usize = 1 << 22;

    /// Reads a face. `index` chooses among those of a collection, and is otherwise 0.
    pub fn new(file: impl Into<Arc<[u8]>>, index: u32) -> Result<Self, FaceError> {
        let file = file.into();
        let axes = open(&file, index)?.axes();
        let has = |&(tag, value): &(Tag, f32)| {
            axes.get_by_tag(tag)
                .is_some_and(|axis| (axis.min_value()..=axis.max_value()).contains(&value))
        };
        let regular = REGULAR.into_iter().map(|(tag, value)| (Tag::new(tag), value)).filter(has);
        Self::read(&file, index, regular.collect())
    }

    /// The same variable font at another weight, where 400 is Regular and 700 Bold.
    pub fn with_weight(self, weight: f32) -> Result<Self, FaceError> {
        self.with_axis("wght", weight)
    }

    /// The same variable font with one axis at `value`, such as `"wdth"` at 75. A value beyond the
    /// axis gives its end.
    pub fn with_axis(mut self, tag: &str, value: f32) -> Result<Self, FaceError> {
        let tags =
            Vec::from_iter(open(&self.file, self.index)?.axes().iter().map(|axis| axis.tag()));
        let Some(&own) = tags.iter().find(|own| own.to_string().trim_end() == tag) else {
            let names = Vec::from_iter(tags.iter().map(|tag| format!("`{tag}`")));
            let others = match names.is_empty() {
                true => "it is not a variable font".to_owned(),
                false => format!("it has {}", names.join(", ")),
            };
            return Err(FaceError(format!("the face has no axis `{tag}`: {others}")));
        };
        if value.is_nan() {
            return Err(FaceError(format!("the value of the axis `{tag}` is not a number")));
        }
        self.axes.retain(|&(other, _)| other != own);
        self.axes.push((own, value));
        Self::read(&self.file, self.index, self.axes)
    }

    fn read(file: &Arc<[u8]>, index: u32, axes: Vec<(Tag, f32)>) -> Result<Self, FaceError> {
        let font = open(file, index)?;
        let location = font.axes().location(axes.iter().copied());
        let line = font.metrics(Size::unscaled(), &location);
        let units = f32::from(line.units_per_em);
        let has_strikes = strikes::has_color_strikes(&font);
        let has_glyphs = units > 0.0 && (has_strikes || font.outline_glyphs().format().is_some());
        let Some(plans) = Plans::new(file, index, &location).filter(|_| has_glyphs) else {
            return Err(FaceError("the face has no outlines, or the file is cut short".to_owned()));
        };
        let is_color = has_strikes || font.colr().is_ok();
        let stated =
            line.bounds.map_or([0.0; 4], |all| [all.x_min, -all.y_max, all.x_max, -all.y_min]);
        let least = COLOR_BOUNDS.map(|side| if is_color { side * units } else { 0.0 });

        let advances = font.glyph_metrics(Size::unscaled(), &location);
        let glyph = |id: GlyphId| FaceGlyph {
            index: id.to_u32(),
            advance: advances.advance_width(id).unwrap_or_default(),
        };
        // A symbol font lists only U+F000 to U+F0FF, and has those at 0 to 0xFF too.
        let map = font.charmap();
        let mappings =
            map.mappings().chain((0..=0xff).filter_map(|code| Some((code, map.map(code)?))));
        let family = font.localized_strings(StringId::FAMILY_NAME).english_or_first();
        Ok(Self {
            name: family.map(|name| name.to_string()).unwrap_or_default(),
            metrics: FaceMetrics {
                units,
                default_size: DEFAULT_SIZE,
                ascent: line.ascent + line.leading / 2.0,
                descent: line.leading / 2.0 - line.descent,
            },
            bounds: std::array::from_fn(|side| {
                if side < 2 { stated[side].min(least[side]) } else { stated[side].max(least[side]) }
            }),
            is_color,
            glyphs: mappings
                .filter(|(_, id)| *id != GlyphId::NOTDEF)
                .filter_map(|(code, id)| Some((char::from_u32(code)?, glyph(id))))
                .collect(),
            notdef: glyph(GlyphId::NOTDEF),
            kerning: KerningTables::read(&font, &location).ok_or_else(|| {
                FaceError(format!("its kerning has over {} entries", Self::MAX_KERNING_ENTRIES))
            })?,
            plans: Arc::new(plans),
            file: file.clone(),
            index,
            axes,
            location,
        })
    }

    fn font(&self) -> Option<FontRef<'_>> {
        FontRef::from_index(&self.file, self.index).ok()
    }

    pub(crate) fn shape(&self, plan: &PlanKey, buffer: &mut harfrust::Buffer) {
        self.plans.shape(plan, buffer);
    }

    /// The left, top, right and bottom that any glyph reaches from its pen, in design units and
    /// with y down. They are the file's own, widened to include the pen, and in a colour font the
    /// usual size of an emoji.
    pub fn bounds(&self) -> [f32; 4] {
        self.bounds
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        const ENTRY_BYTES: usize = 32;
        self.file.len() + ENTRY_BYTES * (self.glyphs.len() + self.kerning.entries)
    }

    /// The family's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The characters that it has, in no particular order.
    pub fn characters(&self) -> impl Iterator<Item = char> {
        self.glyphs.keys().copied()
    }
}

fn open(file: &[u8], index: u32) -> Result<FontRef<'_>, FaceError> {
    FontRef::from_index(file, index).map_err(|cause| {
        FaceError(format!("cannot read face {index} as TrueType or OpenType: {cause}"))
    })
}

/// Indices are the face's glyph ids, and lengths are its design units.
impl Face for OutlineFace {
    fn metrics(&self) -> FaceMetrics {
        self.metrics
    }

    #[inline]
    fn find(&self, character: char) -> Option<FaceGlyph> {
        self.glyphs.get(&character).copied()
    }

    fn fallback(&self) -> Option<FaceGlyph> {
        Some(self.notdef)
    }

    fn kerning(&self, first: u32, second: u32) -> f32 {
        self.kerning.amount(first, second) as f32
    }

    fn is_color(&self) -> bool {
        self.is_color
    }

    fn as_outline(&self) -> Option<&OutlineFace> {
        Some(self)
    }
}

impl fmt::Debug for OutlineFace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "OutlineFace({:?}, {} characters)", self.name, self.glyphs.len())
    }
}
