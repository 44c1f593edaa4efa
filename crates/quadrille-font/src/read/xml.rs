//! The XML syntax: an element per record, an attribute per field.

use std::borrow::Cow;

use quick_xml::{Reader, escape::unescape, events::Event};

use super::{builder::Builder, text::line_at, usual};
use crate::{ParseError, Place};

pub(super) fn read(text: &str) -> Result<Builder, ParseError> {
    let mut builder = Builder::default();
    let mut reader = Reader::from_str(text);
    let mut depth = 0usize;
    loop {
        let start = reader.buffer_position() as usize;
        let fail = |cause: String| ParseError::new(Place::Line(line_at(text, start)), cause);
        let element = match reader.read_event().map_err(|error| fail(error.to_string()))? {
            Event::Eof if depth == 0 => return Ok(builder),
            Event::Eof => return Err(fail("the file ends inside an element".to_owned())),
            Event::End(_) => {
                depth = depth.saturating_sub(1);
                continue;
            }
            Event::Start(element) => {
                depth += 1;
                element
            }
            Event::Empty(element) => element,
            _ => continue,
        };
        if usual::element(&mut builder, &element).is_some() {
            continue;
        }
        let attributes: Result<Vec<_>, _> = element.attributes().with_checks(false).collect();
        let attributes = attributes.map_err(|error| fail(error.to_string()))?;
        let fields = attributes.iter().map(|attribute| {
            let value = String::from_utf8_lossy(&attribute.value);
            // Generators leave `&` bare in face names and in `letter`.
            let value = match unescape(&value) {
                Ok(Cow::Owned(unescaped)) => Cow::Owned(unescaped),
                _ => value,
            };
            (String::from_utf8_lossy(attribute.key.0), value)
        });
        builder.record(&String::from_utf8_lossy(element.name().0), fields).map_err(fail)?;
    }
}
