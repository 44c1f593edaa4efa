//! Each behaviour, by scripted input and without a window.

#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod controls;
mod costs;
mod fixture;
mod focus;
mod layout;
mod lists;
mod pointers;
mod random;
mod scrolling;
mod text;
mod tweens;
