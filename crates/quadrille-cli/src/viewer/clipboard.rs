//! The system's clipboard, for text boxes.

use quadrille::ui::{Event, Ui};

/// It is opened when it is first needed. Where there is none, copying and pasting do nothing.
#[derive(Default)]
pub(crate) struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    pub(crate) fn serve(&mut self, ui: &mut Ui, event: &Event) {
        match event {
            Event::Copied(text) => {
                if let Some(system) = self.open() {
                    _ = system.set_text(text);
                }
            }
            Event::PasteRequested => {
                if let Some(text) = self.open().and_then(|system| system.get_text().ok()) {
                    _ = ui.paste(&text);
                }
            }
            _ => {}
        }
    }

    fn open(&mut self) -> Option<&mut arboard::Clipboard> {
        self.0 = self.0.take().or_else(|| arboard::Clipboard::new().ok());
        self.0.as_mut()
    }
}
