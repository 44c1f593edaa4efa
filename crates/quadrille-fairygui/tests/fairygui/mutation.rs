//! Damaged packages are read, built, driven and drawn, or refused, but never panic or hang.

use std::time::Duration;

use fastrand::Rng;
use quadrille_draw::{View, glam::Vec2};
use quadrille_fairygui::{
    Ease, Error, Event, Goal, Input, ObjectId, Overlay, Playback, Translation, Ui,
    widgets::{self, Action, Direction},
};

use crate::{
    fixture::*,
    keys::input,
    lists::{scroll_bar, tree_cell},
    loading::skeleton,
    overlays::with_overlays,
    widgets::{button, combo_box, gauge},
    writer::*,
};

/// A package with something of every kind, in `Main`.
pub(crate) fn everything() -> Package {
    let pane = Some(Pane {
        vertical_bar: "ui://P/Bar",
        bar_display: 2,
        header: "ui://P/Tip",
        ..Pane::VERTICAL
    });
    let rich = TextStyle { is_rich: true, ubb: true, variables: true, auto_size: 2, ..blocks() };
    let flow = ListStyle { layout: 2, pane, selection_controller: Some(0), ..ListStyle::default() };
    let masked = Component::new("Masked", [20, 20])
        .masked(0, false)
        .hit_image("red")
        .transition(
            Transition::new(
                "t",
                [Key::grow(1, [5.0; 2], [20.0; 2]), Key::new(11, 0.0, -1, [2.0_f32, 0.2])],
            )
            .auto_play(-1),
        )
        .sounds(["ui://P/ping"; 2])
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
                .gear(Gear::new(1, 0, "b", [9, 9]).tweened())
                .related(0, 19, false),
            Child::group("group", 1, 2).at([0, 0, 20, 20]),
            Child::text("rich", "<b>a</b> {v=b} [img]ui://P/clip[/img] <a href=x>c</a><input><select><option>d</select>", rich)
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
            input("input", "a", "[a-z]", 5, false).moved([130, 60]).with(|it| it.tooltip = "a"),
            skeleton("hero").at([130, 80, 20, 20]),
        ],
    );
    let keys = [
        Key::slide(0.0, 4, [100.0, 0.0], 0.2).along(&[[0.0, 0.0], [9.0, 9.0]]).labelled("a", "b"),
        Key::play(0.1, 1, "t", 2),
        Key::clip(0.1, 0, true, 1),
        Key::new(4, 0.0, 2, 1.0_f32).to(0.5_f32, 0.3),
        Key::new(9, 0.1, -1, all!["ui://P/ping", 1.0_f32]),
        Key::new(12, 0.2, 1, [0.5_f32; 4]),
        Key::new(14, 0.2, 3, "a"),
        Key::new(15, 0.2, 5, "ui://P/Item"),
    ];
    let main = main.transition(Transition::new("show", keys).options(1));
    with_overlays(kit())
        .sound("ping")
        .item(9, "hero", "hero.skel", [10, 20], all![[5.0_f32, 20.0]])
        .item(0, "sliced", "", [4, 8], all![1_u8, [1, 1, 2, 6], 16, true])
        .variants(&["turned"])
        .sprite("sliced", [4, 0, 4, 8], false, None)
        .bare_image("turned", [8, 4])
        .sprite("turned", [4, 0, 4, 8], true, None)
        .font("digits", false, 0, &[('1', "red", [0; 7]), ('2', "turned", [0; 7])])
        .clip("clip", [4, 4], 100, &[([0, 0, 4, 4], 0, "red"), ([0, 0, 4, 4], 0, "green")])
        .hit_bitmap("red", 2, 2, &[6])
        .component(masked)
        .component(button("Item", 2))
        .component(button("Combo", 0).extension(13, all!["ui://P/Menu"]))
        .component(gauge("Slider", 15, 1, false))
        .component(scroll_bar())
        .component(tree_cell())
        .component(
            main.controller("c", &["a", "b"])
                .action(&["b"], "tab", "button", "over")
                .playing(&["b"], "show"),
        )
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
fn drive(
    ui: &mut Ui,
    root: ObjectId,
    others: &mut Vec<ObjectId>,
    rng: &mut Rng,
) -> Result<(), Error> {
    let mut id = root;
    while let Some(&child) = rng.choice(ui.children(id)?).filter(|_| rng.u8(..4) > 0) {
        id = child;
    }
    let point = Vec2::new(rng.f32() * 200.0, rng.f32() * 120.0);
    match rng.u8(..30) {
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
        11 => ui.play_transition_with(
            root,
            "show",
            Playback::default().with_reverse(rng.bool()).with_start(rng.f32() / 4.0),
        ),
        12 => ui.finish_transition(root, "show").and(ui.set_key_target(root, "show", "a", id)),
        13 if rng.bool() => ui
            .replace_items(id, rng.usize(..9)..rng.usize(..99), rng.usize(..9))
            .and(ui.focus_item(id, rng.usize(..9))),
        13 => ui
            .play_tween(
                id,
                [Goal::Position(point), Goal::Size(point), Goal::Value(3.0)][rng.usize(..3)],
                0.2,
                Ease::BackOut,
            )
            .map(drop),
        14 => ui.find(root, "list").and_then(|list| {
            ui.set_item_count(list, rng.usize(..40)).and(ui.set_looping(list, rng.bool()))
        }),
        15 => ui.exchange_item(id, "P/Masked").map(drop).or_else(|_| ui.scroll_into_view(id)),
        16 | 17 => {
            let overlays = [
                Overlay::window(),
                Overlay::modal(),
                Overlay::below(id),
                Overlay::at(point).with_menu(true),
            ];
            others.push(ui.create(["P/Window", "P/Menu"][rng.usize(..2)])?);
            ui.toggle(others[rng.usize(..others.len())], overlays[rng.usize(..4)])
        }
        18 => rng
            .choice(&*others)
            .map_or(Ok(()), |&other| if rng.bool() { ui.close(other) } else { ui.remove(other) }),
        19 => {
            ui.show_wait_pane(rng.choice(&*others).copied(), "P/Tip").map(|pane| others.push(pane))
        }
        20..=23 => {
            let actions = [
                Action::Next,
                Action::Move(Direction::Down),
                Action::Move(Direction::Right),
                Action::Accept,
                Action::Accept,
                Action::Cancel,
            ];
            ui.handle(Input::Navigate(actions[rng.usize(..6)])).map(drop)
        }
        24 => ui
            .set_focus(id)
            .and(ui.paste("ab"))
            .and(ui.handle(Input::Key([widgets::Key::Escape, widgets::Key::Enter][rng.usize(..2)])))
            .map(drop),
        25 => ui
            .set_draggable(id, rng.bool())
            .and(ui.set_payload(id, rng.bool().then_some(1)))
            .and(ui.set_sorting_order(id, rng.u16(..2))),
        26 | 27 => ui.handle(Input::Move(point)).map(drop),
        28 => ui.set_translation(Translation::default()).and(ui.set_visible(id, rng.bool())),
        _ => ui.set_value(id, 7.0).or_else(|_| ui.select(id, 1)),
    }
}

fn seeds(usual: u64) -> u64 {
    std::env::var("QUADRILLE_SEEDS").map_or(usual, |seeds| seeds.parse().unwrap())
}

/// Returns what stopped a frame.
fn run(bytes: Vec<u8>, frames: usize, mut rng: Rng) -> Result<(), Error> {
    let mut screen = Screen::load(vec![("P.fui", bytes), ("P_atlas0.png", kit_atlas())])?;
    let (root, mut others, settings) = (screen.root, Vec::new(), screen.settings_mut());
    (settings.tooltip, settings.form_combo_box) = ("ui://P/Tip".into(), "ui://P/Combo".into());
    screen
        .packages()
        .for_each(|package| _ = (package.describe().to_string(), package.characters()));
    for _ in 0..frames {
        (0..8).for_each(|_| _ = drive(&mut screen, root, &mut others, &mut rng));
        screen.advance(Duration::from_millis(130));
        while let Some(event) = screen.next_event()? {
            if let Event::ItemShown { item, .. } = event {
                _ = screen.set_size(item, [20.0, rng.f32() * 30.0]);
            }
        }
        screen.build(View::new(200, 120).with_scale(f32::from(rng.u8(1..3))))?;
    }
    Ok(())
}

#[test]
fn damage_is_survived() {
    let (seeds, whole, mut drawn) = (seeds(2000), everything().bytes(), 0);
    for seed in 0..seeds {
        let (mut rng, mut bytes) = (Rng::with_seed(seed), whole.clone());
        damage(&mut bytes, &mut rng);
        let outcome = std::panic::catch_unwind(move || run(bytes, 3, rng));
        drawn += u64::from(outcome.unwrap_or_else(|_| panic!("seed {seed}")).is_ok());
    }
    assert!((seeds / 10..seeds * 9 / 10).contains(&drawn), "{drawn} of {seeds} were drawn");
}

#[test]
fn no_calls_or_input_fail_a_frame_of_a_whole_package() {
    let whole = everything().bytes();
    for seed in 0..seeds(2000) / 5 {
        let outcome = std::panic::catch_unwind(|| run(whole.clone(), 25, Rng::with_seed(seed)));
        assert_eq!(outcome.ok(), Some(Ok(())), "seed {seed}");
    }
}
