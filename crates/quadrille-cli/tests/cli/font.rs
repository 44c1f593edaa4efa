//! `quadrille font`.

use std::fs;

use quadrille::{Loader, draw::Picture, font::Syntax};
use quadrille_tests::{
    Result, Suite, Tolerance, assert_same, large_cjk_typeface, load_png, typeface,
};
use serde_json::{Value, json};

use crate::folder::{Folder, Run};

const DESCRIPTOR: &str = "info face=Sans size=-12
common lineHeight=14 base=11 scaleW=8 scaleH=8 packed=1
page id=0 file=\"p.png\"
char id=65 width=6 height=7 xadvance=7 chnl=4
char id=66 width=6 height=7 xadvance=8 chnl=1
kerning first=65 second=66 amount=-1
";

pub(crate) fn register(suite: &mut Suite) {
    suite.plain(inspect_reads_only_the_descriptor);
    suite.plain(convert_keeps_the_font_through_every_syntax);
    suite.plain(pack_gives_the_same_files_on_every_run);
    suite.plain(a_character_list_may_be_saved_in_any_usual_way);
    suite.plain(pack_takes_collections_and_bitmap_fonts);
    suite.plain(pack_takes_an_instance_of_a_variable_font);
    suite.plain(packed_arabic_has_its_joined_forms);
    suite.plain(text_that_is_drawn_coarser_gives_one_warning);
    suite.plain(bad_input_leaves_the_output_untouched);
    suite.plain(gb2312_takes_a_quarter_of_the_pages_and_draws_the_same);
    suite.plain(preview_shows_each_channel);
}

/// A folder with the small typefaces in it.
fn folder() -> Result<Folder> {
    let folder = Folder::new()?;
    for (name, short) in [
        ("dejavu-sans.ttf", "latin.ttf"),
        ("noto-sans-cjk.otf", "cjk.otf"),
        ("pair.ttc", "pair.ttc"),
        ("boxes-variable.ttf", "variable.ttf"),
        ("noto-sans-arabic.ttf", "arabic.ttf"),
    ] {
        fs::copy(typeface(name), folder.path(short))?;
    }
    Ok(folder)
}

fn font(folder: &Folder, arguments: &str) -> Result<Run> {
    folder.run(&["font"].into_iter().chain(arguments.split(' ')).collect::<Vec<_>>())
}

fn inspect(folder: &Folder, name: &str) -> Result<Value> {
    Ok(serde_json::from_str(&font(folder, &format!("inspect {name} --json"))?.succeeded())?)
}

fn characters(folder: &Folder, name: &str) -> Result<String> {
    Ok(Loader::new().font_without_pages(folder.path(name))?.characters().collect())
}

fn render(folder: &Folder, font: &str, text: &str, side: u32) -> Result<Picture> {
    let node = json!({"type": "text", "font": "f", "text": text, "width": side});
    let scene = json!({"size": [side, side], "fonts": {"f": font}, "nodes": [node]});
    folder.write("scene.json", scene.to_string())?;
    folder.run(&["render", "scene.json", "-o", "out.png", "--backend", "cpu"])?.succeeded();
    let picture = load_png(folder.path("out.png"))?;
    assert!(picture.pixels().iter().any(|pixel| pixel.a == 255));
    Ok(picture)
}

fn inspect_reads_only_the_descriptor() -> Result {
    let folder = Folder::new()?;
    folder.write("a.fnt", DESCRIPTOR)?;
    let expected = json!({"glyphs": 2, "kernings": 1, "pages": ["p.png"], "line_height": 14,
        "base": 11, "packed": true, "advance_sum": 15, "face": "Sans", "size": 12, "outline": 0,
        "has_fallback_glyph": false, "page_size": [8, 8], "distance_field": null,
        "glyphs_by_channel": {"blue": 1, "red": 1}});
    assert_eq!(inspect(&folder, "a.fnt")?, expected);
    let for_people = font(&folder, "inspect a.fnt")?.succeeded();
    assert!(for_people.contains("U+0041-0042") && for_people.contains("yes: 1 in blue, 1 in red"));
    Ok(())
}

fn convert_keeps_the_font_through_every_syntax() -> Result {
    let folder = Folder::new()?;
    folder.write("a.fnt", DESCRIPTOR)?;
    let steps = [
        ("a.fnt -o b.xml", "b.xml", Syntax::Xml),
        ("b.xml -o c.fnt --syntax binary", "c.fnt", Syntax::Binary),
        ("c.fnt -o d.json", "d.json", Syntax::Json),
        ("d.json -o e.fnt", "e.fnt", Syntax::Text),
    ];
    for (arguments, written, syntax) in steps {
        font(&folder, &format!("convert {arguments}"))?.succeeded();
        assert_eq!(Syntax::detect(&fs::read(folder.path(written))?), syntax);
    }
    let [first, last] =
        ["a.fnt", "e.fnt"].map(|name| Loader::new().font_without_pages(folder.path(name)));
    assert_eq!(first?, last?);
    Ok(())
}

fn pack_gives_the_same_files_on_every_run() -> Result {
    let folders = [folder()?, folder()?];
    for folder in &folders {
        let run = font(
            folder,
            "pack latin.ttf --size 24 --page-size 64 --set ascii --chars 中 --outline 1 -o a.fnt",
        )?;
        assert!(run.stderr.contains("lacks 1 of the 96 characters: 中 (U+4E2D)"), "{run:?}");
        assert!(run.succeeded().starts_with("a.fnt: 95 glyphs and "));
    }
    assert!(folders[0].files()?.contains(&"a_1.png".to_owned()));
    for name in folders[0].files()? {
        assert!(fs::read(folders[0].path(&name))? == fs::read(folders[1].path(&name))?, "{name}");
    }
    assert!(inspect(&folders[0], "a.fnt")?["kernings"].as_u64() > Some(100));
    Ok(())
}

fn a_character_list_may_be_saved_in_any_usual_way() -> Result {
    let folder = folder()?;
    let utf16 = "\u{feff}abé\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let files = ["abé", "\u{feff}b\r\na\té\r\n", "abe\u{301}ba\n\n"].map(str::as_bytes);
    for file in files.into_iter().chain([&utf16[..]]) {
        folder.write("list.txt", file)?;
        let run = font(&folder, "pack latin.ttf --chars-file list.txt --page-size 64 -o a.fnt")?;
        assert_eq!((&*run.stderr, &*characters(&folder, "a.fnt")?), ("", "abé"));
    }
    folder.write("gbk.txt", b"a\n\xd6\xd0\xb9\xfa")?;
    font(&folder, "pack cjk.otf --chars-file gbk.txt -o b.fnt")?
        .refused(&["gbk.txt", "line 2", "UTF-8"]);
    Ok(())
}

/// At 100 pixels, `I` is a fortieth of the weight wide, and advances by half of the width.
fn pack_takes_an_instance_of_a_variable_font() -> Result {
    let folder = folder()?;
    for (options, stem, advance) in
        [("", 10.0, 50.0), ("--weight 800 ", 20.0, 50.0), ("--axis wdth=50 ", 10.0, 25.0)]
    {
        let command = format!("pack variable.ttf {options}--chars I --size 100 -o v.fnt");
        font(&folder, &command)?.succeeded();
        let glyph = Loader::new().font_without_pages(folder.path("v.fnt"))?.glyphs[0];
        assert!((stem..=stem + 3.0).contains(&glyph.size[0]), "{options}: {glyph:?}");
        assert_eq!(glyph.advance, advance);
    }
    font(&folder, "pack latin.ttf --weight 700 -o v.fnt")?.refused(&["latin.ttf", "wght"]);
    Ok(())
}

fn packed_arabic_has_its_joined_forms() -> Result {
    let folder = folder()?;
    font(&folder, "pack arabic.ttf --chars \u{628} -o a.fnt")?.succeeded();
    assert_eq!(characters(&folder, "a.fnt")?, "\u{628}\u{fe8f}\u{fe90}\u{fe91}\u{fe92}");
    let [letters, forms] = ["\u{628}\u{628}\u{628}", "\u{fe91}\u{fe92}\u{fe90}"]
        .map(|text| render(&folder, "a.fnt", text, 96));
    assert_same(&letters?, &forms?, Tolerance::EXACT);
    Ok(())
}

fn text_that_is_drawn_coarser_gives_one_warning() -> Result {
    let folder = folder()?;
    let node = json!({"type": "text", "font": "f", "text": "ABCDEF", "font_size": 150});
    let scene = json!({"size": [600, 200], "fonts": {"f": "latin.ttf"}, "nodes": [node, node],
        "glyph_cache_budget": 16384});
    folder.write("scene.json", scene.to_string())?;
    let run = folder.run(&["render", "scene.json", "-o", "out.png", "--backend", "cpu"])?;
    assert_eq!(run.stderr.matches("coarser").count(), 1, "{run:?}");
    run.succeeded();
    Ok(())
}

fn pack_takes_collections_and_bitmap_fonts() -> Result {
    let folder = folder()?;
    font(&folder, "pack pair.ttc --face 1 --range U+4E2D --page-size 64 -o one.fnt")?.succeeded();
    assert_eq!(characters(&folder, "one.fnt")?, "中");

    font(&folder, "pack cjk.otf --set all --page-size 64 --no-channel-pack -o plain.fnt")?
        .succeeded();
    font(&folder, "pack plain.fnt --page-size 128 -o packed.fnt")?.succeeded();
    let (plain, packed) = (inspect(&folder, "plain.fnt")?, inspect(&folder, "packed.fnt")?);
    assert_eq!([&plain["packed"], &packed["packed"]], [false, true]);
    assert_eq!(plain["kernings"], packed["kernings"]);
    let text = characters(&folder, "plain.fnt")?;
    let [plain, packed] = ["plain.fnt", "packed.fnt"].map(|name| render(&folder, name, &text, 320));
    assert_same(&packed?, &plain?, Tolerance::EXACT);
    Ok(())
}

fn bad_input_leaves_the_output_untouched() -> Result {
    let folder = folder()?;
    folder.write("old", "kept")?;
    folder.write("pageless.fnt", DESCRIPTOR)?;
    folder.write("wrong.fnt", DESCRIPTOR.replace("xadvance=8", "xadvance=wide"))?;
    folder.write("fractions.fnt", DESCRIPTOR.replace("xadvance=8", "xadvance=8.5"))?;
    folder.write("cut.ttf", &fs::read(folder.path("latin.ttf"))?[..200])?;
    let before = folder.files()?;
    let cases: [(&str, &[&str]); 9] = [
        ("convert wrong.fnt", &["wrong.fnt", "line 5", "xadvance", "wide"]),
        ("convert latin.ttf", &["latin.ttf", "TrueType"]),
        ("convert fractions.fnt --syntax binary", &["binary", "8.5", "id=66"]),
        ("preview pageless.fnt", &["pageless.fnt", "page 0", "p.png"]),
        ("pack absent.ttf", &["absent.ttf"]),
        ("pack cut.ttf", &["cut.ttf"]),
        ("pack pair.ttc --face 7", &["pair.ttc", "face 7"]),
        ("pack latin.ttf --chars 中", &["latin.ttf", "none of the characters"]),
        ("pack latin.ttf --size 200 --page-size 64", &["latin.ttf", "pages are 64 px wide"]),
    ];
    for (arguments, words) in cases {
        font(&folder, &format!("{arguments} -o old"))?.refused(words);
    }
    for wrong_call in
        ["pack latin.ttf --size 0", "pack latin.ttf --range 9-1", "pack latin.ttf --set elvish"]
    {
        assert_eq!(font(&folder, &format!("{wrong_call} -o old"))?.code, Some(2));
    }
    assert_eq!((folder.files()?, fs::read(folder.path("old"))?), (before, b"kept".to_vec()));
    Ok(())
}

fn gb2312_takes_a_quarter_of_the_pages_and_draws_the_same() -> Result {
    let folder = Folder::new()?;
    fs::copy(large_cjk_typeface()?, folder.path("hei.ttc"))?;
    let mut made = Vec::new();
    for (name, option) in [("packed.fnt", ""), ("plain.fnt", " --no-channel-pack")] {
        font(
            &folder,
            &format!(
                "pack hei.ttc --size 32 --set gb2312-level1 --page-size 512 -o {name}{option}"
            ),
        )?
        .succeeded();
        let facts = inspect(&folder, name)?;
        assert_eq!(facts["glyphs"], 3755);
        // 70 to a line, on 54 lines of 38 pixels.
        let picture = render(&folder, name, &characters(&folder, name)?, 2240)?;
        made.push((facts["pages"].as_array().map_or(0, Vec::len), picture));
    }
    assert!(made[1].0 > 4);
    assert_eq!(made[0].0, made[1].0.div_ceil(4));
    assert_same(&made[0].1, &made[1].1, Tolerance::EXACT);
    Ok(())
}

fn preview_shows_each_channel() -> Result {
    let folder = folder()?;
    // The glyphs fit into blue, the third of the four panels.
    font(&folder, "pack latin.ttf --size 16 --page-size 256 -o a.fnt")?.succeeded();
    font(&folder, "preview a.fnt --backend cpu -o a.png")?.succeeded();
    let (sheet, page) = (load_png(folder.path("a.png"))?, load_png(folder.path("a_0.png"))?);
    let top = sheet.size()[1] - 16 - 256;
    for channel in 0..4 {
        let left = 16 + channel as u32 * 272;
        let is_shown =
            |x, y| sheet.pixel(left + x, top + y).g == page.pixel(x, y).to_array()[channel];
        assert!((0..256).all(|y| (0..256).all(|x| is_shown(x, y))), "channel {channel}");
    }
    assert!((0..top).any(|y| (0..200).any(|x| sheet.pixel(x, y).r == 255)), "no specimen");

    font(&folder, "preview cjk.otf --text 中国 --size 48 --backend cpu -o b.png")?.succeeded();
    font(&folder, "preview a.fnt --page 1 -o c.png")?.refused(&["a.fnt", "no page 1"]);
    Ok(())
}
