//! The shader preprocessor. A zero byte parts the main file from the one that it can include.

use std::io::ErrorKind;

use quadrille::shader::ShaderSource;

pub fn seeds() -> Vec<Vec<u8>> {
    let seed = "#pragma multi_compile A B _\n#pragma multi_compile C D\n#pragma skip_if A && !(C || 0)\n\
        #include \"other\"\n#if defined(A) // why\na\n#elif B\n#define E\n#else\n/* c\n#endif */\n#endif\n\
        #ifndef E\n#error no E\n#endif\n\0#include \"./main\"\n#ifdef D\nd\n#endif\n";
    vec![seed.into()]
}

pub fn run(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let (main, other) = text.split_once('\0').unwrap_or((&text, ""));
    let source = ShaderSource::load_with("main", |path| match path.to_str() {
        Some("main") => Ok(main.to_owned()),
        Some("other") => Ok(other.to_owned()),
        _ => Err(ErrorKind::NotFound.into()),
    });
    let Ok(source) = source else { return };
    assert!(source.keyword_sets().len() <= ShaderSource::MAX_SETS);
    for keywords in source.keyword_sets().iter().take(8) {
        if let Ok(expanded) = source.expand(keywords) {
            assert!(expanded.len() <= text.len() + 2, "no file is taken twice");
        }
    }
}
