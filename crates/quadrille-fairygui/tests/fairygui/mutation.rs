//! Damaged packages are read, built, driven and drawn, or refused, but never panic or hang.

use std::time::Duration;

use fastrand::Rng;
use quadrille_draw::{View, glam::Vec2};
use quadrille_fairygui::{Error, Input, ObjectId, Ui};

use crate::{
    fixture::*,
    lists::{scroll_bar, tree_cell},
    widgets::{button, combo_box, gauge},
    writer::*,
};

/// A package with something of every kind, in `Main`.
pub(crate) fn everything() -> Package {
    let pane = Some(Pane { vertical_bar: "ui://P/Bar", ..Pane::VERTICAL });
    let rich = TextStyle { is_rich: true, ubb: true, variables: true, auto_size: 2, ..blocks() };
    let flow = ListStyle { layout: 2, pane, selection_controller: Some(0), ..ListStyle::default() };
    let masked = Component::new("Masked", [20, 20])
        .masked(0, false)
        .hit_image("red")
        .transition("t")
        .children([
            Child::new(
                3,
                "star",
                all![4_u8, 1, RED, GREEN, false, 5_i16, 0.0_f32, list([0.5_f32])],
            )
            .at([0, 0, 20, 20]),
            Child::image("art", "sliced").at([0, 0, 20, 20]).related(-1, 24, true),
        ]);
    let main = main_of(
        [200, 120],
        [
            Child::clip("clip", "clip").in_group(2).gear(Gear::new(5, 0, "b", all![true, 1])),
            Child::instance("masked", "Masked")
                .in_group(2)
                .gear(Gear::new(1, 0, "b", [9, 9]))
                .related(0, 19, false),
            Child::group("group", 1, 2).at([0, 0, 20, 20]),
            Child::text("rich", "<b>a</b> {v=b} [img]ui://P/clip[/img] <a href=x>c</a>", rich)
                .at([40, 0, 50, 20]),
            Child::text(
                "digits",
                "12",
                TextStyle { font: "ui://P/digits", auto_size: 1, ..blocks() },
            )
            .moved([100, 0]),
            Child::loader("icon", "ui://P/Masked", 1).at([140, 0, 30, 20]).gear(Gear::new(
                7,
                0,
                "b",
                "ui://P/red",
            )),
            Child::instance("tab", "Item").button(["a", "b"], (0, "b")).moved([0, 30]),
            combo_box("combo").moved([30, 30]),
            Child::instance("slider", "Slider").value(15, 3, 10).moved([70, 30]),
            Child::list("list", "ui://P/Item", flow, ["1", "2", "3", "4", "5"].map(list_item))
                .at([0, 60, 50, 25]),
            Child::list(
                "tree",
                "ui://P/Cell",
                ListStyle { indent: Some(3), ..ListStyle::default() },
                [tree_item("a", 0, true), tree_item("b", 1, false)],
            )
            .at([70, 60, 50, 40]),
        ],
    );
    kit()
        .item(0, "sliced", "", [4, 8], all![1_u8, [1, 1, 2, 6], 16, true])
        .sprite("sliced", [4, 0, 4, 8], false, None)
        .bare_image("turned", [8, 4])
        .sprite("turned", [4, 0, 4, 8], true, None)
        .font("digits", false, 0, &[('1', "red", [0; 7]), ('2', "turned", [0; 7])])
        .clip("clip", [4, 4], 100, &[([0, 0, 4, 4], 0, "red"), ([0, 0, 4, 4], 0, "green")])
        .hit_bitmap("red", 2, 2, &[6])
        .component(masked)
        .component(button("Item", 2))
        .component(button("Combo", 0).extension(13, all![NULL]))
        .component(gauge("Slider", 15, 1, false))
        .component(scroll_bar())
        .component(tree_cell())
        .component(main.controller("c", &["a", "b"]).action(&["b"], "tab", "button", "over"))
}

fn damage(bytes: &mut [u8], rng: &mut Rng) {
    for _ in 0..rng.usize(1..=4) {
        let (at, from) = (rng.usize(..bytes.len() - 4), rng.usize(..bytes.len() - 4));
        match rng.u8(..5) {
            0 => bytes[at] = rng.u8(..),
            1 => bytes[at] = rng.u8(..20),
            2 => bytes[at] ^= 1 << rng.u8(..8),
            3 => bytes[at..at + 4].copy_from_slice(
                &rng.choice([i32::MAX, i32::MIN, -1, 0x7f7f_ffff]).unwrap().to_be_bytes(),
            ),
            _ => bytes.copy_within(from..from + 4, at),
        }
    }
}

/// Any call may be refused, since the object may be of any kind.
fn drive(ui: &mut Ui, root: ObjectId, rng: &mut Rng) -> Result<(), Error> {
    let mut id = root;
    while let Some(&child) = rng.choice(ui.children(id)?).filter(|_| rng.u8(..4) > 0) {
        id = child;
    }
    let point = Vec2::new(rng.f32() * 200.0, rng.f32() * 120.0);
    match rng.u8(..12) {
        0 => ui.handle(Input::Press(point)).map(drop),
        1 => ui.handle(Input::Release(point)).map(drop),
        2 => [Input::Press(point), Input::Release(point), Input::Wheel(Vec2::ONE)]
            .into_iter()
            .try_for_each(|input| ui.handle(input).map(drop)),
        3 => ui.set_size(id, point),
        4 => ui.set_position(id, point),
        5 => ui.set_page(root, "c", rng.usize(..2)),
        6 => ui.set_markup(id, "[img]ui://P/red[/img] a"),
        7 => ui.set_icon(id, "ui://P/Item"),
        8 => ui.add_item(id).or_else(|_| ui.add_item_under(id)).map(drop),
        9 if id != root => ui.remove(id).or_else(|_| ui.raise(id)),
        10 => ui.set_enabled(id, rng.bool()),
        _ => ui.set_value(id, 7.0).or_else(|_| ui.select(id, 1)),
    }
}

#[test]
fn damage_is_survived() {
    let seeds = std::env::var("QUADRILLE_SEEDS").map_or(2000, |seeds| seeds.parse().unwrap());
    let (whole, atlas, mut drawn) = (everything().bytes(), kit_atlas(), 0);
    for seed in 0..seeds {
        let (mut rng, mut bytes) = (Rng::with_seed(seed), whole.clone());
        damage(&mut bytes, &mut rng);
        let files = vec![("P.fui", bytes), ("P_atlas0.png", atlas.clone())];
        let outcome = std::panic::catch_unwind(move || {
            let mut screen = Screen::load(files).ok()?;
            let root = screen.root;
            screen
                .packages()
                .for_each(|package| _ = (package.describe().to_string(), package.characters()));
            for _ in 0..3 {
                (0..8).for_each(|_| _ = drive(&mut screen, root, &mut rng));
                screen.advance(Duration::from_millis(130));
                screen.build(View::new(200, 120)).ok()?;
            }
            Some(())
        });
        drawn += u64::from(outcome.unwrap_or_else(|_| panic!("seed {seed}")).is_some());
    }
    assert!((seeds / 10..seeds * 9 / 10).contains(&drawn), "{drawn} of {seeds} were drawn");
}
