//! What a workload shows, in terms that belong to no renderer. Making it is never timed.

use std::{fmt::Write, ops::Range};

use fastrand::Rng;
use quadrille::draw::{Rect, View, glam::Vec2};

use crate::{
    Workload,
    art::{Sprite, TILE_SIZE},
};

/// The size of every workload.
pub const VIEW: View = View::new(1920, 1080);
/// The size of each sprite of the crowd.
pub const CROWD_SIZE: Vec2 = Vec2::splat(TILE_SIZE as f32);
const CROWD_ROOM: Vec2 = Vec2::new(1920.0 - CROWD_SIZE.x, 1080.0 - CROWD_SIZE.y);
const GLYPHS_PER_LINE: usize = 50;
const SCROLL_RANGE: u32 = 40;

/// The present frame of a workload, and how it differs from the one before.
#[derive(Debug)]
pub struct Screen {
    /// The top left corner of each loose sprite; see [`Screen::crowd_sprite`].
    pub crowd: Vec<Vec2>,
    /// All else, the lowest first.
    pub panes: Vec<Pane>,
    /// What the labels say.
    pub strings: Vec<String>,
    /// The strings that have just changed.
    pub changed_strings: Range<usize>,
    /// The pane that has just scrolled.
    pub scrolled_pane: Option<usize>,
    workload: Workload,
    velocities: Vec<Vec2>,
    frame: u32,
    random: Rng,
}

/// Widgets that scroll together.
#[derive(Debug, Default)]
pub struct Pane {
    /// The window that they are seen through.
    pub clip: Option<Rect>,
    /// Where their origin is on the screen.
    pub origin: Vec2,
    /// The lowest first. No two overlap, unless they are labels alone.
    pub widgets: Vec<Widget>,
}

/// A cell or a row.
#[derive(Debug)]
pub struct Widget {
    /// Where it is in its pane.
    pub origin: Vec2,
    /// The lowest first.
    pub items: Vec<Item>,
}

/// An image or a label.
#[derive(Clone, Copy, Debug)]
pub struct Item {
    /// Where it is in its widget.
    pub origin: Vec2,
    /// What it shows.
    pub look: Look,
}

/// What an item shows.
#[derive(Clone, Copy, Debug)]
pub enum Look {
    /// A sprite, stretched to a size.
    Image(Sprite, Vec2),
    /// One of [`Screen::strings`].
    Label(usize),
}

impl Screen {
    /// The first frame of a workload.
    pub fn new(workload: Workload) -> Self {
        let mut screen = Self::empty(workload);
        match workload {
            Workload::Sprites => screen.add_crowd(100_000),
            Workload::Text | Workload::Idle => screen.add_lines(),
            Workload::InventoryCold | Workload::Inventory => screen.add_cells(40),
            Workload::Panels => screen.add_panels(),
        }
        screen
    }

    /// The inventory with any number of rows. Forty fill the view.
    pub fn inventory(rows: u16) -> Self {
        let mut screen = Self::empty(Workload::Inventory);
        screen.add_cells(rows);
        screen
    }

    /// The sprites with a crowd of any size.
    pub fn sprites(count: usize) -> Self {
        let mut screen = Self::empty(Workload::Sprites);
        screen.add_crowd(count);
        screen
    }

    /// The picture of a member of the crowd.
    #[inline]
    pub fn crowd_sprite(member: usize) -> Sprite {
        Sprite { atlas: 1, tile: member as u8 }
    }

    /// Goes on to the next frame.
    pub fn advance(&mut self) {
        self.frame += 1;
        match self.workload {
            Workload::Sprites => {
                for (position, velocity) in self.crowd.iter_mut().zip(&mut self.velocities) {
                    let next = *position + *velocity;
                    let bounces = next.cmplt(Vec2::ZERO) | next.cmpgt(CROWD_ROOM);
                    *velocity = Vec2::select(bounces, -*velocity, *velocity);
                    *position += *velocity;
                }
            }
            Workload::Text => {
                for line in &mut self.strings {
                    write_letters(line, GLYPHS_PER_LINE, &mut self.random);
                }
                self.changed_strings = 0..self.strings.len();
            }
            Workload::Inventory => {
                let cell = self.strings.len() / 2 + 25;
                let count = &mut self.strings[cell];
                let next = 100 + (count.parse().unwrap_or(0) + 23) % 900;
                count.clear();
                let _ = write!(count, "{next}");
                self.changed_strings = cell..cell + 1;
            }
            Workload::Panels => {
                // Down and up again, so that rows leave the window and come back.
                let index = self.panes.len() / 2 + 10;
                let goes_down = ((self.frame - 1) / (SCROLL_RANGE / 4)).is_multiple_of(2);
                self.panes[index].origin.y += if goes_down { -4.0 } else { 4.0 };
                self.scrolled_pane = Some(index);
            }
            Workload::InventoryCold | Workload::Idle => {}
        }
    }

    fn empty(workload: Workload) -> Self {
        Self {
            crowd: Vec::new(),
            panes: Vec::new(),
            strings: Vec::new(),
            changed_strings: 0..0,
            scrolled_pane: None,
            workload,
            velocities: Vec::new(),
            frame: 0,
            random: Rng::with_seed(1),
        }
    }

    fn add_crowd(&mut self, count: usize) {
        let mut fraction = || Vec2::new(self.random.f32(), self.random.f32());
        self.crowd = (0..count).map(|_| fraction() * CROWD_ROOM).collect();
        let velocity = |_| Vec2::from_angle(self.random.f32() * std::f32::consts::TAU) * 3.0;
        self.velocities = (0..count).map(velocity).collect();
    }

    fn add_lines(&mut self) {
        let line = |index: u16| {
            let origin = Vec2::new(f32::from(index % 8) * 234.0, f32::from(index / 8) * 8.55);
            let items = vec![self.letters(Vec2::ZERO, GLYPHS_PER_LINE)];
            Widget { origin: origin.round(), items }
        };
        let widgets = (0..1000).map(line).collect();
        self.panes.push(Pane { widgets, ..Pane::default() });
    }

    fn add_cells(&mut self, rows: u16) {
        let cell = |(row, column): (u16, u16)| {
            let (atlas, count) = (self.random.u8(1..4), self.random.u32(100..1000));
            let items = vec![
                self.image(Vec2::ZERO, 0, Vec2::new(36.0, 25.0)),
                self.image(Vec2::new(3.0, 2.0), atlas, Vec2::splat(20.0)),
                self.label(Vec2::new(18.0, 14.0), count.to_string()),
            ];
            Widget { origin: Vec2::new(f32::from(column) * 38.0, f32::from(row) * 27.0), items }
        };
        let places = (0..rows).flat_map(|row| (0..50).map(move |column| (row, column)));
        let widgets = places.map(cell).collect();
        self.panes.push(Pane { widgets, ..Pane::default() });
    }

    fn add_panels(&mut self) {
        for index in 0..200u16 {
            let origin = Vec2::new(f32::from(index % 20) * 96.0, f32::from(index / 20) * 108.0);
            let row = |row: u16| {
                let image = self.image(Vec2::ZERO, 0, Vec2::new(92.0, 10.0));
                let items = vec![image, self.letters(Vec2::new(4.0, -1.0), 12)];
                Widget { origin: Vec2::new(0.0, f32::from(row) * 11.0), items }
            };
            let widgets = (0..10).map(row).collect();
            let clip = Some(Rect::new(origin.x, origin.y, 92.0, 104.0));
            self.panes.push(Pane { clip, origin, widgets });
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
fn write_letters(text: &mut String, count: usize, random: &mut Rng) {
    text.clear();
    text.extend((0..count).map(|_| random.lowercase()));
}
