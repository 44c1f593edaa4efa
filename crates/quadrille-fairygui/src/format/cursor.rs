//! The format's primitives: big-endian numbers, string references, records and index tables.

use std::{
    cell::{Cell, RefCell},
    fmt::Display,
};

use quadrille_draw::{Color, Insets, glam::Vec2};

use super::{Package, ParseError, Phrase, Str};

pub(super) type Result<T> = std::result::Result<T, ParseError>;

const NULL_STRING: u16 = 65534;
const EMPTY_STRING: u16 = 65533;

/// The string table. A string is stored once, but whatever uses it may hash or copy it.
#[derive(Default)]
pub(super) struct Strings {
    stored: Vec<Str>,
    /// The total length of the strings referred to so far, counting each use.
    used_bytes: Cell<usize>,
    /// The ids of the package, the item and the child that are being read, which string files name phrases by.
    owner: RefCell<[Str; 3]>,
}

impl Strings {
    pub(super) fn urls(&self) -> Vec<Str> {
        self.stored.iter().filter(|string| string.starts_with("ui://")).cloned().collect()
    }
}

impl From<Vec<Str>> for Strings {
    fn from(stored: Vec<Str>) -> Self {
        Self { stored, ..Self::default() }
    }
}

/// Reads one record. A cursor cannot leave its record, so parsing takes time in proportion to the
/// file.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    /// From the start of the body to the end of the record.
    bytes: &'a [u8],
    at: usize,
    strings: &'a Strings,
    pub(super) version: u32,
}

/// An index table: where each block of a record begins.
pub(super) struct Blocks<'a> {
    table: Cursor<'a>,
    offsets: Vec<usize>,
}

impl<'a> Blocks<'a> {
    /// A block, unless it is absent or lies empty at the end of the record.
    pub(super) fn get(&self, index: usize) -> Option<Cursor<'a>> {
        let offset = self.offsets.get(index).filter(|&&offset| offset != 0)?;
        let at = self.table.at.saturating_add(*offset);
        (at != self.table.bytes.len()).then_some(Cursor { at, ..self.table })
    }

    pub(super) fn require(&self, index: usize) -> Result<Cursor<'a>> {
        self.get(index).ok_or_else(|| self.table.fault(format!("block {index} is missing")))
    }

    /// What `read` makes of a block, or the default if there is none.
    pub(super) fn or_default<T: Default>(
        &self,
        index: usize,
        read: impl FnOnce(&mut Cursor<'a>) -> Result<T>,
    ) -> Result<T> {
        self.get(index).map_or_else(|| Ok(T::default()), |mut block| read(&mut block))
    }
}

impl<'a> Cursor<'a> {
    pub(super) fn new(bytes: &'a [u8], strings: &'a Strings, version: u32) -> Self {
        Self { bytes, at: 0, strings, version }
    }

    pub(super) fn fault(&self, cause: impl Display) -> ParseError {
        ParseError::new(format!("byte {}: {cause}", self.at))
    }

    pub(super) fn rest(&self) -> &'a [u8] {
        self.bytes.get(self.at..).unwrap_or_default()
    }

    pub(super) fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        let taken = self.rest().get(..length);
        let taken = taken.ok_or_else(|| self.fault("the data ends early: it is cut or corrupt"))?;
        self.at += length;
        Ok(taken)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.take(N).map(|bytes| std::array::from_fn(|index| bytes[index]))
    }

    pub(super) fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_be_bytes)
    }

    pub(super) fn bool(&mut self) -> Result<bool> {
        Ok(self.u8()? == 1)
    }

    pub(super) fn i16(&mut self) -> Result<i16> {
        self.array().map(i16::from_be_bytes)
    }

    pub(super) fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_be_bytes)
    }

    pub(super) fn i32(&mut self) -> Result<i32> {
        self.array().map(i32::from_be_bytes)
    }

    /// Reads a float, or 0 for one that is not finite. The editor stores NaN for a fraction of a
    /// parent that has no size.
    pub(super) fn f32(&mut self) -> Result<f32> {
        let value = self.array().map(f32::from_be_bytes)?;
        Ok(if value.is_finite() { value } else { 0.0 })
    }

    /// A length stored in two bytes.
    pub(super) fn short(&mut self) -> Result<f32> {
        self.i16().map(f32::from)
    }

    /// A length stored in four bytes.
    pub(super) fn whole(&mut self) -> Result<f32> {
        Ok(self.i32()? as f32)
    }

    pub(super) fn whole_pair(&mut self) -> Result<Vec2> {
        Ok(Vec2::new(self.whole()?, self.whole()?))
    }

    pub(super) fn pair(&mut self) -> Result<Vec2> {
        Ok(Vec2::new(self.f32()?, self.f32()?))
    }

    pub(super) fn four(&mut self) -> Result<[f32; 4]> {
        Ok([self.f32()?, self.f32()?, self.f32()?, self.f32()?])
    }

    /// An index, where a negative one means none.
    pub(super) fn index(&mut self) -> Result<Option<usize>> {
        Ok(usize::try_from(self.i16()?).ok())
    }

    /// A count stored in four bytes.
    pub(super) fn count(&mut self) -> Result<usize> {
        let count = self.i32()?;
        usize::try_from(count).map_err(|_| self.fault(format!("{count} is not a count")))
    }

    pub(super) fn color(&mut self) -> Result<Color> {
        self.array().map(|[r, g, b, a]| Color::rgba(r, g, b, a))
    }

    pub(super) fn margin(&mut self) -> Result<Insets> {
        let [top, bottom] = self.whole_pair()?.into();
        let [left, right] = self.whole_pair()?.into();
        Ok(Insets { left, top, right, bottom })
    }

    /// One of `values`, by number. Like the runtimes, it takes an unknown number for the first.
    pub(super) fn choice<T: Copy, const N: usize>(&mut self, values: [T; N]) -> Result<T> {
        Ok(*values.get(usize::from(self.u8()?)).unwrap_or(&values[0]))
    }

    /// Start, middle or end, as the share of the spare room that goes before the content.
    pub(super) fn alignment(&mut self) -> Result<f32> {
        self.choice([0.0, 0.5, 1.0])
    }

    pub(super) fn utf8(&mut self, length: usize) -> Result<Str> {
        Ok(String::from_utf8_lossy(self.take(length)?).into())
    }

    /// A string that is stored in place.
    pub(super) fn inline_string(&mut self) -> Result<Str> {
        let length = self.u16()?;
        self.utf8(length.into())
    }

    /// A reference to the string table, which may be null.
    pub(super) fn nullable(&mut self) -> Result<Option<Str>> {
        match self.u16()? {
            NULL_STRING => Ok(None),
            EMPTY_STRING => Ok(Some(Str::default())),
            index => self.stored_string(index).map(Some),
        }
    }

    fn stored_string(&self, index: u16) -> Result<Str> {
        let Strings { stored, used_bytes, .. } = self.strings;
        let stray =
            || self.fault(format!("string {index} is not among the {} stored", stored.len()));
        let string = stored.get(usize::from(index)).ok_or_else(stray)?;
        used_bytes.update(|bytes| bytes + string.len());
        if used_bytes.get() > Package::MAX_STRING_BYTES {
            let most = Package::MAX_STRING_BYTES >> 20;
            return Err(
                self.fault(format!("its strings come to over {most} MiB, counting each use"))
            );
        }
        Ok(string.clone())
    }

    /// A reference to the string table, where null reads as the empty string.
    pub(super) fn string(&mut self) -> Result<Str> {
        self.nullable().map(Option::unwrap_or_default)
    }

    /// Says that what follows belongs to a package (0), an item (1) or a child (2) of this id.
    pub(super) fn enter(&self, level: usize, id: &Str) {
        self.strings.owner.borrow_mut()[level] = id.clone();
    }

    /// Words that a string file can replace, under the key of this child with a suffix.
    pub(super) fn phrase(&mut self, suffix: impl Display) -> Result<Phrase> {
        Ok(Phrase::new(self.string()?, self.strings.owner.borrow().clone(), suffix.to_string()))
    }

    /// A phrase that may be null, which means that the text is to stay as it is.
    pub(super) fn nullable_phrase(&mut self, suffix: impl Display) -> Result<Option<Phrase>> {
        let owner = || self.strings.owner.borrow().clone();
        Ok(self.nullable()?.map(|text| Phrase::new(text, owner(), suffix.to_string())))
    }

    /// A value that follows only if a flag is set.
    pub(super) fn optional<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        self.bool()?.then(|| read(self)).transpose()
    }

    /// A value that earlier versions lack.
    pub(super) fn since<T: Default>(
        &mut self,
        version: u32,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if self.version >= version { read(self) } else { Ok(T::default()) }
    }

    /// Reads `count` values. The vector grows as they are read, so a false count allocates nothing.
    pub(super) fn repeat<T>(
        &mut self,
        count: usize,
        mut read: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        (0..count).map(|_| read(self)).collect()
    }

    /// A two-byte count, and that many values.
    pub(super) fn list<T>(&mut self, read: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let count = self.u16()?;
        self.repeat(count.into(), read)
    }

    /// A one-byte count, and that many values.
    pub(super) fn few<T>(&mut self, read: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let count = self.u8()?;
        self.repeat(count.into(), read)
    }

    /// A list of records that each begin with a two-byte length.
    pub(super) fn records<T>(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.list(|list| read(&mut list.record()?))
    }

    /// Like [`Cursor::records`], but `read` is also given each record's index.
    pub(super) fn numbered_records<T>(
        &mut self,
        mut read: impl FnMut(&mut Self, usize) -> Result<T>,
    ) -> Result<Vec<T>> {
        (0..usize::from(self.u16()?)).map(|index| read(&mut self.record()?, index)).collect()
    }

    pub(super) fn record(&mut self) -> Result<Self> {
        let length = self.u16()?;
        self.split(length.into())
    }

    pub(super) fn long_record(&mut self) -> Result<Self> {
        let length = self.count()?;
        self.split(length)
    }

    fn split(&mut self, length: usize) -> Result<Self> {
        let at = self.at;
        self.take(length)?;
        Ok(Self { bytes: &self.bytes[..self.at], at, ..*self })
    }

    pub(super) fn blocks(&self) -> Result<Blocks<'a>> {
        let mut table = *self;
        let count = table.u8()?;
        let is_short = table.bool()?;
        let offset = |at: &mut Self| if is_short { at.u16().map(usize::from) } else { at.count() };
        Ok(Blocks { offsets: table.repeat(count.into(), offset)?, table: *self })
    }
}
