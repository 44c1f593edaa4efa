//! How long the device works on a frame.

use std::{sync::Arc, time::Duration};

use ash::vk;

use crate::{
    error::{During, Result},
    gpu::{Gpu, Owned},
};

/// Two timestamps.
pub(crate) struct Timer(Owned<vk::QueryPool>);

impl Timer {
    /// None if the device has no timestamps.
    pub(crate) fn new(gpu: &Arc<Gpu>) -> Result<Option<Self>> {
        if gpu.limits.timestamp_compute_and_graphics == vk::FALSE {
            return Ok(None);
        }
        let info =
            vk::QueryPoolCreateInfo::default().query_type(vk::QueryType::TIMESTAMP).query_count(2);
        // SAFETY: the device has timestamps.
        let pool = unsafe { gpu.device.create_query_pool(&info, None) };
        Ok(Some(Self(gpu.own(pool.during("vkCreateQueryPool")?))))
    }

    /// # Safety
    /// `cmd` is recording, outside a render pass, and no earlier use of the timer is pending.
    pub(crate) unsafe fn start(&self, device: &ash::Device, cmd: vk::CommandBuffer) {
        // SAFETY: the caller's contract is these calls'.
        unsafe {
            device.cmd_reset_query_pool(cmd, *self.0, 0, 2);
            device.cmd_write_timestamp(cmd, vk::PipelineStageFlags::TOP_OF_PIPE, *self.0, 0);
        }
    }

    /// # Safety
    /// `cmd` is recording, and has started the timer.
    pub(crate) unsafe fn stop(&self, device: &ash::Device, cmd: vk::CommandBuffer) {
        // SAFETY: the caller's contract is this call's.
        unsafe {
            device.cmd_write_timestamp(cmd, vk::PipelineStageFlags::BOTTOM_OF_PIPE, *self.0, 1)
        };
    }

    /// # Safety
    /// Commands that start and stop the timer have completed on `gpu`.
    pub(crate) unsafe fn read(&self, gpu: &Gpu) -> Option<Duration> {
        let mut ticks = [0_u64; 2];
        let flags = vk::QueryResultFlags::TYPE_64;
        // SAFETY: the caller's contract is this call's.
        unsafe { gpu.device.get_query_pool_results(*self.0, 0, &mut ticks, flags) }.ok()?;
        let nanoseconds =
            ticks[1].checked_sub(ticks[0])? as f64 * f64::from(gpu.limits.timestamp_period);
        Some(Duration::from_nanos(nanoseconds as u64))
    }
}
