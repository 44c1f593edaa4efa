//! Loaders: boxes that show an image, a clip or a component by its URL.

use quadrille_draw::{Rect, glam::Vec2};

use super::{ObjectId, Pivot, Seat, Stage};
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

impl Stage {
    pub(super) fn add_loader(
        &mut self,
        id: ObjectId,
        design: &format::Loader,
        picture: format::Picture,
    ) {
        let empty = format::Loader { url: Str::default(), ..design.clone() };
        let loader =
            Loader { design: empty, component: None, natural_size: Vec2::ZERO, is_fitting: false };
        self.loaders.insert(id, loader);
        self.add_picture(id, picture, None);
        self.set_url(id, &design.url);
    }

    pub(super) fn set_url(&mut self, id: ObjectId, url: &Str) {
        if self.loaders[id].design.url != *url {
            self.loaders[id].design.url = url.clone();
            self.load_content(id);
            self.record_gear(id, GearKind::Icon);
        }
    }

    /// For when a URL has come to mean another picture.
    pub(crate) fn reload_url(&mut self, url: &str) {
        let showing = self.loaders.iter().filter(|(_, loader)| &*loader.design.url == url);
        for id in showing.map(|(id, _)| id).collect::<Vec<_>>() {
            self.load_content(id);
        }
        self.refit_text_with(url);
    }

    fn load_content(&mut self, id: ObjectId) {
        if let Some(old) = self.loaders[id].component.take() {
            self.discard(old);
        }
        let url = self.loaders[id].design.url.clone();
        self.spend(id, url.len());
        let picture = self.library.picture(&url, &self.scene);
        let is_component = picture.is_none() && !url.is_empty();
        let component =
            is_component.then(|| self.instantiate_url(&url, id, Seat::Attached)).flatten();
        let (visual, size) = picture.unwrap_or_default();
        let loader = &mut self.loaders[id];
        loader.natural_size =
            component.map_or(size, |component| self.objects[component].source_size);
        loader.component = component;
        self.set_visual(id, visual);
        self.fit_loader(id);
    }

    pub(super) fn fit_loader(&mut self, id: ObjectId) {
        let Loader { natural_size, is_fitting: false, .. } = self.loaders[id] else { return };
        if self.loaders[id].design.takes_content_size {
            self.loaders[id].is_fitting = true;
            let size = Vec2::select(natural_size.cmpeq(Vec2::ZERO), EMPTY_SIZE, natural_size);
            self.resize(id, size, Pivot::Kept);
            self.loaders[id].is_fitting = false;
        }
        let (Loader { design, component, .. }, room) = (&self.loaders[id], self.objects[id].size);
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
        self.pictures[id].area = Some(Rect::from_size(size).translated(corner));
        match *component {
            Some(component) if design.resizes_component => {
                self.resize(component, size, Pivot::Ignored);
                self.place_corner(component, corner);
            }
            Some(component) => {
                // It is scaled about its own pivot.
                let object = self.edit(component);
                object.scale = scale;
                let drift = object.pivot * object.size * (scale - 1.0);
                self.place_corner(component, corner + drift);
            }
            None => {}
        }
        self.repaint(id);
    }
}
