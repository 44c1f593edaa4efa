//! Hovering, clicking and sliding.

use quadrille_fairygui::{
    Event, Input, Ui,
    scene::{Node, NodeId},
    widgets::{self, Key, Widget},
};

use crate::{
    fixture::*,
    widgets::{button, gauge},
    writer::*,
};

const ON: [f32; 2] = [5.0, 5.0];
const OFF: [f32; 2] = [35.0, 5.0];

fn one(component: Component) -> Screen {
    Screen::new(
        kit()
            .component(component)
            .component(main_of([120, 10], [Child::instance("it", "It")]).transparent()),
    )
}

#[test]
fn a_button_shows_hover_and_press_and_reports_a_click() {
    let mut screen = one(button("It", 0));
    let clicked = vec![Event::Clicked(screen.get("it"))];
    for (input, color, events) in [
        (Input::Move(ON.into()), BLUE, vec![]),
        (Input::Press(ON.into()), GREEN, vec![]),
        (Input::Release(ON.into()), BLUE, clicked),
        (Input::Press(ON.into()), GREEN, vec![]),
        (Input::Release(OFF.into()), RED, vec![]),
        (Input::Press(ON.into()), GREEN, vec![]),
        (Input::Leave, RED, vec![]),
        (Input::Release(ON.into()), BLUE, vec![]),
    ] {
        assert_eq!((screen.input(input), screen.pixel(1, 1)), (events, color), "{input:?}");
    }
}

#[test]
fn a_check_button_toggles_and_a_radio_button_stays() {
    for (mode, second) in [(1, Some(false)), (2, None)] {
        let mut screen = one(button("It", mode));
        let it = screen.get("it");
        let toggled = |screen: &mut Screen| match screen.click(ON)[..] {
            [Event::Clicked(id)] if id == it => None,
            [Event::Toggled { button, selected, .. }, Event::Clicked(id)]
                if [button, id] == [it; 2] =>
            {
                Some(selected)
            }
            ref events => panic!("{events:?}"),
        };
        assert_eq!((toggled(&mut screen), screen.pixel(1, 1)), (Some(true), WHITE));
        assert_eq!(toggled(&mut screen), second);
    }
}

#[test]
fn buttons_turn_the_controller_that_they_are_tied_to() {
    for (mode, pages) in [(0, [1, 1]), (1, [1, 0])] {
        let main = main_of([20, 10], [Child::instance("it", "It").button(["", ""], (0, "b"))])
            .controller("c", &["a", "b"]);
        let mut screen = Screen::new(kit().component(button("It", mode)).component(main));
        for page in pages {
            screen.click(ON);
            assert_eq!(screen.page(screen.root, "c"), Ok(page));
        }
    }
}

#[test]
fn down_effects_darken_or_shrink() {
    let pressed = |effect| {
        let mut screen = one(Component::new("It", [20, 10])
            .button(0, effect)
            .child(Child::image("it", "red").at([0, 0, 20, 10])));
        screen.input(Input::Press([10.0, 5.0].into()));
        let pixels = [screen.pixel(4, 5), screen.pixel(5, 5)];
        screen.input(Input::Leave);
        assert_eq!(screen.pixel(0, 0), RED);
        pixels
    };
    assert_eq!([pressed(1), pressed(2)], [[0x800000ff; 2], [CLEAR, RED]]);
}

#[test]
fn a_slider_drags_by_its_grip_and_jumps_to_a_press() {
    let mut screen = one(gauge("It", 15, 2, false));
    let slider = screen.get("it");
    assert_eq!(screen.rect("it.grip")[0], 50.0);
    let events = screen.drag([52.0, 5.0], [72.4, 50.0]);
    assert!(matches!(events[..], [Event::Slid { slider: id, value: 70.0, .. }] if id == slider));
    assert_eq!((screen.rect("it.grip")[0], screen.words("it.title")), (70.0, "70".into()));
    screen.click([25.0, 5.0]);
    assert_eq!(screen.value(slider), Ok(20.0));
    screen.drag([25.0, 5.0], [-500.0, 5.0]);
    assert_eq!(screen.value(slider), Ok(0.0));
}

#[test]
fn pixel_data_decides_where_a_component_is_hit() {
    let shaped = Component::new("It", [4, 4]).hit_image("red");
    let main = main_of([8, 8], [Child::instance("it", "It").at([0, 0, 8, 8])]).transparent();
    let mut screen =
        Screen::new(kit().hit_bitmap("red", 2, 2, &[0b0110]).component(shaped).component(main));
    let hits = [[1.0, 1.0], [5.0, 1.0], [1.0, 5.0], [5.0, 5.0]]
        .map(|at| screen.hit_test(at).unwrap().is_some());
    assert_eq!(hits, [false, true, true, false]);
}

#[test]
fn the_topmost_window_takes_the_pointer() {
    let mut screen = Screen::of(button("Main", 1));
    let (lower, upper) = (screen.root, screen.create("P/Main").unwrap());
    assert_eq!(screen.click(ON).last(), Some(&Event::Clicked(upper)));
    screen.raise(lower).unwrap();
    screen.input(Input::Leave);
    assert_eq!(screen.pixel(1, 1), RED);
    assert_eq!(screen.click(ON).last(), Some(&Event::Clicked(lower)));
}

#[test]
fn what_is_removed_under_the_pointer_is_forgotten() {
    let mut screen = one(gauge("It", 15, 2, false));
    screen.input(Input::Press([52.0, 5.0].into()));
    screen.on("", Ui::remove);
    assert_eq!(screen.input(Input::Release([60.0, 5.0].into())), []);
}

#[test]
fn the_games_own_nodes_block_and_take_the_pointer_beside_a_packages() {
    let mut screen = one(button("It", 0));
    let (widgets, scene) = screen.widgets();
    let own = scene.add(NodeId::ROOT, Node::rect([10.0, 10.0])).unwrap();
    let before = widgets.statistics();
    assert_eq!((screen.click(ON), screen.send(Input::Move(ON.into())).unwrap()), (vec![], true));
    assert_eq!(screen.click([15.0, 5.0]), [Event::Clicked(screen.get("it"))]);
    assert_eq!((screen.click(OFF), screen.send(Input::Move(OFF.into())).unwrap()), (vec![], false));

    let (widgets, scene) = screen.widgets();
    assert!(widgets.statistics().nodes_visited > before.nodes_visited);
    widgets.set_widget(scene, own, Widget::button()).unwrap();
    let is_own_click = |event: &Event| matches!(event, Event::Widget(widgets::Event::Clicked { node, .. }) if *node == own);
    assert!(screen.click(ON).iter().any(is_own_click));
    screen.input(Input::Key(Key::Tab));
    assert_eq!(screen.input(Input::Key(Key::Enter)), [Event::Clicked(screen.get("it"))]);
}

#[test]
fn a_hud_can_let_the_pointer_through_its_empty_space_or_through_all_of_it() {
    let hud = main_of([120, 10], [Child::instance("it", "It")]);
    let mut screen = Screen::new(kit().component(button("It", 0)).component(hud));
    let taken =
        |screen: &mut Screen| [ON, OFF].map(|at| screen.send(Input::Move(at.into())).unwrap());
    assert_eq!(taken(&mut screen), [true, true]);
    screen.on("", |ui, id| ui.set_opaque(id, false));
    assert_eq!(taken(&mut screen), [true, false]);
    screen.on("", |ui, id| ui.set_hittable(id, false).and(ui.set_alpha(id, 0.5)));
    assert_eq!(taken(&mut screen), [false, false]);
}

#[test]
fn each_side_hears_when_the_focus_crosses_between_a_package_and_the_games_widget() {
    let mut screen = one(button("It", 0));
    let it = screen.get("it");
    let (ui, scene) = screen.widgets();
    let own = scene.add(NodeId::ROOT, Node::rect([10.0; 2]).with_position([50.0, 0.0])).unwrap();
    ui.set_widget(scene, own, Widget::button()).unwrap();
    let mut tab = || {
        let mut events = screen.input(Input::Key(Key::Tab));
        events.retain(|event| !matches!(event, Event::Widget(widgets::Event::StateChanged { .. })));
        events
    };
    let own_focus = |node| Event::Widget(widgets::Event::FocusChanged(node));
    assert_eq!(tab(), [Event::FocusChanged(Some(it))]);
    assert_eq!(tab(), [own_focus(Some(own)), Event::FocusChanged(None)]);
    assert_eq!(tab(), [own_focus(None), Event::FocusChanged(Some(it))]);

    screen.set_navigation(false);
    assert_eq!((screen.navigation(), screen.send(Input::Key(Key::Space))), (false, Ok(false)));
    screen.set_focus_shown(false);
    assert!(!screen.is_focus_shown());
}
