//! Draws into a window.

use std::{any::Any, ffi::CStr, fmt};

use ash::vk;
use quadrille_draw::{Color, DrawList};
use raw_window_handle::{HandleError, HasDisplayHandle, HasWindowHandle};

use super::{
    Context, ContextBuilder,
    commands::Commands,
    pass::Pass,
    swapchain::{Surface, Swapchain},
};
use crate::{
    Statistics,
    barrier::Use,
    error::{During, Error, Result},
};

/// A renderer with a device and a swapchain of its own, for tools. It waits for every frame, so a
/// game is better served by a [`Renderer`](crate::Renderer) in its own loop.
pub struct Windowed {
    commands: Commands,
    swapchain: Option<Swapchain>,
    pass: Option<Pass>,
    surface: Surface,
    context: Context,
    _window: Box<dyn Any>,
}

impl Windowed {
    /// A renderer for `window`, usually an `Arc` of winit's, on a device that can present to it.
    pub fn new(
        window: impl HasDisplayHandle + HasWindowHandle + 'static,
        builder: ContextBuilder,
    ) -> Result<Self> {
        let window = Box::new(window);
        let unusable = |error: HandleError| Error::Window { cause: error.to_string() };
        let display = window.display_handle().map_err(unusable)?.as_raw();
        let handle = window.window_handle().map_err(unusable)?.as_raw();
        let extensions =
            ash_window::enumerate_required_extensions(display).during("vkCreateInstance")?;
        // SAFETY: the names are static C strings. The fields are dropped in the order that each
        // contract asks for, after `drop` has waited for the device.
        unsafe {
            let extensions: Vec<_> = extensions.iter().map(|&name| CStr::from_ptr(name)).collect();
            let instance = builder.instance(&extensions)?;
            let surface = Surface::new(instance.clone(), display, handle)?;
            let presents = |device, family| surface.is_served_by(device, family);
            let context = builder.build_on(instance, &[ash::khr::swapchain::NAME], presents)?;
            let commands = Commands::new(&context)?;
            Ok(Self { commands, swapchain: None, pass: None, surface, context, _window: window })
        }
    }

    /// Draws `lists` in order over `background`, and shows the result. They share one colour space.
    ///
    /// `size` is the window's, in pixels. Returns false, having shown nothing, if the window has
    /// another size by now or has no area.
    pub fn present(
        &mut self,
        size: [u32; 2],
        lists: &[&DrawList],
        background: Color,
    ) -> Result<bool> {
        for view in lists.iter().map(|list| list.view().target_size()) {
            if view[0] > size[0] || view[1] > size[1] {
                return Err(Error::Window {
                    cause: format!("a view of {view:?} pixels overruns its {size:?}"),
                });
            }
        }
        self.context.wait_until_idle()?;
        let space = lists.first().map(|list| list.color_space()).unwrap_or_default();
        if let Some(old) = self.pass.take_if(|pass| pass.target.color_space() != space) {
            self.swapchain = None;
            self.commands.renderer.forget_target(&old.target);
        }
        self.swapchain.take_if(|swapchain| swapchain.size != size);
        let pass = match &self.pass {
            Some(pass) => pass,
            None => {
                // SAFETY: the device was chosen for the surface.
                let format = unsafe { self.surface.format(&self.context, space) }?;
                self.pass.insert(Pass::new(&self.context, format, Use::PRESENTED)?)
            }
        };
        if self.swapchain.is_none() {
            // SAFETY: the pass was made for the surface, and the fields are in the order asked for.
            self.swapchain = unsafe { Swapchain::new(&self.context, &self.surface, pass, size) }?;
        }
        let Some(swapchain) = &mut self.swapchain else { return Ok(false) };

        // SAFETY: the device is idle, the views fit, and a swapchain that fails is not used again.
        let shown = unsafe {
            swapchain.acquire(&self.context).and_then(|image| {
                let framebuffer = &swapchain.framebuffers[image as usize];
                self.commands.record(&self.context, (pass, framebuffer), lists, background)?;
                self.commands.run(&mut self.context)?;
                swapchain.present(&mut self.context, image)
            })
        };
        if shown.is_err() {
            self.context.wait_until_idle()?;
            self.swapchain = None;
        }
        match shown {
            Err(Error::Vulkan { result: vk::Result::ERROR_OUT_OF_DATE_KHR, .. }) => Ok(false),
            other => other.map(|()| true),
        }
    }

    /// As [`Renderer::set_shader`](crate::Renderer::set_shader).
    #[cfg(feature = "custom-shaders")]
    pub fn set_shader(&mut self, name: &str, source: quadrille_shader::ShaderSource) -> Result<()> {
        self.commands.renderer.set_shader(name, source)
    }

    /// The work of the last frame.
    pub fn statistics(&self) -> Statistics {
        self.commands.renderer.statistics()
    }

    /// The device, queue and allocator.
    pub fn context(&self) -> &Context {
        &self.context
    }
}

impl Drop for Windowed {
    fn drop(&mut self) {
        // A lost device has no work left to wait for.
        let _ = self.context.wait_until_idle();
    }
}

impl fmt::Debug for Windowed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Windowed").field(&self.context).finish()
    }
}
