//! Devices under the validation layer. Each test makes its own, so a message names its cause.

use std::sync::{Arc, Mutex};

use anyhow::ensure;
use quadrille::vulkan::{Context, ContextBuilder, Headless};

use crate::{Canvas, Result};

/// Makes a test's devices, and gathers what the validation layer says about them.
#[derive(Default)]
pub struct Gpu {
    messages: Arc<Mutex<Vec<String>>>,
}

impl Gpu {
    /// Runs `test`, and fails on any message, up to the destruction of its last device.
    pub fn validate(test: impl FnOnce(&Self) -> Result) -> Result {
        let gpu = Self::default();
        let outcome = test(&gpu);
        let messages = gpu.take_messages();
        let first = messages[..messages.len().min(5)].join("\n\n");
        ensure!(messages.is_empty(), "{} validation messages:\n\n{first}", messages.len());
        outcome
    }

    /// For a new device whose messages count against this test.
    pub fn context(&self) -> ContextBuilder {
        let messages = self.messages.clone();
        Context::builder().validation(move |message| messages.lock().unwrap().push(message.into()))
    }

    /// The Vulkan backend, on a new device.
    pub fn canvas(&self) -> Result<Canvas> {
        Ok(Canvas::Vulkan(Box::new(Headless::with_context(self.context().build()?)?)))
    }

    /// The messages so far, which then no longer fail the test.
    pub fn take_messages(&self) -> Vec<String> {
        std::mem::take(&mut self.messages.lock().unwrap())
    }
}

impl Drop for Gpu {
    /// Messages are left only after a panic, which they may explain.
    fn drop(&mut self) {
        self.take_messages().iter().take(5).for_each(|message| eprintln!("{message}\n"));
    }
}
