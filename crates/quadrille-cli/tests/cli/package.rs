//! `package`, and `render` and `view` on a package.

use anyhow::Context;
use quadrille::{Color, draw::Picture};
use quadrille_tests::{Gpu, Result, Suite, load_png};
use serde_json::{Value, json};

use crate::{display::Display, folder::Folder};

/// The tests of `quadrille-fairygui` write it, and say what it holds.
const SHOP: &[u8] = include_bytes!("../../../../tests/packages/Shop_fui.bytes");
const FONT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fonts/dejavu-sans.ttf");
const RED: Color = Color::hex(0xff0000);
const GREEN: Color = Color::hex(0x00ff00);
const BLUE: Color = Color::hex(0x0000ff);

pub(crate) fn register(suite: &mut Suite) {
    suite.plain(inspect_describes_a_package);
    suite.plain(render_resizes_and_turns_pages);
    suite.plain(render_says_which_font_it_took);
    suite.plain(wrong_names_and_bad_packages_leave_no_file);
    suite.plain(preview_draws_every_exported_component);
    if cfg!(target_os = "linux") {
        suite.vulkan(view_takes_clicks_and_follows_a_new_publication);
    }
}

fn shop() -> Result<Folder> {
    let folder = Folder::new()?;
    folder.write("Shop_fui.bytes", SHOP)?;
    Ok(folder)
}

fn render<'a>(more: &[&'a str]) -> Vec<&'a str> {
    [&["render", "Shop_fui.bytes", "-o", "out.png", "--backend", "cpu"], more].concat()
}

fn count(picture: &Picture, color: Color) -> usize {
    picture.pixels().iter().filter(|&&pixel| pixel == color).count()
}

fn inspect_describes_a_package() -> Result {
    let folder = shop()?;
    let facts = folder.run(&["package", "inspect", "Shop_fui.bytes", "--json"])?.succeeded();
    let facts: Value = serde_json::from_str(&facts)?;
    let main = json!({
        "id": "Main", "type": "component", "width": 200, "height": 100, "children": 3,
        "exported": true, "controllers": {"state": ["open", "sold"]},
    });
    assert_eq!(facts["components"]["Main"], main);
    assert_eq!(facts["components"]["_Check"]["type"], "button");
    let whole = json!({
        "id": "Shop____", "name": "Shop", "version": 7, "items": 3, "dependencies": [], "branches": [],
        "font_families": ["Arial"], "components": facts["components"],
    });
    assert_eq!(facts, whole);

    let tree = folder.run(&["package", "inspect", "Shop_fui.bytes"])?.succeeded();
    let main = "component Main  200×100  exported
  ├─ controller state: 0 open, 1 sold
  ├─ graph back  at 0,0  200×100
  ├─ button buy  at 0,0  20×10  from _Check
  ├─ text price  at 0,20  \"Gold\"
  └─ transition intro\n";
    assert!(tree.contains(main), "{tree}");
    Ok(())
}

fn render_resizes_and_turns_pages() -> Result {
    let folder = shop()?;
    for page in ["state=sold", "state=1", "state=sold --page buy.button=up"] {
        let arguments = format!("--component Main --size 300x50 --no-system-fonts --page {page}");
        let run = folder.run(&render(&arguments.split(' ').collect::<Vec<_>>()))?;
        run.succeeded();
        let picture = load_png(folder.path("out.png"))?;
        assert_eq!((picture.size(), picture.pixel(299, 49)), ([300, 50], GREEN));
        assert_eq!(picture.pixel(1, 1), if page.ends_with("up") { RED } else { GREEN });
    }
    Ok(())
}

fn render_says_which_font_it_took() -> Result {
    let folder = shop()?;
    let family = format!("arial={FONT}");
    for (options, notice) in [
        (&["--font", FONT][..], format!("font: {FONT}\n")),
        (&["--font", &family, "--no-system-fonts"], format!("font for arial: {FONT}\n")),
        (&["--no-system-fonts"], "font: the embedded one".to_owned()),
        (&[], "font: ".to_owned()),
    ] {
        let run = folder.run(&render(&[&["--component", "Main"], options].concat()))?;
        assert!(run.stderr.contains(&notice), "{run:?}");
        run.succeeded();
        let picture = load_png(folder.path("out.png"))?;
        assert!(
            200 * 100 - count(&picture, BLUE) - count(&picture, RED) > 100,
            "the text is drawn"
        );
    }
    Ok(())
}

fn wrong_names_and_bad_packages_leave_no_file() -> Result {
    let folder = shop()?;
    let refused = |more: &str, words: &[&str]| -> Result {
        folder.run(&render(&more.split(' ').collect::<Vec<_>>()))?.refused(words);
        Ok(())
    };
    refused("--stats", &["Shop_fui.bytes", "--component: Badge, Main, _Check"])?;
    refused(
        "--no-system-fonts --component Nain",
        &["no component `Nain`; it has Badge, Main, _Check"],
    )?;
    refused(
        "--no-system-fonts --component Main --page tab=1",
        &["no controller `tab`; it has state"],
    )?;
    refused("--no-system-fonts --component Main --page state=2", &["it has 0 (open), 1 (sold)"])?;
    refused("--component Main --branch fr", &["no branch `fr`; it has none"])?;
    refused("--component Main --font none.ttf", &["none.ttf"])?;
    assert_eq!(folder.run(&render(&["--component", "Main", "--size", "0x5"]))?.code, Some(2));
    assert_eq!(folder.run(&render(&["--branch", "fr"]))?.code, Some(2));
    folder.write("Shop_fui.bytes", &SHOP[..SHOP.len() / 2])?;
    refused("--component Main", &["Shop_fui.bytes: ", "cut or corrupt"])?;
    assert_eq!(folder.files()?, ["Shop_fui.bytes"]);
    Ok(())
}

fn preview_draws_every_exported_component() -> Result {
    let folder = shop()?;
    for (more, buttons) in [("--stats", 1), ("--all", 2)] {
        let command = ["package", "preview", "Shop_fui.bytes", "-o", "out.png", "--backend", "cpu"];
        folder.run(&[&command[..], &["--no-system-fonts", more]].concat())?.succeeded();
        let sheet = load_png(folder.path("out.png"))?;
        assert!(count(&sheet, BLUE) > 19_000 && count(&sheet, Color::WHITE) >= 30 * 30);
        assert_eq!(count(&sheet, RED), buttons * 20 * 10);
    }
    Ok(())
}

fn view_takes_clicks_and_follows_a_new_publication(gpu: &Gpu) -> Result {
    gpu.context().build()?;
    let (display, folder) = (Display::new()?, shop()?);
    let shows = |what, colors: [Color; 2]| {
        display.wait_for(what, |screen| [screen.pixel(2, 2), screen.pixel(150, 80)] == colors)
    };
    let command =
        ["view", "Shop_fui.bytes", "--component", "Main", "--no-system-fonts", "--validate"];
    let viewer = display.start(&mut folder.command(&command))?;
    shows("the shop", [RED, BLUE])?;
    display.act("Shop", "mousemove --window %1 5 5")?;
    shows("the button under the pointer", [BLUE, BLUE])?;
    display.act("Shop", "windowfocus --sync %1 mousedown 1 mouseup 1")?;
    shows("the button checked", [Color::WHITE, GREEN])?;

    // The last rectangle without a border that is filled in blue.
    let back = [&[1, 0, 0, 0, 0, 0, 0, 0, 0][..], &BLUE.to_array()].concat();
    let blue = SHOP.windows(back.len()).rposition(|bytes| bytes == back).context("no back")? + 9;
    folder.write("Shop_fui.bytes", [&SHOP[..blue], &RED.to_array(), &SHOP[blue + 4..]].concat())?;
    shows("the shop with a red back", [RED, RED])?;
    display.act("Shop", "windowfocus --sync %1 keydown Escape")?;
    assert_eq!(viewer.finish()?.succeeded(), "buy selected: true\nbuy clicked\n");
    Ok(())
}
