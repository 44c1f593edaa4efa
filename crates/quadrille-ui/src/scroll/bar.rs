//! Scroll bars.

use quadrille_draw::glam::{DVec2, Vec2};
use quadrille_scene::{NodeId, Scene};

use super::{Axis, Scroller};
use crate::{
    builders::builders,
    surface::{Surface, move_along, resize_along},
};

/// A grip gets no shorter than this, in UI units.
const LEAST_GRIP: f32 = 24.0;

/// A bar that shows and sets how far a pane is scrolled, for [`Pane::with_bar`](crate::Pane::with_bar).
/// It is clear while all of the content fits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScrollBar {
    axis: Axis,
    pub(crate) track: NodeId,
    pub(crate) grip: NodeId,
    pub(super) auto_hide: bool,
}

impl ScrollBar {
    /// `track` is a group, as long as its layout, or else as the pane. `grip` is a rect, an image or a
    /// shape in it, which is moved and resized.
    pub fn new(axis: Axis, track: NodeId, grip: NodeId) -> Self {
        Self { axis, track, grip, auto_hide: false }
    }

    builders! {
        /// Sets whether it fades out while the pane is at rest, and no pointer is over that.
        with_auto_hide(auto_hide: bool);
    }

    /// The length of the grip, and how far it can travel.
    fn measure(&self, surface: &Surface, scroller: &Scroller) -> (f32, f32) {
        let (axis, view) = (self.axis as usize, scroller.view_size());
        let track = surface.layouts.size(self.track).unwrap_or(view)[axis];
        let seen = f64::from(view[axis]) / scroller.content_size()[axis];
        let grip = (track * seen as f32).round().max(LEAST_GRIP).min(track);
        (grip, track - grip)
    }

    pub(super) fn show(
        &self,
        scene: &mut Scene,
        surface: &Surface,
        scroller: &Scroller,
        alpha: f32,
    ) {
        let (axis, (grip, travel)) = (self.axis as usize, self.measure(surface, scroller));
        let reach = scroller.reach()[axis];
        // It is made clear and not hidden: giving up its room could change whether it is needed.
        _ = scene.set_alpha(self.track, if reach > 0.0 { alpha } else { 0.0 });
        _ = scene.set_hittable(self.track, reach > 0.0);
        if reach > 0.0 {
            resize_along(scene, self.grip, axis, grip);
            let start = f64::from(travel) * scroller.position()[axis] / reach;
            move_along(scene, self.grip, axis, surface.snap(start) as f32);
        }
    }

    /// A press beside the grip scrolls a page towards it. One on the grip returns the position then.
    pub(crate) fn press(
        &self,
        surface: &Surface,
        scroller: &mut Scroller,
        point: Vec2,
    ) -> Option<f64> {
        let (axis, (grip, travel)) = (self.axis as usize, self.measure(surface, scroller));
        let position = scroller.position()[axis];
        let past_start = point[axis] - travel * (position / scroller.reach()[axis]) as f32;
        if (0.0..=grip).contains(&past_start) {
            return Some(position);
        }
        scroller.step(
            self.axis.vector::<_, Vec2>(scroller.view_size()[axis].copysign(past_start), 0.0),
            true,
        );
        None
    }

    /// `moved` is the pointer's way since it took the grip at `position`.
    pub(crate) fn drag(
        &self,
        surface: &Surface,
        scroller: &mut Scroller,
        position: f64,
        moved: Vec2,
    ) {
        let (axis, (_, travel)) = (self.axis as usize, self.measure(surface, scroller));
        let step = f64::from(moved[axis]) * scroller.reach()[axis] / f64::from(travel.max(1.0));
        scroller.scroll_to(self.axis.vector::<_, DVec2>(position + step, f64::NAN), false);
    }
}
