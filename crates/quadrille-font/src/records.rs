//! The records of a descriptor. Lengths are pixels of a page, and may be fractions.

/// How the font was made. Only `size`, `outline` and the character set affect drawing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Info {
    /// The source typeface.
    pub face: String,
    /// The height of a cell or, if negative, of an em. Many generators write the em as positive.
    pub size: f32,
    /// Whether the source was bold.
    pub bold: bool,
    /// Whether the source was italic.
    pub italic: bool,
    /// The Windows character set of the ids, when they are not Unicode.
    pub charset: String,
    /// Whether ids are declared to be Unicode.
    pub unicode: bool,
    /// The vertical stretch in percent.
    pub stretch: f32,
    /// Whether edges were smoothed.
    pub smooth: bool,
    /// Whether all glyphs were given one height.
    pub fixed_height: bool,
    /// The supersampling factor.
    pub supersampling: f32,
    /// The margin inside each rectangle: top, right, bottom, left.
    pub padding: [f32; 4],
    /// The horizontal and vertical gap between rectangles.
    pub spacing: [f32; 2],
    /// The thickness of the baked outline.
    pub outline: f32,
}

impl Default for Info {
    fn default() -> Self {
        Self {
            face: String::new(),
            size: 0.0,
            bold: false,
            italic: false,
            charset: String::new(),
            unicode: true,
            stretch: 100.0,
            smooth: true,
            fixed_height: false,
            supersampling: 1.0,
            padding: [0.0; 4],
            spacing: [0.0; 2],
            outline: 0.0,
        }
    }
}

/// What all glyphs share.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Common {
    /// The step from one line to the next.
    pub line_height: f32,
    /// The distance from the top of a line down to its baseline.
    pub base: f32,
    /// The size of a page in the units of the rectangles; 0 if the file does not say.
    pub page_size: [f32; 2],
    /// Whether different glyphs share texels, in different channels.
    pub packed: bool,
    /// What alpha holds. In a packed font, and on an 8-bit page, this describes every channel.
    pub alpha: ChannelContent,
    /// What red holds.
    pub red: ChannelContent,
    /// What green holds.
    pub green: ChannelContent,
    /// What blue holds.
    pub blue: ChannelContent,
}

/// What one channel of the pages is declared to hold. The numbers are the format's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ChannelContent {
    /// The glyph's coverage.
    #[default]
    Glyph = 0,
    /// The coverage of glyph and outline together.
    Silhouette = 1,
    /// The outline in the lower half of the range, and the glyph in the upper.
    Encoded = 2,
    /// 0 everywhere.
    Zero = 3,
    /// 1 everywhere.
    One = 4,
}

impl ChannelContent {
    pub(crate) fn from_number(number: u32) -> Self {
        let all = [Self::Glyph, Self::Silhouette, Self::Encoded, Self::Zero, Self::One];
        all.get(number as usize).copied().unwrap_or_default()
    }
}

/// The channels that hold a glyph: the `chnl` mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Channels(u8);

impl Channels {
    /// Blue alone.
    pub const BLUE: Self = Self(1);
    /// Green alone.
    pub const GREEN: Self = Self(2);
    /// Red alone.
    pub const RED: Self = Self(4);
    /// Alpha alone.
    pub const ALPHA: Self = Self(8);
    /// All four. In a packed font, such a glyph is a colour icon.
    pub const ALL: Self = Self(15);

    /// From the field's value, where 0 also means all.
    pub const fn from_chnl(chnl: u8) -> Self {
        if chnl.is_multiple_of(16) { Self::ALL } else { Self(chnl % 16) }
    }

    /// The field's value.
    pub const fn chnl(self) -> u8 {
        self.0
    }

    /// The index into RGBA, if this is a single channel.
    pub fn rgba_index(self) -> Option<usize> {
        [Self::RED, Self::GREEN, Self::BLUE, Self::ALPHA].iter().position(|&one| one == self)
    }
}

impl Default for Channels {
    fn default() -> Self {
        Self::ALL
    }
}

/// One character's picture and metrics.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Glyph {
    /// The character's code, or [`Glyph::FALLBACK_ID`].
    pub id: u32,
    /// The top left corner of its rectangle on the page.
    pub origin: [f32; 2],
    /// The rectangle's width and height.
    pub size: [f32; 2],
    /// From the pen, at the top of the line, to the rectangle's top left corner.
    pub offset: [f32; 2],
    /// How far the pen then moves.
    pub advance: f32,
    /// The index of its page.
    pub page: u32,
    /// The channels that hold it.
    pub channels: Channels,
}

impl Glyph {
    /// The id, written as -1, of the picture for missing characters.
    pub const FALLBACK_ID: u32 = u32::MAX;

    /// Whether there is anything to draw.
    pub fn has_picture(&self) -> bool {
        self.size[0] > 0.0 && self.size[1] > 0.0
    }
}

/// Extra pen movement between an ordered pair of glyphs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Kerning {
    /// The id on the left.
    pub first: u32,
    /// The id on the right.
    pub second: u32,
    /// The movement; usually negative.
    pub amount: f32,
}

/// Marks pages that hold distances to the edge, which lies at 0.5.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DistanceField {
    /// How the distance is stored.
    pub kind: FieldKind,
    /// How many pixels of the page the values 0 to 1 span.
    pub range: f32,
}

impl DistanceField {
    /// A field whose values span `range` pixels of the page.
    pub const fn new(kind: FieldKind, range: f32) -> Self {
        Self { kind, range }
    }
}

/// How a distance field is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FieldKind {
    /// The true distance, in one channel.
    Sdf,
    /// The perpendicular distance, in one channel.
    Psdf,
    /// The median of red, green and blue.
    Msdf,
    /// The same, with the true distance in alpha.
    Mtsdf,
}

impl FieldKind {
    pub(crate) const ALL: [Self; 4] = [Self::Sdf, Self::Psdf, Self::Msdf, Self::Mtsdf];

    /// Its name in a descriptor.
    pub const fn name(self) -> &'static str {
        ["sdf", "psdf", "msdf", "mtsdf"][self as usize]
    }
}
