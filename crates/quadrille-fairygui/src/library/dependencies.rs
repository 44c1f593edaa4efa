//! Finds a package's dependencies: by name in the places where projects put them, and otherwise by
//! id among the neighbouring descriptors.

use std::path::{Path, PathBuf};

use quadrille_assets::{AssetError, Loader, internal::Budget};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    PACKAGE_ID_LENGTH, SCHEME,
    naming::{Naming, plain_name},
};
use crate::{Error, Package, WarningKind, format::Str, warning::Warnings};

/// About how much memory a byte of a descriptor takes, once it is parsed.
const PARSED_BYTES: u64 = 32;
/// How many files and folders one load looks at, in search of an id.
const MOST_NEIGHBORS: usize = 10_000;

pub(super) struct Search<'a> {
    loader: &'a mut Loader,
    budget: &'a mut Budget,
    search_path: &'a [PathBuf],
    /// The descriptors that have been looked at, by id.
    neighbors: FxHashMap<Str, PathBuf>,
    listed: FxHashSet<PathBuf>,
    looked_at: usize,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        loader: &'a mut Loader,
        budget: &'a mut Budget,
        search_path: &'a [PathBuf],
    ) -> Self {
        Self {
            loader,
            budget,
            search_path,
            neighbors: FxHashMap::default(),
            listed: FxHashSet::default(),
            looked_at: 0,
        }
    }

    /// Returns `first` and all its dependencies, each with its path. Packages whose ids are `known`
    /// are left out.
    pub(super) fn gather(
        mut self,
        first: (Package, PathBuf),
        mut known: FxHashSet<Str>,
        warnings: &mut Warnings,
    ) -> Result<Vec<(Package, PathBuf)>, AssetError> {
        let mut waiting = vec![first];
        let mut found = Vec::new();
        let mut sought = FxHashSet::default();
        while let Some((package, path)) = waiting.pop() {
            if !known.insert(package.id.clone()) {
                continue;
            }
            for (id, name) in needs_of(&package) {
                if known.contains(&id) || !sought.insert(id.clone()) {
                    continue;
                }
                match (self.find(&Naming::of(&path), &id, name.as_deref())?, name) {
                    (Ok(needed), _) => waiting.push(needed),
                    (Err(cause), Some(name)) => {
                        let message =
                            format!("the package `{name}` that it needs was not loaded: {cause}");
                        warnings.add(WarningKind::Missing, package.name().to_owned(), message);
                    }
                    // The game may load the package later. If it does not, each use gives a
                    // warning.
                    (Err(_), None) => {}
                }
            }
            found.push((package, path));
        }
        Ok(found)
    }

    /// Finds one dependency. The outer error ends the whole load. The inner error says why the
    /// package is not at the likeliest place, or what is wrong with a file that is there.
    fn find(
        &mut self,
        naming: &Naming<'_>,
        id: &Str,
        name: Option<&str>,
    ) -> Result<Result<(Package, PathBuf), String>, AssetError> {
        let places = match name.map(plain_name).transpose() {
            Ok(name) => name.map(|name| self.places(naming, name)).unwrap_or_default(),
            Err(cause) => return Ok(Err(cause)),
        };
        let mut cause = String::new();
        let mut namesake = None;
        for path in places {
            match self.open(path)? {
                Ok(found) if found.0.id == *id => return Ok(Ok(found)),
                Ok(found) => namesake = namesake.or(Some(found)),
                Err(Error::File(error)) if error.is_not_found() && !cause.is_empty() => {}
                Err(error) => cause = error.to_string(),
            }
        }
        Ok(match self.neighbor(naming, id)? {
            Some(path) => self.open(path)?.map_err(|error| error.to_string()),
            // A package with the right name and another id is still of use: URLs by name find it.
            None => namesake.ok_or(cause),
        })
    }

    fn places(&self, naming: &Naming<'_>, name: &str) -> Vec<PathBuf> {
        let file = naming.descriptor_of(name);
        let own = naming.folder();
        let near = [own.to_owned(), naming.outer_folder().join(name), own.join(name)];
        let far = self.search_path.iter().flat_map(|folder| [folder.clone(), folder.join(name)]);
        near.into_iter()
            .skip(naming.is_folder().into())
            .chain(far)
            .map(|folder| folder.join(&file))
            .collect()
    }

    fn open(&mut self, path: PathBuf) -> Result<Result<(Package, PathBuf), Error>, AssetError> {
        let package = Package::open(self.loader, &path);
        self.budget.charge(
            &path,
            package.as_ref().map_or(0, |package| PARSED_BYTES * package.bytes as u64),
        )?;
        Ok(package.map(|package| (package, path)))
    }

    /// Finds a descriptor by its id: in the package's own folder, along the search path, and in the
    /// folders beside its own.
    fn neighbor(&mut self, naming: &Naming<'_>, id: &Str) -> Result<Option<PathBuf>, AssetError> {
        let mut folders = vec![(naming.folder().to_owned(), true)];
        folders.extend(self.search_path.iter().map(|folder| (folder.clone(), true)));
        folders.push((naming.outer_folder(), false));
        for (folder, has_descriptors) in folders {
            if !self.neighbors.contains_key(id) && self.listed.insert(folder.clone()) {
                self.look_in(naming, &folder, has_descriptors)?;
            }
        }
        Ok(self.neighbors.get(id).cloned())
    }

    /// Notes the id of each descriptor in a folder. A subfolder counts only if it holds a
    /// descriptor of its own name, so the search goes no deeper than one level.
    fn look_in(
        &mut self,
        naming: &Naming<'_>,
        folder: &Path,
        has_descriptors: bool,
    ) -> Result<(), AssetError> {
        let entries = self.loader.list(folder).unwrap_or_default();
        for entry in entries.into_iter().take(MOST_NEIGHBORS - self.looked_at) {
            self.looked_at += 1;
            let path = match entry.file_name().and_then(|name| name.to_str()) {
                _ if has_descriptors && naming.may_be_descriptor(&entry) => entry,
                Some(name) => entry.join(naming.descriptor_of(name)),
                None => continue,
            };
            let bytes =
                self.loader.read_at_most(&path, Package::MAX_FILE_BYTES).unwrap_or_default();
            self.budget.charge(&path, bytes.len() as u64)?;
            if let Some(id) = Package::id_in(&bytes) {
                self.neighbors.entry(id).or_insert(path);
            }
        }
        Ok(())
    }
}

/// The id of each package that `package` takes items from, with its name if the descriptor lists
/// it. Old descriptors list no dependencies, so their URLs are searched.
fn needs_of(package: &Package) -> Vec<(Str, Option<Str>)> {
    let listed = package.dependencies.iter().map(|(id, name)| (id.clone(), Some(name.clone())));
    let sources = package.all_children().filter_map(|child| child.package.clone());
    let urls = package.urls.iter().filter(|_| package.dependencies.is_empty()).filter_map(|url| {
        let ids = url.strip_prefix(SCHEME).filter(|ids| !ids.contains('/'))?;
        Some(ids.get(..PACKAGE_ID_LENGTH)?.into())
    });
    listed.chain(sources.chain(urls).map(|id| (id, None))).collect()
}
