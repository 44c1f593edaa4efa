//! The batcher against a brute-force check of its promise, and on layouts with a known best.

use quadrille_batch::{Batcher, Batches, Item, Items, Order};
use quadrille_draw::{Color, Material, Rect, Texture, Textures};

/// Materials with distinct textures, and last a solid one that goes with any of them.
fn materials(textured: usize) -> Vec<Material> {
    let mut textures = Textures::default();
    let mut all = vec![Material::default(); textured + 1];
    for material in &mut all[..textured] {
        material.texture = Some(textures.add(Texture::solid(Color::WHITE)));
    }
    all
}

fn draws(items: &[Item], order: Order) -> usize {
    let mut batches = Batches::default();
    Batcher::default().batch(&items.iter().copied().collect(), order, &mut batches);
    batches.materials.len()
}

#[test]
fn overlapping_items_keep_their_order_and_draws_never_increase() {
    let (mut batcher, mut batches) = (Batcher::default(), Batches::default());
    for seed in 0..600 {
        let mut random = fastrand::Rng::with_seed(seed);
        let materials = materials([2, 5, 100][seed as usize % 3]);
        let largest = random.u32(2..200);
        let mut item = || {
            let rect = [200, 200, largest, largest].map(|most| random.u32(1..most) as f32);
            Item::new(materials[random.usize(..materials.len())], rect.into())
        };
        let items: Vec<_> = (0..seed).map(|_| item()).collect();

        batcher.batch(&items.iter().copied().collect(), Order::Batched, &mut batches);
        let draw = &batches.draw_of_items;
        for (later, item) in items.iter().enumerate() {
            assert!(batches.materials[draw[later] as usize].covers(&item.material));
            for earlier in (0..later).filter(|&earlier| items[earlier].bounds.overlaps(item.bounds))
            {
                assert!(draw[earlier] <= draw[later], "seed {seed}: {later} passed {earlier}");
            }
        }
        assert!(batches.materials.len() <= draws(&items, Order::Painter), "seed {seed}");
    }
}

#[test]
fn an_inventory_takes_a_draw_per_texture_in_any_order_of_cells() {
    let materials = materials(5);
    let mut cells: Vec<usize> = (0..2000).collect();
    for _ in 0..2 {
        let cell = |&index: &usize| {
            let rect =
                Rect::new((index % 50) as f32 * 38.0, (index / 50) as f32 * 27.0, 38.0, 27.0);
            [0, 1 + index % 3, 4].map(|material| Item::new(materials[material], rect))
        };
        let items: Vec<_> = cells.iter().flat_map(cell).collect();
        assert_eq!((draws(&items, Order::Painter), draws(&items, Order::Batched)), (6000, 5));
        fastrand::Rng::with_seed(1).shuffle(&mut cells);
    }
}

#[test]
fn the_row_that_fairygui_makes_worse_stays_at_three_draws() {
    let materials = materials(3);
    let row = [(0, 0.0), (1, 20.0), (2, 0.0), (2, 20.0)];
    let items = row.map(|(key, x)| Item::new(materials[key], Rect::new(x, 0.0, 10.0, 10.0)));
    assert_eq!(draws(&items, Order::Batched), 3);
}

#[test]
fn bounds_without_area_or_end_are_survived() {
    let materials = materials(2);
    for odd in [Rect::NOTHING, Rect::EVERYTHING, Rect::new(f32::NAN, 0.0, 1.0, 1.0)] {
        let items = [0, 1, 0, 1].map(|key| Item::new(materials[key], odd));
        assert_eq!(draws(&items, Order::Batched), if odd.is_empty() { 0 } else { 4 });
    }
}

#[test]
fn edited_items_batch_like_the_list_that_they_have_become() {
    let materials = materials(2);
    let item =
        |material: usize, x: f32| Item::new(materials[material], Rect::new(x, 0.0, 10.0, 10.0));
    let mut items = Items::default();
    for material in [0, 1, 0, 1] {
        items.push(&item(material, 0.0));
    }
    let draws_of = |items: &Items| {
        let mut batches = Batches::default();
        Batcher::default().batch(items, Order::Batched, &mut batches);
        batches.draw_of_items
    };
    assert_eq!(draws_of(&items), [0, 1, 2, 3]);

    items.truncate(3);
    items.set(2, &item(1, 50.0));
    items.set(3, &item(0, 70.0));
    assert_eq!(items.bounds(), [0.0, 0.0, 50.0].map(|x| Rect::new(x, 0.0, 10.0, 10.0)));
    assert_eq!(draws_of(&items), [0, 1, 1]);
}
