//! Text entry: `editor` holds the characters, `carets` moves on their layout, and `field` shows both.

mod carets;
mod editor;
mod field;
mod keys;

use std::fmt;

use quadrille_draw::{Color, Insets, glam::Vec2};
use quadrille_scene::Label;

use crate::{Error, builders::builders, layout::clamp_size};
pub(crate) use field::Field;
pub(crate) use keys::press as press_key;

/// A box to type in, for [`Widget::text_box`](crate::Widget::text_box). What is typed is never markup.
#[derive(Clone)]
pub struct TextBox {
    label: Label,
    size: Vec2,
    padding: Insets,
    color: Color,
    selection_color: Color,
    prompt: String,
    prompt_color: Option<Color>,
    multiline: bool,
    password: bool,
    max_length: usize,
    filter: Option<TextFilter>,
}

impl TextBox {
    /// The most characters that the player can enter.
    pub const MAX_LENGTH: usize = 1 << 16;

    /// The label gives the font, the style and the first text. The widget is a group of this size, unless
    /// a layout gives it another; the text, the caret and the selection are added over its children.
    pub fn new(label: Label, size: impl Into<Vec2>) -> Self {
        Self {
            label,
            size: clamp_size(size),
            padding: 2.0.into(),
            color: Color::WHITE,
            selection_color: Color::hex(0xffdf8d).with_alpha(128),
            prompt: String::new(),
            prompt_color: None,
            multiline: false,
            password: false,
            max_length: Self::MAX_LENGTH,
            filter: None,
        }
    }

    builders! {
        /// Sets the room around the text; 2 units by default.
        with_padding(padding: impl Into<Insets>);
        /// Sets the colour of the text and the caret.
        with_color(color: Color);
        /// Sets the colour behind selected text.
        with_selection_color(selection_color: Color);
        /// Sets what it shows while it is empty.
        #[doc(alias = "placeholder")]
        with_prompt(prompt: impl Into<String>);
        /// Sets the colour of the prompt; by default the text's, half faded.
        with_prompt_color(prompt_color: Color);
        /// Sets whether the text wraps, and Enter begins a line.
        with_multiline(multiline: bool);
        /// Shows a star for each grapheme. The text then reaches no node, clipboard, event, input method
        /// or `Debug` output, and cannot be undone.
        with_password(password: bool);
        /// Sets the most characters that the player can enter. Too long an insertion is cut between graphemes.
        with_max_length(max_length: usize);
        /// Sets what the player can enter.
        with_filter(filter: TextFilter);
    }
}

/// It leaves out the text, which may be a password.
impl fmt::Debug for TextBox {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TextBox")
            .field("size", &self.size)
            .field("prompt", &self.prompt)
            .finish_non_exhaustive()
    }
}

/// Keeps, of whatever is typed or pasted, only what matches a regular expression such as `[0-9]`.
#[derive(Clone, Debug)]
pub struct TextFilter(regex_lite::Regex);

impl TextFilter {
    /// The syntax is that of the crate `regex-lite`, in which `\w` and `\d` are ASCII.
    pub fn new(pattern: &str) -> Result<Self, Error> {
        let refusal = |cause: regex_lite::Error| Error::Filter {
            pattern: pattern.to_owned(),
            cause: cause.to_string(),
        };
        regex_lite::Regex::new(pattern).map(Self).map_err(refusal)
    }

    /// Line ends are kept.
    fn apply(&self, text: &str) -> String {
        let matches = |line| self.0.find_iter(line).map(|found| found.as_str()).collect::<String>();
        Vec::from_iter(text.split('\n').map(matches)).join("\n")
    }
}
