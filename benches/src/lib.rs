//! The workloads of `cargo xtask bench`, which the tests of draws, bytes and allocations share.

pub mod art;
pub mod churn;
pub mod measure;
mod nodes;
#[expect(unsafe_code, reason = "it is a Vulkan host")]
pub mod race;
pub mod report;
pub mod rules;
pub mod scaling;
pub mod screen;
mod workload;

pub use nodes::Nodes;
pub use workload::{Goal, Workload};
