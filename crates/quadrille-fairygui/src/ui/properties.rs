//! What an object shows.

use std::ops::RangeInclusive;

use quadrille_draw::Color;

use super::Ui;
use crate::{
    Error, ObjectId,
    format::{self, ButtonMode, Property, Range},
    stage::{
        picture, property, text, tween,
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
        Ok(self.stage.fields[field].plain_text(self.translation()))
    }

    /// Sets a text or a title to exactly these characters. No markup is read, so a player's name
    /// is safe here.
    pub fn set_text(&mut self, id: ObjectId, text: &str) -> Result<(), Error> {
        let field = self.require(id, HAS_TEXT, |stage| property::field_of(stage, id))?;
        self.set_markup(id, &self.stage.fields[field].escape(text))
    }

    /// A text or a title with its markup, as [`Ui::set_markup`] takes it.
    pub fn markup(&self, id: ObjectId) -> Result<&str, Error> {
        let field = self.require(id, HAS_TEXT, |stage| property::field_of(stage, id))?;
        Ok(self.translation().of(&self.stage.fields[field].design.text))
    }

    /// Sets a text or a title to a string in the markup that the designer allowed it: UBB and
    /// `{variables}` if they are ticked, and HTML in rich text.
    pub fn set_markup(&mut self, id: ObjectId, markup: &str) -> Result<(), Error> {
        self.require(id, HAS_TEXT, |stage| property::field_of(stage, id))?;
        self.act(|stage| property::set_text(stage, id, &markup.into()))
    }

    /// Escapes `text` for use in a string for [`Ui::set_markup`] on this object. The result shows
    /// as exactly `text`, and cannot change the direction or the order of the text around it.
    pub fn escape(&self, id: ObjectId, text: &str) -> Result<String, Error> {
        let field = &self.stage.fields
            [self.require(id, HAS_TEXT, |stage| property::field_of(stage, id))?];
        Ok(field.isolate(field.escape(text)))
    }

    /// The value of `{name}` in a text template: see [`Ui::set_variable`].
    pub fn variable(&self, id: ObjectId, name: &str) -> Result<Option<&str>, Error> {
        let field = self.require(id, HAS_TEXT, |stage| property::field_of(stage, id))?;
        Ok(self.stage.fields[field].variable(name))
    }

    /// Sets what `{name}` stands for in a text template. No markup is read in `value`.
    pub fn set_variable(&mut self, id: ObjectId, name: &str, value: &str) -> Result<(), Error> {
        let field = self.require(id, "a text template", |stage| {
            property::field_of(stage, id).filter(|&field| stage.fields[field].has_variables())
        })?;
        self.act(|stage| text::set_variable(stage, field, name, value))
    }

    /// The URL of what a loader shows, or of the icon of a label, a button or a combo box.
    pub fn icon(&self, id: ObjectId) -> Result<String, Error> {
        Ok(self
            .require(id, "a loader, a label, a button or a combo box", |stage| {
                property::icon(stage, id)
            })?
            .to_string())
    }

    /// Sets what a loader shows, or the icon of a label, a button or a combo box.
    ///
    /// `url` is `ui://Package/Name`, a name given to [`Ui::set_external_image`], or empty for nothing. One
    /// that is not found shows nothing, with a warning.
    pub fn set_icon(&mut self, id: ObjectId, url: &str) -> Result<(), Error> {
        self.icon(id)?;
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

    /// The values at which a progress bar or a slider is empty and full.
    pub fn range(&self, id: ObjectId) -> Result<RangeInclusive<f64>, Error> {
        let range = self.require(id, HAS_VALUE, |stage| stage.gauges.get(id))?.range;
        Ok(range.min..=range.max)
    }

    /// Sets the values at which a progress bar or a slider is empty and full.
    pub fn set_range(&mut self, id: ObjectId, range: RangeInclusive<f64>) -> Result<(), Error> {
        let range = Range { value: self.value(id)?, min: *range.start(), max: *range.end() };
        self.act(|stage| gauge::set_range(stage, id, range))
    }

    /// How much of an image or a loader with a fill method shows, from 0 to 1.
    pub fn fill_amount(&self, id: ObjectId) -> Result<f32, Error> {
        Ok(self
            .require(id, "an image or a loader with a fill method", |stage| {
                stage.pictures.get(id)?.settings.fill
            })?
            .amount)
    }

    /// Sets how much of an image or a loader with a fill method shows, from 0 to 1.
    pub fn set_fill_amount(&mut self, id: ObjectId, amount: f32) -> Result<(), Error> {
        self.fill_amount(id)?;
        self.act(|stage| _ = picture::set_fill_amount(stage, id, amount))
    }

    /// Whether the movie clip that an object shows is playing.
    pub fn is_playing(&self, id: ObjectId) -> Result<bool, Error> {
        Ok(self.picture(id)?.is_playing)
    }

    /// Starts or stops the movie clip that an object shows.
    pub fn set_playing(&mut self, id: ObjectId, playing: bool) -> Result<(), Error> {
        self.picture(id)?;
        self.act(|stage| picture::set_playback(stage, id, Some(playing), None))
    }

    /// The frame that a movie clip shows.
    pub fn frame(&self, id: ObjectId) -> Result<usize, Error> {
        Ok(self.picture(id)?.frame)
    }

    /// Goes to a frame of the movie clip that an object shows.
    pub fn set_frame(&mut self, id: ObjectId, frame: usize) -> Result<(), Error> {
        self.picture(id)?;
        self.act(|stage| picture::set_playback(stage, id, None, Some(frame)))
    }

    /// Whether a button is checked.
    pub fn is_selected(&self, id: ObjectId) -> Result<bool, Error> {
        self.require(id, "a button", |stage| stage.buttons.get(id))?;
        Ok(button::is_selected(&self.stage, id))
    }

    /// Checks or unchecks a check or a radio button, which turns any controller that it is tied to.
    pub fn set_selected(&mut self, id: ObjectId, selected: bool) -> Result<(), Error> {
        self.require(id, "a check or a radio button", |stage| {
            stage.buttons.get(id).filter(|button| button.mode != ButtonMode::Plain)
        })?;
        self.act(|stage| button::set_selected(stage, id, selected))
    }

    /// The tint of a picture, the fill of a graph, or the colour of a text or a title.
    pub fn color(&self, id: ObjectId) -> Result<Color, Error> {
        self.require(id, "a picture, a graph, text or a title", |stage| property::color(stage, id))
    }

    /// Sets the tint of a picture, the fill of a graph, or the colour of a text or a title.
    pub fn set_color(&mut self, id: ObjectId, color: Color) -> Result<(), Error> {
        self.color(id)?;
        self.act(|stage| {
            tween::stop(stage, id, Property::Color);
            property::set_color(stage, id, color);
        })
    }

    fn picture(&self, id: ObjectId) -> Result<format::Picture, Error> {
        Ok(self.require(id, "a movie clip or a loader", |stage| stage.pictures.get(id))?.settings)
    }
}
