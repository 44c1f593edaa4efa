//! Chooses among the fonts that are installed.

use std::{cmp::Reverse, collections::BTreeSet};

use fontdb::{Database, FaceInfo, Source, Stretch, Style, Weight};
use quadrille::text::OutlineFace;
use skrifa::{FontRef, MetadataProvider, bitmap::BitmapFormat};

/// Sans-serif families, the nearest to the editor's usual ones first. A wider font wraps text that
/// the designer saw on one line.
const PREFERRED: [&str; 11] = [
    "Microsoft YaHei",
    "Arial",
    "Helvetica",
    "Liberation Sans",
    "PingFang SC",
    "Noto Sans",
    "Noto Sans CJK SC",
    "Source Han Sans SC",
    "WenQuanYi Micro Hei",
    "Roboto",
    "DejaVu Sans",
];

pub(super) struct SystemFonts(Database);

pub(super) struct Found {
    pub(super) face: OutlineFace,
    /// Its family and its file.
    pub(super) description: String,
}

impl SystemFonts {
    pub(super) fn load() -> Self {
        let mut database = Database::new();
        database.load_system_fonts();
        Self(database)
    }

    pub(super) fn family(&self, name: &str) -> Option<Found> {
        self.read(self.regular_face(name)?)
    }

    /// The preferred font that has the most of these characters, then others for the rest.
    pub(super) fn covering(&self, mut missing: BTreeSet<char>) -> Vec<Found> {
        let preferred: Vec<_> =
            PREFERRED.iter().filter_map(|name| self.regular_face(name)).collect();
        let mut all: Vec<_> = self.0.faces().collect();
        all.sort_by_key(|face| {
            (distance_from_regular(face), face.monospaced, &face.post_script_name)
        });

        let mut chain = Vec::new();
        for candidates in [preferred, all] {
            while !missing.is_empty() {
                let supplies = candidates.iter().map(|face| (face, self.supplied(face, &missing)));
                let best = supplies.min_by_key(|(_, supplied)| Reverse(supplied.len()));
                let Some((face, supplied)) = best.filter(|(_, some)| !some.is_empty()) else {
                    break;
                };
                missing.retain(|character| !supplied.contains(character));
                chain.extend(self.read(face));
            }
        }
        chain
    }

    fn regular_face(&self, family: &str) -> Option<&FaceInfo> {
        let is_it = |face: &&FaceInfo| {
            face.families.iter().any(|(name, _)| name.eq_ignore_ascii_case(family))
        };
        self.0.faces().filter(is_it).min_by_key(|face| distance_from_regular(face))
    }

    fn supplied(&self, face: &FaceInfo, wanted: &BTreeSet<char>) -> BTreeSet<char> {
        let supplied = self.0.with_face_data(face.id, |file, index| {
            let font = FontRef::from_index(file, index).ok()?;
            let is_drawn = font.outline_glyphs().format().is_some()
                || matches!(
                    font.bitmap_strikes().format(),
                    Some(BitmapFormat::Cbdt | BitmapFormat::Sbix)
                );
            let map = is_drawn.then(|| font.charmap())?;
            Some(wanted.iter().copied().filter(|&character| map.map(character).is_some()).collect())
        });
        supplied.flatten().unwrap_or_default()
    }

    fn read(&self, info: &FaceInfo) -> Option<Found> {
        let face =
            self.0.with_face_data(info.id, |file, index| OutlineFace::new(file, index))?.ok()?;
        let Source::File(path) = &info.source else { return None };
        Some(Found { description: format!("{} ({})", face.name(), path.display()), face })
    }
}

fn distance_from_regular(face: &FaceInfo) -> (bool, bool, u16) {
    (
        face.style != Style::Normal,
        face.stretch != Stretch::Normal,
        face.weight.0.abs_diff(Weight::NORMAL.0),
    )
}
