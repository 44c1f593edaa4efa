//! Transitions and tweens. The program's tests compare their motion with that of FairyGUI's own runtimes.

use std::time::Duration;

use quadrille_draw::{Color, View, glam::Vec2};
use quadrille_fairygui::{Ease, Error, Event, Goal, KeyValue, Playback, Repeat, Ui};

use crate::{fixture::*, widgets::gauge, writer::*};

/// `Main` has the rectangles `a` and `b`, the clip `clip` and the text `title`.
fn screen_of(transitions: impl IntoIterator<Item = Transition>) -> Screen {
    let children = [
        Child::rect("a", [0, 0, 4, 4], RED),
        Child::rect("b", [0, 10, 4, 4], BLUE),
        Child::clip("clip", "clip"),
        title(),
    ];
    let frames = [([0, 0, 4, 4], 0, "red"); 10];
    let main = transitions.into_iter().fold(main_of([200, 20], children), Component::transition);
    Screen::new(kit().sound("ping").clip("clip", [4, 4], 100, &frames).component(main))
}

fn play(screen: &mut Screen, playback: Playback) {
    screen.on("", |ui, id| ui.play_transition_with(id, "t", playback));
}

/// What came with so much time: labels, `end` and the files of sounds.
fn news(screen: &mut Screen, seconds: f32) -> Vec<String> {
    let name = |event| match event {
        Event::LabelReached { label, .. } => Some(label),
        Event::TransitionEnded { .. } => Some("end".to_owned()),
        Event::Sound { file, volume, .. } => Some(format!("{} {volume}", file.display())),
        _ => None,
    };
    screen.wait(seconds).into_iter().filter_map(name).collect()
}

fn x_after(screen: &mut Screen, seconds: f32) -> f32 {
    screen.wait(seconds);
    (screen.rect("a")[0] * 100.0).round() / 100.0
}

fn slide() -> Transition {
    let keys = [
        Key::slide(0.5, 0, [0.0, 100.0], 1.0).labelled("off", "there"),
        Key::new(9, 0.25, -1, all!["ui://P/ping", 0.5_f32]),
        Key::new(8, 2.0, 1, false).labelled("gone", ""),
    ];
    Transition::new("t", keys)
}

#[test]
fn labels_sounds_and_the_end_come_in_order_at_any_frame_rate() {
    for frames in [1, 7, 300] {
        let mut screen = screen_of([slide()]);
        play(&mut screen, Playback::default().with_repeat(Repeat::Times(2)).with_delay(0.5));
        let all: Vec<_> =
            (0..frames).flat_map(|_| news(&mut screen, 3.5 / frames as f32)).collect();
        assert_eq!(all, ["P_ping.wav 0.5", "off", "there", "gone", "P_ping.wav 0.5", "off"]);
        assert_eq!(x_after(&mut screen, 0.0), 50.0, "no time is lost between rounds");
        assert_eq!(news(&mut screen, 1.0), ["there", "gone", "end"]);
        assert!(!screen.on("", |ui, id| ui.is_transition_playing(id, "t")));
    }
}

#[test]
fn reverse_play_mirrors_the_times_the_values_and_a_path() {
    let mut screen = screen_of([slide()]);
    play(&mut screen, Playback::default().with_reverse(true));
    assert_eq!(x_after(&mut screen, 0.75), 75.0);
    assert_eq!(news(&mut screen, 2.0), ["off", "P_ping.wav 0.5", "end"]);

    let mut screen = screen_of([Transition::new(
        "t",
        [Key::slide(0.0, 0, [10.0, 0.0], 1.0).along(&[[0.0, 0.0], [30.0, 0.0], [30.0, 10.0]])],
    )]);
    play(&mut screen, Playback::default().with_reverse(true));
    assert_eq!(screen.rect("a")[..2], [40.0, 10.0]);
    assert_eq!(x_after(&mut screen, 0.5), 30.0);
}

#[test]
fn a_part_of_a_transition_skips_what_is_before_and_freezes_what_is_after() {
    let mut screen = screen_of([slide()]);
    play(&mut screen, Playback::default().with_start(0.75).with_end(1.25));
    assert_eq!(screen.rect("a")[0], 25.0);
    assert_eq!(news(&mut screen, 5.0), ["end"]);
    assert_eq!((screen.rect("a")[0], screen.shows("b")), (75.0, true));
}

#[test]
fn stopping_leaves_the_values_and_finishing_sets_the_last() {
    let mut screen = screen_of([slide()]);
    play(&mut screen, Playback::default());
    screen.wait(1.0);
    screen.on("", |ui, id| ui.stop_transition(id, "t"));
    assert_eq!(
        (news(&mut screen, 5.0).len(), screen.rect("a")[0], screen.shows("b")),
        (0, 50.0, true)
    );
    play(&mut screen, Playback::default());
    screen.on("", |ui, id| ui.finish_transition(id, "t"));
    assert_eq!(news(&mut screen, 0.0), ["off", "there", "gone", "end"]);
    assert_eq!((screen.rect("a")[0], screen.shows("b")), (100.0, false));
}

#[test]
fn a_pause_and_a_time_scale_reach_nested_transitions_and_clips() {
    let inner = Transition::new(
        "inner",
        [Key::slide(0.0, 0, [0.0, 100.0], 1.0), Key::clip(0.0, 2, true, 0)],
    );
    let mut screen = screen_of([Transition::new("t", [Key::play(0.0, -1, "inner", 1)]), inner]);
    let root = screen.root;
    screen.set_time_scale(root, "t", 2.0).unwrap();
    play(&mut screen, Playback::default());
    assert_eq!((x_after(&mut screen, 0.125), screen.on("clip", |ui, id| ui.frame(id))), (25.0, 2));
    screen.set_transition_paused(root, "t", true).unwrap();
    assert_eq!((x_after(&mut screen, 0.35), screen.on("clip", |ui, id| ui.frame(id))), (25.0, 2));
    assert!(!screen.advance(Duration::ZERO));
    assert_eq!(
        (screen.is_transition_paused(root, "t"), screen.time_scale(root, "t")),
        (Ok(true), Ok(2.0))
    );
    screen.set_transition_paused(root, "t", false).unwrap();
    assert_eq!(x_after(&mut screen, 0.25), 75.0);
    assert_eq!(news(&mut screen, 0.2), ["end"]);
}

#[test]
fn a_shake_dies_away_and_leaves_nothing() {
    let mut screen = screen_of([Transition::new("t", [Key::new(11, 0.0, 0, [8.0_f32, 1.0])])]);
    play(&mut screen, Playback::default());
    let offsets = [(); 7].map(|()| x_after(&mut screen, 0.125));
    assert_eq!(offsets.map(f32::abs), [7.0, 6.0, 5.0, 4.0, 3.0, 2.0, 1.0]);
    assert!(offsets.iter().any(|&x| x < 0.0) && offsets.iter().any(|&x| x > 0.0));
    screen.on("", |ui, id| ui.stop_transition(id, "t"));
    assert_eq!(screen.rect("a")[..2], [0.0; 2]);
}

#[test]
fn keys_are_changed_by_label_in_one_instance() {
    let words = Key::new(14, 0.0, 3, "a").labelled("words", "");
    let mut screen = screen_of([Transition::new(
        "t",
        [Key::slide(0.5, 0, [0.0, 100.0], 1.0).labelled("off", "there"), words],
    )]);
    let (root, b, other) = (screen.root, screen.get("b"), screen.create("P/Main").unwrap());
    screen.set_key_value(root, "t", "there", KeyValue::Pair(Vec2::new(40.0, 0.0))).unwrap();
    screen.set_key_value(root, "t", "words", KeyValue::Text("[b]")).unwrap();
    screen.set_key_duration(root, "t", "off", 2.0).unwrap();
    screen.set_key_target(root, "t", "off", b).unwrap();
    play(&mut screen, Playback::default());
    screen.wait(1.5);
    assert_eq!(
        (screen.rect("a")[0], screen.rect("b")[0], screen.words("title")),
        (0.0, 20.0, "[b]".into())
    );
    assert_eq!(
        (screen.key_time(root, "t", "there"), screen.key_duration(root, "t", "off")),
        (Ok(2.5), Ok(2.0))
    );
    assert_eq!(screen.key_target(root, "t", "there"), Ok(Some(b)));
    assert_eq!(screen.key_value(other, "t", "there"), Ok(KeyValue::Pair(Vec2::new(100.0, 0.0))));
    let errors = [
        screen.set_key_value(root, "t", "off", KeyValue::Number(1.0)),
        screen.set_key_duration(root, "t", "of", 1.0),
        screen.play_transition(root, "u"),
    ];
    assert_eq!(
        errors.map(|error| error.unwrap_err().to_string()),
        [
            "P/Main: the key `off` takes a pair",
            "the transition `t` of P/Main has no label `of`; it has there, off, words",
            "P/Main has no transition `u`; it has t"
        ]
    );
}

#[test]
fn a_filter_key_tweens_the_four_numbers() {
    let mut screen = screen_of([Transition::new(
        "t",
        [Key::new(12, 0.0, 1, [0.0_f32; 4]).to([0.8_f32, 0.0, 0.0, 0.0], 1.0)],
    )]);
    play(&mut screen, Playback::default());
    screen.wait(0.5);
    assert_eq!(screen.pixel(1, 11), 0x6666ffff);
}

#[test]
fn auto_play_begins_each_time_that_a_component_comes_on_stage() {
    for (options, x_off_stage) in [(0, 25.0), (2, 50.0), (4, 100.0)] {
        let auto = Transition::new("t", [Key::slide(0.0, 0, [0.0, 100.0], 1.0)])
            .auto_play(1)
            .options(options);
        let inner = Component::new("Inner", [1, 1])
            .child(Child::rect("a", [7, 0, 1, 1], RED))
            .transition(auto)
            .sounds(["ui://P/ping", "ui://P/pong"]);
        let main =
            main_of([1, 1], [Child::instance("it", "Inner").gear(Gear::display(0, &["on"]))])
                .controller("c", &["off", "on"]);
        let mut screen =
            Screen::new(kit().sound("ping").sound("pong").component(inner).component(main));
        assert_eq!((news(&mut screen, 1.0).len(), screen.rect("it.a")[0]), (0, 7.0));
        screen.turn("c", "on");
        assert_eq!(news(&mut screen, 0.25), ["P_ping.wav 1"]);
        screen.turn("c", "off");
        assert_eq!(news(&mut screen, 0.25), ["P_pong.wav 1"]);
        assert_eq!(screen.rect("it.a")[0], x_off_stage);
        screen.wait(1.0);
        screen.turn("c", "on");
        screen.wait(0.125);
        assert_eq!(screen.rect("it.a")[0], 12.5);
    }
}

#[test]
fn a_page_plays_a_transition_until_it_is_left() {
    let main = main_of([1, 1], [Child::rect("a", [0, 0, 1, 1], RED)])
        .transition(Transition::new("t", [Key::slide(0.0, 0, [0.0, 100.0], 1.0)]));
    let mut screen = Screen::of(main.controller("c", &["a", "b", "c"]).playing(&["b", "c"], "t"));
    screen.turn("c", "b");
    assert_eq!(x_after(&mut screen, 1.25), 25.0);
    screen.turn("c", "c");
    assert_eq!(x_after(&mut screen, 0.25), 50.0, "it is not started anew");
    screen.turn("c", "a");
    assert_eq!(
        (x_after(&mut screen, 0.25), screen.transitions(screen.root)),
        (100.0, Ok(vec!["t"]))
    );
}

#[test]
fn transitions_without_end_are_named_errors() {
    for time in [0.0, 0.5] {
        let mut screen = screen_of([
            Transition::new("t", [Key::play(time, -1, "u", 1)]),
            Transition::new("u", [Key::play(time, -1, "t", 1)]),
        ]);
        let root = screen.root;
        let played = screen.play_transition(root, "t");
        screen.advance(Duration::from_secs(2));
        assert_eq!(
            played.and(screen.update()).unwrap_err().to_string(),
            "P/Main: transitions start each other: t → u → t"
        );
        assert_eq!((screen.update(), screen.is_transition_playing(root, "t")), (Ok(()), Ok(false)));
    }

    let mut screen =
        screen_of([Transition::new("t", [Key::slide(0.0, 0, [0.0, 1.0], 0.0)]).auto_play(-1)]);
    assert_eq!(
        screen.update().unwrap_err().to_string(),
        "P/Main: the transition `t` repeats for ever, and takes no time"
    );
    // One that only sets values has nothing to repeat.
    let mut screen = screen_of([Transition::new("t", [Key::new(8, 0.0, 0, false)]).auto_play(-1)]);
    assert_eq!((screen.update(), screen.shows("a")), (Ok(()), false));
}

/// That is all that the main thread has on Windows.
#[test]
fn the_deepest_nesting_fits_a_stack_of_one_mebibyte() {
    let chain = |length: usize| {
        let link = |at: usize| {
            Transition::new(
                &at.to_string(),
                [Key::play(0.0, -1, &(at + 1).to_string(), 1), Key::slide(0.0, 0, [0.0, 1.0], 1.0)],
            )
        };
        let mut screen = screen_of((0..length).map(link));
        let root = screen.root;
        screen
            .play_transition(root, "0")
            .and_then(|()| screen.set_transition_paused(root, "0", true))
            .and_then(|()| screen.finish_transition(root, "0"))
    };
    let run = move || {
        assert!(matches!(
            [chain(Ui::MAX_DEPTH), chain(Ui::MAX_DEPTH + 1)],
            [Ok(()), Err(Error::TransitionsTooDeep { .. })]
        ))
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(run).unwrap().join().unwrap();
}

#[test]
fn a_year_of_an_endless_transition_passes_in_one_frame() {
    let mut screen =
        screen_of([Transition::new("t", [Key::slide(0.0, 0, [0.0, 100.0], 0.5)]).auto_play(-1)]);
    screen.advance(Duration::from_secs(365 * 86_400));
    assert_eq!(x_after(&mut screen, 0.125), 25.0);
}

#[test]
fn a_playing_transition_causes_no_full_batching() {
    let crowd = (0..400).map(|at| Child::image("still", "red").moved([at % 40 * 5, at / 40 * 5]));
    let keys = [
        Key::slide(0.0, 0, [0.0, 190.0], 1.0),
        Key::new(4, 0.0, 0, 1.0_f32).to(0.2_f32, 1.0),
        Key::new(5, 0.0, 0, 0.0_f32).to(90.0_f32, 1.0),
        Key::grow(1, [4.0, 4.0], [80.0, 40.0]),
    ];
    let main = main_of(
        [200, 50],
        [Child::rect("a", [0, 0, 4, 4], BLUE), Child::image("b", "green")].into_iter().chain(crowd),
    );
    let mut screen =
        Screen::new(kit().component(main.transition(Transition::new("t", keys).auto_play(-1))));
    let mut batchings = || {
        screen.advance(Duration::from_millis(16));
        screen.build(View::new(200, 50)).unwrap();
        screen.scene().build_statistics().full_batchings
    };
    assert_eq!(batchings(), 1);
    (0..150).for_each(|frame| assert_eq!(batchings(), 0, "frame {frame}"));
}

#[test]
fn a_gear_goes_on_from_where_it_is_and_keeps_its_object_shown() {
    let door = Child::rect("a", [0, 0, 1, 1], RED)
        .gear(Gear::new(1, 0, "b", [90, 0]).tweened())
        .gear(Gear::display(0, &["a"]));
    let mut screen = Screen::of(main_of([1, 1], [door]).controller("c", &["a", "b"]));
    screen.turn("c", "b");
    assert_eq!((x_after(&mut screen, 0.2), screen.shows("a")), (60.0, true));
    screen.turn("c", "a");
    assert_eq!(x_after(&mut screen, 0.1), 40.0);
    screen.turn("c", "b");
    assert_eq!(screen.wait(0.31), [Event::GearStopped(screen.get("a"))]);
    assert_eq!((screen.rect("a")[0], screen.shows("a")), (90.0, false));
    screen.settings_mut().tweens_gears = false;
    screen.turn("c", "a");
    assert_eq!(screen.rect("a")[0], 0.0);
}

#[test]
fn code_tweens_a_property_or_a_bar_until_it_sets_that() {
    let main = main_of(
        [110, 10],
        [Child::rect("a", [0, 0, 1, 1], RED), Child::instance("bar", "Bar").value(14, 20, 100)],
    );
    let mut screen = Screen::new(kit().component(gauge("Bar", 14, 2, false)).component(main));
    let (a, bar) = (screen.get("a"), screen.get("bar"));
    let goals = [
        Goal::Position(Vec2::X * 80.0),
        Goal::Size(Vec2::splat(9.0)),
        Goal::Scale(Vec2::splat(5.0)),
        Goal::Rotation(40.0),
        Goal::Alpha(0.0),
        Goal::Color(Color::BLACK),
    ];
    let tweens = goals.map(|goal| screen.play_tween(a, goal, 1.0, Ease::QuadIn).unwrap());
    screen.play_tween(bar, Goal::Value(60.0), 1.0, Ease::Linear).unwrap();
    screen.wait(0.5);
    assert_eq!(
        (screen.position(a), screen.size(a), screen.scale(a)),
        (Ok(Vec2::X * 20.0), Ok(Vec2::splat(3.0)), Ok(Vec2::splat(2.0)))
    );
    assert_eq!(
        (screen.rotation(a), screen.alpha(a), screen.color(a)),
        (Ok(10.0), Ok(0.75), Ok(Color::hex(0xbf0000)))
    );
    assert_eq!(
        (screen.value(bar), screen.words("bar.title"), screen.rect("bar.bar")[2]),
        (Ok(60.0), "40".into(), 40.0)
    );
    screen.set_position(a, [5.0, 0.0]).and(screen.set_value(bar, 10.0)).unwrap();
    let ended = screen.wait(1.0);
    assert_eq!(ended.len(), 5, "setting the position and the value has ended those two");
    assert!(tweens[1..].iter().all(|&tween| ended.contains(&Event::TweenEnded(tween))));
    assert_eq!(
        (screen.position(a), screen.alpha(a), screen.words("bar.title")),
        (Ok(Vec2::X * 5.0), Ok(0.0), "10".into())
    );
}
