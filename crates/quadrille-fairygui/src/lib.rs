//! Draws and drives the packages that the FairyGUI Editor publishes.
//!
//! ```no_run
//! use std::time::Duration;
//!
//! use quadrille_fairygui::{Event, Input, Ui, assets::Loader, draw::View};
//!
//! let mut ui = Ui::new();
//! let mut loader = Loader::new();
//! let font = loader.font(ui.scene_mut(), "ui/main.fnt")?;
//! ui.set_default_font(font)?;
//! ui.load(&mut loader, "ui/Bag_fui.bytes")?;
//!
//! let bag = ui.create("Bag/BagWin")?;
//! let close = ui.find(bag, "frame.closeButton")?;
//! ui.set_text(ui.find(bag, "frame.title")?, "Bag")?;
//!
//! // For each event of your window. These two are a click.
//! for input in [Input::Press([560.0, 20.0].into()), Input::Release([560.0, 20.0].into())] {
//!     ui.send(input)?;
//! }
//!
//! // Each frame:
//! ui.advance(Duration::from_millis(16));
//! while let Some(event) = ui.next_event()? {
//!     if event == Event::Clicked(close) {
//!         ui.set_visible(bag, false)?;
//!     }
//! }
//! let list = ui.build(View::new(1280, 720))?;
//! # Ok::<(), quadrille_fairygui::Error>(())
//! ```
//!
//! [`Package`] reads the format and nothing more. [`Ui`] gives it behaviour, in a
//! [`Scene`](quadrille_scene::Scene) that can hold nodes of your own as well.
//!
//! The docs use the editor's terms. A *controller* is a set of *pages*, of which one is current. A
//! *gear* sets a property of a child from that page. A *relation* makes one object follow the
//! position or size of another. A *transition* is a timeline of *keys*. An object is *on stage*
//! unless it, or something that holds it, is closed or is hidden by a display gear.

mod error;
mod event;
mod format;
mod library;
mod overlay;
mod playback;
mod settings;
mod stage;
mod translation;
mod ui;
mod warning;

pub use error::Error;
pub use event::Event;
pub use format::{ComponentInfo, ObjectKind, Package, ParseError, SpriteTurn};
pub use overlay::{FullScreen, Overlay};
pub use playback::{Goal, KeyValue, Playback, TweenId};
pub use quadrille_assets as assets;
pub use quadrille_draw as draw;
pub use quadrille_scene as scene;
pub use quadrille_ui as widgets;
pub use quadrille_ui::{
    Action, Direction, Ease, Edge, Fit, Input, Key, Modifiers, Repeat, TouchPhase,
};
pub use settings::Settings;
pub use stage::ObjectId;
pub use translation::Translation;
pub use ui::{Page, Skeleton, Ui};
pub use warning::{Warning, WarningKind};
