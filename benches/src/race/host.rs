//! The engine's side: a device, a target, and one frame at a time.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use anyhow::{Context as _, Result};
use ash::vk;
use cpu_time::{ProcessTime, ThreadTime};
use quadrille::vulkan::{Context, Target};

use super::canvas::Canvas;
use crate::screen::VIEW;

/// A device with a target of the workloads' size. It waits for each frame.
pub struct Host {
    canvas: Canvas,
    pool: vk::CommandPool,
    cmd: vk::CommandBuffer,
    fence: vk::Fence,
    frames: u64,
    context: Context,
}

impl Host {
    /// A host on this device.
    pub fn new(context: Context) -> Result<Self> {
        let device = context.device();
        let info = vk::CommandPoolCreateInfo::default().queue_family_index(context.queue_family());
        // SAFETY: all is made on the context's device, and `drop` destroys it before that.
        unsafe {
            let pool = device.create_command_pool(&info, None)?;
            let info = vk::CommandBufferAllocateInfo::default().command_pool(pool);
            let cmd = device.allocate_command_buffers(&info.command_buffer_count(1))?[0];
            let fence = device.create_fence(&Default::default(), None)?;
            Ok(Self { canvas: Canvas::new(&context)?, pool, cmd, fence, frames: 0, context })
        }
    }

    /// The device and its queue.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// The pass that [`Frame::begin_pass`] begins.
    pub fn render_pass(&self) -> vk::RenderPass {
        self.canvas.pass
    }

    /// A pool for uploads that a renderer submits by itself.
    pub fn pool(&self) -> vk::CommandPool {
        self.pool
    }

    /// Lets `record` fill a frame, submits it and waits.
    pub fn frame(&mut self, record: impl FnOnce(&mut Frame) -> Result<()>) -> Result<Cost> {
        self.frames += 1;
        self.begin()?;
        let (cmd, number, spent) = (self.cmd, self.frames, Duration::ZERO);
        let mut frame = Frame { cmd, number, host: self, spent, clock: ThreadTime::now() };
        // The first readings of the clock are slow, and are no part of any renderer.
        frame.untimed(|| ());
        frame.spent = Duration::ZERO;
        record(&mut frame)?;
        let cpu = frame.spent + frame.clock.elapsed();
        // SAFETY: `record` has begun the pass.
        unsafe { self.context.device().cmd_end_render_pass(cmd) };
        let (wall_clock, process_clock) = (Instant::now(), ProcessTime::now());
        self.submit_and_wait()?;
        Ok(Cost { cpu, fence: wall_clock.elapsed(), driver: process_clock.elapsed() })
    }

    /// Saves the latest frame as a PNG.
    pub fn save(&mut self, file: &Path) -> Result<()> {
        self.begin()?;
        // SAFETY: the command buffer is recording, and a frame has been drawn.
        unsafe { self.canvas.copy_back(self.context.device(), self.cmd) };
        self.submit_and_wait()?;
        let [width, height] = VIEW.size();
        let pixels = self.canvas.pixels().as_chunks().0.iter();
        let opaque = Vec::from_iter(pixels.flat_map(|&[red, green, blue, _]| [red, green, blue]));
        image::save_buffer(file, &opaque, width, height, image::ColorType::Rgb8)
            .with_context(|| format!("cannot write {}", file.display()))
    }

    fn begin(&mut self) -> Result<()> {
        let (device, once) = (self.context.device(), vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        // SAFETY: every submission has been waited for.
        unsafe {
            device.reset_command_pool(self.pool, Default::default())?;
            device.begin_command_buffer(
                self.cmd,
                &vk::CommandBufferBeginInfo::default().flags(once),
            )?;
        }
        Ok(())
    }

    fn submit_and_wait(&mut self) -> Result<()> {
        let (device, buffers) = (self.context.device(), [self.cmd]);
        let submission = vk::SubmitInfo::default().command_buffers(&buffers);
        // SAFETY: the command buffer is recording and outside the pass, and the fence is reset.
        unsafe {
            device.end_command_buffer(self.cmd)?;
            device.queue_submit(self.context.queue(), &[submission], self.fence)?;
            device.wait_for_fences(&[self.fence], true, u64::MAX)?;
            Ok(device.reset_fences(&[self.fence])?)
        }
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        // SAFETY: every submission has been waited for, and none follows.
        unsafe {
            self.canvas.destroy(&self.context);
            self.context.device().destroy_fence(self.fence, None);
            self.context.device().destroy_command_pool(self.pool, None);
        }
    }
}

/// The times of one frame.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    /// The CPU time of the thread that made the changes and recorded them.
    pub cpu: Duration,
    /// The time from submitting the frame until its fence was signalled.
    pub fence: Duration,
    /// The CPU time of all threads meanwhile. On a software driver that is the drawing, and other
    /// programs disturb it less than they do `fence`.
    pub driver: Duration,
}

/// A frame that is being recorded, and the clock that times it.
pub struct Frame<'host> {
    /// It is recording, and outside the pass until [`Frame::begin_pass`].
    pub cmd: vk::CommandBuffer,
    /// Frames count from 1. All earlier ones have completed.
    pub number: u64,
    host: &'host Host,
    spent: Duration,
    clock: ThreadTime,
}

impl Frame<'_> {
    /// Begins the pass, which every frame does once. An engine pays for that with or without a UI.
    pub fn begin_pass(&mut self) -> Target {
        let Self { cmd, host, .. } = *self;
        // SAFETY: the command buffer is recording, and the host ends the pass.
        self.untimed(|| unsafe { host.canvas.begin_pass(host.context.device(), cmd) })
    }

    /// Stops the clock during `job`.
    pub fn untimed<T>(&mut self, job: impl FnOnce() -> T) -> T {
        self.spent += self.clock.elapsed();
        let outcome = job();
        self.clock = ThreadTime::now();
        outcome
    }
}
