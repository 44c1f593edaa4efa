//! A node that is given new content draws as one that was made with it, and tells what it holds.

use quadrille::{
    Clip, Color, HitArea, Label, Loader, Node, NodeId, Picture, Rect, Scene, Shape, Sprite,
    StyledText, Texture,
    draw::Vertex,
    glam::{DVec2, Vec2},
    scene::{Fault, PageContent, Triangles},
    text::Style,
};
use quadrille_tests::{Canvas, Result, Suite, Tolerance, assert_same, typeface};

pub fn register(suite: &mut Suite) {
    suite.twins(new_content_draws_as_in_a_new_node);
    suite.plain(a_removed_font_fails_its_labels_and_is_passed_over_as_a_fallback);
    suite.plain(a_hit_area_can_be_a_shape_a_hole_or_another_nodes);
    suite.plain(an_inline_image_remeshes_only_the_labels_that_show_it);
    suite.plain(each_property_is_read_as_it_was_set);
    suite.plain(getters_give_what_a_node_was_made_with);
}

fn new_content_draws_as_in_a_new_node(canvas: &mut Canvas) -> Result {
    let mut draw = |is_edited: bool| -> Result<Picture> {
        let mut scene = Scene::new();
        let font = Loader::new().font(&mut scene, typeface("dejavu-sans.ttf"))?;
        let stripes =
            Picture::from_fn([2, 1], |x, _| [Color::WHITE, Color::hex(0x2080ff)][x as usize]);
        let texture = scene.add_texture(Texture::try_from(stripes)?);
        let corners = |width: f32| [[0.0, 24.0], [width, 28.0], [width, 40.0], [0.0, 44.0]];
        let vertex = |at: [f32; 2]| Vertex::new(at.into(), Vec2::ZERO, Color::WHITE);
        let triangle =
            |x: f32| Triangles::new([[0.0, 46.0], [x, 46.0], [0.0, 62.0]].map(vertex), &[0, 1, 2]);
        let mut styled = StyledText::from("a");
        styled.push("bc", &Style::default().with_color(Color::hex(0xff0000)).with_bold(true));

        let (text, width) = if is_edited { ("abc".into(), 10.0) } else { (styled.clone(), 50.0) };
        let label = scene.add(NodeId::ROOT, Node::text(Label::new(font, text).with_size(18.0)))?;
        let quad = scene.add(NodeId::ROOT, Node::quad(texture, corners(width)))?;
        let mesh = scene.add(NodeId::ROOT, Node::mesh(triangle(width)?))?;
        let first = canvas.render(&mut scene, [64, 64], Color::BLACK)?;
        if !is_edited {
            return Ok(first);
        }
        scene.set_styled_text(label, styled)?;
        scene.set_corners(quad, corners(50.0))?;
        scene.set_mesh(mesh, triangle(50.0)?)?;
        assert!(
            scene.set_corners(mesh, corners(1.0)).is_err()
                && scene.set_mesh(quad, triangle(1.0)?).is_err()
        );
        let second = canvas.render(&mut scene, [64, 64], Color::BLACK)?;
        assert_ne!(first, second);
        Ok(second)
    };
    assert_same(&draw(true)?, &draw(false)?, Tolerance::EXACT);
    Ok(())
}

fn a_removed_font_fails_its_labels_and_is_passed_over_as_a_fallback() -> Result {
    let (mut scene, mut loader) = (Scene::new(), Loader::new());
    let latin = loader.font(&mut scene, typeface("dejavu-sans.ttf"))?;
    let packed =
        loader.font(&mut scene, concat!(env!("CARGO_MANIFEST_DIR"), "/first-release/sans.fnt"))?;
    let label = Label::new(latin, "暴").with_size(32.0);
    let missing = scene.measure(&label)?.size()[0];
    scene.set_fallbacks(latin, &[packed])?;
    assert_eq!(
        (scene.measure(&label)?.size()[0], scene.font_content(packed)),
        (32.0, Some(PageContent::Coverage))
    );

    let orphan = scene.add(NodeId::ROOT, Node::text(Label::new(packed, "a")))?;
    scene.remove_font(packed);
    assert_eq!((scene.measure(&label)?.size()[0], scene.font_content(packed)), (missing, None));
    let error = scene.build(quadrille::View::new(64, 64)).unwrap_err();
    assert!(error.node() == orphan && matches!(error.fault(), Fault::Text(_)), "{error}");
    Ok(())
}

fn a_hit_area_can_be_a_shape_a_hole_or_another_nodes() -> Result {
    let mut scene = Scene::new();
    let square = HitArea::new([0.0, 0.0, 40.0, 40.0]);
    let disc = square.clone().with_shape(Shape::ellipse([40.0; 2]));
    let hidden = Node::group().with_position([20.0, 0.0]).with_visible(false);
    let other = scene.add(NodeId::ROOT, hidden.with_hit_area(square.clone()))?;
    let node = scene.add(NodeId::ROOT, Node::group())?;
    for (area, expected) in [
        (disc, [false, true, true]),
        (square.clone().with_opaque(false), [false; 3]),
        (square.with_area_of(other), [false, false, true]),
    ] {
        scene.set_hit_area(node, area)?;
        assert_eq!(
            [[1.0, 1.0], [10.0, 20.0], [30.0, 20.0]].map(|at| scene.hit_test(at) == Some(node)),
            expected
        );
        assert_eq!(scene.hit_area(node)?.map(HitArea::rect), Some(Rect::from_size([40.0; 2])));
    }
    Ok(())
}

fn an_inline_image_remeshes_only_the_labels_that_show_it() -> Result {
    let (mut scene, view) = (Scene::new(), quadrille::View::new(64, 64));
    let font = Loader::new().font(&mut scene, typeface("dejavu-sans.ttf"))?;
    for markup in ["plain", "[img]gem[/img]", "[img]coin[/img]"] {
        scene.add(
            NodeId::ROOT,
            Node::text(Label::new(font, quadrille::Markup::Ubb.parse(markup))),
        )?;
    }
    let white = scene.add_texture(Texture::solid(Color::WHITE));
    scene.build(view)?;
    scene.set_inline_image("coin", white, [0.0, 0.0, 1.0, 1.0], [9.0; 2]);
    scene.build(view)?;
    assert_eq!(scene.build_statistics().nodes_meshed, 1);
    Ok(())
}

fn each_property_is_read_as_it_was_set() -> Result {
    let mut scene = Scene::new();
    let material = scene.custom_materials_mut().add(quadrille::draw::CustomMaterial::new("glow"));
    let (glass, shadow) = (
        quadrille::BackdropBlur::behind(2.0),
        quadrille::DropShadow::new([1.0; 2], 3.0, Color::BLACK),
    );
    let node = Node::rect([8.0; 2])
        .with_alpha_clip(true)
        .with_hittable(false)
        .with_grayed(true)
        .with_pixel_snap(true);
    let node =
        node.with_backdrop_blur(glass).with_drop_shadow(shadow).with_custom_material(material);
    let node = scene.add(NodeId::ROOT, node)?;
    scene.set_color_mask(node, quadrille::draw::ColorMask::NONE)?;
    scene.set_perspective(node, 500.0)?;
    assert_eq!([scene.alpha_clip(node)?, scene.grayed(node)?, scene.pixel_snap(node)?], [true; 3]);
    assert_eq!((scene.backdrop_blur(node)?, scene.drop_shadow(node)?), (Some(glass), Some(shadow)));
    assert_eq!((scene.custom_material(node)?, scene.perspective(node)?), (Some(material), 500.0));
    assert_eq!(
        (scene.color_mask(node)?, scene.hit_test([4.0; 2])),
        (quadrille::draw::ColorMask::NONE, None)
    );
    Ok(())
}

fn getters_give_what_a_node_was_made_with() -> Result {
    let mut scene = Scene::new();
    let sprite = Sprite::new(scene.add_texture(Texture::solid(Color::WHITE)), [0.0, 0.0, 1.0, 1.0]);
    let clip = Clip::new([0.0, 0.0, 8.0, 6.0]).with_radii(5.0).with_sprite(sprite);
    assert_eq!((clip.radii(), clip.sprite()), ([3.0; 4], Some(sprite)));

    let (shape, far) = (Shape::ellipse([10.0, 20.0]), DVec2::new(0.0, 4_000_000.062_5));
    let list = scene.add(NodeId::ROOT, Node::group().with_position([5.0, -4_000_000.0]))?;
    let node = Node::shape(shape.clone()).with_precise_position(far).with_scale([2.0; 2]);
    let node = scene.add(list, node)?;
    assert_eq!((scene.shape(node)?, scene.precise_position(node)?), (&shape, far));
    assert_eq!(scene.local_bounds(node)?.size(), Vec2::new(10.0, 20.0));
    assert_eq!(
        scene.rect_to_ui(node, Rect::from_size([1.0; 2]))?,
        Rect::new(5.0, 0.0625, 2.0, 2.0)
    );
    Ok(())
}
