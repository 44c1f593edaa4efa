//! Writes packages as the editor publishes them, for tests. It shares no code with the reader.
//!
//! An item's id is its name, and so is a page's. Colours are `0xRRGGBBAA`.

mod child;
mod component;
mod field;
mod transition;

pub(crate) use child::{Child, Gear, ListStyle, TextStyle, list_item, tree_item};
pub(crate) use component::{Component, Pane};
use field::Encoder;
pub(crate) use field::{Field, NULL, all, inline, list, record, records, since};
pub(crate) use transition::{Key, Transition};

type Deflate = fn(&[u8]) -> Vec<u8>;

#[derive(Clone)]
pub(crate) struct Package {
    name: String,
    pub(crate) version: u8,
    /// Applied to the body, if it is to be compressed.
    pub(crate) deflate: Option<Deflate>,
    dependencies: Vec<Field>,
    branches: Vec<Field>,
    /// Each item, and what follows it from version 2.
    items: Vec<(Field, Field)>,
    sprites: Vec<Field>,
    hit_bitmaps: Vec<Field>,
}

/// The id of the package of this name.
pub(crate) fn id_of(name: &str) -> String {
    format!("{name:_<8}")
}

impl Package {
    pub(crate) fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            version: 7,
            deflate: None,
            dependencies: Vec::new(),
            branches: Vec::new(),
            items: Vec::new(),
            sprites: Vec::new(),
            hit_bitmaps: Vec::new(),
        }
    }

    pub(crate) fn needs(mut self, other: &str) -> Self {
        self.dependencies.push(all![&*id_of(other), other]);
        self
    }

    pub(crate) fn item(
        mut self,
        kind: u8,
        name: &str,
        file: &str,
        size: [i32; 2],
        body: Field,
    ) -> Self {
        let head = all![kind, name, name, "/", file, !name.starts_with('_'), size];
        self.items.push((all![head, body], all![NULL, 0_u8, 0_u8]));
        self
    }

    /// Makes the last item the replacement of the one before it, in the package's one branch.
    pub(crate) fn replaces_in_branch(mut self, branch: &str, id: &str) -> Self {
        self.branches = vec![branch.into()];
        if let [.., (_, original), (_, replacement)] = &mut self.items[..] {
            (*original, *replacement) = (all![NULL, 1_u8, id, 0_u8], all![branch, 0_u8, 0_u8]);
        }
        self
    }

    /// Gives the last item its `@2x` variant, and so on.
    pub(crate) fn variants(mut self, ids: &[&str]) -> Self {
        if let Some((_, tail)) = self.items.last_mut() {
            *tail = all![
                NULL,
                0_u8,
                ids.len() as u8,
                Field::All(ids.iter().map(|&id| id.into()).collect())
            ];
        }
        self
    }

    pub(crate) fn sound(self, name: &str) -> Self {
        self.item(2, name, &format!("{name}.wav"), [0, 0], all![])
    }

    /// It is exported unless its name begins with `_`.
    pub(crate) fn component(self, component: Component) -> Self {
        let (name, size) = (component.name.clone(), component.size);
        self.item(3, &name, "", size, component.into())
    }

    pub(crate) fn atlas(self, size: [i32; 2]) -> Self {
        self.item(4, "atlas0", "atlas0.png", size, all![])
    }

    /// `trim` is the offset and the full size.
    pub(crate) fn sprite(
        mut self,
        id: &str,
        rect: [i32; 4],
        is_turned: bool,
        trim: Option<[i32; 4]>,
    ) -> Self {
        self.sprites.push(all![id, "atlas0", rect, is_turned, since(2, trim)]);
        self
    }

    /// An image that stretches, without its sprite.
    pub(crate) fn bare_image(self, name: &str, size: [i32; 2]) -> Self {
        self.item(0, name, "", size, all![0_u8, true])
    }

    /// An image that stretches, and is all of an upright sprite.
    pub(crate) fn image(self, name: &str, rect: [i32; 4]) -> Self {
        self.bare_image(name, [rect[2], rect[3]]).sprite(name, rect, false, None)
    }

    /// Each frame is its box on the canvas, its extra delay and its sprite.
    pub(crate) fn clip(
        self,
        name: &str,
        size: [i32; 2],
        interval: i32,
        frames: &[([i32; 4], i32, &str)],
    ) -> Self {
        let frames = records(frames.iter().map(|&(rect, delay, sprite)| all![rect, delay, sprite]));
        self.item(
            1,
            name,
            "",
            size,
            all![true, record(4, Field::Table(vec![all![interval, false, 0], frames]))],
        )
    }

    /// A font that is tintable and resizable. Each glyph is its character, its image, and its x, y,
    /// offset, size and advance.
    pub(crate) fn font(
        self,
        name: &str,
        is_sheet: bool,
        size: i32,
        glyphs: &[(char, &str, [i32; 7])],
    ) -> Self {
        let glyphs =
            glyphs.iter().map(|&(code, image, numbers)| all![code as u16, image, numbers, 15_u8]);
        self.font_item(name, all![is_sheet, true, true, false, size, 0, size], glyphs)
    }

    /// A sheet font that is not tintable. Each glyph is its character and its channel, and is all
    /// of a sheet of `size`.
    pub(crate) fn packed_font(self, name: &str, size: [i32; 2], glyphs: &[(char, u8)]) -> Self {
        let glyph =
            |&(code, channel): &(char, u8)| all![code as u16, NULL, [0; 4], size, size[0], channel];
        let head = all![true, false, false, true, size[1], 0, size[1]];
        self.font_item(name, head, glyphs.iter().map(glyph))
    }

    fn font_item(self, name: &str, head: Field, glyphs: impl Iterator<Item = Field>) -> Self {
        let glyphs: Vec<_> = glyphs.map(|glyph| record(2, glyph)).collect();
        let glyphs = all![glyphs.len() as i32, Field::All(glyphs)];
        self.item(5, name, "", [0, 0], record(4, Field::Table(vec![head, glyphs])))
    }

    pub(crate) fn hit_bitmap(mut self, image: &str, width: i32, divisor: u8, bits: &[u8]) -> Self {
        let body = all![image, 0, width, divisor, bits.len() as i32, Field::Bytes(bits.into())];
        self.hit_bitmaps.push(record(4, body));
        self
    }

    pub(crate) fn bytes(&self) -> Vec<u8> {
        let items =
            self.items.iter().cloned().map(|(item, tail)| record(4, all![item, since(2, tail)]));
        let mut blocks = vec![
            all![list(self.dependencies.clone()), since(2, list(self.branches.clone()))],
            list(items),
            records(self.sprites.clone()),
            list(self.hit_bitmaps.clone()),
        ];
        let mut encoder = Encoder { version: self.version, strings: Vec::new() };
        blocks.iter_mut().for_each(|block| *block = Field::Bytes(encoder.encode(block)));

        // A string that is too long for the table replaces an empty entry of it.
        let is_long = |text: &str| text.len() > usize::from(u16::MAX);
        let strings = &encoder.strings;
        let short = strings.iter().map(|text| inline(if is_long(text) { "" } else { text }));
        let long = (0_u16..).zip(strings).filter(|(_, text)| is_long(text));
        let long: Vec<_> =
            long.map(|(at, text)| all![at, record(4, Field::Bytes(text.clone().into()))]).collect();
        blocks.push(all![strings.len() as i32, Field::All(short.collect())]);
        blocks.push(if long.is_empty() {
            Field::Absent
        } else {
            all![long.len() as i32, Field::All(long)]
        });

        let body = encoder.encode(&Field::Table(blocks));
        let body = Field::Bytes(self.deflate.map_or(body.clone(), |deflate| deflate(&body)));
        let (version, id) = (i32::from(self.version), id_of(&self.name));
        encoder.encode(&all![
            *b"FGUI",
            version,
            self.deflate.is_some(),
            inline(&id),
            inline(&self.name),
            [0_u8; 20],
            body
        ])
    }
}
