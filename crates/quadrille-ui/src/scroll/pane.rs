//! One pane, and the nodes that show it.

use std::time::Duration;

use quadrille_draw::{
    Rect,
    glam::{DVec2, Vec2},
};
use quadrille_scene::{Clip, HitArea, NodeId, Scene};

use super::{Arranged, Arrangement, Axis, Items, ScrollBar, Scroller, Snap, items::VirtualList};
use crate::{
    Event,
    builders::builders,
    layout::clamp_size,
    surface::{Surface, resize_along},
};

/// How long a bar that hides stays, and how long it then fades.
const BAR_LINGERING: Duration = Duration::from_millis(500);

/// A view onto content that is larger, for [`Ui::set_pane`](crate::Ui::set_pane).
#[derive(Clone, Debug)]
pub struct Pane {
    pub(crate) content: Option<NodeId>,
    pub(super) size: Vec2,
    pub(crate) scroller: Scroller,
    pub(crate) bars: Vec<ScrollBar>,
    fade: f32,
    items: Option<Items>,
    arrangement: Option<Arrangement>,
}

impl Pane {
    /// A pane that scrolls down. Its node is a group of this size, unless a layout gives it another,
    /// and is clipped to that. `content` is a group in it, which is moved.
    ///
    /// The content is as large as its layout, which is given the pane's breadth, or else as all that it shows.
    pub fn new(content: NodeId, size: impl Into<Vec2>) -> Self {
        Self { content: Some(content), size: clamp_size(size), ..Self::detached([false, true]) }
    }

    /// A pane that takes the pointer and changes no node.
    pub(crate) fn detached(axes: [bool; 2]) -> Self {
        Self {
            content: None,
            size: Vec2::ZERO,
            scroller: Scroller::new(axes),
            bars: Vec::new(),
            fade: 0.0,
            items: None,
            arrangement: None,
        }
    }

    /// Sets whether it scrolls sideways, and whether it scrolls down.
    #[must_use]
    pub fn with_axes(mut self, horizontal: bool, vertical: bool) -> Self {
        self.scroller.axes[0].scrolls = horizontal;
        self.scroller.axes[1].scrolls = vertical;
        self
    }

    /// Adds a bar.
    #[must_use]
    pub fn with_bar(mut self, bar: ScrollBar) -> Self {
        self.bars.push(bar);
        self
    }

    builders! {
        /// Fades the content over this length at each side that hides some.
        with_fade(fade: f32);
        /// Makes it a virtual list.
        with_items(items: Items);
        /// Has it place the visible children of its content.
        with_arrangement(arrangement: Arrangement);
    }

    builders! {
        /// Sets where it comes to rest after a drag, the wheel or a step.
        with_snap(snap: Snap) in scroller.options;
        /// Sets whether it can be pulled past its edges, as it can by default.
        with_bounce(bounce: bool) in scroller.options;
        /// Sets whether it glides on after a fling, as it does by default.
        with_inertia(inertia: bool) in scroller.options;
        /// Sets whether a pointer can drag it, as it can by default.
        with_dragging(dragging: bool) in scroller.options;
        /// Sets how far a notch of the wheel scrolls; 50 units by default. With 0 it ignores the wheel.
        with_scroll_step(scroll_step: f32) in scroller.options;
        /// Sets whether it stays at its end as the content grows, once it is there, as a chat does.
        with_sticking(sticking: bool) in scroller.options;
    }
}

#[derive(Debug)]
pub(crate) struct LivePane {
    pub(crate) design: Pane,
    pub(crate) list: Option<VirtualList>,
    /// None when it has to be measured again.
    pub(super) content_size: Option<Vec2>,
    /// The offset that the nodes show, and whether it was moving then.
    pub(super) shown: DVec2,
    was_moving: bool,
    pub(super) is_hovered: bool,
    /// When it was last moving or hovered, for the bars that fade out.
    last_active: Option<Duration>,
    pub(super) is_awake: bool,
}

impl LivePane {
    pub(super) fn new(mut design: Pane) -> Self {
        let list = design.items.map(|items| VirtualList::new(items, &design.scroller));
        if let Some(list) = list.as_ref().filter(|_| design.scroller.options.snap == Snap::Items) {
            design.scroller.options.snap = Snap::Every(list.usual_pitch());
        }
        Self {
            design,
            list,
            content_size: None,
            shown: DVec2::ZERO,
            was_moving: false,
            is_hovered: false,
            last_active: None,
            is_awake: false,
        }
    }

    /// Whether it will change with time alone.
    pub(super) fn is_moving(&self) -> bool {
        self.design.scroller.is_moving() || self.last_active.is_some() && !self.is_hovered
    }

    /// Brings its sizes and its nodes up to date, and returns whether it is settled. Items are made and
    /// measured only with `kept`, the nodes whose items must stay.
    pub(super) fn update(
        &mut self,
        scene: &mut Scene,
        surface: &mut Surface,
        node: NodeId,
        kept: Option<&[NodeId]>,
    ) -> bool {
        surface.statistics.panes_updated += 1;
        let mut is_settled = true;
        if let Some(content) = self.design.content {
            let (view, scroller) =
                (surface.layouts.size(node).unwrap_or(self.design.size), &mut self.design.scroller);
            is_settled = match (&mut self.list, kept) {
                (Some(list), Some(kept)) => {
                    list.update(scene, surface, [node, content], (scroller, view), kept)
                }
                (Some(_), None) => false,
                (None, _) => self.fit_content(scene, surface, content, view),
            };
            self.show(scene, surface, [node, content], view);
        }
        let scroller = &self.design.scroller;
        let has_moved = std::mem::replace(&mut self.shown, scroller.offset()) != scroller.offset();
        if has_moved {
            surface.emit(Event::Scrolled(node));
        }
        if std::mem::replace(&mut self.was_moving, scroller.is_moving()) && !scroller.is_moving() {
            surface.emit(Event::ScrollEnded(node));
        }
        self.show_bars(scene, surface, has_moved);
        is_settled
    }

    fn fit_content(
        &mut self,
        scene: &mut Scene,
        surface: &mut Surface,
        content: NodeId,
        view: Vec2,
    ) -> bool {
        let Pane { scroller, arrangement, .. } = &mut self.design;
        let given = [0, 1].map(|axis| (!scroller.axes[axis].scrolls).then_some(view[axis]));
        surface.layouts.set_floating(scene, content, Some(given));
        if !surface.layouts.is_settled() {
            return false;
        }
        if scroller.view_size() != view.max(Vec2::ONE) {
            self.content_size = None;
        }
        let size = *self.content_size.get_or_insert_with(|| {
            let mut nodes = Vec::new();
            if arrangement.is_some() || scroller.options.snap == Snap::Items {
                nodes.extend(scene.children(content).into_iter().flatten());
                nodes.retain(|&child| scene.visible(child) == Ok(true));
            }
            if arrangement.is_some() {
                // This has a change inside an item reported, after which they are arranged again.
                for &child in &nodes {
                    surface.layouts.extent(scene, child);
                }
            }
            let mut items = Children { scene, surface, nodes: &nodes };
            let arranged = arrangement.map(|arrangement| items.arrange(arrangement, view));
            scroller.set_stops(nodes.into_iter().filter_map(|child| scene.position(child).ok()));
            let given = arranged.or(surface.layouts.size(content));
            given.unwrap_or_else(|| surface.layouts.extent(scene, content))
        });
        scroller.set_extent(Rect::from_size(view), size.as_dvec2());
        true
    }

    fn show(&self, scene: &mut Scene, surface: &Surface, [node, content]: [NodeId; 2], view: Vec2) {
        let (scroller, fade) = (&self.design.scroller, DVec2::splat(self.design.fade.into()));
        _ = scene
            .set_precise_position(content, scroller.offset().map(|offset| surface.snap(-offset)));
        // An edge fades no further than there is content beyond it, so it comes gradually.
        let [near, far] = [scroller.position(), scroller.reach() - scroller.position()]
            .map(|hidden| hidden.min(fade).as_vec2());
        _ = scene.set_clip(
            node,
            Clip::new(Rect::from_size(view)).with_softness([near.x, near.y, far.x, far.y]),
        );
        _ = scene.set_hit_area(node, HitArea::new(Rect::from_size(view)));
    }

    fn show_bars(&mut self, scene: &mut Scene, surface: &Surface, has_moved: bool) {
        let Pane { scroller, bars, .. } = &self.design;
        if (has_moved || self.is_hovered || scroller.is_moving())
            && bars.iter().any(|bar| bar.auto_hide)
        {
            self.last_active = Some(surface.now);
        }
        self.last_active.take_if(|last| surface.now - *last >= 2 * BAR_LINGERING);
        let alpha = self
            .last_active
            .map_or(0.0, |last| 2.0 - (surface.now - last).div_duration_f32(BAR_LINGERING));
        for bar in bars {
            bar.show(scene, surface, scroller, if bar.auto_hide { alpha.min(1.0) } else { 1.0 });
        }
    }
}

/// The children of a pane's content, as items to arrange.
struct Children<'a> {
    scene: &'a mut Scene,
    surface: &'a Surface,
    nodes: &'a [NodeId],
}

impl Arranged for Children<'_> {
    fn count(&self) -> usize {
        self.nodes.len()
    }

    fn size(&self, index: usize) -> Vec2 {
        self.surface.local_frame(self.scene, self.nodes[index]).max
    }

    fn resize(&mut self, index: usize, axis: Axis, length: f32) {
        resize_along(self.scene, self.nodes[index], axis as usize, length);
    }

    fn place(&mut self, index: usize, corner: Vec2) {
        _ = self.scene.set_position(self.nodes[index], corner);
    }
}
