//! Turns a source and a keyword set into plain WGSL, remembering where each line came from.

use std::{
    collections::{BTreeSet, HashSet},
    fmt::Display,
    path::Path,
};

use crate::{KeywordSet, ShaderError, ShaderSource, directive::Line, source::File};

/// One variant as plain WGSL.
pub(crate) struct Expansion<'a> {
    pub(crate) wgsl: String,
    /// The file and line of each line of `wgsl`, or none for a line that was appended.
    origins: Vec<Option<(&'a Path, usize)>>,
    /// The file that an error names if it has no line.
    pub(crate) file: &'a Path,
    /// The keyword set that an error names.
    pub(crate) keywords: &'a KeywordSet,
    /// The keywords, and the names of the `#define` lines so far.
    defined: HashSet<&'a str>,
    included: HashSet<&'a Path>,
}

/// Where the expansion stands in an open `#if`.
#[derive(Clone, Copy, PartialEq)]
enum Branch {
    /// No condition has held yet.
    Searching,
    /// The lines of the present branch are kept.
    Taking,
    /// An earlier branch was taken, or the whole `#if` is left out.
    Done,
}

impl ShaderSource {
    /// The plain WGSL of one variant, without comments.
    pub fn expand(&self, keywords: &KeywordSet) -> Result<String, ShaderError> {
        Ok(self.expansion(keywords)?.wgsl)
    }

    pub(crate) fn expansion<'a>(
        &'a self,
        keywords: &'a KeywordSet,
    ) -> Result<Expansion<'a>, ShaderError> {
        let root = &self.files[0];
        let mut expansion = Expansion {
            wgsl: String::new(),
            origins: Vec::new(),
            file: &root.path,
            keywords,
            defined: keywords.iter().collect(),
            included: HashSet::new(),
        };
        let is_asked = |set: &KeywordSet| set.iter().collect::<HashSet<_>>() == expansion.defined;
        if !self.keyword_sets().iter().any(is_asked) {
            let known: BTreeSet<_> =
                self.keyword_sets().iter().flat_map(KeywordSet::iter).collect();
            let cause = format!("the shader has no such keyword set; its keywords are {known:?}");
            return Err(expansion.error_at(None, cause));
        }
        expansion.include(self, root).map_err(|error| error.with_keywords(keywords))?;
        Ok(expansion)
    }
}

impl<'a> Expansion<'a> {
    /// Adds WGSL that the shader's author did not write, so that errors in it name no line.
    pub(crate) fn append(&mut self, wgsl: &str) {
        for line in wgsl.lines() {
            self.wgsl.extend([line, "\n"]);
            self.origins.push(None);
        }
    }

    /// An error that names the place from which a line of `wgsl`, counted from 1, came.
    pub(crate) fn error_at(&self, line: Option<usize>, cause: impl Display) -> ShaderError {
        // An unexpected end of the text lies after its last line.
        let origin = line.and_then(|line| *self.origins.get(line - 1).or(self.origins.last())?);
        let error = match origin {
            Some((file, line)) => ShaderError::new(file, Some(line), cause),
            None => ShaderError::new(self.file, None, cause),
        };
        error.with_keywords(self.keywords)
    }

    fn include(&mut self, source: &'a ShaderSource, file: &'a File) -> Result<(), ShaderError> {
        if !self.included.insert(&file.path) {
            return Ok(());
        }
        let mut branches = Vec::new();
        for (number, line) in (1..).zip(&file.lines) {
            let active = branches.last().is_none_or(|&branch| branch == Branch::Taking);
            match line {
                Line::If(_) | Line::Elif(_) | Line::Else => {
                    let before = match line {
                        Line::If(_) if active => Branch::Searching,
                        Line::If(_) => Branch::Done,
                        _ => branches.pop().unwrap_or(Branch::Done),
                    };
                    branches.push(self.next_branch(before, line));
                }
                Line::EndIf => {
                    branches.pop();
                }
                _ if !active => {}
                Line::Code(code) => {
                    self.wgsl.extend([code, "\n"]);
                    self.origins.push(Some((&file.path, number)));
                }
                Line::Define(name) => {
                    self.defined.insert(name);
                }
                Line::Include(name) => {
                    let path = file.resolve(name);
                    if let Some(included) = source.files.iter().find(|file| file.path == path) {
                        self.include(source, included)?;
                    }
                }
                Line::Error(text) => return Err(ShaderError::new(&file.path, Some(number), text)),
                Line::MultiCompile(_) | Line::SkipIf(_) => {}
            }
        }
        Ok(())
    }

    fn next_branch(&self, before: Branch, line: &Line) -> Branch {
        match (before, line) {
            (Branch::Taking | Branch::Done, _) => Branch::Done,
            (_, Line::If(test) | Line::Elif(test))
                if !test.holds(&|name| self.defined.contains(name)) =>
            {
                Branch::Searching
            }
            _ => Branch::Taking,
        }
    }
}
