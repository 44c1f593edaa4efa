//! The links of rich text.

use quadrille_draw::{Rect, glam::Vec2};
use quadrille_scene::{HitArea, Node};
use quadrille_text::{Layout, StyledText};
use quadrille_ui::Widget;

use super::html;
use crate::{
    Error, ObjectKind,
    stage::{ObjectId, Stage},
};

/// The most links in one text that the focus can reach.
const MOST_STOPS: usize = 256;

/// What the link at a point of a field's own space leads to.
pub(in crate::stage) fn link_at(stage: &Stage, id: ObjectId, point: Vec2) -> Option<String> {
    let (label, origin) = stage.fields.get(id)?.shown.as_ref()?;
    let byte = stage.scene.measure(label).ok()?.glyph_at((point - *origin).into())?.byte;
    Some(html::decode(label.text().style_at(byte as usize).link.as_ref()?).into())
}

/// The box of each link, or of its first line if it wraps.
pub(super) fn areas(text: &StyledText, layout: &Layout, origin: Vec2) -> Vec<Rect> {
    let runs = text
        .spans()
        .chunk_by(|one, next| one.style.link == next.style.link)
        .filter(|run| run[0].style.link.is_some());
    let firsts = runs.take(MOST_STOPS).filter_map(|run| {
        layout.selection(run[0].range.start..run[run.len() - 1].range.end).into_iter().next()
    });
    firsts.map(|area| Rect::from(area).translated(origin)).collect()
}

/// Gives each area a node that keys and a gamepad can reach.
pub(super) fn mark_links(stage: &mut Stage, id: ObjectId, areas: Vec<Rect>) {
    if stage.objects[id].kind == ObjectKind::RichText {
        add_stops(stage, id, areas).unwrap_or_else(|error| stage.fail(error));
    }
}

fn add_stops(stage: &mut Stage, id: ObjectId, areas: Vec<Rect>) -> Result<(), Error> {
    stage.objects.take_parts(id).into_iter().try_for_each(|old| stage.scene.remove(old))?;
    for area in areas {
        let stop = Node::group()
            .with_position(area.min)
            .with_hit_area(HitArea::new(Rect::from_size(area.size())).with_opaque(false));
        let stop = stage.scene.add(stage.objects[id].node, stop)?;
        stage.objects.add_part(id, stop);
        stage.router.widgets.set_widget(&mut stage.scene, stop, Widget::button())?;
    }
    Ok(())
}
