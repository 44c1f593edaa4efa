//! The program, run as a user runs it. A command is a module with a `register` function.

mod display;
mod examples;
mod folder;
mod font;
mod help;
mod package;
mod render;
mod replay;
mod window;

use std::process::ExitCode;

use quadrille_tests::Suite;

fn main() -> ExitCode {
    let mut suite = Suite::default();
    font::register(&mut suite);
    examples::register(&mut suite);
    help::register(&mut suite);
    package::register(&mut suite);
    render::register(&mut suite);
    replay::register(&mut suite);
    window::register(&mut suite);
    suite.run()
}
