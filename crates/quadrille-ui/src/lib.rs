//! Behaviour for a [`Scene`](quadrille_scene::Scene): pointers, focus, controls, text entry, scrolling,
//! tweens and layout.
//!
//! A [`Ui`] keeps state for some of a scene's nodes, and borrows the scene for each call. It has no look
//! of its own. Input goes in and events come out, with no callback, thread or window.
//!
//! ```
//! use std::time::Duration;
//!
//! use quadrille_ui::{Event, Input, Ui, Widget, draw::View};
//! use quadrille_ui::scene::{Node, NodeId, Scene};
//!
//! let view = View::new(1280, 720);
//! let (mut scene, mut ui) = (Scene::new(), Ui::new(view));
//! let play = scene.add(NodeId::ROOT, Node::rect([200.0, 48.0]))?;
//! ui.set_widget(&mut scene, play, Widget::button())?;
//!
//! // For each event of your window:
//! for input in [Input::Press([20.0, 20.0].into()), Input::Release([20.0, 20.0].into())] {
//!     let is_taken = ui.send(&mut scene, input);
//!     assert!(is_taken);
//! }
//!
//! // Each frame:
//! ui.advance(&mut scene, Duration::from_millis(16));
//! let mut is_playing = false;
//! while let Some(event) = ui.next_event(&mut scene) {
//!     is_playing |= matches!(event, Event::Clicked { node, .. } if node == play);
//! }
//! let list = scene.build(view)?;
//! assert!(is_playing);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The features `winit` and `gilrs` add `WinitInput` and `GilrsInput`, which turn those crates' events
//! into [`Input`], and re-export the crates. `shaping` and `outline-fonts` turn those on in the scene.

mod builders;
mod edit;
mod error;
mod event;
mod fit;
mod focus;
#[cfg(feature = "gilrs")]
mod gamepad;
mod input;
mod layout;
mod overlay;
mod pointer;
mod scroll;
mod surface;
mod tween;
mod ui;
mod widget;
#[cfg(feature = "winit")]
mod window;

pub use edit::{TextBox, TextFilter};
pub use error::Error;
pub use event::Event;
pub use fit::Fit;
pub use input::{Action, Direction, Input, Key, Modifiers, PointerId, TextInput, TouchPhase};
pub use layout::{Alignment, Anchor, Layout, Length};
pub use overlay::Overlay;
pub use scroll::{Arrangement, Axis, Edge, Items, Pane, ScrollBar, Snap};
pub use surface::Statistics;
pub use tween::{Ease, Path, Repeat, Sequence, Tween, TweenId};
pub use ui::Ui;
pub use widget::{ComboBox, Slider, State, When, Widget};
#[cfg(feature = "gilrs")]
pub use {gamepad::GilrsInput, gilrs};
pub use {quadrille_draw as draw, quadrille_scene as scene};
#[cfg(feature = "winit")]
pub use {window::WinitInput, winit};

/// What only Quadrille's other crates use. Any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::scroll::{Arranged, LineLengths, Scroller, ScrollerOptions};
    pub use crate::ui::Embed;
}

type NodeMap<T> = rustc_hash::FxHashMap<quadrille_scene::NodeId, T>;
