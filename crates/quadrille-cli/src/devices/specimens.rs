//! The scenes of `quadrille devices --check`.

use anyhow::Result;
use quadrille::{
    BackdropBlur, Clip, Color, ColorMatrix, DropShadow, FontId, Image, Label, MaskMode, Node,
    NodeId, Scene, Shape, Texture, TextureId,
    draw::{
        Blend, ClipMode, ColorMode, ColorSpace, GlyphMode, Picture, Sampling, Shader,
        TextureRegion, Variant,
    },
    scene::PageContent,
};

use crate::embedded;

pub(super) const SIZE: [u32; 2] = [96, 64];
const AREA: [f32; 4] = [8.0, 6.0, 64.0, 44.0];

/// One scene, whose one subtree is replaced for each specimen.
pub(super) struct Specimens {
    pub(super) scene: Scene,
    shown: Option<NodeId>,
    picture: TextureId,
    /// With an alpha texture, plainly filtered and resampled.
    combined: [TextureId; 2],
    font: FontId,
    distance_font: FontId,
}

/// What is drawn besides each set of keywords.
#[derive(Clone, Copy, Debug)]
pub(super) enum Feature {
    NestedMasks,
    BlendModes,
    LinearColor,
    Perspective,
    Shapes,
    TextureUpdate,
    Blur,
    DropShadow,
    FrostedGlass,
}

impl Feature {
    pub(super) const ALL: [Self; 9] = [
        Self::NestedMasks,
        Self::BlendModes,
        Self::LinearColor,
        Self::Perspective,
        Self::Shapes,
        Self::TextureUpdate,
        Self::Blur,
        Self::DropShadow,
        Self::FrostedGlass,
    ];
}

impl Specimens {
    pub(super) fn new() -> Result<Self> {
        let (mut scene, mut loader) = (Scene::new(), embedded::loader());
        let rings = Texture::try_from(Picture::from_fn([256, 256], |x, y| {
            let alpha = (400.0 - 3.0 * (x as f32 - 128.0).hypot(y as f32 - 128.0)) as u8;
            Color::rgba(x as u8, y as u8, if (x / 12 + y / 12) % 2 == 0 { 40 } else { 220 }, alpha)
        }))?;
        let ramp = Texture::try_from(Picture::from_fn([64, 64], |x, _| {
            Color::rgb(0, 255 - 3 * x as u8, 0)
        }))?;
        let combined = [Sampling::Linear, Sampling::Smooth].map(|sampling| {
            scene
                .add_texture(rings.clone().with_alpha_texture(ramp.clone()).with_sampling(sampling))
        });
        let distances =
            loader.bitmap_font(embedded::FONT)?.with_content(PageContent::Distance { range: 2.0 });
        let (font, distance_font) =
            (loader.font(&mut scene, embedded::FONT)?, scene.add_font(distances)?);
        Ok(Self {
            picture: scene.add_texture(rings),
            scene,
            shown: None,
            combined,
            font,
            distance_font,
        })
    }

    /// Shows a node that is drawn with exactly these keywords.
    pub(super) fn show_variant(&mut self, variant: Variant) -> Result<()> {
        let label = |font| Label::new(font, "Quad 勇者\n#12 Wg@");
        let mut node = match variant.shader {
            Shader::Text(GlyphMode::NguiChannels) => {
                Node::text(label(self.font).with_ngui_encoding(true))
            }
            Shader::Text(GlyphMode::Rich) => Node::text(label(self.distance_font)),
            Shader::Text(_) => Node::text(label(self.font)),
            Shader::CombinedImage => {
                image(self.combined[usize::from(variant.resampled)], variant.resampled)
            }
            _ => image(self.picture, variant.resampled),
        };
        node = match variant.color {
            ColorMode::Grayed => node.with_grayed(true),
            ColorMode::ColorFilter => node.with_filter(ColorMatrix::IDENTITY.invert()),
            _ => node,
        };
        let soft = Clip::new(AREA).with_softness([12.0, 0.0, 6.0, 8.0]);
        node = match variant.clip {
            ClipMode::NotClipped => node,
            ClipMode::Clipped => node.with_clip(Clip::new(AREA)),
            _ => node.with_clip(if variant.clip_chain { soft.with_radii(14.0) } else { soft }),
        };
        let node = node.with_alpha_clip(variant.clip == ClipMode::AlphaMask);
        self.show(node.with_color(Color::hex(0xffe0a0)).with_position([4.0, 2.0])).map(drop)
    }

    pub(super) fn show_feature(&mut self, feature: Feature) -> Result<()> {
        let group = self.show(Node::group())?;
        let (scene, picture) = (&mut self.scene, image(self.picture, true));
        match feature {
            Feature::NestedMasks => {
                let inner = scene.add(group, picture)?;
                scene.set_mask(
                    group,
                    Node::rect([48.0, 40.0]).with_position([6.0, 6.0]),
                    MaskMode::Inside,
                )?;
                scene.set_mask(
                    inner,
                    Node::rect([16.0, 16.0]).with_position([20.0; 2]),
                    MaskMode::Outside,
                )?;
            }
            Feature::BlendModes => {
                use Blend as B;
                let modes = [
                    B::NONE,
                    B::ADD,
                    B::MULTIPLY,
                    B::SCREEN,
                    B::ERASE,
                    B::MASK,
                    B::BELOW,
                    B::OFF,
                    B::PREMULTIPLIED,
                ];
                for (index, blend) in (0_u8..).zip(modes) {
                    let place = [index % 3 * 32, index / 3 * 21].map(f32::from);
                    let small = Node::image(Image::new(self.picture).with_size([32.0, 20.0]));
                    scene
                        .add(group, small.with_position(place).with_blend(blend).with_alpha(0.8))?;
                }
            }
            Feature::LinearColor => {
                scene.set_color_space(ColorSpace::Linear);
                scene.add(group, picture)?;
                scene.add(group, Node::text(Label::new(self.font, "Light")))?;
            }
            Feature::Perspective => {
                scene.add(
                    group,
                    picture.with_pivot([32.0; 2]).with_tilt([20.0, 40.0]).with_perspective(150.0),
                )?;
            }
            Feature::Shapes => {
                scene.add(
                    group,
                    Node::shape(Shape::rounded_rect([70.0, 40.0], 12.0)).with_position([9.0; 2]),
                )?;
            }
            Feature::Blur => _ = scene.add(group, picture.with_blur(7.0).with_alpha(0.8))?,
            Feature::DropShadow => {
                let shadow = DropShadow::new([9.0, 3.0], 2.0, Color::BLACK);
                scene.add(group, picture.with_drop_shadow(shadow))?;
            }
            Feature::FrostedGlass => {
                scene.add(group, picture)?;
                scene.add(group, Node::group().with_backdrop_blur(BackdropBlur::new(AREA, 4.0)))?;
            }
            Feature::TextureUpdate => {
                let region = TextureRegion { page: 0, origin: [96, 64], size: [64, 32] };
                scene.update_texture(self.picture, region, &[0, 255, 0, 255].repeat(64 * 32))?;
                scene.add(group, picture)?;
            }
        }
        Ok(())
    }

    fn show(&mut self, node: Node) -> Result<NodeId> {
        self.shown.take().map(|old| self.scene.remove(old)).transpose()?;
        self.scene.set_color_space(ColorSpace::Gamma);
        Ok(*self.shown.insert(self.scene.add(NodeId::ROOT, node)?))
    }
}

fn image(texture: TextureId, is_small: bool) -> Node {
    let region = if is_small { [0.0, 0.0, 256.0, 256.0] } else { [20.0, 20.0, 48.0, 48.0] };
    Node::image(Image::new(texture).with_region(region).with_size([64.0, 64.0]))
}
