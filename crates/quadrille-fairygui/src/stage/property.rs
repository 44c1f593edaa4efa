//! Properties that objects of several kinds have, each in its own way.

use quadrille_draw::{Color, ColorMatrix, glam::Vec2};

use super::{
    ObjectId, Stage, controller, gear, geometry, graph, group, loader, on_stage, picture, text,
    widget::button,
};
use crate::format::{GearKind, Phrase, Str};

/// A component with a controller of this name turns it, in place of being desaturated.
const GRAYED_CONTROLLER: &str = "grayed";

pub(crate) fn set_visible(stage: &mut Stage, id: ObjectId, is_visible: bool) {
    if std::mem::replace(&mut stage.objects[id].is_visible, is_visible) != is_visible {
        geometry::content_changed(stage, id);
        visibility_changed(stage, id);
    }
}

pub(super) fn set_hidden_internally(stage: &mut Stage, id: ObjectId, is_hidden_internally: bool) {
    if std::mem::replace(&mut stage.objects[id].is_hidden_internally, is_hidden_internally)
        != is_hidden_internally
    {
        on_stage::recheck(stage, id);
        visibility_changed(stage, id);
    }
}

fn visibility_changed(stage: &mut Stage, id: ObjectId) {
    stage.edit(id);
    group::show_members(stage, id);
    group::member_shown_or_hidden(stage, id);
}

/// Sets an object's opacity. A group's opacity replaces that of its members.
pub(crate) fn set_alpha(stage: &mut Stage, id: ObjectId, alpha: f32) {
    stage.edit(id).alpha = alpha;
    gear::record_gear(stage, id, GearKind::Look);
    for member in group::members(stage, id) {
        stage.react(member, |stage| set_alpha(stage, member, alpha));
    }
}

pub(crate) fn set_rotation(stage: &mut Stage, id: ObjectId, degrees: f32) {
    stage.edit(id).rotation = degrees;
    gear::record_gear(stage, id, GearKind::Look);
}

pub(crate) fn set_scale(stage: &mut Stage, id: ObjectId, scale: Vec2) {
    if stage.objects[id].scale != scale {
        stage.edit(id).scale = scale;
        geometry::content_changed(stage, id);
        gear::record_gear(stage, id, GearKind::Size);
    }
}

pub(super) fn set_pivot(stage: &mut Stage, id: ObjectId, pivot: Vec2) {
    stage.edit(id).pivot = pivot;
    geometry::content_changed(stage, id);
}

/// Sets an object's colour filter. A component becomes a layer, so that the filter applies to one
/// picture of all its children.
pub(super) fn set_filter(
    stage: &mut Stage,
    id: ObjectId,
    [brightness, contrast, saturation, hue]: [f32; 4],
) {
    let node = stage.edit(id).node;
    let is_layer = stage.containers.contains_key(id);
    let filter = ColorMatrix::IDENTITY
        .brightness(brightness)
        .contrast(contrast)
        .saturation(saturation)
        .hue(hue);
    let flattened = if is_layer { stage.scene.set_layer(node, true) } else { Ok(()) };
    flattened.and(stage.scene.set_filter(node, filter)).unwrap_or_else(|error| stage.fail(error));
}

pub(crate) fn set_touchable(stage: &mut Stage, id: ObjectId, is_touchable: bool) {
    stage.edit(id).is_touchable = is_touchable;
    gear::record_gear(stage, id, GearKind::Look);
}

pub(crate) fn set_grayed(stage: &mut Stage, id: ObjectId, is_grayed: bool) {
    if stage.objects[id].is_grayed == is_grayed {
        return;
    }
    stage.edit(id).is_grayed = is_grayed;
    if button::has_disabled_page(stage, id) {
        button::show_button_state(stage, id);
    } else {
        controller::turn_named(stage, id, GRAYED_CONTROLLER, is_grayed.into());
    }
    gear::record_gear(stage, id, GearKind::Look);
}

pub(super) fn has_own_gray_look(stage: &Stage, id: ObjectId) -> bool {
    button::has_disabled_page(stage, id)
        || controller::controller_named(stage, id, GRAYED_CONTROLLER).is_some()
}

/// The text field that shows an object's text: itself, or a title at any depth.
pub(crate) fn field_of(stage: &Stage, id: ObjectId) -> Option<ObjectId> {
    std::iter::successors(Some(id), |&id| stage.captions.get(id)?.title_child)
        .find(|&id| stage.fields.contains_key(id))
}

/// An object's text or title, with its markup. None for an object that cannot have text.
pub(crate) fn text(stage: &Stage, id: ObjectId) -> Option<Phrase> {
    match (stage.buttons.get(id), stage.captions.get(id)) {
        (Some(button), _) => Some(button.title.clone()),
        (_, Some(caption)) => {
            Some(caption.title_child.and_then(|child| text(stage, child)).unwrap_or_default())
        }
        _ => stage.fields.get(id).map(|field| field.design.text.clone()),
    }
}

/// Converts words to an object's markup. The designer's words are markup already; the game's are
/// escaped, so that they show as they are.
pub(super) fn as_markup(stage: &Stage, id: ObjectId, words: &Phrase) -> Phrase {
    let field = field_of(stage, id).filter(|_| !words.is_designed());
    field.map_or_else(|| words.clone(), |field| stage.fields[field].escape(words).as_str().into())
}

pub(crate) fn set_text(stage: &mut Stage, id: ObjectId, text: &Phrase) {
    if stage.buttons.contains_key(id) {
        button::set_caption(stage, id, Some(text), None);
    } else if let Some(child) = stage.captions.get(id).and_then(|caption| caption.title_child) {
        set_text(stage, child, text);
    } else if stage.fields.contains_key(id) {
        text::set_text(stage, id, text);
    }
    gear::record_gear(stage, id, GearKind::Text);
}

/// The URL of an object's icon. None for an object that cannot have one.
pub(crate) fn icon(stage: &Stage, id: ObjectId) -> Option<Str> {
    match (stage.buttons.get(id), stage.captions.get(id)) {
        (Some(button), _) => Some(button.icon.clone()),
        (_, Some(caption)) => {
            Some(caption.icon_child.and_then(|child| icon(stage, child)).unwrap_or_default())
        }
        _ => stage.loaders.get(id).map(|loader| loader.design.url.clone()),
    }
}

pub(crate) fn set_icon(stage: &mut Stage, id: ObjectId, url: &Str) {
    if stage.buttons.contains_key(id) {
        button::set_caption(stage, id, None, Some(url));
    } else if let Some(child) = stage.captions.get(id).and_then(|caption| caption.icon_child) {
        set_icon(stage, child, url);
    } else if stage.loaders.contains_key(id) {
        loader::set_url(stage, id, url);
    }
    gear::record_gear(stage, id, GearKind::Icon);
}

/// A picture's tint, a graph's fill, or the colour of a text or a title.
pub(crate) fn color(stage: &Stage, id: ObjectId) -> Option<Color> {
    let tint = stage.pictures.get(id).map(|picture| picture.settings.color);
    let fill = || stage.graphs.get(id).map(|graph| graph.fill);
    tint.or_else(fill).or_else(|| Some(stage.fields[field_of(stage, id)?].design.color))
}

pub(crate) fn set_color(stage: &mut Stage, id: ObjectId, color: Color) {
    if self::color(stage, id).is_none_or(|old| old == color) {
        return;
    }
    if stage.pictures.contains_key(id) {
        picture::set_tint(stage, id, color);
    } else if stage.graphs.contains_key(id) {
        graph::set_fill(stage, id, color);
    } else if stage.fields.contains_key(id) {
        text::set_color(stage, id, color);
    } else if let Some(child) = stage.captions.get(id).and_then(|caption| caption.title_child) {
        set_color(stage, child, color);
    }
    gear::record_gear(stage, id, GearKind::Color);
}

pub(super) fn set_outline_color(stage: &mut Stage, id: ObjectId, color: Color) {
    if stage.fields.contains_key(id) {
        text::restyle(stage, id, |design| {
            design.outline.as_mut().is_some_and(|(old, _)| std::mem::replace(old, color) != color)
        });
    }
}

pub(super) fn set_font_size(stage: &mut Stage, id: ObjectId, size: f32) {
    if let Some(field) = field_of(stage, id) {
        text::restyle(stage, field, |design| std::mem::replace(&mut design.size, size) != size);
        gear::record_gear(stage, field, GearKind::FontSize);
    }
}
