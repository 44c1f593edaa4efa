//! An engine for the tests, which shares no code with the library's own hosts.
//!
//! It submits a frame only when asked to finish it. To the renderer that is a device which starts
//! each frame at the last possible moment, so whatever is overwritten or freed too early shows.
//! Its safe functions trust the test, and leave misuse to the validation layer.

mod screen;
mod spy;

use std::collections::{HashMap, VecDeque};

use anyhow::Context as _;
use ash::vk;
use quadrille::{
    Color, DrawList,
    draw::Picture,
    vulkan::{Context, Error, Renderer, RendererBuilder},
};

use crate::{Gpu, Result};
pub use screen::{Attachments, Pass, Screen};
pub use spy::Spy;

pub struct Host {
    /// None before [`Host::start_renderer`] succeeds.
    renderer: Option<Renderer>,
    pool: vk::CommandPool,
    /// The highest frame number used.
    pub frame: u64,
    pending: VecDeque<Pending>,
    spare: Vec<vk::CommandBuffer>,
    passes: HashMap<Attachments, vk::RenderPass>,
    /// Run in reverse when the host is dropped.
    cleanup: Vec<Box<Cleanup>>,
    pub context: Context,
}

type Cleanup = dyn FnOnce(&ash::Device);

struct Pending {
    number: u64,
    cmd: vk::CommandBuffer,
    screen: Screen,
}

impl Host {
    /// What every frame is drawn over.
    pub const BACKGROUND: Color = Color::hex(0x283040);

    /// A Vulkan 1.1 device, and a renderer that shares its allocator.
    pub fn new(gpu: &Gpu) -> Result<Self> {
        Self::on(gpu.context().build()?)
    }

    pub fn on(context: Context) -> Result<Self> {
        let mut host = Self::without_renderer(context)?;
        host.start_renderer(host.sharing_allocator(), None)?;
        Ok(host)
    }

    pub fn without_renderer(context: Context) -> Result<Self> {
        let info = vk::CommandPoolCreateInfo::default()
            .flags(vk::CommandPoolCreateFlags::RESET_COMMAND_BUFFER)
            .queue_family_index(context.queue_family());
        // SAFETY: the family is the device's.
        let pool = unsafe { context.device().create_command_pool(&info, None) }?;
        let (pending, spare, passes, cleanup) = Default::default();
        Ok(Self { renderer: None, pool, frame: 0, pending, spare, passes, cleanup, context })
    }

    pub fn sharing_allocator(&self) -> RendererBuilder {
        // SAFETY: the builder is for `start_renderer`, whose renderer goes before the context.
        Renderer::builder().allocator(unsafe { self.context.allocator() })
    }

    /// Replaces the renderer, by one that calls Vulkan through `spy` if there is one.
    pub fn start_renderer(
        &mut self,
        builder: RendererBuilder,
        spy: Option<&Spy>,
    ) -> Result<(), Error> {
        self.stop_renderer();
        let context = &self.context;
        let (instance, device) =
            spy.map_or((context.instance(), context.device()), |spy| (&spy.instance, &spy.device));
        // SAFETY: the handles are the context's, and `stop_renderer` is called before it goes.
        self.renderer =
            Some(unsafe { builder.build(instance, context.physical_device(), device) }?);
        Ok(())
    }

    /// Drops the renderer, and throws away the frames in flight.
    pub fn stop_renderer(&mut self) {
        self.spare.extend(self.pending.drain(..).map(|frame| frame.cmd));
        self.renderer = None;
    }

    pub fn renderer(&mut self) -> &mut Renderer {
        self.renderer.as_mut().expect("the renderer was started")
    }

    /// The count and bytes of what the shared allocator has handed out.
    pub fn device_memory(&self) -> (usize, u64) {
        // SAFETY: the clone is dropped here.
        let report = unsafe { self.context.allocator() }.lock().unwrap().generate_report();
        (report.allocations.len(), report.total_allocated_bytes)
    }

    /// Runs `cleanup` after the renderer has gone, and before the device does.
    pub fn defer(&mut self, cleanup: impl FnOnce(&ash::Device) + 'static) {
        self.cleanup.push(Box::new(cleanup));
    }

    /// A command buffer that is recording.
    pub fn begin(&mut self) -> Result<vk::CommandBuffer> {
        let device = self.context.device();
        let info = vk::CommandBufferAllocateInfo::default()
            .command_pool(self.pool)
            .command_buffer_count(1);
        // SAFETY: a spare buffer is not pending.
        unsafe {
            let cmd = match self.spare.pop() {
                Some(spare) => spare,
                None => device.allocate_command_buffers(&info)?[0],
            };
            device.reset_command_buffer(cmd, Default::default())?;
            device.begin_command_buffer(cmd, &Default::default())?;
            Ok(cmd)
        }
    }

    /// Submits a buffer from [`Host::begin`], and waits for it.
    pub fn run(&mut self, cmd: vk::CommandBuffer) -> Result {
        let (device, queue) = (self.context.device(), self.context.queue());
        // SAFETY: the test owns the queue, and the buffer is reused only after the wait.
        unsafe {
            device.end_command_buffer(cmd)?;
            let buffers = [cmd];
            device.queue_submit(
                queue,
                &[vk::SubmitInfo::default().command_buffers(&buffers)],
                vk::Fence::null(),
            )?;
            device.queue_wait_idle(queue)?;
        }
        self.spare.push(cmd);
        Ok(())
    }

    /// Records the next frame into `cmd`: the uploads, and a pass that draws `lists`.
    pub fn draw(
        &mut self,
        cmd: vk::CommandBuffer,
        screen: &Screen,
        lists: &[&DrawList],
    ) -> Result<(), Error> {
        self.frame += 1;
        let (renderer, device) =
            (self.renderer.as_mut().expect("it was started"), self.context.device());
        // SAFETY: `cmd` is recording, and the screen's target describes its pass.
        unsafe {
            let frames = lists.iter().map(|list| renderer.prepare(cmd, self.frame, list));
            let frames = frames.collect::<Result<Vec<_>, _>>()?;
            screen.begin(device, cmd);
            let drawn =
                frames.iter().try_for_each(|frame| renderer.draw(cmd, &screen.target, frame));
            screen.end(device, cmd);
            drawn
        }
    }

    /// Puts a frame in flight. It is in flight after an error too, as a host may well submit it.
    pub fn record(&mut self, screen: &Screen, lists: &[&DrawList]) -> Result {
        let cmd = self.begin()?;
        let drawn = self.draw(cmd, screen, lists);
        if drawn.is_ok() {
            // SAFETY: `cmd` has just drawn to the screen.
            unsafe { screen.copy_back(self.context.device(), cmd) };
        }
        self.pending.push_back(Pending { number: self.frame, cmd, screen: *screen });
        Ok(drawn?)
    }

    pub fn frames_in_flight(&self) -> usize {
        self.pending.len()
    }

    /// Runs the oldest frame in flight, retires it, and returns its picture.
    pub fn finish(&mut self) -> Result<Picture> {
        let Pending { number, cmd, screen } =
            self.pending.pop_front().context("no frame is in flight")?;
        self.run(cmd)?;
        // SAFETY: frames run in order, and this one has just completed.
        unsafe { self.renderer().retire(number) };
        Ok(screen.picture())
    }

    /// Throws the newest frame in flight away, without telling the renderer.
    pub fn drop_newest(&mut self) -> Result {
        self.spare.push(self.pending.pop_back().context("no frame is in flight")?.cmd);
        Ok(())
    }

    /// Draws a frame, and finishes it and all before it.
    pub fn render(&mut self, screen: &Screen, list: &DrawList) -> Result<Picture> {
        self.record(screen, &[list])?;
        while self.pending.len() > 1 {
            self.finish()?;
        }
        self.finish()
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.stop_renderer();
        let device = self.context.device();
        // SAFETY: every submission was waited for.
        unsafe { device.destroy_command_pool(self.pool, None) };
        self.cleanup.drain(..).rev().for_each(|cleanup| cleanup(device));
    }
}
