//! Settings that no package holds: FairyGUI keeps them in the editor's project or in `UIConfig`.

use std::path::PathBuf;

use quadrille_draw::Color;

/// Settings that apply to all packages. Change them through
/// [`Ui::settings_mut`](crate::Ui::settings_mut), before loading and creating what they concern. A
/// URL is `ui://Package/Name`, or empty for none.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// Further folders in which to look for a package's dependencies.
    pub search_path: Vec<PathBuf>,
    /// The URL of the label that shows tooltips. Without it, none appears.
    pub tooltip: String,
    /// The URL of the sound of buttons that have none.
    pub button_sound: String,
    /// The URL of what a loader shows when its content is not found, if the designer turned on the
    /// loader's error sign.
    pub error_sign: String,
    /// The URL of the button for `<input type="button">` in rich text.
    pub form_button: String,
    /// The URL of the combo box for `<select>` in rich text.
    pub form_combo_box: String,
    /// The colour of the shade under a modal window.
    pub modal_color: Color,
    /// The colour of the ring around the object that keys or a gamepad have focused. With an alpha
    /// of 0, no ring is drawn.
    pub focus_color: Color,
    /// How far an arrow of a scroll bar, or a notch of the wheel, scrolls.
    pub scroll_step: f32,
    /// Whether text that the designer aligned left goes to the right where it runs from right to left, as
    /// Arabic does, and the other way round.
    pub mirrors_alignment: bool,
    /// Whether gears tween where the designer asked for a tween. If false, they change at once.
    pub tweens_gears: bool,
    /// Whether transitions start by themselves, when a component comes on stage and through the
    /// actions of controllers. If false, a component stays as designed.
    pub auto_plays: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            search_path: Vec::new(),
            tooltip: String::new(),
            button_sound: String::new(),
            error_sign: String::new(),
            form_button: String::new(),
            form_combo_box: String::new(),
            modal_color: Color::rgba(0, 0, 0, 102),
            focus_color: Color::hex(0xffc933),
            scroll_step: 25.0,
            mirrors_alignment: false,
            tweens_gears: true,
            auto_plays: true,
        }
    }
}
