//! Names and labels, so that a capture reads well. They do nothing without `VK_EXT_debug_utils`.

use std::{
    ffi::{CStr, CString},
    fmt::Display,
};

use ash::{ext::debug_utils, vk};

pub(crate) struct Debug(pub(crate) Option<debug_utils::Device>);

impl Debug {
    /// # Safety
    /// `handle` belongs to the device, and no other thread uses it.
    pub(crate) unsafe fn name(&self, handle: impl vk::Handle, name: impl Display) {
        let Some(utils) = &self.0 else { return };
        let name = CString::new(name.to_string()).unwrap_or_default();
        let info = vk::DebugUtilsObjectNameInfoEXT::default().object_handle(handle);
        // SAFETY: the caller's contract is this call's. A name that fails is no loss.
        _ = unsafe { utils.set_debug_utils_object_name(&info.object_name(&name)) };
    }

    /// Puts a label around the commands of `record`.
    ///
    /// # Safety
    /// `cmd` is recording, before and after `record`.
    #[inline]
    pub(crate) unsafe fn label<T>(
        &self,
        cmd: vk::CommandBuffer,
        name: &CStr,
        record: impl FnOnce() -> T,
    ) -> T {
        if let Some(utils) = &self.0 {
            let label = vk::DebugUtilsLabelEXT::default().label_name(name);
            // SAFETY: the caller's contract is this call's.
            unsafe { utils.cmd_begin_debug_utils_label(cmd, &label) };
        }
        let outcome = record();
        if let Some(utils) = &self.0 {
            // SAFETY: the label was begun above.
            unsafe { utils.cmd_end_debug_utils_label(cmd) };
        }
        outcome
    }
}
