//! An X server of the test's own, to open windows on, work them and look at them.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::PathBuf,
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Context, bail};
use quadrille::{Color, draw::Picture};
use quadrille_tests::{Result, Unavailable, save_png};
use tempfile::TempDir;

use crate::folder::Run;

const PATIENCE: Duration = Duration::from_secs(60);

/// It has no window manager, so a window opens at the top left, without a frame.
pub(crate) struct Display {
    _server: Running,
    name: String,
    folder: TempDir,
}

/// A process that is stopped if its test fails.
pub(crate) struct Running(Option<Child>);

impl Display {
    pub(crate) fn new() -> Result<Self> {
        let missing = |program: &str| Unavailable(format!("{program} is not installed"));
        Command::new("xdotool").arg("version").output().map_err(|_| missing("xdotool"))?;
        let folder = TempDir::new()?;
        let mut server = Command::new("Xvfb")
            .args(
                "-displayfd 1 -nolisten tcp -noreset -nocursor -screen 0 1280x720x24 -fbdir"
                    .split(' '),
            )
            .arg(folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map_err(|_| missing("Xvfb"))?;
        let number = server.stdout.take().and_then(|out| BufReader::new(out).lines().next());
        let _server = Running(Some(server));
        Ok(Self { _server, name: format!(":{}", number.context("Xvfb did not start")??), folder })
    }

    pub(crate) fn start(&self, command: &mut Command) -> Result<Running> {
        command.env("DISPLAY", &self.name).env("WINIT_X11_SCALE_FACTOR", "1");
        Ok(Running(Some(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?)))
    }

    /// Runs an xdotool command, in which `%1` is the window whose title has `title`.
    pub(crate) fn act(&self, title: &str, action: &str) -> Result {
        let mut xdotool = Command::new("xdotool");
        xdotool
            .env("DISPLAY", &self.name)
            .args(["search", "--name", title])
            .args(action.split(' '));
        Run::of(&mut xdotool)?.succeeded();
        Ok(())
    }

    /// Looks at the screen until it shows `what`.
    pub(crate) fn wait_for(&self, what: &str, shows: impl Fn(&Picture) -> bool) -> Result<Picture> {
        let start = Instant::now();
        loop {
            let screen = self.screen()?;
            if shows(&screen) {
                return Ok(screen);
            } else if start.elapsed() > PATIENCE {
                let path: PathBuf = TempDir::new()?.keep().join("screen.png");
                save_png(&screen, &path)?;
                bail!("the screen never showed {what}; see {}", path.display());
            }
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// Xvfb keeps its screen in an XWD file, which ends with the rows of BGRX pixels.
    fn screen(&self) -> Result<Picture> {
        let file = fs::read(self.folder.path().join("Xvfb_screen0"))?;
        let pixels: &[[u8; 4]] = file[file.len() - 1280 * 720 * 4..].as_chunks().0;
        Ok(Picture::from_fn([1280, 720], |x, y| {
            let [b, g, r, _] = pixels[(y * 1280 + x) as usize];
            Color::rgba(r, g, b, 255)
        }))
    }
}

impl Running {
    /// Waits for it to exit by itself.
    pub(crate) fn finish(mut self) -> Result<Run> {
        Run::from_output(self.0.take().context("it has finished")?.wait_with_output()?)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(mut child) = self.0.take() {
            _ = child.kill();
            _ = child.wait();
        }
    }
}
