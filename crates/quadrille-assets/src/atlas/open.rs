//! Finds the files of an atlas: its sheets, and the pictures of each.

use std::{
    collections::{HashSet, VecDeque},
    path::{Component, Path, PathBuf},
};

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::{
    AssetError, Budget, BudgetedLoad, Loader, PictureFile,
    json::{Object, Source},
};

/// The extensions that are tried on the JSON's own name, after that of the picture that it names.
const EXTENSIONS: [&str; 5] = ["png", "jpg", "tga", "ktx2", "dds"];

/// One JSON file, whose pictures have not been decoded.
pub(super) struct Sheet {
    path: PathBuf,
    text: String,
}

impl Sheet {
    pub(super) fn source(&self) -> Source<'_> {
        Source { path: &self.path, text: &self.text }
    }
}

/// The sheets of an atlas, each with its pictures.
#[derive(Default)]
pub(crate) struct OpenAtlas {
    pub(super) sheets: Vec<(Sheet, Vec<PictureFile>)>,
    /// The linked sheets that were not found.
    pub(super) missing: Vec<PathBuf>,
}

#[derive(Deserialize)]
pub(super) struct FileFields<'a> {
    #[serde(borrow)]
    pub(super) frames: Option<&'a RawValue>,
    #[serde(borrow)]
    meta: Option<&'a RawValue>,
    /// In place of the two above, in a file of several pictures. Each is its own `meta`.
    #[serde(borrow)]
    textures: Option<Vec<&'a RawValue>>,
    #[serde(borrow)]
    pub(super) animations: Option<&'a RawValue>,
}

impl<'a> FileFields<'a> {
    pub(super) fn read(source: Source<'a>) -> Result<Self, AssetError> {
        let file: Self = Object::read(source, source.text)?.take()?;
        match file.frames.is_some() || file.textures.is_some() {
            true => Ok(file),
            false => Err(source.error(source.text, "an atlas needs `frames`")),
        }
    }

    /// The object that describes each picture, if any does.
    pub(super) fn pictures(&self) -> Vec<Option<&'a RawValue>> {
        self.textures
            .as_ref()
            .map_or(vec![self.meta], |all| all.iter().copied().map(Some).collect())
    }
}

#[derive(Default, Deserialize)]
struct LinkFields {
    image: Option<String>,
    #[serde(alias = "relatedMultiPacks")]
    related_multi_packs: Option<Vec<String>>,
}

impl Loader {
    /// The most JSON files of one atlas.
    pub const MAX_ATLAS_SHEETS: usize = 256;

    pub(crate) fn open_atlas(
        &mut self,
        path: &Path,
        budget: &mut Budget,
    ) -> Result<OpenAtlas, AssetError> {
        let mut paths = HashSet::from([normalized(path)]);
        let mut unopened = VecDeque::from([self.read_sheet(path, budget)?]);
        let mut atlas = OpenAtlas::default();
        while let Some(sheet) = unopened.pop_front() {
            let pictures = self.open_sheet(
                sheet.source(),
                &mut paths,
                &mut unopened,
                &mut atlas.missing,
                budget,
            )?;
            atlas.sheets.push((sheet, pictures));
        }
        Ok(atlas)
    }

    fn read_sheet(&mut self, path: &Path, budget: &mut Budget) -> Result<Sheet, AssetError> {
        let text = encoding_rs::UTF_8.decode(&self.read(path)?).0.into_owned();
        budget.charge(path, text.len() as u64)?;
        Ok(Sheet { path: path.to_owned(), text })
    }

    /// Opens a sheet's pictures. Each sheet that it links to, and that is not yet among `paths`, is
    /// read and added to `unopened`, or else to `missing`.
    fn open_sheet(
        &mut self,
        source: Source<'_>,
        paths: &mut HashSet<PathBuf>,
        unopened: &mut VecDeque<Sheet>,
        missing: &mut Vec<PathBuf>,
        budget: &mut Budget,
    ) -> Result<Vec<PictureFile>, AssetError> {
        let described = FileFields::read(source)?.pictures();
        let mut pictures = Vec::new();
        for json in &described {
            let mut object = json.map(|json| Object::read(source, json.get())).transpose()?;
            let links: LinkFields =
                object.as_mut().map(Object::take).transpose()?.unwrap_or_default();
            let fail = |field, cause: String| match &object {
                Some(object) => object.error(field, cause),
                None => source.error(source.text, cause),
            };
            let candidates = picture_paths(source, links.image.as_deref(), described.len() == 1);
            pictures
                .push(self.open_first(&candidates, budget).map_err(|cause| fail("image", cause))?);
            let related = links.related_multi_packs.unwrap_or_default();
            for path in related.iter().map(|name| source.resolve(name)) {
                let is_new = paths.insert(normalized(&path));
                if related.len().max(paths.len()) > Self::MAX_ATLAS_SHEETS {
                    let cause =
                        format!("an atlas may have {} sheets at most", Self::MAX_ATLAS_SHEETS);
                    return Err(fail("related_multi_packs", cause));
                }
                if is_new {
                    match self.read_sheet(&path, budget) {
                        Ok(sheet) => unopened.push_back(sheet),
                        // A game may ship only some of the sheets that were packed together.
                        Err(error) if error.is_not_found() => missing.push(path),
                        Err(error) => return Err(fail("related_multi_packs", error.to_string())),
                    }
                }
            }
        }
        Ok(pictures)
    }

    /// Opens the first of these pictures that exists. If none does, the error is that of the first.
    fn open_first(
        &mut self,
        paths: &[PathBuf],
        budget: &mut Budget,
    ) -> Result<PictureFile, String> {
        let mut first_error = None;
        for path in paths {
            match self.open_picture(path, budget) {
                Err(error) if error.is_not_found() => {
                    first_error.get_or_insert(error.to_string());
                }
                found => return found.map_err(|error| error.to_string()),
            }
        }
        Err(first_error.unwrap_or_else(|| "name the picture".into()))
    }
}

/// Where a picture may be, best first. Files are moved and renamed after they are packed.
fn picture_paths(source: Source<'_>, named: Option<&str>, is_alone: bool) -> Vec<PathBuf> {
    let named = named.filter(|name| !name.is_empty()).map(|name| source.resolve(name));
    let beside =
        named.as_ref().and_then(|path| Some(source.path.with_file_name(path.file_name()?)));
    let extensions = named.iter().filter_map(|path| path.extension()?.to_str()).chain(EXTENSIONS);
    let own =
        extensions.filter(|_| is_alone).map(|extension| source.path.with_extension(extension));
    named.iter().cloned().chain(beside).chain(own).collect()
}

/// Without `.` and `..`, so that sheets which name each other are read once.
fn normalized(path: &Path) -> PathBuf {
    let mut out = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if out.file_name().is_some() => _ = out.pop(),
            other => out.push(other),
        }
    }
    out
}
