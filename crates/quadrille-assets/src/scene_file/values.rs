//! The small values that many fields share.

use quadrille_draw::Color;
use serde::Deserialize;

use crate::json::suggest;

/// `#rrggbb` or `#rrggbbaa`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Hex(pub(super) Color);

impl TryFrom<String> for Hex {
    type Error = quadrille_draw::ParseColorError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse().map(Self)
    }
}

/// A whole number in a range. Many generators write it as `3.0`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Whole<const MIN: u32, const MAX: u32>(pub(super) u32);

impl<const MIN: u32, const MAX: u32> TryFrom<f64> for Whole<MIN, MAX> {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let is_valid = number.fract() == 0.0 && (MIN.into()..=MAX.into()).contains(&number);
        let refusal = || format!("{number} is not a whole number from {MIN} to {MAX}");
        is_valid.then_some(Self(number as u32)).ok_or_else(refusal)
    }
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(try_from = "f32")]
pub(super) struct Positive(pub(super) f32);

impl TryFrom<f32> for Positive {
    type Error = String;

    fn try_from(number: f32) -> Result<Self, String> {
        if number > 0.0 { Ok(Self(number)) } else { Err(format!("{number} is not above 0")) }
    }
}

/// Exactly `N` numbers.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Vec<f32>")]
pub(super) struct Numbers<const N: usize>(pub(super) [f32; N]);

impl<const N: usize> TryFrom<Vec<f32>> for Numbers<N> {
    type Error = String;

    fn try_from(numbers: Vec<f32>) -> Result<Self, String> {
        let count = numbers.len();
        numbers.try_into().map(Self).map_err(|_| format!("expected {N} numbers, found {count}"))
    }
}

/// Declares an enum of names as the file spells them, and its conversion to a library's type.
macro_rules! names {
    ($name:ident for $type:ty { $($variant:ident $(= $value:ident)?),+ $(,)? }) => {
        #[derive(Clone, Copy, serde::Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(rename_all = "snake_case")]
        pub(super) enum $name { $($variant),+ }

        impl From<$name> for $type {
            fn from(name: $name) -> Self {
                match name { $($name::$variant => names!(@value $variant $($value)?)),+ }
            }
        }
    };
    (@value $variant:ident) => { Self::$variant };
    (@value $variant:ident $value:ident) => { Self::$value };
}
pub(super) use names;

/// Applies a builder method if its field was given.
pub(super) trait Optionally: Sized {
    fn with<T>(self, field: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match field {
            Some(value) => set(self, value),
            None => self,
        }
    }
}

impl<T> Optionally for T {}

/// Things that the file defines under names.
pub(super) type Named<T> = std::collections::BTreeMap<String, T>;

/// What `name` stands for, or why it stands for nothing.
pub(super) fn look_up<'a, T>(
    all: &'a Named<T>,
    name: &str,
    section: &str,
) -> Result<&'a T, String> {
    let advice = || suggest(name, all.keys().map(String::as_str));
    all.get(name).ok_or_else(|| format!("`{section}` has no `{name}`{}", advice()))
}
