//! The renderer inside a host's device, passes and frames in flight.

mod custom_shaders;
mod drivers;
mod faults;
mod lifetimes;
mod sharing;
mod shipped;
mod soak;
mod targets;
mod textures;
mod uploads;
mod views;
mod world;

use quadrille::{
    Clip, Color, ColorMatrix, DrawList, Image, Label, Loader, MaskMode, Node, NodeId, Scene,
    Texture, View,
    draw::{Picture, Sampling, TexelFormat},
};
use quadrille_tests::{Host, Result, Suite};

pub fn register(suite: &mut Suite) {
    custom_shaders::register(suite);
    drivers::register(suite);
    faults::register(suite);
    lifetimes::register(suite);
    sharing::register(suite);
    shipped::register(suite);
    soak::register(suite);
    targets::register(suite);
    textures::register(suite);
    uploads::register(suite);
    views::register(suite);
    world::register(suite);
}

const FONT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scenes/conformance/assets/packed.fnt");
const SIZE: [u32; 2] = [64, 48];
const VIEW: View = View::new(SIZE[0], SIZE[1]);

const RED: Color = Color::hex(0xff0000);
const GREEN: Color = Color::hex(0x00ff00);
const BLUE: Color = Color::hex(0x0000ff);
const MAGENTA: Color = Color::hex(0xff00ff);

/// A scene that fills [`VIEW`] and needs every kind of resource. Its edges lie between pixels.
struct Specimen {
    scene: Scene,
    /// It has the only mask outside a layer.
    masked: NodeId,
    blurred: NodeId,
}

impl Specimen {
    fn new() -> Result<Self> {
        let (mut scene, root) = (Scene::new(), NodeId::ROOT);
        let font = Loader::new().font(&mut scene, FONT)?;
        let ramp = texture([32, 32], |x, y| Color::rgba(8 * x as u8, 8 * y as u8, 200, 255))?;
        let alpha = texture([32, 32], |x, _| Color::rgba(0, 255 - 4 * x as u8, 0, 255))?;
        let split = scene.add_texture(ramp.clone().with_alpha_texture(alpha));
        let mipmapped = scene.add_texture(ramp.with_sampling(Sampling::Mipmapped));

        let clip = Clip::new([4.0, 4.0, 24.0, 24.0]).with_softness([8.0, 0.0, 0.0, 4.0]);
        scene.add(root, Node::image(split).with_clip(clip))?;
        let small =
            Node::image(Image::new(mipmapped).with_size([16.0; 2])).with_position([4.0, 28.0]);
        scene.add(root, small.with_filter(ColorMatrix::IDENTITY.invert()))?;
        let veil = Node::rect([24.0, 24.0]).with_color(Color::hex(0xff8020).with_alpha(160));
        let masked = scene.add(root, veil.with_position([36.0, 4.0]))?;
        scene.set_mask(masked, Node::rect([8.0; 2]).with_position([4.0; 2]), MaskMode::Outside)?;
        scene.add(root, Node::text(Label::new(font, "ATy")).with_position([24.0, 24.0]))?;
        let blurred = scene.add(root, Node::group().with_position([52.0, 34.0]).with_blur(1.5))?;
        let ring = scene.add(blurred, Node::rect([8.0; 2]).with_color(GREEN))?;
        scene.set_mask(ring, Node::rect([4.0; 2]).with_position([2.0; 2]), MaskMode::Outside)?;
        Ok(Self { scene, masked, blurred })
    }

    fn without_its_layer() -> Result<Scene> {
        let Self { mut scene, blurred, .. } = Self::new()?;
        scene.remove(blurred)?;
        Ok(scene)
    }
}

fn texture(size: [u32; 2], texel: impl FnMut(u32, u32) -> Color) -> Result<Texture> {
    Ok(Texture::new(size, TexelFormat::Color, Picture::from_fn(size, texel).as_rgba().to_vec())?)
}

/// The second opinion.
fn on_the_cpu(list: &DrawList) -> Result<Picture> {
    Ok(quadrille::cpu::render(list, Host::BACKGROUND)?)
}
