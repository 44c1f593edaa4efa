//! The name of a tween.

/// Names a tween or a sequence that was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TweenId(pub(super) u64);
