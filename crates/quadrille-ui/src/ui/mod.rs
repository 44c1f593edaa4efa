//! The [`Ui`]: it owns the parts, and carries input and changes between them.
//!
//! | Module | Its job |
//! |---|---|
//! | `pointing`, `gestures` | what a pointer's press, move and release become |
//! | `navigation` | the same for keys and a gamepad |
//! | `controls` | what a click does, whichever of those it came from |
//! | `settle` | brings the nodes up to date after any of them, or after the game's own changes |
//! | `access` | what game code sets and reads |
//! | `embed` | what `quadrille-fairygui` does beyond that |

mod access;
mod controls;
mod embed;
mod gestures;
mod navigation;
mod pointing;
mod settle;

pub use embed::Embed;

use std::{collections::VecDeque, time::Duration};

use quadrille_draw::{Insets, Rect, View};
use quadrille_scene::{NodeId, Scene};

use crate::{
    Action, Event, Input, Modifiers, PointerId, Statistics, TouchPhase, When,
    focus::{Focus, Stick},
    overlay::{Overlays, Tooltips},
    pointer::{Carried, Pointers},
    scroll::Panes,
    surface::Surface,
    tween::Player,
    widget::Widgets,
};

/// The behaviour of one scene. Like the scene, it is plain data and is `Send`.
///
/// A node that is removed from the scene takes its widget, pane, layout and tweens with it.
#[derive(Debug)]
pub struct Ui {
    surface: Surface,
    widgets: Widgets,
    panes: Panes,
    tweens: Player,
    overlays: Overlays,
    tooltips: Tooltips,
    pointers: Pointers,
    carried: Option<Carried>,
    focus: Focus,
    stick: Stick,
    modifiers: Modifiers,
    navigation: bool,
    /// Actions that wait for the game to fill the items which they lead to.
    deferred: VecDeque<Action>,
    next_blink: Option<Duration>,
    /// The scene's revision when all was last settled; none after an input or a call.
    settled_at: Option<u64>,
    /// The scene's revision when the pointers were last hit-tested.
    hovered_at: u64,
    /// Whether they may be again in this frame.
    may_hover: bool,
    /// Scratch space for `update_widgets`, so that a frame allocates nothing.
    conditions: Vec<(NodeId, When)>,
}

const _: fn(Ui) -> Box<dyn Send + Sync> = |ui| Box::new(ui);

impl Default for Ui {
    fn default() -> Self {
        Self::new(View::new(0, 0))
    }
}

/// # Each frame
impl Ui {
    /// A UI for a scene that is built for this view.
    pub fn new(view: View) -> Self {
        Self {
            surface: Surface::new(view),
            widgets: Widgets::default(),
            panes: Panes::default(),
            tweens: Player::default(),
            overlays: Overlays::default(),
            tooltips: Tooltips::default(),
            pointers: Pointers::default(),
            carried: None,
            focus: Focus::default(),
            stick: Stick::default(),
            modifiers: Modifiers::default(),
            navigation: true,
            deferred: VecDeque::new(),
            next_blink: None,
            settled_at: None,
            hovered_at: 0,
            may_hover: false,
            conditions: Vec::new(),
        }
    }

    /// What [`Ui::set_view`] set.
    pub fn view(&self) -> View {
        self.surface.view
    }

    /// Sets the view, as when the window has been resized. Anchors and pop-ups follow its bounds.
    pub fn set_view(&mut self, view: View) {
        if std::mem::replace(&mut self.surface.view, view) != view {
            self.surface.layouts.set_screen(view.bounds());
            self.settled_at = None;
        }
    }

    /// The view less what [`Ui::set_safe_area`] keeps clear.
    pub fn safe_area(&self) -> Rect {
        self.surface.layouts.safe_area()
    }

    /// Sets how far, in UI units, anchors and pop-ups keep from each edge of the view, as for a notch or
    /// a television's overscan.
    pub fn set_safe_area(&mut self, insets: impl Into<Insets>) {
        self.surface.layouts.set_unsafe_edges(insets.into());
        self.settled_at = None;
    }

    /// Acts on what the player did, and returns whether the UI took it. If not, it is the game's.
    pub fn send(&mut self, scene: &mut Scene, input: Input) -> bool {
        self.catch_up(scene, false);
        let mouse = PointerId::Mouse;
        self.focus.is_newest &= !matches!(input, Input::Move(_));
        let is_taken = match input {
            Input::Move(point) => self.move_pointer(scene, mouse, point),
            Input::Press(point) => self.press(scene, mouse, point),
            Input::Release(point) => self.release(scene, mouse, point),
            Input::RightPress(point) => self.right_press(scene, point),
            Input::RightRelease(point) => self.right_release(scene, point),
            Input::Wheel(notches) => self.turn_wheel(scene, notches),
            Input::Leave => self.remove_pointer(scene, mouse),
            Input::Touch(finger, phase, point) => {
                let id = PointerId::Touch(finger);
                match phase {
                    TouchPhase::Began => self.press(scene, id, point),
                    _ if self.pointers.index_of(id).is_none() => false,
                    TouchPhase::Moved => self.move_pointer(scene, id, point),
                    TouchPhase::Ended => {
                        self.release(scene, id, point) | self.remove_pointer(scene, id)
                    }
                    TouchPhase::Cancelled => self.remove_pointer(scene, id),
                }
            }
            Input::Key(key) => self.press_key(scene, key),
            Input::Modifiers(modifiers) => {
                self.modifiers = modifiers;
                false
            }
            Input::Navigate(action) => self.navigate(scene, action),
            Input::Stick(tilt) => match self.stick.tilt(tilt, self.surface.now) {
                Some(direction) => self.navigate(scene, Action::Move(direction)),
                None => {
                    self.stick.next_repeat().is_some()
                        && self.focus.node.is_some()
                        && self.navigates()
                }
            },
            Input::Text(text) => self.edit_text(|field| field.take(text.0)),
            Input::Deactivate => {
                while let Some(id) = self.pointers.all.last().map(|pointer| pointer.id) {
                    self.remove_pointer(scene, id);
                }
                self.stick = Stick::default();
                self.modifiers = Modifiers::default();
                false
            }
        };
        self.may_hover = true;
        self.settled_at = None;
        self.update_widgets(scene);
        // Nothing that is typed reaches the game through a modal.
        is_taken
            || matches!(input, Input::Text(_) | Input::Key(_))
                && self.overlays.modal_level().is_some()
    }

    /// Moves time on: tweens, glides, repeats and delays. With none of those, it does nothing.
    pub fn advance(&mut self, scene: &mut Scene, elapsed: Duration) {
        // The largest time stands for never.
        self.surface.now =
            self.surface.now.saturating_add(elapsed.min(Duration::from_secs(u32::MAX.into())));
        self.may_hover = true;
        self.tweens.advance(scene, &mut self.surface);
        self.panes.advance(elapsed);
        if self.next_timer().is_some_and(|due| due <= self.surface.now) {
            self.catch_up(scene, false);
            self.take_long_presses(scene);
            if let Some(direction) = self.stick.repeat(self.surface.now) {
                self.navigate(scene, Action::Move(direction));
            }
            self.settled_at = None;
        }
    }

    /// The next thing that happened. Call it each frame until there is none, and then build the scene:
    /// by then everything is laid out, with whatever you changed upon the events.
    pub fn next_event(&mut self, scene: &mut Scene) -> Option<Event> {
        if self.surface.events.is_empty() {
            self.settle(scene);
        }
        self.surface.events.pop_front()
    }

    /// How long the host can sleep if no input comes: zero while anything moves, and none if nothing will.
    pub fn time_to_wake(&self) -> Option<Duration> {
        let now = self.surface.now;
        let is_busy = self.panes.is_moving() || self.settled_at.is_none();
        let times = [self.tweens.next_change(now), self.next_timer(), is_busy.then_some(now)];
        times
            .into_iter()
            .flatten()
            .min()
            .filter(|&due| due < Duration::MAX)
            .map(|due| due.saturating_sub(now))
    }

    /// The work that it has done so far.
    pub fn statistics(&self) -> Statistics {
        Statistics {
            nodes_measured: self.surface.layouts.nodes_measured(),
            ..self.surface.statistics
        }
    }

    fn next_timer(&self) -> Option<Duration> {
        let long_presses = self.pointers.presses().map(|press| press.long_press);
        long_presses
            .chain([self.stick.next_repeat(), self.tooltips.due, self.next_blink])
            .flatten()
            .min()
    }
}
