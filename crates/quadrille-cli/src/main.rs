//! The `quadrille` program. Bad input exits with 1, and a wrong call with 2.

mod backend;
mod completions;
mod demo;
mod device_choice;
mod devices;
mod embedded;
mod font;
mod output;
mod package;
mod picture;
mod render;
mod view;
mod viewer;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

/// Renders Quadrille scenes and makes channel-packed fonts.
#[derive(Parser)]
#[command(name = "quadrille", version)]
#[command(after_help = "Examples:
  quadrille demo
  quadrille render hud.json -o hud.png
  quadrille font pack face.ttf --size 32 -o main.fnt")]
enum Command {
    /// Draw a game screen from built-in assets.
    Demo(demo::Demo),
    /// Draw a scene file, or a component of a FairyGUI package, into a PNG.
    Render(render::Render),
    /// Show a scene file or a component in a window, and follow changes to its files.
    View(view::View),
    /// List the Vulkan devices, or check that one draws rightly.
    Devices(devices::Devices),
    /// Inspect, preview, convert and make bitmap fonts.
    #[command(subcommand)]
    Font(font::Command),
    /// Inspect, preview and replay FairyGUI packages.
    #[command(subcommand)]
    Package(package::Command),
    /// Print the JSON Schema of scene files, for editors.
    #[command(after_help = "Example:\n  quadrille schema > scene.schema.json")]
    Schema,
    /// Print the script that completes commands in a shell.
    Completions(completions::Completions),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Demo(command) => command.run(),
        Command::Render(command) => command.run(),
        Command::View(command) => command.run(),
        Command::Devices(command) => command.run(),
        Command::Font(command) => command.run(),
        Command::Package(command) => command.run(),
        Command::Schema => output::result(quadrille::assets::SceneFile::SCHEMA.trim_end()),
        Command::Completions(command) => command.run(Command::command()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::notice(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
