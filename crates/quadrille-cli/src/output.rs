//! Everything that leaves the program. A file is written whole or not at all.

use std::{
    fmt::Display,
    fs,
    io::{self, ErrorKind, Write},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use quadrille::{Scene, assets::encode_png, draw::Picture};
use tempfile::NamedTempFile;

/// Prints a result on standard output. A reader that has gone, such as `head`, is no error.
pub(crate) fn result(text: impl Display) -> Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(error).context("standard output")
        }
        _ => Ok(()),
    }
}

/// Prints a line on standard error.
pub(crate) fn notice(text: impl Display) {
    // There is nowhere left to report a failure to.
    _ = writeln!(io::stderr(), "{text}");
}

/// Says why some of a scene's text was drawn coarser or left out, if it has not been said.
pub(crate) fn text_warnings(scene: &mut Scene) {
    while let Some(warning) = scene.take_text_warning() {
        notice(format_args!("warning: {warning}"));
    }
}

pub(crate) fn write_picture(path: &Path, picture: &Picture) -> Result<()> {
    write(path, &encode_png(picture.size(), picture.as_rgba())?)
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_together(&[(path, bytes)])
}

/// Writes every file under a temporary name before any takes its own, in order.
pub(crate) fn write_together(files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> Result<()> {
    let cannot_write = |path: &Path| format!("cannot write {}", path.display());
    let mut staged = Vec::new();
    for (path, bytes) in files.iter().map(|(path, bytes)| (path.as_ref(), bytes.as_ref())) {
        // The target of a symbolic link is replaced, and not the link.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let temporary = stage(&target, bytes).with_context(|| cannot_write(path))?;
        staged.push((target, temporary, bytes));
    }
    for (target, temporary, bytes) in staged {
        match temporary {
            Some(file) => file.persist(&target).map(drop).map_err(|failure| failure.error),
            None => fs::write(&target, bytes),
        }
        .with_context(|| cannot_write(&target))?;
    }
    Ok(())
}

/// None for a pipe or a device, which must be written to and not replaced.
fn stage(target: &Path, bytes: &[u8]) -> Result<Option<NamedTempFile>> {
    ensure!(!target.is_dir(), "it is a folder");
    if target.exists() && !target.is_file() {
        return Ok(None);
    }
    let folder =
        target.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    // This gives it the usual permissions. By default only its owner could read a temporary file.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(bytes)?;
    Ok(Some(file))
}
