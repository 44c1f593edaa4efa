//! A text with a selection and a history. Places in it are bytes.

use std::{collections::VecDeque, fmt, ops::Range};

use quadrille_text::{graphemes, words};

const UNDO_STEPS: usize = 100;

#[derive(Clone, Default)]
pub(super) struct Editor {
    text: String,
    /// Where the selection began.
    anchor: usize,
    caret: usize,
    done: VecDeque<Edit>,
    undone: Vec<Edit>,
    /// Whether the next edit may become part of the last.
    is_open: bool,
}

#[derive(Clone)]
struct Edit {
    at: usize,
    removed: String,
    inserted: String,
    /// The anchor and the caret before it.
    selection: [usize; 2],
}

impl Editor {
    /// With the caret at the end.
    pub(super) fn new(text: String) -> Self {
        Self { anchor: text.len(), caret: text.len(), text, ..Self::default() }
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn caret(&self) -> usize {
        self.caret
    }

    pub(super) fn selection(&self) -> Range<usize> {
        self.anchor.min(self.caret)..self.anchor.max(self.caret)
    }

    pub(super) fn move_to(&mut self, place: usize, extends: bool) {
        self.caret = self.text.floor_char_boundary(place);
        if !extends {
            self.anchor = self.caret;
        }
        self.is_open = false;
    }

    pub(super) fn select(&mut self, range: Range<usize>) {
        self.move_to(range.start, false);
        self.move_to(range.end, true);
    }

    /// Returns whether the text changed. Keystrokes in a row are undone together, a word at a time.
    pub(super) fn replace(&mut self, range: Range<usize>, text: &str, is_keystroke: bool) -> bool {
        if range.is_empty() && text.is_empty() {
            return false;
        }
        let removed = &self.text[range.clone()];
        let begins_word = |last: &Edit| {
            last.inserted.ends_with(char::is_whitespace) && !text.starts_with(char::is_whitespace)
        };
        match self.done.back_mut().filter(|_| self.is_open && is_keystroke) {
            Some(last) if removed.is_empty() && !last.inserted.is_empty() && !begins_word(last) => {
                last.inserted += text
            }
            Some(last) if text.is_empty() && last.inserted.is_empty() => {
                let place = if range.start < last.at { 0 } else { last.removed.len() };
                last.removed.insert_str(place, removed);
                last.at = range.start;
            }
            _ => {
                let selection = [self.anchor, self.caret];
                self.done.push_back(Edit {
                    at: range.start,
                    removed: removed.into(),
                    inserted: text.into(),
                    selection,
                });
                self.done.drain(..self.done.len().saturating_sub(UNDO_STEPS));
            }
        }
        self.undone.clear();
        self.text.replace_range(range.clone(), text);
        self.move_to(range.start + text.len(), false);
        self.is_open = is_keystroke;
        true
    }

    pub(super) fn undo(&mut self) -> bool {
        let Some(edit) = self.done.pop_back() else { return false };
        self.text.replace_range(edit.at..edit.at + edit.inserted.len(), &edit.removed);
        self.select(edit.selection[0]..edit.selection[1]);
        self.undone.push(edit);
        true
    }

    pub(super) fn redo(&mut self) -> bool {
        let Some(edit) = self.undone.pop() else { return false };
        self.text.replace_range(edit.at..edit.at + edit.removed.len(), &edit.inserted);
        self.move_to(edit.at + edit.inserted.len(), false);
        self.done.push_back(edit);
        true
    }

    pub(super) fn forget_history(&mut self) {
        self.done.clear();
        self.undone.clear();
    }

    /// The place one grapheme or one word from the caret. A word's spaces go with it.
    pub(super) fn step(&self, is_forward: bool, by_word: bool) -> usize {
        let (start, text) = self.paragraphs_around(self.caret);
        let mut units = if by_word { words(text) } else { graphemes(text).collect() };
        units.retain(|unit| {
            !(by_word
                && text[unit.clone()]
                    .starts_with(|first: char| first.is_whitespace() && first != '\n'))
        });
        let caret = self.caret - start;
        start
            + match is_forward {
                true => {
                    units.iter().map(|unit| unit.end).find(|&end| end > caret).unwrap_or(text.len())
                }
                false => {
                    units.iter().map(|unit| unit.start).rfind(|&start| start < caret).unwrap_or(0)
                }
            }
    }

    /// The word that a place is in, or else the one that ends there.
    pub(super) fn word_at(&self, place: usize) -> Range<usize> {
        let (start, text) = self.paragraphs_around(place);
        let is_before =
            |word: &Range<usize>| start + word.start <= place && &text[word.clone()] != "\n";
        words(text)
            .into_iter()
            .rfind(is_before)
            .map_or(place..place, |word| start + word.start..start + word.end)
    }

    /// The paragraphs on both sides of a place, and where they begin.
    fn paragraphs_around(&self, place: usize) -> (usize, &str) {
        let before = self.text.floor_char_boundary(place.saturating_sub(1));
        let start = self.text[..before].rfind('\n').map_or(0, |end| end + 1);
        let end = self.text[place..].find('\n').map_or(self.text.len(), |end| place + end + 1);
        (start, &self.text[start..end])
    }
}

/// It leaves out the text, which may be a password.
impl fmt::Debug for Editor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
