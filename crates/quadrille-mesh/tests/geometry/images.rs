//! Slices, tiles, turns, trims and flips.

use fastrand::Rng;
use quadrille_draw::{
    Color, Rect,
    glam::{Vec2, vec2},
    internal::Record,
};
use quadrille_mesh::{
    Fill, Flip, Image, Mesh, MeshError, Side, Sprite, Tiling, Turn,
    internal::{MeshTables, uv_at},
};

use crate::{Quad, image_quads, random_point, try_mesh};

/// The left and right edges, then the left and right texels, of each quad.
fn columns(quads: &[Quad]) -> Vec<[f32; 4]> {
    quads.iter().map(|[a, _, c, _]| [a.position.x, c.position.x, a.uv.x, c.uv.x]).collect()
}

fn sliced(width: f32, left: f32, right: f32, change: fn(Image) -> Image) -> Vec<[f32; 4]> {
    columns(&image_quads(|id| {
        let image = Image::new(id).with_region([0.0, 0.0, 50.0, 4.0]).with_size([width, 4.0]);
        change(image.with_nine_slice([left, 0.0, right, 0.0]))
    }))
}

#[test]
fn only_the_middle_of_a_nine_slice_stretches() {
    let expected = [[0., 10., 0., 10.], [10., 80., 10., 30.], [80., 100., 30., 50.]];
    assert_eq!(sliced(100.0, 10.0, 20.0, |image| image), expected);
}

#[test]
fn borders_are_squeezed_below_the_least_size() {
    assert_eq!(sliced(15.0, 10.0, 20.0, |image| image), [[0., 5., 0., 10.], [5., 15., 30., 50.]]);
    assert_eq!(sliced(5.0, 10.0, 0.0, |image| image), [[0., 5., 0., 10.]]);
}

#[test]
fn a_flip_mirrors_the_borders_and_density_divides_them() {
    let flipped = [[0., 20., 50., 30.], [20., 90., 30., 10.], [90., 100., 10., 0.]];
    assert_eq!(sliced(100.0, 10.0, 20.0, |image| image.with_flip(Flip::Horizontal)), flipped);
    let dense = [[0., 5., 0., 10.], [5., 90., 10., 30.], [90., 100., 30., 50.]];
    assert_eq!(sliced(100.0, 10.0, 20.0, |image| image.with_density(2.0)), dense);
}

#[test]
fn the_last_tile_is_cropped() {
    let quads = image_quads(|id| {
        Image::new(id)
            .with_region([0.0, 0.0, 32.0, 32.0])
            .with_size([70.0, 40.0])
            .with_tiling(Tiling::ALL)
    });
    let row = [[0., 32., 0., 32.], [32., 64., 0., 32.], [64., 70., 0., 0.1875 * 32.]];
    assert_eq!(columns(&quads), [row, row].concat());
    assert_eq!((quads[5][2].position.y, quads[5][2].uv.y), (40.0, 0.25 * 32.0));
}

#[test]
fn a_turned_sprite_is_shown_upright_from_one_record() {
    let turned =
        |turn| try_mesh(|id| Sprite::new(id, [10., 20., 30., 50.]).with_turn(turn).into()).unwrap();
    for (turn, texels) in [
        (Turn::CounterClockwise, [[10., 70.], [10., 20.], [40., 20.], [40., 70.]]),
        (Turn::Clockwise, [[40., 20.], [40., 70.], [10., 70.], [10., 20.]]),
    ] {
        let [record] = turned(turn).records().try_into().unwrap();
        let quad = Record::unpack(&[record]).unwrap().0;
        assert_eq!(quad.map(|corner| corner.uv.to_array()), texels);
        assert_eq!(quad[2].position, vec2(50.0, 30.0));
    }
}

#[test]
fn a_trim_scales_and_mirrors_with_the_image() {
    for (flip, left) in [(Flip::None, 20.0), (Flip::Horizontal, 60.0)] {
        let quads = image_quads(|id| {
            let sprite = Sprite::new(id, [0., 0., 60., 40.]).with_trim([10., 20.], [100., 100.]);
            Image::from(sprite).with_size([200.0, 200.0]).with_flip(flip)
        });
        let drawn = Rect::around(quads.iter().flatten().map(|corner| corner.position));
        assert_eq!((quads.len(), drawn), (1, Rect::new(left, 40.0, 120.0, 80.0)));
    }
}

#[test]
fn corner_colours_carry_across_slices() {
    let colors = [Color::BLACK, Color::hex(0xc80000), Color::hex(0xc86400), Color::hex(0x006400)];
    let quads = image_quads(|id| {
        Image::new(id).with_size([200.0, 100.0]).with_nine_slice(30.0).with_corner_colors(colors)
    });
    assert_eq!(quads.len(), 9);
    for corner in quads.iter().flatten() {
        assert_eq!(
            corner.color,
            Color::rgba(corner.position.x as u8, corner.position.y as u8, 0, 255)
        );
    }
}

/// Which point of a sprite a nine-slice shows along one axis, and the slice that it is in.
fn source_of(at: f32, size: f32, full: f32, [near, far]: [f32; 2], repeats: bool) -> (f32, usize) {
    let squeeze = (size / (near + far)).min(1.0);
    match at {
        _ if at < near * squeeze => (at / squeeze, 0),
        _ if size - at < far * squeeze => (full - (size - at) / squeeze, 2),
        _ if repeats => (near + (at - near) % (full - near - far), 1),
        _ => (near + (at - near) * (full - near - far) / (size - near - far), 1),
    }
}

/// The oracle works point by point, from the image back to the atlas.
#[test]
fn every_mode_shows_the_right_texel_and_reads_no_other_sprite() {
    let mut shown = 0;
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let mut whole = |least, most| random_point(rng, least, most).round();
        let (origin, kept, offset, margin) =
            (whole(0., 99.), whole(12., 40.), whole(0., 9.), whole(0., 9.));
        let (full, near, far) = (offset + kept + margin, whole(0., 5.), whole(0., 5.));
        let (size, bits, mirrors) =
            (random_point(rng, 3.0, 150.0), rng.u8(..32), [rng.bool(), rng.bool()]);
        let turn = [Turn::None, Turn::Clockwise, Turn::CounterClockwise][rng.usize(..3)];
        let region = Rect::from_size(if turn == Turn::None { kept } else { vec2(kept.y, kept.x) })
            .translated(origin);
        let flip = [Flip::None, Flip::Horizontal, Flip::Vertical, Flip::Both]
            [usize::from(mirrors[0]) + 2 * usize::from(mirrors[1])];
        let fill =
            [None, Some(Fill::linear(Side::Right, 0.7)), Some(Fill::radial_360(Side::Top, 0.8))]
                [rng.usize(..3)];
        let (textures, id) = crate::atlas();
        let image = Image::from(Sprite::new(id, region).with_turn(turn).with_trim(offset, full))
            .with_size(size)
            .with_nine_slice([near.x, near.y, far.x, far.y])
            .with_tiling(Tiling::from_bits(bits))
            .with_flip(flip)
            .with_fill(fill);
        let mut mesh = Mesh::default();
        mesh.push_image(&image, &textures, None, Color::WHITE).unwrap();
        let quads: Vec<_> = mesh.quads().map(|(_, quad)| (quad.vertices, quad.readable)).collect();
        for (quad, limits) in &quads {
            let texels = Rect::around(quad.map(|corner| corner.uv));
            let Rect { min, max } = *limits;
            let read = Rect { min: (texels.min - 0.5).max(min), max: (texels.max + 0.5).min(max) };
            assert!(
                region.inflated(1e-3).contains_rect(texels) && region.contains_rect(read),
                "seed {seed}"
            );
        }

        let expected = |point: Vec2| {
            let borders = |axis: usize| {
                if mirrors[axis] { [far[axis], near[axis]] } else { [near[axis], far[axis]] }
            };
            let along = |axis: usize, repeats| {
                let (at, slice) =
                    source_of(point[axis], size[axis], full[axis], borders(axis), repeats);
                if mirrors[axis] { (full[axis] - at, 2 - slice) } else { (at, slice) }
            };
            let repeats = bits
                & [[0, 1, 0], [4, 16, 8], [0, 2, 0]][along(1, false).1][along(0, false).1]
                != 0;
            let Vec2 { x: s, y: t } = vec2(along(0, repeats).0, along(1, repeats).0) - offset;
            let is_kept = (0.0..kept.x).contains(&s) && (0.0..kept.y).contains(&t);
            (is_kept && image.contains(point, &textures)).then_some(match turn {
                Turn::Clockwise => origin + vec2(kept.y - t, s),
                Turn::CounterClockwise => origin + vec2(t, kept.x - s),
                _ => origin + vec2(s, t),
            })
        };
        for _ in 0..20 {
            let point = random_point(rng, 0.0, 1.0) * size;
            match (quads.iter().find_map(|(quad, _)| uv_at(quad, point)), expected(point)) {
                (Some(one), Some(other)) if one.abs_diff_eq(other, 0.01) => shown += 1,
                (one, other) => assert_eq!(one, other, "seed {seed} at {point}"),
            }
        }
    }
    assert!(shown > 10_000, "{shown}");
}

#[test]
fn an_image_without_a_sound_size_draws_nothing() {
    let modes: [fn(Image) -> Image; 4] = [
        |image| image,
        |image| image.with_nine_slice(4.0),
        |image| image.with_tiling(Tiling::ALL),
        |image| image.with_fill(Fill::radial_360(Side::Top, 0.5)),
    ];
    for wrong in [0.0, -5.0, f32::NAN, f32::INFINITY] {
        for mode in modes {
            assert_eq!(image_quads(|id| mode(Image::new(id).with_size([wrong, 9.0]))).len(), 0);
            assert_eq!(
                image_quads(|id| mode(Image::new(id).with_region([0.0, 0.0, wrong, 9.0]))).len(),
                0
            );
            assert_eq!(image_quads(|id| mode(Image::new(id).with_density(wrong))).len(), 0);
        }
    }
}

#[test]
fn too_many_tiles_are_refused() {
    let tiled = |size: [f32; 2]| {
        try_mesh(|id| {
            Image::new(id).with_region([0., 0., 1., 1.]).with_tiling(Tiling::ALL).with_size(size)
        })
    };
    assert_eq!(tiled([256.0, 256.0]).unwrap().records().len(), Image::MAX_TILES as usize);
    let error = tiled([256.0, 257.0]).unwrap_err();
    assert_eq!(error.to_string(), "65792 tiles are more than the 65536 that an image may have");
    assert!(matches!(tiled([1e30, 1e30]), Err(MeshError::TooManyTiles { .. })));
}
