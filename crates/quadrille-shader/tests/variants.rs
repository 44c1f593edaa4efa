//! The crate on shaders that are not Quadrille's.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use quadrille_shader::{KeywordSet, ShaderError, ShaderSource, Stage};

fn parse(text: &str) -> Result<ShaderSource, ShaderError> {
    ShaderSource::parse("test.wgsl", text)
}

fn set(keywords: &str) -> KeywordSet {
    keywords.split_whitespace().collect()
}

#[test]
fn sets_are_the_product_of_the_axes_less_the_skipped() {
    let text = "#pragma multi_compile A B\n#pragma multi_compile __ X Y\n#pragma skip_if B && Y";
    let source = parse(text).unwrap();
    assert_eq!(source.keyword_sets(), ["A", "A X", "A Y", "B", "B X"].map(set));
    assert!(source.expand(&set("X A")).is_ok());
    assert!(source.expand(&set("B Y")).unwrap_err().to_string().contains("no such keyword set"));
    assert_eq!(parse("").unwrap().keyword_sets(), [set("")]);
}

#[test]
fn a_set_has_its_keywords_in_the_order_of_their_axes() {
    let source = parse("#pragma multi_compile ZEBRA\n#pragma multi_compile _ ANT").unwrap();
    let [without, with] = source.keyword_sets() else { panic!("{source:?}") };
    assert_eq!(Vec::from_iter(with.iter()), ["ZEBRA", "ANT"]);
    assert!(with.contains("ANT") && !without.contains("ANT") && !with.contains("AN"));
}

#[test]
fn each_file_is_read_once_by_its_path_from_the_includer() {
    let mut asked = Vec::new();
    let source = ShaderSource::load_with("ui/main.wgsl", |path| {
        asked.push(path.to_owned());
        let files = [
            ("ui/main.wgsl", "#include \"../lib/a.wgsl\"\n#include \"../lib/./b.wgsl\"\nmain"),
            ("lib/a.wgsl", "#include \"b.wgsl\"\na"),
            ("lib/b.wgsl", "b"),
        ];
        let file = files.into_iter().find(|(name, _)| path == Path::new(name));
        Ok(file.ok_or(io::ErrorKind::NotFound)?.1.to_owned())
    });
    assert_eq!(source.unwrap().expand(&set("")).unwrap(), "b\na\nmain\n");
    assert_eq!(asked, ["ui/main.wgsl", "lib/a.wgsl", "lib/b.wgsl"].map(PathBuf::from));
}

#[test]
fn each_entry_point_has_its_name_and_stage() {
    let text = "@vertex fn place() -> @builtin(position) vec4f { return vec4f(); }
                @compute @workgroup_size(1) fn count() {}";
    let compiled = parse(text).unwrap().compile(&set("")).unwrap();
    let found = Vec::from_iter(compiled.iter().map(|entry| (entry.name(), entry.stage())));
    assert_eq!(found, [("place", Stage::Vertex), ("count", Stage::Compute)]);
}

#[test]
fn conditions_follow_c() {
    let source = parse(
        "\u{feff}#pragma multi_compile _ A\r\n # pragma multi_compile _ B // why\r\n\
         #if A || B && 0\n a\n #ifdef B\n ab\n #else\n #define LONE\n #endif\n\
         #elif !(defined(A) || !defined B)\n b\n#else\n neither\n#endif /* A */\n\
         /* not a directive:\n#if /* nested */ \n*/\n#ifndef LONE\n end\n#endif",
    )
    .unwrap();
    for (keywords, words) in [("", "neither end"), ("A", "a"), ("B", "b end"), ("A B", "a ab end")]
    {
        let wgsl = source.expand(&set(keywords)).unwrap();
        assert_eq!(wgsl.split_whitespace().collect::<Vec<_>>().join(" "), words);
    }
}

#[test]
fn a_wrong_directive_names_its_line() {
    let thirteen_axes: String =
        (0..13).map(|n| format!("#pragma multi_compile _ K{n}\n")).collect();
    let cases = [
        ("\n#if A\n", "test.wgsl:2: this #if has no #endif"),
        ("#endif", "test.wgsl:1: no #if is open here"),
        ("#if A\n#else\n#elif B", "test.wgsl:3: the #if on line 1 already has its #else"),
        ("#if A &&\n#endif", "test.wgsl:1: expected a keyword before the end of the line"),
        ("#if A == 1\n#endif", "test.wgsl:1: expected `&&` or `||`, found `== 1`"),
        ("#define N 3", "test.wgsl:1: expected one keyword, found `N 3`"),
        ("#iff A", "test.wgsl:1: #iff is not a directive"),
        (
            "#pragma multi_compile A B\n#pragma multi_compile B",
            "test.wgsl:2: `B` is declared twice",
        ),
        ("\n#include \"gone.wgsl\"", "test.wgsl:2: cannot read gone.wgsl: entity not found"),
        (
            &format!("#if {}", "(".repeat(9999)),
            "test.wgsl:1: the condition nests more than 64 deep",
        ),
        (&thirteen_axes, "test.wgsl:13: this makes 8192 keyword sets; the limit is 4096"),
        (&"#pragma multi_compile _\n".repeat(65), "test.wgsl:65: there are more than 64 axes"),
    ];
    for (text, message) in cases {
        let error = parse(text).unwrap_err();
        assert_eq!(error.to_string(), message);
        assert_eq!(error.keywords(), None);
    }
}

#[test]
fn a_compile_error_names_the_included_file_its_line_and_the_set() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("lib")).unwrap();
    let main = "#pragma multi_compile FINE TYPO INVALID REFUSED\n#include \"lib/shade.wgsl\"\n\
                #include \"./lib/shade.wgsl\"\n\
                @fragment fn main() -> @location(0) vec4f { return shade(); }";
    let shade = "#include \"../main.wgsl\"\nfn shade() -> vec4f {\n#if TYPO\nreturn vec4f(onee);\n\
                 #elif INVALID\nlet count = 1u;\nreturn count;\n#elif REFUSED\n#error not yet\n\
                 #else\nreturn vec4f(1);\n#endif\n}";
    fs::write(folder.path().join("main.wgsl"), main).unwrap();
    fs::write(folder.path().join("lib/shade.wgsl"), shade).unwrap();
    let source = ShaderSource::load(folder.path().join("main.wgsl")).unwrap();

    let compiled = source.compile(&set("FINE")).unwrap();
    assert_eq!((compiled[0].stage(), compiled[0].spirv()[0]), (Stage::Fragment, 0x0723_0203));
    for (keyword, line) in [("TYPO", 4), ("INVALID", 7), ("REFUSED", 9)] {
        let error = source.compile(&set(keyword)).unwrap_err();
        assert!(error.file().ends_with(Path::new("lib/shade.wgsl")), "{error}");
        assert!(error.to_string().ends_with(&format!("[with {keyword}]")), "{error}");
        assert_eq!(error.keywords(), Some(&set(keyword)));
        // naga places a returned name at its use or at its value, one line apart here.
        assert!(error.line() == Some(line) || (keyword, error.line()) == ("INVALID", Some(6)));
    }
}
