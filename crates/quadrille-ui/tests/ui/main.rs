//! Each behaviour, by scripted input and without a window.

#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod controls;
mod costs;
mod extents;
mod fixture;
mod focus;
mod game;
mod layout;
mod lists;
mod pointers;
mod random;
mod scrolling;
mod text;
mod tweens;
