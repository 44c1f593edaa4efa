//! Outline fonts: any text through real ones, and real text through any file.

use quadrille::{
    Color, FontId, Label, LayoutOptions, Markup, Node, NodeId, Scene, StyledText,
    text::{Direction, OutlineFace, Overflow, Style, WordBreak},
};

use crate::checks::{self, VIEW};

macro_rules! typefaces {
    ($($name:literal),+) => { [$(include_bytes!(concat!("../../tests/fonts/", $name, ".ttf")).as_slice()),+] };
}

const SCRIPTS: [&[u8]; 6] = typefaces![
    "noto-sans",
    "noto-sans-arabic",
    "noto-sans-hebrew",
    "noto-sans-devanagari",
    "noto-sans-thai",
    "noto-color-emoji"
];
const SMALL: [&[u8]; 5] =
    typefaces!["boxes-colr", "boxes-sbix", "boxes-symbol", "boxes-variable", "noto-sans-hebrew"];

static FACES: std::sync::LazyLock<[OutlineFace; 6]> =
    std::sync::LazyLock::new(|| SCRIPTS.map(|file| OutlineFace::new(file, 0).unwrap()));

/// The first byte chooses options, and `|` parts the pieces.
pub fn seeds() -> Vec<Vec<u8>> {
    let texts = [
        "\0[b]ffi e\u{301}\u{ad}x|قُوَّةُ لا (1)|\u{202e}מצאתי\u{2069}\n[size=9]A",
        "\x15शक्ति क्षेत्र|ผู้เล่นได้น้ำ|[font=bitmap]A中لا[/font][u]\u{2067}1",
        "\x7a👍🏿🇧🇷 ❤\u{fe0f}|🧑\u{200d}🚀[color=#80ff0000]\t[i]AV\r\n",
    ];
    texts.map(Into::into).to_vec()
}

pub fn run(input: &[u8]) {
    let [choices, text @ ..] = input else { return };
    let is_set = |bit: u8| choices >> bit & 1 == 1;
    let mut scene = Scene::new();
    let bitmap = checks::add_font(&mut scene);
    let fonts = FACES.clone().map(|face| scene.add_outline_font(face));
    scene.set_font_name("bitmap", bitmap).unwrap();
    let font = if is_set(0) { bitmap } else { fonts[0] };
    scene.set_fallbacks(font, &fonts).unwrap();

    let source = String::from_utf8_lossy(text);
    let mut pieces = source.split('|');
    let mut text: StyledText = Markup::Ubb.parse(pieces.next_back().unwrap_or_default());
    pieces.next().into_iter().for_each(|name| text.push_isolated(name, Style::PLAIN));
    pieces.for_each(|piece| text.push(piece, &Style::default().with_scale(0.5)));
    let options = LayoutOptions::default()
        .with_size(8.0)
        .with_width(30.0)
        .with_height(20.0)
        .with_overflow(
            [Overflow::Visible, Overflow::Ellipsis, Overflow::Shrink][usize::from(*choices) % 3],
        )
        .with_direction(if is_set(2) { Direction::RightToLeft } else { Direction::Auto })
        .with_word_break(if is_set(3) { WordBreak::KeepAll } else { WordBreak::Normal })
        .with_letter_spacing(is_set(4).into());
    let label =
        Label::new(font, text).with_layout(options).with_outline(is_set(5).into(), Color::BLACK);
    check_carets(&scene, &label);
    let node = Node::text(label.with_revealed(is_set(6).then_some(5)));
    scene.add(NodeId::ROOT, node.with_alpha(if is_set(7) { 0.5 } else { 1.0 })).unwrap();
    checks::draw_without_fault(&mut scene, VIEW);
}

fn check_carets(scene: &Scene, label: &Label) {
    let (layout, text) = (scene.measure(label).unwrap(), label.text().as_str());
    assert!(layout.grapheme_starts().is_sorted_by(|one, next| one < next));
    for index in layout.grapheme_starts().take(64) {
        let [before, after] = [layout.caret(index), layout.caret_after(index)];
        assert!(
            [index, after.index, layout.index_at(before.position)]
                .iter()
                .all(|&at| text.is_char_boundary(at))
        );
        assert!(
            layout.selection(index..text.len()).as_flattened().iter().all(|side| side.is_finite())
        );
    }
}

pub fn font_seeds() -> Vec<Vec<u8>> {
    SMALL.map(Vec::from).to_vec()
}

pub fn run_font(input: &[u8]) {
    let Ok(face) = OutlineFace::new(input, 0) else { return };
    let mut scene = Scene::new();
    checks::shrink_glyph_cache(&mut scene);
    let text = String::from_iter(
        face.characters().collect::<std::collections::BTreeSet<_>>().into_iter().take(12),
    );
    let fonts = face.clone().with_weight(700.0).into_iter().chain([face]);
    let fonts: Vec<FontId> = fonts.map(|face| scene.add_outline_font(face)).collect();
    for font in fonts {
        let label = Label::new(font, &text)
            .with_layout(LayoutOptions::default().with_size(4.0).with_width(12.0));
        scene.add(NodeId::ROOT, Node::text(label)).unwrap();
    }
    checks::draw_without_fault(&mut scene, VIEW);
}
