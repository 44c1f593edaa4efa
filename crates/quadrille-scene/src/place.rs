//! Where a node is in the UI.

use quadrille_draw::{Rect, glam::Vec2};
use quadrille_text::Layout;
use smallvec::SmallVec;

use crate::{Fault, NodeId, Scene, SceneError, content::Content, space::Space};

impl Scene {
    /// Where a point of a node's own space is, in UI units and before any pixel snapping. There is
    /// none if a tilt takes it behind the eye.
    pub fn to_ui(&self, id: NodeId, local: impl Into<Vec2>) -> Result<Option<Vec2>, SceneError> {
        let point = self.space(self.tree.find(id)?).transform().point(local.into());
        Ok(point.filter(|point| point.is_finite()))
    }

    /// The upright rectangle, in UI units, around one of a node's own space.
    pub fn rect_to_ui(&self, id: NodeId, local: Rect) -> Result<Rect, SceneError> {
        Ok(self.space(self.tree.find(id)?).transform().bounds(local))
    }

    /// The point of a node's own space that shows at a point in UI units. There is none if the
    /// node is scaled to nothing, or the point is beyond its horizon.
    pub fn to_local(&self, id: NodeId, ui: impl Into<Vec2>) -> Result<Option<Vec2>, SceneError> {
        let point = self.space(self.tree.find(id)?).transform().inverse().point(ui.into());
        Ok(point.filter(|point| point.is_finite()))
    }

    /// Encloses a node and all that is visible under it, in UI units: [`Rect::NOTHING`] if that has
    /// no area. Their own clips count, but no mask and no clip further up. A label counts by its
    /// lines, without effects.
    ///
    /// It needs no build, and takes time in proportion to the nodes and their text.
    pub fn bounds(&self, id: NodeId) -> Result<Rect, SceneError> {
        let top = self.tree.find(id)?;
        self.bounds_in(top, self.space(top))
    }

    /// [`Scene::bounds`] in the node's own space.
    pub fn local_bounds(&self, id: NodeId) -> Result<Rect, SceneError> {
        self.bounds_in(self.tree.find(id)?, Space::UI)
    }

    fn bounds_in(&self, top: u32, space: Space) -> Result<Rect, SceneError> {
        let mut pending = vec![(top, space, Rect::EVERYTHING)];
        let mut bounds = Rect::NOTHING;
        while let Some((index, space, limit)) = pending.pop() {
            let (slot, to_ui) = (&self.tree[index], space.transform());
            let limit = slot
                .body
                .clip()
                .map_or(limit, |clip| to_ui.bounds(clip.rect()).intersection(limit));
            bounds = bounds.union(to_ui.bounds(self.own_bounds(index)?).intersection(limit));
            let children = slot.children().into_iter().flat_map(|children| children.iter());
            for child in children.filter(|&child| self.tree[child].body.visible) {
                pending.push((child, self.space_within(space, child), limit));
            }
        }
        Ok(bounds)
    }

    /// The bounds of a node's own content, in its own space.
    pub(crate) fn own_bounds(&self, index: u32) -> Result<Rect, SceneError> {
        Ok(match &self.tree[index].body.content {
            Content::Group(_) => Rect::NOTHING,
            Content::Rect(size) => Rect::from_size(*size),
            Content::Image(image) => Rect::from_size(image.size(self.list.textures())),
            Content::Quad(_, corners) => Rect::around(*corners),
            Content::Geometry(geometry) => geometry.figure.bounds(),
            Content::Text(text) => {
                let fail = |error| SceneError::new(self.tree.id(index), Fault::Text(error));
                line_bounds(&self.measure(&text.label).map_err(fail)?)
            }
        })
    }

    /// A node's own space, given its parent's.
    #[inline]
    pub(crate) fn space_within(&self, mut parent: Space, index: u32) -> Space {
        parent.enter(self.tree.precise_position(index), self.tree[index].body.transform().as_ref());
        parent
    }

    fn space(&self, index: u32) -> Space {
        let ancestry: SmallVec<[u32; 32]> = self.tree.ancestry(index).collect();
        ancestry.iter().rfold(Space::UI, |outer, &inner| self.space_within(outer, inner))
    }
}

pub(crate) fn line_bounds(layout: &Layout) -> Rect {
    let lines = layout.lines().iter();
    lines
        .map(|line| Rect::new(line.left, line.top, line.width, line.height))
        .fold(Rect::NOTHING, Rect::union)
}
