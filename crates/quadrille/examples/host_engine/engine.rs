//! The frame loop, with three frames in flight.

use anyhow::Result;
use ash::vk;
use quadrille::{
    View,
    vulkan::{Renderer, Statistics, Target},
};
use winit::window::Window;

use crate::{cube::Cube, gpu::Gpu, hud::Hud, swapchain::Swapchain};

const FRAMES_IN_FLIGHT: u64 = 3;

/// Fields drop in order, so the device comes last.
pub(crate) struct Engine {
    ui: Renderer, // QUADRILLE
    slots: Vec<Slot>,
    cube: Cube,
    swapchain: Swapchain,
    submitted: u64,
    gpu: Gpu,
}

/// What one frame in flight has to itself.
#[derive(Clone, Copy)]
struct Slot {
    cmd: vk::CommandBuffer,
    acquired: vk::Semaphore,
    finished: vk::Fence,
}

impl Engine {
    /// # Safety
    /// The window outlives the engine.
    pub(crate) unsafe fn new(window: &Window, validate: bool) -> Result<Self> {
        // SAFETY: the caller vouches for the window. All else is made on `gpu` and dropped first.
        unsafe {
            let gpu = Gpu::new(window, validate)?;
            // QUADRILLE: it borrows the device, and shares the engine's allocator.
            let builder = Renderer::builder().allocator(gpu.allocator());
            let ui = builder.build(&gpu.instance, gpu.physical_device, &gpu.device)?;

            let info = vk::CommandBufferAllocateInfo::default().command_pool(gpu.command_pool);
            let buffers = gpu
                .device
                .allocate_command_buffers(&info.command_buffer_count(FRAMES_IN_FLIGHT as u32))?;
            let signalled = vk::FenceCreateInfo::default().flags(vk::FenceCreateFlags::SIGNALED);
            let slot = |cmd| {
                let acquired = gpu.device.create_semaphore(&Default::default(), None)?;
                Ok(Slot { cmd, acquired, finished: gpu.device.create_fence(&signalled, None)? })
            };
            let slots = buffers.into_iter().map(slot).collect::<Result<_>>()?;
            Ok(Self {
                ui,
                slots,
                cube: Cube::new(&gpu)?,
                swapchain: Swapchain::default(),
                submitted: 0,
                gpu,
            })
        }
    }

    pub(crate) fn frames(&self) -> u64 {
        self.submitted
    }

    pub(crate) fn ui_statistics(&self) -> Statistics {
        self.ui.statistics()
    }

    pub(crate) fn draw(&mut self, window: &Window, hud: &mut Hud, seconds: f32) -> Result<()> {
        let number = self.submitted + 1;
        let Slot { cmd, acquired, finished } = self.slots[(number % FRAMES_IN_FLIGHT) as usize];
        let (gpu, device) = (&self.gpu, &self.gpu.device);
        // SAFETY: the slot is reused only after its fence, which also says that frame
        // `number - FRAMES_IN_FLIGHT` has completed. `target` describes the engine's pass.
        unsafe {
            device.wait_for_fences(&[finished], true, u64::MAX)?;
            let Some(image) = self.swapchain.acquire(gpu, window, acquired)? else { return Ok(()) };
            let vk::Extent2D { width, height } = self.swapchain.extent;
            let time = hud.menu.game_time(seconds);
            let clip_from_cube = Cube::placement(time, width as f32 / height as f32);
            device.begin_command_buffer(cmd, &Default::default())?;

            // QUADRILLE: the pause menu blurs a picture of the world, which is drawn when it is out of date.
            let picture = &mut self.swapchain.picture;
            let is_stale =
                hud.menu.opacity(seconds) > 0.0 && picture.time.replace(time) != Some(time);
            let world = hud.world_picture(is_stale)?;
            let view = View::new(width, height).with_scale(window.scale_factor() as f32);
            let [sign, overlay] = hud.build(view, clip_from_cube, seconds)?;
            if std::mem::take(&mut picture.is_new) {
                self.ui.import_texture(
                    overlay,
                    world,
                    picture.view,
                    vk::ImageLayout::SHADER_READ_ONLY_OPTIMAL,
                )?;
            }

            // QUADRILLE: outside any pass, upload what has changed.
            self.ui.retire(number.saturating_sub(FRAMES_IN_FLIGHT));
            let sign = self.ui.prepare(cmd, number, sign)?;
            let draw_world = |ui: &mut Renderer, image| -> Result<Target> {
                let pass = self.swapchain.begin_pass(gpu, cmd, image);
                self.cube.draw(gpu, cmd, self.swapchain.extent, clip_from_cube);
                // QUADRILLE: inside the pass, a sign that the cube can hide.
                let target = Target::render_pass(pass, 0, gpu.color_format)
                    .with_depth(gpu.depth_format)
                    .with_stencil(gpu.depth_format);
                ui.draw(cmd, &target.with_depth_test(vk::CompareOp::LESS), &sign)?;
                Ok(target)
            };
            if is_stale {
                draw_world(&mut self.ui, None)?;
                device.cmd_end_render_pass(cmd);
                self.swapchain.finish_picture(gpu, cmd);
            }

            // QUADRILLE: this reads the picture, so it comes after it. The HUD goes over the world.
            let overlay = self.ui.prepare(cmd, number, overlay)?;
            let target = draw_world(&mut self.ui, Some(image))?;
            self.ui.draw(cmd, &target, &overlay)?;

            device.cmd_end_render_pass(cmd);
            device.end_command_buffer(cmd)?;
            let (buffers, waits, signals) = ([cmd], [acquired], [image.drawn]);
            let submission = vk::SubmitInfo::default()
                .command_buffers(&buffers)
                .wait_semaphores(&waits)
                .wait_dst_stage_mask(&[vk::PipelineStageFlags::COLOR_ATTACHMENT_OUTPUT])
                .signal_semaphores(&signals);
            device.reset_fences(&[finished])?;
            device.queue_submit(gpu.queue, &[submission], finished)?;
            self.submitted = number;
            self.swapchain.present(gpu, image)
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let device = &self.gpu.device;
        // SAFETY: after the wait, or the loss of the device, nothing is in use.
        unsafe {
            _ = device.device_wait_idle();
            self.swapchain.destroy(&self.gpu);
            self.cube.destroy(&self.gpu);
            for slot in &self.slots {
                device.destroy_semaphore(slot.acquired, None);
                device.destroy_fence(slot.finished, None);
            }
        }
    }
}
