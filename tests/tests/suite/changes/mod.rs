//! Scenes that change from build to build. What each change costs is counted in `benches/tests`.

mod counters;
mod edges;
mod faults;
mod long_lists;

use quadrille_tests::Suite;

pub fn register(suite: &mut Suite) {
    counters::register(suite);
    edges::register(suite);
    faults::register(suite);
    long_lists::register(suite);
}
