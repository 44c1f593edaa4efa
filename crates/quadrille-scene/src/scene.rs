//! The scene: its textures, the shape of its tree, and the way to a draw list.

use quadrille_batch::Order;
use quadrille_draw::{
    AlphaBlend, ColorSpace, CustomMaterials, Draw, DrawList, Texture, TextureError, TextureId,
    TextureRegion, View, internal::Tables,
};
use quadrille_typeset::{Typesetter, internal::TypesetterInternals};

use crate::{
    BuildStatistics, Fault, MaskMode, Node, NodeId, SceneError,
    children::Children,
    flatten::{Flattener, Parts},
    tree::{Change, Tree},
};

/// A retained tree of nodes, with their textures and fonts. It is plain CPU data.
#[derive(Debug)]
pub struct Scene {
    pub(crate) tree: Tree,
    pub(crate) fonts: Typesetter,
    pub(crate) list: DrawList,
    pub(crate) flattener: Flattener,
}

// A game builds its UI on whichever thread is free.
const _: fn(Scene) -> Box<dyn Send + Sync> = |scene| Box::new(scene);

impl Default for Scene {
    fn default() -> Self {
        Self::new()
    }
}

impl Scene {
    /// How deep nodes may nest, not counting the root.
    pub const MAX_DEPTH: u32 = 512;
    /// Once nodes hold this many records, no node is given more. A sprite, a tile or a
    /// glyph takes one, a quad of a shape without a gradient mostly two, and any other four.
    pub const MAX_RECORDS: u32 = 1 << 22;

    /// A scene with only [`NodeId::ROOT`].
    pub fn new() -> Self {
        let mut list = DrawList::new(View::new(0, 0));
        let flattener = Flattener::new(&mut list);
        Self { tree: Tree::new(), fonts: Typesetter::default(), list, flattener }
    }

    /// Brings the draw list up to date, in time proportional to what has changed.
    ///
    /// # Errors
    /// When a node cannot be drawn, and until that is mended. [`Scene::draw_list`] then holds
    /// everything else, and the node costs nothing until it changes. After two shapes with too many
    /// quads, other new shapes wait for the next build.
    #[inline]
    pub fn build(&mut self, view: View) -> Result<&DrawList, SceneError> {
        let (flattener, mut parts) = self.split();
        let built = flattener.build(view, &mut parts);
        self.list.publish();
        built.map(|()| &self.list)
    }

    /// How much work the latest [`Scene::build`] did.
    pub fn build_statistics(&self) -> BuildStatistics {
        self.flattener.latest_statistics()
    }

    /// The list that [`Scene::build`] made. Build again after any change before drawing it.
    pub fn draw_list(&self) -> &DrawList {
        &self.list
    }

    /// Where each node is in [`Scene::draw_list`], in painter's order: the part of a draw that holds
    /// its quads. A node may have several parts, and those of a mask's passes go to its owner. A
    /// layer is one part, and the nodes inside it have none.
    pub fn pieces(&self) -> impl Iterator<Item = (NodeId, Draw)> {
        self.flattener.pieces().map(|(index, draw)| (self.tree.id(index), draw))
    }

    /// Sets which values are blended; gamma by default.
    pub fn set_color_space(&mut self, color_space: ColorSpace) {
        if color_space != self.list.color_space() {
            self.list.set_color_space(color_space);
            self.flattener.layers.forget_backdrops();
            // Gradients are meshed for the space.
            self.tree.mark(Tree::ROOT, Change::Any);
        }
    }

    /// Sets how the target's alpha is blended.
    pub fn set_alpha_blend(&mut self, alpha_blend: AlphaBlend) {
        self.list.set_alpha_blend(alpha_blend);
    }

    /// Sets whether nodes may be reordered to share draws, as they are by default.
    pub fn set_order(&mut self, order: Order) {
        self.flattener.set_order(order);
    }

    /// Adds a texture for images and quads to show.
    pub fn add_texture(&mut self, texture: Texture) -> TextureId {
        self.list.add_texture(texture)
    }

    /// A texture, unless it was removed.
    pub fn texture(&self, id: TextureId) -> Option<&Texture> {
        self.list.textures().get(id)
    }

    /// Replaces some texels. A backend uploads only those.
    pub fn update_texture(
        &mut self,
        id: TextureId,
        region: TextureRegion,
        texels: &[u8],
    ) -> Result<(), TextureError> {
        self.list.update_texture(id, region, texels)?;
        self.note_texture_change(id)
    }

    /// Frees the CPU's copy of a texture's texels, once the renderer holds its own. A hit test then
    /// takes a mask or a clip on that texture for opaque.
    pub fn release_texels(&mut self, id: TextureId) -> Result<(), TextureError> {
        if self.fonts.reads(id) {
            return Err(TextureError::InFont);
        }
        self.list.textures_mut().release_texels(id)
    }

    /// Supplies a texture's texels again, as after a lost device, from one of the same size and format.
    pub fn restore_texels(&mut self, id: TextureId, from: Texture) -> Result<(), TextureError> {
        self.list.textures_mut().restore_texels(id, from)?;
        self.note_texture_change(id)
    }

    /// Takes a texture out. Nodes that still show it turn magenta. This looks at every node.
    pub fn remove_texture(&mut self, id: TextureId) -> Option<Texture> {
        self.note_texture_change(id).ok()?;
        let removed = self.list.remove_texture(id)?;
        for index in self.tree.indices() {
            let body = &self.tree[index].body;
            let clip_sprite = body.clip().and_then(|clip| clip.sprite());
            if body.content.reads(id) || clip_sprite.is_some_and(|sprite| sprite.texture() == id) {
                self.tree.remesh(index);
            }
        }
        Some(removed)
    }

    /// The materials that nodes can name for a custom shader. An edit to one changes no node, but the
    /// layers that hold any are drawn again.
    pub fn custom_materials_mut(&mut self) -> &mut CustomMaterials {
        self.flattener.layers.note_change(None, &mut self.tree);
        self.list.custom_materials_mut()
    }

    /// Adds a node to a group, over its other children.
    #[inline(always)]
    pub fn add(&mut self, parent: NodeId, node: Node) -> Result<NodeId, SceneError> {
        self.insert(parent, usize::MAX, node)
    }

    /// Adds a node to a group, under the child that is now at `index`, or over all if none is.
    #[inline(always)]
    pub fn insert(
        &mut self,
        parent: NodeId,
        index: usize,
        node: Node,
    ) -> Result<NodeId, SceneError> {
        let parent = self.find_group(parent)?;
        let child = self.tree.create(node);
        self.tree.attach(child, parent, index);
        Ok(self.tree.id(child))
    }

    /// Makes a node the child at `index` of a group, or its last. The group may be the same one.
    pub fn reparent(&mut self, id: NodeId, parent: NodeId, index: usize) -> Result<(), SceneError> {
        let (child, parent) = (self.find_not_root(id)?, self.find_group(parent)?);
        if self.tree.is_mask(child) {
            return Err(SceneError::new(id, Fault::IsMask));
        }
        if self.tree.ancestry(parent).any(|ancestor| ancestor == child) {
            return Err(SceneError::new(id, Fault::Cycle));
        }
        self.withdraw(child);
        self.tree.detach(child);
        self.tree.attach(child, parent, index);
        Ok(())
    }

    /// Removes a node and all under it. Removing a mask's node takes the mask off its owner.
    pub fn remove(&mut self, id: NodeId) -> Result<(), SceneError> {
        let index = self.find_not_root(id)?;
        let owner = self.tree.parent(index).filter(|_| self.tree.is_mask(index));
        self.withdraw(owner.unwrap_or(index));
        self.tree.detach(index);
        let (flattener, mut parts) = self.split();
        flattener.destroy(index, &mut parts);
        Ok(())
    }

    /// Masks a node and all under it by `shape`, in place of any earlier mask.
    ///
    /// The shape lives in the owner's space and is not seen. Its id is returned, so it can be
    /// changed, given children or removed like any node. Masks nest 255 deep.
    pub fn set_mask(
        &mut self,
        owner: NodeId,
        shape: Node,
        mode: MaskMode,
    ) -> Result<NodeId, SceneError> {
        if let Some(earlier) = self.mask(owner)? {
            self.remove(earlier)?;
        }
        let (owner, shape) = (self.tree.find(owner)?, self.tree.create(shape));
        self.withdraw(owner);
        self.tree[owner].body.effects_mut().mask = Some((shape, mode));
        self.tree.attach_mask(shape, owner);
        Ok(self.tree.id(shape))
    }

    /// The shape that masks a node.
    pub fn mask(&self, owner: NodeId) -> Result<Option<NodeId>, SceneError> {
        Ok(self.tree[self.tree.find(owner)?].body.mask().map(|(shape, _)| self.tree.id(shape)))
    }

    /// A node's parent, or the owner of a mask's shape. The root has none.
    pub fn parent(&self, id: NodeId) -> Result<Option<NodeId>, SceneError> {
        Ok(self.tree.parent(self.tree.find(id)?).map(|parent| self.tree.id(parent)))
    }

    /// A node, its parent, and so on up to the root; nothing if it was removed. That leads from
    /// the leaf that [`Scene::hit_test`] finds to its button or cell.
    pub fn ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let indices = self.tree.find(id).into_iter().flat_map(|index| self.tree.ancestry(index));
        indices.map(|index| self.tree.id(index))
    }

    /// A node's children, the lowest first.
    pub fn children(
        &self,
        id: NodeId,
    ) -> Result<impl DoubleEndedIterator<Item = NodeId>, SceneError> {
        let children = self.tree[self.tree.find(id)?].children();
        Ok(children.into_iter().flat_map(Children::iter).map(|child| self.tree.id(child)))
    }

    /// Whether a node is still in the scene.
    pub fn contains(&self, id: NodeId) -> bool {
        self.tree.find(id).is_ok()
    }

    /// How many nodes there are, with the root.
    pub fn node_count(&self) -> usize {
        self.tree.len()
    }

    fn withdraw(&mut self, top: u32) {
        let (flattener, mut parts) = self.split();
        flattener.withdraw(top, &mut parts);
    }

    #[inline]
    pub(crate) fn split(&mut self) -> (&mut Flattener, Parts<'_>) {
        let Self { tree, fonts, list, flattener } = self;
        (flattener, Parts { tree, fonts, list })
    }

    #[inline]
    fn find_group(&self, id: NodeId) -> Result<u32, SceneError> {
        let index = self.tree.find(id)?;
        self.tree[index].children().map(|_| index).ok_or_else(|| self.wrong_kind(id, "a group"))
    }

    #[cold]
    pub(crate) fn wrong_kind(&self, id: NodeId, expected: &'static str) -> SceneError {
        let found = self.tree.find(id).map(|index| self.tree[index].body.content.kind());
        found.map_or_else(
            |removed| removed,
            |found| SceneError::new(id, Fault::WrongKind { expected, found }),
        )
    }

    fn find_not_root(&self, id: NodeId) -> Result<u32, SceneError> {
        if id == NodeId::ROOT { Err(SceneError::new(id, Fault::Root)) } else { self.tree.find(id) }
    }
}
