//! The notation of the format, as values that can be written for any version.

#[derive(Clone, Debug, Default)]
pub(crate) enum Field {
    /// No bytes; in an index table, a block that is absent.
    #[default]
    Absent,
    Bytes(Vec<u8>),
    String(Option<String>),
    All(Vec<Field>),
    Since(u8, Box<Field>),
    /// With a length of this many bytes before it.
    Record(usize, Box<Field>),
    Table(Vec<Field>),
}

pub(crate) const NULL: Field = Field::String(None);

/// Fields one after another.
macro_rules! all {
    ($($field:expr),* $(,)?) => { Field::All(vec![$(Field::from($field)),*]) };
}
pub(crate) use all;

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl From<$type> for Field {
            fn from(number: $type) -> Self {
                Self::Bytes(number.to_be_bytes().into())
            }
        }
    )*};
}
numbers!(u8, i16, u16, i32, u32, f32);

impl From<bool> for Field {
    fn from(flag: bool) -> Self {
        u8::from(flag).into()
    }
}

/// An empty string is written as null.
impl From<&str> for Field {
    fn from(text: &str) -> Self {
        Self::String((!text.is_empty()).then(|| text.to_owned()))
    }
}

impl<T: Into<Self>, const N: usize> From<[T; N]> for Field {
    fn from(fields: [T; N]) -> Self {
        Self::All(fields.map(Into::into).into())
    }
}

/// A flag, then the value if there is one.
impl<T: Into<Self>> From<Option<T>> for Field {
    fn from(value: Option<T>) -> Self {
        all![value.is_some(), value.map_or(Self::Absent, Into::into)]
    }
}

/// A two-byte count, then the values.
pub(crate) fn list<T: Into<Field>>(values: impl IntoIterator<Item = T>) -> Field {
    let values: Vec<_> = values.into_iter().map(Into::into).collect();
    all![values.len() as u16, Field::All(values)]
}

pub(crate) fn records<T: Into<Field>>(values: impl IntoIterator<Item = T>) -> Field {
    list(values.into_iter().map(|value| record(2, value)))
}

pub(crate) fn record(length_bytes: usize, body: impl Into<Field>) -> Field {
    Field::Record(length_bytes, Box::new(body.into()))
}

pub(crate) fn since(version: u8, field: impl Into<Field>) -> Field {
    Field::Since(version, Box::new(field.into()))
}

pub(crate) fn inline(text: &str) -> Field {
    all![text.len() as u16, Field::Bytes(text.into())]
}

pub(super) struct Encoder {
    pub(super) version: u8,
    pub(super) strings: Vec<String>,
}

impl Encoder {
    pub(super) fn encode(&mut self, field: &Field) -> Vec<u8> {
        match field {
            Field::Absent => Vec::new(),
            Field::Bytes(bytes) => bytes.clone(),
            Field::String(None) => 65534_u16.to_be_bytes().into(),
            Field::String(Some(text)) => {
                let index =
                    self.strings.iter().position(|other| other == text).unwrap_or_else(|| {
                        self.strings.push(text.clone());
                        self.strings.len() - 1
                    });
                (index as u16).to_be_bytes().into()
            }
            Field::All(fields) => fields.iter().flat_map(|field| self.encode(field)).collect(),
            Field::Since(version, _) if self.version < *version => Vec::new(),
            Field::Since(_, field) => self.encode(field),
            Field::Record(length_bytes, body) => {
                let body = self.encode(body);
                [&(body.len() as u32).to_be_bytes()[4 - length_bytes..], &body].concat()
            }
            Field::Table(blocks) => self.table(blocks),
        }
    }

    /// Its offsets are short if they can be.
    fn table(&mut self, blocks: &[Field]) -> Vec<u8> {
        let bodies: Vec<_> = blocks.iter().map(|block| self.encode(block)).collect();
        let width = if bodies.iter().map(Vec::len).sum::<usize>() < 1000 { 2 } else { 4 };
        let mut table = vec![blocks.len() as u8, u8::from(width == 2)];
        let mut next = 2 + width * blocks.len();
        for (block, body) in blocks.iter().zip(&bodies) {
            let offset = if matches!(block, Field::Absent) { 0 } else { next as u32 };
            table.extend(&offset.to_be_bytes()[4 - width..]);
            next += body.len();
        }
        [table, bodies.concat()].concat()
    }
}
