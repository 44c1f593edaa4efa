//! DDS and KTX2 files, decoded and as they are.

use quadrille::{Loader, draw::Compression};

fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// Each is 6×5 texels, with two levels.
pub fn seeds() -> Vec<Vec<u8>> {
    let blocks = Vec::from_iter((0..80_u8).map(|index| index.wrapping_mul(73)));
    let dds = |format: u32| {
        let mut header = [0; 36];
        header[..7].copy_from_slice(&[124, 0, 5, 6, 0, 0, 2]);
        header[18..21].copy_from_slice(&[32, 4, u32::from_le_bytes(*b"DX10")]);
        header[31] = format;
        [b"DDS ".to_vec(), words(&header), blocks.clone()].concat()
    };
    let ktx2 = |format: u32| {
        let header = [format, 1, 6, 5, 0, 0, 1, 2, 0, 128, 4, 0, 0, 0, 0, 0, 0];
        let levels = [132, 0, 64, 0, 64, 0, 196, 0, 16, 0, 16, 0, 4];
        [b"\xabKTX 20\xbb\r\n\x1a\n".to_vec(), words(&header), words(&levels), blocks.clone()]
            .concat()
    };
    let seeds = vec![dds(71), dds(83), dds(95), dds(98), ktx2(137), ktx2(145)];
    for seed in seeds.clone() {
        Loader::with_reader(move |_| Ok(seed.clone())).texture("seed").unwrap();
    }
    seeds
}

pub fn run(input: &[u8]) {
    for enabled in [vec![], vec![Compression::Bc, Compression::Etc2, Compression::Astc]] {
        let file = input.to_vec();
        let mut loader = Loader::with_reader(move |_| Ok(file.clone())).with_compression(enabled);
        if let Ok(texture) = loader.texture("picture") {
            assert_eq!(texture.is_readable(), texture.block_format().is_none());
        }
    }
}
