//! `view`, `demo --window` and `devices`.

use anyhow::Context;
use std::fs;

use quadrille::{Color, draw::Picture, vulkan};
use quadrille_tests::{Gpu, Result, Suite, Unavailable, save_png};

use crate::{
    display::Display,
    folder::{Folder, Run},
};

const RED: Color = Color::hex(0xff0000);
const GREEN: Color = Color::hex(0x00ff00);
const BLUE: Color = Color::hex(0x0000ff);
const GREY: Color = Color::hex(0x404040);

pub(crate) fn register(suite: &mut Suite) {
    if cfg!(target_os = "linux") {
        suite.vulkan(view_follows_its_files_and_its_window);
        suite.vulkan(view_plays_animations);
        suite.vulkan(the_demo_moves_in_a_window);
        suite.vulkan(the_demo_is_played_by_mouse_and_keys);
        suite.vulkan(a_portability_driver_is_listed);
    }
    suite.vulkan(devices_lists_what_can_be_chosen);
    suite.vulkan(a_device_is_checked_with_every_set_of_keywords);
    suite.plain(view_refuses_a_bad_file_and_a_missing_display);
}

/// Its right half is a texture, and its bottom left corner a rect.
fn scene(rect: &str, color_space: &str) -> String {
    format!(
        r##"{{"size": [400, 200], "background": "#404040", "color_space": "{color_space}",
        "textures": {{"art": {{"file": "art.png"}}}}, "nodes": [
        {{"type": "rect", "position": [0, 160], "size": [40, 40], "color": "{rect}"}},
        {{"type": "image", "texture": "art", "position": [200, 0], "size": [200, 200]}}]}}"##
    )
}

fn view_follows_its_files_and_its_window(gpu: &Gpu) -> Result {
    gpu.context().build()?;
    let (display, folder) = (Display::new()?, Folder::new()?);
    let paint = |color| save_png(&Picture::from_fn([2, 2], |_, _| color), folder.path("art.png"));
    let shows = |what, colors: [Color; 3]| {
        let places = [(20, 180), (300, 180), (2, 2)];
        display.wait_for(what, |screen| places.map(|(x, y)| screen.pixel(x, y)) == colors)
    };
    paint(BLUE)?;
    folder.write("hud.json", scene("#ff0000", "gamma"))?;
    let viewer = display.start(&mut folder.command(&["view", "hud.json", "--validate"]))?;
    shows("the scene", [RED, BLUE, GREY])?;

    paint(GREEN)?;
    shows("the changed texture", [RED, GREEN, GREY])?;
    folder.write("hud.json", "{\"size\": [400, 200],\n\"nodes\": [oops]}")?;
    shows("the error, over the last good picture", [RED, GREEN, Color::hex(0xa01818)])?;
    folder.write("hud.json~", scene("#0000ff", "linear"))?;
    fs::rename(folder.path("hud.json~"), folder.path("hud.json"))?;
    shows("the mended scene", [BLUE, GREEN, GREY])?;

    display.act("hud.json", "windowfocus --sync %1 key d s")?;
    display.wait_for("both overlays", |screen| {
        screen.pixel(300, 180) != GREEN
            && screen.pixel(100, 180) == GREY
            && screen.pixel(2, 2).r < GREY.r
    })?;
    display.act("hud.json", "windowfocus --sync %1 key d s")?;
    shows("no overlay", [BLUE, GREEN, GREY])?;

    display.act("hud.json", "windowsize %1 800 600")?;
    let places = [(79, 499), (80, 499), (799, 100), (799, 99)];
    display.wait_for("the scene at twice the size, centred", |screen| {
        places.map(|(x, y)| screen.pixel(x, y)) == [BLUE, GREY, GREEN, GREY]
    })?;
    display.act("hud.json", "windowfocus --sync %1 keydown Escape")?;
    let run = viewer.finish()?;
    assert!(run.stderr.contains("error: hud.json: line 2"), "{run:?}");
    run.succeeded();
    Ok(())
}

fn view_plays_animations(gpu: &Gpu) -> Result {
    gpu.context().build()?;
    let (display, folder) = (Display::new()?, Folder::new()?);
    save_png(&Picture::from_fn([2, 1], |x, _| [RED, GREEN][x as usize]), folder.path("art.png"))?;
    folder.write(
        "coin.json",
        r#"{"size": [40, 40], "textures": {"art": {"file": "art.png"}}, "nodes": [
        {"type": "image", "texture": "art", "size": [40, 40], "animation":
            {"interval": 0.3, "frames": [{"region": [0, 0, 1, 1]}, {"region": [1, 0, 1, 1]}]}}]}"#,
    )?;
    let _viewer = display.start(&mut folder.command(&["view", "coin.json"]))?;
    for color in [GREEN, RED] {
        display.wait_for("the next frame", |screen| screen.pixel(20, 20) == color)?;
    }
    Ok(())
}

fn the_demo_moves_in_a_window(gpu: &Gpu) -> Result {
    gpu.context().build()?;
    let (display, folder) = (Display::new()?, Folder::new()?);
    let demo = display.start(&mut folder.command(&["demo", "--window", "--validate"]))?;
    let first = display.wait_for("the demo", |screen| screen.pixel(1279, 719) != Color::BLACK)?;
    display.wait_for("another frame", |screen| *screen != first)?;
    display.act("Demo", "windowfocus --sync %1 keydown Escape")?;
    demo.finish()?.succeeded();

    let mut two_frames = folder.command(&["demo", "--window", "--frames", "2"]);
    display.start(&mut two_frames)?.finish()?.succeeded();
    assert_eq!(folder.files()?, [""; 0]);
    Ok(())
}

fn the_demo_is_played_by_mouse_and_keys(gpu: &Gpu) -> Result {
    gpu.context().build()?;
    let (display, folder) = (Display::new()?, Folder::new()?);
    let demo = display.start(&mut folder.command(&["demo", "--window", "--validate"]))?;
    // How many pixels of an area are nearly white, as text and the sword's blade are.
    let bright = |screen: &Picture, [left, top, width, height]: [u32; 4]| {
        let pixels =
            (0..width * height).map(|at| screen.pixel(left + at % width, top + at / width));
        pixels.filter(|pixel| pixel.r.min(pixel.g).min(pixel.b) > 200).count()
    };
    let play = |action: &str, what: &str, shows: &dyn Fn(&Picture) -> bool| {
        display.act("Demo", action)?;
        display.wait_for(what, shows)
    };
    let [first_cell, last_cell, cell_before] =
        [[900, 156], [1172, 428], [1104, 428]].map(|[x, y]| [x + 8, y + 8, 48, 48]);
    let (text_box, last_message) = ([40, 656, 300, 24], [290, 602, 60, 18]);
    let start = display.wait_for("the demo", |screen| bright(screen, first_cell) > 50)?;

    let drag = "windowfocus --sync %1 mousemove 930 190 mousedown 1 mousemove 1000 300 mousemove 1200 460 mouseup 1 mousemove 640 200";
    play(drag, "the sword in the last cell", &|screen| {
        bright(screen, first_cell) == 0 && bright(screen, last_cell) > 50
    })?;
    let carry = "mousemove 1200 460 click 1 mousemove 640 200 key Return Left Return";
    play(carry, "the sword carried by keys", &|screen| {
        bright(screen, last_cell) == 0 && bright(screen, cell_before) > 50
    })?;

    let quest = |screen: &Picture| Vec::from_iter((260..370).map(|y| screen.pixel(70, y)));
    let fling = "mousemove 200 380 mousedown 1 mousemove 200 340 mousemove 200 250 mouseup 1";
    play(fling, "other quests", &|screen| quest(screen) != quest(&start))?;

    // D and S are the viewer's keys, unless they are typed.
    display.act("Demo", "mousemove 200 668 click 1 type dsdsdsdsdsdsdsdsdsdsdsdsdsdsdsdsdsdsdsdsdsdsdsdsdsdsdsdsdsdsdsdsdsdsds")?;
    display.wait_for("typed text", |screen| bright(screen, text_box) > 500)?;
    play("key ctrl+a ctrl+x", "the text cut", &|screen| bright(screen, text_box) < 30)?;
    play("key ctrl+v", "the text pasted", &|screen| bright(screen, text_box) > 500)?;
    play("key Return", "the message sent", &|screen| {
        bright(screen, text_box) < 30 && bright(screen, last_message) > 50
    })?;

    let title = [540, 70, 140, 22];
    play("mousemove 900 45 click 1", "the settings over a blur", &|screen| {
        bright(screen, title) == 0
    })?;
    play("key Down Home", "the blur turned off by its slider", &|screen| {
        screen.pixel(590, 300).b < 100 && screen.pixel(30, 300) != screen.pixel(25, 300)
    })?;
    play("key Escape", "the settings closed", &|screen| bright(screen, title) > 50)?;
    display.act("Demo", "keydown Escape")?;
    demo.finish()?.succeeded();
    Ok(())
}

fn devices_lists_what_can_be_chosen(_: &Gpu) -> Result {
    let (devices, folder) = (vulkan::devices()?, Folder::new()?);
    let listing = folder.run(&["devices"])?.succeeded();
    for (index, device) in devices.iter().enumerate() {
        assert!(listing.contains(&format!("{index}: {}\n", device.name)), "{listing}");
    }
    let on_device = |index: &str| Run::of(folder.command(&["demo"]).env("QUADRILLE_DEVICE", index));
    assert!(on_device("0")?.succeeded().contains(&devices[0].name));
    on_device("99")?.refused(&["no device 99"]);
    on_device("fast")?.refused(&["QUADRILLE_DEVICE", "fast"]);
    Ok(())
}

fn a_device_is_checked_with_every_set_of_keywords(_: &Gpu) -> Result {
    let (devices, folder) = (vulkan::devices()?, Folder::new()?);
    let report = folder.run(&["devices", "--check", "--json"])?.succeeded();
    let report: serde_json::Value = serde_json::from_str(&report)?;
    assert_eq!(
        (&report["passes"], report["device"]["name"].as_str()),
        (&true.into(), Some(&*devices[0].name))
    );
    let scenes = report["scenes"].as_array().context("no scenes")?;
    for variant in quadrille::draw::Variant::all() {
        let name = format!("{} {variant}", variant.shader_name());
        let scene = scenes.iter().find(|scene| scene["name"] == name).context("no such scene")?;
        assert_eq!(scene["keywords"], serde_json::json!([name]));
        assert!(scene["first_frame_ms"].as_f64() > Some(0.0));
    }
    assert!(folder.files()?.is_empty());
    Ok(())
}

/// The loader hides a driver that is marked so, unless it is asked not to.
fn a_portability_driver_is_listed(_: &Gpu) -> Result {
    let (folder, mut marked) = (Folder::new()?, Vec::new());
    vulkan::devices()?;
    let installed = fs::read_dir("/usr/share/vulkan/icd.d");
    for entry in installed.map_err(|_| Unavailable("no drivers in /usr/share/vulkan".into()))? {
        let mut manifest: serde_json::Value = serde_json::from_slice(&fs::read(entry?.path())?)?;
        manifest["file_format_version"] = "1.0.1".into();
        manifest["ICD"]["is_portability_driver"] = true.into();
        let path = folder.path(&format!("{}.json", marked.len()));
        fs::write(marked.push_mut(path), manifest.to_string())?;
    }
    let mut devices = folder.command(&["devices"]);
    let listing =
        Run::of(devices.env("VK_DRIVER_FILES", std::env::join_paths(marked)?))?.succeeded();
    assert!(listing.starts_with("0: "), "{listing}");
    Ok(())
}

fn view_refuses_a_bad_file_and_a_missing_display() -> Result {
    let folder = Folder::new()?;
    folder.run(&["view", "absent.json"])?.refused(&["absent.json"]);
    assert_eq!(folder.run(&["demo", "--frames", "2"])?.code, Some(2));
    if cfg!(target_os = "linux") {
        folder.write("empty.json", r#"{"size": [8, 8]}"#)?;
        Run::of(folder.command(&["view", "empty.json"]).env_remove("DISPLAY"))?
            .refused(&["no display"]);
    }
    Ok(())
}
