//! Loaders: boxes that show an image, a clip or a component by its URL.

use quadrille_draw::{Rect, glam::Vec2};

use super::{
    ChildKind, ObjectId, Pivot, Stage, construct, gear, geometry, object, picture, skeleton, text,
};
use crate::format::{self, Fit, GearKind, Str};

/// The size of an empty loader that is set to take its content's size.
const EMPTY_SIZE: Vec2 = Vec2::new(50.0, 30.0);

#[derive(Debug)]
pub(super) struct Loader {
    pub(super) design: format::Loader,
    pub(super) component: Option<ObjectId>,
    natural_size: Vec2,
    /// What the loader shows in place of content that was not found.
    error_sign: Option<ObjectId>,
    is_fitting: bool,
}

pub(super) fn add_loader(
    stage: &mut Stage,
    id: ObjectId,
    design: &format::Loader,
    picture: format::Picture,
) {
    let empty = format::Loader { url: Str::default(), ..design.clone() };
    let loader = Loader {
        design: empty,
        component: None,
        natural_size: Vec2::ZERO,
        error_sign: None,
        is_fitting: false,
    };
    stage.loaders.insert(id, loader);
    picture::add_picture(stage, id, picture, None);
    set_url(stage, id, &design.url);
}

pub(super) fn set_url(stage: &mut Stage, id: ObjectId, url: &Str) {
    if stage.loaders[id].design.url != *url {
        stage.loaders[id].design.url = url.clone();
        load_content(stage, id);
        gear::record_gear(stage, id, GearKind::Icon);
    }
}

/// Reloads the loaders and the rich texts that show a URL, after the picture at that URL has
/// changed.
pub(crate) fn reload_url(stage: &mut Stage, url: &str) {
    let showing = stage.loaders.iter().filter(|(_, loader)| &*loader.design.url == url);
    for id in showing.map(|(id, _)| id).collect::<Vec<_>>() {
        load_content(stage, id);
    }
    text::refit_text_with(stage, url);
}

fn load_content(stage: &mut Stage, id: ObjectId) {
    let loader = &mut stage.loaders[id];
    let old = [loader.component.take(), loader.error_sign.take()];
    let url = loader.design.url.clone();
    for old in old.into_iter().flatten() {
        object::discard(stage, old);
    }
    stage.spend(id, url.len());
    let (source, size) = stage.library.picture(&url, &stage.scene).unzip();
    let size = skeleton::load(stage, id, &url).or(size);
    let component = if size.is_none() && !url.is_empty() {
        construct::instantiate_url(stage, &url, id, ChildKind::Attached)
    } else {
        None
    };
    let size = size.or(component.map(|component| stage.objects[component].source_size));
    stage.loaders[id].natural_size = size.unwrap_or_default();
    stage.loaders[id].component = component;
    picture::set_source(stage, id, source);
    // A loader with nothing to show keeps its size.
    match size {
        Some(_) => fit_loader(stage, id),
        None if url.is_empty() => {}
        None => _ = show_error_sign(stage, id),
    }
}

fn show_error_sign(stage: &mut Stage, id: ObjectId) -> Option<()> {
    let url = Some(stage.settings.error_sign.clone())
        .filter(|url| !url.is_empty() && stage.loaders[id].design.shows_error_sign)?;
    let asset = stage
        .library
        .resolve(&url)
        .filter(|asset| asset.is_picture())
        .or_else(|| construct::component_at(stage, &url, id))?;
    let sign = construct::instantiate(stage, &asset, Some(id), ChildKind::Attached)
        .map_err(|error| stage.fail(error))
        .ok()?;
    stage.loaders[id].error_sign = Some(sign);
    geometry::resize(stage, sign, stage.objects[id].size, Pivot::Ignored);
    Some(())
}

pub(super) fn fit_loader(stage: &mut Stage, id: ObjectId) {
    let Loader { natural_size, is_fitting: false, .. } = stage.loaders[id] else { return };
    if stage.loaders[id].design.takes_content_size {
        stage.loaders[id].is_fitting = true;
        let size = Vec2::select(natural_size.cmpeq(Vec2::ZERO), EMPTY_SIZE, natural_size);
        geometry::resize(stage, id, size, Pivot::Kept);
        stage.loaders[id].is_fitting = false;
    }
    if let Some(sign) = stage.loaders[id].error_sign {
        geometry::resize(stage, sign, stage.objects[id].size, Pivot::Ignored);
    }
    let Loader { design, component, .. } = &stage.loaders[id];
    let room = stage.objects[id].size;
    let ratio = room / natural_size;
    let scale = match design.fit {
        _ if !ratio.is_finite() => Vec2::ONE,
        Fit::Natural => Vec2::ONE,
        Fit::Inside => Vec2::splat(ratio.min_element()),
        Fit::Height => Vec2::splat(ratio.y),
        Fit::Width => Vec2::splat(ratio.x),
        Fit::Stretch => ratio,
        Fit::Cover => Vec2::splat(ratio.max_element()),
    };
    let scale = if design.only_shrinks { scale.min(Vec2::ONE) } else { scale };
    let size = natural_size * scale;
    let corner = (room - size) * design.align;
    match *component {
        Some(component) if design.resizes_component => {
            geometry::resize(stage, component, size, Pivot::Ignored);
            geometry::place_corner(stage, component, corner);
        }
        Some(component) => {
            // The component is scaled about its own pivot, which moves its corner.
            let object = stage.edit(component);
            object.scale = scale;
            let drift = object.pivot * object.size * (scale - 1.0);
            geometry::place_corner(stage, component, corner + drift);
        }
        None => {}
    }
    skeleton::fit(stage, id, corner, scale);
    picture::set_area(stage, id, Rect::from_size(size).translated(corner));
}
