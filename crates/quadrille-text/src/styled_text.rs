//! Text whose parts differ in style.

use std::ops::Range;

use crate::Style;

/// A stretch of text in one style.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Span {
    /// Its bytes in the text.
    pub range: Range<usize>,
    /// Its style.
    pub style: Style,
}

/// A stretch of text whose order is settled apart from the text around it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Piece {
    pub(crate) range: Range<usize>,
    /// Whether it runs in its own direction, and has no say in the paragraph's.
    pub(crate) is_isolate: bool,
}

/// Text and its spans. A string converts to it as it is, with no markup read.
#[derive(Debug, Default, PartialEq)]
pub struct StyledText {
    text: String,
    /// Empty for plain text; otherwise they cover it, in order.
    spans: Vec<Span>,
    /// In order. Text between them is ordered as one.
    pub(crate) pieces: Vec<Piece>,
}

impl StyledText {
    /// The characters. An inline image is U+FFFC.
    #[inline]
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The spans, in order; none if all of the text is plain.
    #[inline]
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    /// The style of the character at a byte.
    pub fn style_at(&self, index: usize) -> &Style {
        let span = self.spans.partition_point(|span| span.range.end <= index);
        self.spans.get(span).map_or(Style::PLAIN, |span| &span.style)
    }

    /// Replaces everything by plain text, keeping the memory.
    #[inline]
    pub fn set_plain(&mut self, text: &str) {
        self.spans.clear();
        self.pieces.clear();
        text.clone_into(&mut self.text);
    }

    /// Appends text in a style. Whatever it holds, it cannot reorder the text around it.
    ///
    /// The paragraph takes its direction from the text in [`Style::PLAIN`], if it has any.
    pub fn push(&mut self, text: &str, style: &Style) {
        self.push_piece(text, style, false);
    }

    /// [`StyledText::push`] for a player's name or message: it runs in its own direction, and has no
    /// say in the paragraph's.
    pub fn push_isolated(&mut self, text: &str, style: &Style) {
        self.push_piece(text, style, true);
    }

    fn push_piece(&mut self, text: &str, style: &Style, is_isolate: bool) {
        let start = self.text.len();
        self.append(text, style);
        // The first piece is recorded only when a second comes, so that text from one plain push
        // equals the same text made from a string.
        if text.is_empty() || start == 0 && !is_isolate {
            return;
        }
        if self.pieces.is_empty() && start > 0 {
            self.pieces.push(Piece { range: 0..start, is_isolate: false });
        }
        self.pieces.push(Piece { range: start..self.text.len(), is_isolate });
    }

    /// Makes the text from `start` on an isolate.
    pub(crate) fn isolate_from(&mut self, start: usize) {
        if start < self.text.len() {
            self.pieces.push(Piece { range: start..self.text.len(), is_isolate: true });
        }
    }

    /// Appends text that is ordered as one with the text before it, as between the tags of markup.
    pub fn append(&mut self, text: &str, style: &Style) {
        let range = self.text.len()..self.text.len() + text.len();
        self.text += text;
        match self.spans.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if last.style == *style => last.range.end = range.end,
            None if style == Style::PLAIN => {}
            None if range.start > 0 => {
                let before = Span { range: 0..range.start, style: Style::default() };
                self.spans.extend([before, Span { range, style: style.clone() }]);
            }
            _ => self.spans.push(Span { range, style: style.clone() }),
        }
    }

    /// Appends the image of this name.
    pub fn push_image(&mut self, name: &str, style: &Style) {
        self.append("\u{fffc}", &Style { image: Some(name.into()), ..style.clone() });
    }
}

impl Clone for StyledText {
    fn clone(&self) -> Self {
        Self { text: self.text.clone(), spans: self.spans.clone(), pieces: self.pieces.clone() }
    }

    /// Keeps the memory, which a derived one would not.
    fn clone_from(&mut self, other: &Self) {
        self.text.clone_from(&other.text);
        self.spans.clone_from(&other.spans);
        self.pieces.clone_from(&other.pieces);
    }
}

impl From<String> for StyledText {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

impl From<&String> for StyledText {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl From<&str> for StyledText {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

/// What only Quadrille's own crates need of a [`StyledText`].
pub trait StyledTextInternals {
    /// The same text up to the byte `end`, with each run of one style replaced by what `write`
    /// appends for it. Isolates stay so.
    #[must_use]
    fn rewritten(&self, end: usize, write: impl FnMut(&mut Self, &str, &Style)) -> Self;
}

impl StyledTextInternals for StyledText {
    fn rewritten(&self, end: usize, mut write: impl FnMut(&mut Self, &str, &Style)) -> Self {
        let mut out = Self::default();
        let mut start = 0;
        let end = end.min(self.text.len());
        let mut copy = |out: &mut Self, Range { mut start, end }: Range<usize>| {
            while start < end {
                let span = self.spans.partition_point(|span| span.range.end <= start);
                let stop = self.spans.get(span).map_or(end, |span| span.range.end.min(end));
                write(out, &self.text[start..stop], self.style_at(start));
                start = stop;
            }
        };
        for Piece { range, .. } in self.pieces.iter().filter(|piece| piece.is_isolate) {
            copy(&mut out, start..range.start.min(end));
            let first = out.text.len();
            copy(&mut out, range.start..range.end.min(end));
            out.isolate_from(first);
            start = range.end;
        }
        copy(&mut out, start..end);
        out
    }
}
