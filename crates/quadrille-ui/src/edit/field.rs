//! A text box that is in use, and the nodes that show it.

use std::{ops::Range, time::Duration};

use quadrille_draw::{Rect, glam::Vec2};
use quadrille_scene::{Clip, Label, Node, NodeId, Scene, SceneError};
use quadrille_text::{Caret, Layout, Overflow, Style, StyledText, VerticalAlign, graphemes};

use super::{TextBox, editor::Editor};
use crate::{input::Typing, surface::Surface};

/// How long the caret is shown, and then hidden.
const BLINK: Duration = Duration::from_millis(500);

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(super) design: TextBox,
    pub(super) editor: Editor,
    /// What an input method is composing in place of the selection, and the caret in that.
    pub(super) composition: (String, usize),
    /// The layout of the text as shown, which for a password is stars. An edit empties it.
    layout: Option<Layout>,
    /// Whether the caret keeps to the grapheme before it, where one place has two on screen.
    pub(super) is_after: bool,
    /// The x that moves up and down keep to.
    pub(super) column: Option<f32>,
    /// The size of the room for text, and how far the text is scrolled in it.
    pub(super) room: Vec2,
    scroll: Vec2,
    follows_caret: bool,
    /// Since when the caret has blinked; none when it has just moved.
    blinking_since: Option<Duration>,
    nodes: Option<Nodes>,
}

#[derive(Clone, Copy, Debug)]
struct Nodes {
    window: NodeId,
    content: NodeId,
    highlights: NodeId,
    text: NodeId,
    caret: NodeId,
}

impl Field {
    pub(crate) fn new(mut design: TextBox) -> Self {
        let text = std::mem::take(design.label.text_mut());
        let mut field = Self {
            design,
            editor: Editor::default(),
            composition: (String::new(), 0),
            layout: None,
            is_after: false,
            column: None,
            room: Vec2::ZERO,
            scroll: Vec2::ZERO,
            follows_caret: false,
            blinking_since: None,
            nodes: None,
        };
        field.set_text(text.as_str());
        field
    }

    pub(crate) fn attach(
        &mut self,
        scene: &mut Scene,
        surface: &mut Surface,
        node: NodeId,
    ) -> Result<(), SceneError> {
        let window = scene.add(node, Node::group().with_hittable(false))?;
        let content = scene.add(window, Node::group())?;
        let highlights = scene.add(content, Node::group())?;
        let text = scene.add(content, Node::text(self.design.label.clone()))?;
        let caret = scene.add(content, Node::rect(Vec2::ZERO).with_color(self.design.color))?;
        surface.layouts.set_floating(scene, window, Some([None; 2]));
        surface.layouts.set_natural_size(scene, node, self.design.size);
        self.nodes = Some(Nodes { window, content, highlights, text, caret });
        Ok(())
    }

    pub(crate) fn detach(&self, scene: &mut Scene) {
        if let Some(nodes) = self.nodes {
            _ = scene.remove(nodes.window);
        }
    }

    pub(crate) fn text(&self) -> &str {
        self.editor.text()
    }

    pub(crate) fn selection(&self) -> Range<usize> {
        self.editor.selection()
    }

    pub(crate) fn is_password(&self) -> bool {
        self.design.password
    }

    pub(crate) fn set_text(&mut self, text: &str) {
        self.editor = Editor::new(self.cleaned(text));
        self.composition = Default::default();
        self.text_changed();
    }

    pub(crate) fn select(&mut self, range: Range<usize>) {
        self.editor.select(range);
        self.caret_moved();
    }

    /// Returns whether the text changed.
    pub(crate) fn take(&mut self, typing: Typing) -> bool {
        match typing {
            Typing::Typed(character) if character.is_control() => return false,
            Typing::Typed(character) => {
                return self.insert(character.encode_utf8(&mut [0; 4]), true);
            }
            Typing::CompositionCleared => self.composition = Default::default(),
            Typing::Composed { .. }
                if self.design.password || self.composition.0.len() > TextBox::MAX_LENGTH => {}
            Typing::Composed { character, is_before_caret } => {
                self.composition.0.push(character);
                if is_before_caret {
                    self.composition.1 = self.composition.0.len();
                }
            }
        }
        self.layout = None;
        self.follows_caret = true;
        false
    }

    /// Puts as much of a text as is allowed in place of the selection. Returns whether the text changed.
    pub(crate) fn insert(&mut self, text: &str, is_keystroke: bool) -> bool {
        let (selection, mut text) = (self.editor.selection(), self.cleaned(text));
        if let Some(filter) = &self.design.filter {
            text = filter.apply(&text);
        }
        let kept = self.text().chars().count() - self.text()[selection.clone()].chars().count();
        let mut room = self.design.max_length.min(TextBox::MAX_LENGTH).checked_sub(kept);
        let fitting = graphemes(&text).take_while(|grapheme| {
            room = room.and_then(|room| room.checked_sub(text[grapheme.clone()].chars().count()));
            room.is_some()
        });
        let end = fitting.last().map_or(0, |last| last.end);
        self.take(Typing::CompositionCleared);
        end > 0 && self.replace(selection, &text[..end], is_keystroke)
    }

    pub(super) fn replace(&mut self, range: Range<usize>, text: &str, is_keystroke: bool) -> bool {
        let has_changed = self.editor.replace(range, text, is_keystroke);
        self.text_changed();
        has_changed
    }

    pub(super) fn text_changed(&mut self) {
        if self.design.password {
            self.editor.forget_history();
        }
        self.layout = None;
        self.caret_moved();
    }

    pub(super) fn caret_moved(&mut self) {
        self.is_after = true;
        self.follows_caret = true;
        self.column = None;
        self.blinking_since = None;
    }

    /// `count` is 1 for a click, 2 for a double one, and so on. `point` is in the widget's space.
    pub(crate) fn point_at(&mut self, scene: &Scene, point: Vec2, count: u32, extends: bool) {
        if !self.composition.0.is_empty() {
            return;
        }
        let point = point - self.corner() + self.scroll;
        let layout = self.layout(scene);
        let (caret, under) = (
            layout.caret_at(point.into()),
            layout.glyph_at(point.into()).map(|glyph| glyph.byte as usize),
        );
        match count {
            0 | 1 => self.move_to(scene, caret, extends),
            2 if !self.design.password => {
                self.select(self.editor.word_at(under.unwrap_or(caret.index)))
            }
            _ => self.select(0..self.text().len()),
        }
    }

    /// Returns whether it can go that way.
    pub(crate) fn turn_wheel(&mut self, scene: &Scene, notches: f32) -> bool {
        let (before, line) = (self.scroll, self.caret(scene).height);
        self.scroll.y += notches * line;
        self.clamp_scroll(scene);
        self.scroll != before
    }

    pub(super) fn move_to(&mut self, scene: &Scene, caret: Caret, extends: bool) {
        let place = match self.design.password {
            true => {
                graphemes(self.text()).nth(caret.index).map_or(self.text().len(), |next| next.start)
            }
            false => caret.index,
        };
        self.editor.move_to(place, extends);
        self.caret_moved();
        self.is_after = self.layout(scene).caret(caret.index).position != caret.position;
    }

    pub(super) fn caret(&mut self, scene: &Scene) -> Caret {
        let place = match &self.composition {
            (composed, _) if composed.is_empty() => self.shown_place(self.editor.caret()),
            (_, caret) => self.editor.selection().start + caret,
        };
        if self.is_after {
            self.layout(scene).caret_after(place)
        } else {
            self.layout(scene).caret(place)
        }
    }

    pub(super) fn layout(&mut self, scene: &Scene) -> &Layout {
        let layout =
            self.layout.take().or_else(|| scene.measure(&self.label(self.shown_text())).ok());
        self.layout.insert(layout.unwrap_or_default())
    }

    /// In UI units.
    pub(crate) fn caret_rect(&self, scene: &Scene) -> Option<Rect> {
        let caret = self.nodes?.caret;
        scene.rect_to_ui(caret, Rect::from_size(scene.size(caret).ok()?)).ok()
    }

    /// Shows or hides the caret, and returns when that is next due.
    pub(crate) fn blink(&self, scene: &mut Scene, now: Duration) -> Option<Duration> {
        let since = self.blinking_since?;
        let beats = ((now - since).as_nanos() / BLINK.as_nanos()) as u32;
        _ = scene.set_visible(self.nodes?.caret, beats.is_multiple_of(2));
        Some(since.saturating_add(BLINK * beats.saturating_add(1)))
    }

    /// Returns the size of the box.
    pub(crate) fn show(
        &mut self,
        scene: &mut Scene,
        surface: &Surface,
        node: NodeId,
        has_focus: bool,
    ) -> Vec2 {
        let (size, padding) =
            (surface.layouts.size(node).unwrap_or(self.design.size), self.design.padding);
        let room = (size - self.corner() - Vec2::new(padding.right, padding.bottom)).max(Vec2::ONE);
        if std::mem::replace(&mut self.room, room) != room
            || !has_focus && !self.composition.0.is_empty()
        {
            self.layout = None;
        }
        if has_focus {
            self.blinking_since.get_or_insert(surface.now);
        } else {
            self.composition = Default::default();
            self.blinking_since = None;
        }
        // The game may have removed the nodes, and then there is nothing to show.
        _ = self.show_nodes(scene, surface, has_focus);
        size
    }

    fn show_nodes(
        &mut self,
        scene: &mut Scene,
        surface: &Surface,
        has_focus: bool,
    ) -> Result<(), SceneError> {
        let Some(nodes) = self.nodes else { return Ok(()) };
        let (caret, width) =
            (self.caret(scene), surface.snap(1.0).max(surface.view.scale().recip().into()) as f32);
        let caret = Rect::new(
            surface.snap(caret.position[0].into()) as f32,
            caret.position[1],
            width,
            caret.height,
        );
        if has_focus && std::mem::take(&mut self.follows_caret) {
            self.scroll = self.scroll.max(caret.max - self.room).min(caret.min);
        }
        self.clamp_scroll(scene);
        scene.set_position(nodes.window, self.corner())?;
        scene.set_clip(nodes.window, Clip::new(Rect::from_size(self.room).inflated(width)))?;
        scene.set_position(
            nodes.content,
            self.scroll.map(|scroll| surface.snap((-scroll).into()) as f32),
        )?;
        scene.set_position(nodes.caret, caret.min)?;
        scene.set_size(nodes.caret, caret.size())?;
        scene.set_visible(nodes.caret, has_focus)?;
        self.blink(scene, surface.now);

        let (text, design) = (self.shown_text(), &self.design);
        let (text, color) = match text.as_str() {
            "" => (
                design.prompt.as_str().into(),
                design.prompt_color.unwrap_or(design.color.faded(0.5)),
            ),
            _ => (text, design.color),
        };
        scene.set_label(nodes.text, self.label(text))?;
        scene.set_color(nodes.text, color)?;

        let selection =
            Some(self.editor.selection()).filter(|_| has_focus && self.composition.0.is_empty());
        let selection = selection
            .map_or(0..0, |range| self.shown_place(range.start)..self.shown_place(range.end));
        let (seen, color) =
            (Rect::from_size(self.room).translated(self.scroll), self.design.selection_color);
        let rects = self.layout(scene).selection(selection).into_iter().map(Rect::from);
        let earlier = Vec::from_iter(scene.children(nodes.highlights)?);
        earlier.into_iter().try_for_each(|old| scene.remove(old))?;
        for rect in rects.filter(|rect| rect.overlaps(seen)) {
            scene.add(
                nodes.highlights,
                Node::rect(rect.size()).with_position(rect.min).with_color(color),
            )?;
        }
        Ok(())
    }

    /// A line that is too long runs over the left side if it is right to left.
    fn clamp_scroll(&mut self, scene: &Scene) {
        let (mut extent, is_multiline) = (Rect::from_size(self.room), self.design.multiline);
        let caret = self.caret(scene).position[0];
        for line in self.layout(scene).lines() {
            let [top, bottom] =
                if is_multiline { [line.top, line.top + line.height] } else { [0.0; 2] };
            let corners =
                [[line.left.min(caret), top], [(line.left + line.width).max(caret), bottom]];
            extent = extent.union(Rect::around(corners.map(Vec2::from)));
        }
        self.scroll = self.scroll.min(extent.max - self.room).max(extent.min);
    }

    fn corner(&self) -> Vec2 {
        Vec2::new(self.design.padding.left, self.design.padding.top)
    }

    fn label(&self, text: StyledText) -> Label {
        let mut label = self.design.label.clone().with_revealed(None);
        *label.text_mut() = text;
        let options = label.layout_mut();
        options.width = Some(self.room.x);
        options.height = Some(self.room.y);
        options.wrap = self.design.multiline;
        options.vertical_align =
            if self.design.multiline { VerticalAlign::Top } else { VerticalAlign::Middle };
        options.overflow = Overflow::Visible;
        options.anchor = [0.0; 2];
        label
    }

    fn shown_text(&self) -> StyledText {
        let (text, selection) = (self.text(), self.editor.selection());
        if self.design.password {
            return "*".repeat(graphemes(text).count()).into();
        } else if self.composition.0.is_empty() {
            return text.into();
        }
        let (mut shown, plain, mut composed) =
            (StyledText::default(), Style::default(), Style::default());
        composed.underline = true;
        shown.push(&text[..selection.start], &plain);
        shown.push(&self.composition.0, &composed);
        shown.push(&text[selection.end..], &plain);
        shown
    }

    fn shown_place(&self, place: usize) -> usize {
        if self.design.password { graphemes(&self.text()[..place]).count() } else { place }
    }

    /// The text with plain line ends, or spaces for them in a box of one line, and no other control character.
    fn cleaned(&self, text: &str) -> String {
        let text = text.replace("\r\n", "\n");
        let cleaned = text.chars().filter_map(|character| match character {
            '\n' | '\r' | '\u{2028}' | '\u{2029}' => {
                Some(if self.design.multiline { '\n' } else { ' ' })
            }
            '\t' => Some(if self.design.multiline { '\t' } else { ' ' }),
            other => (!other.is_control()).then_some(other),
        });
        cleaned.collect()
    }
}
