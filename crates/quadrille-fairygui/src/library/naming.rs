//! How each engine names a package's files.

use std::path::{Path, PathBuf};

use crate::SpriteTurn;

/// What Unity adds to a descriptor's name.
const UNITY_SUFFIX: &str = "_fui";
/// The descriptor of a package that is published as a folder, for the DOM runtime.
const FOLDER_DESCRIPTOR: &str = "package.xml";

pub(super) struct Naming<'a> {
    descriptor: &'a Path,
    /// The descriptor's name, in two parts: the package's, and the engine's ending.
    name: &'a str,
    ending: &'a str,
}

impl<'a> Naming<'a> {
    pub(super) fn of(descriptor: &'a Path) -> Self {
        let file = descriptor.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        let (name, ending) = file.split_at(stem.strip_suffix(UNITY_SUFFIX).unwrap_or(stem).len());
        Self { descriptor, name, ending }
    }

    pub(super) fn folder(&self) -> &'a Path {
        self.descriptor.parent().unwrap_or(Path::new(""))
    }

    /// The parent of the descriptor's folder. If each package has a folder of its own, the others
    /// are here.
    pub(super) fn outer_folder(&self) -> PathBuf {
        let folder = self.folder();
        folder.file_name().and(folder.parent()).map_or_else(|| folder.join(".."), Path::to_owned)
    }

    /// The path of an atlas or a sound.
    pub(super) fn file(&self, file: &str) -> PathBuf {
        self.folder().join(if self.is_folder() {
            file.to_owned()
        } else {
            format!("{}_{file}", self.name)
        })
    }

    /// What the descriptor of another package is called.
    pub(super) fn descriptor_of(&self, name: &str) -> String {
        if self.is_folder() {
            FOLDER_DESCRIPTOR.to_owned()
        } else {
            format!("{name}{}", self.ending)
        }
    }

    /// Whether a file is named as the descriptor of some package would be.
    pub(super) fn may_be_descriptor(&self, path: &Path) -> bool {
        let other = Naming::of(path);
        other.ending == self.ending && other.is_folder() == self.is_folder()
    }

    pub(super) fn usual_turn(&self) -> SpriteTurn {
        if self.ending.ends_with(".bytes") {
            SpriteTurn::CounterClockwise
        } else {
            SpriteTurn::Clockwise
        }
    }

    pub(super) fn is_folder(&self) -> bool {
        self.descriptor.ends_with(FOLDER_DESCRIPTOR)
    }
}

/// Refuses a file name that is a path, so that a package cannot reach outside its folder.
pub(super) fn plain_name(name: &str) -> Result<&str, String> {
    if name.contains(['/', '\\', ':']) || name.trim_end_matches(['.', ' ']).is_empty() {
        return Err(format!("`{name}` is not the name of a file"));
    }
    Ok(name)
}
