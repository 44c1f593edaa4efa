//! The finer rules of FairyGUI's Unity runtime.

use quadrille_assets::Loader;
use quadrille_draw::glam::Vec2;
use quadrille_fairygui::{Edge, Event, Input, Ui};

use crate::{
    fixture::*,
    lists::{scroll_bar, tree_cell},
    widgets::{button, gauge},
    writer::*,
};

/// A component of the generated package `Synth`, with the fixture's font for its text.
fn synth(component: &str) -> Screen {
    let mut screen = Screen::of(main_of([1, 1], []));
    let font = Loader::new()
        .font(
            screen.scene_mut(),
            concat!(env!("CARGO_MANIFEST_DIR"), "/../quadrille-cli/assets/sans.fnt"),
        )
        .unwrap();
    screen.set_default_font(font).unwrap();
    screen
        .load(
            &mut Loader::new(),
            concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/packages/Synth_fui.bytes"),
        )
        .unwrap();
    screen.root = screen.create(&format!("Synth/{component}")).unwrap();
    screen
}

fn text_of(text: &str, size: [i32; 2], style: TextStyle) -> Child {
    Child::text("it", text, style).at([0, 0, size[0], size[1]])
}

#[test]
fn a_member_after_its_group_is_hidden_with_it() {
    let mut screen = synth("EarlyGroup");
    let before = [screen.shows("x"), screen.shows("y")];
    screen.turn("a", "1");
    assert_eq!((before[0], screen.shows("x")), (before[1], screen.shows("y")));
    assert_ne!(before[1], screen.shows("y"));
}

#[test]
fn a_cleared_loader_keeps_its_size_until_it_is_resized() {
    let mut screen = synth("Loader");
    screen.turn("c", "off");
    assert_eq!((screen.rect("l"), screen.rect("f")[0]), ([0.0, 0.0, 100.0, 40.0], 100.0));
    screen.resize("l", [70.0, 70.0]);
    assert_eq!(screen.rect("l")[2..], [50.0, 30.0]);
}

#[test]
fn page_actions_do_not_undo_each_other() {
    let mut screen = synth("Actions");
    screen.turn("a", "1");
    assert_eq!(
        (screen.page(screen.root, "a"), screen.shows("x"), screen.shows("y")),
        (Ok(1), false, true)
    );
    let main = main_of([1, 1], [])
        .controller_at("other", &["x", "y"], all![1_u8, 1_i16])
        .controller("c", &["a", "b"])
        .action(&["b"], "", "other", "~2")
        .action(&["b"], "", "c", "a");
    let mut screen = Screen::of(main);
    screen.turn("c", "b");
    assert_eq!(["other", "c"].map(|name| screen.page(screen.root, name)), [Ok(0), Ok(1)]);
}

#[test]
fn auto_sized_text_keeps_to_its_pivot_until_it_is_set_again() {
    let mut screen = Screen::of(main_of(
        [40, 14],
        [text_of("a", [9, 14], TextStyle { auto_size: 1, ..blocks() })
            .pivot([0.5, 0.0], false)
            .related(-1, 14, false)],
    ));
    screen.resize("", [60.0, 14.0]);
    assert_eq!((screen.rect("it")[2], &screen.rows()[5][10..18]), (29.0, "..wwww.."));
    screen.on("it", |ui, id| ui.set_text(id, "a"));
    assert_eq!(screen.rect("it"), [10.0, 0.0, 9.0, 14.0]);
}

#[test]
fn a_greatest_width_wraps_even_a_single_line() {
    let style = TextStyle { auto_size: 1, single_line: true, ..blocks() };
    let mut screen = Screen::of(main_of(
        [60, 60],
        [text_of("abc def", [9, 14], style).with(|it| it.limits = Some([0, 26, 0, 0]))],
    ));
    assert_eq!(screen.rect("it")[2..], [19.0, 26.0]);
}

#[test]
fn one_line_that_is_only_too_tall_does_not_shrink() {
    let rows = |auto_size| {
        Screen::of(main_of([60, 20], [text_of("ab", [60, 8], TextStyle { auto_size, ..blocks() })]))
            .rows()
    };
    assert_eq!(rows(3), rows(0));
}

#[test]
fn links_have_their_look_in_plain_text_and_style_sheets_show_nothing() {
    let mut screen = Screen::of(main_of(
        [20, 14],
        [text_of("[url=x]a[/url]", [20, 14], TextStyle { ubb: true, ..blocks() })],
    ));
    assert_eq!(screen.pixel(3, 5), 0x3a67ccff);
    let html = "<html><head><style>p{x}</style></head>\n<body>  a <b> b</b> &amp; c </body></html>";
    assert_eq!(
        Screen::of(main_of(
            [1, 1],
            [text_of(html, [60, 60], TextStyle { is_rich: true, ..blocks() })]
        ))
        .words("it"),
        "ab& c"
    );
}

#[test]
fn halves_round_to_even() {
    let mut screen = Screen::new(
        kit()
            .component(gauge("Bar", 14, 2, false))
            .component(main_of([110, 10], [Child::instance("it", "Bar").value(14, 0, 100)])),
    );
    for (value, whole) in [(12.5, 12), (37.5, 38)] {
        screen.on("it", |ui, id| ui.set_value(id, value));
        assert_eq!(
            (screen.words("it.title"), screen.rect("it.bar")[2]),
            (whole.to_string(), whole as f32)
        );
    }
}

#[test]
fn a_click_must_end_near_its_press_and_never_have_been_far() {
    let mut screen = Screen::new(
        kit()
            .component(button("Item", 0))
            .component(main_of([200, 20], [Child::instance("it", "Item")])),
    );
    for (farthest, end, is_click) in
        [(9.0, 9.0, true), (12.0, 12.0, false), (45.0, 3.0, true), (55.0, 3.0, false)]
    {
        let inputs = [
            Input::Press([1.0, 5.0].into()),
            Input::Move([farthest, 5.0].into()),
            Input::Release([end, 5.0].into()),
        ];
        assert_eq!(
            inputs.map(|input| screen.input(input).len()),
            [0, 0, is_click.into()],
            "{farthest}, {end}"
        );
        screen.wait(1.0);
    }
}

#[test]
fn the_margin_of_a_clip_takes_no_pointer() {
    let inner = Component::new("Inner", [20, 20]).margin([5; 4]).clipped();
    let mut screen = Screen::new(
        kit()
            .component(inner)
            .component(main_of([20, 20], [Child::instance("it", "Inner")]).transparent()),
    );
    assert_eq!(
        [screen.hit_test([2.0, 2.0]), screen.hit_test([6.0, 6.0])],
        [Ok(None), Ok(Some(screen.get("it")))]
    );
}

#[test]
fn a_stored_icon_outlasts_a_cells_gears_and_a_double_click_can_expand() {
    let cell =
        tree_cell().child(Child::loader("icon", "ui://P/red", 0).gear(Gear::new(7, 2, "yes", "")));
    let leaf = all![NULL, false, 1_u8, "b", NULL, "ui://P/green", NULL, "b", 0_u16, 0_u16];
    let tree = Child::list(
        "tree",
        "ui://P/Cell",
        ListStyle { indent: Some(3), ..ListStyle::default() },
        [tree_item("a", 0, true), leaf],
    );
    let mut screen = Screen::new(
        kit()
            .component(cell)
            .component(main_of([50, 50], [tree.block(9, all![3, 2_u8]).at([0, 0, 50, 50])])),
    );
    let (folder, leaf) = (screen.get("tree.a"), screen.get("tree.b"));
    assert_eq!(
        (screen.icon(leaf), screen.page(leaf, "expanded")),
        (Ok("ui://P/green".into()), Ok(0))
    );
    for is_open in [true, false] {
        [Input::Press, Input::Release]
            .into_iter()
            .for_each(|input| _ = screen.input(input([10.0, 5.0].into())));
        assert_eq!(screen.is_expanded(folder), Ok(is_open));
    }
}

fn scrolling(pane: Pane, count: usize) -> Screen {
    let style = ListStyle { pane: Some(pane), page_controller: Some(0), ..ListStyle::default() };
    let list = Child::list(
        "list",
        "ui://P/Item",
        style,
        (0..count).map(|index| list_item(&index.to_string())),
    )
    .at([0, 0, 50, 40]);
    let header = Component::new("Header", [9, 9])
        .child(Child::rect("back", [0, 0, 9, 9], GREEN).related(-1, 24, false));
    Screen::new(
        kit()
            .component(button("Item", 0))
            .component(scroll_bar())
            .component(header)
            .component(main_of([50, 40], [list]).controller("c", &["a", "b", "c"])),
    )
}

#[test]
fn scrolling_into_view_shows_one_item_more() {
    let mut screen = scrolling(Pane::VERTICAL, 20);
    for (item, y) in
        [("list.3", 0.0), ("list.4", 20.0), ("list.10", 80.0), ("list.5", 50.0), ("list.19", 160.0)]
    {
        screen.on(item, Ui::scroll_into_view);
        assert_eq!(screen.on("list", Ui::scroll_position).y, y, "{item}");
    }
    screen.on("list", |ui, id| ui.fit_to_items(id, 6));
    assert_eq!(screen.rect("list")[3], 60.0);
}

#[test]
fn a_controller_glides_a_pane_to_its_page_past_the_others() {
    let mut screen = scrolling(Pane { flags: 8, ..Pane::VERTICAL }, 12);
    screen.update().unwrap();
    screen.turn("c", "c");
    screen.wait(0.15);
    // Seven eighths of the way, as the ease is cubic.
    assert_eq!(
        (screen.on("list.0", Ui::bounds).min.y, screen.page(screen.root, "c")),
        (-70.0, Ok(2))
    );
    screen.on("list", |ui, id| ui.glide_to(id, [0.0, 35.0]));
    assert_eq!(
        (screen.on("list", Ui::scroll_position).y, screen.page(screen.root, "c")),
        (40.0, Ok(1))
    );
    assert!(screen.wait(0.4).contains(&Event::ScrollEnded(screen.get("list"))));
}

#[test]
fn a_header_is_as_long_as_the_pull_and_can_be_held_open() {
    let mut screen = scrolling(Pane { header: "ui://P/Header", ..Pane::VERTICAL }, 10);
    let column =
        |screen: &mut Screen| String::from_iter(screen.rows()[..16].iter().map(|row| &row[15..16]));
    let (list, header) =
        (screen.get("list"), screen.on("list", |ui, id| ui.header(id, Edge::Start)).unwrap());
    screen.input(Input::Press([30.0, 5.0].into()));
    screen.input(Input::Move([30.0, 33.0].into()));
    assert_eq!(
        (column(&mut screen), screen.size(header)),
        ("ggggggggggggggrr".into(), Ok(Vec2::new(50.0, 14.0)))
    );
    assert!(matches!(
        screen.input(Input::Release([30.0, 33.0].into()))[..],
        [Event::Pulled { edge: Edge::Start, .. }]
    ));
    for (length, expected) in [(6.0, "ggggggrrrrrrrrrr"), (0.0, "rrrrrrrrrrrrrrrr")] {
        screen.hold_open(list, Edge::Start, length).unwrap();
        screen.wait(1.0);
        assert_eq!(
            (column(&mut screen), screen.held_open(list, Edge::Start)),
            (expected.into(), Ok(length))
        );
    }
}

#[test]
fn an_automatic_bar_lingers_and_fades() {
    let mut screen =
        scrolling(Pane { vertical_bar: "ui://P/Bar", bar_display: 2, ..Pane::VERTICAL }, 10);
    assert_eq!(screen.pixel(48, 2), CLEAR);
    screen.input(Input::Move([5.0, 5.0].into()));
    screen.input(Input::Leave);
    let alphas =
        [0.5, 0.25, 0.25].map(|seconds| (screen.wait(seconds), screen.pixel(48, 2) & 0xff).1);
    assert_eq!(alphas, [255, 64, 0]);
}

#[test]
fn a_click_sounds_as_its_instance_its_component_or_the_game_says() {
    let loud = Component::new("Loud", [10, 10])
        .extension(12, all![0_u8, "ui://P/own", 0.5_f32, 0_u8, 0.0_f32]);
    let settings =
        all![12_u8, [NULL, NULL, NULL, NULL], false, 0, -1_i16, NULL, "ui://P/other", false, false];
    let children = [
        Child::instance("a", "Loud"),
        Child::instance("b", "Loud").block(6, settings).moved([10, 0]),
        Child::instance("c", "Item").moved([20, 0]),
    ];
    let mut screen = Screen::new(
        kit()
            .sound("own")
            .sound("other")
            .sound("usual")
            .component(loud)
            .component(button("Item", 0))
            .component(main_of([40, 10], children)),
    );
    screen.settings_mut().button_sound = "ui://P/usual".into();
    for (x, name, level) in
        [(5.0, "P_own.wav", 0.5), (15.0, "P_other.wav", 0.5), (25.0, "P_usual.wav", 1.0)]
    {
        assert!(
            matches!(&screen.click([x, 5.0])[..], [Event::Sound { file, volume, .. }, Event::Clicked(_)] if file.ends_with(name) && *volume == level)
        );
    }
}

#[test]
fn text_or_a_component_can_be_a_mask() {
    let window = Component::new("Window", [6, 14])
        .margin([0, 0, 2, 0])
        .clipped()
        .child(Child::rect("it", [0, 0, 9, 14], WHITE));
    for mask in [text_of("a", [10, 14], blocks()), Child::instance("it", "Window")] {
        let main =
            main_of([10, 14], [Child::rect("back", [0, 0, 10, 14], RED), mask]).masked(1, false);
        let mut screen = Screen::new(kit().component(window.clone()).component(main));
        assert_eq!((&*screen.rows()[5], screen.warnings().len()), ("..rrrr....", 0));
    }
}

#[test]
fn a_loader_shows_the_error_sign_where_the_designer_asked_for_it() {
    let loader = |x: i32, has_sign: bool| {
        Child::new(
            4,
            "it",
            all!["ui://P/lost", [0_u8; 3], [false; 2], has_sign, true, 0, false, 0_u8, false],
        )
        .at([x, 0, 2, 1])
    };
    let mut screen = Screen::of(main_of([4, 1], [loader(0, true), loader(2, false)]));
    screen.settings_mut().error_sign = "ui://P/red".into();
    screen.root = screen.create("P/Main").unwrap();
    assert_eq!(screen.rows(), ["rr.."]);
    screen.on("it", |ui, id| ui.set_icon(id, ""));
    assert_eq!(screen.rows(), ["...."]);
}
