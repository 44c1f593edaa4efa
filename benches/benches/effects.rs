//! Times blurs against a plain fill of the screen, and fading labels against opaque ones.

#![expect(clippy::print_stdout, reason = "a benchmark is a program")]
#![expect(unsafe_code, reason = "it is a Vulkan host")]

use std::time::Duration;

use anyhow::Result;
use quadrille::{
    BackdropBlur, Color, Label, LayoutOptions, Node, NodeId, Scene,
    text::OutlineFace,
    vulkan::{Context, Renderer, Statistics},
};
use quadrille_benches::{measure::median, race::Host, screen::VIEW};

const WARM_UP: usize = 20;
const FRAMES: usize = 60;
const LABELS: usize = 200;

/// The median times of a frame, and the work of the last.
struct Timing {
    cpu: Duration,
    fence: Duration,
    work: Statistics,
}

fn time(
    host: &mut Host,
    scene: &mut Scene,
    mut step: impl FnMut(&mut Scene, usize) -> Result<()>,
) -> Result<Timing> {
    let (vulkan, mut costs) = (host.context(), Vec::new());
    // SAFETY: the host waits for each frame, and outlives the renderer.
    let mut renderer =
        unsafe { Renderer::new(vulkan.instance(), vulkan.physical_device(), vulkan.device()) }?;
    for index in 0..WARM_UP + FRAMES {
        costs.push(host.frame(|frame| {
            step(scene, index)?;
            // SAFETY: the host has waited for every earlier frame, and submits this one once.
            unsafe {
                renderer.retire(frame.number - 1);
                let prepared = renderer.prepare(frame.cmd, frame.number, scene.build(VIEW)?)?;
                let target = frame.begin_pass();
                Ok(renderer.draw(frame.cmd, &target, &prepared)?)
            }
        })?);
    }
    let costs = || costs[WARM_UP..].iter();
    Ok(Timing {
        cpu: median(costs().map(|cost| cost.cpu)),
        fence: median(costs().map(|cost| cost.fence)),
        work: renderer.statistics(),
    })
}

fn blurs(host: &mut Host) -> Result<()> {
    let mut fence = |fill: fn(Node, f32) -> [Node; 2], sigma: f32| -> Result<Duration> {
        let mut scene = Scene::new();
        let [fill, over] = fill(Node::rect(VIEW.bounds().size()), sigma);
        let (fill, _) = (scene.add(NodeId::ROOT, fill)?, scene.add(NodeId::ROOT, over)?);
        let recolor = |scene: &mut Scene, index: usize| {
            Ok(scene.set_color(fill, Color::rgb(index as u8, 90, 200))?)
        };
        Ok(time(host, &mut scene, recolor)?.fence)
    };
    let fill = fence(|fill, _| [fill, Node::group()], 0.0)?;
    let layer = fence(|fill, _| [fill.with_layer(true), Node::group()], 0.0)?;
    println!(
        "a fill takes {fill:.1?} to the fence, and as a layer {:.1} fills",
        layer.div_duration_f64(fill)
    );
    println!("in fills: sigma  blurred layer  its blur alone  fill under glass");
    for sigma in [4.0, 16.0, 64.0] {
        let blurred = fence(|fill, sigma| [fill.with_blur(sigma), Node::group()], sigma)?;
        let glass = fence(
            |fill, sigma| {
                [fill, Node::group().with_backdrop_blur(BackdropBlur::new(VIEW.bounds(), sigma))]
            },
            sigma,
        )?;
        let [whole, alone, glass] =
            [blurred, blurred.saturating_sub(layer), glass].map(|time| time.div_duration_f64(fill));
        println!("{sigma:>15}{whole:>15.1}{alone:>16.1}{glass:>18.1}");
    }
    Ok(())
}

/// Damage numbers that rise by a pixel in each frame, and are replaced after 50.
fn labels(host: &mut Host) -> Result<()> {
    for (name, least_alpha) in [("opaque", 1.0), ("fading", 0.0)] {
        let mut scene = Scene::new();
        let font = scene
            .add_outline_font(OutlineFace::new(epaint_default_fonts::UBUNTU_LIGHT.to_vec(), 0)?);
        let label = Label::new(font, "0")
            .with_layout(LayoutOptions::default().with_size(24.0))
            .with_outline(2.0, Color::BLACK);
        let nodes = (0..LABELS)
            .map(|_| scene.add(NodeId::ROOT, Node::text(label.clone())))
            .collect::<Result<Vec<_>, _>>()?;
        let Timing { cpu, fence, work } = time(host, &mut scene, |scene, frame| {
            for (index, &node) in nodes.iter().enumerate() {
                let age = (frame + index) % 50;
                if age == 0 || frame == 0 {
                    scene.set_text(node, &(1000 + 37 * index + frame).to_string())?;
                }
                scene.set_position(
                    node,
                    [index % 20 * 90, 80 + index / 20 * 100 - age].map(|at| at as f32),
                )?;
                scene.set_alpha(node, (0.99 - age as f32 / 55.0).max(least_alpha))?;
            }
            Ok(())
        })?;
        let Statistics { layer_passes, layer_draws, draws, .. } = work;
        println!(
            "{LABELS} {name} labels: {cpu:.0?}, {fence:.1?} to the fence, {layer_passes} passes, {} draws",
            layer_draws + draws
        );
    }
    Ok(())
}

fn main() -> Result<()> {
    let mut host = Host::new(Context::new()?)?;
    println!("on {}", host.context().info().name);
    blurs(&mut host)?;
    labels(&mut host)
}
