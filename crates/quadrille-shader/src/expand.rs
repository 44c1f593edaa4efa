//! Turns a source and a keyword set into plain WGSL, remembering where each line came from.

use std::{
    collections::{BTreeSet, HashSet},
    path::Path,
};

use crate::{KeywordSet, ShaderError, ShaderSource, directive::Line, source::File};

#[derive(Default)]
pub(crate) struct Expansion<'a> {
    pub(crate) wgsl: String,
    /// The file and line of each line of `wgsl`.
    pub(crate) origins: Vec<(&'a Path, usize)>,
    on: HashSet<&'a str>,
    included: HashSet<&'a Path>,
}

#[derive(Clone, Copy, PartialEq)]
enum Branch {
    Searching,
    Taking,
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
        let mut expansion = Expansion { on: keywords.iter().collect(), ..Expansion::default() };
        let is_asked = |set: &KeywordSet| set.iter().collect::<HashSet<_>>() == expansion.on;
        let outcome = if self.keyword_sets().iter().any(is_asked) {
            expansion.include(self, &self.files[0])
        } else {
            let known: BTreeSet<_> =
                self.keyword_sets().iter().flat_map(KeywordSet::iter).collect();
            let cause = format!("the shader has no such keyword set; its keywords are {known:?}");
            Err(ShaderError::new(&self.files[0].path, None, cause))
        };
        outcome.map(|()| expansion).map_err(|error| error.with_keywords(keywords))
    }
}

impl<'a> Expansion<'a> {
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
                Line::EndIf => drop(branches.pop()),
                _ if !active => {}
                Line::Code(code) => {
                    self.wgsl.extend([code, "\n"]);
                    self.origins.push((&file.path, number));
                }
                Line::Define(name) => drop(self.on.insert(name)),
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
                if !test.holds(&|name| self.on.contains(name)) =>
            {
                Branch::Searching
            }
            _ => Branch::Taking,
        }
    }
}
