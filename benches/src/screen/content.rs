//! What the workloads show in their first frame.

use fastrand::Rng;
use quadrille::draw::{Rect, glam::Vec2};

use super::{CROWD_ROOM, GLYPHS_PER_LINE, Item, Look, Pane, Screen, Widget};
use crate::art::Sprite;

impl Screen {
    pub(super) fn add_crowd(&mut self, count: usize) {
        self.crowd = (0..count).map(|_| self.anywhere()).collect();
        self.velocities = (0..count).map(|_| self.velocity()).collect();
    }

    pub(super) fn add_lines(&mut self) {
        let line = |index: u16| {
            let origin = Vec2::new(f32::from(index % 8) * 234.0, f32::from(index / 8) * 8.55);
            let items = vec![self.letters(Vec2::ZERO, GLYPHS_PER_LINE)];
            Widget { origin: origin.round(), items }
        };
        let widgets = (0..1000).map(line).collect();
        self.panes.push(Pane { widgets, ..Pane::default() });
    }

    pub(super) fn add_inventory(&mut self, rows: u16) {
        let widgets = self.cells(Vec2::ZERO, rows, 50);
        self.panes.push(Pane { widgets, ..Pane::default() });
    }

    pub(super) fn add_damage_numbers(&mut self) {
        for _ in 0..30 {
            let (origin, damage) = (self.anywhere(), self.random.u32(1000..10_000));
            let items = vec![self.label(Vec2::ZERO, damage.to_string())];
            self.add_overlay(origin, vec![Widget { origin: Vec2::ZERO, items }]);
        }
    }

    pub(super) fn add_tabs(&mut self) {
        for _ in 0..2 {
            let items = vec![self.image(Vec2::ZERO, 0, Vec2::new(400.0, 200.0))];
            let mut widgets = vec![Widget { origin: Vec2::ZERO, items }];
            widgets.extend(self.cells(Vec2::new(11.0, 20.0), 6, 10));
            self.add_overlay(Vec2::new(300.0, 200.0), widgets);
        }
        self.panes[1].is_hidden = true;
    }

    pub(super) fn add_nameplates(&mut self) {
        for index in 0..500 {
            let (atlas, health) = (self.random.u8(1..4), self.random.f32());
            let items = vec![
                self.image(Vec2::new(0.0, 14.0), 0, Vec2::new(80.0, 8.0)),
                self.image(Vec2::new(1.0, 15.0), 0, Vec2::new(8.0 + 70.0 * health, 6.0)),
                self.image(Vec2::new(-18.0, 6.0), atlas, Vec2::splat(16.0)),
                self.label(Vec2::ZERO, format!("Goblin {index}")),
            ];
            let origin = self.anywhere();
            self.add_overlay(origin, vec![Widget { origin: Vec2::ZERO, items }]);
            let velocity = self.velocity();
            self.velocities.push(velocity);
        }
    }

    pub(super) fn anywhere(&mut self) -> Vec2 {
        Vec2::new(self.random.f32(), self.random.f32()) * CROWD_ROOM
    }

    fn velocity(&mut self) -> Vec2 {
        Vec2::from_angle(self.random.f32() * std::f32::consts::TAU) * 3.0
    }

    fn add_overlay(&mut self, origin: Vec2, widgets: Vec<Widget>) {
        self.panes.push(Pane { origin, widgets, is_overlay: true, ..Pane::default() });
    }

    fn cells(&mut self, corner: Vec2, rows: u16, columns: u16) -> Vec<Widget> {
        let cell = |(row, column): (u16, u16)| {
            let (atlas, count) = (self.random.u8(1..4), self.random.u32(100..1000));
            let items = vec![
                self.image(Vec2::ZERO, 0, Vec2::new(36.0, 25.0)),
                self.image(Vec2::new(3.0, 2.0), atlas, Vec2::splat(20.0)),
                self.label(Vec2::new(18.0, 14.0), count.to_string()),
            ];
            let origin = corner + Vec2::new(f32::from(column) * 38.0, f32::from(row) * 27.0);
            Widget { origin, items }
        };
        let places = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        places.map(cell).collect()
    }

    pub(super) fn add_panels(&mut self) {
        for index in 0..200u16 {
            let origin = Vec2::new(f32::from(index % 20) * 96.0, f32::from(index / 20) * 108.0);
            let row = |row: u16| {
                let image = self.image(Vec2::ZERO, 0, Vec2::new(92.0, 10.0));
                let items = vec![image, self.letters(Vec2::new(4.0, -1.0), 12)];
                Widget { origin: Vec2::new(0.0, f32::from(row) * 11.0), items }
            };
            let widgets = (0..10).map(row).collect();
            let clip = Some(Rect::new(origin.x, origin.y, 92.0, 104.0));
            self.panes.push(Pane { clip, origin, widgets, ..Pane::default() });
        }
    }

    fn image(&mut self, origin: Vec2, atlas: u8, size: Vec2) -> Item {
        Item { origin, look: Look::Image(Sprite { atlas, tile: self.random.u8(..) }, size) }
    }

    fn letters(&mut self, origin: Vec2, count: usize) -> Item {
        let mut text = String::new();
        write_letters(&mut text, count, &mut self.random);
        self.label(origin, text)
    }

    fn label(&mut self, origin: Vec2, text: String) -> Item {
        self.strings.push(text);
        Item { origin, look: Look::Label(self.strings.len() - 1) }
    }
}

/// There are no spaces, so each character is a quad.
pub(super) fn write_letters(text: &mut String, count: usize, random: &mut Rng) {
    text.clear();
    text.extend((0..count).map(|_| random.lowercase()));
}
