//! The Windows character sets in which a font with `unicode=0` counts its ids.

use encoding_rs::{self as code_page, Encoding};

/// BMFont's name, Windows' number, and the code page if a byte is one character.
static CHARSETS: [(&str, u8, Option<&Encoding>); 19] = [
    ("ANSI", 0, Some(code_page::WINDOWS_1252)),
    ("DEFAULT", 1, None),
    ("SYMBOL", 2, None),
    ("MAC", 77, Some(code_page::MACINTOSH)),
    ("SHIFTJIS", 128, Some(code_page::SHIFT_JIS)),
    ("HANGUL", 129, None),
    ("JOHAB", 130, None),
    ("GB2312", 134, None),
    ("CHINESEBIG5", 136, None),
    ("GREEK", 161, Some(code_page::WINDOWS_1253)),
    ("TURKISH", 162, Some(code_page::WINDOWS_1254)),
    ("VIETNAMESE", 163, Some(code_page::WINDOWS_1258)),
    ("HEBREW", 177, Some(code_page::WINDOWS_1255)),
    ("ARABIC", 178, Some(code_page::WINDOWS_1256)),
    ("BALTIC", 186, Some(code_page::WINDOWS_1257)),
    ("RUSSIAN", 204, Some(code_page::WINDOWS_1251)),
    ("THAI", 222, Some(code_page::WINDOWS_874)),
    ("EASTEUROPE", 238, Some(code_page::WINDOWS_1250)),
    ("OEM", 255, None),
];

fn find(name: &str) -> Option<&'static (&'static str, u8, Option<&'static Encoding>)> {
    CHARSETS.iter().find(|charset| charset.0.eq_ignore_ascii_case(name))
}

pub(crate) fn name(number: u8) -> String {
    let known = CHARSETS.iter().find(|charset| charset.1 == number);
    known.map_or_else(|| number.to_string(), |charset| charset.0.to_owned())
}

pub(crate) fn number(name: &str) -> Option<u8> {
    find(name).map(|charset| charset.1).or_else(|| name.parse().ok())
}

pub(crate) fn code_page(name: &str) -> Option<&'static Encoding> {
    find(name)?.2
}

pub(crate) fn decode(code_page: &'static Encoding, id: u32) -> Option<char> {
    let byte = [u8::try_from(id).ok()?];
    code_page.decode_without_bom_handling_and_without_replacement(&byte)?.chars().next()
}
