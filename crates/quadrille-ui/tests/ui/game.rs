//! A HUD and its dialogs, beside a game that wants input too.

use std::time::Duration;

use quadrille_ui::{
    Action, Anchor, Direction, Ease, Input, Key, Layout, Overlay, Slider, TextBox, Tween, When,
    Widget,
    draw::{View, glam::Vec2},
    scene::{Label, Node, NodeId},
};

use crate::fixture::*;

fn chat_box(screen: &mut Screen) -> NodeId {
    let node = screen.group(ROOT, [0, 500]);
    screen.set(node, Widget::text_box(TextBox::new(Label::new(screen.font, ""), [200.0, 30.0])))
}

fn takes(screen: &mut Screen, input: Input) -> bool {
    screen.send([input]);
    screen.was_taken
}

#[test]
fn without_navigation_only_an_overlay_or_a_text_box_takes_keys() {
    let mut screen = Screen::new();
    let (chat, dialog) = (chat_box(&mut screen), screen.group(ROOT, [300, 0]));
    let ok = screen.button(dialog, [0, 0, 50, 50]);
    screen.ui.set_navigation(false);
    let walking =
        [Input::Stick(Vec2::Y), Input::Key(Key::Arrow(Direction::Up)), Input::Key(Key::Space)];
    assert_eq!(walking.map(|input| takes(&mut screen, input)), [false; 3]);
    assert_eq!((screen.ui.navigation(), screen.ui.focus()), (false, None));

    screen.focus(chat);
    assert!(screen.ui.is_typing() && takes(&mut screen, Input::text("w").next().unwrap()));
    assert_eq!(clicks(&screen.act(Action::Accept)), [chat]);
    screen.key(Key::Escape);
    assert!(!screen.ui.is_typing() && !takes(&mut screen, Input::text("w").next().unwrap()));

    screen.ui.open(&mut screen.scene, dialog, Overlay::modal()).unwrap();
    assert_eq!(clicks(&screen.key(Key::Space)), [ok]);
    assert!(takes(&mut screen, Input::text("w").next().unwrap()));
}

#[test]
fn space_is_the_games_after_a_click_until_the_focus_is_shown() {
    let mut screen = Screen::new();
    let potion = screen.button(ROOT, [0, 0, 50, 50]);
    screen.click(5, 5);
    assert_eq!((clicks(&screen.key(Key::Space)), screen.was_taken), (vec![], false));
    screen.ui.set_focus_shown(true);
    assert_eq!(clicks(&screen.key(Key::Space)), [potion]);
    assert!(screen.ui.is_focus_shown() && screen.is(potion, When::Focused));
}

#[test]
fn a_menu_that_hides_does_not_start_typing_in_the_chat() {
    let mut screen = Screen::new();
    let resume = screen.button(ROOT, [0, 0, 50, 50]);
    chat_box(&mut screen);
    assert_eq!(screen.go(Direction::Down), resume);
    screen.scene.set_visible(resume, false).unwrap();
    screen.settle();
    assert_eq!(screen.ui.focus(), None);
}

#[test]
fn a_dialog_fades_in_and_out_and_takes_no_click_on_its_way_out() {
    let mut screen = Screen::new();
    let dialog = screen.add(ROOT, Node::group().with_visible(false));
    screen.rect(dialog, [0, 0, 800, 600]);
    let quit = screen.button(dialog, [0, 0, 50, 50]);
    let half = Duration::from_millis(500);
    for _ in 0..2 {
        screen.ui.open(&mut screen.scene, dialog, Overlay::modal().with_fade(1.0)).unwrap();
        screen.wait(half);
        assert_eq!(screen.scene.alpha(dialog), Ok(0.75));
        screen.wait(half);
        screen.click(400, 400);
        assert_eq!(screen.ui.focus(), Some(quit), "a click on the shade leaves the focus");
        assert_eq!(clicks(&screen.click(5, 5)), [quit]);

        screen.act(Action::Cancel);
        screen.wait(half);
        assert_eq!((screen.scene.alpha(dialog), clicks(&screen.click(5, 5))), (Ok(0.25), vec![]));
        screen.wait(half);
        assert!(!screen.shows(dialog));
    }
}

#[test]
fn a_pop_up_that_has_faded_is_back_in_its_parent_and_can_be_opened_without_a_fade() {
    for wait in [FRAME, Duration::from_secs(1)] {
        let mut screen = Screen::new();
        let page = screen.group(ROOT, [0, 0]);
        let [owner, list] = [(); 2].map(|()| screen.button(page, [0, 0, 50, 20]));
        for overlay in [Overlay::below(owner).with_fade(0.2), Overlay::below(owner)] {
            screen.ui.open(&mut screen.scene, list, overlay).unwrap();
            screen.wait(Duration::from_secs(1));
            assert_eq!((screen.ui.is_open(list), screen.scene.alpha(list)), (true, Ok(1.0)));
            screen.ui.close(&mut screen.scene, list);
            screen.wait(wait);
        }
        assert_eq!((screen.scene.parent(list), screen.shows(list)), (Ok(Some(page)), false));
    }
}

#[test]
fn a_pop_up_opens_above_its_owner_where_there_is_room() {
    for (y, expected) in [(300, 200), (50, 70)] {
        let mut screen = Screen::new();
        let [owner, picker] =
            [[0, y, 50, 20], [0, 0, 80, 100]].map(|area| screen.button(ROOT, area));
        screen.ui.open(&mut screen.scene, picker, Overlay::above(owner)).unwrap();
        assert_eq!(screen.frame(picker)[1], expected);
    }
}

#[test]
fn a_background_covers_every_pixel_and_its_children_keep_to_the_safe_area() {
    let mut screen = Screen::new();
    screen.ui.set_view(View::new(1280, 800).with_scale(1.5));
    screen.ui.set_safe_area([30.0, 20.0, 0.0, 0.0]);
    let Screen { scene, ui, .. } = &mut screen;
    let hud = ui.add(scene, ROOT, Node::group(), Layout::fill()).unwrap();
    let corner = Layout::new().with_anchors(Anchor::Start(5.0), Anchor::Start(5.0));
    let bar = ui.add(scene, hud, Node::rect([100.0, 10.0]), corner.clone()).unwrap();
    assert_eq!((ui.layout(bar), ui.safe_area().min), (Some(&corner), Vec2::new(30.0, 20.0)));
    ui.update_layout(scene);
    assert_eq!(scene.position(bar), Ok(Vec2::new(35.0, 25.0)));
    // 1280 and 800 pixels are 853⅓ and 533⅓ units.
    assert_eq!(screen.frame(hud), [0, 0, 854, 534]);
}

#[test]
fn a_window_that_slides_in_during_a_resize_ends_at_its_anchors() {
    let mut screen = Screen::new();
    let window = screen.rect(ROOT, [0, 0, 100, 100]);
    screen.lay(window, Layout::new().with_anchors(Anchor::Center(0.0), Anchor::Center(0.0)));
    screen.settle();
    screen.scene.set_position(window, [350.0, 50.0]).unwrap();
    let slide = Tween::position(window, [350.0, 250.0]).with_ease(Ease::Linear).with_duration(1.0);
    screen.ui.play_tween(&mut screen.scene, slide.with_delay(0.5)).unwrap();
    screen.ui.set_view(View::new(900, 700));
    assert_eq!(screen.frame(window), [400, 100, 100, 100]);
    screen.wait(Duration::from_millis(1000));
    screen.ui.set_view(View::new(1000, 1000));
    assert_eq!(screen.frame(window), [450, 350, 100, 100]);
    screen.wait(Duration::from_millis(500));
    assert_eq!(screen.frame(window), [450, 450, 100, 100]);
}

#[test]
fn code_sets_a_slider_whose_grip_rides_the_middle_of_the_track() {
    let mut screen = Screen::new();
    let track = screen.group(ROOT, [0, 100]);
    let grip = screen.rect(track, [0, 0, 22, 22]);
    screen.set(track, Widget::slider(Slider::new([122.0, 10.0], 0.0..=10.0, 0.0).with_grip(grip)));
    screen.ui.set_value(track, 5.0).and(screen.ui.set_enabled(track, false)).unwrap();
    assert_eq!((screen.frame(grip), screen.ui.is_enabled(track)), ([50, 94, 22, 22], Ok(false)));
}

#[test]
fn code_changes_what_a_slot_carries() {
    let mut screen = Screen::new();
    let slot = screen.button(ROOT, [0, 0, 50, 50]);
    assert!(screen.ui.pick_up(&mut screen.scene, slot).is_err());
    screen.ui.set_payload(slot, 7).and(screen.ui.pick_up(&mut screen.scene, slot)).unwrap();
    assert!(has!(screen.settle(), quadrille_ui::Event::PickedUp { payload: 7, .. }));
}

#[test]
fn the_focus_passes_over_what_cannot_have_it_and_a_spinner_keeps_its_axis() {
    let mut screen = Screen::new();
    let widgets = [
        Widget::button().with_focusable(false),
        Widget::button().with_enabled(false),
        Widget::button().with_steps(quadrille_ui::Axis::Vertical),
        Widget::button(),
    ];
    let nodes = Vec::from_iter(
        (0..).zip(widgets).map(|(row, widget)| screen.widget(ROOT, [0, row * 50, 50, 50], widget)),
    );
    assert_eq!(screen.go(Direction::Down), nodes[2]);
    let events = screen.act(Action::Move(Direction::Down));
    assert!(has!(events, quadrille_ui::Event::Stepped { direction: Direction::Down, .. }));
    assert_eq!(screen.ui.focus(), Some(nodes[2]));
}

#[test]
fn a_strict_click_must_end_near_its_press() {
    for (is_strict, count) in [(false, 1), (true, 0)] {
        let mut screen = Screen::new();
        screen.widget(ROOT, [0, 0, 200, 50], Widget::button().with_strict_click(is_strict));
        assert_eq!(clicks(&screen.send([press(5, 5), release(16, 5)])).len(), count);
    }
}

#[test]
fn a_text_box_has_the_colours_that_it_was_given() {
    use quadrille_ui::draw::Color;
    let (mut screen, [prompt, selection]) = (Screen::new(), [0x102030, 0x405060].map(Color::hex));
    let design = TextBox::new(Label::new(screen.font, ""), [200.0, 30.0]).with_prompt("Name");
    let node = screen.group(ROOT, [0, 0]);
    screen.set(
        node,
        Widget::text_box(design.with_prompt_color(prompt).with_selection_color(selection)),
    );
    let shown = |screen: &mut Screen| {
        screen.settle();
        let colors = Vec::from_iter(
            screen.scene.pieces().map(|(node, _)| screen.scene.color(node).unwrap()),
        );
        [prompt, selection].map(|color| colors.contains(&color))
    };
    assert_eq!(shown(&mut screen), [true, false]);
    screen.focus(node);
    screen.ui.set_text(node, "Ada").and(screen.ui.set_text_selection(node, 0..2)).unwrap();
    assert_eq!(shown(&mut screen), [false, true]);
}
