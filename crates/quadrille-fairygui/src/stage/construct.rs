//! Builds a component, in the order that its relations and gears depend on.

use std::sync::Arc;

use quadrille_draw::{Blend, ColorMatrix, glam::Vec2};
use quadrille_scene::MaskMode;

use super::{ObjectId, Pivot, Seat, Stage};
use crate::{
    Error, ObjectKind, WarningKind,
    format::{Child, Component, Content, Instance, ItemData, Overrides, Viewport},
    library::{Asset, Loaded},
};

/// What building an object costs, as steps of the budget.
const STEPS_PER_OBJECT: usize = 16;

impl Stage {
    /// An instance of a component, over the parent's other children. Nothing is left of a failure.
    pub(crate) fn instantiate(
        &mut self,
        asset: &Asset,
        parent: Option<ObjectId>,
        seat: Seat,
    ) -> Result<ObjectId, Error> {
        let id = self.spawn(ObjectKind::Component, parent, seat, None)?;
        self.construct(id, asset).inspect_err(|_| self.discard(id))?;
        Ok(id)
    }

    /// The same for a URL from a package. One that leads to no component is a warning.
    pub(super) fn instantiate_url(
        &mut self,
        url: &str,
        parent: ObjectId,
        seat: Seat,
    ) -> Option<ObjectId> {
        let asset = self.library.resolve(url);
        let Some(asset) = asset.filter(|asset| matches!(asset.data, ItemData::Component(_))) else {
            self.warn_missing(parent, url);
            return None;
        };
        self.instantiate(&asset, Some(parent), seat).map_err(|error| self.fail(error)).ok()
    }

    pub(super) fn warn_missing(&mut self, id: ObjectId, url: &str) {
        self.warn(id, WarningKind::Missing, format!("`{url}` was not found"));
    }

    fn construct(&mut self, id: ObjectId, asset: &Asset) -> Result<(), Error> {
        let ItemData::Component(design) = &asset.data else {
            return self.add_container(id, &Viewport::default(), false);
        };
        if let Some(start) = self.building.iter().position(|outer| outer == asset) {
            let chain = self.building[start..].iter().chain([asset]);
            return Err(Error::Cycle { chain: chain.map(Asset::label).collect() });
        }
        self.objects[id].source = Some(asset.clone());
        self.building.push(asset.clone());
        let built = self.build_component(id, design, &asset.owner);
        self.building.pop();
        built.and_then(|()| self.check())
    }

    fn build_component(
        &mut self,
        id: ObjectId,
        design: &Component,
        package: &Arc<Loaded>,
    ) -> Result<(), Error> {
        self.set_size_quietly(id, design.size);
        let object = self.edit(id);
        (object.kind, object.is_under_construction) = (design.extension.kind(), true);
        (object.source_size, object.design_size) = (design.size, design.size);
        object.user_data = design.user_data.clone();
        object.limits = design.limits.unwrap_or(object.limits);
        (object.pivot, object.is_anchored) = design.pivot.unwrap_or_default();
        self.add_container(id, &design.viewport, false)?;
        self.add_controllers(id, &design.controllers);

        let mask = design.mask.filter(|&(index, _)| {
            let kind = design.children.get(index).map(|child| child.kind);
            kind.is_some_and(|kind| {
                matches!(kind, ObjectKind::Graph | ObjectKind::Image | ObjectKind::MovieClip)
            })
        });
        for (index, child) in design.children.iter().enumerate() {
            let mode = mask.filter(|mask| mask.0 == index).map(|(_, is_reversed)| {
                if is_reversed { MaskMode::Outside } else { MaskMode::Inside }
            });
            let made = self.spawn(child.kind, Some(id), Seat::Designed, mode)?;
            self.build_child(made, child, package)?;
        }
        let children = self.objects[id].children.clone();
        self.link(id, id, &design.relations);
        for (&made, child) in children.iter().zip(&design.children) {
            self.link(made, id, &child.relations);
        }
        for (index, child) in design.children.iter().enumerate() {
            // A group comes after its members, so no chain of groups is a loop.
            let group = child.group.filter(|&group| group > index).and_then(|at| children.get(at));
            self.finish_child(children[index], child, group.copied());
        }
        self.finish_container(id, design, mask, package);
        self.apply_controllers(id);
        self.objects[id].is_under_construction = false;
        self.add_widget(id, &design.extension);
        self.warn_of_component(id, design, mask.is_none() && design.mask.is_some());
        Ok(())
    }

    fn build_child(
        &mut self,
        id: ObjectId,
        child: &Child,
        package: &Arc<Loaded>,
    ) -> Result<(), Error> {
        self.spend(id, STEPS_PER_OBJECT);
        let object = &mut self.objects[id];
        (object.name, object.design_id) = (child.name.clone(), child.id.clone());
        if matches!(child.content, Content::Instance(_) | Content::List(_)) {
            // Its blend mode and its filter apply to one picture of all its children.
            self.scene
                .set_layer(object.node, child.blend != Blend::NORMAL || child.filter.is_some())?;
            self.scene.set_blend(object.node, child.blend)?;
        } else if child.blend != Blend::NORMAL {
            object.blend = child.blend;
        }
        let source = self.source_of(id, child, package);
        match (&child.content, &source) {
            (Content::Instance(_), Some(asset)) => self.construct(id, asset)?,
            (Content::Instance(_), None) => self.add_container(id, &Viewport::default(), false)?,
            (_, Some(asset)) => {
                self.set_size_quietly(id, asset.size);
                self.objects[id].source_size = asset.size;
            }
            _ => {}
        }

        self.objects[id].is_under_construction = true;
        self.edit(id).position = child.position;
        self.objects[id].design_size = child.size.unwrap_or(self.objects[id].source_size);
        if let Some(size) = child.size {
            self.resize(id, size, Pivot::Ignored);
        }
        let object = self.edit(id);
        object.limits = child.limits.unwrap_or(object.limits);
        (object.pivot, object.is_anchored) =
            child.pivot.unwrap_or((object.pivot, object.is_anchored));
        (object.scale, object.skew, object.rotation) = (child.scale, child.skew, child.rotation);
        (object.alpha, object.is_visible) = (child.alpha, child.is_visible);
        object.is_touchable = child.is_touchable;
        if !child.user_data.is_empty() {
            object.user_data = child.user_data.clone();
        }
        let node = object.node;
        self.scene.set_filter(node, child.filter.map(color_filter))?;
        self.set_grayed(id, child.is_grayed);

        match &child.content {
            Content::Picture(settings) => {
                let visual = source.and_then(|asset| self.library.visual(&asset));
                self.add_picture(id, *settings, visual);
            }
            Content::Graph(design) => self.add_graph(id, design.clone()),
            Content::Loader(design, picture) => self.add_loader(id, design, *picture),
            Content::Group(design) => self.add_group(id, *design),
            Content::Text(design) => self.add_field(id, design),
            Content::List(design) => self.add_list(id, design)?,
            Content::Instance(_) => {}
            Content::Foreign => self.warn_unsupported(id, "skeletons and SWF files are not drawn"),
        }
        self.check()
    }

    fn source_of(&mut self, id: ObjectId, child: &Child, own: &Arc<Loaded>) -> Option<Asset> {
        let source = child.source.as_ref()?;
        let package = child.package.as_ref().map_or(Some(own), |other| self.library.with_id(other));
        let asset = package.and_then(|package| self.library.item(package, source));
        if asset.is_none() {
            let package = child.package.as_ref().unwrap_or(&own.package.id);
            self.warn_missing(id, &format!("ui://{package}{source}"));
        }
        asset
    }

    /// What needs the siblings and the relations to be there.
    fn finish_child(&mut self, id: ObjectId, child: &Child, group: Option<ObjectId>) {
        if let Some(group) = group {
            self.join_group(id, group);
        }
        self.add_gears(id, &child.gears);
        match &child.content {
            // An empty field keeps the size that it was given.
            Content::Text(design) if !design.text.is_empty() => self.set_text(id, &design.text),
            Content::Instance(instance) => {
                self.apply_instance(id, instance);
                let settings = instance.settings.as_ref();
                let settings = settings.filter(|(kind, _)| *kind == self.objects[id].kind);
                self.apply_settings(id, settings.map(|(_, settings)| settings));
            }
            Content::List(list) => self.apply_instance(id, &list.instance),
            Content::Group(_) => self.show_members(id),
            _ => {}
        }
        if !child.tooltip.is_empty() {
            self.warn_unsupported(id, "its tooltip does not pop up");
        }
        self.objects[id].is_under_construction = false;
    }

    fn apply_instance(&mut self, id: ObjectId, instance: &Instance) {
        if let Some(pane) = self.panes.get_mut(id) {
            pane.page_controller = instance.page_controller;
        }
        self.apply_overrides(id, &instance.overrides);
    }

    pub(super) fn apply_overrides(&mut self, id: ObjectId, overrides: &Overrides) {
        for (name, page) in &overrides.pages {
            if let Some(controller) = self.seek_controller(id, name) {
                self.turn_to_id(id, controller, page);
            }
        }
        for (path, is_icon, value) in &overrides.properties {
            if !self.spend(id, self.objects[id].children.len() + path.len()) {
                return;
            }
            match self.descend(id, path) {
                Ok(child) if *is_icon => self.set_icon(child, value),
                Ok(child) => self.set_text(child, value),
                Err(_) => {}
            }
        }
    }

    fn warn_of_component(&mut self, id: ObjectId, design: &Component, lacks_mask: bool) {
        let transitions = design.transitions.iter();
        let messages = transitions
            .map(|name| format!("the transition `{name}` is not played"))
            .chain(design.has_sound.then(|| "its sounds are not played".to_owned()))
            .chain(lacks_mask.then(|| "only a graph, an image or a clip can mask".to_owned()));
        for message in messages {
            self.warn_of_source(id, message);
        }
    }

    /// Names the component rather than the instance, so that all instances share one warning.
    pub(super) fn warn_of_source(&mut self, id: ObjectId, message: String) {
        let item = self.objects[id].source.as_ref().map(Asset::label).unwrap_or_default();
        if self.spend(id, item.len() + message.len()) {
            self.warnings.add(WarningKind::Unsupported, item, message);
        }
    }

    /// A picture that is part of another object.
    pub(super) fn attach_image(&mut self, parent: ObjectId, size: Vec2) -> Option<ObjectId> {
        let made = self.spawn(ObjectKind::Image, Some(parent), Seat::Attached, None);
        let id = made.map_err(|error| self.fail(error)).ok()?;
        self.set_size_quietly(id, size);
        Some(id)
    }
}

fn color_filter([brightness, contrast, saturation, hue]: [f32; 4]) -> ColorMatrix {
    ColorMatrix::IDENTITY.brightness(brightness).contrast(contrast).saturation(saturation).hue(hue)
}
