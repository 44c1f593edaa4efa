//! The `with_` methods of a struct of options.

macro_rules! builders {
    ($($method:ident($field:ident: $type:ty);)+) => {$(
        #[doc = concat!("Sets [`Self::", stringify!($field), "`].")]
        #[must_use]
        pub fn $method(self, $field: $type) -> Self {
            Self { $field: $field.into(), ..self }
        }
    )+};
}
pub(crate) use builders;
