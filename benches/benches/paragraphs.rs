//! Shapes and wraps paragraphs, beside `cosmic-text`.
//!
//! Both get the same font, size and width, and keep their buffers. Each paragraph differs from the
//! last, and neither keeps what it has shaped.

#![expect(clippy::print_stdout, clippy::unwrap_used, reason = "a benchmark is a program")]

use std::{hint::black_box, path::PathBuf, time::Duration};

use cosmic_text::{Attrs, Buffer, Family, FontSystem, Metrics, Shaping, fontdb::Database};
use quadrille::text::{Layout, LayoutOptions, OutlineFace};
use quadrille_benches::measure::{cpu_time, median};

const SIZE: f32 = 16.0;
const WIDTH: f32 = 400.0;
const WORDS: usize = 100;
const PARAGRAPHS: usize = 300;

const LATIN: &str = "The ferryman will not cross after dusk, for something large has been turning \
    over in the river since the first frost. Bring him five lanterns, a coil of rope and the \
    official map of the shallows, and he may yet change his mind.";
const ARABIC: &str = "لن يعبر صاحب القارب النهر بعد الغروب، لأن شيئا كبيرا يتحرك تحت الماء منذ أول \
    الشتاء. أحضر له خمسة مصابيح وحبلا طويلا وخريطة المياه الضحلة، فقد يغير رأيه قبل أن يطلع الفجر.";

fn paragraphs(sample: &str) -> Vec<String> {
    let words: Vec<_> = sample.split_whitespace().collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut paragraph = || [(); WORDS].map(|()| *random.choice(&words).unwrap()).join(" ");
    (0..PARAGRAPHS).map(|_| paragraph()).collect()
}

fn main() {
    let folder = std::env::var_os("QUADRILLE_FONTS");
    let folder = folder.map_or("/usr/share/fonts/truetype".into(), PathBuf::from).join("noto");
    println!("a paragraph of {WORDS} words, in µs");
    println!("script  quadrille  cosmic-text  speed-up  lines  their lines");
    for (script, font, sample) in [("Latin", "Sans", LATIN), ("Arabic", "SansArabic", ARABIC)] {
        let file = std::fs::read(folder.join(format!("Noto{font}-Regular.ttf"))).unwrap();
        let face = OutlineFace::new(file.clone(), 0).unwrap();
        let options = LayoutOptions::default().with_size(SIZE).with_width(WIDTH);
        let mut layout = Layout::default();

        let mut database = Database::new();
        database.load_font_data(file);
        let mut fonts = FontSystem::new_with_locale_and_db("en-US".into(), database);
        let attributes = Attrs::new().family(Family::Name(face.name()));
        let mut buffer = Buffer::new(&mut fonts, Metrics::new(SIZE, 1.4 * SIZE));
        buffer.set_size(Some(WIDTH), None);

        let mut runs: [Vec<(Duration, usize)>; 2] = Default::default();
        for text in paragraphs(sample) {
            runs[0].push(cpu_time(|| {
                layout.set(&text, &[&face], &options);
                black_box(&layout).lines().len()
            }));
            runs[1].push(cpu_time(|| {
                buffer.set_text(&text, &attributes, Shaping::Advanced, None);
                buffer.shape_until_scroll(&mut fonts, false);
                black_box(&buffer).layout_runs().count()
            }));
        }
        let [ours, theirs] =
            runs.each_ref().map(|runs| median(runs.iter().map(|run| run.0)).as_secs_f64() * 1e6);
        let [lines, their_lines] = runs.map(|runs| runs.iter().map(|run| run.1).sum::<usize>());
        let speed_up = theirs / ours;
        println!(
            "{script:<6} {ours:>10.1} {theirs:>12.1} {speed_up:>8.1}× {lines:>6} {their_lines:>12}"
        );
    }
}
