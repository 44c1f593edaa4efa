//! What is true of a draw order after every commit, checked the slow and obvious way.

use quadrille_draw::{
    DrawList, Rect,
    internal::{QuadRef, Tables},
};

use super::assignment::Assignment;
use crate::chunk_tree::Side;

/// The check takes quadratic time, so it leaves out an order with more pieces.
const MOST_CHECKED: usize = 256;

/// Asserts each invariant, and returns true.
pub(super) fn hold(state: &Assignment, list: &DrawList) -> bool {
    let Assignment { sequence, draws, palette, .. } = state;
    if sequence.len() as usize > MOST_CHECKED {
        return true;
    }
    let pieces = || {
        let places = sequence.places_from(sequence.tree().end(Side::Earlier));
        places.map(|place| {
            let rank = state.draw_at(place).map_or(0, |draw| draws.ranks()[draw]);
            (sequence[sequence.at(place)], sequence.tree().summary(place).bounds, rank)
        })
    };

    let mut earlier = [(Rect::NOTHING, 0); MOST_CHECKED];
    for (position, (piece, bounds, rank)) in pieces().enumerate() {
        assert!(rank > 0, "a piece has no draw");
        let material = draws[draws.at(rank)].material;
        assert!(material.covers(&palette[piece.kind]), "a draw cannot show one of its pieces");
        let is_in_order =
            |&(other, its_rank): &(Rect, u32)| its_rank <= rank || !other.overlaps(bounds);
        assert!(
            earlier[..position].iter().all(is_in_order),
            "a piece is drawn under an earlier one"
        );
        earlier[position] = (bounds, rank);
    }

    assert!(list.draws().iter().cloned().eq(state.list()), "the list has old draws");
    for (rank, draw) in (1..).zip(list.draws()) {
        let slots = &list.order()[draw.slots().start as usize..draw.slots().end as usize];
        let drawn = slots.iter().copied().filter(|&quad| quad != QuadRef::BLANK);
        let own = pieces().filter(|&(_, _, its_rank)| its_rank == rank);
        let expected =
            own.flat_map(|(piece, ..)| (0..piece.quads).map(move |quad| piece.first.nth(quad)));
        assert!(!slots.is_empty(), "an empty draw was left open");
        assert!(drawn.eq(expected), "a draw's quads are not its pieces' in painter's order");
    }
    true
}
