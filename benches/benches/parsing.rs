//! Parses a large descriptor, beside the `bmfont_rs` and `bmfont` crates.
//!
//! Each figure is the least CPU time of several runs, so other work on the machine counts little.

#![expect(clippy::print_stdout, clippy::unwrap_used, reason = "a benchmark is a program")]

use std::hint::black_box;

use cpu_time::ThreadTime;
use quadrille_font::{Descriptor, Font, Glyph, Kerning, Syntax};

const ROUNDS: usize = 10;

fn descriptor(glyphs: u32, pairs: u32) -> Descriptor {
    let mut random = fastrand::Rng::with_seed(1);
    let mut font = Descriptor::default();
    (font.common.line_height, font.common.page_size) = (32.0, [2048.0; 2]);
    font.pages = (0..8).map(|page| format!("page_{page}.png")).collect();
    for id in 32..32 + glyphs {
        let mut glyph = Glyph::default();
        (glyph.id, glyph.page, glyph.advance) = (id, id % 8, 32.0);
        glyph.origin = [(); 2].map(|()| random.u16(..2000).into());
        glyph.size = [(); 2].map(|()| random.u8(1..32).into());
        glyph.offset = [(); 2].map(|()| random.i8(-2..9).into());
        font.glyphs.push(glyph);
    }
    font.kernings.extend((0..pairs).map(|_| Kerning {
        first: 32 + random.u32(..glyphs),
        second: 32 + random.u32(..glyphs),
        amount: random.i8(-4..0).into(),
    }));
    Font::from(font).into_descriptor()
}

fn best_milliseconds<const N: usize>(readers: [&dyn Fn(); N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..ROUNDS {
        for (read, best) in readers.iter().zip(&mut best) {
            let start = ThreadTime::now();
            read();
            *best = best.min(start.elapsed().as_secs_f64() * 1e3);
        }
    }
    best
}

fn main() {
    let fonts = [1, 10, 100].map(|scale| descriptor(3_000 * scale, 10_000 * scale));
    println!("30,000 glyphs and 100,000 pairs, in ms");
    println!("syntax  quadrille  bmfont_rs  speed-up  from a tenth  to ten times");
    for syntax in [Syntax::Text, Syntax::Xml, Syntax::Json, Syntax::Binary] {
        let [smaller, file, larger] = fonts.each_ref().map(|font| font.to_bytes(syntax).unwrap());
        let peer = match syntax {
            Syntax::Text => bmfont_rs::text::from_bytes,
            Syntax::Xml => bmfont_rs::xml::from_bytes,
            Syntax::Json => bmfont_rs::json::from_bytes,
            _ => bmfont_rs::binary::from_bytes,
        };
        let parse = |file| drop(black_box(Font::parse(file).unwrap()));
        let [ours, theirs] =
            best_milliseconds([&|| parse(&file), &|| drop(black_box(peer(&file).unwrap()))]);
        let [[less], [more]] = [&smaller, &larger].map(|file| best_milliseconds([&|| parse(file)]));
        let (name, speed_up) = (syntax.to_string(), theirs / ours);
        let (from_less, to_more) = (ours / less, more / ours);
        println!(
            "{name:<6} {ours:>10.2} {theirs:>10.2} {speed_up:>8.1}× {from_less:>12.1}× {to_more:>11.1}×"
        );
    }

    let text = fonts[1].to_bytes(Syntax::Text).unwrap();
    let parse =
        || bmfont::BMFont::new(&text[..], bmfont::OrdinateOrientation::TopToBottom).unwrap();
    let [bmfont] = best_milliseconds([&|| drop(black_box(parse()))]);
    println!("bmfont reads only text, in {bmfont:.2}");
}
