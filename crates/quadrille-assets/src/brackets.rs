//! Where each array and object of a JSON text ends.
//!
//! Serde finds the end of a value by reading it, so taking a tree apart one level at a time would
//! read each node once for every ancestor.

use crate::json::Source;

pub(crate) struct Brackets<'a> {
    source: Source<'a>,
    /// The offset of each opening bracket, in order, and that of the byte after its partner.
    pairs: Vec<[u32; 2]>,
}

impl<'a> Brackets<'a> {
    /// Fails with the offset of the first bracket that lies inside `most_open` others.
    pub(crate) fn of(source: Source<'a>, most_open: usize) -> Result<Self, usize> {
        let (bytes, mut pairs, mut open, mut at) =
            (source.text.as_bytes(), Vec::new(), Vec::new(), 0);
        while let Some(byte) = bytes.get(at) {
            match byte {
                b'"' => at = closing_quote(bytes, at),
                b'[' | b'{' if open.len() == most_open => return Err(at),
                b'[' | b'{' => {
                    open.push(pairs.len());
                    pairs.push([at as u32, bytes.len() as u32]);
                }
                b']' | b'}' => {
                    open.pop().into_iter().for_each(|pair| pairs[pair][1] = at as u32 + 1)
                }
                _ => {}
            }
            at += 1;
        }
        Ok(Self { source, pairs })
    }

    /// The elements of an array, or the keys and values of an object in turn. It is valid JSON.
    pub(crate) fn parts(&self, container: &'a str) -> impl Iterator<Item = &'a str> {
        let (text, mut at) = (self.source.text, self.source.offset(container) + 1);
        let is_between = |byte: &u8| matches!(byte, b',' | b':' | ..=b' ');
        std::iter::from_fn(move || {
            let bytes = text.as_bytes();
            let start = at + bytes.get(at..)?.iter().position(|byte| !is_between(byte))?;
            at = match bytes[start] {
                b']' | b'}' => return None,
                b'[' | b'{' => {
                    let pair = self.pairs.binary_search_by_key(&(start as u32), |pair| pair[0]);
                    self.pairs[pair.ok()?][1] as usize
                }
                b'"' => closing_quote(bytes, start) + 1,
                _ => {
                    let is_end = |byte: &u8| is_between(byte) || matches!(byte, b']' | b'}');
                    start + bytes[start..].iter().position(is_end)?
                }
            };
            text.get(start..at)
        })
    }
}

fn closing_quote(bytes: &[u8], opening: usize) -> usize {
    let mut at = opening + 1;
    while let Some(&byte) = bytes.get(at).filter(|&&byte| byte != b'"') {
        at += if byte == b'\\' { 2 } else { 1 };
    }
    at
}

#[cfg(test)]
mod tests {
    use serde_json::value::RawValue;

    use super::*;

    #[test]
    fn the_parts_are_those_that_serde_finds() {
        let text = "[ 1e3,null\r\n,\t\"]\\\"\\\\\" , {\"金}\" :[[], {}]},[],-2]";
        let brackets = Brackets::of(Source { path: "".as_ref(), text }, 4).unwrap();
        let expected: Vec<&RawValue> = serde_json::from_str(text).unwrap();
        let parts = Vec::from_iter(brackets.parts(text));
        assert_eq!(parts, Vec::from_iter(expected.iter().map(|part| part.get())));
        assert_eq!(Vec::from_iter(brackets.parts(parts[3])), ["\"金}\"", "[[], {}]"]);
        assert_eq!(Brackets::of(brackets.source, 3).err(), text.find("[],"));
    }
}
