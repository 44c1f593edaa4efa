//! What keys do in a text box.

use quadrille_scene::{NodeId, Scene};

use super::{Field, carets};
use crate::{Direction, Event, Key, Modifiers, surface::Surface};

/// Returns whether the text box has a use for the key.
pub(crate) fn press(
    field: &mut Field,
    scene: &Scene,
    surface: &mut Surface,
    node: NodeId,
    key: Key,
    modifiers: Modifiers,
) -> bool {
    // The input method has the keys while it composes.
    if !field.composition.0.is_empty() {
        return true;
    }
    let (selection, is_multiline) = (field.selection(), field.design.multiline);
    let mut has_changed = false;
    match key {
        Key::Tab | Key::Escape => return false,
        Key::Arrow(Direction::Up | Direction::Down) | Key::PageUp | Key::PageDown
            if !is_multiline =>
        {
            return false;
        }
        Key::Arrow(side @ (Direction::Left | Direction::Right)) => {
            move_across(field, scene, side == Direction::Right, modifiers)
        }
        Key::Arrow(way) => move_down(field, scene, way.vector().y as isize, modifiers),
        Key::PageUp | Key::PageDown => {
            let lines = (field.room.y / field.caret(scene).height).clamp(1.0, 1e6) as isize;
            move_down(field, scene, if key == Key::PageUp { -lines } else { lines }, modifiers);
        }
        Key::Home | Key::End => move_to_end(field, scene, key == Key::End, modifiers),
        Key::Backspace | Key::Delete => {
            let (caret, other) = (field.editor.caret(), step(field, key == Key::Delete, modifiers));
            let is_keystroke = selection.is_empty();
            has_changed = field.replace(
                if is_keystroke { caret.min(other)..caret.max(other) } else { selection },
                "",
                is_keystroke,
            );
        }
        Key::Enter if is_multiline && !modifiers.control => has_changed = field.insert("\n", true),
        Key::Enter => surface.emit(Event::Submitted(node)),
        // Its character comes by itself.
        Key::Space => {}
        Key::SelectAll => field.select(0..field.text().len()),
        Key::Copy | Key::Cut if field.is_password() || selection.is_empty() => {}
        Key::Copy | Key::Cut => {
            surface.emit(Event::Copied(field.text()[selection.clone()].to_owned()));
            has_changed = key == Key::Cut && field.replace(selection, "", false);
        }
        Key::Paste => surface.emit(Event::PasteRequested),
        Key::Undo | Key::Redo => {
            has_changed = if key == Key::Undo { field.editor.undo() } else { field.editor.redo() };
            field.text_changed();
        }
    }
    if has_changed {
        surface.emit(Event::TextChanged(node));
    }
    true
}

/// A password is one word, or the caret would tell where its spaces are.
fn step(field: &Field, is_forward: bool, modifiers: Modifiers) -> usize {
    match modifiers.control && field.is_password() {
        true if is_forward => field.text().len(),
        true => 0,
        false => field.editor.step(is_forward, modifiers.control),
    }
}

/// A single step goes the way of the arrow. Words, and the way onto another line, follow the paragraph.
fn move_across(field: &mut Field, scene: &Scene, is_right: bool, modifiers: Modifiers) {
    let (caret, selection) = (field.caret(scene), field.selection());
    let layout = field.layout(scene);
    let Some(line) = layout.lines().get(caret.line) else { return };
    let (is_forward, next) =
        (is_right != line.is_right_to_left, carets::beside(layout, caret, is_right));
    let other_line = caret
        .line
        .checked_add_signed(if is_forward { 1 } else { -1 })
        .and_then(|other| layout.lines().get(other));
    let other_line = other_line.map(|other| match is_forward {
        true => layout.caret(other.bytes.start),
        false => layout.caret_at([
            other.left + if other.is_right_to_left { 0.0 } else { other.width },
            other.top,
        ]),
    });
    if modifiers.control {
        field.editor.move_to(step(field, is_forward, modifiers), modifiers.shift);
        field.caret_moved();
        field.is_after = is_forward;
    } else if !selection.is_empty() && !modifiers.shift {
        let end = if is_forward { selection.end } else { selection.start };
        field.select(end..end);
        field.is_after = is_forward;
    } else if let Some(next) = next.or(other_line) {
        field.move_to(scene, next, modifiers.shift);
    }
}

fn move_down(field: &mut Field, scene: &Scene, lines: isize, modifiers: Modifiers) {
    let caret = field.caret(scene);
    let column = field.column.unwrap_or(caret.position[0]);
    match carets::below(field.layout(scene), caret, lines, column) {
        Some(next) => field.move_to(scene, next, modifiers.shift),
        None => move_to_end(field, scene, lines > 0, Modifiers { control: true, ..modifiers }),
    }
    field.column = Some(column);
}

/// Goes to the start or the end of the line, or with Control of the whole text.
fn move_to_end(field: &mut Field, scene: &Scene, is_end: bool, modifiers: Modifiers) {
    let (line, is_whole) = (
        field.caret(scene).line,
        modifiers.control || !field.design.multiline || field.is_password(),
    );
    let line =
        field.layout(scene).lines().get(line).filter(|_| !is_whole).map(|line| line.bytes.clone());
    let (text, bytes) = (field.text(), line.unwrap_or(0..field.text().len()));
    let has_line_end = !is_whole && text[bytes.clone()].ends_with('\n');
    field.editor.move_to(
        if is_end { bytes.end - usize::from(has_line_end) } else { bytes.start },
        modifiers.shift,
    );
    field.caret_moved();
    field.is_after = is_end;
}
