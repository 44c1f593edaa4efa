//! The placeholders of Spine and DragonBones skeletons, which the game draws.

use quadrille_draw::glam::Vec2;
use quadrille_scene::{Node, NodeId};

use super::{ObjectId, Stage};
use crate::{
    Error,
    format::{self, ItemData, Str},
    library::Asset,
};

#[derive(Debug)]
pub(crate) struct Skeleton {
    pub(crate) design: format::Skeleton,
    pub(crate) item: Option<Asset>,
    /// The group that the game draws into. Its origin is the skeleton's origin.
    pub(crate) node: NodeId,
}

pub(super) fn add_skeleton(
    stage: &mut Stage,
    id: ObjectId,
    design: &format::Skeleton,
) -> Result<(), Error> {
    let node = stage.scene.add(stage.objects[id].node, Node::group())?;
    stage.skeletons.insert(id, Skeleton { design: design.clone(), item: None, node });
    Ok(())
}

/// Points a 3D loader at a URL. Returns the skeleton's size, if the object is a 3D loader and the
/// URL names a skeleton.
pub(super) fn load(stage: &mut Stage, id: ObjectId, url: &str) -> Option<Vec2> {
    let skeleton = stage.skeletons.get_mut(id)?;
    skeleton.item =
        stage.library.resolve(url).filter(|item| matches!(item.data, ItemData::Skeleton { .. }));
    let size = skeleton.item.as_ref()?.size;
    stage.warn_unsupported(id, "a skeleton is not drawn; `Ui::skeleton` gives its place");
    Some(size)
}

pub(super) fn fit(stage: &mut Stage, id: ObjectId, corner: Vec2, scale: Vec2) {
    if let Some(Skeleton { item: Some(item), node, .. }) = stage.skeletons.get(id)
        && let ItemData::Skeleton { anchor } = item.data
    {
        let placed = stage
            .scene
            .set_position(*node, corner + anchor * scale)
            .and(stage.scene.set_scale(*node, scale));
        placed.unwrap_or_else(|error| stage.fail(error));
    }
}

/// Sets a skeleton's animation and skin. None leaves a name as it is.
pub(super) fn set_names(stage: &mut Stage, id: ObjectId, [animation, skin]: &[Option<Str>; 2]) {
    if let Some(Skeleton { design, .. }) = stage.skeletons.get_mut(id) {
        design.animation = animation.as_ref().unwrap_or(&design.animation).clone();
        design.skin = skin.as_ref().unwrap_or(&design.skin).clone();
    }
}

pub(super) fn names(stage: &Stage, id: ObjectId) -> [Option<Str>; 2] {
    stage
        .skeletons
        .get(id)
        .map(|one| [&one.design.animation, &one.design.skin].map(|name| Some(name.clone())))
        .unwrap_or_default()
}
