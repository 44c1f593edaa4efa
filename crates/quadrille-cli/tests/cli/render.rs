//! `quadrille render` and `quadrille demo`.

use std::fs;

use quadrille::Color;
use quadrille_tests::{Gpu, Result, Suite, Tolerance, assert_same, load_png};
use serde_json::Value;

use crate::folder::{Folder, Run};

const SCENE: &str =
    r##"{"size": [4, 2], "nodes": [{"type": "rect", "size": [2, 2], "color": "#ff000080"}]}"##;
const NO_DRIVER: [(&str, &str); 2] =
    [("VK_ICD_FILENAMES", "none.json"), ("VK_DRIVER_FILES", "none.json")];

pub(crate) fn register(suite: &mut Suite) {
    suite.plain(a_picture_has_straight_alpha_and_follows_the_scale);
    suite.plain(bad_input_exits_with_1_and_leaves_the_output_alone);
    suite.plain(a_wrong_call_exits_with_2);
    suite.plain(an_output_that_cannot_be_written_is_named);
    suite.plain(a_closed_pipe_is_no_error);
    suite.plain(without_a_driver_the_cpu_draws_unless_vulkan_was_named);
    suite.vulkan(the_demo_is_the_same_on_both_backends);
}

fn with_scene() -> Result<Folder> {
    let folder = Folder::new()?;
    folder.write("主 hud.json", SCENE)?;
    Ok(folder)
}

fn a_picture_has_straight_alpha_and_follows_the_scale() -> Result {
    let folder = with_scene()?;
    let run = folder.run(&[
        "render",
        "主 hud.json",
        "-o",
        "图 1.png",
        "--backend",
        "cpu",
        "--scale",
        "2",
        "--stats",
    ])?;
    let stats: Value = serde_json::from_str(&run.succeeded())?;
    let expected = serde_json::json!({"backend": "cpu", "device": "the CPU renderer", "size": [8, 4], "draw_calls": 1, "quads": 1});
    assert_eq!(stats, expected);
    let picture = load_png(folder.path("图 1.png"))?;
    assert_eq!(picture.size(), [8, 4]);
    assert_eq!(
        [picture.pixel(3, 3), picture.pixel(4, 3)],
        [Color::rgba(255, 0, 0, 128), Color::TRANSPARENT]
    );
    Ok(())
}

fn bad_input_exits_with_1_and_leaves_the_output_alone() -> Result {
    let folder = Folder::new()?;
    folder.write("out.png", "earlier")?;
    folder.write("typo.json", SCENE.replace("color", "colour"))?;
    folder.write("font.json", r#"{"size": [4, 4], "fonts": {"main": "bad.fnt"}}"#)?;
    folder.write("bad.fnt", "info face=x\ncommon lineHeight=tall\n")?;
    folder.write("texture.json", r#"{"size": [4, 4], "textures": {"ui": "out.png"}}"#)?;
    let before = folder.files()?;
    let cases: [(&str, &[&str]); 4] = [
        ("typo.json", &["typo.json: line 1, column 61", "`colour`", "`color`"]),
        ("font.json", &["font.json: line 1", "bad.fnt: line 2", "tall"]),
        ("texture.json", &["texture.json: line 1", "out.png"]),
        ("missing.json", &["missing.json"]),
    ];
    for (file, words) in cases {
        folder.run(&["render", file, "-o", "out.png"])?.refused(words);
    }
    assert_eq!(
        (fs::read_to_string(folder.path("out.png"))?, folder.files()?),
        ("earlier".into(), before)
    );
    Ok(())
}

fn a_wrong_call_exits_with_2() -> Result {
    let folder = with_scene()?;
    for extra in [["--backend", "metal"], ["--scale", "0"], ["--scale", "nan"]] {
        let run = Run::of(folder.command(&["render", "主 hud.json", "-o", "out.png"]).args(extra))?;
        assert_eq!(run.code, Some(2), "{run:?}");
    }
    assert_eq!(folder.files()?, ["主 hud.json"]);
    Ok(())
}

fn an_output_that_cannot_be_written_is_named() -> Result {
    let folder = with_scene()?;
    // Not even root can create a file in /proc.
    let read_only = cfg!(target_os = "linux").then_some("/proc/out.png");
    for output in ["none/out.png", "."].into_iter().chain(read_only) {
        let run = folder.run(&["render", "主 hud.json", "-o", output, "--backend", "cpu"])?;
        run.refused(&[&format!("cannot write {output}")]);
    }
    assert_eq!(folder.files()?, ["主 hud.json"]);
    Ok(())
}

fn a_closed_pipe_is_no_error() -> Result {
    let (folder, (_, pipe)) =
        (with_scene()?, std::io::pipe().map(|(reader, writer)| (drop(reader), writer))?);
    let mut command =
        folder.command(&["render", "主 hud.json", "-o", "out.png", "--backend", "cpu", "--stats"]);
    let run = Run::of(command.stdout(pipe))?;
    assert_eq!((run.code, &*run.stderr), (Some(0), ""));
    Ok(())
}

fn without_a_driver_the_cpu_draws_unless_vulkan_was_named() -> Result {
    let folder = Folder::new()?;
    Run::of(folder.command(&["demo", "--backend", "vulkan"]).envs(NO_DRIVER))?
        .refused(&["no Vulkan driver"]);
    assert!(folder.files()?.is_empty());

    let run = Run::of(folder.command(&["demo"]).envs(NO_DRIVER))?;
    assert!(run.stderr.lines().count() == 1 && run.stderr.contains("Install"), "{run:?}");
    assert!(run.succeeded().contains("CPU renderer"));
    assert_eq!(load_png(folder.path("demo.png"))?.size(), [1280, 720]);
    Ok(())
}

fn the_demo_is_the_same_on_both_backends(gpu: &Gpu) -> Result {
    gpu.canvas()?;
    let folder = Folder::new()?;
    folder.run(&["demo", "--backend", "cpu", "-o", "cpu.png"])?.succeeded();
    let mut command = folder.command(&["demo", "--backend", "vulkan"]);
    // The layer writes its messages to standard output.
    let report =
        Run::of(command.env("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation"))?.succeeded();
    assert!(report.lines().count() == 2 && report.contains(" draws"), "{report}");
    assert_same(
        &load_png(folder.path("demo.png"))?,
        &load_png(folder.path("cpu.png"))?,
        Tolerance::EDGES,
    );
    Ok(())
}
