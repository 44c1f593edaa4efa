//! A component in the viewer's window.

use std::time::Duration;

use anyhow::{Context, Result};
use quadrille::{
    Color, Scene, View,
    fairygui::{Event, Input, Ui},
};

use super::{BACKDROP, component::Instance, setup::print_warnings};
use crate::{
    output,
    viewer::{Show, fit},
};

/// It takes the pointer, and prints what a game would be told.
pub(crate) struct Interactive {
    instance: Instance,
    /// For errors.
    file: String,
    is_moving: bool,
}

impl Interactive {
    pub(crate) fn new(instance: Instance, file: String) -> Self {
        Self { instance, file, is_moving: false }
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
        let ui = &mut self.instance.ui;
        for event in ui.handle(input)? {
            if let Some(line) = describe(ui, &event) {
                output::result(line)?;
            }
        }
        Ok(ui.took_input())
    }

    fn build(&mut self, window: View, elapsed: Duration) -> Result<()> {
        let Instance { ui, size } = &mut self.instance;
        self.is_moving = ui.advance(elapsed);
        print_warnings(ui);
        ui.build(fit(*size, window)).with_context(|| self.file.clone())?;
        crate::output::text_warnings(ui.scene_mut());
        Ok(())
    }

    fn scene(&self) -> &Scene {
        self.instance.ui.scene()
    }
}

/// With the path that finds the object, so that a designer's click shows a programmer its name.
fn describe(ui: &Ui, event: &Event) -> Option<String> {
    let (id, what) = match *event {
        Event::Clicked(id) => (id, "clicked".to_owned()),
        Event::Toggled { button, selected, .. } => (button, format!("selected: {selected}")),
        Event::ItemClicked { list, index, .. } => (list, format!("item {index} clicked")),
        Event::LinkClicked { text, ref href, .. } => (text, format!("link {href} clicked")),
        Event::Slid { slider, value, .. } => (slider, format!("value: {value:.2}")),
        _ => return None,
    };
    let ancestry = std::iter::successors(Some(id), |&id| ui.parent(id).ok()?);
    let mut names: Vec<_> =
        ancestry.filter_map(|id| ui.name(id).ok()).filter(|name| !name.is_empty()).collect();
    names.reverse();
    (!names.is_empty()).then(|| format!("{} {what}", names.join(".")))
}
