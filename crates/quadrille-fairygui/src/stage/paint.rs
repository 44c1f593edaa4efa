//! Copies the state of objects to their scene nodes.

use quadrille_draw::{Color, Rect, glam::Vec2};
use quadrille_scene::{Clip, HitArea, Node, NodeId, Scene, SceneError};

use super::{
    ObjectId, Stage,
    backlog::Stale,
    container, graph,
    input::{focus, interaction},
    picture, property, text,
};
use crate::ObjectKind;

/// How the one image, shape or text of an object is drawn.
pub(super) struct Leaf {
    pub(super) position: Vec2,
    pub(super) color: Color,
}

pub(super) fn paint_object(
    stage: &mut Stage,
    id: ObjectId,
    stale: Stale,
) -> Result<(), SceneError> {
    let is_desaturated = stage.objects[id].is_grayed && !property::has_own_gray_look(stage, id);
    let object = &stage.objects[id];
    let scene = &mut stage.scene;
    scene.set_position(object.node, object.bounds().min)?;
    scene.set_pivot(object.node, object.pivot * object.size)?;
    scene.set_scale(object.node, object.scale)?;
    scene.set_skew(object.node, object.skew)?;
    scene.set_rotation(object.node, object.rotation)?;
    scene.set_alpha(object.node, object.alpha)?;
    scene.set_visible(object.node, object.is_shown())?;
    scene.set_hittable(object.node, object.is_touchable)?;
    scene.set_grayed(object.node, is_desaturated)?;
    if scene.layer(object.node)? {
        // Unity draws a layer to a texture of the object's size, which clips it.
        scene.set_clip(object.node, Clip::new(Rect::from_size(object.size)))?;
    }
    if stale < Stale::Content {
        return Ok(());
    }
    focus::fit_ring(stage, id)?;
    if stage.containers.contains_key(id) {
        return container::paint_container(stage, id);
    }
    stage.scene.set_hit_area(stage.objects[id].node, hit_area_of_leaf(stage, id))?;
    match id {
        _ if stage.pictures.contains_key(id) => picture::paint_picture(stage, id),
        _ if stage.graphs.contains_key(id) => graph::paint_graph(stage, id),
        _ if stage.fields.contains_key(id) => text::paint_text(stage, id),
        _ => Ok(()),
    }
}

/// As in FairyGUI, images, clips and plain text take no pointer: it goes through them to the
/// component that holds them, if that is opaque. As a mask they count by their box.
fn hit_area_of_leaf(stage: &Stage, id: ObjectId) -> Option<HitArea> {
    if let Some(graph) = stage.graphs.get(id) {
        let shape = graph.shape(stage.objects[id].size).with_fill(Color::WHITE);
        return Some(HitArea::new(shape.bounds()).with_shape(shape));
    }
    let object = &stage.objects[id];
    let is_mask = object.parent.and_then(|parent| stage.containers.get(parent)?.mask) == Some(id);
    let is_solid = is_mask
        || interaction::is_solid(stage, id)
        || matches!(object.kind, ObjectKind::Loader | ObjectKind::RichText | ObjectKind::InputText);
    (is_solid || object.is_hit_area)
        .then(|| HitArea::new(Rect::from_size(object.size)).with_opaque(is_solid))
}

/// Shows `content` in an object's leaf node, which is made when it is first needed. With no
/// content, the leaf is hidden.
pub(super) fn paint_leaf<T>(
    stage: &mut Stage,
    id: ObjectId,
    content: Option<(T, Leaf)>,
    make: fn(T) -> Node,
    replace: fn(&mut Scene, NodeId, T) -> Result<(), SceneError>,
) -> Result<(), SceneError> {
    let object = &mut stage.objects[id];
    let scene = &mut stage.scene;
    let Some((content, Leaf { position, color })) = content else {
        return object.leaf.map_or(Ok(()), |leaf| scene.set_visible(leaf, false));
    };
    let leaf = match object.leaf {
        Some(leaf) => replace(scene, leaf, content).map(|()| leaf)?,
        None => scene.insert(
            object.node,
            0,
            make(content).with_blend(object.blend).with_hittable(false),
        )?,
    };
    object.leaf = Some(leaf);
    scene.set_visible(leaf, true)?;
    scene.set_position(leaf, position)?;
    scene.set_color(leaf, color)
}
