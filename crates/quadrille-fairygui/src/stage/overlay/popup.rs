//! Where a pop-up or a wait pane goes.

use quadrille_draw::{Rect, glam::Vec2};

use crate::{
    overlay::Place,
    stage::{ObjectId, Pivot, Stage, geometry},
};

/// How far a submenu lies over its item's top right corner.
const SUBMENU_OVERLAP: f32 = 5.0;

pub(super) fn place(stage: &mut Stage, id: ObjectId, place: Place) {
    stage.flush();
    let point = |point: Vec2| Rect { min: point, max: point };
    let size = stage.objects[id].size;
    let screen = stage.router.widgets.safe_area();
    let (target, upwards) = match place {
        Place::By(owner, upwards) => (geometry::frame(stage, owner), upwards),
        Place::At(at) => (point(at), None),
        Place::Beside(owner) => {
            let item = geometry::frame(stage, owner).inflated(-SUBMENU_OVERLAP);
            let top = item.min.y - 2.0 * SUBMENU_OVERLAP;
            (Rect { min: Vec2::new(item.max.x, top), max: Vec2::new(item.min.x, top) }, Some(false))
        }
    };
    // Before the first view is known, there is room everywhere.
    let screen = if screen.is_empty() {
        Rect { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY }
    } else {
        screen
    };
    let mut corner = Vec2::new(target.min.x, target.max.y);
    if corner.x + size.x > screen.max.x {
        corner.x = target.max.x - size.x;
    }
    if upwards.unwrap_or(corner.y + size.y > screen.max.y) {
        corner.y = target.min.y - size.y - 1.0;
        if corner.y < screen.min.y {
            corner.x += target.size().x / 2.0;
        }
    }
    geometry::place_corner(
        stage,
        id,
        geometry::rounded(corner.min(screen.max - size).max(screen.min)),
    );
}

/// Lays a child of a window over a part of the window's frame, or else over all of the window.
pub(super) fn cover(stage: &mut Stage, pane: ObjectId, window: ObjectId, part: Option<ObjectId>) {
    let in_window = |part: ObjectId| {
        Some(
            stage.objects[part]
                .bounds()
                .translated(stage.objects[stage.objects[part].parent?].bounds().min),
        )
    };
    let area = part.and_then(in_window).unwrap_or(Rect::from_size(stage.objects[window].size));
    geometry::resize(stage, pane, area.size(), Pivot::Ignored);
    geometry::place_corner(stage, pane, area.min);
}
