//! A draw list quad by quad, whatever the layout of its tables.

use glam::{Mat3, Vec2};

use crate::{
    ClipLink, ClipMode, Color, ColorMatrix, Draw, DrawList, Drawing, Material, Rect, Source,
    Texture, Variant, Vertex,
    clip::ClipRecord,
    internal::Tables,
    record::{Attributes, QuadRef, Record, State, TexelLimits},
};

/// Two triangles, of the vertices 0 1 2 and 2 3 0, and what they take from their draw's texture.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Quad {
    /// Clockwise from the top left, before [`Inherited::transform`].
    pub vertices: [Vertex; 4],
    /// How the texture is read.
    pub source: Source,
    /// The page of the texture. The image shader reads only page 0.
    pub page: u8,
    /// The image shader samples no nearer to the sides of these texels than
    /// [`Texture::half_texel`], so that no neighbour in an atlas shows. A side may be infinite.
    pub readable: Rect,
    state: u32,
}

impl Quad {
    /// A quad that may read all of page 0, and inherits nothing.
    pub const fn new(vertices: [Vertex; 4], source: Source) -> Self {
        Self { vertices, source, page: 0, readable: Rect::EVERYTHING, state: 0 }
    }

    /// An upright rectangle in one colour.
    pub fn solid(rect: impl Into<Rect>, color: Color) -> Self {
        Self::new(rect.into().corners().map(|at| Vertex::new(at, Vec2::ZERO, color)), Source::Solid)
    }

    /// The quad that one record or four hold.
    fn from_records(records: &[Record]) -> Option<Self> {
        let (vertices, limits) = Record::unpack(records)?;
        let attributes = records[0].attributes();
        let source = attributes.source();
        let page = attributes.page();
        let state = attributes.state();
        Some(Self { vertices, source, page, readable: limits.to_rect(), state })
    }
}

impl QuadRef {
    /// The quad that it names among some records, unless that is a joint.
    pub fn read(self, records: &[Record]) -> Option<Quad> {
        let own = records.get(self.slot() as usize..).filter(|_| !self.is_joint(records))?;
        match (self.stride(), own) {
            (1, _) => Quad::from_records(own.get(..1)?),
            (2, &[left, right, next_left, next_right, ..]) => {
                Quad::from_records(&[left, next_left, next_right, right])
            }
            _ => Quad::from_records(own.get(..4)?),
        }
    }
}

/// What a [`Quad`] takes from the nodes above it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Inherited<'list> {
    /// Takes a position `(x, y, 1)` to UI units times z, which is 1 unless the quad is tilted.
    pub transform: Mat3,
    /// Multiplies the vertices' alpha.
    pub alpha: f32,
    /// The matrix that [`ColorMode::ColorFilter`](crate::ColorMode::ColorFilter) applies.
    pub filter: &'list ColorMatrix,
    variant: Variant,
    first_clip: u32,
    clips: &'list [ClipRecord],
    clip_texture: Option<&'list Texture>,
}

impl Inherited<'_> {
    /// What the clips multiply alpha by at a point in UI units; nothing if they discard it.
    ///
    /// `steps` gives the change of the point over a pixel in x and in y. Few clips ask for it.
    #[inline]
    pub fn clip(&self, point: Vec2, steps: impl Fn() -> [Vec2; 2]) -> Option<f32> {
        let with = |least: f32, link: ClipLink| {
            Some(least.min(link.factor(point, &steps, self.clip_texture)?))
        };
        self.clips().try_fold(1.0, with)
    }

    /// The clips, as data for a shader of your own.
    #[inline]
    pub fn clips(&self) -> impl Iterator<Item = ClipLink> {
        let most = match self.variant.clip {
            ClipMode::NotClipped => 0,
            _ if self.variant.follows_clip_chain() => ClipRecord::MAX_CHAIN,
            _ => 1,
        };
        let record = |index: u32| self.clips.get(index as usize).filter(|_| index != 0);
        let chain = std::iter::successors(record(self.first_clip), move |clip| record(clip.next()));
        chain.take(most as usize).map(|clip| clip.link(self.variant.clip >= ClipMode::SoftClipped))
    }
}

impl DrawList {
    /// The quads of one of the [`DrawList::draws`], in the order of drawing.
    pub fn quads(&self, draw: &Draw) -> impl Iterator<Item = Quad> {
        self.quad_refs(draw).filter_map(|quad| quad.read(self.records()))
    }

    /// The quads of one of the draws of a layer of this list, in the order of drawing.
    pub fn quads_in(&self, drawing: &Drawing, draw: &Draw) -> impl Iterator<Item = Quad> {
        let entries = crate::internal::entries_of(drawing, draw).iter();
        entries
            .filter(|entry| !entry.is_joint(&self.records))
            .filter_map(|entry| entry.read(&self.records))
    }

    /// How many quads all the draws have, with those of layers.
    pub fn quad_count(&self) -> usize {
        let of_layer = |drawing: &Drawing| {
            drawing.draws().iter().flat_map(|draw| self.quads_in(drawing, draw)).count()
        };
        let own: usize = self.draws().iter().map(|draw| self.quad_refs(draw).count()).sum();
        own + self.layers.drawings().map(of_layer).sum::<usize>()
    }

    /// The transform, alpha, filter and clips of one of the quads of `draw`.
    pub fn inherited(&self, draw: &Draw, quad: &Quad) -> Inherited<'_> {
        let state = self.states().get(quad.state as usize).unwrap_or(&State::IDENTITY);
        Inherited {
            transform: state.transform().to_mat3(),
            alpha: state.alpha(),
            filter: self.filters().get(state.filter() as usize).unwrap_or(&ColorMatrix::IDENTITY),
            variant: draw.material.variant,
            first_clip: state.clip(),
            clips: self.clips(),
            clip_texture: draw.material.clip_texture.and_then(|id| self.textures().get(id)),
        }
    }

    /// Adds a quad over the others. It joins the last draw if that has the same material.
    pub fn push(&mut self, material: Material, quad: Quad) {
        let place = self.draws().last().map_or(0, |last| last.slots.end);
        let state = if (quad.state as usize) < self.states().len() { quad.state } else { 0 };
        let attributes = Attributes::new(quad.source, quad.page).with_state(state);
        let limits = match quad.readable {
            Rect::EVERYTHING => TexelLimits::NONE,
            region => TexelLimits::new(region),
        };
        // Record 0 is what blank slots draw, so it has to stay empty.
        let slot = 1 + 4 * place;
        self.records_mut().write(slot, &Record::corners(quad.vertices, attributes, limits));
        self.order_mut().set(place, QuadRef::corners(slot));
        match self.draws_mut().last_mut() {
            Some(last) if last.material == material => last.slots.end += 1,
            _ => self.draws_mut().push(Draw { material, slots: place..place + 1 }),
        }
    }

    /// Removes the draws, and keeps the textures. A quad that is pushed again as it was, in the
    /// same place, is not uploaded again.
    pub fn clear(&mut self) {
        self.draws_mut().clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Blend, Channel, View};

    #[test]
    fn pushed_quads_read_back_and_only_changed_ones_are_published() {
        let bar = Quad::solid([1.0, 2.0, 3.0, 4.0], Color::WHITE);
        let readable = Rect::new(8.0, 8.0, 4.0, 4.0);
        let glyph = Quad { source: Source::Channel(Channel::Blue), page: 3, readable, ..bar };
        let plain = Material::default();
        let mut glow = Material::default();
        glow.state.blend = Blend::ADD;

        let mut list = DrawList::new(View::new(9, 9));
        for last in [bar, glyph] {
            list.clear();
            for (material, quad) in [(plain, bar), (plain, glyph), (glow, last)] {
                list.push(material, quad);
            }
            list.publish();
            let read: Vec<Vec<_>> =
                list.draws().iter().map(|draw| list.quads(draw).collect()).collect();
            assert_eq!(read, [vec![bar, glyph], vec![last]]);
        }
        let mut changes = Vec::new();
        assert!(list.records().changes_since(1, &mut changes));
        assert_eq!(changes, vec![9..13; 1]);
    }
}
