//! The Vulkan device that `QUADRILLE_DEVICE` chooses.

use anyhow::{Context as _, Result};
use quadrille::{
    draw::Compression,
    vulkan::{self, Context, ContextBuilder},
};

/// Its number in `quadrille devices`, if the user chose one.
pub(crate) fn index() -> Result<Option<usize>> {
    match std::env::var("QUADRILLE_DEVICE").unwrap_or_default().trim() {
        "" => Ok(None),
        text => text.parse().map(Some).with_context(|| {
            format!("QUADRILLE_DEVICE is `{text}`, not a number from `quadrille devices`")
        }),
    }
}

/// For a context on the device that the user chose, or else on the best.
pub(crate) fn context() -> Result<ContextBuilder> {
    Ok(match index()? {
        Some(index) => Context::builder().device(index),
        None => Context::builder(),
    })
}

/// The compressed formats of that device, for files that are loaded before it starts.
pub(crate) fn compression() -> Vec<Compression> {
    let index = index().ok().flatten().unwrap_or(0);
    let device = vulkan::devices().ok().and_then(|devices| devices.into_iter().nth(index));
    device.map_or(Vec::new(), |device| device.compression)
}
