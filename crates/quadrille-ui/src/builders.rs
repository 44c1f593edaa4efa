//! The `with_` methods that only set a field, of the type itself or `in` a part of it.

macro_rules! builders {
    ($($(#[$doc:meta])+ $method:ident($field:ident: $type:ty) $(in $($part:ident).+)?;)+) => {$(
        $(#[$doc])+
        #[must_use]
        pub fn $method(mut self, $field: $type) -> Self {
            self$($(.$part)+)?.$field = $field.into();
            self
        }
    )+};
}
pub(crate) use builders;
