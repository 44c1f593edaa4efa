//! The nodes that draw: their records, and their pieces.

use quadrille_batch::Item;
use quadrille_draw::{ClipMode, Material, Rect, RenderState};
use quadrille_mesh::{MeshError, Part, PixelGrid, Placement, Surface};

use super::{
    Built,
    context::{Context, WORLD},
    sequence::{Key, Piece},
    walk::Walk,
};
use crate::{
    Fault, Tiling,
    content::{Content, Figure, Meshed},
    node::Body,
};

/// Finding that a shape has too many quads is slow, so a walk meshes no shape after this many.
const MOST_OVERFLOWED_SHAPES: u32 = 2;

impl Walk<'_> {
    /// Puts a leaf's pieces in the sequence, and returns its bounds as placed.
    #[inline(never)]
    pub(super) fn leaf(
        &mut self,
        index: u32,
        context: &Context,
        placement: Placement,
        grid: Option<PixelGrid>,
    ) -> Result<Rect, Fault> {
        if self.builder.pools.records.refuse(self.tree[index].built.records) {
            return Err(Fault::TooManyRecords);
        }
        let own_state = self.tree[index].body.render_state();
        let state = render_state(own_state, context)?;
        // What a hit test may find or a label has reserved, where that is more than the quads cover.
        let mut outline = Rect::NOTHING;
        let is_new = match &self.tree[index].body.content {
            Content::Text(_) => {
                if let Some(reach) = self.far_label(index, context)? {
                    return Ok(reach);
                }
                self.mesh_text(index, placement)?
            }
            Content::Geometry(geometry) => {
                outline = geometry.figure.bounds();
                if !context.is_near(outline) {
                    return Ok(outline);
                }
                self.mesh_geometry(index, context, placement, outline)?
            }
            content => {
                let (color, textures) = (self.tree[index].body.color, self.list.textures());
                if let Content::Image(image) = content
                    && (!image.is_whole() || image.tiling() != Tiling::NONE)
                {
                    let far = placement.offset + image.size(textures) * placement.scale;
                    outline = Rect::around([placement.offset, far]).intersection(Rect::EVERYTHING);
                    if !context.is_near(outline) {
                        return Ok(outline);
                    }
                }
                self.builder.mesh.reset(placement);
                content.mesh(color, textures, grid, &mut self.builder.mesh).map_err(Fault::Mesh)?;
                true
            }
        };
        let (slot, builder) = (&mut self.tree[index], &mut *self.builder);
        let (parts, text) = match &mut slot.body.content {
            Content::Text(text) => {
                if is_new || builder.sequence.is_laying_out() {
                    text.reserved =
                        if let [part] = text.parts[..] { part.bounds } else { Rect::NOTHING };
                }
                outline = text.reserved;
                (&text.parts[..], Some(&mut text.meshed))
            }
            Content::Geometry(geometry) => (&geometry.parts[..], None),
            _ => (builder.mesh.parts(), None),
        };
        let bounds = parts.iter().fold(outline, |bounds, part| bounds.union(part.bounds));
        let whole = context.transform.bounds(bounds);
        if !whole.overlaps(context.near) {
            // It was meshed only to be measured.
            if is_new && let Some(meshed) = text {
                *meshed = None;
                self.fonts.release(index);
            }
            return Ok(bounds);
        }

        self.leaves += 1;
        if is_new {
            let records = builder.mesh.records();
            builder.pools.records.fit(&mut slot.built.records, records.len() as u32);
            self.list.records_mut().write(slot.built.records.start, records);
        }
        let mut variant = context.variant;
        if slot.body.alpha_clip || context.shape.is_some() {
            variant.clip = ClipMode::AlphaMask;
        }
        for part in parts.iter().filter(|part| has_effect(part, &own_state, context)) {
            variant.shader = part.shader;
            let reach = if text.is_some() { part.bounds.union(outline) } else { part.bounds };
            let placed = if reach == bounds { whole } else { context.transform.bounds(reach) };
            let shown = if placed.overlaps(context.seen) {
                placed.intersection(context.limit)
            } else {
                Rect::NOTHING
            };
            let mut material = Material::new(part.texture, variant, state);
            (material.clip_texture, material.custom) = (context.clip_texture, context.custom);
            let piece = Piece {
                item: Item::new(material, shown),
                first: part.first.offset(slot.built.records.start),
                quads: part.quads,
                room: if text.is_some() { room_to_grow(part.quads) } else { part.quads },
            };
            builder.sequence.put(
                Key::content(index),
                slot.built.span,
                &piece,
                self.list.order_mut(),
            );
            self.drawn = self.drawn.union(shown);
        }
        Ok(bounds)
    }

    /// Like [`Walk::mesh_text`], for a shape or a user's mesh with these bounds.
    fn mesh_geometry(
        &mut self,
        index: u32,
        context: &Context,
        placement: Placement,
        bounds: Rect,
    ) -> Result<bool, Fault> {
        let Body { content: Content::Geometry(geometry), color, .. } = &mut self.tree[index].body
        else {
            return Ok(false);
        };
        let to_pixels = context.transform.derivative(bounds.center()) * self.list.view().scale();
        let surface = Surface::new(to_pixels)
            .with_grid(context.grid)
            .with_color_space(self.list.color_space())
            .with_smooth_edges(context.shape.is_none());
        let wanted =
            (placement, *color, matches!(geometry.figure, Figure::Shape(_)).then_some(surface));
        if geometry.meshed == Some(wanted) {
            return Ok(false);
        }
        geometry.meshed = None;
        let mesh = &mut self.builder.mesh;
        mesh.reset(placement);
        match &geometry.figure {
            Figure::Shape(_) if self.overflowed_shapes == MOST_OVERFLOWED_SHAPES => {
                return Err(Fault::Mesh(MeshError::TooManyQuads));
            }
            Figure::Shape(shape) => {
                let pushed = self.builder.tessellator.push(mesh, shape, &surface, *color);
                self.overflowed_shapes += u32::from(pushed == Err(MeshError::TooManyQuads));
                pushed.map_err(Fault::Mesh)?
            }
            Figure::Triangles(triangles) => {
                mesh.push_triangles(triangles, self.list.textures(), *color)
            }
        }
        geometry.meshed = Some(wanted);
        geometry.parts.clear();
        geometry.parts.extend_from_slice(mesh.parts());
        Ok(true)
    }

    /// The loose bounds of a label that would have to be rasterised, if they are far from view.
    #[inline]
    fn far_label(&mut self, index: u32, context: &Context) -> Result<Option<Rect>, Fault> {
        let Content::Text(text) = &mut self.tree[index].body.content else { return Ok(None) };
        let scale = self.list.view().scale();
        // Such a label has a state of its own, so the context's space is the label's.
        if text.meshed.is_some_and(|meshed| meshed.pixels_per_unit.is_none_or(|then| then == scale))
            || !self.fonts.follows_scale(&text.label)
            || context.is_near(Rect::from_size([1.0; 2]))
        {
            return Ok(None);
        }
        let reach = self.fonts.reach(&text.label, scale).map_err(Fault::Text)?.intersection(WORLD);
        if context.is_near(reach) {
            return Ok(None);
        }
        text.meshed = None;
        self.fonts.release(index);
        Ok(Some(reach))
    }

    /// Meshes a label into the builder's mesh. Returns false if the stored one still holds.
    #[inline]
    fn mesh_text(&mut self, index: u32, placement: Placement) -> Result<bool, Fault> {
        let (Body { content, color, .. }, mesh) =
            (&mut self.tree[index].body, &mut self.builder.mesh);
        mesh.reset(placement);
        let Content::Text(text) = content else { return Ok(false) };
        let scale = self.list.view().scale();
        let pixels_per_unit = self.fonts.follows_scale(&text.label).then_some(scale);
        let wanted = Meshed { placement, color: *color, pixels_per_unit };
        if text.meshed == Some(wanted) {
            return Ok(false);
        }
        text.meshed = None;
        self.fonts
            .mesh(index, &text.label, *color, scale, mesh, self.list.textures_mut())
            .map_err(Fault::Text)?;
        text.meshed = Some(wanted);
        text.parts.clear();
        mesh.parts().iter().for_each(|&part| text.parts.push(part));
        Ok(true)
    }
}

impl Built {
    /// Where a leaf's records begin.
    pub(crate) fn first_record(&self) -> u32 {
        self.records.start
    }
}

#[inline]
fn render_state(mut state: RenderState, context: &Context) -> Result<RenderState, Fault> {
    let mask_test = context.level.stencil();
    match context.shape {
        Some(shape) => state = shape,
        None if !mask_test.is_enabled() => {}
        None if state.stencil.is_enabled() => return Err(Fault::StencilUnderMask),
        None => state.stencil = mask_test,
    }
    Ok(state)
}

/// Quads without alpha still count under some blend modes, filters and stencil operations.
#[inline]
fn has_effect(part: &Part, own: &RenderState, context: &Context) -> bool {
    let acts_without_alpha = || {
        context.shape.is_none() && (own.stencil.is_enabled() || !own.blend.ignores_transparent())
    };
    part.has_ink && context.alpha > 0.0 || context.reveals || acts_without_alpha()
}

/// Lets a counter gain a digit without moving its neighbours in the order.
#[inline]
fn room_to_grow(quads: u32) -> u32 {
    (quads + quads / 8 + 1).max(4)
}
