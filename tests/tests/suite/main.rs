//! Every test that draws. A topic is a module with a `register` function.

mod conformance;
mod harness;
mod masks;
mod properties;
mod scene_files;
mod tree;

use std::process::ExitCode;

use quadrille_tests::Suite;

fn main() -> ExitCode {
    let mut suite = Suite::default();
    harness::register(&mut suite);
    conformance::register(&mut suite);
    masks::register(&mut suite);
    properties::register(&mut suite);
    scene_files::register(&mut suite);
    tree::register(&mut suite);
    suite.run()
}
