//! Windows, pop-ups, menus, tooltips and dragging.

use quadrille_draw::{Rect, View, glam::Vec2};
use quadrille_fairygui::{Action, Direction, Event, FullScreen, Input, ObjectId, Overlay, Ui};

use crate::{
    fixture::*,
    widgets::{button, combo_box},
    writer::*,
};

/// A window of 40×30, whose frame has a close button at its right and a drag area at its left.
pub(crate) fn with_overlays(package: Package) -> Package {
    let parts = [
        Child::new(3, "dragArea", all![0_u8]).at([0, 0, 20, 10]),
        Child::instance("closeButton", "Plain").moved([20, 0]),
        Child::new(3, "contentArea", all![0_u8]).at([2, 10, 36, 18]),
    ];
    let list = Child::list(
        "list",
        "ui://P/Entry",
        ListStyle { resizes: true, pane: Some(Pane::VERTICAL), ..ListStyle::default() },
        [],
    )
    .at([1, 1, 28, 50])
    .related(-1, 24, false);
    package
        .component(button("Plain", 0))
        .component(button("Entry", 2).controller("checked", &["no", "off", "on"]))
        .component(Component::new("Frame", [40, 30]).children(parts))
        .component(Component::new("Window", [40, 30]).children([
            Child::rect("back", [0, 0, 40, 30], BLUE),
            Child::instance("frame", "Frame"),
        ]))
        .component(Component::new("Menu", [30, 52]).child(list))
        .component(
            Component::new("Tip", [30, 14])
                .extension(11, all![])
                .children([Child::rect("back", [0, 0, 30, 14], GREEN), title()]),
        )
}

/// 100×100, with the buttons `top` and `low`, and the combo box `combo`.
fn screen() -> Screen {
    let children = [
        Child::rect("back", [0, 0, 100, 100], WHITE),
        Child::instance("top", "Plain").moved([70, 0]).with(|it| it.tooltip = "hi"),
        Child::instance("low", "Plain").moved([0, 85]),
        combo_box("combo").moved([75, 40]),
    ];
    let combo = button("Combo", 0).extension(13, all!["ui://P/Menu"]);
    let mut screen = Screen::new(
        with_overlays(kit())
            .component(combo)
            .component(main_of([100, 100], children).controller("c", &["a", "b"])),
    );
    screen.set_view(View::new(100, 100)).unwrap();
    screen
}

fn opened(screen: &mut Screen, component: &str, overlay: Overlay) -> ObjectId {
    let id = screen.create(component).unwrap();
    screen.open(id, overlay).unwrap();
    id
}

fn corner(screen: &mut Screen, id: ObjectId) -> [f32; 2] {
    screen.bounds(id).unwrap().min.into()
}

fn menu_of(screen: &mut Screen, count: usize) -> (ObjectId, Vec<ObjectId>) {
    let menu = screen.create("P/Menu").unwrap();
    let list = screen.find(menu, "list").unwrap();
    (menu, (0..count).map(|_| screen.add_item(list).unwrap()).collect())
}

fn navigate(screen: &mut Screen, action: Action) -> Vec<Event> {
    screen.input(Input::Navigate(action))
}

#[test]
fn a_window_is_dragged_raised_closed_and_opened_again() {
    let mut screen = screen();
    let [lower, upper] = [(); 2].map(|()| opened(&mut screen, "P/Window", Overlay::window()));
    screen.center(upper).unwrap();
    assert_eq!(corner(&mut screen, upper), [30.0, 35.0]);
    assert_eq!(
        screen.drag([5.0, 5.0], [25.0, 25.0]),
        [Event::Dragged(lower), Event::DragEnded(lower)]
    );
    assert_eq!(corner(&mut screen, lower), [20.0, 20.0]);
    assert_eq!(screen.hit_test([45.0, 45.0]), Ok(screen.find(lower, "frame").ok()));
    assert!(screen.click([45.0, 25.0]).contains(&Event::Closed(lower)));
    assert_eq!((screen.is_open(lower), screen.pixel(22, 45)), (Ok(false), WHITE));
    screen.open(lower, Overlay::window().with_dismissal(false)).unwrap();
    assert!(screen.click([45.0, 25.0]).contains(&Event::CloseRequested(lower)));
    assert_eq!((screen.is_open(lower), screen.pixel(22, 45)), (Ok(true), BLUE));
    assert_eq!(navigate(&mut screen, Action::Cancel), [Event::CloseRequested(lower)]);
}

#[test]
fn a_modal_shades_and_blocks_the_rest_and_outlives_one_below_it() {
    let mut screen = screen();
    let [lower, upper] = [(); 2].map(|()| opened(&mut screen, "P/Window", Overlay::modal()));
    screen.set_position(upper, [50.0, 60.0]).unwrap();
    assert_eq!(
        [screen.pixel(50, 50), screen.pixel(5, 20), screen.pixel(55, 80)],
        [0x999999ff, 0x000099ff, BLUE]
    );
    screen.close(lower).unwrap();
    screen.wait(0.0);
    assert_eq!((screen.click([75.0, 5.0]), screen.is_open(upper)), (vec![], Ok(true)));
    for direction in [Direction::Up, Direction::Left, Direction::Up] {
        navigate(&mut screen, Action::Move(direction));
        assert_eq!(screen.focus(), screen.find(upper, "frame.closeButton").ok());
    }
    assert!(navigate(&mut screen, Action::Cancel).contains(&Event::Closed(upper)));
    assert_eq!(screen.pixel(50, 50), WHITE);
}

#[test]
fn wait_panes_cover_a_windows_content_or_the_screen() {
    let mut screen = screen();
    let window = opened(&mut screen, "P/Window", Overlay::window());
    let own = screen.show_wait_pane(window, "P/Tip").unwrap();
    assert_eq!(screen.bounds(own), Ok(Rect::new(2.0, 10.0, 36.0, 18.0)));
    screen.close(window).unwrap();
    assert!(!screen.contains(own));
    let global = screen.show_wait_pane(None, "P/Tip").unwrap();
    screen.set_view(View::new(120, 100)).unwrap();
    assert_eq!(
        (screen.size(global), screen.full_screen(global)),
        (Ok(Vec2::new(120.0, 100.0)), Ok(Some(FullScreen::View)))
    );
    screen.wait(0.0);
    assert_eq!(
        (navigate(&mut screen, Action::Cancel), screen.click([75.0, 5.0])),
        (vec![], vec![Event::Clicked(global)])
    );
    screen.remove(global).unwrap();
    assert_eq!(screen.click([75.0, 5.0]), [Event::Clicked(screen.get("top"))]);
}

#[test]
fn a_pop_up_stays_on_screen_and_a_press_outside_closes_it_and_goes_on() {
    let mut screen = screen();
    let (top, low, popup) =
        (screen.get("top"), screen.get("low"), screen.create("P/Window").unwrap());
    for (overlay, expected) in [
        (Overlay::below(top), [50.0, 10.0]),
        (Overlay::below(low), [0.0, 54.0]),
        (Overlay::above(top), [60.0, 0.0]),
        (Overlay::at([90.0, 90.0]), [50.0, 59.0]),
    ] {
        screen.open(popup, overlay).unwrap();
        assert_eq!(corner(&mut screen, popup), expected);
    }
    screen.wait(0.0);
    assert_eq!(screen.input(Input::Press([5.0, 90.0].into())), [Event::Closed(popup)]);
    assert_eq!(screen.input(Input::Release([5.0, 90.0].into())), [Event::Clicked(low)]);
    screen.toggle(popup, Overlay::below(low)).unwrap();
    assert_eq!(screen.is_open(popup), Ok(false), "this press has closed it");
    screen.click([5.0, 90.0]);
    screen.toggle(popup, Overlay::below(low)).unwrap();
    assert_eq!(screen.is_open(popup), Ok(true));
    screen.set_visible(low, false).unwrap();
    assert_eq!(
        screen.click([5.0, 70.0]),
        [Event::Closed(popup), Event::Clicked(screen.get("back"))],
        "it has gone with its owner"
    );
}

#[test]
fn a_combo_box_opens_by_a_press_or_a_gamepad() {
    let mut screen = screen();
    let (combo, nodes) = (screen.get("combo"), screen.scene().node_count());
    screen.click([90.0, 45.0]);
    // Its list is as wide as it is, and as high as two entries.
    assert_eq!(
        [[76, 45], [93, 55], [77, 70], [77, 71], [94, 55]].map(|[x, y]| screen.pixel(x, y)),
        [GREEN, RED, RED, WHITE, WHITE]
    );
    assert!(screen.click([90.0, 65.0]).iter().any(
        |event| matches!(event, &Event::Chosen { combo_box, index: 1, .. } if combo_box == combo)
    ));
    assert_eq!(
        (
            screen.words("combo"),
            screen.page(screen.root, "c"),
            screen.pixel(93, 55),
            screen.focus()
        ),
        ("high".into(), Ok(1), WHITE, Some(combo))
    );
    [[90.0, 45.0]; 2].into_iter().for_each(|point| _ = screen.click(point));
    assert_eq!(screen.pixel(93, 55), WHITE, "a second click closes it");

    screen.set_choices(combo, ["a", "b", "c"]).unwrap();
    [Action::Accept, Action::Move(Direction::Down), Action::Move(Direction::Down), Action::Accept]
        .into_iter()
        .for_each(|action| _ = navigate(&mut screen, action));
    assert_eq!(
        (screen.selection(combo), screen.choice_values(combo), screen.focus()),
        (Ok(vec![2]), Ok(vec![""; 3]), Some(combo))
    );
    navigate(&mut screen, Action::Accept);
    let root = screen.root;
    screen.remove(root).and_then(|()| screen.update()).unwrap();
    assert!(screen.scene().node_count() <= 2 && nodes > 2, "its list goes with it");
}

#[test]
fn a_menu_fits_its_items_flips_checks_and_opens_submenus() {
    let mut screen = screen();
    let [(menu, items), (submenu, subitems)] = [3, 1].map(|count| menu_of(&mut screen, count));
    screen
        .set_submenu(items[2], submenu)
        .and(screen.set_page(subitems[0], "checked", "off"))
        .unwrap();
    screen.open(menu, Overlay::at([10.0, 10.0]).with_menu(true)).unwrap();
    assert_eq!(
        (screen.bounds(menu), screen.submenu(items[2]), screen.is_shown(submenu)),
        (Ok(Rect::new(10.0, 10.0, 30.0, 32.0)), Ok(Some(submenu)), Ok(false))
    );
    for (y, is_open) in [(35.0, true), (15.0, false), (35.0, true)] {
        screen.input(Input::Move([20.0, y].into()));
        screen.wait(0.11);
        assert_eq!(screen.is_open(submenu), Ok(is_open));
    }
    assert_eq!(corner(&mut screen, submenu), [34.0, 26.0]);
    let events = screen.click([50.0, 30.0]);
    assert!(
        events
            .iter()
            .any(|event| matches!(event, &Event::ItemClicked { item, .. } if item == subitems[0]))
    );
    assert_eq!(
        (screen.page(subitems[0], "checked"), screen.is_open(menu), screen.is_open(submenu)),
        (Ok(2), Ok(false), Ok(false))
    );
}

#[test]
fn a_tooltip_appears_beside_the_pointer_in_the_games_label() {
    let mut screen = screen();
    screen.settings_mut().tooltip = "ui://P/Tip".into();
    screen.on("low", |ui, id| ui.set_tooltip(id, "x"));
    assert_eq!(
        ["top", "low", "back"].map(|name| screen.tooltip(screen.get(name)).unwrap()),
        ["hi", "x", ""]
    );
    screen.input(Input::Move([75.0, 5.0].into()));
    screen.wait(0.05);
    assert_eq!(screen.pixel(80, 26), WHITE);
    screen.wait(0.06);
    // It would pass the right edge, so it ends at the pointer's offset.
    assert_eq!(&screen.rows()[30][53..87], "wwggwwwwgwwwwgggggggggggggggggggww");
    screen.input(Input::Move([50.0, 50.0].into()));
    assert_eq!(screen.pixel(80, 26), WHITE);
}

#[test]
fn an_object_is_dragged_within_its_bounds_and_still_clicks() {
    let mut screen = screen();
    let (top, bounds) = (screen.get("top"), Rect::new(40.0, 0.0, 60.0, 50.0));
    screen.set_draggable(top, true).and(screen.set_drag_bounds(top, bounds)).unwrap();
    assert_eq!(screen.drag([75.0, 5.0], [76.0, 5.0]), [Event::Clicked(top)]);
    assert_eq!(
        screen.drag([75.0, 5.0], [10.0, 25.0]),
        [Event::Dragged(top), Event::DragEnded(top)]
    );
    assert_eq!(
        (corner(&mut screen, top), screen.is_draggable(top), screen.drag_bounds(top)),
        ([40.0, 20.0], Ok(true), Ok(Some(bounds)))
    );
}

#[test]
fn a_payload_is_carried_with_its_icon_by_a_pointer_or_a_gamepad() {
    let slots = [
        Child::loader("from", "ui://P/green", 0).at([0, 0, 10, 10]),
        Child::loader("to", "", 0).at([30, 0, 10, 10]),
    ];
    let mut screen = Screen::of(main_of([40, 10], slots));
    let (from, to) = (screen.get("from"), screen.get("to"));
    screen.set_payload(from, 7).and(screen.set_drop_target(to, true)).unwrap();
    assert_eq!((screen.payload(from), screen.is_drop_target(to)), (Ok(Some(7)), Ok(true)));
    let is_drop = |events: Vec<Event>| matches!(events[..], [Event::Dropped { source, target, payload: 7, .. }] if (source, target) == (from, Some(to)));
    screen.input(Input::Press([5.0, 5.0].into()));
    assert!(matches!(
        screen.input(Input::Move([20.0, 5.0].into()))[..],
        [Event::PickedUp { payload: 7, .. }]
    ));
    assert_eq!(screen.pixel(20, 5), GREEN);
    assert!(is_drop(screen.input(Input::Release([35.0, 5.0].into()))));
    assert_eq!(screen.pixel(35, 5), CLEAR);

    screen.on("from", Ui::pick_up);
    navigate(&mut screen, Action::Move(Direction::Right));
    assert!(is_drop(navigate(&mut screen, Action::Accept)));
}

#[test]
fn a_sorting_order_keeps_an_object_on_top() {
    let mut screen = screen();
    let (root, back) = (screen.root, screen.get("back"));
    screen.set_sorting_order(back, 1).and(screen.create_in(root, "P/red")).unwrap();
    assert_eq!([screen.pixel(1, 1), screen.pixel(75, 5)], [WHITE; 2]);
    screen.set_sorting_order(root, 5).unwrap();
    opened(&mut screen, "P/Window", Overlay::window());
    assert_eq!((screen.pixel(5, 20), screen.sorting_order(root)), (WHITE, Ok(5)));
}

#[test]
fn a_centred_window_follows_the_view_until_it_is_moved() {
    let mut screen = screen();
    let window = opened(&mut screen, "P/Window", Overlay::modal());
    screen.center(window).and(screen.set_view(View::new(200, 130))).unwrap();
    assert_eq!(screen.position(window), Ok(Vec2::new(80.0, 50.0)));
    screen.set_pivot_share(window, [0.5; 2]).and(screen.set_size(window, [60.0, 50.0])).unwrap();
    screen.set_view(View::new(260, 250)).unwrap();
    assert_eq!(screen.position(window), Ok(Vec2::splat(100.0)));
    screen.set_position(window, [5.0, 5.0]).and(screen.set_view(View::new(300, 300))).unwrap();
    assert_eq!(screen.position(window), Ok(Vec2::splat(5.0)));
}

#[test]
fn a_window_can_be_made_ahead_and_tells_of_a_transition_that_closing_cuts_short() {
    let show = Transition::new("show", [Key::slide(0.0, -1, [0.0, 9.0], 5.0)]);
    let window = Component::new("Window", [40, 30]).transition(show);
    let mut screen = Screen::new(kit().component(window).component(main_of([9, 9], [])));
    let window = screen.create("P/Window").unwrap();
    screen.close(window).unwrap();
    assert_eq!((screen.wait(0.0), screen.is_shown(window)), (vec![], Ok(false)));

    screen.open(window, Overlay::window()).and(screen.play_transition(window, "show")).unwrap();
    screen.wait(1.0);
    assert_eq!(screen.transition_duration(window, "show"), Ok(5.0));
    assert_eq!(screen.time_to_wake(), Some(std::time::Duration::ZERO));
    screen.close(window).unwrap();
    let events = screen.wait(0.0);
    assert!(
        matches!(&events[..], [Event::Closed(_), Event::TransitionStopped { transition, .. }] if transition == "show"),
        "{events:?}"
    );
    assert_eq!(screen.time_to_wake(), None);
}
