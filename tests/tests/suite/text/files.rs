//! Page files: where they are looked for, their formats, and their limits.

use std::{io::ErrorKind, path::Path, sync::mpsc};

use quadrille::Loader;
use quadrille_tests::{Result, Suite};

pub fn register(suite: &mut Suite) {
    suite.plain(a_page_is_sought_only_in_the_font_s_folder);
    suite.plain(tga_may_be_bottom_up_or_indexed_and_packed);
    suite.plain(dds_may_be_alpha_alone_or_have_none);
    suite.plain(png_keeps_colour_under_no_alpha);
    suite.plain(sizes_past_a_limit_are_refused_from_the_header);
}

fn texels(file: Vec<u8>) -> Result<Vec<[u8; 4]>> {
    let texture = Loader::with_reader(move |_| Ok(file.clone())).texture("page")?;
    Ok(texture.texels().as_chunks().0.to_vec())
}

fn tga(kind: u8, palette: u8, size: [u16; 2], bits: u8, flags: u8, data: &[u8]) -> Vec<u8> {
    let has_palette = u8::from(palette > 0);
    let start = [0, has_palette, kind, 0, 0, palette, 0, 24 * has_palette, 0, 0, 0, 0];
    [&start[..], size.map(u16::to_le_bytes).as_flattened(), &[bits, flags], data].concat()
}

/// `format` is the flags, the four-character code, the bits and the four masks.
fn dds([width, height]: [u32; 2], format: [u32; 7], data: &[u8]) -> Vec<u8> {
    let mut words = [0; 31];
    words[..4].copy_from_slice(&[124, 0x100f, height, width]);
    words[18] = 32;
    words[19..26].copy_from_slice(&format);
    [b"DDS ", words.map(u32::to_le_bytes).as_flattened(), data].concat()
}

fn a_page_is_sought_only_in_the_font_s_folder() -> Result {
    let cases: [(&str, &[&str]); 7] = [
        ("pages\\a.tga", &["pages/a.tga", "a.tga", "main.tga", "main_0.tga"]),
        ("./a.png", &["a.png", "main.png", "main_0.png"]),
        ("../a.png", &["a.png", "main.png", "main_0.png"]),
        ("pages/../../a.png", &["a.png", "main.png", "main_0.png"]),
        ("/art/a.png", &["a.png", "main.png", "main_0.png"]),
        ("C:\\My Art\\a.png", &["a.png", "main.png", "main_0.png"]),
        ("..", &["main.png", "main_0.png"]),
    ];
    for (written, expected) in cases {
        let (log, asked) = mpsc::channel();
        let mut loader = Loader::with_reader(move |path| {
            if path.ends_with("main.fnt") {
                return Ok(format!("common\npage id=0 file=\"{written}\"").into());
            }
            _ = log.send(path.to_owned());
            Err(ErrorKind::NotFound.into())
        });
        let error = loader.bitmap_font("fonts/main.fnt").unwrap_err().to_string();
        assert!(
            error.starts_with(&format!("fonts/main.fnt: page 0: `{written}` is not in")),
            "{error}"
        );
        let expected: Vec<_> = expected.iter().map(|name| Path::new("fonts").join(name)).collect();
        assert_eq!(Vec::from_iter(asked.try_iter()), expected);
    }
    Ok(())
}

fn tga_may_be_bottom_up_or_indexed_and_packed() -> Result {
    let rows = [1, 2, 3, 0, 4, 5, 6, 7];
    assert_eq!(texels(tga(2, 0, [1, 2], 32, 0x28, &rows))?, [[3, 2, 1, 0], [6, 5, 4, 7]]);
    // BMFont declares no bits of alpha, and fills them all the same.
    assert_eq!(texels(tga(2, 0, [1, 2], 32, 0, &rows))?, [[6, 5, 4, 7], [3, 2, 1, 0]]);
    let palette_and_runs = [0, 0, 0, 9, 9, 9, 0x81, 1, 0x00, 0];
    let grey = [9, 9, 9, 255];
    assert_eq!(
        texels(tga(9, 2, [3, 1], 8, 0x20, &palette_and_runs))?,
        [grey, grey, [0, 0, 0, 255]]
    );
    assert_eq!(texels(tga(3, 0, [1, 1], 8, 0x20, &[9]))?, [grey]);
    Ok(())
}

fn dds_may_be_alpha_alone_or_have_none() -> Result {
    let bgra = [0x41, 0, 32, 0xff_0000, 0xff00, 0xff, 0xff00_0000];
    assert_eq!(texels(dds([1, 1], bgra, &[1, 2, 3, 0]))?, [[3, 2, 1, 0]]);
    let alpha = [0x02, 0, 8, 0, 0, 0, 0xff];
    assert_eq!(texels(dds([2, 1], alpha, &[7, 200]))?, [[255, 255, 255, 7], [255, 255, 255, 200]]);
    // Alpha, then two colours, then every texel choosing the first of each: 80 and pure red.
    let block = [80, 0, 0, 0, 0, 0, 0, 0, 0x00, 0xf8, 0, 0, 0, 0, 0, 0];
    let dxt5 = [0x04, u32::from_le_bytes(*b"DXT5"), 0, 0, 0, 0, 0];
    assert_eq!(texels(dds([3, 2], dxt5, &block))?, [[255, 0, 0, 80]; 6]);
    let error = texels(dds([2, 2], alpha, &[0; 3])).unwrap_err();
    assert_eq!(error.to_string(), "page: the file has 131 of its 132 bytes");
    Ok(())
}

fn png_keeps_colour_under_no_alpha() -> Result {
    let png = |levels: &[u8], kind| -> Result<_> {
        let mut file = std::io::Cursor::new(Vec::new());
        image::write_buffer_with_format(&mut file, levels, 1, 1, kind, image::ImageFormat::Png)?;
        Ok(file.into_inner())
    };
    assert_eq!(texels(png(&[1, 2, 3, 0], image::ColorType::Rgba8)?)?, [[1, 2, 3, 0]]);
    assert_eq!(texels(png(&[9], image::ColorType::L8)?)?, [[9, 9, 9, 255]]);
    let error = texels(png(&[9], image::ColorType::L8)?[..40].to_vec()).unwrap_err();
    assert_eq!(error.to_string(), "page: the picture is cut short");
    Ok(())
}

fn sizes_past_a_limit_are_refused_from_the_header() -> Result {
    let refusal = |size| texels(tga(2, 0, size, 32, 0, &[])).unwrap_err().to_string();
    assert_eq!(
        refusal([16384, 8192]),
        "page: 16384×8192 is more texels than the limit of 8192×8192"
    );
    assert!(refusal([20000, 1]).contains("not from 1 to 16384 texels a side"));

    let mut loader = Loader::with_reader(|path| match path.extension() {
        Some(_) => Ok(format!("common\n{}", "page file=p\n".repeat(9)).into()),
        None => Ok(tga(2, 0, [8192; 2], 32, 0, &vec![0; 1 << 20])),
    });
    let error = loader.bitmap_font("a.fnt").unwrap_err().to_string();
    assert_eq!(
        error,
        "a.fnt: 3 pages of 8192×8192 are more than the 134217728 texels that a font may have"
    );

    let sparse = tempfile::NamedTempFile::new()?;
    sparse.as_file().set_len(Loader::MAX_FILE_BYTES as u64 + 1)?;
    let error = Loader::new().texture(sparse.path()).unwrap_err().to_string();
    assert!(error.ends_with("a file may have 512 MiB at most"), "{error}");
    Ok(())
}
