//! Each layer alone, with warm caches.

#![expect(clippy::unwrap_used, reason = "a benchmark that fails should stop")]

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use quadrille::{
    Blend, Color, Image, Label, Rect, draw::Material, mesh::Mesh, text::LayoutOptions,
};
use quadrille_batch::{Batcher, Batches, Item, Items, Order};
use quadrille_benches::{
    Nodes, Workload,
    art::Art,
    screen::{Screen, VIEW},
};

fn batch(criterion: &mut Criterion) {
    let layers = [Blend::NORMAL, Blend::ADD, Blend::MULTIPLY].map(|blend| {
        let mut material = Material::default();
        material.state.blend = blend;
        material
    });
    let mut group = criterion.benchmark_group("batch");
    group.throughput(Throughput::Elements(6000));
    for (name, pitch) in [("grid", 32.0), ("pile", 0.5)] {
        let cell = |index: u16| {
            let [x, y] = [index % 50, index / 50].map(|place| f32::from(place) * pitch);
            layers.map(|material| Item::new(material, Rect::new(x, y, 30.0, 30.0)))
        };
        let items = Items::from_iter((0..2000).flat_map(cell));
        let (mut batcher, mut batches) = (Batcher::default(), Batches::default());
        group.bench_function(name, |bencher| {
            bencher.iter(|| batcher.batch(&items, Order::Batched, &mut batches));
        });
    }
}

fn mesh(criterion: &mut Criterion) {
    let ((scene, art), mut mesh) = (Art::in_new_scene().unwrap(), Mesh::default());
    let plate = Image::new(art.atlases[0]).with_size([400.0, 300.0]).with_nine_slice(8.0);
    criterion.bench_function("mesh/nine-slice", |bencher| {
        bencher.iter(|| {
            mesh.clear();
            mesh.push_image(black_box(&plate), scene.draw_list().textures(), None, Color::WHITE)
        });
    });
}

fn text(criterion: &mut Criterion) {
    let (scene, art) = Art::in_new_scene().unwrap();
    let words = "The caravan leaves at dawn, with or without you. ".repeat(20);
    let label =
        Label::new(art.font, &*words).with_layout(LayoutOptions::default().with_width(200.0));
    let mut group = criterion.benchmark_group("text");
    group.throughput(Throughput::Elements(words.len() as u64));
    group.bench_function("wrap", |bencher| bencher.iter(|| scene.measure(&label).unwrap()));
}

/// The changes and the build of each workload, without a renderer.
fn scene(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("scene");
    for workload in Workload::ALL {
        group.bench_function(workload.to_string(), |bencher| {
            let mut screen = Screen::new(workload);
            let add = |(mut scene, art): (_, Art)| {
                let nodes = Nodes::add(&mut scene, &art, &screen).unwrap();
                scene.build(VIEW).unwrap();
                (scene, art, nodes)
            };
            let empty = || Art::in_new_scene().unwrap();
            if workload == Workload::InventoryCold {
                return bencher.iter_batched(empty, add, BatchSize::PerIteration);
            }
            let (mut scene, art, mut nodes) = add(empty());
            // Making a frame is not timed.
            let mut frame = || {
                screen.advance();
                let start = Instant::now();
                nodes.update(&mut scene, &art, &screen).unwrap();
                scene.build(VIEW).unwrap();
                start.elapsed()
            };
            bencher.iter_custom(|frames| (0..frames).map(|_| frame()).sum());
        });
    }
}

criterion_group! {
    name = layers;
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .sample_size(20);
    targets = batch, mesh, text, scene
}
criterion_main!(layers);
