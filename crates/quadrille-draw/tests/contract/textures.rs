//! Formats, filtering, and the changes that a backend follows.

use quadrille_draw::{
    Blend, BlockFormat, Color, ColorSpace, Compression, Sampling, TexelFormat, Texture,
    TextureError, TextureRegion, Textures, Weighting,
    glam::{Vec2, vec2},
};

fn colored(size: [u32; 2], texels: &[[u8; 4]]) -> Texture {
    Texture::new(size, TexelFormat::Color, texels.as_flattened().to_vec()).unwrap()
}

fn coverage(size: [u32; 2], levels: &[u8]) -> Texture {
    Texture::new(size, TexelFormat::Coverage, levels.to_vec()).unwrap()
}

fn one_block(format: BlockFormat) -> Texture {
    Texture::compressed([4, 4], format, vec![0; format.bytes([4, 4])]).unwrap()
}

#[test]
fn block_formats_have_vulkans_numbers_and_sizes() {
    // The UNORM `VkFormat`, the family, the block, and the bytes of 13×9 texels.
    let cases = [
        (131, Compression::Bc, [4, 4], 4 * 3 * 8),
        (145, Compression::Bc, [4, 4], 4 * 3 * 16),
        (147, Compression::Etc2, [4, 4], 4 * 3 * 8),
        (151, Compression::Etc2, [4, 4], 4 * 3 * 16),
        (167, Compression::Astc, [8, 5], 2 * 2 * 16),
        (183, Compression::Astc, [12, 12], 2 * 16),
    ];
    for (number, family, block, bytes) in cases {
        let format = BlockFormat::from_vulkan(number).unwrap();
        assert_eq!(BlockFormat::from_vulkan(number + 1), Some(format), "its sRGB form");
        assert_eq!(format.compression(), family);
        assert_eq!((format.block_size(), format.bytes([13, 9])), (block, bytes), "{format}");
    }
    // R8G8B8A8 is not compressed, and BC4 holds no colour.
    assert_eq!([37, 139].map(BlockFormat::from_vulkan), [None; 2]);
}

#[test]
fn a_size_is_checked_before_there_are_texels() {
    assert_eq!(Texture::check_size([1, 16384]), Ok(()));
    for size in [[0, 4], [4, 16385]] {
        assert!(matches!(Texture::check_size(size), Err(TextureError::Size { .. })));
    }
}

#[test]
fn a_format_changes_only_to_one_of_the_same_size() {
    let field =
        Texture::solid(Color::WHITE).with_format(TexelFormat::Data).with_distance_range(6.0);
    assert_eq!((field.format(), field.distance_range()), (TexelFormat::Data, 6.0));
    assert_eq!(field.with_format(TexelFormat::Coverage).format().bytes(), 4);
    assert_eq!(coverage([1, 1], &[0]).with_format(TexelFormat::Color).format().bytes(), 1);
}

#[test]
fn an_alpha_texture_is_sampled_like_its_owner_and_widens_its_filter() {
    let texture = colored([4, 2], &[[255; 4]; 8])
        .with_alpha_texture(coverage([2, 4], &[9; 8]))
        .with_sampling(Sampling::Nearest);
    let alpha = texture.alpha_texture().unwrap();
    assert_eq!((alpha.sampling(), alpha.texel(0, 0, 0).g), (Sampling::Nearest, 9));
    assert_eq!(texture.half_texel(), Vec2::splat(0.5 / 2.0));
}

#[test]
fn a_sample_blends_two_texels_in_the_given_space() {
    let texture = colored([2, 1], &[[0, 0, 0, 255], [128, 0, 0, 255]]);
    let red = |u, sampling, space| texture.sample(0, vec2(u, 0.5), sampling, space).x;
    let level = 128.0 / 255.0;
    // The texels' centres are at 1/4 and 3/4. sRGB's level 128 is 21.586% of full light.
    let cases = [
        (red(0.375, Sampling::Linear, ColorSpace::Gamma), level / 4.0),
        (red(0.375, Sampling::Linear, ColorSpace::Linear), 0.21586 / 4.0),
        (red(0.51, Sampling::Nearest, ColorSpace::Gamma), level),
        (red(7.0, Sampling::Linear, ColorSpace::Gamma), level),
    ];
    for (actual, expected) in cases {
        assert!((actual - expected).abs() < 1e-5, "{actual}, not {expected}");
    }
}

#[test]
fn premultiplying_takes_in_the_alpha_texture_and_follows_the_space() {
    let texture = colored([2, 1], &[[255, 100, 0, 51], [255; 4]])
        .with_alpha_texture(coverage([2, 1], &[255, 102]));
    let region = TextureRegion { page: 0, origin: [0, 0], size: [2, 1] };
    let mut out = [[0; 4]; 2];
    texture.premultiply(region, ColorSpace::Gamma, &mut out);
    assert_eq!(out, [[51, 20, 0, 51], [102; 4]]);
    // 40% of full light is sRGB's level 170.
    texture.premultiply(region, ColorSpace::Linear, &mut out);
    assert_eq!(out[1], [170, 170, 170, 102]);
}

#[test]
fn only_smooth_colour_with_alpha_is_weighted() {
    let plain = Texture::solid(Color::WHITE);
    assert_eq!(plain.weighting(Blend::NORMAL), Weighting::Premultiplied);
    assert_eq!(plain.weighting(Blend::PREMULTIPLIED), Weighting::None);
    assert_eq!(plain.with_sampling(Sampling::Linear).weighting(Blend::NORMAL), Weighting::None);
    assert_eq!(one_block(BlockFormat::BC7).weighting(Blend::NORMAL), Weighting::InShader);
    assert_eq!(one_block(BlockFormat::BC1_RGB).weighting(Blend::NORMAL), Weighting::None);
}

#[test]
fn resampling_goes_by_real_texels_to_a_pixel() {
    let texture = colored([4, 4], &[[255; 4]; 16]);
    assert!(!texture.needs_resampling(1.0, Blend::NORMAL));
    assert!(texture.needs_resampling(2.0, Blend::NORMAL));
    let halved = texture.with_uv_size([8.0, 8.0]);
    assert!(!halved.needs_resampling(2.0, Blend::NORMAL));
    assert!(one_block(BlockFormat::BC7).needs_resampling(1.0, Blend::NORMAL));
}

#[test]
fn an_update_and_a_removal_raise_the_counters_that_a_backend_watches() {
    let mut textures = Textures::default();
    let id = textures.add(coverage([2, 1], &[1, 2]));
    let region = TextureRegion { page: 0, origin: [1, 0], size: [1, 1] };
    let added = textures.revision();
    textures.update(id, region, &[7]).unwrap();
    let texture = textures.get(id).unwrap();
    assert_eq!((texture.texels(), texture.revision()), (&[1, 7][..], 1));
    assert!(textures.revision() > added);
    assert_eq!(textures.removals(), 0);

    assert_eq!(textures.remove(id).unwrap().texels(), [1, 7]);
    assert_eq!(textures.removals(), 1);
    textures.add(coverage([2, 1], &[3, 4]));
    assert!(textures.get(id).is_none(), "an id is never reused");
    assert_eq!(textures.update(id, region, &[7]), Err(TextureError::Removed));
}

#[test]
fn released_texels_come_back_only_from_a_like_texture() {
    let mut textures = Textures::default();
    let id = textures.add(coverage([2, 1], &[1, 2]));
    textures.release_texels(id).unwrap();
    assert!(!textures.get(id).unwrap().is_readable());
    assert_eq!(textures.restore_texels(id, coverage([1, 2], &[3, 4])), Err(TextureError::Unlike));

    textures.restore_texels(id, coverage([2, 1], &[3, 4])).unwrap();
    let texture = textures.get(id).unwrap();
    assert!(texture.is_readable() && texture.updates_since(0).is_none());
    assert_eq!(texture.texels(), [3, 4]);
}
