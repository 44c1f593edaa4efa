//! The harness of the tests that draw. A test is written once and runs on each backend.
//!
//! ```
//! use quadrille::{draw::Color, scene::{Node, NodeId, Scene}};
//! use quadrille_tests::{Canvas, Result, Suite, Tolerance, assert_color};
//!
//! pub fn register(suite: &mut Suite) {
//!     suite.twins(a_rect_is_white); // cpu::MODULE::a_rect_is_white and vulkan::MODULE::…
//! }
//!
//! fn a_rect_is_white(canvas: &mut Canvas) -> Result {
//!     let mut scene = Scene::new();
//!     scene.add(NodeId::ROOT, Node::rect([4.0, 4.0]))?;
//!     let picture = canvas.render(&mut scene, [8, 8], Color::BLACK)?;
//!     assert_color(&picture, [1, 1], Color::WHITE, Tolerance::EXACT);
//!     Ok(())
//! }
//! ```

mod canvas;
mod compare;
mod gpu;
mod harfbuzz;
mod host;
mod manual;
mod random_scene;
mod suite;
mod typefaces;

pub use canvas::Canvas;
pub use compare::{Tolerance, assert_color, assert_same, load_png, save_png};
pub use gpu::Gpu;
pub use harfbuzz::{ReferenceGlyph, hb_shape};
pub use host::{Attachments, Host, Pass, Screen, Spy};
pub use quadrille_heap::HeapUsage;
pub use random_scene::RandomScene;
pub use suite::{Suite, Unavailable};
pub use typefaces::{large_cjk_typeface, system_typeface, typeface, unicode_data};

/// What a test returns.
pub type Result<T = (), E = anyhow::Error> = std::result::Result<T, E>;
