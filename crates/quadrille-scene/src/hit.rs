//! Which node is under a point.

use std::cell::Cell;

use quadrille_draw::{
    Color, ColorSpace, Quad, Rect, Source, Texture,
    glam::{Vec2, Vec4},
    internal::{Record, Tables},
};
use quadrille_mesh::{
    Mesh,
    internal::{MeshTables, Part, uv_at},
    projective_quad,
};

use crate::{
    HitArea, MaskMode, NodeId, Scene,
    children::Children,
    content::{Content, Figure},
    flatten::Status,
    hit_area::Outline,
    space::{Space, rounding_error},
    tree::{Change, Hot, Slot, Tree},
};

/// A mask lets nothing through where it has less alpha.
const LEAST_ALPHA: f32 = 0.001;

/// A point on its way down the tree.
#[derive(Clone, Copy)]
struct Probe<'a> {
    visits: &'a Cell<u64>,
    in_ui: Vec2,
    space: Space,
    /// In that space.
    point: Vec2,
    depth: u32,
    /// In a mask's shape, what counts is alpha, as in the stencil.
    is_in_mask: bool,
}

impl Scene {
    /// The topmost node under a point in UI units. A group is found only by its [`HitArea`].
    ///
    /// Transforms, clips, masks, outlines, fills, visibility and [`Scene::set_hittable`] count.
    /// Transparency does only in a mask. Text is hit within the bounds of its glyphs as of the
    /// last build.
    pub fn hit_test(&self, point: impl Into<Vec2>) -> Option<NodeId> {
        self.probe(point.into()).0
    }

    /// The node that is hit, and how many were looked at.
    pub(crate) fn probe(&self, point: Vec2) -> (Option<NodeId>, u64) {
        let visits = &Cell::new(0);
        let probe =
            Probe { visits, in_ui: point, space: Space::UI, point, depth: 0, is_in_mask: false };
        (self.hit(Tree::ROOT, &probe).map(|index| self.tree.id(index)), visits.get())
    }

    /// The probe is in the parent's space.
    #[inline]
    fn hit(&self, index: u32, probe: &Probe) -> Option<u32> {
        probe.visits.update(|visits| visits + 1);
        let Hot { position, crowd, change, .. } = self.tree.hot[index as usize];
        let bounds = || match crowd {
            Some(member) => member.bounds(position),
            None => self.tree[index].summary.bounds,
        };
        let is_elsewhere = change == Change::None && !reaches(bounds(), probe.point);
        if is_elsewhere { None } else { self.hit_near(index, probe) }
    }

    fn hit_near(&self, index: u32, outer: &Probe) -> Option<u32> {
        let slot = &self.tree[index];
        let body = &slot.body;
        let counts = if outer.is_in_mask { body.opacity() > 0.0 } else { body.hittable };
        if !body.visible || !counts || outer.depth > Self::MAX_DEPTH {
            return None;
        }
        let space = self.space_within(outer.space, index);
        let point =
            space.transform().inverse().point(outer.in_ui).filter(|point| point.is_finite())?;
        let probe = Probe { space, point, depth: outer.depth + 1, ..*outer };
        let is_masked = |(shape, mode)| {
            let is_on_shape = self.hit(shape, &Probe { is_in_mask: true, ..probe }).is_some();
            is_on_shape == (mode == MaskMode::Outside)
        };
        if body.clip().is_some_and(|clip| !clip.contains(point, self.list.textures()))
            || body.mask().is_some_and(is_masked)
        {
            return None;
        }
        if let Some(area) = body.hit_area() {
            let is_inside = self.area_holds(area, &probe);
            let children = slot.children().filter(|_| is_inside || !area.confines);
            let child = children.and_then(|children| self.hit_child(children, &probe));
            return child.or((is_inside && area.is_opaque).then_some(index));
        }
        if let Some(children) = slot.children() {
            return self.hit_child(children, &probe);
        }
        let is_hit = self.outline_holds(&body.content, point)
            && (!probe.is_in_mask || self.has_ink(slot, point));
        is_hit.then_some(index)
    }

    fn area_holds(&self, area: &HitArea, probe: &Probe) -> bool {
        let is_in_other = |other: NodeId| {
            let point = self.to_local(other, probe.in_ui).ok()??;
            Some(self.hit_area(other).ok()??.contains(point))
        };
        area.contains(probe.point)
            && match area.outline {
                Outline::Node(other) => is_in_other(other) == Some(true),
                _ => true,
            }
    }

    fn hit_child(&self, children: &Children, probe: &Probe) -> Option<u32> {
        children.search(|bounds| reaches(bounds, probe.point), |child| self.hit(child, probe))
    }

    fn outline_holds(&self, content: &Content, point: Vec2) -> bool {
        match content {
            Content::Group(_) => false,
            Content::Rect(size) => Rect::from_size(*size).contains(point),
            Content::Image(image) => image.contains(point, self.list.textures()),
            Content::Quad(_, corners) => {
                uv_at(&projective_quad(*corners, Rect::default(), Color::WHITE), point).is_some()
            }
            Content::Geometry(geometry) => match &geometry.figure {
                Figure::Shape(shape) => shape.contains(point),
                Figure::Triangles(triangles) => triangles.contains(point),
            },
            Content::Text(text) => {
                let placed = text.meshed.place(point);
                text.meshed.parts.iter().any(|part| part.bounds.contains(placed))
            }
        }
    }

    /// Whether a leaf has alpha at a point within its outline.
    fn has_ink(&self, slot: &Slot, point: Vec2) -> bool {
        let first_record = slot.holdings.records.start() as usize;
        let stored = self.list.records().get(first_record..).unwrap_or_default();
        match &slot.body.content {
            content
                if let Some(meshed) = content.meshed().filter(|it| it.status == Status::Stored) =>
            {
                self.parts_have_ink(&meshed.parts, stored, meshed.place(point))
            }
            Content::Text(_) | Content::Geometry(_) | Content::Rect(_) => slot.body.color.a > 0,
            content => {
                let mut mesh = Mesh::default();
                content.mesh(slot.body.color, self.list.textures(), None, &mut mesh).is_ok()
                    && self.parts_have_ink(mesh.parts(), mesh.records(), point)
            }
        }
    }

    fn parts_have_ink(&self, parts: &[Part], records: &[Record], point: Vec2) -> bool {
        parts.iter().any(|part| {
            let texture = part.texture.and_then(|id| self.texture(id));
            part.unpack(records).any(|quad| quad_alpha(&quad, texture, point) >= Some(LEAST_ALPHA))
        })
    }
}

/// The alpha of a quad at a point in it, taking its most opaque corner for its colour.
fn quad_alpha(quad: &Quad, texture: Option<&Texture>, point: Vec2) -> Option<f32> {
    let (uv, readable) = (uv_at(&quad.vertices, point)?, quad.readable.inflated(-0.5));
    let tint = quad.vertices.map(|corner| corner.color.to_vec4().w);
    let coverage = texture.map_or(1.0, |main| {
        let uv = uv.max(readable.min).min(readable.max) / main.uv_size();
        let sample =
            |from: &Texture| from.sample(quad.page.into(), uv, main.sampling(), ColorSpace::Gamma);
        source_alpha(quad.source, sample(main), quad.vertices[0].color)
            * main.alpha_texture().map_or(1.0, |alpha| sample(alpha).y)
    });
    Some(coverage * Vec4::from(tint).max_element())
}

/// A distance field counts from its edge on.
fn source_alpha(source: Source, texel: Vec4, color: Color) -> f32 {
    let from_distance = |distance: f32| f32::from(distance >= 0.5);
    match source {
        Source::Channel(channel) | Source::EncodedOutline(channel) => texel[channel as usize],
        Source::Distance(channel) | Source::EncodedGlyph(channel) => {
            from_distance(texel[channel as usize])
        }
        Source::NguiChannel => {
            let (_, channel) = quadrille_draw::Channel::decode_ngui(color.to_vec4());
            channel.map_or(0.0, |channel| texel[channel as usize])
        }
        Source::MultiDistance => {
            from_distance(texel.x.min(texel.y).max(texel.x.max(texel.y).min(texel.z)))
        }
        _ => texel.w,
    }
}

#[inline]
fn reaches(bounds: Rect, point: Vec2) -> bool {
    bounds.inflated(rounding_error(point)).contains_rect(Rect { min: point, max: point })
}
