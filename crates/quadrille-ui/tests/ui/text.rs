//! Text boxes, each 104 wide with room for ten characters.

use std::{ops::Range, time::Duration};

use quadrille_ui::{
    Direction::{Down, Left, Right, Up},
    Event, Input, Key, Modifiers, TextBox, TextFilter, Widget,
    scene::{Label, NodeId},
};

use crate::fixture::*;

const PLAIN: Modifiers = Modifiers::new(false, false);
const SHIFT: Modifiers = Modifiers::new(true, false);
const CONTROL: Modifiers = Modifiers::new(false, true);

struct Typist {
    screen: Screen,
    node: NodeId,
}

impl Typist {
    fn new(text: &str, design: impl FnOnce(TextBox) -> TextBox) -> Self {
        let mut screen = Screen::new();
        let node = screen.group(ROOT, [-2, -2]);
        screen.set(
            node,
            Widget::text_box(design(TextBox::new(Label::new(screen.font, text), [104.0, 24.0]))),
        );
        screen.focus(node);
        Self { screen, node }
    }

    fn types(&mut self, text: &str) -> Vec<Event> {
        self.screen.send(Input::text(text))
    }

    fn text(&self) -> &str {
        self.screen.ui.text(self.node).unwrap()
    }

    fn selection(&self) -> Range<usize> {
        self.screen.ui.text_selection(self.node).unwrap()
    }

    /// Returns the caret's byte after it.
    fn press(&mut self, modifiers: Modifiers, key: Key) -> usize {
        self.screen.keys(modifiers, [key]);
        self.selection().end
    }

    fn caret(&self) -> [i32; 2] {
        let [x, y, ..] = sides(self.screen.ui.caret_rect(&self.screen.scene).unwrap());
        [x, y]
    }

    /// All the text that the scene holds.
    fn shown(&self) -> String {
        let (scene, mut pending, mut text) = (&self.screen.scene, vec![ROOT], String::new());
        while let Some(node) = pending.pop() {
            text += scene.label(node).map_or("", |label| label.text().as_str());
            pending.extend(scene.children(node).unwrap());
        }
        text
    }
}

#[test]
fn typing_shows_as_it_is_in_place_of_the_prompt_and_scrolls() {
    let mut typist = Typist::new("", |design| design.with_prompt("Say"));
    assert_eq!(typist.shown(), "Say");
    assert_eq!(typist.types("[b]hi"), [Event::TextChanged(typist.node)]);
    assert_eq!((typist.shown(), typist.caret()), ("[b]hi".into(), [50, 0]));
    typist.types(" and so on, and on   ");
    assert_eq!(typist.caret(), [100, 0]);
    assert_eq!((typist.press(PLAIN, Key::Arrow(Left)), typist.caret()), (25, [90, 0]));
    assert_eq!((typist.press(PLAIN, Key::Home), typist.caret()), (0, [0, 0]));
    assert_eq!(typist.screen.key(Key::Enter), [Event::Submitted(typist.node)]);
    assert_eq!(typist.screen.key(Key::Escape), [Event::FocusChanged(None)]);
    assert!(typist.types("w").is_empty() && !typist.screen.was_taken);
}

#[test]
fn keys_go_by_grapheme_and_by_word() {
    let mut typist = Typist::new("e\u{301}a don't, go", |design| design);
    assert_eq!([(); 4].map(|()| typist.press(CONTROL, Key::Arrow(Left))), [12, 10, 5, 0]);
    assert_eq!([(); 2].map(|()| typist.press(PLAIN, Key::Arrow(Right))), [3, 4]);
    assert_eq!([(); 3].map(|()| typist.press(CONTROL, Key::Arrow(Right))), [10, 11, 14]);
    typist.press(CONTROL, Key::Backspace);
    typist.press(PLAIN, Key::Home);
    typist.press(PLAIN, Key::Delete);
    assert_eq!(typist.text(), "a don't, ");
    typist.screen.ui.set_text(typist.node, "a👩‍👩‍👧🇯🇵").unwrap();
    assert_eq!([(); 2].map(|()| typist.press(PLAIN, Key::Backspace)), [19, 1]);
    typist.screen.ui.set_text(typist.node, "สวัสดีครับ").unwrap();
    assert_eq!(typist.press(CONTROL, Key::Arrow(Left)), "สวัสดี".len());
}

#[test]
fn arrows_go_the_way_they_point_in_mixed_directions() {
    for (text, first, way) in [("ab אבג cd", 0, Right), ("אב cd גד", 100, Left)] {
        let mut typist = Typist::new(text, |design| design);
        typist.press(PLAIN, Key::Home);
        for step in 0..=text.chars().count() as i32 {
            assert!(
                (typist.caret()[0] - (first + if way == Right { 10 * step } else { -10 * step }))
                    .abs()
                    <= 1,
                "{text} {step}: {:?}",
                typist.caret()
            );
            typist.press(PLAIN, Key::Arrow(way));
        }
        assert_eq!(typist.selection().end, text.len());
    }
}

#[test]
fn the_pointer_places_the_caret_and_selects() {
    let mut typist = Typist::new("red fox", |design| design);
    typist.screen.send([press(14, 5), hover(56, 200), release(56, 200)]);
    assert_eq!(typist.selection(), 1..6);
    let selections = [(); 3].map(|()| {
        typist.screen.click(48, 5);
        typist.selection()
    });
    assert_eq!(selections, [5..5, 4..7, 0..7]);
    typist.screen.frames(30);
    typist.screen.send([
        press(20, 5),
        release(20, 5),
        Input::Modifiers(SHIFT),
        press(90, 5),
        release(90, 5),
    ]);
    assert_eq!(typist.selection(), 2..7);
}

#[test]
fn the_clipboard_goes_through_the_host_and_edits_are_undone_by_words() {
    let mut typist = Typist::new("", |design| design);
    typist.types("one two");
    typist.screen.keys(SHIFT, [Key::Arrow(Left); 3]);
    assert_eq!(
        typist.screen.key(Key::Cut),
        [Event::Copied("two".into()), Event::TextChanged(typist.node)]
    );
    assert_eq!(typist.screen.key(Key::Paste), [Event::PasteRequested]);
    assert!(typist.screen.ui.paste("a\r\nb\u{7}"));
    typist.screen.keys(PLAIN, [Key::Backspace; 2]);
    let history = ["one a", "one a b", "one ", "one two", "one ", "", ""];
    for pair in history.windows(2) {
        assert_eq!(typist.text(), pair[0]);
        typist.press(PLAIN, Key::Undo);
    }
    typist.screen.keys(PLAIN, [Key::Redo; 9]);
    assert_eq!(typist.text(), "one a");
}

#[test]
fn many_lines_wrap_keep_their_column_and_scroll() {
    let mut typist = Typist::new("abcdefg hijk", |design| design.with_multiline(true));
    typist.press(PLAIN, Key::Enter);
    typist.types("lmnopq");
    assert_eq!((typist.text(), typist.caret()), ("abcdefg hijk\nlmnopq", [60, 0]));
    assert_eq!(
        [Up, Up, Down, Down, Down].map(|way| typist.press(PLAIN, Key::Arrow(way))),
        [12, 6, 12, 19, 19]
    );
    typist.press(PLAIN, Key::Arrow(Up));
    assert_eq!([Key::Home, Key::End].map(|key| typist.press(PLAIN, key)), [8, 12]);
    typist.press(CONTROL, Key::Home);
    assert_eq!(
        std::array::from_fn(|_| typist.press(PLAIN, Key::Arrow(Right))),
        [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14]
    );
    assert_eq!(
        std::array::from_fn(|_| typist.press(PLAIN, Key::Arrow(Left))),
        [13, 12, 11, 10, 9, 8, 7, 6]
    );
    typist.screen.send([hover(5, 5), wheel(9.0)]);
    assert_eq!(typist.caret(), [60, -40]);
    assert_eq!(typist.screen.keys(CONTROL, [Key::Enter]), [Event::Submitted(typist.node)]);
}

#[test]
fn a_composition_shows_at_the_caret_and_is_no_text_until_it_is_committed() {
    let mut typist = Typist::new("ab", |design| design);
    typist.press(PLAIN, Key::Arrow(Left));
    assert_eq!(typist.screen.send(Input::composition("にほ", 3)), []);
    typist.press(PLAIN, Key::Backspace);
    assert_eq!((typist.text(), typist.shown(), typist.caret()), ("ab", "aにほb".into(), [20, 0]));
    typist.screen.send(Input::composition("", 0).chain(Input::text("日本")));
    assert_eq!((typist.text(), typist.caret()), ("a日本b", [30, 0]));
}

#[test]
fn a_filter_and_a_length_cut_only_the_insertion() {
    let mut typist = Typist::new("19", |design| {
        design.with_filter(TextFilter::new("[0-9]").unwrap()).with_max_length(5)
    });
    typist.press(PLAIN, Key::Arrow(Left));
    assert_eq!(typist.types("x"), []);
    typist.screen.ui.paste("2a3b4c5");
    assert_eq!(typist.text(), "12349");
    let mut typist = Typist::new("", |design| design.with_max_length(2));
    typist.screen.ui.paste("ae\u{301}");
    assert_eq!(typist.text(), "a");
    assert!(
        TextFilter::new("[0-")
            .unwrap_err()
            .to_string()
            .starts_with("the filter `[0-` is no regular expression")
    );
}

#[test]
fn a_password_reaches_no_node_clipboard_input_method_or_log() {
    let mut typist = Typist::new("ZZ", |design| design.with_password(true));
    let inputs = Vec::from_iter(
        Input::text(" Z\u{301}")
            .chain([Key::SelectAll, Key::Copy, Key::Cut, Key::Undo].map(Input::Key)),
    );
    let events = typist.screen.send(inputs.clone());
    assert_eq!((typist.text(), typist.shown()), ("ZZ Z\u{301}", "****".into()));
    assert!(
        !has!(events, Event::Copied(_))
            && typist.screen.ui.caret_rect(&typist.screen.scene).is_none()
    );
    let design = TextBox::new(Label::new(typist.screen.font, "ZZ"), [9.0; 2]).with_password(true);
    assert!(!format!("{inputs:?} {events:?} {:?} {design:?}", typist.screen.ui).contains('Z'));
    typist.screen.click(31, 5);
    assert_eq!([typist.selection().end, typist.press(CONTROL, Key::Arrow(Left))], [3, 0]);
}

#[test]
fn the_caret_blinks_and_lets_the_host_sleep_between() {
    let mut typist = Typist::new("", |design| design);
    let quads = [0, 400, 200, 500].map(|millis| {
        typist.screen.wait(Duration::from_millis(millis));
        typist.screen.scene.draw_list().quad_count()
    });
    assert_eq!(
        (quads, typist.screen.ui.time_to_wake()),
        ([1, 1, 0, 1], Some(Duration::from_millis(400)))
    );
}
