//! What each Vulkan device offers a UI.

use ash::vk;
use quadrille_draw::Compression;

use super::instance::Instance;
use crate::{
    error::{During, Error, Result},
    target::STENCIL_FORMATS,
};

/// A device that the loader knows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeviceInfo {
    /// Its name.
    pub name: String,
    /// Whether it is a discrete GPU, an integrated one or a CPU.
    pub kind: vk::PhysicalDeviceType,
    /// The driver's name and version. Empty before Vulkan 1.2.
    pub driver: String,
    /// The newest Vulkan that it supports: major, minor and patch.
    pub api_version: [u32; 3],
    /// The formats that it can use as a stencil attachment, smallest first.
    pub stencil_formats: Vec<vk::Format>,
    /// The sample counts that it allows for colour and stencil together.
    pub sample_counts: vk::SampleCountFlags,
    /// The longest side of a texture.
    pub max_texture_size: u32,
    /// The families of compressed formats that it samples.
    pub compression: Vec<Compression>,
}

/// Every device, in the order that [`ContextBuilder::device`](crate::ContextBuilder::device) counts
/// them: discrete GPUs first and CPUs last. There being none is an [`Error::NoDriver`].
pub fn devices() -> Result<Vec<DeviceInfo>> {
    let instance = Instance::new(vk::API_VERSION_1_2, &[], None)?;
    Ok(best_first(&instance)?.into_iter().map(|(_, info)| info).collect())
}

pub(crate) fn best_first(instance: &Instance) -> Result<Vec<(vk::PhysicalDevice, DeviceInfo)>> {
    use vk::PhysicalDeviceType as Kind;
    // SAFETY: the instance exists.
    let found = match unsafe { instance.raw.enumerate_physical_devices() } {
        // The loader's answer when drivers are installed and none has hardware.
        Err(vk::Result::ERROR_INITIALIZATION_FAILED) => Vec::new(),
        other => other.during("vkEnumeratePhysicalDevices")?,
    };
    if found.is_empty() {
        return Err(Error::NoDriver { cause: "the loader found no device".into() });
    }
    // SAFETY: the devices are this instance's.
    let describe = |device| (device, unsafe { describe(&instance.raw, device) });
    let mut devices: Vec<_> = found.into_iter().map(describe).collect();
    let ranks =
        [Kind::DISCRETE_GPU, Kind::INTEGRATED_GPU, Kind::VIRTUAL_GPU, Kind::OTHER, Kind::CPU];
    devices.sort_by_key(|(_, info)| ranks.iter().position(|&kind| kind == info.kind));
    Ok(devices)
}

/// # Safety
/// `device` belongs to `instance`, which was made for Vulkan 1.1 or later.
unsafe fn describe(instance: &ash::Instance, device: vk::PhysicalDevice) -> DeviceInfo {
    // SAFETY: the caller's contract is this call's.
    let properties = unsafe { instance.get_physical_device_properties(device) };
    let (version, limits) = (properties.api_version, properties.limits);
    let mut driver = vk::PhysicalDeviceDriverProperties::default();
    if version >= vk::API_VERSION_1_2 {
        let mut chain = vk::PhysicalDeviceProperties2::default().push_next(&mut driver);
        // SAFETY: the device's version has this structure.
        unsafe { instance.get_physical_device_properties2(device, &mut chain) };
    }
    let can_attach = |&format: &vk::Format| {
        // SAFETY: the caller's contract is this call's.
        let offered = unsafe { instance.get_physical_device_format_properties(device, format) };
        offered.optimal_tiling_features.contains(vk::FormatFeatureFlags::DEPTH_STENCIL_ATTACHMENT)
    };
    let [name, driver_name, driver_version] = [
        properties.device_name_as_c_str(),
        driver.driver_name_as_c_str(),
        driver.driver_info_as_c_str(),
    ]
    .map(|text| text.unwrap_or_default().to_string_lossy());
    // SAFETY: the caller's contract is this call's.
    let features = unsafe { instance.get_physical_device_features(device) };
    let compression = [
        (Compression::Bc, features.texture_compression_bc),
        (Compression::Etc2, features.texture_compression_etc2),
        (Compression::Astc, features.texture_compression_astc_ldr),
    ];
    DeviceInfo {
        compression: compression
            .into_iter()
            .filter_map(|(family, is_offered)| (is_offered == vk::TRUE).then_some(family))
            .collect(),
        name: name.into_owned(),
        kind: properties.device_type,
        driver: format!("{driver_name} {driver_version}").trim().to_owned(),
        api_version: [vk::api_version_major, vk::api_version_minor, vk::api_version_patch]
            .map(|part| part(version)),
        stencil_formats: STENCIL_FORMATS.into_iter().filter(can_attach).collect(),
        sample_counts: limits.framebuffer_color_sample_counts
            & limits.framebuffer_stencil_sample_counts,
        max_texture_size: limits.max_image_dimension2_d,
    }
}
