//! A Vulkan instance, with the validation layer if it is wanted.

use std::{
    ffi::{CStr, c_char, c_void},
    sync::{Arc, LazyLock},
};

use ash::{ext::debug_utils, khr::portability_enumeration, vk};

use crate::error::{During, Error, Result};

const VALIDATION_LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";

/// Where the Vulkan SDK and Homebrew put the loader, which macOS does not search, and then MoltenVK
/// by itself.
const MACOS_LOADERS: [&str; 5] = [
    "/usr/local/lib/libvulkan.1.dylib",
    "/opt/homebrew/lib/libvulkan.1.dylib",
    "libMoltenVK.dylib",
    "/usr/local/lib/libMoltenVK.dylib",
    "/opt/homebrew/lib/libMoltenVK.dylib",
];

/// Takes each message of the validation layer.
pub(crate) type Listener = Box<dyn Fn(&str) + Send + Sync>;

pub(crate) struct Instance {
    pub(crate) entry: &'static ash::Entry,
    pub(crate) raw: ash::Instance,
    pub(crate) has_debug_utils: bool,
    messenger: Option<vk::DebugUtilsMessengerEXT>,
    /// The layer holds its address.
    _listener: Option<Arc<Listener>>,
}

impl Instance {
    pub(crate) fn new(
        api_version: u32,
        extensions: &[&CStr],
        listener: Option<Arc<Listener>>,
    ) -> Result<Self> {
        let entry = loader()?;
        let mut extensions = pointers(extensions);
        let application =
            vk::ApplicationInfo::default().engine_name(c"Quadrille").api_version(api_version);
        let mut info = vk::InstanceCreateInfo::default().application_info(&application);

        // SAFETY: this call has no preconditions.
        let offered = unsafe { entry.enumerate_instance_extension_properties(None) }
            .during("vkEnumerateInstanceExtensionProperties")?;
        if offers(&offered, portability_enumeration::NAME) {
            // Without this the loader hides MoltenVK.
            extensions.push(portability_enumeration::NAME.as_ptr());
            info.flags = vk::InstanceCreateFlags::ENUMERATE_PORTABILITY_KHR;
        }

        let layers = pointers(&[VALIDATION_LAYER]);
        let mut checks = vk::ValidationFeaturesEXT::default().enabled_validation_features(&[
            vk::ValidationFeatureEnableEXT::SYNCHRONIZATION_VALIDATION,
        ]);
        let has_debug_utils = listener.is_some() || offers(&offered, debug_utils::NAME);
        if has_debug_utils {
            extensions.push(debug_utils::NAME.as_ptr());
        }
        if listener.is_some() {
            extensions.push(ash::ext::validation_features::NAME.as_ptr());
            info = info.enabled_layer_names(&layers).push_next(&mut checks);
        }

        // SAFETY: every pointer in `info` outlives the call.
        let raw =
            unsafe { entry.create_instance(&info.enabled_extension_names(&extensions), None) };
        let raw = match raw {
            Err(vk::Result::ERROR_LAYER_NOT_PRESENT) => return Err(Error::NoValidationLayer),
            Err(vk::Result::ERROR_INCOMPATIBLE_DRIVER) => {
                return Err(Error::NoDriver { cause: "the loader found none".into() });
            }
            other => other.during("vkCreateInstance")?,
        };
        let mut instance =
            Self { entry, raw, has_debug_utils, messenger: None, _listener: listener.clone() };
        if let Some(listener) = &listener {
            instance.messenger = Some(instance.listen(listener)?);
        }
        Ok(instance)
    }

    fn listen(&self, listener: &Listener) -> Result<vk::DebugUtilsMessengerEXT> {
        use vk::{
            DebugUtilsMessageSeverityFlagsEXT as Severity, DebugUtilsMessageTypeFlagsEXT as Type,
        };
        let info = vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(Severity::WARNING | Severity::ERROR)
            .message_type(Type::VALIDATION | Type::PERFORMANCE)
            .pfn_user_callback(Some(forward))
            .user_data(std::ptr::from_ref(listener).cast_mut().cast());
        // SAFETY: the extension is enabled, and the listener is dropped after the messenger.
        unsafe { self.debug_utils().create_debug_utils_messenger(&info, None) }
            .during("vkCreateDebugUtilsMessengerEXT")
    }

    fn debug_utils(&self) -> debug_utils::Instance {
        debug_utils::Instance::new(self.entry, &self.raw)
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: whoever made a device or a surface from the instance holds it, and so has gone.
        unsafe {
            if let Some(messenger) = self.messenger {
                self.debug_utils().destroy_debug_utils_messenger(messenger, None);
            }
            self.raw.destroy_instance(None);
        }
    }
}

pub(crate) fn offers(extensions: &[vk::ExtensionProperties], name: &CStr) -> bool {
    extensions.iter().any(|extension| extension.extension_name_as_c_str() == Ok(name))
}

pub(crate) fn pointers(names: &[&CStr]) -> Vec<*const c_char> {
    names.iter().map(|name| name.as_ptr()).collect()
}

fn loader() -> Result<&'static ash::Entry> {
    static LOADER: LazyLock<Result<ash::Entry, ash::LoadingError>> = LazyLock::new(|| {
        // SAFETY: the system's loader is trusted, and is never unloaded.
        let usual = unsafe { ash::Entry::load() };
        if usual.is_ok() || !cfg!(target_os = "macos") {
            return usual;
        }
        // SAFETY: as above.
        let load = |path| unsafe { ash::Entry::load_from(path) }.ok();
        MACOS_LOADERS.into_iter().find_map(load).map_or(usual, Ok)
    });
    LOADER.as_ref().map_err(|error| Error::NoDriver { cause: error.to_string() })
}

/// # Safety
/// `data` is valid for the call, and `listener` points to a [`Listener`].
unsafe extern "system" fn forward(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT,
    listener: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: the caller vouches for both pointers.
    let (message, listener) =
        unsafe { ((*data).message_as_c_str(), &*listener.cast::<Listener>()) };
    listener(&message.unwrap_or_default().to_string_lossy());
    vk::FALSE
}
