//! Collects the tests, and decides what a missing driver means.

use std::{any::type_name_of_val, fmt, process::ExitCode, sync::Arc};

use libtest_mimic::{Arguments, Completion, Trial};
use quadrille::vulkan::Error;

use crate::{Canvas, Gpu, Result};

/// The error of a test that cannot run here. It is reported as ignored, with this reason, or as a
/// failure under `QUADRILLE_REQUIRE_ALL=1`.
#[derive(Debug)]
pub struct Unavailable(pub String);

/// The tests of one binary. Those that are functions take the function's path as their name.
#[derive(Default)]
pub struct Suite {
    trials: Vec<Trial>,
}

impl Suite {
    /// Adds a test that runs once on the CPU renderer and once on Vulkan.
    pub fn twins(&mut self, test: impl Fn(&mut Canvas) -> Result + Send + Sync + 'static) {
        self.twins_named(name_of(&test), test);
    }

    /// [`Suite::twins`] for a row of a table. Name it `module::row`.
    pub fn twins_named(
        &mut self,
        name: &str,
        test: impl Fn(&mut Canvas) -> Result + Send + Sync + 'static,
    ) {
        let test = Arc::new(test);
        let twin = test.clone();
        self.plain_named(&format!("cpu::{name}"), move || test(&mut Canvas::Cpu));
        self.vulkan_named(name, move |gpu| twin(&mut gpu.canvas()?));
    }

    /// Adds a test that runs on Vulkan alone. Any message of the validation layer fails it.
    pub fn vulkan(&mut self, test: impl FnOnce(&Gpu) -> Result + Send + 'static) {
        self.vulkan_named(name_of(&test), test);
    }

    /// [`Suite::vulkan`] for a row of a table.
    pub fn vulkan_named(&mut self, name: &str, test: impl FnOnce(&Gpu) -> Result + Send + 'static) {
        self.plain_named(&format!("vulkan::{name}"), || Gpu::validate(test));
    }

    /// Adds a test that needs no backend.
    pub fn plain(&mut self, test: impl FnOnce() -> Result + Send + 'static) {
        self.plain_named(name_of(&test), test);
    }

    /// [`Suite::plain`] for a row of a table.
    pub fn plain_named(&mut self, name: &str, test: impl FnOnce() -> Result + Send + 'static) {
        self.trials.push(Trial::ignorable_test(name, || match test() {
            Ok(()) => Ok(Completion::Completed),
            Err(error) if is_unavailable(&error) && !requires_all() => {
                Ok(Completion::ignored_with(error))
            }
            Err(error) => Err(format!("{error:#}").into()),
        }));
    }

    /// Runs the tests that the command line selects.
    pub fn run(self) -> ExitCode {
        libtest_mimic::run(&Arguments::from_args(), self.trials).exit_code()
    }
}

/// A function's path, without its crate.
fn name_of<F>(function: &F) -> &'static str {
    let path = type_name_of_val(function);
    path.split_once("::").map_or(path, |(_, rest)| rest)
}

fn is_unavailable(error: &anyhow::Error) -> bool {
    error.is::<Unavailable>()
        || matches!(error.downcast_ref(), Some(Error::NoDriver { .. } | Error::NoValidationLayer))
}

fn requires_all() -> bool {
    std::env::var_os("QUADRILLE_REQUIRE_ALL").is_some_and(|value| value == "1")
}

impl fmt::Display for Unavailable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Unavailable {}
