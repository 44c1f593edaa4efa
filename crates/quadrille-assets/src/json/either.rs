//! Fields that are either a string or an object.

use std::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer,
    de::{self, IntoDeserializer, MapAccess, Visitor, value::MapAccessDeserializer},
};

/// A value with a short form, which is a string, and a long one, which is an object.
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(untagged, inline, description = ""))]
pub(crate) enum Either<Short, Long> {
    Short(Short),
    Long(Long),
}

// An untagged enum would hide what is wrong inside either form.
impl<'a, Short: Deserialize<'a>, Long: Deserialize<'a>> Deserialize<'a> for Either<Short, Long> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        struct Forms<T>(PhantomData<T>);

        impl<'a, Short: Deserialize<'a>, Long: Deserialize<'a>> Visitor<'a> for Forms<(Short, Long)> {
            type Value = Either<Short, Long>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a string or an object")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
                Short::deserialize(text.into_deserializer()).map(Either::Short)
            }

            fn visit_map<A: MapAccess<'a>>(self, map: A) -> Result<Self::Value, A::Error> {
                Long::deserialize(MapAccessDeserializer::new(map)).map(Either::Long)
            }
        }

        deserializer.deserialize_any(Forms(PhantomData))
    }
}
