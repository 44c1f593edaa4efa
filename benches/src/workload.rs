//! The workloads, and what each is to reach.

use std::fmt;

/// A screen, and the way in which it changes from frame to frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Workload {
    /// 100,000 sprites from one atlas, which all move
    Sprites,
    /// 1,000 labels of 50 glyphs, which all change
    Text,
    /// 2,000 cells of a background, an icon and a label, built from an empty scene
    InventoryCold,
    /// The same cells, of which one label changes
    Inventory,
    /// 200 clipped panels of 10 rows, of which one scrolls
    Panels,
    /// 1,000 labels of 50 glyphs, which never change
    Idle,
    /// The inventory under 30 damage numbers, of which one is added and one removed
    Spawn,
    /// The inventory under two windows of 60 cells, of which one is shown and the other hidden
    Tabs,
    /// The inventory under 500 nameplates, which all move over each other
    Nameplates,
    /// The sprites, of which 1,000 move, chosen at random
    Scatter,
}

/// What a frame of a workload may cost.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// The least ratio of the best peer's CPU time to ours.
    pub speedup: f64,
    /// The most draws.
    pub draws: usize,
    /// The most bytes uploaded.
    pub bytes: Option<u64>,
}

impl Workload {
    /// In the order of the report.
    pub const ALL: [Self; 10] = [
        Self::Sprites,
        Self::Text,
        Self::InventoryCold,
        Self::Inventory,
        Self::Panels,
        Self::Idle,
        Self::Spawn,
        Self::Tabs,
        Self::Nameplates,
        Self::Scatter,
    ];

    /// Whether its goal is set against peers that get the inventory sorted by texture.
    pub fn is_raced_by_hand(self) -> bool {
        matches!(self, Self::Inventory | Self::Spawn | Self::Tabs | Self::Nameplates)
    }

    /// What a frame may cost.
    pub fn goal(self) -> Goal {
        let (speedup, draws, bytes) = match self {
            Self::Sprites => (3.0, 1, Some(40 * 100_000)),
            Self::Text => (2.0, 1, Some(40 * 50_000)),
            Self::InventoryCold => (1.5, 5, None),
            Self::Inventory => (20.0, 5, Some(1024)),
            Self::Panels => (50.0, 2, Some(1024)),
            Self::Idle => (100.0, 1, Some(0)),
            Self::Spawn => (12.0, 5, Some(2048)),
            Self::Tabs => (4.0, 10, Some(32 << 10)),
            Self::Nameplates => (1.5, 30, Some(96 << 10)),
            Self::Scatter => (15.0, 1, Some(64 * 1000)),
        };
        Goal { speedup, draws, bytes }
    }
}

impl fmt::Display for Workload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = clap::ValueEnum::to_possible_value(self).ok_or(fmt::Error)?;
        f.pad(value.get_name())
    }
}
