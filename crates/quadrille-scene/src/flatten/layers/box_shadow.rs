//! The shadow of an opaque rounded rectangle, which needs no layer.
//!
//! Away from the corners it is the same all along each side, so it is a small nine-sliced picture. That is
//! worked out on the CPU, in sigmas, and shared by all shadows of the same proportions.

use quadrille_batch::internal::PieceId;
use quadrille_draw::{
    Blend, ClipMode, ColorMode, Rect, RenderState, Sampling, TexelFormat, Texture, TextureId,
    Textures,
    glam::{Affine2, Vec2},
    internal::{State, Tables},
};
use quadrille_mesh::internal::ShapeInternals;
use rustc_hash::FxHashMap;

use super::{
    is_ordinary,
    picture_piece::{Look, PicturePiece},
};
use crate::{
    DropShadow, Fault, Image, Scene,
    content::{Content, Figure},
    flatten::{Summary, context::Context, storage::Storage, walk::Walk},
    node::Body,
};

const TEXELS_PER_SIGMA: f32 = 3.0;
/// The picture reaches this many texels beyond the rectangle.
const MARGIN: f32 = 3.0 * TEXELS_PER_SIGMA;
/// The picture of a rounder corner would be large, and a layer does as well.
const MOST_RADIUS: f32 = 64.0;
const STRIPS_PER_TEXEL: usize = 2;

/// The rectangle that casts a shadow, in texels. A long side is cut down to its two ends and one
/// texel between them, which nine-slicing stretches.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Caster {
    size: Vec2,
    radii: [f32; 4],
}

/// The bits of a caster's size and radii.
type CasterKey = [u32; 6];

#[derive(Debug, Default)]
pub(super) struct BoxShadows {
    by_node: FxHashMap<u32, (PicturePiece, CasterKey)>,
    /// The picture of each caster, and how many shadows show it.
    textures: FxHashMap<CasterKey, (TextureId, u32)>,
}

/// The size and the radii of a leaf that is an opaque rectangle, and its shadow.
fn parts_of(body: &Body) -> Option<(Vec2, [f32; 4], DropShadow)> {
    let (size, radii) = match &body.content {
        Content::Rect(size) => (*size, [0.0; 4]),
        Content::Geometry(geometry) if let Figure::Shape(shape) = &geometry.figure => {
            shape.as_opaque_rect()?
        }
        _ => return None,
    };
    let shadow = body.effects.as_ref()?.drop_shadow?;
    (body.color.a == u8::MAX).then_some((size, radii, shadow))
}

/// Whether drawing the shadow and then the node gives what a layer would: nothing fades the node, which
/// would let the shadow show through it.
pub(super) fn suits(body: &Body, context: &Context) -> bool {
    let Some((size, radii, shadow)) = parts_of(body) else { return false };
    let pixels = context.magnification() * context.pixels_per_unit;
    (0.5..=Scene::MAX_SIGMA).contains(&(shadow.blur * pixels))
        && shadow.offset.abs().cmple(Vec2::splat(Scene::MAX_SHADOW_OFFSET / pixels)).all()
        && radii.iter().all(|radius| radius / shadow.blur * TEXELS_PER_SIGMA <= MOST_RADIUS)
        && size.is_finite()
        && size.min_element() > 0.0
        && context.alpha == 1.0
        && context.variant.clip <= ClipMode::Clipped
        && context.variant.color != ColorMode::ColorFilter
        && body.blend == Blend::NORMAL
        && is_ordinary(body, context)
}

impl BoxShadows {
    #[inline]
    pub(super) fn holds(&self, node: u32) -> bool {
        self.by_node.contains_key(&node)
    }

    /// Frees a node's shadow, and returns its piece, which is still in the order.
    pub(super) fn take(
        &mut self,
        node: u32,
        storage: &mut Storage,
        textures: &mut Textures,
    ) -> Option<PieceId> {
        let (mut quads, key) = self.by_node.remove(&node)?;
        self.release(key, textures);
        quads.free(storage)
    }

    fn acquire(&mut self, caster: Caster, textures: &mut Textures) -> (CasterKey, TextureId) {
        let Caster { size: Vec2 { x, y }, radii: [a, b, c, d] } = caster;
        let key = [x, y, a, b, c, d].map(f32::to_bits);
        let add =
            || (caster.picture().map_or(TextureId::default(), |picture| textures.add(picture)), 0);
        let (texture, users) = self.textures.entry(key).or_insert_with(add);
        *users += 1;
        (key, *texture)
    }

    fn release(&mut self, key: CasterKey, textures: &mut Textures) {
        let Some((texture, users)) = self.textures.get_mut(&key) else { return };
        *users -= 1;
        if *users == 0 {
            textures.remove(*texture);
            self.textures.remove(&key);
        }
    }
}

/// Puts a node's shadow after the cursor if `is_wanted`, and otherwise takes any away.
pub(super) fn visit(
    walk: &mut Walk,
    node: u32,
    is_wanted: bool,
    context: &Context,
) -> Result<Summary, Fault> {
    let own = parts_of(&walk.parts.tree[node].body).filter(|_| is_wanted);
    let rect = own.map_or(Rect::NOTHING, |(size, _, shadow)| {
        Rect::from_size(size).inflated(3.5 * shadow.blur).translated(shadow.offset)
    });
    let shadows = &mut walk.flattener.layers.box_shadows;
    let textures = walk.parts.list.textures_mut();
    let Some(((size, radii, shadow), bounds)) = own.zip(context.shown(rect)) else {
        let piece = shadows.take(node, &mut walk.flattener.storage, textures);
        walk.remove_piece(piece);
        return Ok(Summary::blank(rect));
    };

    let density = TEXELS_PER_SIGMA / shadow.blur;
    let full = size * density;
    let radii = radii.map(|radius| radius * density);
    let border = (2.0 * MARGIN + radii.into_iter().fold(0.0, f32::max)).ceil();
    let caster = Caster { size: full.min(Vec2::splat(2.0 * (border - MARGIN) + 1.0)), radii };
    let is_sliced = full.cmpgt(caster.size);
    let (key, texture) = shadows.acquire(caster, textures);
    let mut quads = match shadows.by_node.remove(&node) {
        Some((quads, old_key)) => {
            shadows.release(old_key, textures);
            quads
        }
        None => PicturePiece::default(),
    };

    // The quads are in texels, and their state scales them.
    let Vec2 { x, y } = Vec2::select(is_sliced, Vec2::splat(border), Vec2::ZERO);
    let image = Image::new(texture)
        .with_nine_slice([x, y, x, y])
        .with_size(Vec2::select(is_sliced, full, full.ceil()) + 2.0 * MARGIN);
    let to_node = Affine2::from_scale_angle_translation(
        Vec2::splat(density.recip()),
        0.0,
        shadow.offset - MARGIN / density,
    );
    let state = State::in_perspective(
        &(*context.transform() * to_node.into()),
        1.0,
        context.clip,
        context.filter,
    );
    let look =
        Look { state, material: context.material(Some(texture), RenderState::default()), bounds };
    let outcome = quads.put(walk, node, look, |mesh, textures| {
        _ = mesh.push_image(&image, textures, None, shadow.color)
    });
    let piece = quads.piece;
    walk.flattener.layers.box_shadows.by_node.insert(node, (quads, key));
    outcome.map(|()| Summary::new(rect, piece))
}

impl Caster {
    /// White, with the blurred rectangle in its alpha. It is summed over thin strips, each of which has
    /// an exact blur.
    fn picture(self) -> Option<Texture> {
        let size = (self.size.ceil() + 2.0 * MARGIN).as_uvec2();
        let centers = |count: u32| (0..count).map(|texel| texel as f32 + 0.5 - MARGIN);
        let between = |[from, to]: [f32; 2], at: f32| {
            normal_share((to - at) / TEXELS_PER_SIGMA)
                - normal_share((from - at) / TEXELS_PER_SIGMA)
        };
        let strips = self.size.y.ceil() as usize * STRIPS_PER_TEXEL;
        let mut alphas = vec![0.0; size.element_product() as usize];
        for strip in 0..strips {
            let down = [strip, strip + 1].map(|edge| edge as f32 / strips as f32 * self.size.y);
            let across = self.ends_at(down[0].midpoint(down[1]));
            let profile = Vec::from_iter(centers(size.x).map(|x| between(across, x)));
            for (row, y) in alphas
                .chunks_mut(size.x as usize)
                .zip(centers(size.y))
                .filter(|(_, y)| (y - down[0]).abs() < 1.5 * MARGIN)
            {
                let weight = between(down, y);
                for (alpha, share) in row.iter_mut().zip(&profile) {
                    *alpha += weight * share;
                }
            }
        }
        let texels =
            alphas.into_iter().flat_map(|alpha: f32| [255, 255, 255, (255.0 * alpha + 0.5) as u8]);
        let texture = Texture::new(size.to_array(), TexelFormat::Color, texels.collect()).ok()?;
        Some(texture.with_sampling(Sampling::Linear).with_name("shadow"))
    }

    /// Where the rectangle begins and ends at a height.
    fn ends_at(self, y: f32) -> [f32; 2] {
        let inset = |radius: f32, from_edge: f32| {
            radius - (radius.powi(2) - (radius - from_edge).max(0.0).powi(2)).sqrt()
        };
        let [top_left, top_right, bottom_right, bottom_left] = self.radii;
        let up = self.size.y - y;
        [
            inset(top_left, y).max(inset(bottom_left, up)),
            self.size.x - inset(top_right, y).max(inset(bottom_right, up)),
        ]
    }
}

/// The share of a normal distribution under this many sigmas, to within 0.0002.
fn normal_share(sigmas: f32) -> f32 {
    (1.0 + (-1.5976 * sigmas - 0.070566 * sigmas.powi(3)).exp()).recip()
}
