//! Functions that must take any bytes without a panic, a hang or a large allocation.
//!
//! `cargo xtask fuzz TARGET` runs one under libFuzzer. The test below gives each a short seeded run.

mod bmfont;
mod checks;
mod edits;
mod markup;
mod package;
mod picture;
mod scene_file;
mod shader;
mod text;

pub struct Target {
    pub name: &'static str,
    /// Valid inputs to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
    pub run: fn(&[u8]),
}

pub const TARGETS: [Target; 10] = [
    Target { name: "bmfont-text", seeds: bmfont::textual_seeds, run: bmfont::run },
    Target { name: "bmfont-binary", seeds: bmfont::binary_seeds, run: bmfont::run_binary },
    Target { name: "markup", seeds: markup::seeds, run: markup::run },
    Target { name: "text", seeds: text::seeds, run: text::run },
    Target { name: "outline-font", seeds: text::font_seeds, run: text::run_font },
    Target { name: "shader", seeds: shader::seeds, run: shader::run },
    Target { name: "package", seeds: package::seeds, run: package::run },
    Target { name: "picture", seeds: picture::seeds, run: picture::run },
    Target { name: "scene-file", seeds: scene_file::seeds, run: scene_file::run },
    Target { name: "scene-edits", seeds: edits::seeds, run: edits::run },
];

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    const INPUTS: u64 = 1500;
    const EXTREMES: [&[u8]; 7] =
        [b"0", b"-1", b"65536", b"4294967295", b"1e38", b"1e-38", b"\xff\xff\xff\x7f"];

    fn mutate(input: &mut Vec<u8>, rng: &mut Rng) {
        let start = rng.usize(..=input.len());
        let end = input.len().min(start + rng.usize(..8));
        let digit = input[start..].iter().position(u8::is_ascii_digit).map(|after| start + after);
        match (rng.u8(..4), digit) {
            (0, _) => drop(input.drain(start..end)),
            (1, _) => input[start..end].iter_mut().for_each(|byte| *byte = rng.u8(..)),
            (2, Some(at)) => {
                drop(input.splice(at..=at, EXTREMES[rng.usize(..EXTREMES.len())].to_vec()))
            }
            _ => {
                let (copy, at) =
                    (input[start..end].repeat(rng.usize(1..20)), rng.usize(..=input.len()));
                input.splice(at..at, copy);
            }
        }
    }

    #[test]
    fn every_target_survives_mutations_of_its_seeds() {
        for target in TARGETS {
            let seeds = (target.seeds)();
            for seed in 0..INPUTS {
                let mut rng = Rng::with_seed(seed);
                let mut input = seeds[rng.usize(..seeds.len())].clone();
                (0..rng.u8(..4)).for_each(|_| mutate(&mut input, &mut rng));
                let outcome = std::panic::catch_unwind(|| (target.run)(&input));
                assert!(outcome.is_ok(), "{} fails on b\"{}\"", target.name, input.escape_ascii());
            }
        }
    }
}
