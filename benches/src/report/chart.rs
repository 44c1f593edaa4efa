//! The frame times as bars.

use super::{Report, markdown::time};
use crate::race::{Lane, Race};

const WIDTH: usize = 760;
const BARS_LEFT: usize = 270;
const LONGEST_BAR: f64 = 400.0;
const LINE: usize = 20;

impl Report {
    /// An SVG picture. Each workload has its own linear scale, which its slowest renderer fills.
    pub fn to_chart(&self) -> String {
        let mut top = 2 * LINE + 4;
        let mut body = String::new();
        for race in &self.races {
            body += &workload(race, top);
            top += (1 + race.peers.len()) * LINE + LINE * 3 / 4;
        }
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{top}" viewBox="0 0 {WIDTH} {top}" font-family="sans-serif" font-size="13" fill="#24292f">
<rect width="100%" height="100%" fill="#fff"/>
<text x="16" y="26" font-size="15"><tspan font-weight="bold">CPU time of a frame.</tspan> Shorter is better; each workload has its own scale.</text>
{body}</svg>
"##
        )
    }
}

fn workload(race: &Race, top: usize) -> String {
    let lanes = || [&race.ours].into_iter().chain(&race.peers);
    let slowest = lanes().map(|lane| lane.cost.cpu).max().unwrap_or_default();
    let bar = |(index, lane): (usize, &Lane)| {
        let (y, name, figure) = (top + index * LINE, lane.label(), time(lane.cost.cpu));
        let length = (lane.cost.cpu.div_duration_f64(slowest) * LONGEST_BAR).ceil() as usize;
        let color = if index == 0 { "#1f6feb" } else { "#afb8c1" };
        let (baseline, name_right, figure_left) = (y + 12, BARS_LEFT - 8, BARS_LEFT + length + 6);
        format!(
            r#"<text x="{name_right}" y="{baseline}" text-anchor="end">{name}</text><rect x="{BARS_LEFT}" y="{y}" width="{length}" height="15" fill="{color}"/><text x="{figure_left}" y="{baseline}">{figure}</text>
"#
        )
    };
    let title =
        format!(r#"<text x="16" y="{}" font-weight="bold">{}</text>"#, top + 12, race.workload);
    title + "\n" + &lanes().enumerate().map(bar).collect::<String>()
}
