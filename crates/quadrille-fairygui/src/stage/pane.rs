//! Scroll panes: a view onto content that is larger, with bars beside it.

use quadrille_draw::{Insets, Rect, glam::Vec2};
use quadrille_scene::Clip;
use quadrille_ui::{self as ui, Scroller, Snap, Widget};

use super::{
    ObjectId, Pivot, Seat, Stage, construct, container, controller, geometry,
    geometry::{AXES, from_axis, with_axis},
    list, property, router,
    widget::scroll_bar,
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
    page_controller: Option<usize>,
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

pub(super) fn add_pane(stage: &mut Stage, id: ObjectId, design: &format::Pane) {
    let bars = [0, 1].map(|axis| {
        let urls = [&design.bars[axis], &stage.default_bars[axis]];
        let url = urls.into_iter().find(|url| !url.is_empty())?.clone();
        let is_wanted = design.axes[axis] && design.bar_display != BarDisplay::Hidden;
        let bar =
            is_wanted.then(|| construct::instantiate_url(stage, &url, id, Seat::Attached))??;
        scroll_bar::bind_scroll_bar(stage, bar, id, axis);
        Some(bar)
    });
    if design.has_header_or_footer {
        stage.warn_unsupported(id, "its header and footer cannot be pulled into view");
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
    stage.panes.insert(id, pane);
    let scrolling = ui::Pane::detached(scroller_of(design));
    let added = stage.router.behavior.set_pane(&mut stage.scene, stage.objects[id].node, scrolling);
    added.unwrap_or_else(|error| stage.fail(error));
    if design.bar_display == BarDisplay::Auto {
        router::listen(stage, id, Widget::listener());
    }
}

/// The width of the vertical bar, and the height of the horizontal one.
fn bar_thickness(stage: &Stage, id: ObjectId) -> Vec2 {
    let thickness = |axis: usize| {
        stage.panes[id].bars[1 - axis].map_or(0.0, |bar| stage.objects[bar].size[axis])
    };
    Vec2::new(thickness(0), thickness(1))
}

/// The room that the bars take from the view.
fn bar_strips(stage: &Stage, id: ObjectId) -> Vec2 {
    let floats = stage.panes[id].design.has(PaneFlag::FloatingBars);
    if floats { Vec2::ZERO } else { bar_thickness(stage, id) }
}

/// The strip across `axis` that is free if content of this length hides its bar.
pub(super) fn freed_strip(stage: &Stage, id: ObjectId, axis: usize, length: f32) -> f32 {
    let is_freed =
        |pane: &Pane| pane.design.has(PaneFlag::BarsOnDemand) && length <= pane.view.size()[axis];
    if stage.panes.get(id).is_some_and(is_freed) { bar_strips(stage, id)[1 - axis] } else { 0.0 }
}

/// Places the bars and the view in the pane's box.
pub(super) fn fit_pane(stage: &mut Stage, id: ObjectId) {
    let (size, inner) = (stage.objects[id].size, container::inner_box(stage, id));
    let (thickness, strips) = (bar_thickness(stage, id), bar_strips(stage, id));
    let pane = &mut stage.panes[id];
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
            geometry::resize(
                stage,
                bar,
                from_axis(axis, lengths[axis], thickness[1 - axis]),
                Pivot::Ignored,
            );
            geometry::place_corner(stage, bar, corners[axis]);
        }
    }
    tell_scroller_of_sizes(stage, id);
}

/// The content of a pane that is not a list ends with its farthest children.
pub(super) fn measure_content(stage: &mut Stage, id: ObjectId) {
    let children = stage.objects[id].children.iter().map(|&child| &stage.objects[child]);
    let ends = children.map(|child| child.bounds().min + child.size * child.scale);
    set_content_size(stage, id, ends.fold(Vec2::ZERO, Vec2::max).round());
    stage.spend(id, stage.objects[id].children.len());
}

pub(super) fn set_content_size(stage: &mut Stage, id: ObjectId, size: Vec2) {
    if let Some(pane) = stage.panes.get_mut(id) {
        pane.content = size;
        if pane.design.has(PaneFlag::SnapsToItems) {
            let items = stage.objects[id]
                .children
                .iter()
                .filter(|&&item| list::keeps_place_for(stage, id, item));
            let corners = Vec::from_iter(items.map(|&item| stage.objects[item].bounds().min));
            if let Some(scroller) = scroller_mut(stage, id) {
                scroller.set_stops(corners);
            }
        }
        tell_scroller_of_sizes(stage, id);
    }
}

fn tell_scroller_of_sizes(stage: &mut Stage, id: ObjectId) {
    let Pane { view, content, .. } = stage.panes[id];
    if let Some(scroller) = scroller_mut(stage, id) {
        scroller.set_extent(view, content.as_dvec2());
    }
    follow_scroller(stage, id, false);
    refresh_pane(stage, id);
}

fn scroller_mut(stage: &mut Stage, id: ObjectId) -> Option<&mut Scroller> {
    stage.router.behavior.scroller_mut(&mut stage.scene, stage.objects[id].node).ok()
}

/// Lets `change` scroll a pane, once that is laid out.
pub(crate) fn scroll(
    stage: &mut Stage,
    id: ObjectId,
    is_by_hand: bool,
    change: impl FnOnce(&mut Scroller),
) {
    stage.run_layout(id);
    scroller_mut(stage, id).map(change);
    follow_scroller(stage, id, is_by_hand);
}

pub(crate) fn scroll_to(stage: &mut Stage, id: ObjectId, position: Vec2) {
    scroll(stage, id, false, |scroller| scroller.scroll_to(position.as_dvec2(), false));
}

/// Scrolls as little as it takes to show a box of the content.
pub(crate) fn scroll_to_show(stage: &mut Stage, id: ObjectId, area: Rect) {
    scroll(stage, id, false, |scroller| {
        scroller.scroll_to_show(area.min.as_dvec2(), area.max.as_dvec2(), false)
    });
}

/// Moves the content, the bars and any tied controller to where the scroller is.
pub(super) fn follow_scroller(stage: &mut Stage, id: ObjectId, is_by_hand: bool) {
    let scroller = stage.router.behavior.scroller(stage.objects[id].node);
    let (Some(pane), Ok(scroller)) = (stage.panes.get_mut(id), scroller) else { return };
    let (page, offset) = (scroller.page(AXES[pane.page_axis()]), scroller.offset().as_vec2());
    (pane.position, pane.reach) = (scroller.position().as_vec2(), scroller.reach().as_vec2());
    if std::mem::replace(&mut pane.offset, offset) == offset {
        return;
    }
    refresh_pane(stage, id);
    let pane = &mut stage.panes[id];
    if pane.design.has(PaneFlag::Paged) && !std::mem::replace(&mut pane.is_turning_controller, true)
    {
        controller::turn_parent(stage, id, stage.panes[id].page_controller, page);
        stage.panes[id].is_turning_controller = false;
    }
    if is_by_hand {
        stage.router.report(Event::Scrolled(id));
    }
}

pub(super) fn tie_to_controller(stage: &mut Stage, id: ObjectId, controller: Option<usize>) {
    if let Some(pane) = stage.panes.get_mut(id) {
        pane.page_controller = controller;
    }
}

pub(super) fn pane_follows_controller(
    stage: &mut Stage,
    id: ObjectId,
    controller: usize,
    page: usize,
) {
    if let Some(pane) = stage.panes.get(id)
        && pane.page_controller == Some(controller)
        && !pane.is_turning_controller
    {
        let axis = pane.page_axis();
        scroll_to(stage, id, with_axis(pane.position, axis, page as f32 * pane.view.size()[axis]));
    }
}

pub(super) fn hover_pane(stage: &mut Stage, id: ObjectId, is_hovered: bool) {
    if let Some(pane) = stage.panes.get_mut(id) {
        pane.is_hovered = is_hovered;
        refresh_pane(stage, id);
    }
}

fn refresh_pane(stage: &mut Stage, id: ObjectId) {
    for axis in 0..2 {
        let pane = &stage.panes[id];
        let Some(bar) = pane.bars[axis] else { continue };
        let (view, content, reach) = (pane.view.size()[axis], pane.content[axis], pane.reach[axis]);
        let is_at_rest = pane.design.bar_display == BarDisplay::Auto && !pane.is_hovered;
        let is_hidden = is_at_rest
            || pane.needs_no_bar(axis)
            || view <= scroll_bar::arrows_length(stage, bar, axis);
        let seen = if content > 0.0 { (view / content).min(1.0) } else { 0.0 };
        let scrolled = if reach > 0.0 { pane.position[axis] / reach } else { 0.0 };
        property::set_withheld(stage, bar, is_hidden);
        scroll_bar::place_grip(stage, bar, seen, scrolled);
    }
    container::frame_content(stage, id);
}

pub(super) fn pane_clip(stage: &Stage, id: ObjectId) -> Option<Clip> {
    let (pane, container) = (&stage.panes[id], &stage.containers[id]);
    let mut rect = pane.view;
    for axis in (0..2).filter(|&axis| pane.needs_no_bar(axis)) {
        rect.max[1 - axis] += bar_strips(stage, id)[1 - axis];
    }
    if pane.design.has(PaneFlag::NoClipInMargin) {
        let Insets { left, top, right, bottom } = container.margin;
        rect =
            Rect { min: rect.min - Vec2::new(left, top), max: rect.max + Vec2::new(right, bottom) };
    }
    // Only a side that hides some content fades.
    let near = Vec2::select(pane.position.cmpgt(Vec2::ZERO), container.softness, Vec2::ZERO);
    let far = Vec2::select(pane.position.cmplt(pane.reach), container.softness, Vec2::ZERO);
    let clip = Clip::new(rect).with_softness([near.x, near.y, far.x, far.y]);
    (!pane.design.has(PaneFlag::NoClip)).then_some(clip)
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
