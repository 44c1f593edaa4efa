//! What the player does to objects.
//!
//! | Module | Its job |
//! |---|---|
//! | `interaction` | tells `quadrille-ui` which input each object wants |
//! | `router` | takes its events to the objects that they concern |
//! | `click`, `drag`, `focus`, `tooltip` | what each of those does |

mod click;
mod drag;
pub(crate) mod focus;
pub(crate) mod interaction;
pub(crate) mod router;
pub(crate) mod tooltip;
