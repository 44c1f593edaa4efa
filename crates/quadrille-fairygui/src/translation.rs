//! The string files that the editor exports for translators.

use std::{collections::BTreeSet, path::Path};

use quadrille_assets::Loader;
use quick_xml::{Reader, escape::resolve_predefined_entity, events::Event};
use rustc_hash::FxHashMap;

use crate::{
    Error, ParseError,
    format::{Phrase, Str},
};

/// The texts of packages in another language, for [`Ui::set_translation`](crate::Ui::set_translation). The
/// default replaces none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Translation {
    texts: FxHashMap<String, Str>,
    longest_key: usize,
}

impl Translation {
    /// The most bytes that a string file may have.
    pub const MAX_FILE_BYTES: usize = 64 << 20;

    /// Reads a string file.
    pub fn open(loader: &mut Loader, path: impl AsRef<Path>) -> Result<Self, Error> {
        let file = path.as_ref();
        let bytes = loader.read_at_most(file, Self::MAX_FILE_BYTES)?;
        Self::parse(&bytes).map_err(|cause| Error::Parse { file: file.into(), cause })
    }

    /// Reads XML whose root holds `<string name="KEY">text</string>` elements.
    pub fn parse(file: &[u8]) -> Result<Self, ParseError> {
        let (xml, _, is_malformed) = encoding_rs::UTF_8.decode(file);
        let at_byte = |byte: usize, cause: &str| {
            let line = 1 + xml.bytes().take(byte).filter(|&byte| byte == b'\n').count();
            ParseError::new(format!("line {line}: {cause}"))
        };
        if let Some(byte) = xml.find(char::REPLACEMENT_CHARACTER).filter(|_| is_malformed) {
            return Err(at_byte(byte, "this is not UTF-8"));
        }
        let mut reader = Reader::from_str(&xml);
        reader.config_mut().expand_empty_elements = true;
        let texts = read_strings(&mut reader)
            .map_err(|cause| at_byte(reader.buffer_position() as usize, &cause.to_string()))?;
        Ok(Self { longest_key: texts.keys().map(String::len).max().unwrap_or(0), texts })
    }

    /// The characters of all the translated texts, for choosing fonts.
    pub fn characters(&self) -> BTreeSet<char> {
        self.texts
            .values()
            .flat_map(|text| text.chars())
            .filter(|one| !one.is_control() && !one.is_whitespace())
            .collect()
    }

    /// The translation of a phrase, or its own text if there is none.
    pub(crate) fn of<'a>(&'a self, phrase: &'a Phrase) -> &'a Str {
        phrase.key(self.longest_key).and_then(|key| self.texts.get(&key)).unwrap_or(&phrase.text)
    }
}

fn read_strings(
    reader: &mut Reader<&[u8]>,
) -> Result<FxHashMap<String, Str>, Box<dyn std::error::Error>> {
    let mut texts = FxHashMap::default();
    let mut depth = 0_usize;
    let mut has_root = false;
    // The name and the text so far of the <string> that is open.
    let mut key = None;
    let mut text = String::new();
    loop {
        match reader.read_event()? {
            Event::Start(_) if key.is_some() => {
                return Err("a <string> holds an element; write its `<` as `&lt;`".into());
            }
            Event::Start(tag) => {
                if tag.name().as_ref() == b"string" {
                    key = Some(
                        tag.try_get_attribute("name")?
                            .ok_or("a <string> has no `name`")?
                            .unescape_value()?
                            .into_owned(),
                    );
                }
                text.clear();
                depth += 1;
                has_root = true;
            }
            Event::End(_) => {
                if let Some(key) = key.take() {
                    texts.insert(key, text.as_str().into());
                }
                depth = depth.saturating_sub(1);
            }
            Event::Text(part) => text += &part.xml10_content()?,
            Event::CData(part) => text += &part.xml10_content()?,
            Event::GeneralRef(entity) => match (entity.resolve_char_ref()?, entity.decode()?) {
                (Some(character), _) => text.push(character),
                (None, name) => {
                    text += resolve_predefined_entity(&name)
                        .ok_or_else(|| format!("XML has no entity `&{name};`"))?
                }
            },
            Event::Eof if !has_root => {
                return Err("this is not a string file: it has no XML element".into());
            }
            Event::Eof if depth > 0 => return Err("the file ends early: it is cut".into()),
            Event::Eof => return Ok(texts),
            _ => {}
        }
    }
}
