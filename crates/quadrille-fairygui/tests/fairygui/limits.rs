//! Packages that are cut, foreign, or would grow without end.

use quadrille_fairygui::{self as fairygui, Error, Ui};

use crate::{fixture::*, mutation::everything, reading::deflate, writer::*};

fn refusal(package: Package) -> String {
    Screen::try_new(package).err().unwrap().to_string()
}

#[test]
fn a_package_cut_anywhere_is_refused() {
    for deflate in [None, Some(deflate as _)] {
        let mut package = everything();
        package.deflate = deflate;
        let whole = package.bytes();
        for length in 0..whole.len() {
            assert!(
                fairygui::Package::parse(&whole[..length]).is_err(),
                "{length} of {} bytes",
                whole.len()
            );
        }
    }
}

#[test]
fn a_refusal_names_the_file_the_place_and_the_cause() {
    let message =
        refusal(kit().component(main_of([1, 1], [Child::new(0, "art", all![true, 1_u8])])));
    assert!(message.starts_with("P.fui: item `Main`: image `art`: byte "), "{message}");
    assert!(message.ends_with(": the data ends early: it is cut or corrupt"), "{message}");

    let mut future = kit();
    future.version = 8;
    assert_eq!(refusal(future), "P.fui: format version 8 is not from 1 to 7");
    let old = Screen::load(vec![("P.bytes", b"package.xml|120|<?xml".into())]).err().unwrap();
    assert!(old.to_string().contains("older XML or zip format"));
}

#[test]
fn inflation_stops_at_the_limit() {
    let mut package = kit();
    package.deflate = Some(|_| deflate(&vec![0; fairygui::Package::MAX_FILE_BYTES + 1]));
    assert_eq!(refusal(package), "P.fui: the descriptor is larger than the limit of 16 MiB");
}

#[test]
fn a_component_that_contains_itself_is_refused_and_leaves_nothing() {
    let url = "ui://P/Main";
    for child in [
        Child::instance("it", "Main"),
        Child::loader("it", url, 0),
        Child::loader("it", "", 0).gear(Gear::new(7, 0, "a", url)),
        Child::list("it", url, ListStyle::default(), [list_item("")]),
        Child::list(
            "it",
            "",
            ListStyle {
                pane: Some(Pane { vertical_bar: url, ..Pane::VERTICAL }),
                ..ListStyle::default()
            },
            [],
        ),
    ] {
        let inner = Component::new("Inner", [1, 1]).controller("c", &["a"]).child(child);
        let package = Package::new("P")
            .component(inner)
            .component(main_of([1, 1], [Child::instance("it", "Inner")]));
        let mut ui = Ui::new();
        ui.load(&mut loader(vec![("P.fui", package.bytes())]), "P.fui").unwrap();
        let error = ui.create("P/Main").unwrap_err();
        assert_eq!(error.to_string(), "a component contains itself: P/Main → P/Inner → P/Main");
        assert_eq!((ui.update(), ui.scene().node_count()), (Ok(()), 1));
    }
}

/// `Main` holds `width` instances of a component that holds as many, `depth` times over.
fn nested(width: usize, depth: usize) -> Package {
    let name = |level| if level == 0 { "Main".to_owned() } else { format!("L{level}") };
    (0..depth).fold(kit().component(Component::new(&name(depth), [1, 1])), |package, level| {
        package.component(Component::new(&name(level), [1, 1]).children(vec![
            Child::instance(
                "it",
                &name(level + 1)
            );
            width
        ]))
    })
}

#[test]
fn expansion_stops_at_the_limits() {
    assert_eq!(
        refusal(nested(10, 12)),
        "P/Main: the component expands to more than 100000 objects"
    );
    assert_eq!(refusal(nested(1, 101)), "P/Main: objects nest more than 100 deep");
    Screen::new(nested(1, 100)).picture();
}

#[test]
fn reactions_stop_at_the_limits() {
    let chain = |length: i16| {
        let link =
            |index: i16| Child::rect(&index.to_string(), [0; 4], RED).related(index - 1, 0, false);
        let mut screen = Screen::of(main_of([1, 1], (0..length).map(link)));
        let first = screen.get("0");
        screen.set_position(first, [1.0, 0.0]).map(|()| screen.rect(&(length - 1).to_string())[0])
    };
    assert_eq!(chain(500), Ok(1.0));
    assert!(matches!(chain(501), Err(Error::ChainTooLong { .. })));

    // Each follows all before it, so the last would move 2⁴⁰ times.
    let web = (0..42).map(|index| {
        (0..index).fold(Child::rect("it", [0; 4], RED), |it, other| {
            it.related(other, 14, false).related(other, 0, false)
        })
    });
    let mut screen = Screen::of(main_of([1, 1], web));
    let first = screen.get("it");
    assert!(matches!(screen.set_position(first, [-1e-30, 0.0]), Err(Error::TooManySteps { .. })));
    assert_eq!(screen.update(), Ok(()));
}

/// That is all that the main thread has on Windows.
#[test]
fn the_longest_chains_fit_a_stack_of_one_mebibyte() {
    let chains = || {
        reactions_stop_at_the_limits();
        a_long_chain_of_controllers_is_refused();
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(chains).unwrap().join().unwrap();
}

#[test]
fn a_long_chain_of_controllers_is_refused() {
    let link = |main: Component, at: usize| {
        main.controller(&at.to_string(), &["a", "b"]).action(&[], "", &(at + 1).to_string(), "b")
    };
    assert_eq!(
        refusal(kit().component((0..600).fold(main_of([1, 1], []), link))),
        "P/Main: one change sets off a chain of more than 500 others"
    );
}

#[test]
fn texts_that_a_limit_stops_are_laid_out_by_the_next_call() {
    let texts = (0..40).map(|at| {
        Child::text(&at.to_string(), "{x}", TextStyle { variables: true, ..blocks() }).at([
            0,
            14 * at,
            20,
            14,
        ])
    });
    let mut screen = Screen::of(main_of([20, 560], texts));
    let strings =
        String::from_iter((0..40).map(|at| {
            format!("<string name='P_______Main-{at}'>{}</string>", "a".repeat(100_000))
        }));
    let translation = fairygui::Translation::parse(format!("<r>{strings}</r>").as_bytes()).unwrap();
    assert!(matches!(screen.set_translation(translation), Err(Error::TooManySteps { .. })));
    (0..3).for_each(|_| _ = screen.update());
    assert!(screen.rows().iter().skip(5).step_by(14).all(|row| row.starts_with("..wwww")));
}

#[test]
fn a_string_counts_each_time_that_it_is_used() {
    let long = "x".repeat(60_000);
    let pages = |count| kit().component(main_of([1, 1], []).controller("c", &vec![&*long; count]));
    // A page has an id and a name.
    assert!(fairygui::Package::parse(&pages(550).bytes()).is_ok());
    assert!(refusal(pages(560)).ends_with("its strings come to over 64 MiB, counting each use"));
}

#[test]
fn pictures_past_the_limit_of_a_load_are_refused_before_any_is_decoded() {
    // A TGA of 8192×8192 that is cut short, which decoding would find.
    let mut picture = vec![0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32, 0, 32, 32, 0];
    picture.resize(1 << 20, 0);
    let package = Package::new("P").atlas([8, 8]).item(4, "atlas1", "atlas1.png", [8, 8], all![]);
    let names = ["P_atlas0.png", "P_atlas0!a.png", "P_atlas1.png", "P_atlas1!a.png"];
    let mut files = Vec::from(names.map(|name| (name, picture.clone())));
    files.push(("P.fui", package.bytes()));
    let mut ui = Ui::new();
    let error = ui.load(&mut loader(files), "P.fui").unwrap_err().to_string();
    assert!(error.starts_with("P_atlas1!a.png: ") && error.contains("1024 MiB"), "{error}");
    assert_eq!((ui.packages().count(), ui.take_warnings().len()), (0, 0));
}
