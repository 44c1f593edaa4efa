//! Every test that draws. A topic is a module with a `register` function.

mod changes;
mod conformance;
mod drawing;
mod embedding;
mod first_release;
mod harness;
mod keywords;
mod layers;
mod limits;
mod loader;
mod masks;
mod properties;
mod render_state;
mod scene_files;
mod setters;
mod text;
mod tree;

use std::process::ExitCode;

use quadrille_tests::Suite;

fn main() -> ExitCode {
    let mut suite = Suite::default();
    harness::register(&mut suite);
    changes::register(&mut suite);
    conformance::register(&mut suite);
    embedding::register(&mut suite);
    first_release::register(&mut suite);
    keywords::register(&mut suite);
    render_state::register(&mut suite);
    drawing::register(&mut suite);
    layers::register(&mut suite);
    limits::register(&mut suite);
    loader::register(&mut suite);
    masks::register(&mut suite);
    properties::register(&mut suite);
    scene_files::register(&mut suite);
    setters::register(&mut suite);
    text::register(&mut suite);
    tree::register(&mut suite);
    suite.run()
}
