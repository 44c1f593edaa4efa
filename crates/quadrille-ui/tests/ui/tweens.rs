//! Tweens, sequences, eases and paths.

use std::time::Duration;

use quadrille_ui::{
    Ease, Event, Path, Repeat, Tween,
    draw::{Color, glam::Vec2},
};

use crate::fixture::*;

fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

fn linear(tween: Tween, seconds: f32) -> Tween {
    tween.with_ease(Ease::Linear).with_duration(seconds)
}

/// The values were recorded from FairyGUI's own runtime.
#[test]
fn eases_are_those_of_fairygui() {
    let recorded: Vec<serde_json::Value> =
        serde_json::from_str(include_str!("eases.json")).unwrap();
    assert_eq!(recorded.len(), Ease::ALL.len());
    for entry in recorded {
        let ease = Ease::ALL[entry["id"].as_u64().unwrap() as usize];
        assert_eq!(format!("{ease:?}"), entry["name"]);
        for (step, expected) in entry["values"].as_array().unwrap().iter().enumerate() {
            let found = f64::from(ease.at(step as f32 / 10.0));
            assert!(
                (found - expected.as_f64().unwrap()).abs() < 2e-5,
                "{ease:?} at {step}: {found}"
            );
        }
    }
}

#[test]
fn a_tween_waits_runs_repeats_and_ends_once() {
    let mut screen = Screen::new();
    let node = screen.rect(ROOT, [0, 0, 9, 9]);
    let tween = linear(Tween::rotation(node, 100.0), 1.0)
        .with_delay(0.5)
        .with_repeat(Repeat::Times(2))
        .with_yoyo(true);
    let id = screen.ui.play_tween(&mut screen.scene, tween).unwrap();
    screen.settle();
    assert_eq!(screen.ui.time_to_wake(), Some(millis(500)));
    for (elapsed, degrees) in [(400, 0.0), (350, 25.0), (1000, 75.0)] {
        assert_eq!(
            (screen.wait(millis(elapsed)), screen.scene.rotation(node)),
            (vec![], Ok(degrees))
        );
    }
    assert_eq!(screen.ui.time_to_wake(), Some(Duration::ZERO));
    assert_eq!(
        (screen.wait(millis(9000)), screen.scene.rotation(node)),
        (vec![Event::TweenEnded(id)], Ok(0.0))
    );
    assert_eq!(screen.ui.time_to_wake(), None);
}

#[test]
fn every_property_reaches_its_value() {
    let mut screen = Screen::new();
    let (node, to) = (screen.rect(ROOT, [0, 0, 9, 9]), Vec2::new(3.0, 4.0));
    let pairs = [Tween::size, Tween::scale, Tween::pivot, Tween::skew, Tween::tilt]
        .map(|make| make(node, to));
    let others = Tween::position(node, to)
        .and(Tween::alpha(node, 0.5))
        .and(Tween::blur(node, 2.0))
        .and(Tween::color(node, Color::BLACK));
    let all = pairs
        .into_iter()
        .fold(others, |all, tween| all.and(tween))
        .then(linear(Tween::value(node, 10.0, 20.0), 1.0));
    screen.ui.play_tween(&mut screen.scene, all).unwrap();
    assert!(matches!(screen.wait(millis(800))[..], [Event::Tweened { value: 15.0, .. }]));
    let scene = &screen.scene;
    let found = [
        scene.position(node),
        scene.size(node),
        scene.scale(node),
        scene.pivot(node),
        scene.skew(node),
        scene.tilt(node),
    ];
    assert_eq!(found.map(Result::unwrap), [to; 6]);
    assert_eq!(
        (scene.alpha(node), scene.blur(node), scene.color(node)),
        (Ok(0.5), Ok(2.0), Ok(Color::BLACK))
    );
}

#[test]
fn the_frame_rate_changes_nothing() {
    let after = |step: u64, total: u64| {
        let mut screen = Screen::new();
        let node = screen.rect(ROOT, [0, 0, 9, 9]);
        let there = Tween::position(node, [100.0, 0.0]).with_ease(Ease::BackOut);
        let round = there
            .then(Tween::along(node, Path::new().through([[5.0, 50.0], [-30.0, 9.0]])))
            .with_repeat(Repeat::Forever);
        screen.ui.play_tween(&mut screen.scene, round).unwrap();
        screen
            .ui
            .play_tween(
                &mut screen.scene,
                Tween::position(node, [0.0, 500.0]).with_delay(2.95).with_duration(2.0),
            )
            .unwrap();
        (0..total / step).for_each(|_| _ = screen.wait(millis(step)));
        screen.scene.position(node).unwrap()
    };
    for total in [2100, 4200] {
        assert_eq!([7, 100, 700, total].map(|step| after(step, total)), [after(1, total); 4]);
    }
}

#[test]
fn paths_follow_their_formulas() {
    let bent = Path::new().line_to([30.0, 0.0]).quadratic_to([70.0, 0.0], [30.0, 10.0]);
    // The second span has a quarter of the time.
    assert!(bent.at(0.25).abs_diff_eq(Vec2::new(10.0, 0.0), 1e-4));
    assert!(bent.at(0.875).abs_diff_eq(Vec2::new(50.0, 2.5), 1e-4));
    // Halfway along a Catmull-Rom span lies (-a + 9b + 9c - d) / 16.
    let smooth = Path::new().through([[16.0, 0.0], [16.0, 160.0]]);
    assert!(smooth.at(0.25).abs_diff_eq(Vec2::new(8.0, -10.0), 1e-4));
    assert_eq!([smooth.at(7.0), Path::new().at(0.5)], [Vec2::new(16.0, 160.0), Vec2::ZERO]);
}

#[test]
fn fading_back_in_cancels_the_hiding_that_was_to_follow() {
    let mut screen = Screen::new();
    let node = screen.rect(ROOT, [0, 0, 9, 9]);
    let out = screen
        .ui
        .play_tween(
            &mut screen.scene,
            linear(Tween::alpha(node, 0.0), 1.0).then(Tween::visible(node, false)),
        )
        .unwrap();
    screen.wait(millis(500));
    let back =
        screen.ui.play_tween(&mut screen.scene, linear(Tween::alpha(node, 1.0), 1.0)).unwrap();
    screen.wait(millis(500));
    assert_eq!((screen.scene.alpha(node), screen.ui.is_tween_playing(out)), (Ok(0.75), false));
    assert_eq!(
        (screen.wait(millis(5000)), screen.shows(node)),
        (vec![Event::TweenEnded(back)], true)
    );
}

#[test]
fn tweens_end_with_their_node_and_when_told_to() {
    let mut screen = Screen::new();
    let [spinner, number, stopped, finished] = [(); 4].map(|()| screen.rect(ROOT, [0, 0, 9, 9]));
    let [spin, _, stop, finish] = [
        Tween::rotation(spinner, 360.0).with_repeat(Repeat::Forever).into(),
        Tween::alpha(number, 0.0).then(Tween::remove(number)),
        linear(Tween::alpha(stopped, 0.0), 1.0).into(),
        linear(Tween::alpha(finished, 0.0), 1.0).then(Tween::rotation(finished, 9.0)),
    ]
    .map(|sequence| screen.ui.play_tween(&mut screen.scene, sequence).unwrap());
    screen.wait(millis(500));
    screen.scene.remove(spinner).unwrap();
    screen.ui.stop_tween(stop);
    screen.ui.finish_tween(&mut screen.scene, finish);
    assert_eq!(screen.frames(1), [finish, spin].map(Event::TweenEnded));
    let scene = &screen.scene;
    assert_eq!(
        (
            scene.contains(number),
            scene.alpha(stopped),
            scene.alpha(finished),
            scene.rotation(finished)
        ),
        (false, Ok(0.5), Ok(0.0), Ok(9.0))
    );
    assert_eq!(screen.ui.time_to_wake(), None);
    assert!(screen.ui.play_tween(&mut screen.scene, Tween::size(ROOT, [1.0; 2])).is_err());
}

#[test]
fn endless_tweens_of_no_length_and_long_frames_end() {
    let mut screen = Screen::new();
    let node = screen.rect(ROOT, [0, 0, 9, 9]);
    for seconds in [0.0, f32::NAN, -1.0, 1e-6] {
        let blink = Tween::alpha(node, 0.0).with_duration(seconds);
        let id = screen
            .ui
            .play_tween(&mut screen.scene, blink.clone().then(blink).with_repeat(Repeat::Forever))
            .unwrap();
        screen.wait(Duration::from_secs(86_400));
        assert_eq!(screen.ui.is_tween_playing(id), seconds > 0.0);
    }
}

#[test]
fn a_cubic_path_follows_bernsteins_weights() {
    let path = Path::new().cubic_to([0.0, 80.0], [160.0, 80.0], [160.0, 0.0]);
    // At a quarter, the three points weigh 27, 9 and 1 sixty-fourths.
    assert_eq!(path.at(0.25), Vec2::new(25.0, 45.0));
}
