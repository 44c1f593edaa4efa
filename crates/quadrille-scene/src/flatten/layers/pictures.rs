//! Allocates the pictures of layers in render targets, which are called pages here. Small pictures
//! share a page, and so a pass and a draw.

use etagere::{AllocId, AtlasAllocator, size2};
use quadrille_draw::{
    Color, DrawList, LayerContent, Rect, Texture, TextureId, TextureRegion, Textures,
    glam::UVec2,
    internal::{Handle, Tables, TextureInternals},
};
use quadrille_mesh::internal::BrushInternals;
use quadrille_mesh::{Brush, Mesh, Patch};

use crate::{Fault, Scene};

/// The longest side of a picture, whose texels a record must be able to name.
pub(super) const MAX_SIDE: u32 = Texture::MAX_SIZE - ROUNDING;
/// A picture with a longer side has a target to itself.
const MAX_SHARED_SIDE: u32 = 512;
/// The side of the first shared target of a kind, and of further ones.
const FIRST_SHARED_SIDE: u32 = 512;
const LATER_SHARED_SIDE: u32 = 1024;
/// The sides of other targets are multiples of this, so that a picture which grows can stay.
const ROUNDING: u32 = 128;
/// An empty shared target waits this many builds for another picture.
const MOST_EMPTY_BUILDS: u32 = 120;

/// Pictures share a target only with their own kind, so that none reads the target that it is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Kind {
    /// How many layers are around its node.
    pub(super) depth: usize,
    pub(super) is_backdrop: bool,
}

/// The steps of a blur ping-pong between `Odd` and `Even` targets, so that none reads its own
/// target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    /// What is drawn, before any blur.
    Content,
    /// Shrunk, or blurred for the second time.
    Odd,
    /// Blurred for the first time, or over its shadow.
    Even,
}

#[derive(Debug)]
struct Page {
    texture: TextureId,
    /// None if it holds one large picture.
    shared_by: Option<(Kind, Step)>,
    allocator: DebugAllocator,
    /// How many builds it has been empty for.
    empty_for: u32,
}

struct DebugAllocator(AtlasAllocator);

impl std::fmt::Debug for DebugAllocator {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.size().fmt(f)
    }
}

#[derive(Debug)]
pub(super) struct Pages {
    pages: Vec<Page>,
    pub(super) budget: usize,
}

/// A picture in its place, and what it covers in pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Picture {
    pub(super) texture: TextureId,
    pub(super) region: TextureRegion,
    pub(super) area: Rect,
}

/// One picture's part of a page, and the list's layer that draws it.
#[derive(Debug)]
struct Allocation {
    use_of: (Kind, Step),
    texture: TextureId,
    allocation: AllocId,
    /// It may be larger than the picture.
    room: TextureRegion,
    layer: Handle,
}

/// The pictures of one node, in the order in which they are drawn.
#[derive(Debug, Default)]
pub(super) struct Chain {
    held: Vec<Allocation>,
    /// How many of them are new since [`Chain::rewind`].
    written: usize,
}

impl Default for Pages {
    fn default() -> Self {
        Self { pages: Vec::new(), budget: Scene::DEFAULT_LAYER_BUDGET }
    }
}

impl Pages {
    pub(super) fn bytes(&self) -> usize {
        self.pages.iter().map(|page| 4 * page.allocator.0.size().area() as usize).sum()
    }

    fn allocate(
        &mut self,
        use_of: (Kind, Step),
        size: UVec2,
        textures: &mut Textures,
    ) -> Result<Allocation, Fault> {
        let shared_by = (size.max_element() <= MAX_SHARED_SIDE).then_some(use_of);
        let budget = self.budget;
        if size.max_element() > MAX_SIDE {
            return Err(Fault::NoRoomForLayer { budget });
        }
        let take = |page: &mut Page| {
            let found = page.allocator.0.allocate(size2(size.x as i32, size.y as i32))?;
            let origin = [found.rectangle.min.x as u32, found.rectangle.min.y as u32];
            let size = shared_by.map_or(page.allocator.0.size(), |_| found.rectangle.size());
            let room =
                TextureRegion { page: 0, origin, size: [size.width as u32, size.height as u32] };
            page.empty_for = 0;
            Some(Allocation {
                use_of,
                texture: page.texture,
                allocation: found.id,
                room,
                layer: Handle::default(),
            })
        };
        let mut shared =
            self.pages.iter_mut().filter(|page| shared_by.is_some() && page.shared_by == shared_by);
        if let Some(held) = shared.find_map(take) {
            return Ok(held);
        }
        let page_size = match shared_by {
            Some(_) if self.pages.iter().any(|page| page.shared_by == shared_by) => {
                [LATER_SHARED_SIDE; 2]
            }
            Some(_) => [FIRST_SHARED_SIDE; 2],
            None => size.to_array().map(|side| side.next_multiple_of(ROUNDING)),
        };
        let needed = 4 * page_size[0] as usize * page_size[1] as usize;
        if self.bytes() + needed > budget {
            self.drop_empty(textures);
        }
        let target =
            Texture::render_target(page_size).ok().filter(|_| self.bytes() + needed <= budget);
        let texture =
            textures.add(target.ok_or(Fault::NoRoomForLayer { budget })?.with_name("layers"));
        let allocator =
            DebugAllocator(AtlasAllocator::new(size2(page_size[0] as i32, page_size[1] as i32)));
        take(self.pages.push_mut(Page { texture, shared_by, allocator, empty_for: 0 }))
            .ok_or(Fault::NoRoomForLayer { budget })
    }

    fn free(&mut self, held: Allocation, list: &mut DrawList) {
        list.layers_mut().remove(held.layer);
        if let Some(page) = self.pages.iter_mut().find(|page| page.texture == held.texture) {
            page.allocator.0.deallocate(held.allocation);
        }
    }

    pub(super) fn drop_empty(&mut self, textures: &mut Textures) {
        self.drop_if(textures, |_| true);
    }

    #[inline]
    pub(super) fn end_build(&mut self, textures: &mut Textures) {
        if !self.pages.is_empty() {
            self.drop_if(textures, |page| {
                page.empty_for += 1;
                page.shared_by.is_none() || page.empty_for > MOST_EMPTY_BUILDS
            });
        }
    }

    fn drop_if(&mut self, textures: &mut Textures, mut may_go: impl FnMut(&mut Page) -> bool) {
        for page in self.pages.extract_if(.., |page| page.allocator.0.is_empty() && may_go(page)) {
            textures.remove(page.texture);
        }
    }
}

impl Chain {
    /// Makes the next [`Chain::push`] replace the first picture.
    pub(super) fn rewind(&mut self) {
        self.written = 0;
    }

    /// Makes the next picture, with this many texels. It reuses the allocation of the old picture
    /// at this place in the chain, if the size and the kind suit.
    pub(super) fn push(
        &mut self,
        use_of: (Kind, Step),
        area: Rect,
        size: UVec2,
        content: LayerContent,
        pages: &mut Pages,
        list: &mut DrawList,
    ) -> Result<Picture, Fault> {
        let suits = |held: &Allocation| {
            let room = UVec2::from(held.room.size);
            held.use_of == use_of
                && size.cmple(room).all()
                && room.cmple(2 * size + ROUNDING / 2).all()
        };
        if !self.held.get(self.written).is_some_and(suits) {
            if self.written < self.held.len() {
                pages.free(self.held.remove(self.written), list);
            }
            self.held.insert(self.written, pages.allocate(use_of, size, list.textures_mut())?);
        }
        let held = &mut self.held[self.written];
        let region = TextureRegion { size: size.to_array(), ..held.room };
        list.layers_mut().put(&mut held.layer, held.texture, region, content);
        self.written += 1;
        Ok(Picture { texture: held.texture, region, area })
    }

    /// Draws the pictures again where they are. `first` is the new content of the first.
    pub(super) fn repeat(&mut self, first: LayerContent, list: &mut DrawList) {
        let mut first = Some(first);
        for held in &self.held {
            list.layers_mut().renew(held.layer, first.take());
        }
    }

    /// Replaces the content of the first by one that gives the same picture.
    pub(super) fn restate(&self, first: LayerContent, list: &mut DrawList) {
        if let Some(held) = self.held.first() {
            list.layers_mut().restate(held.layer, first);
        }
    }

    /// Frees the pictures that have not been made again.
    pub(super) fn finish(&mut self, pages: &mut Pages, list: &mut DrawList) {
        for held in self.held.drain(self.written..) {
            pages.free(held, list);
        }
    }

    pub(super) fn free(&mut self, pages: &mut Pages, list: &mut DrawList) {
        self.rewind();
        self.finish(pages, list);
    }
}

impl Picture {
    pub(super) fn texels(&self) -> Rect {
        let [origin, size] =
            [self.region.origin, self.region.size].map(|pair| UVec2::from(pair).as_vec2());
        Rect::from_size(size).translated(origin)
    }

    /// Adds a quad that shows the picture in `rect`.
    pub(super) fn push_quad(&self, mesh: &mut Mesh, rect: Rect) {
        let brush = Brush::plain_image(self.texture).confined_to(self.texels());
        mesh.push_patch(&brush, Patch::new(rect, self.texels()), Color::WHITE);
    }
}
