//! The library's examples, which `cargo test` builds beside the program.

use std::{env::consts::EXE_EXTENSION, path::Path, process::Command};

use quadrille::{Color, Picture};
use quadrille_tests::{Gpu, Result, Suite, Tolerance, Unavailable, assert_color, load_png};

use crate::{
    display::Display,
    folder::{Folder, Run},
};

pub(crate) fn register(suite: &mut Suite) {
    if cfg!(target_os = "linux") {
        suite.vulkan(host_engine_follows_the_pointer_and_resizes);
        suite.vulkan(settings_menu_is_driven_without_a_pointer);
    }
    suite.vulkan(headless_writes_a_picture);
    suite.vulkan(custom_shader_burns_the_later_cards);
    suite.plain(font_and_mesh_prints_a_button);
}

fn example(name: &str, folder: &Folder) -> Result<Command> {
    let examples = Path::new(env!("CARGO_BIN_EXE_quadrille")).with_file_name("examples");
    let program = examples.join(name).with_extension(EXE_EXTENSION);
    if !program.exists() {
        return Err(Unavailable(format!(
            "{name} is built by `cargo build --examples --all-features`"
        ))
        .into());
    }
    let mut command = Command::new(program);
    command.current_dir(folder.path(""));
    Ok(command)
}

fn host_engine_follows_the_pointer_and_resizes(gpu: &Gpu) -> Result {
    gpu.context().build()?;
    let (display, folder) = (Display::new()?, Folder::new()?);
    let start = |arguments: &[&str]| {
        display.start(example("host_engine", &folder)?.arg("--validate").args(arguments))
    };
    let engine = start(&[])?;
    display.wait_for("the window", |screen| screen.pixel(959, 539) != Color::BLACK)?;
    display.act("host_engine", "mousemove --window %1 48 164")?;
    let is_lit = |color| Tolerance::ROUNDING.allows(color, Color::hex(0xffc850));
    display.wait_for("a lit slot", |screen| {
        is_lit(screen.pixel(22, 138)) && !is_lit(screen.pixel(22, 202))
    })?;
    display.act("host_engine", "windowsize %1 1100 640")?;
    display.wait_for("a larger window", |screen| screen.pixel(1099, 639) == screen.pixel(2, 2))?;
    display.act("host_engine", "windowfocus --sync %1 key p")?;
    // The lit slot's edge has spread, and no placeholder shows.
    display.wait_for("the pause menu over a blur", |screen| {
        let [inside, outside, far] = [22, 14, 1090].map(|x| screen.pixel(x, 164));
        screen.pixel(550, 215) == Color::hex(0x232a48)
            && !is_lit(inside)
            && outside.r > far.r + 40
            && far.r < 128
    })?;
    display.act("host_engine", "windowfocus --sync %1 keydown Escape")?;

    // The layer prints to standard output, so one line there means that it had nothing to say.
    let report = engine.finish()?.succeeded();
    assert_eq!(report.lines().count(), 1, "{report}");
    let report = start(&["--frames", "7"])?.finish()?.succeeded();
    assert!(report.starts_with("7 frames") && report.lines().count() == 1, "{report}");
    Ok(())
}

fn settings_menu_is_driven_without_a_pointer(gpu: &Gpu) -> Result {
    assert!(include_str!("../../../quadrille/examples/settings_menu.rs").lines().count() < 120);
    gpu.context().build()?;
    let (display, folder) = (Display::new()?, Folder::new()?);
    let _menu = display.start(&mut example("settings_menu", &folder)?)?;
    let is_lit = |screen: &Picture, x, y| screen.pixel(x, y) == Color::hex(0x3f9c78);
    display
        .wait_for("the first tab", |screen| is_lit(screen, 86, 107) && !is_lit(screen, 700, 173))?;
    display.act("winit", "windowfocus --sync %1 key Down Down End")?;
    display.wait_for("a full slider", |screen| is_lit(screen, 700, 173))?;
    display.act("winit", "key Up Return Down Return")?;
    display.wait_for("a toggle of the second tab off", |screen| {
        !is_lit(screen, 86, 107) && !is_lit(screen, 700, 173) && is_lit(screen, 700, 239)
    })?;
    display.act("winit", "key Down Down Return")?;
    display.wait_for("the chosen option of the open list", |screen| is_lit(screen, 420, 367))?;
    Ok(())
}

fn headless_writes_a_picture(gpu: &Gpu) -> Result {
    gpu.context().build()?;
    let folder = Folder::new()?;
    Run::of(&mut example("headless", &folder)?)?.succeeded();
    let picture = load_png(folder.path("headless.png"))?;
    assert_color(&picture, [280, 120], Color::hex(0x305080), Tolerance::EXACT);
    Ok(())
}

fn custom_shader_burns_the_later_cards(gpu: &Gpu) -> Result {
    gpu.context().build()?;
    let folder = Folder::new()?;
    Run::of(&mut example("custom_shader", &folder)?)?.succeeded();
    let picture = load_png(folder.path("dissolve.png"))?;
    let holes = [0, 2, 4].map(|card| {
        let face = (0..100).flat_map(|x| (30..130).map(move |y| (30 + 140 * card + x, y)));
        face.filter(|&(x, y)| picture.pixel(x, y) == picture.pixel(0, 0)).count()
    });
    assert!(holes[0] == 0 && holes[1] > 0 && holes[2] > holes[1], "{holes:?}");
    Ok(())
}

fn font_and_mesh_prints_a_button() -> Result {
    let quads = Run::of(&mut example("font_and_mesh", &Folder::new()?)?)?.succeeded();
    assert_eq!(quads.lines().count(), "Travel".len() + 9, "{quads}");
    Ok(())
}
