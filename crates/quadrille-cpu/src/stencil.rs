//! The stencil test.

use quadrille_draw::{Compare, Stencil, StencilOp};

/// Tests a fragment against `stored`, updates that, and returns whether the fragment passed.
pub(crate) fn test(stencil: &Stencil, faces_front: bool, stored: &mut u8) -> bool {
    let face = if faces_front { stencil.front } else { stencil.back };
    let read = |value: u8| value & stencil.read_mask;
    let passed = holds(face.compare, read(stencil.reference), read(*stored));
    let result = apply(if passed { face.pass } else { face.fail }, stencil.reference, *stored);
    *stored = result & stencil.write_mask | *stored & !stencil.write_mask;
    passed
}

fn holds(compare: Compare, reference: u8, stored: u8) -> bool {
    match compare {
        Compare::Never => false,
        Compare::Less => reference < stored,
        Compare::Equal => reference == stored,
        Compare::LessEqual => reference <= stored,
        Compare::Greater => reference > stored,
        Compare::NotEqual => reference != stored,
        Compare::GreaterEqual => reference >= stored,
        Compare::Always => true,
    }
}

fn apply(op: StencilOp, reference: u8, stored: u8) -> u8 {
    match op {
        StencilOp::Keep => stored,
        StencilOp::Zero => 0,
        StencilOp::Replace => reference,
        StencilOp::IncrementClamp => stored.saturating_add(1),
        StencilOp::DecrementClamp => stored.saturating_sub(1),
        StencilOp::Invert => !stored,
        StencilOp::IncrementWrap => stored.wrapping_add(1),
        StencilOp::DecrementWrap => stored.wrapping_sub(1),
    }
}
