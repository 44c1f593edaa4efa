//! Finds what the tests need from the system, and installs it where that is possible.

use std::{path::Path, process::Command};

use anyhow::{Result, bail};
use ash::vk;

use crate::execute;

pub struct Tool {
    what: &'static str,
    debian_packages: &'static [&'static str],
    elsewhere: &'static str,
    is_present: fn() -> bool,
}

pub const DRIVER: Tool = Tool {
    what: "a Vulkan driver",
    debian_packages: &["mesa-vulkan-drivers"],
    elsewhere: "your GPU's driver, Mesa's lavapipe, or MoltenVK on macOS",
    is_present: has_driver,
};

pub const VALIDATION_LAYER: Tool = Tool {
    what: "the Vulkan validation layer",
    debian_packages: &["vulkan-validationlayers"],
    elsewhere: "the Vulkan SDK, or your distribution's package of the layers",
    is_present: has_validation_layer,
};

pub const SPIRV_VAL: Tool = Tool {
    what: "spirv-val",
    debian_packages: &["spirv-tools"],
    elsewhere: "the Vulkan SDK, or your distribution's SPIRV-Tools",
    is_present: || runs("spirv-val"),
};

pub const VIRTUAL_DISPLAY: Tool = Tool {
    what: "Xvfb and xdotool",
    // winit loads the libraries at run time.
    debian_packages: &[
        "xvfb",
        "xdotool",
        "libx11-xcb1",
        "libxcursor1",
        "libxi6",
        "libxkbcommon-x11-0",
    ],
    elsewhere: "your distribution's packages of them, and of libXcursor, libXi and libxkbcommon-x11",
    is_present: || {
        !cfg!(target_os = "linux") || runs("Xvfb") && runs("xdotool") && has_window_libraries()
    },
};

pub const CJK_FONT: Tool = Tool {
    what: "the typeface WenQuanYi Micro Hei",
    debian_packages: &["fonts-wqy-microhei"],
    elsewhere: "wqy-microhei.ttc, and give its path in QUADRILLE_CJK_FONT",
    is_present: || {
        std::env::var_os("QUADRILLE_CJK_FONT").is_some()
            || Path::new("/usr/share/fonts/truetype/wqy/wqy-microhei.ttc").exists()
    },
};

pub const SCRIPT_FONTS: Tool = Tool {
    what: "the Noto and DejaVu typefaces",
    debian_packages: &["fonts-noto-core", "fonts-noto-color-emoji", "fonts-dejavu-core"],
    elsewhere: "them in the folders noto and dejavu, and give the folder above in QUADRILLE_FONTS",
    is_present: || {
        let samples = [
            "noto/NotoSansKhmer-Regular.ttf",
            "noto/NotoColorEmoji.ttf",
            "dejavu/DejaVuSerif-Bold.ttf",
        ];
        std::env::var_os("QUADRILLE_FONTS").is_some()
            || samples.iter().all(|name| Path::new("/usr/share/fonts/truetype").join(name).exists())
    },
};

pub const UNICODE_DATA: Tool = Tool {
    what: "the Unicode Character Database",
    debian_packages: &["unicode-data"],
    elsewhere: "BidiCharacterTest.txt and emoji/emoji-test.txt, and give their folder in QUADRILLE_UNICODE",
    is_present: || {
        std::env::var_os("QUADRILLE_UNICODE").is_some()
            || Path::new("/usr/share/unicode/BidiCharacterTest.txt").exists()
    },
};

pub const HB_SHAPE: Tool = Tool {
    what: "hb-shape",
    debian_packages: &["libharfbuzz-bin"],
    elsewhere: "HarfBuzz with its utilities",
    is_present: || runs("hb-shape"),
};

pub const UDEV: Tool = Tool {
    what: "libudev, for gamepads",
    debian_packages: &["libudev-dev", "pkg-config"],
    elsewhere: "your distribution's development package of it, and pkg-config",
    is_present: || {
        !cfg!(target_os = "linux")
            || Command::new("pkg-config")
                .arg("libudev")
                .status()
                .is_ok_and(|status| status.success())
    },
};

pub fn ensure(tools: &[Tool]) -> Result<()> {
    let missing = || tools.iter().filter(|tool| !(tool.is_present)());
    let packages: Vec<_> = missing().flat_map(|tool| tool.debian_packages).collect();
    if !packages.is_empty() && runs("apt-get") {
        eprintln!("Missing: {}.", missing().map(|tool| tool.what).collect::<Vec<_>>().join(", "));
        execute(apt_get().arg("update"))?;
        execute(apt_get().args(["install", "--yes", "--no-install-recommends"]).args(packages))?;
    }
    let advice: Vec<_> = missing()
        .map(|tool| format!("missing {}: install {}", tool.what, tool.elsewhere))
        .collect();
    if !advice.is_empty() {
        bail!(advice.join("\n"));
    }
    Ok(())
}

fn apt_get() -> Command {
    let is_root = Command::new("id").arg("-u").output().is_ok_and(|user| user.stdout == b"0\n");
    let mut command = Command::new(if is_root { "apt-get" } else { "sudo" });
    command.args((!is_root).then_some("apt-get")).env("DEBIAN_FRONTEND", "noninteractive");
    command
}

fn runs(program: &str) -> bool {
    Command::new(program).arg("--version").output().is_ok()
}

fn has_window_libraries() -> bool {
    let libraries = ["libX11-xcb.so.1", "libXcursor.so.1", "libXi.so.6", "libxkbcommon-x11.so.0"];
    // SAFETY: the system's libraries are trusted, and nothing in them is called.
    libraries.iter().all(|name| unsafe { libloading::Library::new(name) }.is_ok())
}

fn loader() -> Option<ash::Entry> {
    // SAFETY: the system's Vulkan loader is trusted, and nothing outlives the entry.
    unsafe { ash::Entry::load() }.ok()
}

fn has_validation_layer() -> bool {
    // SAFETY: this call has no preconditions.
    let layers =
        loader().and_then(|entry| unsafe { entry.enumerate_instance_layer_properties() }.ok());
    let mut layers = layers.iter().flatten();
    layers.any(|layer| layer.layer_name_as_c_str() == Ok(c"VK_LAYER_KHRONOS_validation"))
}

fn has_driver() -> bool {
    let Some(entry) = loader() else { return false };
    let portability = [ash::khr::portability_enumeration::NAME.as_ptr()];
    let plain = vk::InstanceCreateInfo::default();
    let portable = plain
        .flags(vk::InstanceCreateFlags::ENUMERATE_PORTABILITY_KHR)
        .enabled_extension_names(&portability);
    // SAFETY: each instance is destroyed here, and has no children.
    [plain, portable].iter().any(|info| unsafe {
        entry.create_instance(info, None).is_ok_and(|instance| {
            let found = instance.enumerate_physical_devices().is_ok_and(|all| !all.is_empty());
            instance.destroy_instance(None);
            found
        })
    })
}
