//! A component in the viewer's window.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use quadrille::{
    Color, Rect, Scene, View,
    fairygui::{Event, Input, Ui},
};

use super::{BACKDROP, component::Instance, setup::print_warnings};
use crate::{
    output,
    viewer::{Clipboard, Show, fit},
};

/// A component that takes input, and prints what a game would be told.
pub(crate) struct Interactive {
    instance: Instance,
    /// For errors.
    file: String,
    is_moving: bool,
    /// The time that the component has come to.
    clock: Instant,
    clipboard: Clipboard,
    /// The index of the transition that was last played.
    played: Option<usize>,
}

impl Interactive {
    pub(crate) fn new(instance: Instance, file: String) -> Self {
        let names = instance.ui.transitions(instance.root).unwrap_or_default();
        if !names.is_empty() {
            let numbered =
                Vec::from_iter((1..).zip(names).map(|(number, name)| format!("{number} {name}")));
            output::notice(format_args!(
                "transitions: {}. A digit plays that one, and T the next.",
                numbered.join(", ")
            ));
        }
        Self {
            instance,
            file,
            is_moving: false,
            clock: Instant::now(),
            clipboard: Clipboard::default(),
            played: None,
        }
    }

    /// Advances the component to the present. The window sleeps while nothing moves, so this comes before
    /// an input: otherwise an animation that the input starts would skip ahead by the time slept.
    fn catch_up(&mut self) {
        let now = Instant::now();
        self.is_moving = self.instance.ui.advance(now - self.clock);
        self.clock = now;
    }

    fn answer_events(&mut self) -> Result<()> {
        while let Some(event) = self.instance.ui.next_event().with_context(|| self.file.clone())? {
            self.answer(&event)?;
        }
        Ok(())
    }

    fn answer(&mut self, event: &Event) -> Result<()> {
        let ui = &mut self.instance.ui;
        if let Event::Widget(event) = event {
            self.clipboard.serve(ui.widgets().0, event);
        }
        describe(ui, event).map_or(Ok(()), output::result)
    }
}

impl Show for Interactive {
    fn size(&self) -> [u32; 2] {
        self.instance.size
    }

    fn background(&self) -> Color {
        BACKDROP
    }

    fn is_animated(&self) -> bool {
        self.is_moving
    }

    fn handle(&mut self, input: Input) -> Result<bool> {
        self.catch_up();
        let is_taken = self.instance.ui.send(input)?;
        self.answer_events()?;
        Ok(is_taken)
    }

    fn press_hotkey(&mut self, key: &str) -> Result<()> {
        self.catch_up();
        let Instance { ui, root, .. } = &mut self.instance;
        let names = ui.transitions(*root)?;
        let next = self
            .played
            .map_or(0, |played| played + 1)
            .checked_rem(names.len())
            .filter(|_| key.eq_ignore_ascii_case("t"));
        let index = next.or_else(|| key.parse::<usize>().ok()?.checked_sub(1));
        let Some(name) = index.and_then(|index| names.get(index)).map(ToString::to_string) else {
            return Ok(());
        };
        self.played = index;
        Ok(ui.play_transition(*root, &name)?)
    }

    fn caret(&self) -> Option<Rect> {
        self.instance.ui.caret_rect()
    }

    fn build(&mut self, window: View, _elapsed: Duration) -> Result<()> {
        let view = fit(self.instance.size, window);
        self.catch_up();
        self.answer_events()?;
        let ui = &mut self.instance.ui;
        print_warnings(ui);
        ui.build(view).with_context(|| self.file.clone())?;
        crate::output::text_warnings(ui.scene_mut());
        Ok(())
    }

    fn scene(&self) -> &Scene {
        self.instance.ui.scene()
    }
}

/// An event in words, after the path by which code would find its object.
fn describe(ui: &Ui, event: &Event) -> Option<String> {
    let (id, what) = match *event {
        Event::Clicked(id) => (id, "clicked".to_owned()),
        Event::Toggled { button, selected, .. } => (button, format!("selected: {selected}")),
        Event::ItemClicked { list, index, .. } => (list, format!("item {index} clicked")),
        Event::LinkClicked { text, ref href, .. } => (text, format!("link {href} clicked")),
        Event::Slid { slider, value, .. } => (slider, format!("value: {value:.2}")),
        Event::Chosen { combo_box, index, .. } => (combo_box, format!("entry {index} chosen")),
        Event::Submitted(id) => (id, "submitted".to_owned()),
        Event::Pulled { pane, edge, .. } => {
            (pane, format!("pulled past its {}", format!("{edge:?}").to_lowercase()))
        }
        Event::LabelReached { ref transition, ref label, .. } => {
            return Some(format!("{transition} reached {label}"));
        }
        Event::Sound { ref file, volume, .. } => {
            return Some(format!("sound {} at volume {volume}", file.display()));
        }
        _ => return None,
    };
    let ancestry = std::iter::successors(Some(id), |&id| ui.parent(id).ok()?);
    let mut names: Vec<_> =
        ancestry.filter_map(|id| ui.name(id).ok()).filter(|name| !name.is_empty()).collect();
    names.reverse();
    (!names.is_empty()).then(|| format!("{} {what}", names.join(".")))
}
