//! What the game needs in order to draw a skeleton.

use std::path::PathBuf;

use quadrille_draw::Color;
use quadrille_scene::NodeId;

use super::Ui;
use crate::{Error, ObjectId};

/// A Spine or DragonBones skeleton, as its 3D loader, gears and transitions have it now.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Skeleton<'a> {
    /// The skeleton's name in the editor.
    pub name: &'a str,
    /// The path of the skeleton's file, which has not been read.
    pub file: Option<PathBuf>,
    /// The animation's name; empty for none.
    pub animation: &'a str,
    /// The skin's name; empty for the default.
    pub skin: &'a str,
    /// Whether the animation plays.
    pub is_playing: bool,
    /// Whether the animation begins again at its end.
    pub is_looping: bool,
    /// Where the animation stands while it does not play, as a percentage.
    pub frame: usize,
    /// The tint.
    pub color: Color,
    /// A group to draw into. Its origin is the skeleton's origin, and it is scaled to fit the
    /// skeleton to the loader.
    pub node: NodeId,
}

impl Ui {
    /// The skeleton that a 3D loader shows, if any. The game draws it.
    pub fn skeleton(&self, id: ObjectId) -> Result<Option<Skeleton<'_>>, Error> {
        let (skeleton, picture) = self.require(id, "a 3D loader", |stage| {
            stage.skeletons.get(id).zip(stage.pictures.get(id))
        })?;
        Ok(skeleton.item.as_ref().map(|item| Skeleton {
            name: &item.name,
            file: item.path(),
            animation: &skeleton.design.animation,
            skin: &skeleton.design.skin,
            is_playing: picture.settings.is_playing,
            is_looping: skeleton.design.is_looping,
            frame: picture.settings.frame,
            color: picture.settings.color,
            node: skeleton.node,
        }))
    }
}
