//! Builds a component, in the order that its relations and gears depend on.

use std::sync::Arc;

use quadrille_draw::Blend;
use quadrille_scene::MaskMode;

use super::{
    ChildKind, ObjectId, Pivot, Stage, budget::STEPS_PER_OBJECT, container, controller, gear,
    geometry, graph, group, input::interaction, list, loader, object, pane, picture, property,
    relation, skeleton, sound, text, transition, widget,
};
use crate::{
    Error, ObjectKind, WarningKind,
    format::{
        Child, Component, Content, Instance, ItemData, Override, Overrides, Picture, Viewport,
    },
    library::{Asset, Loaded, Source},
};

/// Creates an instance of a component, an image or a clip, over the parent's other children. If
/// that fails, the partly built object is discarded.
pub(crate) fn instantiate(
    stage: &mut Stage,
    asset: &Asset,
    parent: Option<ObjectId>,
    child_kind: ChildKind,
) -> Result<ObjectId, Error> {
    let kind = match asset.data {
        ItemData::Image(_) => ObjectKind::Image,
        ItemData::Clip(_) => ObjectKind::MovieClip,
        _ => ObjectKind::Component,
    };
    let id = object::spawn(stage, kind, parent, child_kind, None)?;
    if asset.is_picture() {
        geometry::set_size_quietly(stage, id, asset.size);
        stage.objects[id].source = Some(asset.clone());
        stage.objects[id].source_size = asset.size;
        picture::add_picture(stage, id, Picture::PLAIN, Some(Source::Item(asset.clone())));
    } else {
        construct(stage, id, asset).inspect_err(|_| object::discard(stage, id))?;
    }
    Ok(id)
}

/// Creates an instance of the component at a URL that a package gave. A URL that is not found is a
/// warning; any other error fails the call.
pub(super) fn instantiate_url(
    stage: &mut Stage,
    url: &str,
    parent: ObjectId,
    child_kind: ChildKind,
) -> Option<ObjectId> {
    let asset = component_at(stage, url, parent)?;
    instantiate(stage, &asset, Some(parent), child_kind).map_err(|error| stage.fail(error)).ok()
}

/// The component at a URL. If there is none, this warns about `user`, the object that named it.
pub(super) fn component_at(stage: &mut Stage, url: &str, user: ObjectId) -> Option<Asset> {
    let asset =
        stage.library.resolve(url).filter(|asset| matches!(asset.data, ItemData::Component(_)));
    if asset.is_none() {
        warn_missing(stage, user, url);
    }
    asset
}

pub(super) fn warn_missing(stage: &mut Stage, id: ObjectId, url: &str) {
    stage.warn(id, WarningKind::Missing, format!("`{url}` was not found"));
}

fn construct(stage: &mut Stage, id: ObjectId, asset: &Asset) -> Result<(), Error> {
    let ItemData::Component(design) = &asset.data else {
        return container::add_container(stage, id, &Viewport::default(), false);
    };
    if let Some(start) = stage.building.iter().position(|outer| outer == asset) {
        let chain = stage.building[start..].iter().chain([asset]);
        return Err(Error::Cycle { chain: chain.map(Asset::label).collect() });
    }
    stage.objects[id].source = Some(asset.clone());
    stage.building.push(asset.clone());
    let built = build_component(stage, id, design, &asset.owner);
    stage.building.pop();
    built.and_then(|()| stage.check())
}

fn build_component(
    stage: &mut Stage,
    id: ObjectId,
    design: &Component,
    package: &Arc<Loaded>,
) -> Result<(), Error> {
    geometry::set_size_quietly(stage, id, design.size);
    let object = stage.edit(id);
    object.kind = design.extension.kind();
    object.is_under_construction = true;
    object.source_size = design.size;
    object.design_size = design.size;
    object.user_data = design.user_data.clone();
    object.limits = design.limits.unwrap_or(object.limits);
    (object.pivot, object.is_anchored) = design.pivot.unwrap_or_default();
    container::add_container(stage, id, &design.viewport, false)?;
    controller::add_controllers(stage, id, &design.controllers);

    // A group draws nothing to mask with.
    let mask = design.mask.filter(|&(index, _)| {
        design.children.get(index).is_some_and(|child| child.kind != ObjectKind::Group)
    });
    for (index, child) in design.children.iter().enumerate() {
        let mode = mask
            .filter(|mask| mask.0 == index)
            .map(|(_, is_reversed)| if is_reversed { MaskMode::Outside } else { MaskMode::Inside });
        let made = object::spawn(stage, child.kind, Some(id), ChildKind::Designed, mode)?;
        build_child(stage, made, child, package)?;
    }
    let children = stage.objects[id].children.clone();
    relation::link(stage, id, id, &design.relations);
    for (&made, child) in children.iter().zip(&design.children) {
        relation::link(stage, made, id, &child.relations);
    }
    for (&made, child) in children.iter().zip(&design.children) {
        finish_child(stage, made, child, child.group.and_then(|at| children.get(at)).copied());
    }
    transition::add_transitions(stage, id, &design.transitions, children);
    sound::set_stage_sounds(stage, id, &design.stage_sounds);
    container::finish_container(stage, id, design, mask, package);
    controller::apply_controllers(stage, id);
    stage.objects[id].is_under_construction = false;
    widget::add_widget(stage, id, &design.extension);
    Ok(())
}

fn build_child(
    stage: &mut Stage,
    id: ObjectId,
    child: &Child,
    package: &Arc<Loaded>,
) -> Result<(), Error> {
    stage.spend(id, STEPS_PER_OBJECT);
    let object = &mut stage.objects[id];
    object.name = child.name.clone();
    object.design_id = child.id.clone();
    if matches!(child.content, Content::Instance(_) | Content::List(_)) {
        // Its blend mode and its filter apply to one picture of all its children.
        stage
            .scene
            .set_layer(object.node, child.blend != Blend::NORMAL || child.filter.is_some())?;
        stage.scene.set_blend(object.node, child.blend)?;
    } else if child.blend != Blend::NORMAL {
        object.blend = child.blend;
    }
    let source = source_of(stage, id, child, package);
    match (&child.content, &source) {
        (Content::Instance(_), Some(asset)) => construct(stage, id, asset)?,
        (Content::Instance(_), None) => {
            container::add_container(stage, id, &Viewport::default(), false)?
        }
        (_, Some(asset)) => {
            geometry::set_size_quietly(stage, id, asset.size);
            stage.objects[id].source_size = asset.size;
        }
        _ => {}
    }

    stage.objects[id].is_under_construction = true;
    stage.edit(id).position = child.position;
    stage.objects[id].design_size = child.size.unwrap_or(stage.objects[id].source_size);
    if let Some(size) = child.size {
        geometry::resize(stage, id, size, Pivot::Ignored);
    }
    let object = stage.edit(id);
    object.limits = child.limits.unwrap_or(object.limits);
    (object.pivot, object.is_anchored) = child.pivot.unwrap_or((object.pivot, object.is_anchored));
    object.scale = child.scale;
    object.skew = child.skew;
    object.rotation = child.rotation;
    object.alpha = child.alpha;
    object.is_visible = child.is_visible;
    object.is_touchable = child.is_touchable;
    if !child.user_data.is_empty() {
        object.user_data = child.user_data.clone();
    }
    if let Some(filter) = child.filter {
        property::set_filter(stage, id, filter);
    }
    property::set_grayed(stage, id, child.is_grayed);

    match &child.content {
        Content::Picture(settings) => {
            picture::add_picture(stage, id, *settings, source.map(Source::Item))
        }
        Content::Graph(design) => graph::add_graph(stage, id, design.clone()),
        Content::Loader(design, picture) => loader::add_loader(stage, id, design, *picture),
        Content::Group(design) => group::add_group(stage, id, *design),
        Content::Text(design) => text::add_field(stage, id, design),
        Content::List(design) => list::add_list(stage, id, design)?,
        Content::Instance(_) => {}
        Content::Skeleton(design, picture, skeleton) => {
            skeleton::add_skeleton(stage, id, skeleton)?;
            loader::add_loader(stage, id, design, *picture);
        }
        Content::Swf => stage.warn_unsupported(id, "SWF files are not drawn"),
    }
    stage.check()
}

fn source_of(stage: &mut Stage, id: ObjectId, child: &Child, own: &Arc<Loaded>) -> Option<Asset> {
    let source = child.source.as_ref()?;
    let package = child.package.as_ref().map_or(Some(own), |other| stage.library.with_id(other));
    let asset = package.and_then(|package| stage.library.item(package, source));
    if asset.is_none() {
        let package = child.package.as_ref().unwrap_or(&own.package.id);
        warn_missing(stage, id, &format!("ui://{package}{source}"));
    }
    asset
}

/// Applies the parts of a child's design that need its siblings and their relations to exist.
fn finish_child(stage: &mut Stage, id: ObjectId, child: &Child, group: Option<ObjectId>) {
    if let Some(group) = group {
        group::join_group(stage, id, group);
    }
    gear::add_gears(stage, id, &child.gears);
    match &child.content {
        Content::Text(design) => text::set_designed_text(stage, id, &design.text),
        Content::Instance(instance) => {
            apply_instance(stage, id, instance);
            let settings = instance.settings.as_ref();
            let settings = settings.filter(|(kind, _)| *kind == stage.objects[id].kind);
            widget::apply_settings(stage, id, settings.map(|(_, settings)| settings));
        }
        Content::List(list) => apply_instance(stage, id, &list.instance),
        Content::Group(_) => group::show_members(stage, id),
        _ => {}
    }
    if !child.tooltip.is_empty() {
        interaction::change(stage, id, |interaction| interaction.tooltip = child.tooltip.clone());
    }
    stage.objects[id].is_under_construction = false;
}

fn apply_instance(stage: &mut Stage, id: ObjectId, instance: &Instance) {
    pane::tie_to_controller(stage, id, instance.page_controller);
    apply_overrides(stage, id, &instance.overrides);
}

pub(super) fn apply_overrides(stage: &mut Stage, id: ObjectId, overrides: &Overrides) {
    for (name, page) in &overrides.pages {
        if let Some(controller) = controller::seek_controller(stage, id, name) {
            controller::turn_to_id(stage, id, controller, page);
        }
    }
    for (path, value) in &overrides.properties {
        if !stage.spend(id, stage.objects[id].children.len() + path.len()) {
            return;
        }
        match (object::descend(stage, id, path), value) {
            (Ok(child), Override::Icon(url)) => property::set_icon(stage, child, url),
            (Ok(child), Override::Text(text)) => property::set_text(stage, child, text),
            (Err(_), _) => {}
        }
    }
}
