//! Pair kerning, from the `kern` feature of `GPOS` or else the old `kern` table.

use std::{cell::Cell, num::NonZero};

use rustc_hash::{FxHashMap, FxHashSet};
use skrifa::{
    FontRef, Tag,
    instance::Location,
    raw::{
        ReadError, TableProvider,
        tables::{
            gpos::{PairPos, PairPosFormat1, PairPosFormat2, PositionSubtables, ValueRecord},
            kern::SubtableKind,
            layout::DeviceOrVariationIndex,
            variations::DeltaSetIndex,
        },
    },
};

use super::OutlineFace;

/// How many more entries may be read. Tables can share their parts, so without a limit a small file
/// could describe any number of pairs.
struct Budget(Cell<usize>);

impl Budget {
    fn limit<T>(&self, items: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
        items.into_iter().take_while(|_| {
            let left = self.0.get();
            self.0.set(left.saturating_sub(1));
            left > 0
        })
    }
}

/// Reads the kerning of a pair, at one point of a variable font.
type Amount<'a> = &'a dyn Fn(ValueRecord<'_>) -> i16;

#[derive(Clone, Debug, Default)]
pub(super) struct KerningTables {
    /// The lookups of each script's feature. Scripts are not told apart: the first amount counts.
    features: Vec<Vec<u16>>,
    lookups: FxHashMap<u16, Vec<Subtable>>,
    /// Every glyph that may begin a pair.
    firsts: FxHashSet<u32>,
    /// How many pairs, classes and cells were read.
    pub(super) entries: usize,
}

#[derive(Clone, Debug)]
enum Subtable {
    Pairs(FxHashMap<(u32, u32), i16>),
    Classes { rows: FxHashMap<u32, u32>, columns: FxHashMap<u32, u32>, amounts: Vec<Vec<i16>> },
}

impl KerningTables {
    /// A table that is absent or broken gives no kerning, as in any text engine. None if they are
    /// past the limit.
    pub(super) fn read(font: &FontRef<'_>, location: &Location) -> Option<Self> {
        let budget = Budget(OutlineFace::MAX_KERNING_ENTRIES.into());
        let modern = Self::from_gpos(font, location, &budget)
            .ok()
            .filter(|tables| !tables.features.is_empty());
        let mut tables = modern.or_else(|| Self::from_kern(font, &budget).ok()).unwrap_or_default();
        tables.entries = OutlineFace::MAX_KERNING_ENTRIES - NonZero::new(budget.0.get())?.get();
        for subtable in tables.lookups.values().flatten() {
            match subtable {
                Subtable::Pairs(pairs) => tables.firsts.extend(pairs.keys().map(|pair| pair.0)),
                Subtable::Classes { rows, .. } => tables.firsts.extend(rows.keys()),
            }
        }
        Some(tables)
    }

    pub(super) fn may_begin_pair(&self, glyph: u32) -> bool {
        self.firsts.contains(&glyph)
    }

    pub(super) fn amount(&self, first: u32, second: u32) -> i32 {
        if !self.may_begin_pair(first) {
            return 0;
        }
        let of_lookup = |lookup: &u16| {
            self.lookups.get(lookup)?.iter().find_map(|table| table.amount(first, second))
        };
        let of_feature =
            |lookups: &Vec<u16>| lookups.iter().filter_map(of_lookup).map(i32::from).sum();
        self.features.iter().map(of_feature).find(|&amount| amount != 0).unwrap_or(0)
    }

    fn from_gpos(
        font: &FontRef<'_>,
        location: &Location,
        budget: &Budget,
    ) -> Result<Self, ReadError> {
        let gpos = font.gpos()?;
        let deltas = font.gdef().ok().and_then(|gdef| gdef.item_var_store()?.ok());
        let amount = |record: ValueRecord<'_>| {
            let delta =
                deltas.as_ref().and_then(|deltas| match record.x_advance_device()?.ok()? {
                    DeviceOrVariationIndex::VariationIndex(index) => {
                        deltas.compute_delta(DeltaSetIndex::from(index), location.coords())
                    }
                    DeviceOrVariationIndex::Device(_) => None,
                });
            record
                .x_advance()
                .unwrap_or(0)
                .saturating_add(delta.map_or(0, |delta| delta.to_f64().round() as i16))
        };
        let features = gpos.feature_list()?;
        let lookups = gpos.lookup_list()?.lookups();
        let mut tables = Self::default();
        for record in features
            .feature_records()
            .iter()
            .filter(|record| record.feature_tag() == Tag::new(b"kern"))
        {
            let feature = record.feature(features.offset_data())?;
            let indices: Vec<u16> =
                budget.limit(feature.lookup_list_indices()).map(|index| index.get()).collect();
            for &index in &indices {
                if !tables.lookups.contains_key(&index)
                    && let PositionSubtables::Pair(subtables) =
                        lookups.get(index.into())?.subtables()?
                {
                    let read = |subtable: Result<PairPos<'_>, _>| match subtable? {
                        PairPos::Format1(pairs) => Subtable::from_pairs(&pairs, &amount, budget),
                        PairPos::Format2(classes) => {
                            Subtable::from_classes(&classes, &amount, budget)
                        }
                        // The other formats are for fonts of more than 65,535 glyphs.
                        _ => Ok(Subtable::Pairs(FxHashMap::default())),
                    };
                    tables.lookups.insert(
                        index,
                        budget.limit(subtables.iter()).map(read).collect::<Result<_, _>>()?,
                    );
                }
            }
            if !budget.limit(&tables.features).any(|earlier| *earlier == indices) {
                tables.features.push(indices);
            }
        }
        Ok(tables)
    }

    fn from_kern(font: &FontRef<'_>, budget: &Budget) -> Result<Self, ReadError> {
        let mut pairs = FxHashMap::default();
        for subtable in font.kern()?.subtables().flatten() {
            let is_kerning = subtable.is_horizontal() && !subtable.is_cross_stream();
            if is_kerning && let Ok(SubtableKind::Format0(table)) = subtable.kind() {
                let entries = budget.limit(table.pairs());
                pairs.extend(
                    entries
                        .map(|pair| ((pair.left().to_u32(), pair.right().to_u32()), pair.value())),
                );
            }
        }
        let lookups = [(0, vec![Subtable::Pairs(pairs)])].into_iter().collect();
        Ok(Self { features: vec![vec![0]], lookups, ..Self::default() })
    }
}

impl Subtable {
    fn from_pairs(
        table: &PairPosFormat1<'_>,
        amount: Amount<'_>,
        budget: &Budget,
    ) -> Result<Self, ReadError> {
        let mut pairs = FxHashMap::default();
        for (first, set) in budget.limit(table.coverage()?.iter().zip(table.pair_sets().iter())) {
            for record in budget.limit(set?.pair_value_records().iter()) {
                let record = record?;
                let amount = amount(*record.value_record1());
                pairs.insert((first.to_u32(), record.second_glyph().to_u32()), amount);
            }
        }
        Ok(Self::Pairs(pairs))
    }

    fn from_classes(
        table: &PairPosFormat2<'_>,
        amount: Amount<'_>,
        budget: &Budget,
    ) -> Result<Self, ReadError> {
        let first_classes = table.class_def1()?;
        let mut amounts = Vec::new();
        for row in budget.limit(table.class1_records().iter()) {
            let row = row?;
            let cells = budget
                .limit(row.class2_records().iter())
                .map(|cell| Ok(amount(*cell?.value_record1())));
            amounts.push(cells.collect::<Result<_, ReadError>>()?);
        }
        Ok(Self::Classes {
            rows: budget
                .limit(table.coverage()?.iter())
                .map(|glyph| (glyph.to_u32(), first_classes.get(glyph)))
                .collect(),
            columns: budget
                .limit(table.class_def2()?.iter())
                .map(|(glyph, class)| (glyph.to_u32(), class))
                .collect(),
            amounts,
        })
    }

    fn amount(&self, first: u32, second: u32) -> Option<i16> {
        match self {
            Self::Pairs(pairs) => pairs.get(&(first, second)).copied(),
            Self::Classes { rows, columns, amounts } => {
                let row = amounts.get(*rows.get(&first)? as usize)?;
                row.get(columns.get(&second).copied().unwrap_or(0) as usize).copied()
            }
        }
    }
}
