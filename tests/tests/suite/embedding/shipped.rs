//! Textures as games ship them: compressed, with their own levels, and with no copy on the CPU.

use quadrille::{
    Color, Image, Loader, Node, NodeId, Scene, Texture,
    assets::AssetError,
    draw::{BlockFormat, ColorSpace, Compression, Sampling, TextureError},
    font::Font,
    scene::BitmapFont,
    vulkan::Error,
};
use quadrille_tests::{
    Gpu, Host, Result, Suite, Tolerance, Unavailable, assert_color, assert_same,
};

use super::{BLUE, GREEN, MAGENTA, RED, SIZE, VIEW, on_the_cpu, texture};

const SIDE: u32 = 64;
const BC1_RGBA: u32 = 133;
const ETC2_RGB_SRGB: u32 = 148;
const ASTC_6X5: u32 = 163;

pub(super) fn register(suite: &mut Suite) {
    suite.plain(every_container_gives_the_same_blocks);
    suite.plain(what_cannot_be_drawn_is_refused_by_name);
    suite.vulkan(blocks_go_to_the_device_with_their_own_levels);
    suite.vulkan(compressed_sprites_draw_as_decoded_ones_do);
    suite.vulkan(a_format_that_the_device_lacks_is_an_error);
    suite.vulkan(released_texels_are_drawn_until_the_device_is_lost);
    suite.plain(a_font_keeps_the_texels_that_it_needs);
}

/// A BC1 picture whose texels are one colour of 16 bits, or clear and black.
fn bc1(side: u32, color: u16, is_ink: impl Fn(u32, u32) -> bool) -> Vec<u8> {
    let block = |index: u32| {
        let [left, top] = [index % side.div_ceil(4) * 4, index / side.div_ceil(4) * 4];
        let clear: u32 =
            (0..16).filter(|at| !is_ink(left + at % 4, top + at / 4)).map(|at| 3 << (2 * at)).sum();
        [&color.to_le_bytes()[..], &color.to_le_bytes(), &clear.to_le_bytes()].concat()
    };
    (0..side.div_ceil(4).pow(2)).flat_map(block).collect()
}

/// Red, then green, then blue.
fn colored_levels() -> Vec<Vec<u8>> {
    (0..3).map(|level| bc1(SIDE >> level, [0xf800, 0x07e0, 0x001f][level], |_, _| true)).collect()
}

fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// Its levels lie smallest first, as the format asks.
fn ktx2(format: u32, scheme: u32, levels: &[Vec<u8>]) -> Vec<u8> {
    let descriptor = 80 + 24 * levels.len() as u32;
    let mut file = b"\xabKTX 20\xbb\r\n\x1a\n".to_vec();
    file.extend(words(&[
        format,
        1,
        SIDE,
        SIDE,
        0,
        0,
        1,
        levels.len() as u32,
        scheme,
        descriptor,
        28,
        0,
        0,
        0,
        0,
        0,
        0,
    ]));
    let mut data = words(&[28, 0, 2 | 24 << 16, 0, 0, 0, 0]);
    let mut index = Vec::new();
    for level in levels.iter().rev() {
        let stored = match scheme {
            2 => ruzstd::encoding::compress_to_vec(
                &level[..],
                ruzstd::encoding::CompressionLevel::Fastest,
            ),
            3 => miniz_oxide::deflate::compress_to_vec_zlib(level, 6),
            _ => level.clone(),
        };
        index.insert(
            0,
            words(&[
                descriptor + data.len() as u32,
                0,
                stored.len() as u32,
                0,
                level.len() as u32,
                0,
            ]),
        );
        data.extend(stored);
    }
    [file, index.concat(), data].concat()
}

fn dds(levels: &[Vec<u8>]) -> Vec<u8> {
    let mut header = [0; 31];
    header[..7].copy_from_slice(&[124, 0x2_1007, SIDE, SIDE, 0, 0, levels.len() as u32]);
    header[18..21].copy_from_slice(&[32, 4, u32::from_le_bytes(*b"DXT1")]);
    [b"DDS ".to_vec(), words(&header), levels.concat()].concat()
}

fn load(file: Vec<u8>, enabled: &[Compression]) -> std::result::Result<Texture, AssetError> {
    Loader::with_reader(move |_| Ok(file.clone()))
        .with_compression(enabled.to_vec())
        .texture("art.tex")
}

fn host_with_bc(gpu: &Gpu) -> Result<Host> {
    let host = Host::new(gpu)?;
    let has_it = host.context.info().compression.contains(&Compression::Bc);
    if has_it { Ok(host) } else { Err(Unavailable("the device has no BC".into()).into()) }
}

fn every_container_gives_the_same_blocks() -> Result {
    let levels = colored_levels();
    for file in
        [0, 2, 3].map(|scheme| ktx2(BC1_RGBA, scheme, &levels)).into_iter().chain([dds(&levels)])
    {
        let kept = load(file.clone(), &[Compression::Bc])?;
        assert_eq!((kept.block_format(), kept.level_count()), (Some(BlockFormat::BC1_RGBA), 3));
        assert_eq!(kept.texels(), levels.concat());
        assert_eq!(
            load(file.clone(), &[Compression::Astc])?.texels(),
            RED.to_array().repeat(64 * 64)
        );
        for length in 0..file.len() {
            assert!(load(file[..length].to_vec(), &[Compression::Bc]).is_err(), "{length}");
        }
    }
    let astc = load(
        ktx2(ASTC_6X5, 0, &[vec![7; 11 * 13 * 16], vec![7; 6 * 7 * 16]]),
        &[Compression::Astc],
    )?;
    assert_eq!((astc.block_format(), astc.level_count()), (BlockFormat::astc([6, 5]), 2));
    Ok(())
}

fn what_cannot_be_drawn_is_refused_by_name() -> Result {
    for (format, cause) in [
        (ETC2_RGB_SRGB, "ETC2 RGB cannot be decoded"),
        (ASTC_6X5, "ASTC 6×5 cannot be decoded"),
        (0, "Basis Universal"),
        (97, "R16G16B16A16_SFLOAT"),
    ] {
        let error =
            load(ktx2(format, 0, &[vec![0; 4096]]), &[Compression::Bc]).unwrap_err().to_string();
        assert!(error.starts_with("art.tex: ") && error.contains(cause), "{error}");
    }
    let mut scene = Scene::new();
    let id = scene.add_texture(load(dds(&colored_levels()), &[Compression::Bc])?);
    scene.add(NodeId::ROOT, Node::image(id))?;
    let error = on_the_cpu(scene.build(VIEW)?).unwrap_err().to_string();
    assert!(error.contains("`art` is BC1 RGBA"), "{error}");
    Ok(())
}

fn blocks_go_to_the_device_with_their_own_levels(gpu: &Gpu) -> Result {
    let (mut host, levels) = (host_with_bc(gpu)?, colored_levels());
    let screen = host.screen(SIZE)?;
    for (sampling, expected) in
        [(Sampling::Smooth, [RED, GREEN, BLUE]), (Sampling::Linear, [RED; 3])]
    {
        let mut scene = Scene::new();
        let id = scene.add_texture(load(dds(&levels), &[Compression::Bc])?.with_sampling(sampling));
        for (side, x) in [(32.0, 0.0), (12.0, 32.0), (4.0, 48.0)] {
            scene.add(
                NodeId::ROOT,
                Node::image(Image::new(id).with_size([side; 2])).with_position([x, 0.0]),
            )?;
        }
        let picture = host.render(&screen, scene.build(VIEW)?)?;
        assert_eq!([2, 34, 50].map(|x| picture.pixel(x, 2)), expected);
        assert!(host.renderer().statistics().bytes_uploaded < 2 * levels.concat().len() as u64);
    }
    Ok(())
}

/// Decoded ones have no rim, as other tests show.
fn compressed_sprites_draw_as_decoded_ones_do(gpu: &Gpu) -> Result {
    let mut host = host_with_bc(gpu)?;
    let is_ink = |x: u32, y: u32| x.abs_diff(30) + y.abs_diff(28) < 22;
    let shape = ktx2(BC1_RGBA, 0, &[bc1(SIDE, 0xfd10, is_ink)]);
    // Without alpha, its clear texels are black.
    let opaque = ktx2(BlockFormat::BC1_RGB.to_vulkan(false), 0, &[bc1(SIDE, 0xfd10, is_ink)]);
    let alpha = ktx2(BC1_RGBA, 0, &[bc1(SIDE, 0x07e0, is_ink)]);
    for (color, alpha, space) in
        [(&shape, None, ColorSpace::Linear), (&opaque, Some(&alpha), ColorSpace::Gamma)]
    {
        let mut attachments = host.attachments();
        if space == ColorSpace::Linear {
            attachments.color = ash::vk::Format::R8G8B8A8_SRGB;
        }
        let screen = host.screen_with(SIZE, attachments)?;
        let scene_of = |enabled: &[Compression]| -> Result<Scene> {
            let (mut scene, texture) = (Scene::new(), load(color.clone(), enabled)?);
            let alpha = alpha.map(|file| load(file.clone(), enabled)).transpose()?;
            let id =
                scene.add_texture(alpha.into_iter().fold(texture, Texture::with_alpha_texture));
            scene.set_color_space(space);
            scene.add(NodeId::ROOT, Node::image(id).with_scale([1.7; 2]))?;
            scene.add(NodeId::ROOT, Node::image(id).with_scale([0.4; 2]))?;
            Ok(scene)
        };
        let actual = host.render(&screen, scene_of(&[Compression::Bc])?.build(VIEW)?)?;
        assert_same(&actual, &on_the_cpu(scene_of(&[])?.build(VIEW)?)?, Tolerance::FILTERING);
    }
    Ok(())
}

fn a_format_that_the_device_lacks_is_an_error(gpu: &Gpu) -> Result {
    let (mut host, mut scene) = (Host::without_renderer(gpu.context().build()?)?, Scene::new());
    let spy = quadrille_tests::Spy::new(&host.context);
    spy.hide_format_features();
    host.start_renderer(host.sharing_allocator(), Some(&spy))?;
    let id = scene.add_texture(Texture::compressed([4, 4], BlockFormat::ETC2_RGB, vec![0; 8])?);
    scene.add(NodeId::ROOT, Node::image(id))?;
    let screen = host.screen(SIZE)?;
    let error = host.render(&screen, scene.build(VIEW)?).unwrap_err();
    assert!(matches!(error.downcast_ref(), Some(Error::Format { .. })));
    assert!(error.to_string().contains("ETC2_R8G8B8_UNORM_BLOCK"), "{error}");
    Ok(())
}

fn released_texels_are_drawn_until_the_device_is_lost(gpu: &Gpu) -> Result {
    let (mut host, mut scene) = (Host::new(gpu)?, Scene::new());
    let (screen, art) = (host.screen(SIZE)?, texture([64, 64], |_, _| GREEN)?);
    let id = scene.add_texture(art.clone());
    host.renderer().preload_texture(scene.draw_list(), id);
    host.record(&screen, &[scene.build(VIEW)?])?;
    assert!(!host.renderer().holds_texture(scene.draw_list(), id));
    host.finish()?;
    assert!(host.renderer().holds_texture(scene.draw_list(), id));

    scene.release_texels(id)?;
    assert!(scene.texture(id).unwrap().texels().is_empty());
    // The smaller levels are made only now.
    scene.add(NodeId::ROOT, Node::image(id).with_scale([0.1; 2]))?;
    assert_color(&host.render(&screen, scene.build(VIEW)?)?, [2, 2], GREEN, Tolerance::EXACT);
    assert_eq!(host.renderer().missing_textures(scene.draw_list()), []);

    host.start_renderer(host.sharing_allocator(), None)?;
    assert_color(&host.render(&screen, scene.build(VIEW)?)?, [2, 2], MAGENTA, Tolerance::EXACT);
    assert_eq!(host.renderer().missing_textures(scene.draw_list()), [id]);
    assert_eq!(scene.restore_texels(id, Texture::solid(GREEN)), Err(TextureError::Unlike));
    scene.restore_texels(id, art)?;
    assert_color(&host.render(&screen, scene.build(VIEW)?)?, [2, 2], GREEN, Tolerance::EXACT);
    assert_eq!(host.renderer().missing_textures(scene.draw_list()), []);
    Ok(())
}

fn a_font_keeps_the_texels_that_it_needs() -> Result {
    let mut scene = Scene::new();
    let atlas =
        scene.add_texture(texture([8, 8], |x, y| Color::rgb(30 * x as u8, 30 * y as u8, 0))?);
    let font = Font::parse(b"common lineHeight=8\nchar id=65 width=8 height=8 xadvance=8")?;
    let in_atlas = || BitmapFont::in_atlas(font.clone(), [(atlas, [0.0, 0.0, 8.0, 8.0].into())]);
    let added = scene.add_font(in_atlas())?;
    assert_eq!(scene.release_texels(atlas), Err(TextureError::InFont));
    scene.remove_font(added);
    scene.release_texels(atlas)?;
    assert_eq!(scene.add_font(in_atlas()), Err(TextureError::Unreadable.into()));
    Ok(())
}
