//! What a package's list of 10,000 ordinary items costs, beside 200 labels that all change.

#![expect(clippy::print_stdout, clippy::unwrap_used, reason = "a benchmark is a program")]

use std::time::Duration;

use quadrille::{
    Label, LayoutOptions, Loader, Node, NodeId, View,
    fairygui::{Input, ObjectId, Ui},
    glam::Vec2,
};
use quadrille_benches::measure::{cpu_time, median};

const VIEW: View = View::new(1920, 1080);
const PACKAGE: &[u8] = include_bytes!("../../tests/packages/P.fui");
const ATLAS: &[u8] = include_bytes!("../../tests/scenes/conformance/assets/blocks.png");

/// The median of a frame's changes and its build, in µs.
fn time(ui: &mut Ui, mut step: impl FnMut(&mut Ui, usize)) -> f64 {
    let frame = |frame| {
        cpu_time(|| {
            step(ui, frame);
            ui.build(VIEW).unwrap();
        })
        .0
    };
    median((0..500).map(frame)).as_secs_f64() * 1e6
}

fn labels() -> f64 {
    let (mut ui, mut loader) =
        (Ui::new(), Loader::with_reader(|_| Ok(epaint_default_fonts::UBUNTU_LIGHT.into())));
    let font = loader.font(ui.scene_mut(), "font.ttf").unwrap();
    let label = Label::new(font, "88888").with_layout(LayoutOptions::default().with_size(24.0));
    let place = |index: usize| Vec2::new((index % 20) as f32, (index / 20) as f32) * 90.0;
    let nodes = Vec::from_iter((0..200).map(|index| {
        ui.scene_mut()
            .add(NodeId::ROOT, Node::text(label.clone()).with_position(place(index)))
            .unwrap()
    }));
    let texts = Vec::from_iter((10_000..100_000).map(|number| number.to_string()));
    time(&mut ui, |ui, frame| {
        for (index, &node) in nodes.iter().enumerate() {
            ui.scene_mut()
                .set_text(node, &texts[(frame * 200 + index) * 7919 % texts.len()])
                .unwrap();
        }
    })
}

fn append(ui: &mut Ui, list: ObjectId, index: usize) {
    ui.add_item(list).and_then(|item| ui.set_text(item, &index.to_string())).unwrap();
}

fn main() {
    let (mut ui, beside) = (Ui::new(), labels());
    let file = |path: &std::path::Path| match path.to_str() {
        Some("P.fui") => Ok(PACKAGE.into()),
        Some("P_atlas0.png") => Ok(ATLAS.into()),
        _ => Err(std::io::ErrorKind::NotFound.into()),
    };
    ui.load(&mut Loader::with_reader(file), "P.fui").unwrap();
    ui.settings_mut().auto_plays = false;
    let main = ui.create("P/Main").unwrap();
    let list = ui.find(main, "list").unwrap();
    ui.set_size(list, [400.0, 600.0]).unwrap();
    (0..10_000).for_each(|index| append(&mut ui, list, index));

    println!("{:<24} {:>7} {:>7} {:>6}", "a frame, in µs", "case", "labels", "ratio");
    let report = |name: &str, time: f64| {
        println!("{name:<24} {time:>7.1} {beside:>7.1} {:>6.3}", time / beside)
    };
    report("idle", time(&mut ui, |ui, _| _ = ui.advance(Duration::from_millis(16))));
    report(
        "a pointer move",
        time(&mut ui, |ui, frame| {
            _ = ui.handle(Input::Move(Vec2::new(210.0, (130 + frame * 31 % 500) as f32))).unwrap()
        }),
    );
    report("appending an item", time(&mut ui, |ui, frame| append(ui, list, frame)));
}
