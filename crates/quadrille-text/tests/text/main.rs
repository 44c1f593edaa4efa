//! Layout, markup and packing, none of which needs anything drawn.

#![expect(clippy::unwrap_used, reason = "helpers of tests")]

mod building;
#[cfg(feature = "shaping")]
mod directions;
mod layout;
mod markup;
#[cfg(feature = "outline-fonts")]
mod outline;
mod pack;
#[cfg(feature = "outline-fonts")]
mod shaping;
