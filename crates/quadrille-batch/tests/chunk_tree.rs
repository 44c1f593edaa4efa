//! The chunk tree beside a vector.

use fastrand::Rng;
use quadrille_batch::internal::{ChunkTree, Refresh, Side, Step};

/// Sums the members' values, and counts its visits.
struct Sum<'a>(&'a [u64], usize);

impl Refresh<u64> for Sum<'_> {
    fn join(&self, earlier: u64, later: u64) -> u64 {
        earlier + later
    }

    fn wants(&mut self, _: &u64) -> bool {
        false
    }

    fn visit(&mut self, member: u32, summary: &mut u64) -> bool {
        *summary = self.0[member as usize];
        self.1 += 1;
        true
    }
}

#[test]
fn it_keeps_the_order_and_the_sums_that_a_vector_would() {
    let (mut tree, mut random) = (ChunkTree::<u64>::default(), Rng::with_seed(1));
    let (mut model, mut chunks, mut values) = (Vec::<u32>::new(), Vec::new(), Vec::new());
    for step in 0..60_000 {
        // It grows to thousands and shrinks to nothing, at either end and in the middle.
        let grows =
            model.is_empty() || random.u8(..10) < if step / 10_000 % 2 == 0 { 8 } else { 1 };
        let index = [0, model.len(), random.usize(..=model.len())][step / 700 % 3];
        let place_of = |member: u32, chunks: &[u32]| tree.find(chunks[member as usize], member);
        if grows {
            let after = index.checked_sub(1).map(|before| place_of(model[before], &chunks));
            let member = values.len() as u32;
            let place = tree.insert(after, member, |other, chunk| chunks[other as usize] = chunk);
            tree.invalidate(place);
            chunks.push(place.chunk());
            values.push(random.u64(..1000));
            model.insert(index, member);
        } else {
            let place = place_of(model.remove(index.min(model.len() - 1)), &chunks);
            tree.remove(place, |other, chunk| chunks[other as usize] = chunk);
        }
        if step % 37 == 0 && !model.is_empty() {
            let mut sum = Sum(&values, 0);
            assert_eq!(
                tree.refresh(&mut sum),
                model.iter().map(|&member| values[member as usize]).sum()
            );
            assert!(sum.1 <= 37, "only new members are visited");
            assert!(tree.members().rev().eq(model.iter().rev().copied()));

            let [one, other] = [(); 2].map(|()| random.u32(..model.len() as u32));
            let places = [one, other].map(|position| tree.nth(position).unwrap());
            assert_eq!(tree.member(places[0]), model[one as usize]);
            assert_eq!(tree.position(places[0]), one);
            assert_eq!(tree.precedes(places[0], places[1]), one < other);
            let mut later = Vec::new();
            tree.search(Some(places[0]), Side::Later, |entry| {
                later.extend(entry.member);
                Step::Enter
            });
            assert_eq!(later, model[one as usize + 1..]);
        }
    }
}
