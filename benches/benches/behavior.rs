//! What `quadrille-ui` costs, each case beside the one that it is meant to match.

#![expect(clippy::print_stdout, clippy::unwrap_used, reason = "a benchmark is a program")]

use std::time::Duration;

use quadrille::{
    Node, NodeId, Scene, View,
    glam::Vec2,
    ui::{Event, Input, Items, Pane, Tween, Ui, Widget},
};
use quadrille_benches::measure::{cpu_time, median};

const VIEW: View = View::new(1280, 720);
const FRAME: Duration = Duration::from_micros(16_667);
const ROW: [f32; 2] = [300.0, 30.0];

struct Screen {
    scene: Scene,
    ui: Ui,
    nodes: Vec<NodeId>,
}

impl Screen {
    fn new() -> Self {
        Self { scene: Scene::new(), ui: Ui::new(VIEW), nodes: Vec::new() }
    }

    fn list(count: usize, is_virtual: bool) -> Self {
        let mut screen = Self::new();
        let node = screen.scene.add(NodeId::ROOT, Node::group()).unwrap();
        let content = screen.scene.add(node, Node::group()).unwrap();
        let mut pane = Pane::new(content, [ROW[0], 720.0]);
        if is_virtual {
            pane = pane.with_items(Items::measured(count, 25.0));
        }
        screen.ui.set_pane(&mut screen.scene, node, pane).unwrap();
        (0..if is_virtual { 0 } else { count })
            .for_each(|index| screen.add_row(content, index as f32 * ROW[1]));
        screen.send(Input::Move(Vec2::splat(5.0)));
        screen
    }

    fn sprites(is_tweened: bool) -> Self {
        let mut screen = Self::new();
        for index in 0..1000 {
            let sprite = Node::rect([8.0; 2]).with_position(home(index));
            let node = screen.scene.add(NodeId::ROOT, Node::group()).unwrap();
            screen.scene.add(node, sprite).unwrap();
            screen.nodes.push(node);
            if is_tweened {
                screen
                    .ui
                    .play_tween(
                        &mut screen.scene,
                        Tween::position(node, [400.0, 100.0]).with_duration(100.0),
                    )
                    .unwrap();
            }
        }
        screen
    }

    fn add_row(&mut self, parent: NodeId, y: f32) {
        let row = self.scene.add(parent, Node::group().with_position([0.0, y])).unwrap();
        self.scene.add(row, Node::rect(ROW)).unwrap();
        self.ui.set_widget(&mut self.scene, row, Widget::button()).unwrap();
    }

    fn send(&mut self, input: Input) {
        self.ui.send(&mut self.scene, input);
        self.frame();
    }

    fn frame(&mut self) {
        self.ui.advance(&mut self.scene, FRAME);
        while let Some(event) = self.ui.next_event(&mut self.scene) {
            if let Event::ItemShown { item, .. } = event {
                self.add_row(item, 0.0);
            }
        }
    }
}

fn home(index: usize) -> Vec2 {
    Vec2::new((index % 40) as f32, (index / 40) as f32) * 20.0
}

/// Prints the medians of two cases, which take turns. The scene's build is not timed.
fn compare(name: &str, mut screens: [Screen; 2], step: impl Fn(&mut Screen, usize, usize)) {
    let mut times: [Vec<Duration>; 2] = Default::default();
    for frame in 0..2000 {
        for (case, screen) in screens.iter_mut().enumerate() {
            screen.scene.build(VIEW).unwrap();
            times[case].push(cpu_time(|| step(screen, case, frame)).0);
        }
    }
    let [base, measured] = times.map(|times| median(times).as_secs_f64() * 1e6);
    println!("{name:<62} {measured:>7.2} {base:>7.2} {:>6.2}", measured / base);
}

fn main() {
    println!("{:<62} {:>7} {:>7} {:>6}", "a frame, in µs", "case", "beside", "ratio");
    let lists = || [100, 10_000].map(|count| Screen::list(count, false));
    compare("idle, with 10,000 rows, beside reading the clock", lists(), |screen, case, _| {
        if case == 1 {
            screen.frame();
        }
    });
    compare("a pointer move among 10,000 rows, beside 100", lists(), |screen, _, frame| {
        screen.send(Input::Move(Vec2::new(5.0, (frame * 31 % 700) as f32)));
    });
    let lists = [10_000, 1_000_000].map(|count| Screen::list(count, true));
    compare(
        "a notch of the wheel in a million virtual rows, beside 10,000",
        lists,
        |screen, _, _| screen.send(Input::Wheel(Vec2::Y)),
    );
    compare(
        "1,000 tweens, beside their setters",
        [false, true].map(Screen::sprites),
        |screen, case, frame| match case {
            0 => screen.nodes.iter().for_each(|&node| {
                screen.scene.set_position(node, Vec2::new(0.13, 0.03) * frame as f32).unwrap()
            }),
            _ => screen.frame(),
        },
    );
}
