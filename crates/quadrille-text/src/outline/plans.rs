//! A face as the shaper sees it, with the plans that were made for it.

use std::{
    hash::{Hash, Hasher},
    sync::{Arc, Mutex, PoisonError},
};

use harfrust::{
    Buffer, Direction, Feature, Font, Script, ShapeOptions, ShapePlan, ShaperFont, Tag, font::Blob,
};
use rustc_hash::FxHashMap;
use skrifa::instance::Location;

use crate::{Features, Language};

/// Several times as many as there are scripts and directions. Past this, all are made again.
const MAX_PLANS: usize = 1024;

/// All that decides which of a face's lookups apply.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct PlanKey {
    pub(crate) direction: Direction,
    pub(crate) script: Option<Script>,
    pub(crate) language: Option<Language>,
    /// The label's, then the span's.
    pub(crate) features: [Features; 2],
    pub(crate) kerns: bool,
    pub(crate) ligates: bool,
}

/// Only the direction and the script are hashed. Few plans differ in the other fields, and hashing
/// those would take as long as shaping a glyph.
impl Hash for PlanKey {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.direction, self.script).hash(state);
    }
}

struct Plan {
    lookups: ShapePlan,
    features: Vec<Feature>,
}

pub(super) struct Plans {
    font: Font,
    /// A plan takes as long to make as hundreds of glyphs take to shape.
    made: Mutex<FxHashMap<PlanKey, Arc<Plan>>>,
}

impl Plans {
    pub(super) fn new(file: &Arc<[u8]>, index: u32, location: &Location) -> Option<Self> {
        let font = Font::new(Blob::Shared(Arc::new(file.clone())), index)?;
        let coordinates = location.coords().iter().copied();
        let font = font.instance_builder().normalized_coords(coordinates).build();
        Some(Self { font, made: Mutex::default() })
    }

    /// Turns a buffer's characters into glyphs, from left to right. If that fails it is emptied.
    pub(super) fn shape(&self, key: &PlanKey, buffer: &mut Buffer) {
        let plan = self.plan(key);
        buffer.set_direction(key.direction);
        buffer.set_script(key.script);
        let options = ShapeOptions::new().plan(Some(&plan.lookups)).features(&plan.features);
        if harfrust::shape(&ShaperFont::new(&self.font), buffer, options).is_err() {
            buffer.clear();
        }
    }

    fn plan(&self, key: &PlanKey) -> Arc<Plan> {
        let mut made = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        if made.len() >= MAX_PLANS {
            made.clear();
        }
        made.entry(*key).or_insert_with(|| Arc::new(self.make(key))).clone()
    }

    fn make(&self, key: &PlanKey) -> Plan {
        let optional = [(b"kern", key.kerns), (b"liga", key.ligates), (b"clig", key.ligates)];
        let off = optional.into_iter().filter(|&(_, is_on)| !is_on).map(|(&tag, _)| (tag, 0));
        // Of two settings of a feature, the later counts.
        let settings = off.chain(key.features.iter().flat_map(Features::iter));
        let features = Vec::from_iter(
            settings.map(|(tag, value)| Feature::new(Tag::new(&tag), value.into(), ..)),
        );
        let language = key.language.and_then(|language| harfrust::Language::new(language.as_str()));
        let lookups =
            ShapePlan::new(&self.font, key.direction, key.script, language.as_ref(), &features);
        Plan { lookups, features }
    }
}
