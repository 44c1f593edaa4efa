//! Loaders: boxes that show an image, a clip or a component by its URL.

use quadrille_draw::{Rect, glam::Vec2};

use super::{ObjectId, Pivot, Seat, Stage, construct, gear, geometry, object, picture, text};
use crate::format::{self, Fit, GearKind, Str};

/// What a loader that takes its content's size has while it is empty.
const EMPTY_SIZE: Vec2 = Vec2::new(50.0, 30.0);

#[derive(Debug)]
pub(super) struct Loader {
    pub(super) design: format::Loader,
    pub(super) component: Option<ObjectId>,
    natural_size: Vec2,
    is_fitting: bool,
}

pub(super) fn add_loader(
    stage: &mut Stage,
    id: ObjectId,
    design: &format::Loader,
    picture: format::Picture,
) {
    let empty = format::Loader { url: Str::default(), ..design.clone() };
    let loader =
        Loader { design: empty, component: None, natural_size: Vec2::ZERO, is_fitting: false };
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

/// For when a URL has come to mean another picture.
pub(crate) fn reload_url(stage: &mut Stage, url: &str) {
    let showing = stage.loaders.iter().filter(|(_, loader)| &*loader.design.url == url);
    for id in showing.map(|(id, _)| id).collect::<Vec<_>>() {
        load_content(stage, id);
    }
    text::refit_text_with(stage, url);
}

fn load_content(stage: &mut Stage, id: ObjectId) {
    if let Some(old) = stage.loaders[id].component.take() {
        object::discard(stage, old);
    }
    let url = stage.loaders[id].design.url.clone();
    stage.spend(id, url.len());
    let picture = stage.library.picture(&url, &stage.scene);
    let is_component = picture.is_none() && !url.is_empty();
    let component =
        is_component.then(|| construct::instantiate_url(stage, &url, id, Seat::Attached)).flatten();
    let (visual, size) = picture.unwrap_or_default();
    let loader = &mut stage.loaders[id];
    loader.natural_size = component.map_or(size, |component| stage.objects[component].source_size);
    loader.component = component;
    picture::set_visual(stage, id, visual);
    fit_loader(stage, id);
}

pub(super) fn fit_loader(stage: &mut Stage, id: ObjectId) {
    let Loader { natural_size, is_fitting: false, .. } = stage.loaders[id] else { return };
    if stage.loaders[id].design.takes_content_size {
        stage.loaders[id].is_fitting = true;
        let size = Vec2::select(natural_size.cmpeq(Vec2::ZERO), EMPTY_SIZE, natural_size);
        geometry::resize(stage, id, size, Pivot::Kept);
        stage.loaders[id].is_fitting = false;
    }
    let (Loader { design, component, .. }, room) = (&stage.loaders[id], stage.objects[id].size);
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
            // It is scaled about its own pivot.
            let object = stage.edit(component);
            object.scale = scale;
            let drift = object.pivot * object.size * (scale - 1.0);
            geometry::place_corner(stage, component, corner + drift);
        }
        None => {}
    }
    picture::set_area(stage, id, Rect::from_size(size).translated(corner));
}
