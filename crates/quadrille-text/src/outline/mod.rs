//! TrueType and OpenType faces.

mod bake;
mod kerning;
mod raster;

use std::{fmt, sync::Arc};

use rustc_hash::FxHashMap;
use skrifa::{
    FontRef, MetadataProvider,
    instance::{LocationRef, Size},
    string::StringId,
};

use crate::{Face, FaceGlyph, FaceMetrics};
use kerning::KerningTables;
pub use raster::{RasterGlyph, Rasterizer};

const DEFAULT_SIZE: f32 = 16.0;

/// Bytes that are not a face with outlines.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FaceError(String);

/// One face of a TTF, OTF or TTC file. A variable font gives its default instance.
#[derive(Clone)]
pub struct OutlineFace {
    file: Arc<[u8]>,
    index: u32,
    name: String,
    metrics: FaceMetrics,
    reach: f32,
    glyphs: FxHashMap<char, FaceGlyph>,
    notdef: FaceGlyph,
    kerning: KerningTables,
}

impl OutlineFace {
    /// The most pairs, classes and cells in a face's kerning tables.
    pub const MAX_KERNING_ENTRIES: usize = 1 << 22;

    /// Reads a face. `index` chooses among those of a collection, and is otherwise 0.
    pub fn new(file: impl Into<Arc<[u8]>>, index: u32) -> Result<Self, FaceError> {
        let file = file.into();
        let font = FontRef::from_index(&file, index).map_err(|cause| {
            FaceError(format!("cannot read face {index} as TrueType or OpenType: {cause}"))
        })?;
        let line = font.metrics(Size::unscaled(), LocationRef::default());
        if line.units_per_em == 0 || font.outline_glyphs().format().is_none() {
            return Err(FaceError("the face has no outlines, or the file is cut short".to_owned()));
        }
        let advances = font.glyph_metrics(Size::unscaled(), LocationRef::default());
        let glyph = |id: skrifa::GlyphId| FaceGlyph {
            index: id.to_u32(),
            advance: advances.advance_width(id).unwrap_or_default(),
        };
        let mappings = font.charmap().mappings().filter(|(_, id)| *id != skrifa::GlyphId::NOTDEF);
        let family = font.localized_strings(StringId::FAMILY_NAME).english_or_first();
        Ok(Self {
            name: family.map(|name| name.to_string()).unwrap_or_default(),
            metrics: FaceMetrics {
                units: line.units_per_em.into(),
                default_size: DEFAULT_SIZE,
                ascent: line.ascent + line.leading / 2.0,
                descent: line.leading / 2.0 - line.descent,
            },
            reach: line.bounds.map_or(0.0, |all| {
                [all.x_min, all.y_min, all.x_max, all.y_max]
                    .map(f32::abs)
                    .into_iter()
                    .fold(0.0, f32::max)
            }),
            glyphs: mappings
                .filter_map(|(code, id)| Some((char::from_u32(code)?, glyph(id))))
                .collect(),
            notdef: glyph(skrifa::GlyphId::NOTDEF),
            kerning: KerningTables::read(&font).ok_or_else(|| {
                FaceError(format!("its kerning has over {} entries", Self::MAX_KERNING_ENTRIES))
            })?,
            file: file.clone(),
            index,
        })
    }

    /// How far any glyph lies from its pen along either axis, in design units, as the file says.
    #[doc(hidden)] // For the scene, which rasterises only what is near view.
    pub fn reach(&self) -> f32 {
        self.reach
    }

    /// About how much memory it holds.
    #[doc(hidden)] // For the limit on what is loaded together.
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

/// Indices are the face's glyph ids, and lengths are its design units.
impl Face for OutlineFace {
    fn metrics(&self) -> FaceMetrics {
        self.metrics
    }

    fn find(&self, character: char) -> Option<FaceGlyph> {
        self.glyphs.get(&character).copied()
    }

    fn fallback(&self) -> Option<FaceGlyph> {
        Some(self.notdef)
    }

    fn kerning(&self, first: u32, second: u32) -> f32 {
        self.kerning.amount(first, second) as f32
    }
}

impl fmt::Debug for OutlineFace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "OutlineFace({:?}, {} characters)", self.name, self.glyphs.len())
    }
}
