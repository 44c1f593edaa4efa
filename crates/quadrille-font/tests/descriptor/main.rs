//! Reading and writing descriptors.

#![expect(clippy::unwrap_used, reason = "helpers of tests")]

mod quirks;
mod round_trip;
