//! Where an object is, and whether it shows.

use quadrille_draw::{Rect, glam::Vec2};

use super::Ui;
use crate::{
    Error, ObjectId,
    format::Property,
    stage::{Pivot, Stage, container, geometry, numbers, numbers::pair, property, tween},
};

/// # Placement
///
/// Setting a property ends any tween of it. A property that has a gear is set for the current page
/// of the gear's controller.
impl Ui {
    /// Whether an object is drawn: it is visible, no display gear or group hides it, and the same
    /// holds for all its ancestors.
    pub fn is_shown(&self, id: ObjectId) -> Result<bool, Error> {
        let object = self.object(id)?;
        Ok(object.is_shown() && object.parent.map_or(Ok(true), |parent| self.is_shown(parent))?)
    }

    /// An object's own visibility, as [`Ui::set_visible`] sets it. [`Ui::is_shown`] says whether it
    /// is drawn.
    pub fn visible(&self, id: ObjectId) -> Result<bool, Error> {
        Ok(self.object(id)?.is_visible)
    }

    /// Shows or hides an object. Its display gears can still hide it.
    pub fn set_visible(&mut self, id: ObjectId, visible: bool) -> Result<(), Error> {
        self.change(id, |stage| property::set_visible(stage, id, visible))
    }

    /// Whether an object is neither grey nor untouchable.
    pub fn is_enabled(&self, id: ObjectId) -> Result<bool, Error> {
        self.object(id).map(|object| object.is_touchable && !object.is_grayed)
    }

    /// Enables or disables an object. A disabled object lets the pointer through, and is drawn grey
    /// unless the designer gave it a page for that state.
    pub fn set_enabled(&mut self, id: ObjectId, enabled: bool) -> Result<(), Error> {
        self.change(id, |stage| {
            property::set_grayed(stage, id, !enabled);
            property::set_touchable(stage, id, enabled);
        })
    }

    /// Whether an object and all in it can take the pointer: see [`Ui::set_hittable`].
    pub fn hittable(&self, id: ObjectId) -> Result<bool, Error> {
        Ok(self.object(id)?.is_touchable)
    }

    /// Sets whether an object and all in it can take the pointer: the editor's "touchable".
    #[doc(alias = "touchable")]
    pub fn set_hittable(&mut self, id: ObjectId, hittable: bool) -> Result<(), Error> {
        self.change(id, |stage| property::set_touchable(stage, id, hittable))
    }

    /// Whether the empty space of a component takes the pointer: see [`Ui::set_opaque`].
    pub fn is_opaque(&self, id: ObjectId) -> Result<bool, Error> {
        Ok(self.require(id, "a component", |stage| stage.containers.get(id))?.is_opaque)
    }

    /// Sets whether the empty space of a component takes the pointer. Turn it off for a HUD that fills the
    /// screen, so that clicks reach the game.
    pub fn set_opaque(&mut self, id: ObjectId, opaque: bool) -> Result<(), Error> {
        self.is_opaque(id)?;
        self.act(|stage| container::set_opaque(stage, id, opaque))
    }

    /// An object's own opacity.
    pub fn alpha(&self, id: ObjectId) -> Result<f32, Error> {
        Ok(self.object(id)?.alpha)
    }

    /// Sets an object's own opacity, from 0 to 1.
    pub fn set_alpha(&mut self, id: ObjectId, alpha: f32) -> Result<(), Error> {
        self.set_numbers(id, Property::Alpha, Vec2::splat(alpha))
    }

    /// An object's box in its parent, before it is scaled or turned. Pending layouts run first.
    pub fn bounds_in_parent(&mut self, id: ObjectId) -> Result<Rect, Error> {
        self.change(id, Stage::run_layouts)?;
        Ok(self.object(id)?.bounds())
    }

    /// The upright box around an object in UI units, as it is scaled, turned and scrolled.
    pub fn bounds(&mut self, id: ObjectId) -> Result<Rect, Error> {
        self.change(id, Stage::flush)?;
        self.object(id).map(|_| geometry::frame(&self.stage, id))
    }

    /// The position in its parent of an object's top left corner, or of its pivot if the designer
    /// made that the anchor. Pending layouts run first.
    pub fn position(&mut self, id: ObjectId) -> Result<Vec2, Error> {
        self.bounds_in_parent(id)?;
        Ok(self.object(id)?.position)
    }

    /// Moves an object in its parent. `position` is that of its top left corner, or of its pivot if
    /// the designer made that the anchor.
    pub fn set_position(&mut self, id: ObjectId, position: impl Into<Vec2>) -> Result<(), Error> {
        self.set_numbers(id, Property::Position, position.into())
    }

    /// An object's size before it is scaled. Pending layouts run first.
    pub fn size(&mut self, id: ObjectId) -> Result<Vec2, Error> {
        self.bounds_in_parent(id)?;
        Ok(self.object(id)?.size)
    }

    /// Resizes an object about its pivot, within its limits. All relations follow.
    pub fn set_size(&mut self, id: ObjectId, size: impl Into<Vec2>) -> Result<(), Error> {
        self.set_numbers(id, Property::Size, size.into())
    }

    /// An object's own scale.
    pub fn scale(&self, id: ObjectId) -> Result<Vec2, Error> {
        Ok(self.object(id)?.scale)
    }

    /// Scales an object about its pivot.
    pub fn set_scale(&mut self, id: ObjectId, scale: impl Into<Vec2>) -> Result<(), Error> {
        self.set_numbers(id, Property::Scale, scale.into())
    }

    /// An object's own rotation, in degrees clockwise.
    pub fn rotation(&self, id: ObjectId) -> Result<f32, Error> {
        Ok(self.object(id)?.rotation)
    }

    /// Turns an object about its pivot, in degrees clockwise.
    pub fn set_rotation(&mut self, id: ObjectId, degrees: f32) -> Result<(), Error> {
        self.set_numbers(id, Property::Rotation, Vec2::splat(degrees))
    }

    /// An object's own skew, in degrees.
    pub fn skew(&self, id: ObjectId) -> Result<Vec2, Error> {
        Ok(self.object(id)?.skew)
    }

    /// Skews an object about its pivot, in degrees.
    pub fn set_skew(&mut self, id: ObjectId, degrees: impl Into<Vec2>) -> Result<(), Error> {
        self.set_numbers(id, Property::Skew, degrees.into())
    }

    /// An object's pivot, as a share of its size.
    pub fn pivot_share(&self, id: ObjectId) -> Result<Vec2, Error> {
        Ok(self.object(id)?.pivot)
    }

    /// Sets an object's pivot, as a share of its size. Its position stays as it is.
    pub fn set_pivot_share(&mut self, id: ObjectId, share: impl Into<Vec2>) -> Result<(), Error> {
        self.set_numbers(id, Property::Pivot, share.into())
    }

    fn set_numbers(&mut self, id: ObjectId, property: Property, value: Vec2) -> Result<(), Error> {
        self.change(id, |stage| {
            tween::stop(stage, id, property);
            numbers::write(stage, id, property, pair(value), Pivot::Kept);
        })
    }
}
