//! Reads a shader and its includes, and checks what does not depend on a keyword set.

use std::{
    fs, io,
    path::{Component, Path, PathBuf},
};

use crate::{
    KeywordSet, ShaderError,
    condition::Condition,
    directive::Line,
    keywords::{Axis, combinations},
};

/// A WGSL shader with directives, and the files that it includes.
#[derive(Clone, Debug)]
pub struct ShaderSource {
    /// The shader itself comes first.
    pub(crate) files: Vec<File>,
    sets: Vec<KeywordSet>,
}

#[derive(Clone, Debug)]
pub(crate) struct File {
    pub(crate) path: PathBuf,
    pub(crate) lines: Vec<Line>,
}

impl ShaderSource {
    /// The most combinations that a shader's axes may have.
    pub const MAX_SETS: usize = 4096;
    /// The most `multi_compile` lines.
    pub const MAX_AXES: usize = 64;
    /// The most files in a shader, with itself.
    pub const MAX_FILES: usize = 256;

    /// Reads a shader and its includes from disk.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ShaderError> {
        Self::load_with(path, |path| fs::read_to_string(path))
    }

    /// Takes a shader that includes nothing. `name` appears in errors.
    pub fn parse(name: impl AsRef<Path>, text: &str) -> Result<Self, ShaderError> {
        let mut text = Some(text.to_owned());
        Self::load_with(name, |_| text.take().ok_or_else(|| io::ErrorKind::NotFound.into()))
    }

    /// Reads a shader and its includes through `read`, for sources that are not on disk.
    pub fn load_with(
        path: impl AsRef<Path>,
        mut read: impl FnMut(&Path) -> io::Result<String>,
    ) -> Result<Self, ShaderError> {
        let path = normalized(path.as_ref());
        let text = read(&path).map_err(|cause| ShaderError::new(&path, None, cause))?;
        let mut files = vec![File::parse(path, &text)?];
        let mut next = 0;
        while let Some(file) = files.get(next) {
            let includer = file.path.clone();
            for (line, path) in file.includes() {
                if files.iter().any(|known| known.path == path) {
                    continue;
                }
                let fail = |cause: String| ShaderError::new(&includer, Some(line), cause);
                if files.len() == Self::MAX_FILES {
                    return Err(fail(format!("more than {} files are included", Self::MAX_FILES)));
                }
                let text = read(&path)
                    .map_err(|cause| fail(format!("cannot read {}: {cause}", path.display())))?;
                files.push(File::parse(path, &text)?);
            }
            next += 1;
        }
        Ok(Self { sets: keyword_sets(&files)?, files })
    }

    /// Every variant: one keyword from each axis, less the skipped sets.
    pub fn keyword_sets(&self) -> &[KeywordSet] {
        &self.sets
    }
}

impl File {
    fn parse(path: PathBuf, text: &str) -> Result<Self, ShaderError> {
        let mut comment_depth = 0;
        let mut blocks = OpenBlocks::default();
        let mut lines = Vec::new();
        for (number, text) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
            let line = Line::parse(text, &mut comment_depth)
                .and_then(|line| blocks.check(number, &line).map(|()| line));
            lines.push(line.map_err(|cause| ShaderError::new(&path, Some(number), cause))?);
        }
        match blocks.0.last() {
            _ if comment_depth > 0 => Err(ShaderError::new(&path, None, "a /* is never closed")),
            Some(open) => Err(ShaderError::new(&path, Some(open.line), "this #if has no #endif")),
            None => Ok(Self { path, lines }),
        }
    }

    pub(crate) fn resolve(&self, include: &str) -> PathBuf {
        normalized(&self.path.with_file_name(include))
    }

    fn includes(&self) -> Vec<(usize, PathBuf)> {
        let include = |(number, line): (usize, &Line)| match line {
            Line::Include(name) => Some((number, self.resolve(name))),
            _ => None,
        };
        (1..).zip(&self.lines).filter_map(include).collect()
    }
}

/// The `#if` blocks around a line, the innermost last.
#[derive(Default)]
struct OpenBlocks(Vec<OpenBlock>);

struct OpenBlock {
    line: usize,
    has_else: bool,
}

impl OpenBlocks {
    fn check(&mut self, number: usize, line: &Line) -> Result<(), String> {
        match (line, self.0.last_mut()) {
            (Line::If(_), _) => self.0.push(OpenBlock { line: number, has_else: false }),
            (Line::Elif(_) | Line::Else | Line::EndIf, None) => {
                return Err("no #if is open here".to_owned());
            }
            (Line::Elif(_) | Line::Else, Some(open)) if open.has_else => {
                return Err(format!("the #if on line {} already has its #else", open.line));
            }
            (Line::Else, Some(open)) => open.has_else = true,
            (Line::EndIf, _) => {
                self.0.pop();
            }
            (Line::MultiCompile(_) | Line::SkipIf(_), Some(_)) => {
                return Err("a #pragma applies to every set, so it cannot be inside an #if".into());
            }
            _ => {}
        }
        Ok(())
    }
}

fn keyword_sets(files: &[File]) -> Result<Vec<KeywordSet>, ShaderError> {
    let mut axes: Vec<Axis> = Vec::new();
    let mut skips: Vec<&Condition> = Vec::new();
    for file in files {
        for (number, line) in (1..).zip(&file.lines) {
            match line {
                Line::MultiCompile(axis) => add_axis(&mut axes, axis)
                    .map_err(|cause| ShaderError::new(&file.path, Some(number), cause))?,
                Line::SkipIf(condition) => skips.push(condition),
                _ => {}
            }
        }
    }
    let mut sets = combinations(&axes);
    sets.retain(|set| !skips.iter().any(|skip| skip.holds(&|name| set.contains(name))));
    Ok(sets)
}

fn add_axis(axes: &mut Vec<Axis>, axis: &Axis) -> Result<(), String> {
    if axes.len() == ShaderSource::MAX_AXES {
        return Err(format!("there are more than {} axes", ShaderSource::MAX_AXES));
    }
    let sets = axes.iter().map(Vec::len).product::<usize>().saturating_mul(axis.len());
    if sets > ShaderSource::MAX_SETS {
        return Err(format!(
            "this makes {sets} keyword sets; the limit is {}",
            ShaderSource::MAX_SETS
        ));
    }
    for (index, choice) in axis.iter().enumerate() {
        let on_other_axis = choice.is_some() && axes.iter().any(|other| other.contains(choice));
        if on_other_axis || axis[..index].contains(choice) {
            return Err(format!("`{}` is declared twice", choice.as_deref().unwrap_or("_")));
        }
    }
    axes.push(axis.clone());
    Ok(())
}

/// Resolves `.` and `..` without asking the disk, so that one file has one name.
fn normalized(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut path, part| {
        match part {
            Component::CurDir => {}
            Component::ParentDir if path.file_name().is_some() => {
                path.pop();
            }
            _ => path.push(part),
        }
        path
    })
}
