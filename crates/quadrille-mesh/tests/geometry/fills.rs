//! Linear and radial fills.

use fastrand::Rng;
use quadrille_draw::glam::{Vec2, vec2};
use quadrille_mesh::{Corner, Fill, Image, Side, Tiling, internal::uv_at};

use crate::{Quad, image_quads, ink, random_point};

fn filled(size: Vec2, fill: Fill) -> Vec<Quad> {
    image_quads(|id| Image::new(id).with_size(size).with_fill(fill))
}

#[test]
fn the_worked_examples_hold() {
    let eighth = filled(vec2(100.0, 100.0), Fill::radial_360(Side::Top, 0.125));
    let triangle = [vec2(50.0, 50.0), vec2(50.0, 0.0), vec2(100.0, 0.0)];
    let is_its_corner = |at: Vec2| triangle.iter().any(|corner| corner.abs_diff_eq(at, 1e-3));
    assert!(eighth.iter().flatten().all(|corner| is_its_corner(corner.position)));
    assert!((ink(&eighth) - 1250.0).abs() < 0.01);

    let wide = filled(vec2(200.0, 100.0), Fill::radial_90(Corner::TopLeft, 0.5));
    assert!(
        wide.iter().flatten().any(|corner| corner.position.abs_diff_eq(vec2(100., 100.), 1e-3))
    );
    assert!((ink(&wide) - 15_000.0).abs() < 0.1);
}

#[test]
fn a_linear_fill_crops_from_its_side() {
    for (side, corners) in [
        (Side::Left, [[0., 0.], [128., 256.]]),
        (Side::Top, [[0., 0.], [512., 64.]]),
        (Side::Right, [[384., 0.], [512., 256.]]),
        (Side::Bottom, [[0., 192.], [512., 256.]]),
    ] {
        let [[a, _, c, _]] = filled(vec2(512.0, 256.0), Fill::linear(side, 0.25))[..] else {
            panic!()
        };
        assert_eq!([a, c].map(|corner| corner.position.to_array()), corners);
        assert_eq!([a, c].map(|corner| (corner.uv * vec2(2.0, 1.0)).to_array()), corners);
    }
}

#[test]
fn an_amount_is_clamped() {
    for (amount, area) in [(-1.0, 0.0), (f32::NAN, 0.0), (0.0, 0.0), (1.0, 60.0), (7.0, 60.0)] {
        for fill in [Fill::linear(Side::Left, amount), Fill::radial_180(Side::Top, amount)] {
            assert_eq!(ink(&filled(vec2(10.0, 6.0), fill)), area);
        }
    }
}

/// Each fill, its centre as a share of the size, where a clockwise sweep begins, and its degrees.
fn radial_fills() -> [(Fill, [f32; 2], f32, f32); 12] {
    let (right, down, left, up) = (0.0, 90.0, 180.0, 270.0);
    [
        (Fill::radial_90(Corner::TopLeft, 0.0), [0.0, 0.0], right, 90.0),
        (Fill::radial_90(Corner::TopRight, 0.0), [1.0, 0.0], down, 90.0),
        (Fill::radial_90(Corner::BottomLeft, 0.0), [0.0, 1.0], up, 90.0),
        (Fill::radial_90(Corner::BottomRight, 0.0), [1.0, 1.0], left, 90.0),
        (Fill::radial_180(Side::Top, 0.0), [0.5, 0.0], right, 180.0),
        (Fill::radial_180(Side::Bottom, 0.0), [0.5, 1.0], left, 180.0),
        (Fill::radial_180(Side::Left, 0.0), [0.0, 0.5], up, 180.0),
        (Fill::radial_180(Side::Right, 0.0), [1.0, 0.5], down, 180.0),
        (Fill::radial_360(Side::Top, 0.0), [0.5, 0.5], up, 360.0),
        (Fill::radial_360(Side::Bottom, 0.0), [0.5, 0.5], down, 360.0),
        (Fill::radial_360(Side::Left, 0.0), [0.5, 0.5], left, 360.0),
        (Fill::radial_360(Side::Right, 0.0), [0.5, 0.5], right, 360.0),
    ]
}

/// The area that a ray sweeps inside a rectangle: the integral of half its squared length.
fn swept_area(size: Vec2, center: Vec2, from: f32, degrees: f32) -> f32 {
    const STEPS: u16 = 4000;
    let step = degrees.to_radians() / f32::from(STEPS);
    let squared_length = |index: u16| {
        let ray = Vec2::from_angle(from.to_radians() + (f32::from(index) + 0.5) * step);
        let walls = Vec2::select(ray.cmpgt(Vec2::ZERO), size - center, center);
        (walls / ray.abs()).min_element().powi(2)
    };
    (0..STEPS).map(squared_length).sum::<f32>() * step / 2.0
}

#[test]
fn a_radial_fill_covers_its_sector_once() {
    for seed in 0..600 {
        let rng = &mut Rng::with_seed(seed);
        let (fill, center, start, sweep) = radial_fills()[seed as usize % 12];
        let (size, clockwise) = (random_point(rng, 20.0, 200.0), rng.bool());
        let amount = if rng.u8(..4) == 0 { f32::from(rng.u8(1..8)) / 8.0 } else { rng.f32() };
        let tiling = if rng.bool() { Tiling::ALL } else { Tiling::NONE };
        let quads = image_quads(|id| {
            let image = Image::new(id).with_region([0.0, 0.0, 30.0, 30.0]).with_size(size);
            image.with_tiling(tiling).with_fill(fill.with_amount(amount).with_clockwise(clockwise))
        });
        let (center, degrees) = (Vec2::from(center) * size, amount * sweep);
        let from = if clockwise { start } else { start + sweep - degrees };
        let area = swept_area(size, center, from, degrees);
        assert!((ink(&quads) - area).abs() < 1e-3 * area + 0.1, "seed {seed}");
        for _ in 0..30 {
            let point = random_point(rng, 0.0, 1.0) * size;
            let angle = ((point - center).to_angle().to_degrees() - from).rem_euclid(360.0);
            let is_drawn = quads.iter().any(|quad| uv_at(quad, point).is_some());
            assert_eq!(is_drawn, angle < degrees, "seed {seed} at {point}");
        }
    }
}
