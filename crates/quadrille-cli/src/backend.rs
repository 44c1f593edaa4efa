//! Turns a draw list into a picture, on Vulkan or on the CPU.

use anyhow::{Result, bail};
use quadrille::draw::{Color, DrawList, Picture};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Kind {
    Vulkan,
    Cpu,
}

#[derive(clap::Args)]
pub(crate) struct BackendChoice {
    /// What draws the picture [default: vulkan, or cpu where there is no driver].
    #[arg(long)]
    backend: Option<Kind>,
}

impl BackendChoice {
    /// A backend that was named and cannot start is an error.
    pub(crate) fn start(&self) -> Result<Backend> {
        match self.backend {
            Some(Kind::Vulkan) => bail!("the Vulkan backend is not built in"),
            _ => Ok(Backend::Cpu),
        }
    }
}

pub(crate) enum Backend {
    Cpu,
}

impl Backend {
    /// As `--backend` spells it.
    pub(crate) fn name(&self) -> &'static str {
        "cpu"
    }

    pub(crate) fn device(&self) -> &str {
        "the CPU renderer"
    }

    pub(crate) fn render(&mut self, list: &DrawList, background: Color) -> Result<Picture> {
        Ok(quadrille::cpu::render(list, background)?)
    }
}
