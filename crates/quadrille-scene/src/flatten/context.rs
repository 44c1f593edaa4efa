//! What a node inherits.

use quadrille_batch::{MaskLevel, MaskPasses};
use quadrille_draw::{
    ClipMode, ColorMatrix, ColorMode, ColorSpace, CustomMaterialId, DrawList, Insets, Material,
    Rect, RenderState, TextureId, Variant, View,
    glam::{Affine2, DVec2, Vec2},
    internal::{ClipRecord, ColorMatrixInternals, Homography, ShapedClip, Tables, stretches},
};
use quadrille_mesh::{
    PixelGrid, Surface,
    internal::{PixelGridInternals, Placement},
};

use super::{
    Summary,
    storage::{GRAY_ENTRY, Storage},
};
use crate::{Clip, Fault, node::Body, space::Space, tree::Change};

/// Bounds are cut to this, so that one huge node cannot make those of its group infinite.
pub(super) const WORLD: Rect = Rect { min: Vec2::splat(-1e15), max: Vec2::splat(1e15) };

/// How far snapping, hinting and smooth edges may take ink outside the bounds of a summary.
const MARGIN_PIXELS: f32 = 16.0;

/// How a context differs from that of the last build, and so what is out of date under it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Invalidation {
    None,
    /// Only the view's bounds differ. What lies inside `common` is in both views, and unaffected.
    View {
        common: Rect,
    },
    /// The space or what is seen of it has moved. Materials and records are as they were.
    Moved,
    /// Anything may differ.
    Any,
}

impl Invalidation {
    /// What is out of date under a node with this change.
    #[inline]
    pub(super) fn after(self, change: Change) -> Self {
        match change {
            Change::Any => Self::Any,
            Change::Moved if self != Self::Any => Self::Moved,
            _ => self,
        }
    }
}

/// How a node's content is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Mode {
    #[default]
    Direct,
    /// Directly, over a shadow that needs no layer.
    OverBoxShadow,
    Flattened,
    /// A label with an outline, flattened so that it fades and blends as one. Its colour's alpha
    /// fades it too.
    OutlinedLabel,
}

impl Mode {
    pub(super) fn is_flattened(self) -> bool {
        matches!(self, Self::Flattened | Self::OutlinedLabel)
    }
}

/// The space that quads are placed in, and all that applies to them there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Context {
    pub(super) invalidation: Invalidation,
    /// To UI units, in which the rectangles below are.
    space: Space,
    /// The position from which a child is too far to be baked.
    far: f32,
    /// The view's scale.
    pub(super) pixels_per_unit: f32,
    /// The fewest pixels to a unit of this space, in any direction; 0 under any perspective.
    pub(super) least_pixels: f32,
    pub(super) is_in_world: bool,
    /// Whether upright nodes keep to whole pixels.
    pub(super) snaps: bool,
    /// The grid of pixels in this space, if it snaps and is upright.
    pub(super) grid: Option<PixelGrid>,
    pub(super) alpha: f32,
    /// The entry of the table of states. `clip` and `filter` are entries of their tables too.
    pub(super) state: u32,
    pub(super) clip: u32,
    pub(super) clip_texture: Option<TextureId>,
    pub(super) custom: Option<CustomMaterialId>,
    pub(super) filter: u32,
    /// The colour and clip keywords.
    pub(super) variant: Variant,
    /// Whether the filter can give alpha to what has none.
    pub(super) filter_adds_alpha: bool,
    /// No fragment outside this survives the clips.
    pub(super) limit: Rect,
    /// Nothing outside this is seen: the limit, cut by the masks too.
    pub(super) seen: Rect,
    /// What is seen, and a margin. A subtree whose bounds lie outside this has nothing to show.
    near: Rect,
    pub(super) level: MaskLevel,
    /// Inside a mask's shape, the state that replaces each node's own.
    pub(super) shape: Option<RenderState>,
    pub(super) depth: u32,
    /// How the content of the node whose context this is gets drawn.
    pub(super) mode: Mode,
    is_in_layer: bool,
}

impl Context {
    /// The context of the root, which was last built for the `previous` view.
    pub(super) fn root(view: View, previous: View) -> Self {
        let invalidation =
            if (view.scale(), view.is_in_world()) != (previous.scale(), previous.is_in_world()) {
                Invalidation::Any
            } else if view.bounds() != previous.bounds() {
                let common = view.bounds().intersection(previous.bounds());
                Invalidation::View { common: common.inflated(-MARGIN_PIXELS / view.scale()) }
            } else {
                Invalidation::None
            };
        let mut root = Self {
            invalidation,
            space: Space::UI,
            far: Space::UI.far(),
            pixels_per_unit: view.scale(),
            least_pixels: if view.is_in_world() { 0.0 } else { view.scale() },
            is_in_world: view.is_in_world(),
            snaps: false,
            grid: None,
            alpha: 1.0,
            state: 0,
            clip: 0,
            clip_texture: None,
            custom: None,
            filter: 0,
            variant: Variant::default(),
            filter_adds_alpha: false,
            limit: WORLD,
            seen: WORLD,
            near: WORLD,
            level: MaskLevel::UNMASKED,
            shape: None,
            depth: 0,
            mode: Mode::Direct,
            is_in_layer: false,
        };
        root.narrow(view.bounds());
        root
    }

    /// How a baked leaf is placed in this space, and the grid of pixels in its own space.
    #[inline]
    pub(super) fn bake(&self, body: &Body, position: Vec2) -> (Placement, Option<PixelGrid>) {
        let scale = body.pose().scale;
        let offset = body.offset(position);
        let placement = Placement { scale, offset, alpha: body.opacity(), state: self.state };
        let Some(grid) = self.grid else { return (placement, None) };
        let snapped = grid.snap(offset);
        let own = PixelGrid::new(grid.pixels_per_unit() * scale.abs());
        (
            Placement { offset: snapped, ..placement },
            own.map(|own| own.with_shift((snapped - offset) / scale)),
        )
    }

    /// Moves into the space of a node.
    #[inline]
    pub(super) fn enter(&mut self, body: &Body, position: DVec2, pose: Option<&Homography>) {
        self.space.enter(position, pose);
        if pose.is_some() {
            self.far = self.space.far();
            let flat = self.transform().as_affine().filter(|_| !self.is_in_world);
            self.least_pixels =
                flat.map_or(0.0, |flat| stretches(flat.matrix2)[0] * self.pixels_per_unit);
        }
        self.snaps |= body.pixel_snap;
        self.grid = None;
        self.mode = Mode::Direct;
        self.alpha *= body.opacity();
        self.depth += 1;
    }

    /// Puts the origin of the node just entered on a pixel, if it snaps or `is_hinted`.
    #[inline]
    pub(super) fn align(&mut self, is_hinted: bool) {
        if self.snaps || is_hinted {
            self.snap(is_hinted);
        }
    }

    /// Takes on the effects of the node just entered, and writes its clip and filter to the list.
    #[inline]
    pub(super) fn add_effects(
        &mut self,
        body: &mut Body,
        storage: &mut Storage,
        list: &mut DrawList,
    ) -> Result<(), Fault> {
        let has_any = body.effects.is_some() || body.grayed;
        if has_any { self.add_rare_effects(body, storage, list) } else { Ok(()) }
    }

    #[inline(never)]
    fn add_rare_effects(
        &mut self,
        body: &mut Body,
        storage: &mut Storage,
        list: &mut DrawList,
    ) -> Result<(), Fault> {
        self.custom = body.custom_material().or(self.custom);
        let filter = body.filter();
        if filter.is_none() && body.grayed && self.variant.color != ColorMode::ColorFilter {
            self.filter = GRAY_ENTRY;
            self.variant.color = ColorMode::Grayed;
        } else if filter.is_some() || body.grayed {
            let gray = if body.grayed { ColorMatrix::GRAY } else { ColorMatrix::IDENTITY };
            let entry = storage.filters.ensure(&mut body.effects_mut().holdings.filter);
            self.add_filter(gray.then(filter.unwrap_or_default()), entry, list);
        }
        let Some(clip) = body.clip() else { return Ok(()) };
        let held = &mut body.effects_mut().holdings;
        self.add_clip(clip, &mut held.clips, storage, list)?;
        // A clip that only moves may no longer merge with the one around it. That changes its
        // keywords, and so the materials under it.
        if std::mem::replace(&mut held.variant, self.variant) != self.variant {
            self.invalidation = Invalidation::Any;
        }
        Ok(())
    }

    fn snap(&mut self, even_if_turned: bool) {
        let pixels_per_unit = self.pixels_per_unit;
        let Some(&Affine2 { matrix2, translation }) = self.transform().as_affine() else { return };
        let axes = [matrix2.x_axis, matrix2.y_axis];
        let is_upright = axes.iter().all(|axis| axis.x == 0.0 || axis.y == 0.0);
        let Some(screen) =
            PixelGrid::new(Vec2::splat(pixels_per_unit)).filter(|_| is_upright || even_if_turned)
        else {
            return;
        };
        let snapped = screen.snap(translation);
        self.space.move_to(snapped);
        if self.snaps && is_upright {
            let grid = PixelGrid::new(Vec2::from(axes.map(Vec2::length)) * pixels_per_unit);
            self.grid =
                grid.map(|grid| grid.with_shift(matrix2.inverse() * (snapped - translation)));
        }
    }

    fn add_filter(&mut self, own: ColorMatrix, entry: u32, list: &mut DrawList) {
        let filter = own.then(list.filters()[self.filter as usize]);
        list.filters_mut().set(entry, filter);
        self.filter = entry;
        self.variant.color = ColorMode::ColorFilter;
        self.filter_adds_alpha = !filter.keeps_transparency();
    }

    fn add_clip(
        &mut self,
        mut clip: Clip,
        entries: &mut [u32; 4],
        storage: &mut Storage,
        list: &mut DrawList,
    ) -> Result<(), Fault> {
        if let Some(grid) = self.grid {
            let Rect { min, max } = clip.rect();
            clip = clip.with_rect(Rect { min: grid.snap(min), max: grid.snap(max) });
        }
        let rect = clip.rect();
        let rounded = clip.rounded(self.transform());
        let (textured, texture) = clip.textured(self.transform(), list.textures()).unzip();
        if let Some(texture) = texture {
            if self.clip_texture.is_some_and(|outer| outer != texture) {
                return Err(Fault::TwoClipTextures);
            }
            self.clip_texture = Some(texture);
        }
        let (mut record, mut bounds, tilted) = match self.transform().as_affine() {
            Some(flat) => {
                (ClipRecord::new(rect, clip.softness(), flat), ClipRecord::bounds(rect, flat), None)
            }
            None => {
                let bounds = self.transform().bounds(rect).intersection(WORLD);
                let link = ShapedClip::soft(rect, clip.softness(), self.transform());
                let is_needed = rounded.is_none() || clip.softness() != Insets::ZERO;
                (
                    ClipRecord::new(bounds, Insets::ZERO, &Affine2::IDENTITY),
                    ClipRecord::bounds(bounds, &Affine2::IDENTITY),
                    is_needed.then_some(link),
                )
            }
        };
        if rounded.is_some() {
            let half_pixel = 0.5 / self.pixels_per_unit;
            record = record.loosened(half_pixel);
            bounds = bounds.inflated(2.0 * half_pixel);
        }
        if !self.is_in_world {
            record = record.between_pixels(self.pixels_per_unit);
        }
        if self.clip != 0 {
            record = record.inside(&list.clips()[self.clip as usize], self.clip);
        }
        let [first, links @ ..] = entries;
        for (link, entry) in [tilted, rounded, textured].into_iter().zip(links) {
            if let Some(link) = link {
                let entry = storage.clips.ensure(entry);
                list.clips_mut().set(entry, link.link_after(&mut record, entry));
            }
        }
        self.clip = storage.clips.ensure(first);
        list.clips_mut().set(self.clip, record);
        self.variant.clip_chain = record.next() != 0;
        let fades = record.is_soft() || self.variant.clip_chain;
        self.variant.clip = if fades { ClipMode::SoftClipped } else { ClipMode::Clipped };

        self.limit = self.limit.intersection(bounds);
        self.narrow(bounds);
        Ok(())
    }

    pub(super) fn narrow(&mut self, to: Rect) {
        self.seen = self.seen.intersection(to);
        self.near = self.seen.inflated(MARGIN_PIXELS / self.pixels_per_unit);
    }

    /// The context of a mask's shape: placed and clipped like its owner, but not faded or filtered.
    pub(super) fn for_shape(&self, passes: &MaskPasses) -> Self {
        let mut shape =
            Self { alpha: 1.0, filter: 0, filter_adds_alpha: false, custom: None, ..*self };
        shape.variant.color = ColorMode::NotGrayed;
        if shape.shape.replace(passes.shape).is_some() {
            // Inside another shape, the mask has taken one of the stencil's bits.
            shape.level = passes.content;
        }
        shape
    }

    /// The context of a layer's content, of which `window` is seen. It inherits only the space.
    pub(super) fn for_layer(
        &self,
        anchor: Space,
        window: Rect,
        invalidation: Invalidation,
    ) -> Self {
        let inner = Self {
            invalidation,
            space: anchor,
            // Without the shift, nothing inside depends on the layer's position within a pixel.
            grid: self.grid.map(|grid| grid.with_shift(Vec2::ZERO)),
            alpha: 1.0,
            clip: 0,
            clip_texture: None,
            custom: None,
            filter: 0,
            variant: Variant::default(),
            filter_adds_alpha: false,
            limit: WORLD,
            level: MaskLevel::UNMASKED,
            shape: None,
            is_in_layer: true,
            ..*self
        };
        inner.seeing(window)
    }

    /// The material of a plain image here, with a node's own render state.
    #[inline(always)]
    pub(super) fn material(&self, texture: Option<TextureId>, mut state: RenderState) -> Material {
        if self.is_masked() {
            state.stencil = self.level.stencil();
        }
        let mut material = Material::new(texture, self.variant, self.shape.unwrap_or(state));
        material.clip_texture = self.clip_texture;
        material.custom = self.custom;
        if self.shape.is_some() {
            material.variant.clip = ClipMode::AlphaMask;
        }
        material
    }

    #[inline]
    pub(super) fn space(&self) -> Space {
        self.space
    }

    #[inline]
    pub(super) fn transform(&self) -> &Homography {
        self.space.transform()
    }

    /// The pixels that a shape around `center` is drawn on.
    pub(super) fn surface(&self, center: Vec2, color_space: ColorSpace) -> Surface {
        Surface::new(self.transform().derivative(center) * self.pixels_per_unit)
            .with_grid(self.grid)
            .with_color_space(color_space)
            .with_smooth_edges(self.shape.is_none())
    }

    /// Whether this is the content of a mask, and not the shape of one.
    #[inline]
    pub(super) fn is_masked(&self) -> bool {
        self.level != MaskLevel::UNMASKED && self.shape.is_none()
    }

    /// Whether a piece's bounds may be larger than its quads. They may not under a mask or in a
    /// layer, because the mask's covers and the layer's picture are sized from them.
    #[inline]
    pub(super) fn allows_fat_bounds(&self) -> bool {
        self.level == MaskLevel::UNMASKED && self.shape.is_none() && !self.is_in_layer
    }

    /// Whether a child at this position would lose precision if it were baked.
    #[inline]
    pub(super) fn is_far(&self, position: Vec2) -> bool {
        position.abs().max_element() > self.far
    }

    /// Whether bounds in this space are in or near view.
    #[inline]
    pub(super) fn is_near(&self, bounds: Rect) -> bool {
        self.space.bounds(bounds.intersection(WORLD)).overlaps(self.near)
    }

    /// Whether bounds in this space are in view.
    #[inline]
    pub(super) fn shows_any_of(&self, bounds: Rect) -> bool {
        self.space.bounds(bounds.intersection(WORLD)).overlaps(self.seen)
    }

    /// Encloses what is seen, in this space.
    #[inline]
    pub(super) fn seen_here(&self) -> Rect {
        self.space.bounds_of_ui(self.seen)
    }

    /// Encloses what is in or near view, in this space.
    #[inline]
    pub(super) fn near_here(&self) -> Rect {
        self.space.bounds_of_ui(self.near)
    }

    /// The same context, with another rectangle of UI units in view.
    pub(super) fn seeing(&self, seen: Rect) -> Self {
        let mut other = Self { seen, ..*self };
        other.narrow(seen);
        other
    }

    /// The UI units to a unit of this space.
    #[inline]
    pub(super) fn magnification(&self) -> f32 {
        self.space.magnification()
    }

    /// What quads with these bounds may draw on, in UI units, if any of it is seen.
    #[inline]
    pub(super) fn shown(&self, bounds: Rect) -> Option<Rect> {
        self.shown_in_ui(self.space.bounds(bounds))
    }

    /// [`Context::shown`] for bounds that are in UI units already.
    #[inline]
    pub(super) fn shown_in_ui(&self, placed: Rect) -> Option<Rect> {
        let shown = placed.intersection(self.limit);
        (placed.overlaps(self.seen) && !shown.is_empty()).then_some(shown)
    }

    /// Whether an unchanged child with this summary may now draw something different.
    #[inline]
    pub(super) fn affects(&self, child: &Summary) -> bool {
        let placed = || self.space.bounds(child.bounds);
        match self.invalidation {
            Invalidation::None => false,
            Invalidation::View { common } if common.contains_rect(placed()) => false,
            _ => child.is_active() || child.bounds == WORLD || placed().overlaps(self.near),
        }
    }
}
