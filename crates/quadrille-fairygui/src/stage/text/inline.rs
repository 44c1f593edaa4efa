//! What sits in a line of rich text: pictures and the controls of forms. Each is an object of its own.

use std::sync::Arc;

use quadrille_draw::{Color, Rect, TextureId, glam::Vec2};

use super::html::Element;
use crate::{
    ObjectKind,
    format::{self, AutoSize, Choice, Outline},
    stage::{
        ChildKind, ObjectId, Pivot, Stage, construct, geometry, graph, object, picture, property,
        widget::combo_box,
    },
};

const BORDER_WIDTH: f32 = 2.0;
const BORDER_COLOR: Color = Color::hex(0xa9a9a9);
/// How much higher than its font an `<input>` is.
const INPUT_PADDING: f32 = 10.0;

/// Attaches the picture at a URL to a text. A missing picture gives a warning, and an object of no
/// size.
pub(super) fn add_picture(stage: &mut Stage, id: ObjectId, url: &str) -> Option<ObjectId> {
    let (source, size) = stage.library.picture(url, &stage.scene).unzip();
    if source.is_none() {
        construct::warn_missing(stage, id, url);
    }
    let image = attach(stage, id, ObjectKind::Image, size.unwrap_or_default())?;
    picture::add_picture(stage, image, format::Picture::PLAIN, source);
    Some(image)
}

/// Attaches the object for an HTML element to a text. None if the element takes no room.
pub(super) fn add_element(stage: &mut Stage, id: ObjectId, element: &Element) -> Option<ObjectId> {
    let kind = element.attribute("type").unwrap_or_default().to_ascii_lowercase();
    let value = element.attribute("value").unwrap_or_default();
    let made = match (&*element.name, &*kind) {
        ("img", _) => add_picture(stage, id, &element.attribute("src").unwrap_or_default())?,
        ("select", _) => add_select(stage, id, element, &value)?,
        (_, "button" | "submit") => {
            add_control(stage, id, "form_button", stage.settings.form_button.clone())?
        }
        _ => add_input(stage, id, element, kind == "password")?,
    };
    if element.name == "input" {
        property::set_text(stage, made, &property::as_markup(stage, made, &(*value).into()));
    }
    stage.objects[made].name = element.attribute("name").unwrap_or_default().into();
    let natural = stage.objects[made].size;
    let size = [("width", natural.x), ("height", natural.y)]
        .map(|(name, natural)| element.number(name).map_or(natural, f32::from));
    stage.objects[made].design_size = size.into();
    property::set_hidden_internally(stage, made, kind == "hidden");
    (kind != "hidden").then_some(made)
}

fn attach(stage: &mut Stage, parent: ObjectId, kind: ObjectKind, size: Vec2) -> Option<ObjectId> {
    let id = object::spawn(stage, kind, Some(parent), ChildKind::Attached, None)
        .map_err(|error| stage.fail(error))
        .ok()?;
    geometry::set_size_quietly(stage, id, size);
    stage.objects[id].design_size = size;
    Some(id)
}

fn add_control(stage: &mut Stage, id: ObjectId, setting: &str, url: String) -> Option<ObjectId> {
    if url.is_empty() {
        stage.warn(
            id,
            crate::WarningKind::Missing,
            format!("a control of its form is not shown, as `Settings::{setting}` is not set"),
        );
        return None;
    }
    construct::instantiate_url(stage, &url, id, ChildKind::Attached)
}

fn add_select(stage: &mut Stage, id: ObjectId, element: &Element, value: &str) -> Option<ObjectId> {
    let select = add_control(stage, id, "form_combo_box", stage.settings.form_combo_box.clone())?;
    if stage.combo_boxes.contains_key(select) {
        let choice = |(option, title): &(Element, String)| Choice {
            title: title.trim().into(),
            value: option.attribute("value").unwrap_or_default().into(),
            icon: None,
        };
        let choices = Vec::from_iter(element.options.iter().map(choice));
        let chosen = choices.iter().position(|choice| &*choice.value == value).unwrap_or(0);
        combo_box::set_choices(stage, select, choices, Some(chosen));
    }
    Some(select)
}

fn add_input(
    stage: &mut Stage,
    id: ObjectId,
    element: &Element,
    is_password: bool,
) -> Option<ObjectId> {
    let max_length = element.number("maxlength").filter(|&length| length > 0).map(usize::from);
    let design = format::Text {
        align: quadrille_text::Align::Left,
        vertical_align: 0.5,
        auto_size: AutoSize::Fixed,
        is_single_line: true,
        has_variables: false,
        input: format::Input { max_length, is_password, ..format::Input::default() },
        ..stage.fields[id].design.clone()
    };
    let input = attach(
        stage,
        id,
        ObjectKind::InputText,
        Vec2::new((stage.objects[id].size.x / 2.0).floor(), design.size + INPUT_PADDING),
    )?;
    super::add_field(stage, input, &design);
    let border = attach(stage, input, ObjectKind::Graph, Vec2::ZERO)?;
    let outline = Outline::Rectangle([0.0; 4]);
    let look = format::Graph {
        line_width: BORDER_WIDTH,
        line_color: BORDER_COLOR,
        fill_color: Color::TRANSPARENT,
        outline,
    };
    graph::add_graph(stage, border, Some(Arc::new(look)));
    property::set_touchable(stage, border, false);
    Some(input)
}

pub(super) fn place(stage: &mut Stage, inline: ObjectId, area: Rect) {
    let border = stage.objects[inline]
        .attachments
        .first()
        .copied()
        .filter(|_| stage.fields.contains_key(inline));
    for part in [Some(inline), border].into_iter().flatten() {
        geometry::resize(stage, part, area.size(), Pivot::Ignored);
    }
    geometry::place_corner(stage, inline, geometry::rounded(area.min));
}

/// The name of a blank inline image, which keeps room for an object.
pub(super) fn space(stage: &mut Stage, id: ObjectId, size: Vec2) -> String {
    let name = format!("fairygui space {size}");
    // Adding an image makes the scene visit every node to mesh its labels again.
    if !stage.inline_spaces.contains(&name) && stage.spend(id, stage.scene.node_count()) {
        stage.inline_spaces.insert(name.clone());
        stage.scene.set_inline_image(&name, TextureId::default(), Rect::default(), size);
    }
    name
}
