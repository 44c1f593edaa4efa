//! A small engine with its own device, swapchain and 3D pass, and Quadrille in its frame.
//!
//! `cargo run --example host_engine [-- --frames N] [--validate]`
//!
//! Every line that the integration takes is in `engine.rs`, marked `QUADRILLE`. `hud.rs` and `pause.rs`
//! are the game's UI, and the other files would be there without it.
#![expect(unsafe_code, reason = "a host calls Vulkan")]

mod cube;
mod engine;
mod gpu;
mod hud;
mod pause;
mod swapchain;

use std::time::Instant;

use anyhow::Result;
use clap::Parser;
use winit::{
    application::ApplicationHandler,
    dpi::LogicalSize,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, EventLoop},
    keyboard::NamedKey,
    window::{Window, WindowId},
};

use crate::{engine::Engine, hud::Hud};

#[derive(Parser)]
struct Options {
    /// Exit after this many frames.
    #[arg(long)]
    frames: Option<u64>,
    /// Enable the validation layer, which prints its messages.
    #[arg(long)]
    validate: bool,
}

struct Game {
    options: Options,
    hud: Hud,
    start: Instant,
    running: Option<(Engine, Window)>,
    outcome: Result<()>,
}

fn main() -> Result<()> {
    let (options, hud) = (Options::parse(), Hud::new()?);
    let mut game = Game { options, hud, start: Instant::now(), running: None, outcome: Ok(()) };
    EventLoop::new()?.run_app(&mut game)?;
    game.outcome
}

impl Game {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let attributes = Window::default_attributes().with_title("host_engine");
        let window =
            events.create_window(attributes.with_inner_size(LogicalSize::new(960, 540)))?;
        // SAFETY: the pair drops the engine before the window.
        self.running = Some((unsafe { Engine::new(&window, self.options.validate) }?, window));
        Ok(())
    }

    fn handle(&mut self, events: &ActiveEventLoop, event: WindowEvent) -> Result<()> {
        let Some((engine, window)) = &mut self.running else { return Ok(()) };
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::KeyboardInput { event, .. } if event.logical_key == NamedKey::Escape => {
                events.exit()
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if event.state.is_pressed() && !event.repeat && event.logical_key == "p" =>
            {
                self.hud.menu.toggle(self.start.elapsed().as_secs_f32());
            }
            WindowEvent::CursorMoved { position, .. } => self.hud.point_at(position.into())?,
            WindowEvent::RedrawRequested if Some(engine.frames()) == self.options.frames => {
                events.exit();
            }
            WindowEvent::RedrawRequested => {
                engine.draw(window, &mut self.hud, self.start.elapsed().as_secs_f32())?;
                window.request_redraw();
            }
            _ => {}
        }
        Ok(())
    }

    fn stop_on_error(&mut self, events: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            (self.outcome, self.running) = (outcome, None);
            events.exit();
        }
    }
}

impl ApplicationHandler for Game {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let outcome = self.open(events);
        self.stop_on_error(events, outcome);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let outcome = self.handle(events, event);
        self.stop_on_error(events, outcome);
    }

    #[expect(clippy::print_stdout, reason = "an example reports what it did")]
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some((engine, _window)) = &self.running {
            println!("{} frames; the last: {:?}", engine.frames(), engine.ui_statistics());
        }
        self.running = None;
    }
}
