//! Scroll panes: views onto larger content. A `Scroller` of `quadrille-ui` owns the scroll
//! position, and this module moves the content and the bars to match.

mod bars;
mod ends;

use quadrille_draw::{
    Insets, Rect,
    glam::{DVec2, Vec2},
};
use quadrille_scene::Clip;
use quadrille_ui::{
    Snap,
    internal::{Embed, Scroller, ScrollerOptions},
};

pub(super) use bars::{freed_strip, hides_bars, hover_pane, show_bars};

use super::{
    ObjectId, Stage, container, controller, geometry, geometry::AXES, input::interaction, list,
    list::virtual_items,
};
use crate::{
    Event,
    format::{self, BarDisplay, PaneFlag},
};

#[derive(Debug)]
pub(crate) struct Pane {
    pub(super) design: format::Pane,
    bars: bars::Bars,
    /// The header and the footer.
    pub(crate) ends: [Option<ObjectId>; 2],
    pub(super) view: Rect,
    pub(super) content: DVec2,
    /// The scroller's offset when it was last read. It lies outside `0..=reach` while the pane is
    /// pulled past an edge.
    offset: DVec2,
    /// The greatest scroll position.
    pub(super) reach: DVec2,
    /// The point of the content that the children's positions count from.
    origin: DVec2,
    /// The parent's controller that follows the page scrolled to.
    page_controller: Option<usize>,
    /// Set while scrolling turns the controller, so that the controller does not scroll the pane
    /// back to where the page begins.
    is_turning_controller: bool,
    /// Whether it stays at its end as the content grows.
    pub(crate) sticking: bool,
}

impl Pane {
    /// The axis that pages, the header and the footer lie along.
    fn main_axis(&self) -> usize {
        self.design.axes[1].into()
    }

    pub(super) fn position(&self) -> DVec2 {
        self.offset.min(self.reach).max(DVec2::ZERO)
    }

    /// How far the children are moved back.
    pub(super) fn scrolled(&self) -> Vec2 {
        (self.offset.trunc() - self.origin).as_vec2()
    }
}

pub(super) fn add_pane(stage: &mut Stage, id: ObjectId, design: &format::Pane) {
    let bars = bars::add_bars(stage, id, design);
    let ends = ends::add_ends(stage, id, design);
    let pane = Pane {
        design: design.clone(),
        bars,
        ends,
        view: Rect::default(),
        content: DVec2::ZERO,
        offset: DVec2::ZERO,
        reach: DVec2::ZERO,
        origin: DVec2::ZERO,
        page_controller: None,
        is_turning_controller: false,
        sticking: false,
    };
    stage.panes.insert(id, pane);
    let added = stage.router.widgets.set_detached_pane(
        &mut stage.scene,
        stage.objects[id].node,
        design.axes,
    );
    added.unwrap_or_else(|error| stage.fail(error));
    configure_scroller(stage, id);
    interaction::refresh(stage, id);
}

pub(super) fn configure_scroller(stage: &mut Stage, id: ObjectId) {
    let design = stage.panes[id].design.clone();
    let step = step(stage, id);
    let most_pull = ends::most_pull(stage, id);
    let is_looping = stage.virtual_lists.get(id).is_some_and(|list| list.is_looping());
    let snap = match (design.has(PaneFlag::Paged), design.has(PaneFlag::SnapsToItems)) {
        (true, _) => Snap::Pages,
        (false, true) => Snap::Items,
        (false, false) => Snap::None,
    };
    let options = ScrollerOptions {
        snap,
        bounce: !design.has(PaneFlag::NoBounce) && !is_looping,
        inertia: !design.has(PaneFlag::NoInertia),
        dragging: !design.has(PaneFlag::NoDragging),
        scroll_step: if design.bar_display == BarDisplay::Hidden { 0.0 } else { step },
        sticking: stage.panes[id].sticking,
        most_pull,
    };
    adjust(stage, id, |scroller| scroller.options = options);
}

pub(crate) fn set_sticking(stage: &mut Stage, id: ObjectId, sticking: bool) {
    stage.panes[id].sticking = sticking;
    configure_scroller(stage, id);
}

/// How far an arrow or a notch of the wheel scrolls a pane that has no pages.
pub(super) fn step(stage: &Stage, id: ObjectId) -> f32 {
    stage.virtual_lists.get(id).map_or(stage.settings.scroll_step, |list| list.step())
}

pub(super) fn snaps_to_items(stage: &Stage, id: ObjectId) -> bool {
    stage.panes[id].design.has(PaneFlag::SnapsToItems)
}

/// Places the bars and the view in the pane's box.
pub(super) fn fit_pane(stage: &mut Stage, id: ObjectId) {
    let inner = container::inner_box(stage, id);
    let strips = bars::strips(stage, id);
    let pane = &mut stage.panes[id];
    let corner =
        (inner.min + Vec2::X * strips.x * f32::from(pane.design.has(PaneFlag::BarOnLeft))).floor();
    pane.view = Rect::from_size((inner.size() - strips).max(Vec2::ONE)).translated(corner);
    tell_scroller_of_sizes(stage, id);
}

/// Sizes the content of a pane that is not a list, so that it ends with the farthest children.
pub(super) fn measure_content(stage: &mut Stage, id: ObjectId) {
    let children = stage.objects[id].children.iter().map(|&child| &stage.objects[child]);
    let ends = children.map(|child| child.bounds().min + child.size * child.scale);
    set_content_size(stage, id, geometry::rounded(ends.fold(Vec2::ZERO, Vec2::max)).as_dvec2());
    stage.spend(id, stage.objects[id].children.len());
}

pub(super) fn set_content_size(stage: &mut Stage, id: ObjectId, size: DVec2) {
    let Some(pane) = stage.panes.get_mut(id) else { return };
    pane.content = size;
    let could_scroll = pane.reach != DVec2::ZERO;
    let is_virtual = stage.virtual_lists.contains_key(id);
    if snaps_to_items(stage, id) && !is_virtual {
        let items = stage.objects[id]
            .children
            .iter()
            .filter(|&&item| list::keeps_place_for(stage, id, item));
        let corners = Vec::from_iter(items.map(|&item| stage.objects[item].bounds().min));
        adjust(stage, id, |scroller| scroller.set_stops(corners));
    }
    tell_scroller_of_sizes(stage, id);
    if !could_scroll && !is_virtual && stage.panes[id].reach != DVec2::ZERO {
        interaction::make_focusable_as_fallback(stage, id);
    }
}

pub(super) fn set_origin(stage: &mut Stage, id: ObjectId, origin: DVec2) {
    if std::mem::replace(&mut stage.panes[id].origin, origin) != origin {
        container::frame_content(stage, id);
    }
}

fn tell_scroller_of_sizes(stage: &mut Stage, id: ObjectId) {
    let Pane { view, content, .. } = stage.panes[id];
    adjust(stage, id, |scroller| scroller.set_extent(view, content));
    bars::place_bars(stage, id);
    refresh_pane(stage, id);
}

pub(crate) fn scroller(stage: &Stage, id: ObjectId) -> Option<&Scroller> {
    stage.router.widgets.scroller(stage.objects[id].node).ok()
}

pub(super) fn offset(stage: &Stage, id: ObjectId) -> DVec2 {
    scroller(stage, id).map(Scroller::offset).unwrap_or_default()
}

/// A pane's scroll position, or where an animated scroll will end.
pub(crate) fn destination(stage: &Stage, id: ObjectId) -> DVec2 {
    scroller(stage, id).map(Scroller::destination).unwrap_or_default()
}

fn change_scroller(
    stage: &mut Stage,
    id: ObjectId,
    is_by_player: bool,
    change: impl FnOnce(&mut Scroller),
) {
    if let Ok(scroller) =
        stage.router.widgets.scroller_mut(&mut stage.scene, stage.objects[id].node)
    {
        change(scroller);
    }
    follow_scroller(stage, id, is_by_player);
}

/// Changes the scroller as part of a layout.
pub(super) fn adjust(stage: &mut Stage, id: ObjectId, change: impl FnOnce(&mut Scroller)) {
    change_scroller(stage, id, false, change);
}

/// Lays a pane out, and then lets `change` scroll it.
pub(crate) fn scroll(
    stage: &mut Stage,
    id: ObjectId,
    is_by_player: bool,
    change: impl FnOnce(&mut Scroller),
) {
    stage.run_layout(id);
    virtual_items::forget_target(stage, id);
    change_scroller(stage, id, is_by_player, change);
}

/// Scrolls to the resting place nearest to a position. An axis whose coordinate is NaN is not
/// scrolled.
pub(crate) fn scroll_to(stage: &mut Stage, id: ObjectId, position: DVec2, is_animated: bool) {
    let earlier = destination(stage, id);
    scroll(stage, id, false, |scroller| {
        scroller.scroll_to(scroller.nearest_rest(position), is_animated)
    });
    if destination(stage, id) != earlier {
        turn_to_page(stage, id);
    }
}

pub(crate) fn scroll_to_child(stage: &mut Stage, id: ObjectId, child: ObjectId, is_animated: bool) {
    if stage.panes.contains_key(id) {
        stage.run_layout(id);
        let Rect { min, max } = stage.objects[child].bounds();
        scroll_to_show(
            stage,
            id,
            [min, max].map(|corner| corner.as_dvec2() + stage.panes[id].origin),
            is_animated,
        );
    }
}

/// Scrolls the content between two corners into view. Scrolling forwards shows as much again beyond
/// it, so that the player sees that there is more.
pub(super) fn scroll_to_show(
    stage: &mut Stage,
    id: ObjectId,
    [min, max]: [DVec2; 2],
    is_animated: bool,
) {
    let is_paged = stage.panes[id].design.has(PaneFlag::Paged);
    adjust(stage, id, |scroller| {
        let at = scroller.destination();
        let view = scroller.view_size().as_dvec2();
        let position = [0, 1].map(|axis| {
            let at = at[axis];
            let view = view[axis];
            let start = min[axis];
            let end = max[axis];
            match end - start {
                _ if start >= at && end <= at + view || start <= at && end >= at + view => f64::NAN,
                _ if is_paged => ((start + 0.01) / view).floor() * view,
                length if start <= at || length >= view => start,
                length if length <= view / 2.0 => end + length - view,
                _ => end - view,
            }
        });
        scroller.scroll_to(scroller.nearest_rest(position), is_animated);
    });
}

/// Moves the content, the bars and any tied controller to where the scroller is.
pub(super) fn follow_scroller(stage: &mut Stage, id: ObjectId, is_by_player: bool) {
    let scroller = stage.router.widgets.scroller(stage.objects[id].node);
    let (Some(pane), Ok(scroller)) = (stage.panes.get_mut(id), scroller) else { return };
    let offset = scroller.offset();
    pane.reach = scroller.reach();
    if std::mem::replace(&mut pane.offset, offset) == offset {
        return;
    }
    refresh_pane(stage, id);
    virtual_items::request_layout_if_virtual(stage, id);
    turn_to_page(stage, id);
    if is_by_player {
        virtual_items::forget_target(stage, id);
        stage.router.report_once(Event::Scrolled(id));
    }
}

fn turn_to_page(stage: &mut Stage, id: ObjectId) {
    let page =
        scroller(stage, id).map_or(0, |scroller| scroller.page(AXES[stage.panes[id].main_axis()]));
    let pane = &mut stage.panes[id];
    if pane.design.has(PaneFlag::Paged) && !std::mem::replace(&mut pane.is_turning_controller, true)
    {
        controller::turn_parent(
            stage,
            id,
            stage.panes[id].page_controller,
            virtual_items::page_in_copy(stage, id, page),
        );
        stage.panes[id].is_turning_controller = false;
    }
}

pub(super) fn come_to_rest(stage: &mut Stage, id: ObjectId) {
    if stage.panes.contains_key(id) {
        show_bars(stage, id);
        stage.router.report(Event::ScrollEnded(id));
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
        && pane.design.has(PaneFlag::Paged)
        && !pane.is_turning_controller
    {
        let mut position = DVec2::NAN;
        position[pane.main_axis()] = page as f64 * f64::from(pane.view.size()[pane.main_axis()]);
        scroll_to(stage, id, position, stage.objects[id].is_on_stage);
    }
}

fn refresh_pane(stage: &mut Stage, id: ObjectId) {
    show_bars(stage, id);
    ends::show_ends(stage, id);
    container::frame_content(stage, id);
}

pub(super) fn pane_clip(stage: &Stage, id: ObjectId) -> Option<Clip> {
    let pane = &stage.panes[id];
    let container = &stage.containers[id];
    let mut rect = pane.view;
    for axis in (0..2).filter(|&axis| bars::needs_no_bar(pane, axis)) {
        rect.max[1 - axis] += bars::strips(stage, id)[1 - axis];
    }
    if pane.design.has(PaneFlag::NoClipInMargin) {
        let Insets { left, top, right, bottom } = container.margin;
        rect =
            Rect { min: rect.min - Vec2::new(left, top), max: rect.max + Vec2::new(right, bottom) };
    }
    // Only a side that hides some content fades.
    let near = Vec2::select(pane.position().cmpgt(DVec2::ZERO), container.softness, Vec2::ZERO);
    let far = Vec2::select(pane.position().cmplt(pane.reach), container.softness, Vec2::ZERO);
    let clip = Clip::new(rect).with_softness([near.x, near.y, far.x, far.y]);
    (!pane.design.has(PaneFlag::NoClip)).then_some(clip)
}
