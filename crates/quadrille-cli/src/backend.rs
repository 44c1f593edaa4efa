//! Turns a draw list into a picture, on Vulkan or on the CPU.

use anyhow::{Context, Result};
use quadrille::{
    draw::{Color, Compression, DrawList, Picture},
    vulkan::{Error, Headless},
};

use crate::{device_choice, output};

const ADVICE: &str = if cfg!(target_os = "macos") {
    "Install MoltenVK, which comes with the Vulkan SDK."
} else if cfg!(windows) {
    "Install your GPU's driver."
} else {
    "Install your GPU's driver, or mesa-vulkan-drivers."
};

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
        if self.backend == Some(Kind::Cpu) {
            return Ok(Backend::Cpu);
        }
        match device_choice::context()?.build().and_then(Headless::with_context) {
            Ok(headless) => Ok(Backend::Vulkan(Box::new(headless))),
            Err(Error::NoDriver { .. }) if self.backend.is_none() => {
                output::notice(format_args!("No Vulkan driver, so drawing on the CPU. {ADVICE}"));
                Ok(Backend::Cpu)
            }
            Err(error) => Err(error).context("Vulkan cannot start (--backend cpu needs no driver)"),
        }
    }
}

pub(crate) enum Backend {
    Vulkan(Box<Headless>),
    Cpu,
}

impl Backend {
    /// As `--backend` spells it.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Vulkan(_) => "vulkan",
            Self::Cpu => "cpu",
        }
    }

    pub(crate) fn device(&self) -> &str {
        match self {
            Self::Vulkan(headless) => &headless.context().info().name,
            Self::Cpu => "the CPU renderer",
        }
    }

    /// The compressed formats that it draws.
    pub(crate) fn compression(&self) -> Vec<Compression> {
        match self {
            Self::Vulkan(headless) => headless.context().info().compression.clone(),
            Self::Cpu => Vec::new(),
        }
    }

    pub(crate) fn render(&mut self, list: &DrawList, background: Color) -> Result<Picture> {
        Ok(match self {
            Self::Vulkan(headless) => headless.render(list, background)?,
            Self::Cpu => quadrille::cpu::render(list, background)?,
        })
    }
}
