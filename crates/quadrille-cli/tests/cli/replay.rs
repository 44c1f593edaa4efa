//! `package replay`, and `render --script`.

use quadrille::Color;
use quadrille_tests::{Result, Suite, load_png};
use serde_json::{Value, json};

use crate::folder::Folder;

const PACKAGES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/packages");

pub(crate) fn register(suite: &mut Suite) {
    suite.plain(layouts_match_the_official_runtimes);
    suite.plain(motion_matches_the_official_runtimes);
    suite.plain(a_script_clicks_navigates_and_is_drawn);
    suite.plain(a_bad_script_is_refused_with_its_place);
}

fn replay(
    folder: &Folder,
    package: &str,
    component: &str,
    script: impl AsRef<[u8]>,
    more: &[&str],
) -> Result<crate::folder::Run> {
    folder.write("steps.json", script)?;
    let package = format!("{PACKAGES}/{package}");
    folder.run(
        &[
            &[
                "package",
                "replay",
                &package,
                "--component",
                component,
                "--script",
                "steps.json",
                "--no-system-fonts",
            ],
            more,
        ]
        .concat(),
    )
}

fn agrees(key: &str, expected: &Value, actual: &Value) -> bool {
    let channels = |color: &Value| {
        u32::from_str_radix(color.as_str()?.strip_prefix('#')?, 16).ok().map(u32::to_be_bytes)
    };
    let is_ratio = key.starts_with("scale") || key.starts_with("pivot") || key == "alpha";
    match (expected.as_f64().zip(actual.as_f64()), channels(expected).zip(channels(actual))) {
        (Some((one, other)), _) => (one - other).abs() <= if is_ratio { 0.001 } else { 0.05 },
        (_, Some((one, other))) => {
            one.into_iter().zip(other).all(|(one, other)| one.abs_diff(other) <= 1)
        }
        _ => key == "name" || expected == actual,
    }
}

/// Returns how many values it compared.
fn check_traces(name: &str) -> Result<usize> {
    let (folder, mut compared) = (Folder::new()?, 0);
    let cases: Vec<Value> =
        serde_json::from_slice(&std::fs::read(format!("{PACKAGES}/traces/{name}.json"))?)?;
    for case in cases {
        let (steps, component) = (
            case["steps"].as_array().cloned().unwrap_or_default(),
            case["component"].as_str().unwrap_or_default(),
        );
        let script = Value::from_iter(steps.iter().map(|step| {
            if step.get("expect").is_some() { json!({"inspect": true}) } else { step.clone() }
        }));
        let printed =
            replay(&folder, &format!("traces/{name}.fui"), component, script.to_string(), &[])?
                .succeeded();
        let mut lines = printed.lines();
        for (number, expected) in steps
            .iter()
            .enumerate()
            .filter_map(|(number, step)| Some((number, step.get("expect")?.as_object()?)))
        {
            let state: Value = serde_json::from_str(lines.next().unwrap_or_default())?;
            for (path, values) in expected {
                for (key, value) in values.as_object().into_iter().flatten() {
                    let actual = &state[path][key];
                    assert!(
                        agrees(key, value, actual),
                        "{component}, step {number}: `{path}` has {key} {actual}, not {value}"
                    );
                    compared += 1;
                }
            }
        }
    }
    Ok(compared)
}

fn layouts_match_the_official_runtimes() -> Result {
    assert!(check_traces("Layout")? > 1000);
    Ok(())
}

fn motion_matches_the_official_runtimes() -> Result {
    assert!(check_traces("Motion")? > 1000);
    Ok(())
}

fn a_script_clicks_navigates_and_is_drawn() -> Result {
    let folder = Folder::new()?;
    folder.write(
        "de.xml",
        r#"<resources><string name="Shop____Main-price">Geld</string></resources>"#,
    )?;
    let script = "\u{feff}[\r\n{\"navigate\": \"down\"}, {\"inspect\": true}, {\"click\": [5, 5]}, {\"resize\": [90, 60]}, {\"inspect\": true}]";
    let printed =
        replay(&folder, "Shop_fui.bytes", "Main", script, &["--strings", "de.xml"])?.succeeded();
    let states = printed.lines().map(serde_json::from_str).collect::<Result<Vec<Value>, _>>()?;
    let facts = |state: &Value| {
        json!([
            state["0"]["color"],
            state["0"]["width"],
            state["1"]["focused"],
            state["1"]["selected"],
            state["2"]["text"]
        ])
    };
    assert_eq!(
        Vec::from_iter(states.iter().map(facts)),
        [
            json!(["#0000ff", 200.0, true, false, "Geld"]),
            json!(["#00ff00", 90.0, true, true, "Geld"])
        ]
    );

    let package = format!("{PACKAGES}/Shop_fui.bytes");
    folder
        .run(&[
            "render",
            &package,
            "--component",
            "Main",
            "--script",
            "steps.json",
            "-o",
            "out.png",
            "--backend",
            "cpu",
            "--no-system-fonts",
        ])?
        .succeeded();
    let picture = load_png(folder.path("out.png"))?;
    assert_eq!((picture.size(), picture.pixel(89, 59)), ([90, 60], Color::hex(0x00ff00)));
    Ok(())
}

fn a_bad_script_is_refused_with_its_place() -> Result {
    let folder = Folder::new()?;
    for (script, words) in [
        ("[\n{\"jump\": 1}]", &["steps.json", "`jump`", "`resize`", "line 2"][..]),
        (
            r#"[{"advance": 1}, {"play": "outro"}]"#,
            &["steps.json: step 2", "no transition `outro`; it has intro"],
        ),
        (r#"[{"advance": -1}]"#, &["steps.json: step 1", "from 0 to"]),
    ] {
        replay(&folder, "Shop_fui.bytes", "Main", script, &[])?.refused(words);
    }
    Ok(())
}
