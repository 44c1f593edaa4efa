//! Which node is under a point.

use quadrille_draw::{Rect, glam::Vec2};

use crate::{
    MaskMode, NodeId, Scene,
    children::Children,
    content::Content,
    tree::{Change, Tree},
};

impl Scene {
    /// The topmost rect, image, quad or text under a point in UI units.
    ///
    /// Transforms, clips, masks, visibility and [`Scene::set_hittable`] count; transparency does
    /// not. Text is hit within the bounds of its glyphs as of the last build.
    pub fn hit_test(&self, point: impl Into<Vec2>) -> Option<NodeId> {
        self.hit(Tree::ROOT, point.into(), 0).map(|index| self.tree.id(index))
    }

    /// `point` is in the parent's space.
    fn hit(&self, index: u32, point: Vec2, depth: u32) -> Option<u32> {
        let slot = &self.tree[index];
        let body = &slot.body;
        let is_elsewhere = slot.change == Change::None && !reaches(slot.bounds, point);
        if is_elsewhere || !body.visible || !body.hittable || depth > Self::MAX_DEPTH {
            return None;
        }
        let own = body
            .transform(self.tree.hot[index as usize].position)
            .inverse()
            .transform_point2(point);
        let is_masked = |(shape, mode)| {
            self.hit(shape, own, depth + 1).is_some() == (mode == MaskMode::Outside)
        };
        if body.clip().is_some_and(|clip| !holds(clip.rect(), own))
            || body.mask().is_some_and(is_masked)
        {
            return None;
        }
        let is_hit = match &body.content {
            Content::Group(children) => return self.hit_child(children, own, depth + 1),
            Content::Quad(_, corners) => encloses(corners, own),
            Content::Text(text) => text.meshed.is_some_and(|meshed| {
                let placed = own * meshed.placement.scale + meshed.placement.offset;
                text.parts.iter().any(|part| holds(part.bounds, placed))
            }),
            content => content
                .size(self.list.textures())
                .is_some_and(|size| holds(Rect::from_size(size), own)),
        };
        is_hit.then_some(index)
    }

    fn hit_child(&self, children: &Children, point: Vec2, depth: u32) -> Option<u32> {
        let (mut topmost, mut next) = (None, 0);
        while let Some(places) = children.next_near(next, |bounds| reaches(bounds, point)) {
            next = places.end;
            topmost = places
                .rev()
                .find_map(|place| self.hit(children.get(place)?, point, depth))
                .or(topmost);
        }
        topmost
    }
}

/// With the top and left edges only, so that neighbours share no point.
fn holds(rect: Rect, point: Vec2) -> bool {
    (rect.min.cmple(point) & point.cmplt(rect.max)).all()
}

fn reaches(bounds: Rect, point: Vec2) -> bool {
    bounds.contains(Rect { min: point, max: point })
}

/// Whether a point is in either of the two triangles that a quad is drawn as.
fn encloses(&[a, b, c, d]: &[Vec2; 4], point: Vec2) -> bool {
    [[a, b, c], [c, d, a]].iter().any(|&[p, q, r]| {
        let winding = (q - p).perp_dot(r - p);
        winding != 0.0
            && [(p, q), (q, r), (r, p)]
                .iter()
                .all(|&(from, to)| (to - from).perp_dot(point - from) * winding >= 0.0)
    })
}
