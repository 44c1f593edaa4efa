//! The figures of one run: as Markdown, as JSON and as a chart.

mod chart;
mod json;
mod markdown;

use anyhow::Result;

use crate::{
    Nodes, Workload,
    art::Art,
    churn::Churn,
    race::Race,
    rules::{DrawCounts, random_scene},
    scaling::Scaling,
    screen::{Screen, VIEW},
};

/// How many random scenes the draws are counted on.
pub const RANDOM_SCENES: u64 = 1000;

/// Everything that one run has measured.
#[derive(Debug)]
pub struct Report {
    /// The processor, the device and its driver.
    pub hardware: String,
    /// One for each workload that was run.
    pub races: Vec<Race>,
    /// One for each everyday change, unless only some workloads were asked for.
    pub churn: Vec<Churn>,
    /// The other figures that need no device, unless only some workloads were asked for.
    pub scene: Option<(Scaling, Batching)>,
}

/// Our draws beside those of FairyGUI's and NGUI's rules.
#[derive(Debug)]
pub struct Batching {
    /// For each workload with a screen of its own.
    pub workloads: Vec<(Workload, DrawCounts)>,
    /// For each of the random scenes.
    pub random: Vec<DrawCounts>,
}

impl Batching {
    /// Builds every scene and counts.
    pub fn count() -> Result<Self> {
        let mut workloads = Vec::new();
        for workload in [Workload::Sprites, Workload::Text, Workload::Inventory, Workload::Panels] {
            let (mut scene, art) = Art::in_new_scene()?;
            Nodes::add(&mut scene, &art, &Screen::new(workload))?;
            workloads.push((workload, DrawCounts::of(&mut scene, VIEW)?));
        }
        let (mut scene, art) = Art::in_new_scene()?;
        let random = (0..RANDOM_SCENES).map(|seed| {
            random_scene(&mut scene, &art, seed)?;
            DrawCounts::of(&mut scene, VIEW)
        });
        Ok(Self { workloads, random: random.collect::<Result<_, _>>()? })
    }

    /// The sum over the random scenes.
    pub fn random_total(&self) -> DrawCounts {
        let mut total = DrawCounts::default();
        self.random.iter().for_each(|&counts| total += counts);
        total
    }
}
