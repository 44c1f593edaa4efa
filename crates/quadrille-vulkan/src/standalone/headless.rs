//! Draws into a picture in memory.

use std::{fmt, time::Duration};

use ash::vk;
use gpu_allocator::MemoryLocation;
use quadrille_draw::{Color, ColorSpace, DrawList, Picture, TextureRegion};

use super::{
    Context,
    commands::Commands,
    pass::{Framebuffer, Pass},
};
use crate::{
    Statistics,
    barrier::{self, Use},
    error::Result,
    memory::{Buffer, Image, Shape},
    uploads::image_copy,
};

/// A renderer with a device of its own, that reads its pictures back.
///
/// ```no_run
/// use quadrille_vulkan::draw::{Color, DrawList, Material, Quad, View};
///
/// let mut list = DrawList::new(View::new(640, 360));
/// list.push(Material::default(), Quad::solid([16.0, 16.0, 200.0, 12.0], Color::WHITE));
///
/// let mut headless = quadrille_vulkan::Headless::new()?;
/// let picture = headless.render(&list, Color::BLACK)?;
/// println!("{} draws on {}", headless.statistics().draws, headless.context().info().name);
/// # Ok::<(), quadrille_vulkan::Error>(())
/// ```
pub struct Headless {
    commands: Commands,
    offscreen: Option<Offscreen>,
    gamma: Pass,
    linear: Pass,
    context: Context,
}

struct Offscreen {
    framebuffer: Framebuffer,
    color: Image,
    read_back: Buffer,
    space: ColorSpace,
}

impl Headless {
    /// A renderer on the best device.
    pub fn new() -> Result<Self> {
        Self::with_context(Context::new()?)
    }

    /// A renderer on a chosen device, or with validation.
    pub fn with_context(context: Context) -> Result<Self> {
        let gamma = Pass::new(&context, vk::Format::R8G8B8A8_UNORM, Use::COPY_FROM)?;
        let linear = Pass::new(&context, vk::Format::R8G8B8A8_SRGB, Use::COPY_FROM)?;
        // SAFETY: `drop` waits for the device, and the context is the last field.
        let commands = unsafe { Commands::new(&context) }?;
        Ok(Self { commands, offscreen: None, gamma, linear, context })
    }

    /// Draws `list` over `background`, into the smallest picture that holds its view, and waits.
    pub fn render(&mut self, list: &DrawList, background: Color) -> Result<Picture> {
        let (size, space) = (list.view().target_size(), list.color_space());
        if size.contains(&0) {
            return Ok(Picture::from_fn(size, |_, _| background));
        }
        self.context.wait_until_idle()?;
        let pass = if space == ColorSpace::Linear { &self.linear } else { &self.gamma };
        let kept =
            self.offscreen.take().filter(|old| (old.framebuffer.size, old.space) == (size, space));
        let offscreen = self.offscreen.insert(match kept {
            Some(kept) => kept,
            None => Offscreen::new(&self.context, pass, size)?,
        });
        // SAFETY: the device is idle, the framebuffer was made for this pass and this view, and it
        // is kept until the next wait.
        unsafe {
            self.commands.record(
                &self.context,
                (pass, &offscreen.framebuffer),
                &[list],
                background,
            )?;
            offscreen.copy_back(self.context.device(), self.commands.cmd);
            self.commands.run(&mut self.context)?;
        }
        Ok(Picture::from_target(size, space, offscreen.read_back.mapped()?.as_chunks().0))
    }

    /// As [`Renderer::set_shader`](crate::Renderer::set_shader).
    #[cfg(feature = "custom-shaders")]
    pub fn set_shader(&mut self, name: &str, source: quadrille_shader::ShaderSource) -> Result<()> {
        self.commands.renderer.set_shader(name, source)
    }

    /// The work of the last picture.
    pub fn statistics(&self) -> Statistics {
        self.commands.renderer.statistics()
    }

    /// How long the device took for the last picture's uploads and draws, if it has timestamps.
    pub fn device_time(&self) -> Option<Duration> {
        self.commands.device_time
    }

    /// The device, queue and allocator.
    pub fn context(&self) -> &Context {
        &self.context
    }
}

impl Offscreen {
    fn new(context: &Context, pass: &Pass, size: [u32; 2]) -> Result<Self> {
        let gpu = &context.gpu;
        let format = pass.target.pass.color;
        let usage = vk::ImageUsageFlags::COLOR_ATTACHMENT | vk::ImageUsageFlags::TRANSFER_SRC;
        let color = Image::new(gpu, "quadrille picture", Shape::flat(size), format, usage)?;
        let bytes = 4 * u64::from(size[0]) * u64::from(size[1]);
        let usage = vk::BufferUsageFlags::TRANSFER_DST;
        Ok(Self {
            // SAFETY: the image was made for this, and is dropped after the framebuffer.
            framebuffer: unsafe { pass.framebuffer(gpu, color.handle(), size) }?,
            // gpu-allocator gives only coherent memory for this, so reads need no invalidation.
            read_back: Buffer::new(
                gpu,
                "quadrille read-back",
                bytes,
                usage,
                MemoryLocation::GpuToCpu,
            )?,
            space: pass.target.color_space(),
            color,
        })
    }

    /// # Safety
    /// `cmd` is recording, just after the pass.
    unsafe fn copy_back(&self, device: &ash::Device, cmd: vk::CommandBuffer) {
        let all = TextureRegion { page: 0, origin: [0, 0], size: self.framebuffer.size };
        let (image, buffer) = (self.color.handle(), self.read_back.handle());
        let layout = Use::COPY_FROM.layout;
        // SAFETY: the pass left the image ready to be copied, and the buffer holds all of it.
        unsafe {
            device.cmd_copy_image_to_buffer(cmd, image, layout, buffer, &[image_copy(0, all)]);
            barrier::record(device, cmd, Use::COPY_TO, Use::READ_BY_HOST, &[]);
        }
    }
}

impl Drop for Headless {
    fn drop(&mut self) {
        // A lost device has no work left to wait for.
        let _ = self.context.wait_until_idle();
    }
}

impl fmt::Debug for Headless {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Headless").field(&self.context).finish()
    }
}
