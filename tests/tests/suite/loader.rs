//! Where a loader's files come from, and what one load may take.

use std::{
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};

use quadrille::{
    Loader, Scene,
    assets::{
        FontFile, encode_png,
        internal::{Budget, BudgetedLoad},
    },
    draw::Sampling,
};
use quadrille_tests::{Result, Suite};

const TESTS: &str = env!("CARGO_MANIFEST_DIR");

pub fn register(suite: &mut Suite) {
    suite.plain(a_file_is_read_up_to_its_limit);
    suite.plain(an_error_tells_its_file_and_whether_that_is_missing);
    suite.plain(a_folder_is_listed_in_order_by_the_disk_or_by_a_lister);
    suite.plain(a_picture_is_charged_before_it_is_decoded);
    suite.plain(an_atlas_takes_the_sampling_that_is_asked_for);
    suite.plain(a_font_file_is_told_apart_by_its_content);
}

fn a_file_is_read_up_to_its_limit() -> Result {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("five");
    fs::write(&path, "12345")?;
    for mut loader in [Loader::new(), Loader::with_reader(Loader::read_disk)] {
        assert_eq!(loader.read(&path)?, b"12345");
        assert_eq!(loader.read_at_most(&path, 5)?, b"12345");
        assert!(loader.read_at_most(&path, 4).unwrap_err().to_string().ends_with("at most"));
    }
    Ok(())
}

fn an_error_tells_its_file_and_whether_that_is_missing() -> Result {
    for (kind, is_missing) in [(ErrorKind::NotFound, true), (ErrorKind::PermissionDenied, false)] {
        let error = Loader::with_reader(move |_| Err(kind.into())).texture("ui/a.png").unwrap_err();
        assert_eq!((error.file(), error.is_not_found()), (Path::new("ui/a.png"), is_missing));
    }
    Ok(())
}

fn a_folder_is_listed_in_order_by_the_disk_or_by_a_lister() -> Result {
    let folder = tempfile::tempdir()?;
    let [a, b] = ["a", "b.png"].map(|name| folder.path().join(name));
    fs::write(&b, "")?;
    fs::create_dir(&a)?;
    assert_eq!(Loader::list_disk(&a)?, [""; 0].map(PathBuf::from));
    assert_eq!(Loader::new().list(folder.path())?, [a.clone(), b]);
    assert!(Loader::new().list(&a.join("none")).unwrap_err().is_not_found());

    let mut archive = Loader::with_reader(|_| Ok(Vec::new()));
    assert!(archive.list(folder.path())?.is_empty());
    let mut archive = archive.with_lister(|folder| Ok(vec![folder.join("z"), folder.join("y")]));
    assert_eq!(archive.list("ui".as_ref())?, ["ui/y", "ui/z"].map(PathBuf::from));
    Ok(())
}

fn a_picture_is_charged_before_it_is_decoded() -> Result {
    let texels = [1, 2, 3, 4, 5, 6, 7, 8];
    let file = encode_png([2, 1], &texels)?;
    let cost = (file.len() + texels.len()) as u64;
    let mut loader = Loader::with_reader(move |_| Ok(file.clone()));
    let path = Path::new("a.png");
    let mut budget = Budget::default();
    budget.charge(path, Loader::MAX_LOAD_BYTES - cost)?;
    assert_eq!(loader.open_picture(path, &mut budget)?.decode()?.texels(), texels);
    assert!(!budget.is_exceeded());
    assert!(budget.charge(path, 1).unwrap_err().to_string().contains("1024 MiB at most"));
    assert!(budget.is_exceeded());
    Ok(())
}

fn an_atlas_takes_the_sampling_that_is_asked_for() -> Result {
    let mut loader = Loader::with_reader(|path| match path.ends_with("a.json") {
        true => Ok(br#"{"frames": {}}"#.into()),
        false => encode_png([1, 1], &[255; 4]),
    });
    let mut scene = Scene::new();
    let atlas = loader.atlas_with_sampling(&mut scene, "a.json", Sampling::Nearest)?;
    assert_eq!(scene.texture(atlas.textures()[0]).unwrap().sampling(), Sampling::Nearest);
    Ok(())
}

fn a_font_file_is_told_apart_by_its_content() -> Result {
    let read = |name: &str, face| Loader::new().font_file(Path::new(TESTS).join(name), face);
    let bitmap = "scenes/conformance/assets/packed.fnt";
    assert!(matches!(read(bitmap, 0)?, FontFile::Bitmap(font) if font.font().common.packed));
    assert!(read(bitmap, 1).unwrap_err().to_string().ends_with("a BMFont has no face 1"));
    assert!(matches!(read("fonts/pair.ttc", 1)?, FontFile::Outline(_)));
    assert!(read("fonts/pair.ttc", 2).is_err());
    Ok(())
}
