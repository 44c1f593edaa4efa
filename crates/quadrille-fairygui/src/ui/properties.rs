//! What an object shows, and where.

use std::ops::RangeInclusive;

use quadrille_draw::{Color, Rect, glam::Vec2};

use super::Ui;
use crate::{
    Error, ObjectId,
    format::{ButtonMode, Range},
    stage::{
        Pivot, Stage, geometry, list, picture, property, text,
        widget::{button, gauge},
    },
};

const HAS_TEXT: &str = "text, or a label, button or combo box with a `title`";
const HAS_VALUE: &str = "a progress bar or a slider";

/// # Properties
///
/// A property that has a gear is set for the current page of its controller.
impl Ui {
    /// The characters of a text, or of the title of a label, a button or a combo box.
    pub fn text(&self, id: ObjectId) -> Result<String, Error> {
        let field = self.require(id, HAS_TEXT, |stage| property::field_of(stage, id))?;
        Ok(self.stage.fields[field].plain_text())
    }

    /// Sets a text or a title to exactly these characters. No markup is read, so a player's name
    /// is safe here.
    pub fn set_text(&mut self, id: ObjectId, text: &str) -> Result<(), Error> {
        let field = self.require(id, HAS_TEXT, |stage| property::field_of(stage, id))?;
        self.set_markup(id, &self.stage.fields[field].escape(text))
    }

    /// Sets a text or a title to a string in the markup that the designer allowed it: UBB and
    /// `{variables}` if they are ticked, and HTML in rich text.
    pub fn set_markup(&mut self, id: ObjectId, markup: &str) -> Result<(), Error> {
        self.require(id, HAS_TEXT, |stage| property::field_of(stage, id))?;
        self.act(|stage| property::set_text(stage, id, &markup.into()))
    }

    /// Markup that this object shows as exactly `text`, to be part of a string for
    /// [`Ui::set_markup`]. It cannot reorder the text around it either.
    pub fn escape(&self, id: ObjectId, text: &str) -> Result<String, Error> {
        let field = &self.stage.fields
            [self.require(id, HAS_TEXT, |stage| property::field_of(stage, id))?];
        Ok(field.isolate(field.escape(text)))
    }

    /// Sets what `{name}` stands for in a text template. No markup is read in `value`.
    pub fn set_variable(&mut self, id: ObjectId, name: &str, value: &str) -> Result<(), Error> {
        let field = self.require(id, "a text template", |stage| {
            property::field_of(stage, id).filter(|&field| stage.fields[field].has_variables())
        })?;
        self.act(|stage| text::set_variable(stage, field, name, value))
    }

    /// Sets what a loader shows, or the icon of a label, a button or a combo box.
    ///
    /// `url` is `ui://Package/Name`, a name given to [`Ui::set_external_image`], or empty for nothing. One
    /// that is not found shows nothing, with a warning.
    pub fn set_icon(&mut self, id: ObjectId, url: &str) -> Result<(), Error> {
        self.require(id, "a loader, a label, a button or a combo box", |stage| {
            property::icon(stage, id)
        })?;
        self.act(|stage| property::set_icon(stage, id, &url.into()))
    }

    /// The value of a progress bar or a slider.
    pub fn value(&self, id: ObjectId) -> Result<f64, Error> {
        Ok(self.require(id, HAS_VALUE, |stage| stage.gauges.get(id))?.range.value)
    }

    /// Sets the value of a progress bar or a slider.
    pub fn set_value(&mut self, id: ObjectId, value: f64) -> Result<(), Error> {
        self.value(id)?;
        let range = Range { value, ..self.stage.gauges[id].range };
        self.act(|stage| gauge::set_range(stage, id, range))
    }

    /// Sets the values at which a progress bar or a slider is empty and full.
    pub fn set_range(&mut self, id: ObjectId, range: RangeInclusive<f64>) -> Result<(), Error> {
        let range = Range { value: self.value(id)?, min: *range.start(), max: *range.end() };
        self.act(|stage| gauge::set_range(stage, id, range))
    }

    /// Sets how much of an image or a loader with a fill method shows, from 0 to 1.
    pub fn set_fill_amount(&mut self, id: ObjectId, amount: f32) -> Result<(), Error> {
        let expected = "an image or a loader with a fill method";
        self.require(id, expected, |stage| stage.pictures.get(id)?.settings.fill)?;
        self.act(|stage| _ = picture::set_fill_amount(stage, id, amount))
    }

    /// Starts or stops the movie clip that an object shows.
    pub fn set_playing(&mut self, id: ObjectId, playing: bool) -> Result<(), Error> {
        self.require(id, "a movie clip or a loader", |stage| stage.pictures.get(id))?;
        self.act(|stage| picture::set_playback(stage, id, Some(playing), None))
    }

    /// Goes to a frame of the movie clip that an object shows.
    pub fn set_frame(&mut self, id: ObjectId, frame: usize) -> Result<(), Error> {
        self.require(id, "a movie clip or a loader", |stage| stage.pictures.get(id))?;
        self.act(|stage| picture::set_playback(stage, id, None, Some(frame)))
    }

    /// Whether a button is checked.
    pub fn is_selected(&self, id: ObjectId) -> Result<bool, Error> {
        self.require(id, "a button", |stage| stage.buttons.get(id))?;
        Ok(list::is_selected(&self.stage, id))
    }

    /// Checks or unchecks a check or a radio button, which turns any controller that it is tied to.
    pub fn set_selected(&mut self, id: ObjectId, selected: bool) -> Result<(), Error> {
        self.require(id, "a check or a radio button", |stage| {
            stage.buttons.get(id).filter(|button| button.mode != ButtonMode::Plain)
        })?;
        self.act(|stage| button::set_selected(stage, id, selected))
    }

    /// Sets the tint of a picture, the fill of a graph, or the colour of a text or a title.
    pub fn set_color(&mut self, id: ObjectId, color: Color) -> Result<(), Error> {
        self.require(id, "a picture, a graph, text or a title", |stage| {
            property::color(stage, id)
        })?;
        self.act(|stage| property::set_color(stage, id, color))
    }

    /// Whether an object is drawn: it, its gears, its group and all that holds it allow that.
    pub fn is_shown(&self, id: ObjectId) -> Result<bool, Error> {
        let object = self.object(id)?;
        Ok(object.is_shown() && object.parent.map_or(Ok(true), |parent| self.is_shown(parent))?)
    }

    /// Shows or hides an object. Its display gears can still hide it.
    pub fn set_visible(&mut self, id: ObjectId, visible: bool) -> Result<(), Error> {
        self.change(id, |stage| property::set_visible(stage, id, visible))
    }

    /// A disabled object is grey, or on its page for that, and lets the pointer through.
    pub fn set_enabled(&mut self, id: ObjectId, enabled: bool) -> Result<(), Error> {
        self.change(id, |stage| {
            property::set_grayed(stage, id, !enabled);
            property::set_touchable(stage, id, enabled);
        })
    }

    /// Sets the opacity, from 0 to 1.
    pub fn set_alpha(&mut self, id: ObjectId, alpha: f32) -> Result<(), Error> {
        self.change(id, |stage| property::set_alpha(stage, id, alpha))
    }

    /// An object's box in its parent, before it is scaled or turned. Pending layouts run first.
    pub fn bounds_in_parent(&mut self, id: ObjectId) -> Result<Rect, Error> {
        self.change(id, Stage::run_layouts)?;
        Ok(self.object(id)?.bounds())
    }

    /// The upright box around an object in UI units, as it is scaled, turned and scrolled.
    pub fn bounds(&mut self, id: ObjectId) -> Result<Rect, Error> {
        self.change(id, Stage::flush)?;
        let object = self.object(id)?;
        Ok(self.stage.scene.rect_to_ui(object.node, Rect::from_size(object.size))?)
    }

    /// Moves the top left corner, or the pivot if the designer made that the anchor.
    pub fn set_position(&mut self, id: ObjectId, position: impl Into<Vec2>) -> Result<(), Error> {
        self.change(id, |stage| geometry::place(stage, id, position.into()))
    }

    /// Resizes an object about its pivot, within its limits. All relations follow.
    pub fn set_size(&mut self, id: ObjectId, size: impl Into<Vec2>) -> Result<(), Error> {
        self.change(id, |stage| geometry::resize(stage, id, size.into(), Pivot::Kept))
    }

    /// Scales an object about its pivot.
    pub fn set_scale(&mut self, id: ObjectId, scale: impl Into<Vec2>) -> Result<(), Error> {
        self.change(id, |stage| property::set_scale(stage, id, scale.into()))
    }

    /// Turns an object about its pivot, in degrees clockwise.
    pub fn set_rotation(&mut self, id: ObjectId, degrees: f32) -> Result<(), Error> {
        self.change(id, |stage| property::set_rotation(stage, id, degrees))
    }

    fn change(&mut self, id: ObjectId, change: impl FnOnce(&mut Stage)) -> Result<(), Error> {
        self.object(id)?;
        self.act(change)
    }
}
