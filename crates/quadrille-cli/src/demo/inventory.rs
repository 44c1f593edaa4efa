//! A grid of items to point at and drag about.

use anyhow::Result;
use quadrille::{
    Color, Node, NodeId,
    text::Align,
    ui::{Alignment, Event, Layout, Length, When, Widget},
};

use super::{
    game::Game,
    items::{COMMON, Item},
    kit::{
        CELL, DIM, GOLD, HIGHLIGHT, INK, JADE, PALE, PLATE, SLATE, gilded, group, shadowed, text,
    },
};

const COLUMNS: usize = 5;
const CELLS: usize = 25;
const CELL_SIZE: f32 = 64.0;
const WIDTH: f32 = 376.0;

struct Cell {
    node: NodeId,
    /// The group that shows its item.
    art: NodeId,
    item: Option<Item>,
}

pub(super) struct Inventory {
    cells: Vec<Cell>,
    details: NodeId,
    tooltip: NodeId,
    /// Its name, and what can be done with it.
    tooltip_lines: [NodeId; 2],
}

impl Inventory {
    pub(super) fn new(game: &mut Game) -> Result<Self> {
        let window =
            game.kit.window(&mut game.scene, [880.0, 88.0, WIDTH, 608.0], ["行囊", "Inventory"])?;
        let used = game.kit.aligned(
            &format!("{} / {CELLS}", Item::all().count()),
            16.0,
            Align::Right,
            WIDTH - 24.0,
        );
        game.scene.add(window, text(used, [0.0, 21.0], DIM))?;
        let [tooltip, _] = game.panel(
            window,
            PLATE,
            INK.with_alpha(240),
            Layout::column().with_padding([12.0, 6.0, 12.0, 8.0]),
        )?;
        let tooltip_lines =
            [game.text(tooltip, "", 17.0, PALE)?, game.text(tooltip, "", 14.0, DIM)?];
        let columns = Layout::grid([Length::Auto; COLUMNS]).with_gap([4.0; 2]);
        let grid = game.add(window, Node::group().with_position([20.0, 68.0]), columns)?;
        let details = group(&mut game.scene, window, [20.0, 416.0], [])?;

        let (mut inventory, mut items) =
            (Self { cells: Vec::new(), details, tooltip, tooltip_lines }, Item::all());
        for index in 0..CELLS {
            let node = game.add(grid, Node::group(), Layout::new().with_size([CELL_SIZE; 2]))?;
            let art = group(&mut game.scene, node, [0.0; 2], [])?;
            let chosen = game
                .kit
                .panel(HIGHLIGHT, [-3.0, -3.0, 70.0, 70.0])
                .with_color(GOLD)
                .with_hittable(false);
            let glow = game
                .kit
                .panel(PLATE, [0.0, 0.0, CELL_SIZE, CELL_SIZE])
                .with_color(Color::WHITE.with_alpha(24));
            let shade = game
                .kit
                .panel(PLATE, [0.0, 0.0, CELL_SIZE, CELL_SIZE])
                .with_color(INK.with_alpha(170));
            let mut widget =
                Widget::radio(grid, index == 0).with_drop_target(true).with_tooltip(tooltip);
            for (when, look) in
                [(When::Carried, shade), (When::Hovered, glow), (When::Selected, chosen)]
            {
                widget = widget.showing(when, game.scene.add(node, look)?);
            }
            game.ringed(node, widget)?;
            inventory.cells.push(Cell { node, art, item: items.next() });
            inventory.show_cell(game, index)?;
        }
        inventory.show_details(game, 0)?;
        Ok(inventory)
    }

    pub(super) fn react(&mut self, game: &mut Game, event: &Event) -> Result<()> {
        let index_of = |node: NodeId| self.cells.iter().position(|cell| cell.node == node);
        match *event {
            Event::Clicked { node, .. } if let Some(index) = index_of(node) => {
                self.show_details(game, index)?;
                // Keys cannot drag.
                if game.ui.state(node)?.is(When::Focused)
                    && self.cells[index].item.is_some_and(|item| !item.is_locked())
                {
                    game.ui.pick_up(&mut game.scene, node)?;
                }
            }
            Event::PickedUp { payload, .. }
                if let Some(item) = self.cells[payload as usize].item =>
            {
                let ghost = game.scene.add(self.tooltip, item.icon(&game.kit, [0.0; 2], 60.0))?;
                game.ui.set_ghost(&mut game.scene, ghost)?;
            }
            Event::Dropped { target, payload, .. } if let Some(to) = target.and_then(index_of) => {
                let from = payload as usize;
                (self.cells[from].item, self.cells[to].item) =
                    (self.cells[to].item, self.cells[from].item);
                [from, to].into_iter().try_for_each(|index| self.show_cell(game, index))?;
                game.ui.set_selected(self.cells[to].node, true)?;
                self.show_details(game, to)?;
            }
            Event::TooltipShown { node, .. } if let Some(index) = index_of(node) => {
                let (name, color, hint) = match self.cells[index].item {
                    Some(item) if item.is_locked() => (item.words()[1], DIM, "Needs level 30"),
                    Some(item) => {
                        (item.words()[1], item.rarity.lerp(PALE, 0.3), "Drag it, or press Enter")
                    }
                    None => ("Empty", DIM, "Drop an item here"),
                };
                game.scene.set_text(self.tooltip_lines[0], name)?;
                game.scene.set_color(self.tooltip_lines[0], color)?;
                game.scene.set_text(self.tooltip_lines[1], hint)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn show_cell(&self, game: &mut Game, index: usize) -> Result<()> {
        let Cell { node, art, item } = self.cells[index];
        let (Game { scene, ui, kit }, is_locked) =
            (empty(game, art)?, item.is_some_and(|item| item.is_locked()));
        let rarity = item.map_or(COMMON.with_alpha(90), |item| item.rarity);
        scene.add(art, kit.panel(CELL, [0.0, 0.0, CELL_SIZE, CELL_SIZE]).with_color(rarity))?;
        scene.set_grayed(art, is_locked)?;
        scene.set_alpha(art, if is_locked { 0.6 } else { 1.0 })?;
        ui.set_payload(node, item.filter(|_| !is_locked).map(|_| index as u64))?;
        let Some(item) = item else { return Ok(()) };
        scene.add(art, item.icon(kit, [6.0; 2], 52.0))?;
        if item.count > 1 {
            let count = kit.aligned(&item.count.to_string(), 16.0, Align::Right, 58.0);
            scene.add(art, text(shadowed(count), [0.0, 39.0], Color::WHITE))?;
        }
        Ok(())
    }

    fn show_details(&self, game: &mut Game, index: usize) -> Result<()> {
        let Game { scene, kit, .. } = empty(game, self.details)?;
        scene.add(
            self.details,
            kit.panel(PLATE, [0.0, 0.0, WIDTH - 40.0, 172.0]).with_color(SLATE),
        )?;
        let Some(item) = self.cells[index].item else { return Ok(()) };
        let [chinese, english, bonuses, lore] = item.words();
        let parts = [
            item.icon(kit, [12.0, 12.0], 88.0),
            text(kit.label("攻击 Attack\n暴击 Critical", 16.0), [114.0, 50.0], PALE),
            text(kit.aligned(bonuses, 16.0, Align::Right, 318.0), [0.0, 50.0], JADE),
            text(kit.aligned(lore, 16.0, Align::Left, 304.0), [16.0, 112.0], DIM),
        ];
        group(scene, self.details, [0.0; 2], parts)?;
        let names = [
            Node::text(gilded(kit.label(chinese, 24.0))),
            text(kit.label(english, 16.0), [0.0; 2], item.rarity),
        ];
        let names = group(scene, self.details, [114.0, 8.0], names)?;
        Ok(game.ui.set_layout(
            &mut game.scene,
            names,
            Layout::row().with_gap([12.0; 2]).with_align(Alignment::Center),
        )?)
    }
}

/// Removes a group's children.
fn empty(game: &mut Game, group: NodeId) -> Result<&mut Game> {
    let children = Vec::from_iter(game.scene.children(group)?);
    children.into_iter().try_for_each(|child| game.scene.remove(child))?;
    Ok(game)
}
