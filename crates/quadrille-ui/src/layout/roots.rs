//! Lays out one root: finds the room that it has, solves it, and places its nodes.

use quadrille_draw::{Rect, glam::Vec2};
use quadrille_scene::{NodeId, Scene};
use slotmap::DefaultKey as Key;

use super::{Anchor, Layout, LayoutBox, Layouts, Move, Solver, clamp_length};

impl Layouts {
    /// What the anchors of a child hold it to.
    fn anchor_area(&self, scene: &Scene, parent: Option<NodeId>, keeps_safe: bool) -> Rect {
        // At a scale of 1.5 the screen may end between two units, and a background must cover that too.
        let whole =
            Rect { min: (self.screen.min + 0.01).floor(), max: (self.screen.max - 0.01).ceil() };
        let Some((parent, size)) = parent.and_then(|parent| Some((parent, self.size(parent)?)))
        else {
            return if keeps_safe { self.safe_area() } else { whole };
        };
        let is_filling = |node| {
            self.layout(node)
                .is_none_or(|layout| !layout.safe_area && layout.anchors == Layout::fill().anchors)
        };
        if keeps_safe && size == whole.size() && scene.ancestors(parent).all(is_filling) {
            self.safe_area().translated(-whole.min)
        } else {
            Rect::from_size(size)
        }
    }

    /// How long a child without anchors may be. A box that is as large as its content sets no bound, or
    /// text in it would wrap at the width that it had before.
    fn room_in(&self, scene: &Scene, parent: Option<NodeId>, axis: usize) -> f32 {
        let boxes = parent.into_iter().flat_map(|parent| scene.ancestors(parent));
        let mut boxes = boxes.map_while(|node| Some((node, self.size(node)?[axis])));
        let is_given = |&(node, _): &(NodeId, f32)| {
            self.natural_sizes.contains_key(&node)
                || self.floating.get(&node).is_some_and(|given| given[axis].is_some())
                || self.layout(node).is_some_and(|layout| layout.gives_length(axis))
        };
        boxes
            .find(is_given)
            .map_or(clamp_length(self.safe_area().size()[axis]), |(_, length)| length)
    }

    /// Returns how many boxes that took.
    pub(super) fn solve_root(&mut self, scene: &mut Scene, key: Key) -> u64 {
        let LayoutBox { node, layout: Some(layout), .. } = &self.boxes[key] else {
            if self.boxes[key].size.take().is_some() {
                self.resized.push(self.boxes[key].node);
                self.update_extents(scene, self.boxes[key].node);
            }
            return 0;
        };
        let floating = self.floating.get(node).copied();
        let parent = scene.parent(*node).ok().flatten().filter(|&parent| parent != NodeId::ROOT);
        let area = self.anchor_area(scene, parent, layout.safe_area);
        let is_screen = *node == NodeId::ROOT;
        let anchors = layout
            .anchors
            .filter(|_| floating.is_none())
            .or(Layout::fill().anchors.filter(|_| is_screen));

        let room = match anchors.is_some() || self.has_share(*node) {
            true => (area.max - area.min).map(clamp_length),
            false => Vec2::from([0, 1].map(|axis| self.room_in(scene, parent, axis))),
        };
        let stretched = |axis: usize| match anchors?[axis] {
            Anchor::Stretch(near, far) => {
                Some((room[axis] - clamp_length(near) - clamp_length(far)).max(0.0))
            }
            _ => None,
        };
        let given = floating.unwrap_or([0, 1].map(stretched));
        let mut solver = Solver::new(&mut self.boxes, scene);
        let size = solver.solve(key, given, floating.is_none().then_some(room));
        let (placed, work) = solver.finish();

        let corner = anchors.map(|anchors| {
            area.min.map(clamp_length)
                + Vec2::from([0, 1].map(|axis| match anchors[axis] {
                    Anchor::Start(distance) | Anchor::Stretch(distance, _) => {
                        clamp_length(distance)
                    }
                    Anchor::Center(distance) => {
                        (room[axis] - size[axis]) / 2.0 + clamp_length(distance)
                    }
                    Anchor::End(distance) => room[axis] - size[axis] - clamp_length(distance),
                }))
        });
        // The root of the scene stays where it is, and its children move instead.
        let shift = corner.filter(|_| is_screen).unwrap_or_default();
        self.place(scene, key, corner.filter(|_| !is_screen), size);
        for (child, corner, size) in placed {
            let shift = if self.boxes[child].container == Some(key) { shift } else { Vec2::ZERO };
            self.place(scene, child, Some(corner + shift), size);
        }
        work
    }

    /// Edges go to whole units, so that neighbours meet and art stays sharp.
    fn place(&mut self, scene: &mut Scene, key: Key, corner: Option<Vec2>, size: Vec2) {
        let one = &mut self.boxes[key];
        let whole = |point: Vec2| (point + 0.5).floor();
        let size = corner.map_or(size, |corner| whole(corner + size) - whole(corner));
        let origin = one.content.resize(scene, one.node, size);
        let position = corner.map(|corner| whole(corner) + origin);
        if let Some(position) = position.filter(|_| one.position != position) {
            if let (Some(earlier), None, Ok(shown)) =
                (one.position, one.container, scene.position(one.node))
            {
                self.moved.push(Move { node: one.node, from: shown, distance: position - earlier });
            }
            _ = scene.set_position(one.node, position);
        }
        one.position = position;
        if let Some(share) = one.layout.as_ref().and_then(|layout| layout.pivot) {
            _ = scene.set_pivot(one.node, share * size - origin);
        }
        if one.size.replace(size) != Some(size) {
            let node = one.node;
            for index in 0..one.anchored.len() {
                self.invalidate(self.boxes[key].anchored[index]);
            }
            self.resized.push(node);
            self.update_extents(scene, node);
        }
    }
}
