//! The window and its events.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use quadrille::{
    Loader, View,
    ui::WinitInput,
    vulkan::{ContextBuilder, Windowed},
};
use winit::{
    application::ApplicationHandler,
    dpi::LogicalSize,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    keyboard::{Key, NamedKey},
    window::{Window, WindowId},
};

use super::{Show, stage::Stage};
use crate::{device_choice, output};

const WATCH_INTERVAL: Duration = Duration::from_millis(100);

static VALIDATION_MESSAGES: AtomicUsize = AtomicUsize::new(0);

#[derive(clap::Args)]
#[command(next_help_heading = "Window")]
pub(crate) struct WindowOptions {
    /// Close the window after this many frames.
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// Run under the Vulkan validation layer, and fail on any message.
    #[arg(long)]
    validate: bool,
}

impl WindowOptions {
    /// Shows what `load` makes until the window is closed. It is called again whenever a file that
    /// it asked the loader for changes.
    pub(crate) fn open(
        &self,
        title: &str,
        mut load: impl FnMut(&mut Loader) -> Result<Box<dyn Show>>,
    ) -> Result<()> {
        let stage = Stage::new(&mut load)?;
        let mut context = device_choice::context()?;
        if self.validate {
            context = context.validation(|message| {
                VALIDATION_MESSAGES.fetch_add(1, Ordering::Relaxed);
                output::notice(message);
            });
        }
        let events = EventLoop::new().ok().context("cannot open a window: there is no display")?;
        let mut viewer = Viewer {
            title,
            context,
            stage,
            input: WinitInput::new(),
            frames_left: self.frames,
            open: None,
            outcome: Ok(()),
        };
        events.run_app(&mut viewer)?;
        let messages = VALIDATION_MESSAGES.load(Ordering::Relaxed);
        ensure!(messages == 0, "the validation layer gave {messages} messages");
        viewer.outcome
    }
}

struct Viewer<'a> {
    title: &'a str,
    context: ContextBuilder,
    stage: Stage<'a>,
    input: WinitInput,
    frames_left: Option<u64>,
    open: Option<(Windowed, Arc<Window>)>,
    outcome: Result<()>,
}

impl Viewer<'_> {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let attributes = Window::default_attributes()
            .with_title(format!("{} - Quadrille", self.title))
            .with_inner_size(LogicalSize::<u32>::from(self.stage.show.size()));
        let window = Arc::new(events.create_window(attributes)?);
        self.open = Some((Windowed::new(window.clone(), self.context.clone())?, window));
        output::notice("keys: D colours each draw, S shows statistics, Escape closes");
        Ok(())
    }

    fn handle(&mut self, events: &ActiveEventLoop, event: WindowEvent) -> Result<()> {
        let (Some((renderer, window)), stage) = (&mut self.open, &mut self.stage) else {
            return Ok(());
        };
        let inputs = self.input.translate(&event, stage.view, window.inner_size());
        let mut is_taken = false;
        for &input in &inputs {
            is_taken |= stage.show.handle(input)?;
        }
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::RedrawRequested if self.frames_left == Some(0) => events.exit(),
            WindowEvent::RedrawRequested => {
                let (width, height) = window.inner_size().into();
                let view = View::new(width, height).with_scale(window.scale_factor() as f32);
                if width == 0 || height == 0 {
                    return Ok(());
                } else if stage.draw(renderer, view)? {
                    self.input.set_caret(window, stage.view, stage.show.caret());
                    self.frames_left = self.frames_left.map(|left| left - 1);
                    if !stage.show.is_animated() && self.frames_left.is_none() {
                        return Ok(());
                    }
                }
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if event.state.is_pressed() && !event.repeat && !is_taken =>
            {
                match event.logical_key.as_ref() {
                    Key::Character("d" | "D") => stage.shows_draws ^= true,
                    Key::Character("s" | "S") => stage.shows_statistics ^= true,
                    Key::Character(key) => stage.show.press_hotkey(key)?,
                    Key::Named(NamedKey::Escape) => events.exit(),
                    _ => {}
                }
            }
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {}
            _ if inputs.is_empty() => return Ok(()),
            _ => {}
        }
        window.request_redraw();
        Ok(())
    }

    fn stop_on_error(&mut self, events: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            self.open = None;
            events.exit();
        }
    }
}

impl ApplicationHandler for Viewer<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let outcome = self.open(events);
        self.stop_on_error(events, outcome);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let outcome = self.handle(events, event);
        self.stop_on_error(events, outcome);
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if let Some((_, window)) = &self.open
            && self.stage.follow_files()
        {
            window.request_redraw();
        }
        events.set_control_flow(ControlFlow::wait_duration(WATCH_INTERVAL));
    }

    /// The surface must go while the display is still connected.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.open = None;
    }
}
