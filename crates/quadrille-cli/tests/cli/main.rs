//! The program, run as a user runs it. A command is a module with a `register` function.

mod folder;
mod render;

use std::process::ExitCode;

use quadrille_tests::Suite;

fn main() -> ExitCode {
    let mut suite = Suite::default();
    render::register(&mut suite);
    suite.run()
}
