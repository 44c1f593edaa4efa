//! FairyGUI's eases.

use std::f32::consts::{FRAC_PI_2, TAU};

/// How far the back eases overshoot, and the amplitude of the elastic ones.
const OVERSHOOT: f32 = 1.70158;

macro_rules! eases {
    ($($name:ident)+) => {
        /// How a tween speeds up and slows down. `In` starts slowly, `Out` ends slowly, and `InOut`
        /// does both.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[expect(missing_docs, reason = "these are the usual names")]
        pub enum Ease {
            $($name,)+
        }

        impl Ease {
            /// Every ease, in the order in which FairyGUI's packages number them.
            pub const ALL: &[Self] = &[$(Self::$name,)+];
        }
    };
}

eases! {
    Linear
    SineIn SineOut SineInOut
    QuadIn QuadOut QuadInOut
    CubicIn CubicOut CubicInOut
    QuartIn QuartOut QuartInOut
    QuintIn QuintOut QuintInOut
    ExpoIn ExpoOut ExpoInOut
    CircIn CircOut CircInOut
    ElasticIn ElasticOut ElasticInOut
    BackIn BackOut BackInOut
    BounceIn BounceOut BounceInOut
}

impl Ease {
    /// The share of the way at a share of the time. It is exactly 0 and 1 at the ends, and may leave
    /// that range in between.
    #[inline]
    pub fn at(self, time: f32) -> f32 {
        let time = time.clamp(0.0, 1.0);
        match self {
            Self::Linear => time,
            Self::QuadOut => time * (2.0 - time),
            _ if time == 0.0 || time == 1.0 => time,
            _ => self.between_ends(time),
        }
    }

    fn between_ends(self, time: f32) -> f32 {
        let (family, direction) = ((self as u8 - 1) / 3, (self as u8 - 1) % 3);
        let is_both = direction == 2;
        // The elastic eases are not each other's mirror image: their wave keeps its phase.
        let wave = |x: f32| {
            let (period, phase) = (if is_both { 0.45 } else { 0.3 }, OVERSHOOT.recip().asin());
            OVERSHOOT * (TAU * x / period - phase).sin() * (-10.0 * x.abs()).exp2()
        };
        let ease_in = |t: f32| match family {
            0 => 1.0 - (t * FRAC_PI_2).cos(),
            1..=4 => (0..family).fold(t, |power, _| power * t),
            5 => (10.0 * (t - 1.0)).exp2(),
            6 => 1.0 - (1.0 - t * t).sqrt(),
            7 => -wave(t - 1.0),
            8 => {
                let overshoot = if is_both { 1.525 * OVERSHOOT } else { OVERSHOOT };
                t * t * ((overshoot + 1.0) * t - overshoot)
            }
            _ => 1.0 - bounce_out(1.0 - t),
        };
        let ease_out = |t: f32| if family == 7 { 1.0 + wave(t) } else { 1.0 - ease_in(1.0 - t) };
        match direction {
            0 => ease_in(time),
            1 => ease_out(time),
            _ if time < 0.5 => ease_in(2.0 * time) / 2.0,
            _ => (1.0 + ease_out(2.0 * time - 1.0)) / 2.0,
        }
    }
}

/// Four parabolas.
fn bounce_out(time: f32) -> f32 {
    let (center, height) = match 2.75 * time {
        ..1.0 => (0.0, 0.0),
        ..2.0 => (1.5, 0.75),
        ..2.5 => (2.25, 0.9375),
        _ => (2.625, 0.984375),
    };
    (2.75 * time - center).powi(2) + height
}
