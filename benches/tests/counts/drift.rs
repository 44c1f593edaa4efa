//! The draws of a scene after many edits, beside those of a full batching.

use anyhow::Result;
use fastrand::Rng;
use quadrille::{Label, Node, NodeId, Scene, glam::Vec2, scene::Order};
use quadrille_benches::{
    Nodes,
    art::{Art, Sprite},
    screen::{Screen, VIEW},
};

pub(crate) fn ten_thousand_edits_leave_about_the_draws_of_a_fresh_scene() -> Result<()> {
    for seed in 0..9 {
        let (mut scene, art) = Art::in_new_scene()?;
        let rows = [1, 6, 40][seed as usize % 3];
        let nodes = Nodes::add(&mut scene, &art, &Screen::inventory(rows))?;
        let area = Vec2::new(1900.0, 27.0 * f32::from(rows));
        let (random, cells) = (Rng::with_seed(seed), nodes.widgets);
        let mut editor = Editor { scene, art, random, area, cells, loose: Vec::new() };
        for _ in 0..10_000 {
            editor.edit()?;
            editor.scene.build(VIEW)?;
        }

        let kept = editor.scene.draw_list().draws().len();
        let [painter, fresh] = [Order::Painter, Order::Batched].map(|order| {
            editor.scene.set_order(order);
            editor.scene.build(VIEW).map(|list| list.draws().len())
        });
        let (painter, fresh) = (painter?, fresh?);
        assert!(fresh > 10, "seed {seed} has left an easy scene");
        assert!(
            kept <= painter.min(fresh + fresh / 4 + 2),
            "seed {seed}: {kept} draws for {fresh}"
        );
    }
    Ok(())
}

struct Editor {
    scene: Scene,
    art: Art,
    random: Rng,
    area: Vec2,
    cells: Vec<NodeId>,
    /// The icons and labels that lie about.
    loose: Vec<NodeId>,
}

impl Editor {
    fn edit(&mut self) -> Result<()> {
        let Self { scene, art, random, area, cells, loose } = self;
        let (cell, place) =
            (cells[random.usize(..cells.len())], Vec2::new(random.f32(), random.f32()) * *area);
        let parent = scene.parent(cell)?.unwrap_or(NodeId::ROOT);
        match random.u8(..8) {
            0 | 1 if loose.len() < cells.len() / 2 => {
                let icon =
                    art.image(Sprite { atlas: random.u8(..4), tile: 0 }).with_size([30.0; 2]);
                let node = if random.bool() {
                    Node::image(icon)
                } else {
                    Node::text(Label::new(art.font, "1250"))
                };
                loose.push(scene.insert(
                    parent,
                    random.usize(..cells.len()),
                    node.with_position(place),
                )?);
            }
            2 if !loose.is_empty() => {
                scene.remove(loose.swap_remove(random.usize(..loose.len())))?
            }
            3 if !loose.is_empty() => {
                scene.set_position(loose[random.usize(..loose.len())], place)?
            }
            4 => scene.set_visible(cell, random.u8(..4) != 0)?,
            5 => scene.reparent(cell, parent, random.usize(..cells.len()))?,
            6 => scene.set_grayed(cell, random.bool())?,
            _ => scene.set_position(cell, scene.position(cell)?.lerp(place, 0.01))?,
        }
        Ok(())
    }
}
