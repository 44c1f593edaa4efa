//! Shader variants for WGSL: `#pragma multi_compile` as in Unity, compiled to SPIR-V by naga.
//!
//! ```
//! use quadrille_shader::ShaderSource;
//!
//! let source = ShaderSource::parse("tint.wgsl", "
//!     #pragma multi_compile RED GREEN
//!     #pragma multi_compile _ FADED
//!
//!     @fragment fn main() -> @location(0) vec4f {
//!     #ifdef RED
//!         var color = vec4f(1, 0, 0, 1);
//!     #else
//!         var color = vec4f(0, 1, 0, 1);
//!     #endif
//!     #if FADED && !GREEN
//!         color.a = 0.5;
//!     #endif
//!         return color;
//!     }
//! ")?;
//!
//! let sets = source.keyword_sets();
//! assert_eq!(sets[1].to_string(), "RED FADED");
//! for set in sets {
//!     let entry_points = source.compile(set)?;
//!     assert_eq!(entry_points[0].name(), "main");
//! }
//! # Ok::<(), quadrille_shader::ShaderError>(())
//! ```
//!
//! # Directives
//!
//! | Directive | Meaning |
//! |---|---|
//! | `#pragma multi_compile A B C` | an axis: each set has one of these keywords; `_` is none |
//! | `#pragma skip_if CONDITION` | leaves out the sets for which the condition holds |
//! | `#if`, `#elif` | a condition of keywords, `defined(A)`, `0`, `1`, `!`, `&&`, `\|\|` and brackets |
//! | `#ifdef A`, `#ifndef A`, `#else`, `#endif` | as in C; a name that nothing declares is false |
//! | `#define A` | switches a name on from here; it has no value |
//! | `#include "file"` | a file relative to this one, taken once however often it is named |
//! | `#error text` | fails the sets that reach it |

mod compile;
mod condition;
mod directive;
mod error;
mod expand;
mod keywords;
mod plugin;
mod source;

pub use compile::{EntryPoint, Stage};
pub use error::ShaderError;
pub use keywords::KeywordSet;
pub use source::ShaderSource;

/// What serves the Vulkan backend alone.
#[doc(hidden)]
pub mod internal {
    pub use crate::plugin::{Plugin, PluginError};
}
