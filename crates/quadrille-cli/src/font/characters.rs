//! The characters that a font is made for.

use std::{
    collections::BTreeSet,
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GBK, UTF_8};
use quadrille::{Loader, text::composed_characters};

/// A description of more ranges than this is cut short.
const MAX_RANGES_SHOWN: usize = 12;

#[derive(clap::Args)]
#[command(next_help_heading = "Characters (all that are given add up)")]
pub(super) struct Characters {
    /// Every character of a text file, such as the game's strings: UTF-8, or UTF-16 with a BOM.
    #[arg(long, value_name = "FILE")]
    chars_file: Vec<PathBuf>,
    /// Every character of this text.
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    chars: Vec<String>,
    /// Code points, such as 32-126,U+4E00-U+9FFF,0x20AC.
    #[arg(long, value_delimiter = ',', value_parser = parse_range)]
    range: Vec<RangeInclusive<char>>,
    /// Named sets [default: ascii, or all for a BMFont].
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    set: Vec<NamedSet>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum NamedSet {
    /// The 95 printable characters of ASCII.
    Ascii,
    /// ASCII and the rest of ISO 8859-1.
    Latin1,
    /// The modern Greek alphabet.
    Greek,
    /// The letters of Russian, Ukrainian, Serbian and their neighbours.
    Cyrillic,
    /// The letters, vowel signs, digits and punctuation of Arabic and Persian.
    Arabic,
    /// The Hebrew alphabet and its punctuation.
    Hebrew,
    /// Ideographic and full-width punctuation.
    CjkPunctuation,
    /// Hiragana and katakana.
    Kana,
    /// The 3,755 most common simplified hanzi.
    Gb2312Level1,
    /// All 6,763 hanzi of GB2312.
    Gb2312,
    /// The 5,401 most common traditional hanzi.
    Big5Level1,
    /// The 2,965 most common kanji of JIS X 0208.
    JisLevel1,
    /// The 2,350 Hangul syllables of KS X 1001.
    Hangul,
    /// Everything that the font has.
    All,
}

impl Characters {
    /// What was asked for, or else `default`. `available` is what the font has.
    pub(super) fn collect(
        &self,
        default: NamedSet,
        available: &BTreeSet<char>,
    ) -> Result<BTreeSet<char>> {
        let mut wanted: BTreeSet<char> =
            self.chars.iter().flat_map(|text| composed_characters(text)).collect();
        for path in &self.chars_file {
            let text = read_text(path).with_context(|| path.display().to_string())?;
            wanted.extend(composed_characters(&text));
        }
        wanted.extend(self.range.iter().cloned().flatten());
        let none_given =
            self.chars_file.len() + self.chars.len() + self.range.len() + self.set.len() == 0;
        wanted.extend(
            self.set
                .iter()
                .chain(none_given.then_some(&default))
                .flat_map(|set| set.characters(available)),
        );
        wanted.retain(|&character| is_drawn(character));
        ensure!(!wanted.is_empty(), "no characters were given");
        Ok(wanted)
    }
}

/// Line ends, tabs and byte order marks are in every text file, and have no glyph.
fn is_drawn(character: char) -> bool {
    !character.is_control() && !matches!(character, '\u{feff}' | '\u{2028}' | '\u{2029}')
}

fn read_text(path: &Path) -> Result<String> {
    let file = Loader::read_disk(path)?;
    let (text, _, is_malformed) = UTF_8.decode(&file);
    // Zeros are the mark of UTF-16 without a BOM, which would read as other characters.
    if let Some(fault) =
        text.find(|character| character == '\0' || is_malformed && character == '\u{fffd}')
    {
        bail!(
            "line {}: this is not UTF-8; save the file as UTF-8",
            text[..fault].split('\n').count()
        );
    }
    ensure!(text.chars().any(is_drawn), "it holds no characters");
    Ok(text.into_owned())
}

fn parse_range(text: &str) -> Result<RangeInclusive<char>> {
    let lower = text.trim().to_ascii_lowercase();
    let (first, last) = lower.split_once('-').unwrap_or((&lower, &lower));
    let without_prefix = |end: &'_ str| {
        ["u+", "0x"].iter().find_map(|prefix| end.strip_prefix(prefix)).map(str::to_owned)
    };
    // As in CSS, U+4E00-9FFF is hexadecimal at both ends.
    let radix = if without_prefix(first).is_some() { 16 } else { 10 };
    let character = |end: &str| {
        let (digits, radix) = without_prefix(end.trim())
            .map_or((end.trim().to_owned(), radix), |digits| (digits, 16));
        let character = u32::from_str_radix(&digits, radix).ok().and_then(char::from_u32);
        character.with_context(|| format!("{end:?} is not a code point such as 65 or U+4E00"))
    };
    let range = character(first)?..=character(last)?;
    ensure!(!range.is_empty(), "it ends before it begins");
    Ok(range)
}

impl NamedSet {
    fn characters(self, available: &BTreeSet<char>) -> Vec<char> {
        let ranges = |ranges: &[RangeInclusive<char>]| ranges.iter().cloned().flatten().collect();
        match self {
            Self::Ascii => ranges(&[' '..='~']),
            Self::Latin1 => ranges(&[' '..='~', '\u{a0}'..='ÿ']),
            Self::Greek => ranges(&['΄'..='Ί', 'Ό'..='Ό', 'Ύ'..='Ρ', 'Σ'..='ώ']),
            Self::Cyrillic => ranges(&['Ѐ'..='џ', 'Ґ'..='ґ']),
            Self::Arabic => {
                let signs = [
                    '\u{621}'..='\u{63a}',
                    '\u{640}'..='\u{652}',
                    '\u{660}'..='\u{66c}',
                    '\u{6f0}'..='\u{6f9}',
                ];
                let others = "\u{60c}\u{61b}\u{61f}\u{67e}\u{686}\u{698}\u{6a9}\u{6af}\u{6cc}";
                signs.into_iter().flatten().chain(others.chars()).collect()
            }
            Self::Hebrew => {
                ranges(&['\u{5be}'..='\u{5be}', '\u{5d0}'..='\u{5ea}', '\u{5f3}'..='\u{5f4}'])
            }
            Self::CjkPunctuation => {
                "\u{3000}、。〈〉《》「」『』【】〔〕！（），．：；？～·—‘’“”…".chars().collect()
            }
            Self::Kana => ranges(&['ぁ'..='ん', 'ゝ'..='ゞ', 'ァ'..='ヶ', '・'..='ヾ']),
            Self::Gb2312Level1 => double_byte(GBK, 0xb0a1..=0xd7f9, 0xa1),
            Self::Gb2312 => [0xb0a1..=0xd7f9, 0xd8a1..=0xf7fe]
                .map(|codes| double_byte(GBK, codes, 0xa1))
                .concat(),
            Self::Big5Level1 => double_byte(BIG5, 0xa440..=0xc67e, 0x40),
            Self::JisLevel1 => double_byte(EUC_JP, 0xb0a1..=0xcfd3, 0xa1),
            Self::Hangul => double_byte(EUC_KR, 0xb0a1..=0xc8fe, 0xa1),
            Self::All => available.iter().copied().collect(),
        }
    }
}

/// The characters of a block of a national standard. Lower trail bytes belong to its extensions.
fn double_byte(
    encoding: &'static Encoding,
    codes: RangeInclusive<u16>,
    least_trail: u8,
) -> Vec<char> {
    let decode = |bytes: [u8; 2]| {
        encoding.decode_without_bom_handling_and_without_replacement(&bytes)?.chars().next()
    };
    codes
        .map(u16::to_be_bytes)
        .filter(|&[_, trail]| trail >= least_trail)
        .filter_map(decode)
        .collect()
}

/// Characters as `U+0020-007E U+20AC`, the first few ranges only.
pub(super) fn describe_ranges(characters: impl Iterator<Item = char>) -> String {
    let mut codes: Vec<u32> = characters.map(u32::from).collect();
    codes.sort_unstable();
    let ranges: Vec<_> = codes.chunk_by(|one, next| one + 1 == *next).collect();
    let describe = |range: &&[u32]| match range {
        [first, .., last] => format!("U+{first:04X}-{last:04X}"),
        _ => format!("U+{:04X}", range[0]),
    };
    let mut shown: Vec<_> = ranges.iter().take(MAX_RANGES_SHOWN).map(describe).collect();
    if ranges.len() > shown.len() {
        shown.push(format!("and {} more ranges", ranges.len() - shown.len()));
    }
    shown.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn named_sets_have_the_sizes_that_their_standards_give() {
        use NamedSet::*;
        let sets = [Ascii, Latin1, Gb2312Level1, Gb2312, Big5Level1, JisLevel1, Hangul];
        let distinct = |set: NamedSet| BTreeSet::from_iter(set.characters(&BTreeSet::new())).len();
        assert_eq!(sets.map(distinct), [95, 191, 3755, 6763, 5401, 2965, 2350]);
    }

    #[test]
    fn ranges_are_decimal_or_hexadecimal() {
        for text in ["65-90", " 65 - 90", "0x41-0x5A", "U+0041-U+005a", "u+41-5A", "65-0x5a"] {
            assert_eq!(parse_range(text).unwrap(), 'A'..='Z', "{text}");
        }
        assert_eq!(parse_range("U+20AC").unwrap(), '€'..='€');
        for wrong in ["", "90-65", "4E00-9FFF", "U+D800", "U+110000", "1-2-3"] {
            assert!(parse_range(wrong).is_err(), "{wrong}");
        }
    }
}
