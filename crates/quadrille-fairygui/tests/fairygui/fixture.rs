//! A UI on files in memory, with one component in it.

use std::{
    collections::{BTreeSet, HashMap},
    io::{Cursor, ErrorKind},
    ops::{Deref, DerefMut},
    path::PathBuf,
    time::Duration,
};

use quadrille_assets::Loader;
use quadrille_draw::{Color, Picture, View};
use quadrille_fairygui::{Error, Event, Input, ObjectId, Ui};

use crate::writer::{Child, Component, Package, TextStyle};

pub(crate) const RED: u32 = 0xff0000ff;
pub(crate) const GREEN: u32 = 0x00ff00ff;
pub(crate) const BLUE: u32 = 0x0000ffff;
pub(crate) const WHITE: u32 = 0xffffffff;
pub(crate) const CLEAR: u32 = 0;

/// The colours that pictures are spelled in. A capital has an alpha of 0.
const PALETTE: [(char, u32); 9] = [
    ('r', RED),
    ('g', GREEN),
    ('b', BLUE),
    ('w', WHITE),
    ('k', 0x000000ff),
    ('.', CLEAR),
    ('R', RED - 0xff),
    ('G', GREEN - 0xff),
    ('B', BLUE - 0xff),
];

pub(crate) fn png(rows: &[&str]) -> Vec<u8> {
    let pixel = |x: u32, y: u32| {
        let letter = rows[y as usize].as_bytes()[x as usize] as char;
        image::Rgba(PALETTE.iter().find(|entry| entry.0 == letter).unwrap().1.to_be_bytes())
    };
    let mut file = Cursor::new(Vec::new());
    let picture = image::RgbaImage::from_fn(rows[0].len() as u32, rows.len() as u32, pixel);
    picture.write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

pub(crate) fn loader(files: Vec<(&str, Vec<u8>)>) -> Loader {
    let files: HashMap<_, _> =
        files.into_iter().map(|(name, bytes)| (PathBuf::from(name), bytes)).collect();
    let entries =
        BTreeSet::from_iter(files.keys().flat_map(|path| path.ancestors()).map(PathBuf::from));
    Loader::with_reader(move |path| files.get(path).cloned().ok_or(ErrorKind::NotFound.into()))
        .with_lister(move |folder| {
            Ok(entries.iter().filter(|entry| entry.parent() == Some(folder)).cloned().collect())
        })
}

/// A package `P` with an atlas, which holds a red and a green 4×4 image and the font `ui://P/font`.
/// At its size of 10, `a` to `z` and the digits are white blocks 4 wide and 10 high, 5 apart.
pub(crate) fn kit() -> Package {
    let characters = ('a'..='z').chain('0'..='9').chain("%/[]<>{}&".chars());
    let glyphs: Vec<_> =
        characters.map(|character| (character, "", [0, 0, 0, 0, 4, 10, 5])).collect();
    let package =
        Package::new("P").atlas([8, 10]).image("red", [4, 0, 4, 4]).image("green", [4, 4, 4, 4]);
    package.font("font", true, 10, &glyphs).sprite("font", [0, 0, 4, 10], false, None)
}

pub(crate) fn kit_atlas() -> Vec<u8> {
    png(&[["wwwwrrrr"; 4].as_slice(), &["wwwwgggg"; 4], &["wwww...."; 2]].concat())
}

pub(crate) fn blocks() -> TextStyle {
    TextStyle { font: "ui://P/font", ..TextStyle::default() }
}

pub(crate) fn title() -> Child {
    Child::text("title", "", blocks()).at([0, 0, 60, 14])
}

/// The component `Main`, with these children.
pub(crate) fn main_of(size: [i32; 2], children: impl IntoIterator<Item = Child>) -> Component {
    Component::new("Main", size).children(children)
}

pub(crate) struct Screen {
    ui: Ui,
    pub(crate) root: ObjectId,
}

impl Screen {
    /// `P/Main`, of a package that was begun with [`kit`].
    pub(crate) fn new(package: Package) -> Self {
        Self::try_new(package).unwrap()
    }

    pub(crate) fn try_new(package: Package) -> Result<Self, Error> {
        Self::load(vec![("P.fui", package.bytes()), ("P_atlas0.png", kit_atlas())])
    }

    pub(crate) fn of(main: Component) -> Self {
        Self::new(kit().component(main))
    }

    /// The first file is the descriptor.
    pub(crate) fn load(files: Vec<(&str, Vec<u8>)>) -> Result<Self, Error> {
        let (mut ui, path) = (Ui::new(), files[0].0);
        ui.load(&mut loader(files), path)?;
        Ok(Self { root: ui.create("P/Main")?, ui })
    }

    pub(crate) fn get(&self, path: &str) -> ObjectId {
        if path.is_empty() { self.root } else { self.find(self.root, path).unwrap() }
    }

    /// Calls a method of the UI on the object at a path.
    pub(crate) fn on<T>(
        &mut self,
        path: &str,
        call: impl FnOnce(&mut Ui, ObjectId) -> Result<T, Error>,
    ) -> T {
        let id = self.get(path);
        call(&mut self.ui, id).unwrap()
    }

    /// As x, y, width and height.
    pub(crate) fn rect(&mut self, path: &str) -> [f32; 4] {
        let bounds = self.on(path, Ui::bounds_in_parent);
        [bounds.min.x, bounds.min.y, bounds.size().x, bounds.size().y]
    }

    pub(crate) fn shows(&self, path: &str) -> bool {
        self.is_shown(self.get(path)).unwrap()
    }

    pub(crate) fn words(&self, path: &str) -> String {
        self.text(self.get(path)).unwrap()
    }

    pub(crate) fn resize(&mut self, path: &str, size: [f32; 2]) {
        self.on(path, |ui, id| ui.set_size(id, size));
    }

    pub(crate) fn turn(&mut self, controller: &str, page: &str) {
        self.on("", |ui, id| ui.set_page(id, controller, page));
    }

    pub(crate) fn input(&mut self, input: Input) -> Vec<Event> {
        self.handle(input).unwrap()
    }

    /// It waits for any snapping to end.
    pub(crate) fn drag(&mut self, from: [f32; 2], to: [f32; 2]) -> Vec<Event> {
        let inputs = [Input::Press(from.into()), Input::Move(to.into()), Input::Release(to.into())];
        let events = inputs.into_iter().flat_map(|input| self.input(input)).collect();
        self.wait(1.0);
        events
    }

    /// One frame. Returns what came with it.
    pub(crate) fn wait(&mut self, seconds: f32) -> Vec<Event> {
        self.advance(Duration::from_secs_f32(seconds));
        std::iter::from_fn(|| self.next_event().unwrap()).collect()
    }

    pub(crate) fn click(&mut self, point: [f32; 2]) -> Vec<Event> {
        self.drag(point, point)
    }

    pub(crate) fn picture(&mut self) -> Picture {
        let [_, _, width, height] = self.rect("");
        let list = self.build(View::new(width as u32, height as u32)).unwrap();
        quadrille_cpu::render(list, Color::TRANSPARENT).unwrap()
    }

    pub(crate) fn pixel(&mut self, x: u32, y: u32) -> u32 {
        u32::from_be_bytes(self.picture().pixel(x, y).to_array())
    }

    /// The picture in the letters of [`png`]; `?` for any other colour.
    pub(crate) fn rows(&mut self) -> Vec<String> {
        let letter = |color: &Color| {
            let entry = PALETTE.iter().find(|entry| entry.1.to_be_bytes() == color.to_array());
            entry.map_or('?', |entry| entry.0)
        };
        let picture = self.picture();
        picture
            .pixels()
            .chunks(picture.size()[0] as usize)
            .map(|row| row.iter().map(letter).collect())
            .collect()
    }

    pub(crate) fn warnings(&mut self) -> Vec<String> {
        self.update().unwrap();
        self.take_warnings().iter().map(ToString::to_string).collect()
    }
}

impl Deref for Screen {
    type Target = Ui;

    fn deref(&self) -> &Ui {
        &self.ui
    }
}

impl DerefMut for Screen {
    fn deref_mut(&mut self) -> &mut Ui {
        &mut self.ui
    }
}
