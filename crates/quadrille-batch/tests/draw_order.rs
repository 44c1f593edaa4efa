//! A retained order under random edits, beside a vector of its pieces and a fresh batching.

use fastrand::Rng;
use quadrille_batch::{
    Batcher, Batches, Item, Items, Order,
    draw::{Color, DrawList, Material, Rect, Texture, View, internal::QuadRef},
    internal::{DrawOrder, Piece, PieceId},
};
use quadrille_draw::internal::Tables;

/// A piece's quads are the records from its number times this on.
const MOST_QUADS: u32 = 64;

#[derive(Clone, Copy)]
struct Known {
    id: PieceId,
    number: u32,
    item: Item,
    quads: u32,
}

struct Screen {
    order: DrawOrder,
    list: DrawList,
    pieces: Vec<Known>,
    materials: Vec<Material>,
    side: f32,
    made: u32,
    random: Rng,
}

impl Screen {
    fn new(seed: u64, pieces: usize) -> Self {
        let (mut list, mut random) = (DrawList::new(View::new(1, 1)), Rng::with_seed(seed));
        let mut materials = vec![Material::default(); random.usize(2..9)];
        for material in &mut materials[1..] {
            material.texture = Some(list.add_texture(Texture::solid(Color::WHITE)));
        }
        let side = (pieces as f32).sqrt() * [15.0, 30.0, 60.0][random.usize(..3)];
        let order = DrawOrder::default();
        let mut screen = Self { order, list, pieces: Vec::new(), materials, side, made: 0, random };
        screen.insert(0, pieces);
        screen.order.commit(&mut screen.list);
        screen
    }

    fn item(&mut self) -> Item {
        let [x, y] = [(); 2].map(|()| self.random.f32() * self.side);
        let most = if self.random.u8(..100) == 0 { self.side / 2.0 } else { 30.0 };
        let [width, height] = [(); 2].map(|()| 1.0 + self.random.f32() * most);
        Item::new(
            self.materials[self.random.usize(..self.materials.len())],
            Rect::new(x, y, width, height),
        )
    }

    fn quads(&mut self) -> u32 {
        if self.random.bool() { 1 } else { self.random.u32(1..=MOST_QUADS) }
    }

    fn insert(&mut self, start: usize, count: usize) {
        for index in start..start + count {
            self.made += 1;
            let (number, item, quads) = (self.made, self.item(), self.quads());
            let after = index.checked_sub(1).map(|before| self.pieces[before].id);
            let id = self.order.insert(after, &piece(number, &item, quads));
            self.pieces.insert(index, Known { id, number, item, quads });
        }
    }

    /// One change to one piece, or now and then to a long run.
    fn edit(&mut self) {
        let start = self.random.usize(..=self.pieces.len());
        let count = if self.random.u8(..60) == 0 {
            self.random.usize(..self.made.min(900) as usize / 6)
        } else {
            1
        };
        let run = start..self.pieces.len().min(start + count);
        match self.random.u8(..6) {
            0 => self.insert(start, count),
            1 => self
                .pieces
                .drain(run)
                .for_each(|old| self.order.remove(old.id, self.list.order_mut())),
            what => run.for_each(|index| {
                let (other, mut known) = (self.item(), self.pieces[index]);
                let step = [(); 2].map(|()| self.random.f32() * 20.0 - 10.0);
                match what {
                    2 => known.item.material = other.material,
                    3 => known.item.bounds = other.bounds,
                    4 => known.item.bounds = known.item.bounds.translated(step.into()),
                    _ => known.quads = self.quads(),
                }
                self.pieces[index] = known;
                let piece = piece(known.number, &known.item, known.quads);
                self.order.update(known.id, &piece, self.list.order_mut());
            }),
        }
    }

    /// Reads the list as a backend would, and compares it with painter's order.
    fn check(&self) {
        let mut drawn_at = vec![None; self.made as usize + 1];
        let mut drawn = Vec::new();
        for draw in self.list.draws() {
            let slots = &self.list.order()[draw.slots().start as usize..draw.slots().end as usize];
            for quad in slots.iter().filter(|&&quad| quad != QuadRef::BLANK) {
                drawn_at[(quad.slot() / MOST_QUADS) as usize]
                    .get_or_insert((drawn.len(), draw.material));
                drawn.push(quad.slot());
            }
        }
        assert_eq!(drawn.len() as u32, self.pieces.iter().map(|known| known.quads).sum());
        let slots: usize = self.list.draws().iter().map(|draw| draw.slots().len()).sum();
        assert!(slots <= drawn.len() * 5 / 4 + 128 * self.list.draws().len(), "too many blanks");
        let mut earlier: Vec<(Rect, usize)> = Vec::new();
        for &Known { number, item, quads, .. } in &self.pieces {
            let Some((at, material)) = drawn_at[number as usize] else {
                panic!("{number} is lost")
            };
            let records = number * MOST_QUADS..number * MOST_QUADS + quads;
            assert!(
                material.covers(&item.material)
                    && records.eq(drawn[at..][..quads as usize].iter().copied())
            );
            assert!(earlier.iter().all(|&(other, its)| its < at || !other.overlaps(item.bounds)));
            earlier.push((item.bounds, at));
        }
    }

    fn fresh_draws(&self, order: Order) -> usize {
        let (items, mut batches) =
            (Items::from_iter(self.pieces.iter().map(|known| known.item)), Batches::default());
        Batcher::default().batch(&items, order, &mut batches);
        batches.materials.len()
    }
}

fn piece(number: u32, item: &Item, quads: u32) -> Piece<'_> {
    let first = QuadRef::rect(number * MOST_QUADS);
    Piece { owner: number, material: &item.material, bounds: item.bounds, first, quads }
}

#[test]
fn random_edits_keep_the_picture_and_the_draws_of_a_fresh_batching() {
    for seed in 0..12 {
        let mut screen = Screen::new(seed, [20, 300, 2000][seed as usize % 3]);
        for step in 1..=10_000 {
            screen.edit();
            if screen.random.bool() || step % 500 == 0 {
                screen.order.commit(&mut screen.list);
            }
            if step % 500 == 0 {
                screen.check();
                let painter = screen.fresh_draws(Order::Painter);
                assert!(screen.list.draws().len() <= painter, "seed {seed}, step {step}");
            }
        }
        let (kept, fresh) = (screen.list.draws().len(), screen.fresh_draws(Order::Batched));
        assert!(kept <= fresh + fresh / 4 + 2, "seed {seed}: {kept} draws, {fresh} when fresh");
    }
}
