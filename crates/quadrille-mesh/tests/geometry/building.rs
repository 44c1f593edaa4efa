//! Meshes that are put together by hand, images that are edited, and what a surface changes.

use quadrille_draw::{
    Color, ColorSpace, Rect, Vertex,
    glam::{Mat2, Vec2, vec2},
};
use quadrille_mesh::{
    Brush, Fill, Gradient, Image, Mesh, Patch, PixelGrid, Shape, Side, Sprite, Stroke, Surface,
    Tessellator, Tiling, Triangles, Turn,
};

use crate::{Quad, atlas, ink, quads};

fn bounds(quads: &[Quad]) -> Rect {
    Rect::around(quads.as_flattened().iter().map(|vertex| vertex.position))
}

fn shape_quads(shape: &Shape, surface: Surface) -> Vec<Quad> {
    let mut mesh = Mesh::default();
    Tessellator::default().push(&mut mesh, shape, &surface, Color::WHITE).unwrap();
    quads(&mesh)
}

#[test]
fn a_quad_reads_back_with_its_corners_and_its_limits_until_the_mesh_is_cleared() {
    let (textures, id) = atlas();
    let texels = Rect::new(8.0, 16.0, 4.0, 2.0);
    let colors = [1, 2, 3, 4].map(Color::hex);
    let vertices = Patch::new(Rect::new(1.0, 2.0, 10.0, 20.0), texels).vertices(colors);
    assert_eq!(vertices[1], Vertex::new(vec2(11.0, 2.0), vec2(12.0, 16.0), colors[1]));

    let mut mesh = Mesh::default();
    mesh.push_quad(&Brush::image(id, textures.get(id).unwrap()).confined_to(texels), vertices);
    let (material, quad) = mesh.quads().next().unwrap();
    assert_eq!((material.texture, quad.vertices, quad.readable), (Some(id), vertices, texels));
    mesh.clear();
    assert_eq!(mesh.quads().count(), 0);
}

#[test]
fn a_sprite_is_stretched_with_its_trim_and_turned_upright() {
    let (textures, id) = atlas();
    // Upright it is 8×4, at (2, 1) in a picture of 16×8.
    let sprite = Sprite::new(id, [100.0, 50.0, 4.0, 8.0])
        .with_turn(Turn::Clockwise)
        .with_trim([2.0, 1.0], [16.0, 8.0]);
    let mut mesh = Mesh::default();
    mesh.push_sprite(sprite, Rect::new(10.0, 10.0, 32.0, 16.0), &textures, Color::WHITE);
    let quad = quads(&mesh)[0];
    assert_eq!(bounds(&[quad]), Rect::new(14.0, 12.0, 16.0, 8.0));
    // A clockwise turn takes the top left corner to the top right.
    assert_eq!([quad[0].uv, quad[1].uv], [vec2(104.0, 50.0), vec2(104.0, 58.0)]);
}

#[test]
fn a_crop_keeps_only_the_texels_that_lie_in_it() {
    let (textures, id) = atlas();
    let sprite = Sprite::new(id, [100.0, 50.0, 8.0, 4.0]).with_trim([2.0, 1.0], [16.0, 8.0]);
    let part = sprite.cropped(Rect::new(6.0, 0.0, 10.0, 3.0));
    assert_eq!((part.region(), part.size()), (Rect::new(104.0, 50.0, 4.0, 2.0), vec2(10.0, 3.0)));
    let mut mesh = Mesh::default();
    mesh.push_image(&part.into(), &textures, None, Color::WHITE).unwrap();
    assert_eq!(bounds(&quads(&mesh)), Rect::new(0.0, 1.0, 4.0, 2.0));
}

#[test]
fn art_of_double_density_is_half_as_large() {
    let (textures, id) = atlas();
    let plain = Sprite::new(id, [0.0, 0.0, 40.0, 20.0]);
    let double = plain.with_density(2.0);
    assert_eq!([plain.density(), double.density()], [1.0, 2.0]);
    assert_eq!(Image::from(double).size(&textures), vec2(20.0, 10.0));
}

#[test]
fn an_image_that_is_edited_equals_one_that_was_built_so() {
    let (_, id) = atlas();
    let sprite = Sprite::new(id, [8.0, 8.0, 4.0, 6.0]).with_turn(Turn::Clockwise);
    let fill = Fill::linear(Side::Left, 0.25);
    let mut edited = Image::new(id).with_tiling(Tiling::CENTER);
    edited.set_sprite(sprite);
    edited.set_size([30.0, 10.0]);
    edited.set_fill(fill);
    assert_eq!(
        edited,
        Image::from(sprite).with_tiling(Tiling::CENTER).with_size([30.0, 10.0]).with_fill(fill)
    );
    assert_eq!((edited.fill(), edited.tiling()), (Some(fill), Tiling::CENTER));
    edited.set_fill(None);
    assert_eq!(edited.fill(), None);
}

#[test]
fn the_amount_of_a_fill_is_clamped() {
    let amounts =
        [0.25, -1.0, 7.0, f32::NAN].map(|amount| Fill::linear(Side::Top, amount).amount());
    assert_eq!(amounts, [0.25, 0.0, 1.0, 0.0]);
}

#[test]
fn a_grid_snaps_to_the_nearest_pixel_and_needs_positive_scales() {
    let grid = PixelGrid::new(vec2(2.0, 4.0)).unwrap();
    assert_eq!(grid.pixels_per_unit(), vec2(2.0, 4.0));
    assert_eq!(grid.snap(vec2(1.2, 1.2)), vec2(1.0, 1.25));
    assert_eq!(grid.snap(vec2(-0.25, 0.125)), vec2(0.0, 0.25), "halves round up");
    for wrong in [0.0, -1.0, f32::INFINITY, f32::NAN] {
        assert_eq!(PixelGrid::new(vec2(1.0, wrong)), None);
    }
}

#[test]
fn a_surface_decides_the_fringe_and_the_snapping_of_a_shape() {
    let shape = Shape::rect([10.3, 5.6]);
    let smooth = Surface::new(Mat2::IDENTITY).with_grid(PixelGrid::new(Vec2::ONE));
    let snapped = Rect::from_size([10.0, 6.0]);
    assert_eq!(bounds(&shape_quads(&shape, smooth)), snapped.inflated(0.5));
    let hard = shape_quads(&shape, smooth.with_smooth_edges(false));
    assert_eq!((bounds(&hard), ink(&hard)), (snapped, 60.0));
}

#[test]
fn a_gradient_is_mixed_in_the_space_of_the_surface() {
    let stops = [(0.0, Color::BLACK), (1.0, Color::WHITE)];
    let shape =
        Shape::rect([10.0, 4.0]).with_fill(Gradient::linear([0.0, 0.0], [40.0, 0.0], stops));
    // The right side is a quarter of the way. A quarter of full light is sRGB's level 137.
    for (space, level) in [(ColorSpace::Gamma, 64), (ColorSpace::Linear, 137)] {
        let surface = Surface::new(Mat2::IDENTITY).with_smooth_edges(false).with_color_space(space);
        let quads = shape_quads(&shape, surface);
        assert_eq!(quads.as_flattened().iter().map(|vertex| vertex.color.r).max(), Some(level));
    }
}

#[test]
fn a_stroke_lies_inside_a_sized_shape_and_around_a_line() {
    let stroke = Stroke::new(4.0, Color::WHITE);
    let ellipse = Shape::ellipse([30.0, 20.0]).with_stroke(stroke.clone());
    assert_eq!(
        (ellipse.size(), ellipse.bounds()),
        (Some(vec2(30.0, 20.0)), Rect::from_size([30.0, 20.0]))
    );
    let line = Shape::line([[0.0, 0.0], [10.0, 0.0]], stroke);
    assert_eq!(line.size(), None);
    assert!(line.bounds().contains_rect(Rect::new(0.0, -2.0, 10.0, 4.0)));
}

#[test]
fn triangles_contain_only_their_own_part_of_their_bounds() {
    let corners = [vec2(2.0, 1.0), vec2(12.0, 1.0), vec2(2.0, 11.0)];
    for indices in [[0, 1, 2], [2, 1, 0]] {
        let vertices = corners.map(|at| Vertex::new(at, Vec2::ZERO, Color::WHITE));
        let triangles = Triangles::new(vertices, &indices).unwrap();
        assert_eq!(triangles.bounds(), Rect::new(2.0, 1.0, 10.0, 10.0));
        assert!(triangles.contains([6.9, 5.9]) && !triangles.contains([7.1, 6.1]));
    }
}
