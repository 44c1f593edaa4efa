//! Notices that files have changed. It looks at paths, so it follows editors that save by renaming.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{Arc, LazyLock, Mutex},
    time::SystemTime,
};

use quadrille::{Loader, draw::Compression};

static COMPRESSION: LazyLock<Vec<Compression>> = LazyLock::new(crate::device_choice::compression);

/// None for a file that is missing.
type Stamp = Option<(SystemTime, u64)>;

/// The files that a loader has read, each as it was just before.
#[derive(Default)]
pub(super) struct Watch(Arc<Mutex<Vec<(PathBuf, Stamp)>>>);

impl Watch {
    pub(super) fn loader(&self) -> Loader {
        let files = self.0.clone();
        Loader::with_reader(move |path| {
            if let Ok(mut files) = files.lock() {
                files.push((path.to_owned(), stamp(path)));
            }
            Loader::read_disk(path)
        })
        .with_lister(Loader::list_disk)
        .with_compression(COMPRESSION.iter().copied())
    }

    pub(super) fn has_changed(&self) -> bool {
        self.0.lock().is_ok_and(|files| files.iter().any(|(path, before)| stamp(path) != *before))
    }
}

fn stamp(path: &Path) -> Stamp {
    let file = fs::metadata(path).ok()?;
    Some((file.modified().ok()?, file.len()))
}
