//! The one tooltip that may be showing.

use std::time::Duration;

use quadrille_draw::glam::Vec2;
use quadrille_scene::{NodeId, Scene};

use super::popup::{Place, Popup};
use crate::{Event, surface::Surface};

const DELAY: Duration = Duration::from_millis(100);
/// How many pixels from the mouse it appears, so that the cursor does not cover it.
const FROM_MOUSE: Vec2 = Vec2::new(10.0, 20.0);

#[derive(Debug, Default)]
pub(crate) struct Tooltips {
    /// The widget whose tooltip should show, and the node of that tooltip.
    wanted: Option<[NodeId; 2]>,
    /// When it will appear. None once it has, or a press has ended it.
    pub(crate) due: Option<Duration>,
    shown: Option<Popup>,
}

impl Tooltips {
    /// Without the mouse, it appears under its widget.
    pub(crate) fn update(
        &mut self,
        scene: &mut Scene,
        surface: &mut Surface,
        wanted: Option<[NodeId; 2]>,
        mouse: Option<Vec2>,
    ) {
        if std::mem::replace(&mut self.wanted, wanted) != wanted {
            self.hide(scene, surface);
            self.due = wanted.map(|_| surface.now.saturating_add(DELAY));
        }
        if let (Some([node, tooltip]), Some(_)) =
            (wanted, self.due.take_if(|due| *due <= surface.now))
        {
            let place = mouse.map_or(Place::Below(node), |mouse| {
                Place::At(mouse + FROM_MOUSE / surface.view.scale())
            });
            self.shown = Popup::lift(scene, surface, tooltip, place).ok();
            if self.shown.is_some() && scene.set_hittable(tooltip, false).is_ok() {
                surface.emit(Event::TooltipShown { node, tooltip });
            }
        }
    }

    pub(crate) fn show(&self, scene: &mut Scene, surface: &Surface) {
        if let Some(popup) = &self.shown {
            popup.show(scene, surface);
        }
    }

    /// It stays hidden until another is wanted.
    pub(crate) fn hide(&mut self, scene: &mut Scene, surface: &mut Surface) {
        self.due = None;
        if let Some(popup) = self.shown.take() {
            popup.lower(scene, surface, true);
        }
    }
}
