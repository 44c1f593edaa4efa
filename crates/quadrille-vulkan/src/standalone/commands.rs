//! The frame loop that the standalone hosts share: one command buffer, and one frame at a time.

use std::time::Duration;

use ash::vk;
use quadrille_draw::{Color, DrawList};

use super::{
    Context,
    pass::{Framebuffer, Pass},
    timer::Timer,
};
use crate::{
    Renderer,
    error::{During, Result},
    gpu::Owned,
};

pub(crate) struct Commands {
    pub(crate) renderer: Renderer,
    pub(crate) cmd: vk::CommandBuffer,
    pool: Owned<vk::CommandPool>,
    timer: Option<Timer>,
    /// How long the device took for the last frame that ran, without presenting or reading it back.
    pub(crate) device_time: Option<Duration>,
    /// The frame being recorded. It stays the same until one is submitted.
    frame: u64,
}

impl Commands {
    /// # Safety
    /// The result is used only with `context`, and dropped before it, when the device is idle.
    pub(crate) unsafe fn new(context: &Context) -> Result<Self> {
        let device = context.device();
        let info = vk::CommandPoolCreateInfo::default().queue_family_index(context.queue_family());
        // SAFETY: the family is the queue's, and the caller vouches for the renderer.
        unsafe {
            let pool = device.create_command_pool(&info, None).during("vkCreateCommandPool")?;
            let pool = context.gpu.own(pool);
            let info = vk::CommandBufferAllocateInfo::default()
                .command_pool(*pool)
                .command_buffer_count(1);
            let cmd = device.allocate_command_buffers(&info).during("vkAllocateCommandBuffers")?[0];
            let renderer = context.renderer()?;
            let timer = Timer::new(&context.gpu)?;
            Ok(Self { renderer, cmd, pool, timer, device_time: None, frame: 1 })
        }
    }

    /// Starts the command buffer again, with one pass that draws `lists` over `background`.
    ///
    /// # Safety
    /// The device is idle, and the framebuffer is the pass's and holds every list's viewport.
    pub(crate) unsafe fn record(
        &mut self,
        context: &Context,
        (pass, framebuffer): (&Pass, &Framebuffer),
        lists: &[&DrawList],
        background: Color,
    ) -> Result<()> {
        let device = context.device();
        let Self { renderer, cmd, pool, timer, frame, .. } = self;
        let once = vk::CommandBufferBeginInfo::default()
            .flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        // SAFETY: earlier frames have completed, and an earlier try at this one was not submitted.
        unsafe {
            renderer.retire(*frame - 1);
            renderer.abandon(*frame);
            device.reset_command_pool(**pool, Default::default()).during("vkResetCommandPool")?;
            device.begin_command_buffer(*cmd, &once).during("vkBeginCommandBuffer")?;
            if let Some(timer) = timer {
                timer.start(device, *cmd);
            }
            let prepared = lists.iter().map(|list| renderer.prepare(*cmd, *frame, list));
            let prepared: Vec<_> = prepared.collect::<Result<_>>()?;
            pass.begin(device, *cmd, framebuffer, background);
            let drawn =
                prepared.iter().try_for_each(|list| renderer.draw(*cmd, &pass.target, list));
            device.cmd_end_render_pass(*cmd);
            if let Some(timer) = timer {
                timer.stop(device, *cmd);
            }
            drawn
        }
    }

    /// Submits what was recorded, and waits for it.
    ///
    /// # Safety
    /// [`Commands::record`] has just succeeded, and what it used exists until the device is idle.
    pub(crate) unsafe fn run(&mut self, context: &mut Context) -> Result<()> {
        let device = context.device();
        let buffers = [self.cmd];
        let submission = [vk::SubmitInfo::default().command_buffers(&buffers)];
        // SAFETY: the caller vouches for the commands; the borrow keeps others off the queue.
        unsafe {
            device.end_command_buffer(self.cmd).during("vkEndCommandBuffer")?;
            let submitted = device.queue_submit(context.queue(), &submission, vk::Fence::null());
            submitted.during("vkQueueSubmit")?;
        }
        self.frame += 1;
        context.wait_until_idle()?;
        // SAFETY: the frame has completed.
        self.device_time =
            self.timer.as_ref().and_then(|timer| unsafe { timer.read(&context.gpu) });
        Ok(())
    }
}
