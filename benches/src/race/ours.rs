//! Quadrille, driven as a game would drive it.

use anyhow::Result;
use quadrille::{Label, Node, NodeId, Scene, vulkan::Renderer};

use super::{Contender, Form, Frame, Host, Work};
use crate::{
    Nodes, Workload,
    art::Art,
    screen::{Screen, VIEW},
};

/// A scene and the renderer that draws it.
pub struct Ours {
    scene: Scene,
    art: Art,
    /// None until a frame has added the screen to the scene.
    nodes: Option<Nodes>,
    is_cold: bool,
    renderer: Renderer,
}

impl Ours {
    /// A renderer on the host's device.
    ///
    /// # Safety
    /// It is dropped before `host`, and is given the frames of no other.
    pub unsafe fn new(host: &Host) -> Result<Self> {
        let ((scene, art), vulkan) = (Art::in_new_scene()?, host.context());
        // SAFETY: the host waits for each frame, and outlives the renderer.
        let renderer =
            unsafe { Renderer::new(vulkan.instance(), vulkan.physical_device(), vulkan.device()) }?;
        Ok(Self { scene, art, nodes: None, is_cold: false, renderer })
    }

    fn start_over(&mut self) -> Result<()> {
        (self.scene, self.art) = Art::in_new_scene()?;
        self.nodes = None;
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame) -> Result<()> {
        let list = self.scene.build(VIEW)?;
        // SAFETY: the host has waited for every earlier frame, and submits this one once.
        unsafe {
            self.renderer.retire(frame.number - 1);
            let prepared = self.renderer.prepare(frame.cmd, frame.number, list)?;
            let target = frame.begin_pass();
            Ok(self.renderer.draw(frame.cmd, &target, &prepared)?)
        }
    }
}

impl Contender for Ours {
    fn name(&self) -> &'static str {
        "Quadrille"
    }

    fn forms(&self, _: Workload) -> &'static [Form] {
        &[Form::Natural]
    }

    fn load(&mut self, workload: Workload, _: &Screen) -> Result<()> {
        self.is_cold = workload == Workload::InventoryCold;
        self.start_over()
    }

    /// A cold frame begins with a new scene. One small frame puts its textures on the device.
    fn rewind(&mut self, host: &mut Host) -> Result<()> {
        if self.is_cold {
            self.start_over()?;
            let sample = self.scene.add(NodeId::ROOT, Node::group())?;
            let label = Node::text(Label::new(self.art.font, "0"));
            for node in self.art.atlases.map(Node::image).into_iter().chain([label]) {
                self.scene.add(sample, node)?;
            }
            host.frame(|frame| self.draw(frame))?;
            self.scene.remove(sample)?;
        }
        Ok(())
    }

    fn record(&mut self, screen: &Screen, _: Form, frame: &mut Frame) -> Result<()> {
        match &mut self.nodes {
            Some(nodes) => nodes.update(&mut self.scene, &self.art, screen)?,
            None => self.nodes = Some(Nodes::add(&mut self.scene, &self.art, screen)?),
        }
        self.draw(frame)
    }

    fn work(&self) -> Work {
        let statistics = self.renderer.statistics();
        Work { draws: statistics.draws as usize, bytes: statistics.bytes_uploaded }
    }
}
