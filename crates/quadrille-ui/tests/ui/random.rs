//! Random input, between random edits of a random screen. `QUADRILLE_SEEDS=10000` tries more of them.

use std::{
    collections::HashSet,
    mem::{Discriminant, discriminant},
    time::Duration,
};

use fastrand::Rng;
use quadrille_ui::{
    Action, Anchor, Axis, ComboBox, Direction, Edge, Event, Input, Items, Key, Layout, Length,
    Modifiers, Overlay, Pane, ScrollBar, Slider, Snap, TextBox, TouchPhase, Tween, When, Widget,
    draw::{View, glam::Vec2},
    scene::{Label, NodeId},
};

use crate::fixture::*;

const DIRECTIONS: [Direction; 4] =
    [Direction::Left, Direction::Right, Direction::Up, Direction::Down];
const TEXTS: [&str; 7] = ["a", "two words", " ", "אב", "e\u{301}", "\r\n", "👩‍👩‍👧 1"];

struct Monkey {
    screen: Screen,
    rng: Rng,
    /// Some have been removed.
    nodes: Vec<NodeId>,
    /// Presses and pick-ups, less their ends.
    open: i32,
    kinds_of_event: HashSet<Discriminant<Event>>,
}

impl Monkey {
    fn pick<T: Copy>(&mut self, from: &[T]) -> T {
        from[self.rng.usize(..from.len())]
    }

    fn node(&mut self) -> NodeId {
        self.nodes[self.rng.usize(..self.nodes.len())]
    }

    fn number(&mut self) -> f32 {
        if self.rng.u8(..40) == 0 {
            self.pick(&[f32::NAN, f32::INFINITY, -1e30, 0.0, -5.0])
        } else {
            self.rng.f32() * 200.0
        }
    }

    fn point(&mut self) -> Vec2 {
        Vec2::new(self.number(), self.number())
    }

    fn input(&mut self) -> Vec<Input> {
        use {Key::*, TouchPhase::*};
        let (point, way, text) = (self.point(), self.pick(&DIRECTIONS), self.pick(&TEXTS));
        vec![match self.rng.u8(..20) {
            0..3 => Input::Move(point),
            3..6 => return vec![Input::Press(point), Input::Release(point)],
            6 => {
                self.pick(&[Input::Press, Input::Release, Input::RightPress, Input::RightRelease])(
                    point,
                )
            }
            7 => Input::Press(point),
            8 => Input::Wheel(point / 30.0 - 3.0),
            9..12 => Input::Touch(
                self.rng.u64(..3),
                self.pick(&[Began, Moved, Moved, Ended, Cancelled]),
                point,
            ),
            12 | 13 => Input::Key(self.pick(&[
                Arrow(way),
                Arrow(way),
                Home,
                End,
                PageUp,
                PageDown,
                Tab,
                Enter,
                Escape,
                Backspace,
                Delete,
                SelectAll,
                Cut,
                Undo,
                Redo,
            ])),
            14 | 15 => Input::Navigate(self.pick(&[
                Action::Move(way),
                Action::Next,
                Action::Accept,
                Action::Cancel,
                Action::Menu,
            ])),
            16 => return Input::text(text).collect(),
            17 => {
                return Input::composition(self.pick(&[text, "", ""]), self.rng.usize(..4))
                    .collect();
            }
            18 => Input::Modifiers(Modifiers::new(self.rng.bool(), self.rng.bool())),
            _ => self.pick(&[Input::Stick(point / 100.0 - 1.0), Input::Leave, Input::Deactivate]),
        }]
    }

    fn add(&mut self) {
        let parent = Some(self.node())
            .filter(|&node| self.screen.scene.contains(node) && self.rng.bool())
            .unwrap_or(ROOT);
        let area = [0; 4].map(|_| self.rng.i32(0..120));
        let (other, size, text) = (self.node(), self.point(), self.pick(&TEXTS));
        let (rng, screen) = (&mut self.rng, &mut self.screen);
        let node = screen.widget(parent, area, Widget::listener());
        let [part, grip] = [screen.group(node, [0, 0]), screen.rect(node, [0, 0, 9, 9])];
        self.nodes.extend([node, part]);
        let widget = match rng.u8(..10) {
            0 => Widget::toggle(false).showing(When::Selected, part).showing(When::Hovered, other),
            1 => Widget::radio(ROOT, rng.bool()).with_neighbor(Direction::Down, other),
            2 => Widget::slider(
                Slider::new(size, 0.0..=size.x.into(), 1.0)
                    .with_step(size.y.into())
                    .with_grip(grip),
            ),
            3 => {
                Widget::combo_box(ComboBox::new(part, [screen.button(part, [0, 0, 50, 50]), other]))
            }
            4 | 5 => Widget::text_box(
                TextBox::new(Label::new(screen.font, text), size)
                    .with_multiline(rng.bool())
                    .with_password(rng.u8(..4) == 0),
            ),
            6 => Widget::title_bar(other),
            7 => Widget::button().with_menu(other).with_tooltip(part).with_long_press(rng.bool()),
            8 => Widget::button().with_payload(1).with_drop_target(true),
            _ => {
                let snap =
                    [Snap::None, Snap::Pages, Snap::Items, Snap::Every(size.x)][rng.usize(..4)];
                let track = screen.button(node, [0, 0, 40, 100]);
                let grip = screen.rect(track, [0, 0, 40, 9]);
                let pane = Pane::new(part, size)
                    .with_axes(rng.bool(), rng.bool())
                    .with_snap(snap)
                    .with_sticking(rng.bool())
                    .with_bar(ScrollBar::new(Axis::Vertical, track, grip));
                let rows = Items::measured(rng.usize(..500), size.y).with_columns(rng.usize(..3));
                screen.button(part, [0, 0, 300, 400]);
                _ = screen.ui.set_pane(
                    &mut screen.scene,
                    node,
                    if rng.bool() { pane.with_items(rows) } else { pane },
                );
                Widget::button()
            }
        };
        _ = screen.ui.set_widget(&mut screen.scene, node, widget);
    }

    fn edit(&mut self) {
        let (node, other, point, text) =
            (self.node(), self.node(), self.point(), self.pick(&TEXTS));
        let (rng, Screen { scene, ui, .. }) = (&mut self.rng, &mut self.screen);
        let flow = [
            Layout::new(),
            Layout::row(),
            Layout::column(),
            Layout::grid([Length::Parts(point.x), Length::Auto]),
        ][rng.usize(..4)]
        .clone();
        match rng.u8(..17) {
            0 => _ = scene.remove(node),
            1 => _ = scene.set_visible(node, rng.bool()),
            2 => _ = scene.reparent(node, other, rng.usize(..3)),
            3 => _ = scene.set_scale(node, point / 100.0),
            4 => _ = ui.set_enabled(node, rng.bool()),
            5 => {
                _ = ui.open(
                    scene,
                    node,
                    [Overlay::modal(), Overlay::below(other), Overlay::at(point)][rng.usize(..3)]
                        .with_hiding(rng.bool())
                        .with_fade(point.x / 400.0),
                )
            }
            6 => ui.close(scene, node),
            7 => _ = ui.set_focus(scene, node),
            8 => {
                _ = ui.set_layout(scene, node, flow.with_padding(point.x / 20.0).with_grow(point.y))
            }
            9 => {
                _ = ui.set_layout(
                    scene,
                    node,
                    flow.with_anchors(Anchor::End(point.x), Anchor::Stretch(point.y, 0.0)),
                )
            }
            10 => {
                _ = ui.play_tween(
                    scene,
                    Tween::position(node, point)
                        .then(Tween::alpha(other, 0.5).with_delay(point.x / 400.0)),
                )
            }
            11 => _ = ui.replace_items(node, rng.usize(..50)..rng.usize(..600), rng.usize(..50)),
            12 => {
                _ = (
                    ui.set_text(node, text),
                    ui.set_text_selection(other, rng.usize(..9)..rng.usize(..9)),
                    ui.paste(text),
                )
            }
            13 => {
                _ = ui.glide_to(scene, node, point.as_dvec2());
                _ = ui.hold_open(scene, node, Edge::End, point.x);
            }
            14 => _ = ui.pick_up(scene, node),
            15 => ui.remove_widget(scene, node),
            _ => ui.set_view(View::new(rng.u32(..400), rng.u32(..400)).with_scale(0.5 + rng.f32())),
        }
    }

    fn frame(&mut self, elapsed: Duration) {
        self.screen.ui.advance(&mut self.screen.scene, elapsed);
        for event in self.screen.all_events() {
            self.kinds_of_event.insert(discriminant(&event));
            self.open += match event {
                Event::Pressed { .. } | Event::PickedUp { .. } => 1,
                Event::Released { .. } | Event::Dropped { .. } => -1,
                _ => 0,
            };
        }
        if let Some(focus) = self.screen.ui.focus() {
            let Screen { scene, ui, .. } = &self.screen;
            assert!(
                scene.contains(focus)
                    && scene.ancestors(focus).all(|node| scene.visible(node).unwrap())
            );
            assert!(
                scene
                    .ancestors(focus)
                    .all(|node| !ui.state(node).is_ok_and(|state| state.is(When::Disabled)))
            );
        }
    }
}

fn play(seed: u64) -> HashSet<Discriminant<Event>> {
    let screen = Screen {
        fill: |screen, index, row| {
            _ = screen
                .scene
                .contains(row)
                .then(|| screen.button(row, [0, 0, 50, index as i32 % 40]))
        },
        ..Screen::new()
    };
    let mut monkey = Monkey {
        screen,
        rng: Rng::with_seed(seed),
        nodes: vec![ROOT],
        open: 0,
        kinds_of_event: HashSet::new(),
    };
    (0..10).for_each(|_| monkey.add());
    for _ in 0..300 {
        match monkey.rng.u8(..20) {
            0 => monkey.add(),
            1..4 => monkey.edit(),
            4..9 => {
                let millis = monkey.pick(&[0, 16, 16, 600]);
                monkey.frame(Duration::from_millis(millis));
            }
            _ => monkey
                .input()
                .into_iter()
                .for_each(|input| _ = monkey.screen.ui.send(&mut monkey.screen.scene, input)),
        }
    }

    // Once the player has let go and backed out, nothing is held and nothing moves.
    monkey.frame(FRAME);
    let Screen { scene, ui, .. } = &mut monkey.screen;
    ui.send(scene, Input::Deactivate);
    assert!(
        (0..100).any(|_| !ui.send(scene, Input::Navigate(Action::Cancel))),
        "cancelling never ends"
    );
    ui.set_focus(scene, None).unwrap();
    (0..6).for_each(|_| monkey.frame(Duration::from_secs(5)));
    let ui = &monkey.screen.ui;
    assert_eq!((monkey.open, ui.time_to_wake()), (0, None));
    for (node, state) in monkey.nodes.iter().filter_map(|&node| Some((node, ui.state(node).ok()?)))
    {
        let passing = [
            When::Hovered,
            When::Pressed,
            When::Focused,
            When::Open,
            When::Carried,
            When::DropTarget,
        ];
        assert!(
            !passing.into_iter().any(|when| state.is(when)) && !ui.is_open(node),
            "{node:?} is stuck in {state:?}"
        );
    }
    monkey.kinds_of_event
}

#[test]
fn nothing_panics_or_sticks() {
    let seeds = std::env::var("QUADRILLE_SEEDS").map_or(1000, |seeds| seeds.parse().unwrap());
    let play =
        |seed| std::panic::catch_unwind(|| play(seed)).unwrap_or_else(|_| panic!("seed {seed}"));
    // All but `CloseRequested`, `PasteRequested` and `Tweened`, which nothing here asks for.
    assert_eq!(HashSet::<_>::from_iter((0..seeds).flat_map(play)).len(), 25);
}
