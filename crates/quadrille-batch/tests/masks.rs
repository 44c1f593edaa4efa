//! The passes of masks, run on one pixel of a simulated stencil buffer.

#![cfg(test)]

use quadrille_batch::MaskLevel;
use quadrille_draw::{ColorMask, Compare, RenderState, Stencil, StencilOp};

fn passes(stencil: Stencil, stored: u8) -> bool {
    match stencil.front.compare {
        Compare::Always => true,
        Compare::Equal => stencil.reference & stencil.read_mask == stored & stencil.read_mask,
        other => panic!("{other:?} is not simulated"),
    }
}

fn draw(state: RenderState, stored: &mut u8) {
    assert_eq!(state.color_mask, ColorMask::NONE);
    if passes(state.stencil, *stored) {
        *stored = match state.stencil.front.pass {
            StencilOp::IncrementClamp => stored.saturating_add(1),
            StencilOp::DecrementClamp => stored.saturating_sub(1),
            other => panic!("{other:?} is not simulated"),
        };
    }
}

#[derive(Clone, Copy, Debug)]
struct Mask {
    is_inverted: bool,
    covers_the_pixel: bool,
}

/// Whether content inside all the masks shows.
fn shows(level: MaskLevel, masks: &[Mask], stored: &mut u8) -> bool {
    let [mask, inner @ ..] = masks else { return passes(level.stencil(), *stored) };
    let plan = level.enter(mask.is_inverted).unwrap();
    if let Some(open) = plan.open {
        draw(open, stored);
    }
    if mask.covers_the_pixel {
        // Twice, as a shape that overlaps itself is drawn.
        draw(plan.shape, stored);
        draw(plan.shape, stored);
    }
    let is_shown = shows(plan.content, inner, stored);
    draw(plan.close, stored);
    is_shown
}

#[test]
fn content_shows_where_every_mask_lets_it_and_the_stencil_is_left_clear() {
    for bits in 0..1 << 8 {
        let masks = [0, 2, 4, 6].map(|shift| Mask {
            is_inverted: bits >> shift & 1 == 1,
            covers_the_pixel: bits >> shift & 2 == 2,
        });
        let expected = masks.iter().all(|mask| mask.covers_the_pixel != mask.is_inverted);
        let mut stored = 0;
        assert_eq!(shows(MaskLevel::UNMASKED, &masks, &mut stored), expected, "{masks:?}");
        assert_eq!(stored, 0, "{masks:?}");
    }
}

#[test]
fn masks_nest_255_deep() {
    let inner = |level: &MaskLevel| Some(level.enter(false).ok()?.content);
    assert_eq!(std::iter::successors(Some(MaskLevel::UNMASKED), inner).skip(1).count(), 255);
    assert!(!MaskLevel::UNMASKED.stencil().is_enabled());
}
