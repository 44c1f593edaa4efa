//! Which frame shows when.

use std::time::Duration;

use quadrille_mesh::{Animation, Sprite};

fn animation(lengths: &[u64]) -> Animation {
    let sprite = Sprite::new(crate::atlas().1, [0.0; 4]);
    Animation::new(lengths.iter().map(|&length| (sprite, Duration::from_millis(length))))
}

/// The frame at each whole millisecond.
fn played(animation: &Animation) -> String {
    (0..14).map(|ms| animation.frame_at(Duration::from_millis(ms)).to_string()).collect()
}

#[test]
fn frames_last_their_own_time_and_loop() {
    assert_eq!(played(&animation(&[1, 3, 0, 1])), "01113011130111");
    assert_eq!(played(&animation(&[1, 1, 1]).with_loops(2)), "01201222222222");
}

#[test]
fn a_swing_does_not_double_its_ends() {
    let swing = animation(&[1; 4]).with_swing(true);
    assert_eq!(played(&swing), "01232101232101");
    assert_eq!(played(&swing.with_loops(1)), "01232100000000");
}

#[test]
fn the_repeat_delay_holds_the_first_frame_in_later_loops() {
    let delayed = animation(&[1; 3]).with_repeat_delay(Duration::from_millis(2));
    assert_eq!(played(&delayed), "01200012000120");
    assert_eq!(played(&delayed.with_loops(2)), "01200012222222");
}

#[test]
fn without_frames_or_time_nothing_goes_wrong() {
    assert_eq!(animation(&[]).with_swing(true).sprite_at(Duration::MAX), None);
    assert_eq!(animation(&[0, 0]).frame_at(Duration::MAX), 0);
}
