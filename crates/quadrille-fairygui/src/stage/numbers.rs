//! The properties that can be tweened, each as four numbers.

use quadrille_draw::{
    Color,
    glam::{Vec2, Vec4, Vec4Swizzles},
};

use super::{ObjectId, Pivot, Stage, geometry, property, widget::gauge};
use crate::format::Property;

pub(crate) fn pair(pair: Vec2) -> Vec4 {
    Vec4::from((pair, Vec2::ZERO))
}

/// A property's present value. A filter and a progress read as zero, since their tweens give their
/// own start values.
pub(super) fn read(stage: &Stage, id: ObjectId, property: Property) -> Vec4 {
    let object = &stage.objects[id];
    match property {
        Property::Position => pair(object.position),
        Property::Size => pair(object.size),
        Property::Scale => pair(object.scale),
        Property::Pivot => pair(object.pivot),
        Property::Skew => pair(object.skew),
        Property::Alpha => Vec4::splat(object.alpha),
        Property::Rotation => Vec4::splat(object.rotation),
        Property::Color => property::color(stage, id).unwrap_or(Color::WHITE).to_vec4(),
        Property::Filter | Property::Progress => Vec4::ZERO,
    }
}

/// Sets a property, unless the value is not finite. `pivot` matters only for a size.
pub(crate) fn write(
    stage: &mut Stage,
    id: ObjectId,
    property: Property,
    value: Vec4,
    pivot: Pivot,
) {
    match property {
        _ if !value.is_finite() => {}
        Property::Position => geometry::place(stage, id, value.xy()),
        Property::Size => geometry::resize(stage, id, value.xy(), pivot),
        Property::Scale => property::set_scale(stage, id, value.xy()),
        Property::Pivot => property::set_pivot(stage, id, value.xy()),
        Property::Skew => stage.edit(id).skew = value.xy(),
        Property::Alpha => property::set_alpha(stage, id, value.x),
        Property::Rotation => property::set_rotation(stage, id, value.x),
        Property::Color => property::set_color(stage, id, Color::from_vec4(value)),
        Property::Filter => property::set_filter(stage, id, value.into()),
        Property::Progress => gauge::show_progress(stage, id, value.x),
    }
}
