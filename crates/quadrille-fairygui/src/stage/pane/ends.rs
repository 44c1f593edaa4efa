//! A pane's header and footer, which show while it is pulled.

use crate::{
    format,
    stage::{
        ChildKind, ObjectId, Pivot, Stage, construct, container, geometry, geometry::from_axis,
        property,
    },
};

pub(super) fn add_ends(
    stage: &mut Stage,
    id: ObjectId,
    design: &format::Pane,
) -> [Option<ObjectId>; 2] {
    design.ends.each_ref().map(|url| {
        if url.is_empty() {
            return None;
        }
        let end = construct::instantiate_url(stage, url, id, ChildKind::Attached)?;
        container::put_behind_content(stage, id, end);
        Some(end)
    })
}

/// How far the pane can be pulled past each edge: the greatest lengths of its header and its
/// footer.
pub(super) fn most_pull(stage: &Stage, id: ObjectId) -> [f32; 2] {
    let pane = &stage.panes[id];
    pane.ends
        .map(|end| end.map_or(f32::INFINITY, |end| stage.objects[end].limits.max[pane.main_axis()]))
}

/// Resizes the header and the footer to how far the pane is pulled, so that their relations lay
/// them out.
pub(super) fn show_ends(stage: &mut Stage, id: ObjectId) {
    let pane = &stage.panes[id];
    let axis = pane.main_axis();
    let view = pane.view;
    let pulled = (pane.offset - pane.position()).trunc().as_vec2();
    let places = [(0.0, -pulled[axis]), (view.size()[axis] - pulled[axis], pulled[axis])];
    for (end, (start, length)) in pane.ends.into_iter().zip(places) {
        let Some(end) = end else { continue };
        property::set_hidden_internally(stage, end, length <= 0.0);
        if length > 0.0 {
            geometry::resize(
                stage,
                end,
                from_axis(axis, length, view.size()[1 - axis]),
                Pivot::Ignored,
            );
            geometry::place_corner(stage, end, view.min + from_axis(axis, start, 0.0));
        }
    }
}
