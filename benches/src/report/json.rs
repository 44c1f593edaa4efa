//! An object for each workload. Times are in milliseconds.

use std::time::Duration;

use serde_json::{Map, Value, json};

use super::Report;
use crate::race::{Form, Lane, Race};

impl Report {
    /// `{WORKLOAD: {"speedup": ..., ...}}`. Without peers the ratios are null.
    pub fn to_json(&self) -> Value {
        self.races.iter().map(|race| (race.workload.to_string(), workload(race))).collect()
    }
}

fn workload(race: &Race) -> Value {
    let peers: Map<_, _> = race.peers.iter().map(|peer| (peer.label(), lane(race, peer))).collect();
    let mut figures = lane(race, &race.ours);
    for (name, value) in [
        ("speedup", json!(race.speedup())),
        ("speedup_goal", json!(race.workload.goal().speedup)),
        ("best_peer", json!(race.best_peer().map(Lane::label))),
        ("fence_ratio", json!(race.fence_ratio(&[Form::Natural, Form::ByHand]))),
        ("fence_ratio_to_natural_order", json!(race.fence_ratio(&[Form::Natural]))),
        ("copy_ms", json!(milliseconds(race.copy))),
        ("frames", json!(race.frames)),
        ("peers", peers.into()),
    ] {
        figures[name] = value;
    }
    figures
}

fn lane(race: &Race, lane: &Lane) -> Value {
    json!({
        "speedup": race.speedup_over(lane),
        "cpu_ms": milliseconds(lane.cost.cpu),
        "submit_to_fence_ms": milliseconds(lane.cost.fence),
        "driver_cpu_ms": milliseconds(lane.cost.driver),
        "draws": lane.work.draws,
        "uploaded_bytes": lane.work.bytes,
    })
}

fn milliseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}
