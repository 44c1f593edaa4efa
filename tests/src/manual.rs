//! Compiles the Rust examples of the manual: `#[doc = include_str!("../../docs/PAGE.md")] mod page {}`.
#![cfg(doctest)]
