//! The packages in `tests/packages`, which the program's tests and the fuzzer read.

use std::{env, fs};

use crate::{fixture::*, mutation::everything, widgets::button, writer::*};

/// `Main` has a blue back that follows its size, a check button `buy` at the top left that turns
/// the back green, and a text in Arial under that.
fn shop() -> Package {
    let back = Child::rect("back", [0, 0, 200, 100], BLUE).related(-1, 24, false).gear(Gear::new(
        4,
        0,
        "sold",
        [GREEN, CLEAR],
    ));
    let price = Child::text(
        "price",
        "Gold",
        TextStyle { font: "Arial", size: 20, auto_size: 1, ..TextStyle::default() },
    );
    let buy = Child::instance("buy", "_Check").button(["", ""], (0, "sold"));
    let main = main_of([200, 100], [back, buy, price.moved([0, 20])])
        .controller("state", &["open", "sold"]);
    let badge = Component::new("Badge", [30, 30]).child(Child::rect("it", [0, 0, 30, 30], WHITE));
    Package::new("Shop")
        .component(button("_Check", 1))
        .component(main.transition(Transition::new("intro", [])))
        .component(badge)
}

#[test]
fn the_stored_packages_are_those_written_here() {
    for (name, package) in [("Shop_fui.bytes", shop()), ("P.fui", everything())] {
        let path = format!("{}/../../tests/packages/{name}", env!("CARGO_MANIFEST_DIR"));
        if env::var_os("QUADRILLE_WRITE_PACKAGES").is_some() {
            fs::write(&path, package.bytes()).unwrap();
        }
        assert!(
            fs::read(&path).unwrap() == package.bytes(),
            "set QUADRILLE_WRITE_PACKAGES to renew {path}"
        );
    }
}
