//! What a workload shows, in terms that belong to no renderer. Making it is never timed.

mod content;

use std::{fmt::Write, ops::Range};

use fastrand::Rng;
use quadrille::draw::{Rect, View, glam::Vec2};

use crate::{
    Workload,
    art::{Sprite, TILE_SIZE},
};
use content::write_letters;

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
    /// All else; see [`Screen::shown_panes`].
    pub panes: Vec<Pane>,
    /// What the labels say.
    pub strings: Vec<String>,
    /// The strings that have just changed.
    pub changed_strings: Range<usize>,
    /// The members of the crowd that have just moved, unless all have.
    pub moved_members: Option<Vec<usize>>,
    /// The panes that have just moved.
    pub moved_panes: Range<usize>,
    /// The panes that have just been shown or hidden.
    pub toggled_panes: Range<usize>,
    /// The pane that has just been removed, and added again over all others as a new one.
    pub respawned_pane: Option<usize>,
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
    /// Whether it lies over the inventory. Its widgets may then overlap, so it is never sorted.
    pub is_overlay: bool,
    /// Whether it is left out.
    pub is_hidden: bool,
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
            Workload::Sprites | Workload::Scatter => screen.add_crowd(100_000),
            Workload::Text | Workload::Idle => screen.add_lines(),
            Workload::Panels => screen.add_panels(),
            _ => screen.add_inventory(40),
        }
        match workload {
            Workload::Spawn => screen.add_damage_numbers(),
            Workload::Tabs => screen.add_tabs(),
            Workload::Nameplates => screen.add_nameplates(),
            _ => {}
        }
        screen
    }

    /// The inventory with any number of rows. Forty fill the view.
    pub fn inventory(rows: u16) -> Self {
        let mut screen = Self::empty(Workload::Inventory);
        screen.add_inventory(rows);
        screen
    }

    /// The picture of a member of the crowd.
    #[inline]
    pub fn crowd_sprite(member: usize) -> Sprite {
        Sprite { atlas: 1, tile: member as u8 }
    }

    /// The indices of the panes that are drawn, the lowest first.
    pub fn shown_panes(&self) -> impl Iterator<Item = usize> {
        let newest = self.respawned_pane.unwrap_or(0);
        let order =
            (0..self.panes.len().min(1)).chain(newest + 1..self.panes.len()).chain(1..=newest);
        order.filter(|&index| !self.panes[index].is_hidden)
    }

    /// Goes on to the next frame.
    pub fn advance(&mut self) {
        self.frame += 1;
        match self.workload {
            Workload::Sprites => {
                for (position, velocity) in self.crowd.iter_mut().zip(&mut self.velocities) {
                    bounce(position, velocity);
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
                self.moved_panes = index..index + 1;
            }
            Workload::Spawn => {
                let oldest = 1 + (self.frame as usize - 1) % (self.panes.len() - 1);
                self.panes[oldest].origin = self.anywhere();
                self.respawned_pane = Some(oldest);
            }
            Workload::Tabs => {
                self.toggled_panes = 1..3;
                self.panes[1..].iter_mut().for_each(|tab| tab.is_hidden = !tab.is_hidden);
            }
            Workload::Nameplates => {
                self.moved_panes = 1..self.panes.len();
                for (plate, velocity) in self.panes[1..].iter_mut().zip(&mut self.velocities) {
                    bounce(&mut plate.origin, velocity);
                }
            }
            Workload::Scatter => {
                let moved = self.moved_members.get_or_insert_default();
                moved.clear();
                while moved.len() < 1000 {
                    let member = self.random.usize(..self.crowd.len());
                    if !moved.contains(&member) {
                        bounce(&mut self.crowd[member], &mut self.velocities[member]);
                        moved.push(member);
                    }
                }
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
            moved_members: None,
            moved_panes: 0..0,
            toggled_panes: 0..0,
            respawned_pane: None,
            workload,
            velocities: Vec::new(),
            frame: 0,
            random: Rng::with_seed(1),
        }
    }
}

fn bounce(position: &mut Vec2, velocity: &mut Vec2) {
    let next = *position + *velocity;
    let bounces = next.cmplt(Vec2::ZERO) | next.cmpgt(CROWD_ROOM);
    *velocity = Vec2::select(bounces, -*velocity, *velocity);
    *position += *velocity;
}
