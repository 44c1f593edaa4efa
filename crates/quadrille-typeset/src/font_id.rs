//! The name by which a label asks for a font.

use quadrille_draw::internal::Handle;

/// Names a font of one scene or typesetter. It is never reused, it names none in any other, and the
/// default names none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FontId(pub(crate) Handle);
