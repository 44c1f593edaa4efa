//! Tables that read as well in a terminal as in `docs/performance.md`.

use std::time::Duration;

use super::{Batching, Report};
use crate::{
    churn::Churn,
    race::{Form, Lane, Race},
    rules::DrawCounts,
    scaling::{BUILD_SIZES, Scaling},
};

impl Report {
    /// All the tables, each under a heading.
    pub fn to_markdown(&self) -> String {
        let mut parts = vec![
            format!("Measured on {}.\n", self.hardware),
            format!("### Frame time\n\n{}", frames(&self.races)),
        ];
        if self.races.iter().any(|race| !race.peers.is_empty()) {
            parts.push(format!("### Every renderer\n\n{}", lanes(&self.races)));
        }
        if !self.churn.is_empty() {
            parts.push(format!("### Everyday changes\n\n{}", churn(&self.churn)));
        }
        if let Some((scaling, batching)) = &self.scene {
            parts.push(format!("### Growth\n\n{}", growth(scaling)));
            parts.push(format!("### Draws under other batching rules\n\n{}", draws(batching)));
        }
        parts.join("\n")
    }
}

fn frames(races: &[Race]) -> String {
    let row = |race: &Race| {
        let (goal, Lane { cost, work, .. }) = (race.workload.goal(), &race.ours);
        let verdict = |speedup| if speedup < goal.speedup { ", short" } else { "" };
        [
            format!("`{}`", race.workload),
            time(cost.cpu),
            or_dash(race.best_peer().map(|peer| time(peer.cost.cpu))),
            or_dash(race.speedup().map(|speedup| format!("{speedup:.1}×{}", verdict(speedup)))),
            format!("{}×", goal.speedup),
            grouped(work.draws),
            format!("{} B", grouped(work.bytes)),
            time(race.copy),
            or_dash(race.fence_ratio(&[Form::Natural, Form::ByHand]).map(times)),
        ]
    };
    let heads = "Workload|Quadrille|Best peer|Speedup|Goal|Draws|Uploaded|Copy limit|Fence ÷ best";
    table(heads, races.iter().map(row))
}

fn lanes(races: &[Race]) -> String {
    let rows = races.iter().flat_map(|race| {
        [&race.ours].into_iter().chain(&race.peers).map(|lane| {
            [
                format!("`{}`, {}", race.workload, lane.label()),
                time(lane.cost.cpu),
                format!("{:.1}×", race.speedup_over(lane)),
                grouped(lane.work.draws),
                format!("{} B", grouped(lane.work.bytes)),
                time(lane.cost.fence),
                time(lane.cost.driver),
            ]
        })
    });
    table(
        "Workload and renderer|Frame time|÷ ours|Draws|Uploaded|Submit to fence|Driver's CPU time",
        rows,
    )
}

fn churn(rows: &[Churn]) -> String {
    let row = |Churn { name, runs: [small, large] }: &Churn| {
        [
            format!("`{name}`"),
            time(small.median),
            time(large.median),
            times(large.median.div_duration_f64(small.median)),
            format!("{:.1}×", small.hitch().max(large.hitch())),
            grouped(small.full_batchings.max(large.full_batchings)),
        ]
    };
    let heads = "Change|Over 2,000 cells|Over 20,000|Ratio|99th percentile ÷ median|Full batchings";
    table(heads, rows.iter().map(row))
}

fn growth(scaling: &Scaling) -> String {
    let row = |case: &str, [small, large]: [Duration; 2]| {
        [case.to_owned(), time(small), time(large), times(large.div_duration_f64(small))]
    };
    let mut rows = vec![
        row("Change a label among 2,000 cells, and 20,000", scaling.label),
        row("Scroll 50 rows of a list of 60, and of 100,000", scaling.scroll),
    ];
    for (kind, builds) in [("disjoint", scaling.disjoint), ("piled", scaling.piled)] {
        for small in [0, 1] {
            let [from, to] = [small, small + 1].map(|case| grouped(BUILD_SIZES[case]));
            let case = format!("Build {from} {kind} sprites, and {to}: for each");
            rows.push(row(&case, [small, small + 1].map(|case| builds[case] / BUILD_SIZES[case])));
        }
    }
    format!(
        "{}\nA node of `sprites` takes {} bytes of heap and one of `inventory` {}, with the draw list and \
         all\nspare capacity.\n",
        table("Case|Smaller|Larger|Ratio", rows),
        scaling.bytes_per_sprite,
        scaling.bytes_per_inventory_node
    )
}

fn draws(batching: &Batching) -> String {
    let row = |name: String, counts: DrawCounts| {
        let DrawCounts { quadrille, painter, fairygui, ngui } = counts;
        let share = |theirs: usize| format!("{:.3}", quadrille as f64 / theirs as f64);
        let [ours, painter, sorted, unsorted] = [quadrille, painter, fairygui, ngui].map(grouped);
        [name, ours, painter, sorted, unsorted, share(fairygui), share(ngui)]
    };
    let scenes = grouped(batching.random.len());
    let workloads =
        batching.workloads.iter().map(|(name, counts)| row(format!("`{name}`"), *counts));
    let rows = workloads.chain([row(format!("{scenes} random scenes"), batching.random_total())]);
    let behind = |theirs: fn(&DrawCounts) -> usize| {
        batching.random.iter().filter(|counts| counts.quadrille > theirs(counts)).count()
    };
    format!(
        "{}\nOf the random scenes, {} take more draws than painter's order, {} more than FairyGUI \
         and {} more than NGUI.\n",
        table("Scene|Quadrille|Painter's order|FairyGUI|NGUI|÷ FairyGUI|÷ NGUI", rows),
        behind(|counts| counts.painter),
        behind(|counts| counts.fairygui),
        behind(|counts| counts.ngui),
    )
}

/// `heads` are separated by bars. All columns but the first are aligned to the right.
fn table<const N: usize>(heads: &str, rows: impl IntoIterator<Item = [String; N]>) -> String {
    let mut lines = vec![Vec::from_iter(heads.split('|').map(String::from))];
    lines.extend(rows.into_iter().map(Vec::from));
    let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max();
    let widths: [usize; N] = std::array::from_fn(|column| width(column).unwrap_or(0));
    let rule = |(column, width): (usize, &usize)| {
        "-".repeat(width - 1) + if column == 0 { "-" } else { ":" }
    };
    lines.insert(1, widths.iter().enumerate().map(rule).collect());
    let line = |cells: &Vec<String>| {
        let cell = |(column, (cell, &width)): (usize, (&String, &usize))| match column {
            0 => format!("| {cell:<width$} "),
            _ => format!("| {cell:>width$} "),
        };
        cells.iter().zip(&widths).enumerate().map(cell).collect::<String>() + "|\n"
    };
    lines.iter().map(line).collect()
}

/// Three significant digits, and a unit.
pub(super) fn time(time: Duration) -> String {
    let (value, unit) = match time.as_nanos() as f64 {
        nanoseconds @ ..1e3 => return format!("{nanoseconds} ns"),
        nanoseconds @ ..1e6 => (nanoseconds / 1e3, "µs"),
        nanoseconds => (nanoseconds / 1e6, "ms"),
    };
    format!("{value:.*} {unit}", 2usize.saturating_sub(value.log10() as usize))
}

fn times(ratio: f64) -> String {
    format!("{ratio:.2}×")
}

fn or_dash(cell: Option<String>) -> String {
    cell.unwrap_or_else(|| "-".to_owned())
}

/// With a comma between thousands.
fn grouped(number: impl ToString) -> String {
    let mut digits = number.to_string();
    for place in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(place, ',');
    }
    digits
}
