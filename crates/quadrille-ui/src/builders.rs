//! The `with_` methods that only set a field.

macro_rules! builders {
    ($($(#[$doc:meta])+ $method:ident($field:ident: $type:ty);)+) => {$(
        $(#[$doc])+
        #[must_use]
        pub fn $method(mut self, $field: $type) -> Self {
            self.$field = $field.into();
            self
        }
    )+};
}
pub(crate) use builders;
