//! Every test that draws. A topic is a module with a `register` function.

mod harness;

use std::process::ExitCode;

use quadrille_tests::Suite;

fn main() -> ExitCode {
    let mut suite = Suite::default();
    harness::register(&mut suite);
    suite.run()
}
