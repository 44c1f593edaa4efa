//! The six workloads, and what each is to reach.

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
    pub const ALL: [Self; 6] =
        [Self::Sprites, Self::Text, Self::InventoryCold, Self::Inventory, Self::Panels, Self::Idle];

    /// What a frame may cost.
    pub fn goal(self) -> Goal {
        let (speedup, draws, bytes) = match self {
            Self::Sprites => (2.0, 1, Some(40 * 100_000)),
            Self::Text => (1.5, 1, Some(40 * 50_000)),
            Self::InventoryCold => (1.0, 5, None),
            Self::Inventory => (20.0, 5, Some(1024)),
            Self::Panels => (50.0, 2, Some(1024)),
            Self::Idle => (50.0, 1, Some(0)),
        };
        Goal { speedup, draws, bytes }
    }
}

impl fmt::Display for Workload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = ["sprites", "text", "inventory-cold", "inventory", "panels", "idle"];
        f.pad(names[*self as usize])
    }
}
