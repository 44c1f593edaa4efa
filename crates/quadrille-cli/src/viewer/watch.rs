//! Notices that files have changed. It looks at paths, so it follows editors that save by renaming.

use std::{
    cell::RefCell,
    fs,
    path::{Path, PathBuf},
    rc::Rc,
    time::SystemTime,
};

use quadrille::Loader;

/// None for a file that is missing.
type Stamp = Option<(SystemTime, u64)>;

/// The files that a loader has read, each as it was just before.
#[derive(Default)]
pub(super) struct Watch(Rc<RefCell<Vec<(PathBuf, Stamp)>>>);

impl Watch {
    pub(super) fn loader(&self) -> Loader {
        let files = self.0.clone();
        Loader::with_reader(move |path| {
            files.borrow_mut().push((path.to_owned(), stamp(path)));
            fs::read(path)
        })
    }

    pub(super) fn has_changed(&self) -> bool {
        self.0.borrow().iter().any(|(path, before)| stamp(path) != *before)
    }
}

fn stamp(path: &Path) -> Stamp {
    let file = fs::metadata(path).ok()?;
    Some((file.modified().ok()?, file.len()))
}
