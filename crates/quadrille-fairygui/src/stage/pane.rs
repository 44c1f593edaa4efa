//! Scroll panes: a view onto content that is larger, with bars beside it.

use quadrille_draw::{Insets, Rect, glam::Vec2};
use quadrille_scene::Clip;
use quadrille_ui::{self as ui, Scroller, Snap, Widget};

use super::{
    ObjectId, Pivot, Seat, Stage,
    geometry::{AXES, from_axis, with_axis},
};
use crate::{
    Event,
    format::{self, BarDisplay, PaneFlag},
};

#[derive(Debug)]
pub(crate) struct Pane {
    pub(super) design: format::Pane,
    /// The bar that scrolls along x, and the one along y.
    bars: [Option<ObjectId>; 2],
    pub(super) view: Rect,
    pub(super) content: Vec2,
    /// As its scroller last had them. The offset leaves the range while it is pulled.
    pub(crate) position: Vec2,
    pub(super) offset: Vec2,
    pub(super) reach: Vec2,
    /// The parent's controller that follows the page scrolled to.
    pub(super) page_controller: Option<usize>,
    /// So that the controller does not turn the pane back to where the page begins.
    is_turning_controller: bool,
    is_hovered: bool,
}

impl Pane {
    /// The axis that pages are counted along.
    fn page_axis(&self) -> usize {
        if self.design.axes[0] { 0 } else { 1 }
    }

    /// Whether the bar for an axis is hidden because all of the content fits.
    fn needs_no_bar(&self, axis: usize) -> bool {
        self.design.has(PaneFlag::BarsOnDemand) && self.content[axis] <= self.view.size()[axis]
    }
}

impl Stage {
    pub(super) fn add_pane(&mut self, id: ObjectId, design: &format::Pane) {
        let bars = [0, 1].map(|axis| {
            let urls = [&design.bars[axis], &self.default_bars[axis]];
            let url = urls.into_iter().find(|url| !url.is_empty())?.clone();
            let is_wanted = design.axes[axis] && design.bar_display != BarDisplay::Hidden;
            let bar = is_wanted.then(|| self.instantiate_url(&url, id, Seat::Attached))??;
            self.bind_scroll_bar(bar, id, axis);
            Some(bar)
        });
        if design.has_header_or_footer {
            self.warn_unsupported(id, "its header and footer cannot be pulled into view");
        }
        let pane = Pane {
            design: design.clone(),
            bars,
            view: Rect::default(),
            content: Vec2::ZERO,
            position: Vec2::ZERO,
            offset: Vec2::ZERO,
            reach: Vec2::ZERO,
            page_controller: None,
            is_turning_controller: false,
            is_hovered: false,
        };
        self.panes.insert(id, pane);
        let scrolling = ui::Pane::detached(scroller_of(design));
        let added =
            self.router.behavior.set_pane(&mut self.scene, self.objects[id].node, scrolling);
        added.unwrap_or_else(|error| self.fail(error));
        if design.bar_display == BarDisplay::Auto {
            self.listen(id, Widget::listener());
        }
    }

    /// The width of the vertical bar, and the height of the horizontal one.
    fn bar_thickness(&self, id: ObjectId) -> Vec2 {
        let thickness = |axis: usize| {
            self.panes[id].bars[1 - axis].map_or(0.0, |bar| self.objects[bar].size[axis])
        };
        Vec2::new(thickness(0), thickness(1))
    }

    /// The room that the bars take from the view.
    fn bar_strips(&self, id: ObjectId) -> Vec2 {
        let floats = self.panes[id].design.has(PaneFlag::FloatingBars);
        if floats { Vec2::ZERO } else { self.bar_thickness(id) }
    }

    /// The strip across `axis` that is free if content of this length hides its bar.
    pub(super) fn freed_strip(&self, id: ObjectId, axis: usize, length: f32) -> f32 {
        let is_freed = |pane: &Pane| {
            pane.design.has(PaneFlag::BarsOnDemand) && length <= pane.view.size()[axis]
        };
        if self.panes.get(id).is_some_and(is_freed) { self.bar_strips(id)[1 - axis] } else { 0.0 }
    }

    /// Places the bars and the view in the pane's box.
    pub(super) fn fit_pane(&mut self, id: ObjectId) {
        let (size, inner) = (self.objects[id].size, self.inner_box(id));
        let (thickness, strips) = (self.bar_thickness(id), self.bar_strips(id));
        let pane = &mut self.panes[id];
        let on_left = f32::from(pane.design.has(PaneFlag::BarOnLeft));
        let corner = (inner.min + Vec2::X * strips.x * on_left).floor();
        pane.view = Rect::from_size((inner.size() - strips).max(Vec2::ONE)).translated(corner);

        let Insets { left, top, right, bottom } = pane.design.bar_margin;
        let lengths = size - thickness - Vec2::new(left + right, top + bottom);
        let corners = [
            Vec2::new(left + thickness.x * on_left, size.y - thickness.y),
            Vec2::new((size.x - thickness.x) * (1.0 - on_left), top),
        ];
        for (axis, bar) in pane.bars.into_iter().enumerate() {
            if let Some(bar) = bar {
                self.resize(
                    bar,
                    from_axis(axis, lengths[axis], thickness[1 - axis]),
                    Pivot::Ignored,
                );
                self.place_corner(bar, corners[axis]);
            }
        }
        self.tell_scroller_of_sizes(id);
    }

    /// The content of a pane that is not a list ends with its farthest children.
    pub(super) fn measure_content(&mut self, id: ObjectId) {
        let children = self.objects[id].children.iter().map(|&child| &self.objects[child]);
        let ends = children.map(|child| child.bounds().min + child.size * child.scale);
        self.set_content_size(id, ends.fold(Vec2::ZERO, Vec2::max).round());
        self.spend(id, self.objects[id].children.len());
    }

    pub(super) fn set_content_size(&mut self, id: ObjectId, size: Vec2) {
        if let Some(pane) = self.panes.get_mut(id) {
            pane.content = size;
            if pane.design.has(PaneFlag::SnapsToItems) {
                let items = self.objects[id]
                    .children
                    .iter()
                    .filter(|&&item| self.keeps_place_for(id, item));
                let corners = Vec::from_iter(items.map(|&item| self.objects[item].bounds().min));
                if let Some(scroller) = self.scroller_mut(id) {
                    scroller.set_stops(corners);
                }
            }
            self.tell_scroller_of_sizes(id);
        }
    }

    fn tell_scroller_of_sizes(&mut self, id: ObjectId) {
        let Pane { view, content, .. } = self.panes[id];
        if let Some(scroller) = self.scroller_mut(id) {
            scroller.set_extent(view, content.as_dvec2());
        }
        self.follow_scroller(id, false);
        self.refresh_pane(id);
    }

    fn scroller_mut(&mut self, id: ObjectId) -> Option<&mut Scroller> {
        self.router.behavior.scroller_mut(&mut self.scene, self.objects[id].node).ok()
    }

    /// Lets `change` scroll a pane, once that is laid out.
    pub(crate) fn scroll(
        &mut self,
        id: ObjectId,
        is_by_hand: bool,
        change: impl FnOnce(&mut Scroller),
    ) {
        self.run_layout(id);
        self.scroller_mut(id).map(change);
        self.follow_scroller(id, is_by_hand);
    }

    pub(crate) fn scroll_to(&mut self, id: ObjectId, position: Vec2) {
        self.scroll(id, false, |scroller| scroller.scroll_to(position.as_dvec2(), false));
    }

    /// Scrolls as little as it takes to show a box of the content.
    pub(crate) fn scroll_to_show(&mut self, id: ObjectId, area: Rect) {
        self.scroll(id, false, |scroller| {
            scroller.scroll_to_show(area.min.as_dvec2(), area.max.as_dvec2(), false)
        });
    }

    /// Moves the content, the bars and any tied controller to where the scroller is.
    pub(super) fn follow_scroller(&mut self, id: ObjectId, is_by_hand: bool) {
        let scroller = self.router.behavior.scroller(self.objects[id].node);
        let (Some(pane), Ok(scroller)) = (self.panes.get_mut(id), scroller) else { return };
        let (page, offset) = (scroller.page(AXES[pane.page_axis()]), scroller.offset().as_vec2());
        (pane.position, pane.reach) = (scroller.position().as_vec2(), scroller.reach().as_vec2());
        if std::mem::replace(&mut pane.offset, offset) == offset {
            return;
        }
        self.refresh_pane(id);
        let pane = &mut self.panes[id];
        if pane.design.has(PaneFlag::Paged)
            && !std::mem::replace(&mut pane.is_turning_controller, true)
        {
            self.turn_parent(id, self.panes[id].page_controller, page);
            self.panes[id].is_turning_controller = false;
        }
        if is_by_hand {
            self.router.report(Event::Scrolled(id));
        }
    }

    pub(super) fn pane_follows_controller(&mut self, id: ObjectId, controller: usize, page: usize) {
        if let Some(pane) = self.panes.get(id)
            && pane.page_controller == Some(controller)
            && !pane.is_turning_controller
        {
            let axis = pane.page_axis();
            self.scroll_to(
                id,
                with_axis(pane.position, axis, page as f32 * pane.view.size()[axis]),
            );
        }
    }

    pub(super) fn hover_pane(&mut self, id: ObjectId, is_hovered: bool) {
        if let Some(pane) = self.panes.get_mut(id) {
            pane.is_hovered = is_hovered;
            self.refresh_pane(id);
        }
    }

    fn refresh_pane(&mut self, id: ObjectId) {
        for axis in 0..2 {
            let pane = &self.panes[id];
            let Some(bar) = pane.bars[axis] else { continue };
            let (view, content, reach) =
                (pane.view.size()[axis], pane.content[axis], pane.reach[axis]);
            let is_at_rest = pane.design.bar_display == BarDisplay::Auto && !pane.is_hovered;
            let is_hidden =
                is_at_rest || pane.needs_no_bar(axis) || view <= self.arrows_length(bar, axis);
            let seen = if content > 0.0 { (view / content).min(1.0) } else { 0.0 };
            let scrolled = if reach > 0.0 { pane.position[axis] / reach } else { 0.0 };
            self.set_withheld(bar, is_hidden);
            self.place_grip(bar, seen, scrolled);
        }
        self.frame_content(id);
    }

    pub(super) fn pane_clip(&self, id: ObjectId) -> Option<Clip> {
        let (pane, container) = (&self.panes[id], &self.containers[id]);
        let mut rect = pane.view;
        for axis in (0..2).filter(|&axis| pane.needs_no_bar(axis)) {
            rect.max[1 - axis] += self.bar_strips(id)[1 - axis];
        }
        if pane.design.has(PaneFlag::NoClipInMargin) {
            let Insets { left, top, right, bottom } = container.margin;
            rect = Rect {
                min: rect.min - Vec2::new(left, top),
                max: rect.max + Vec2::new(right, bottom),
            };
        }
        // Only a side that hides some content fades.
        let near = Vec2::select(pane.position.cmpgt(Vec2::ZERO), container.softness, Vec2::ZERO);
        let far = Vec2::select(pane.position.cmplt(pane.reach), container.softness, Vec2::ZERO);
        let clip = Clip::new(rect).with_softness([near.x, near.y, far.x, far.y]);
        (!pane.design.has(PaneFlag::NoClip)).then_some(clip)
    }
}

fn scroller_of(design: &format::Pane) -> Scroller {
    let snap = match (design.has(PaneFlag::Paged), design.has(PaneFlag::SnapsToItems)) {
        (true, _) => Snap::Pages,
        (false, true) => Snap::Items,
        (false, false) => Snap::None,
    };
    Scroller::along(design.axes)
        .with_snap(snap)
        .with_dragging(!design.has(PaneFlag::NoDragging))
        .with_bounce(!design.has(PaneFlag::NoBounce))
        .with_inertia(!design.has(PaneFlag::NoInertia))
}
