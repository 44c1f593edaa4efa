//! An empty folder to run the program in.

use std::{
    fs,
    path::PathBuf,
    process::{Command, Output},
};

use quadrille_tests::Result;
use tempfile::TempDir;

/// Its name has a space and Chinese characters, so every test tries such paths.
pub(crate) struct Folder(TempDir);

/// What a run of the program did.
#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Folder {
    pub(crate) fn new() -> Result<Self> {
        Ok(Self(TempDir::with_prefix("游戏 ui ")?))
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result {
        Ok(fs::write(self.path(name), bytes)?)
    }

    /// The names of the files in it, sorted.
    pub(crate) fn files(&self) -> Result<Vec<String>> {
        let names =
            fs::read_dir(&self.0)?.map(|entry| Ok(entry?.file_name().display().to_string()));
        let mut names = names.collect::<Result<Vec<_>>>()?;
        names.sort();
        Ok(names)
    }

    pub(crate) fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_quadrille"));
        command.args(arguments).current_dir(&self.0);
        command
    }

    pub(crate) fn run(&self, arguments: &[&str]) -> Result<Run> {
        Run::of(&mut self.command(arguments))
    }
}

impl Run {
    pub(crate) fn of(command: &mut Command) -> Result<Self> {
        Self::from_output(command.output()?)
    }

    pub(crate) fn from_output(Output { status, stdout, stderr }: Output) -> Result<Self> {
        Ok(Self {
            code: status.code(),
            stdout: String::from_utf8(stdout)?,
            stderr: String::from_utf8(stderr)?,
        })
    }

    /// Asserts success, and returns the standard output.
    #[track_caller]
    pub(crate) fn succeeded(self) -> String {
        assert_eq!(self.code, Some(0), "{self:?}");
        self.stdout
    }

    /// Asserts the refusal of bad input, with a message that has each of `words`.
    #[track_caller]
    pub(crate) fn refused(self, words: &[&str]) {
        assert_eq!((self.code, &*self.stdout), (Some(1), ""), "{self:?}");
        assert!(words.iter().all(|word| self.stderr.contains(word)), "{words:?} in {self:?}");
    }
}
