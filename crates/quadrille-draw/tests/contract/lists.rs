//! A list as a backend follows it. Clips and layers are written as the scene does, through `internal`.

use quadrille_draw::{
    AlphaBlend, Blur, ClipLink, ClipMode, Color, ColorSpace, CustomMaterial, DrawList, Drawing,
    Insets, LayerContent, Material, Quad, Rect, Source, Texture, TextureRegion, Vertex, View,
    glam::{Affine2, Vec2, Vec4, vec2, vec4},
    internal::{self, BlurInternals, ClipRecord, Handle, State, Tables, TextureInternals},
};

const TEXEL: TextureRegion = TextureRegion { page: 0, origin: [0, 0], size: [1, 1] };

fn list() -> DrawList {
    DrawList::new(View::new(64, 64))
}

fn square(x: f32) -> Quad {
    Quad::solid([x, 0.0, 4.0, 4.0], Color::WHITE)
}

#[test]
fn an_id_names_one_list_for_as_long_as_it_lives() {
    let own = list();
    let id = own.id();
    assert!(id.names(&own) && !id.names(&list()) && id.is_alive());
    drop(own);
    assert!(!id.is_alive() && !id.names(&list()));
}

#[test]
fn a_pushed_quad_changes_the_draws_and_waits_to_be_published() {
    let corners = [vec2(0.0, 0.0), vec2(8.0, 1.0), vec2(7.0, 9.0), vec2(1.0, 8.0)];
    let quad = Quad::new(corners.map(|at| Vertex::new(at, at / 2.0, Color::BLACK)), Source::Color);
    let mut list = list();
    let empty = list.draws_revision();
    list.push(Material::default(), quad);
    assert!(!list.is_published() && list.draws_revision() != empty);
    list.publish();
    assert!(list.is_published());
    assert_eq!(Vec::from_iter(list.quads(&list.draws()[0])), [quad]);
}

#[test]
fn settings_and_texels_change_without_touching_a_quad() {
    let mut list = list();
    let id = list.add_texture(Texture::solid(Color::WHITE));
    assert_eq!((list.color_space(), list.alpha_blend()), (ColorSpace::Gamma, AlphaBlend::Over));
    list.set_view(View::new(8, 4));
    list.set_color_space(ColorSpace::Linear);
    list.set_alpha_blend(AlphaBlend::Additive);
    list.update_texture(id, TEXEL, &[1, 2, 3, 4]).unwrap();

    assert_eq!(list.view().size(), [8, 4]);
    assert_eq!(
        (list.color_space(), list.alpha_blend()),
        (ColorSpace::Linear, AlphaBlend::Additive)
    );
    assert_eq!(list.textures().get(id).unwrap().texel(0, 0, 0), Color::rgba(1, 2, 3, 4));
    assert!(list.is_published());
}

#[test]
fn a_backend_reads_a_custom_material_as_it_was_last_edited() {
    let mut list = list();
    let burning = CustomMaterial::new("dissolve").with_keyword("GLOW").with_keyword("SOFT");
    let id = list.custom_materials_mut().add(burning);
    list.custom_materials_mut().get_mut(id).unwrap().parameters_mut()[1] = Vec4::ONE;

    let read = list.custom_materials().get(id).unwrap();
    assert_eq!((read.shader(), read.parameters()), ("dissolve", [Vec4::ZERO, Vec4::ONE]));
    assert_eq!(Vec::from_iter(read.keywords()), ["GLOW", "SOFT"]);
}

#[test]
fn the_keywords_say_how_much_of_a_quads_clip_applies() {
    let mut list = list();
    list.push(Material::default(), square(0.0));
    let softness = Insets::from([4.0, 0.0, 0.0, 0.0]);
    let clip = ClipRecord::new(Rect::new(10.0, 20.0, 30.0, 40.0), softness, &Affine2::IDENTITY);
    let clip = list.clips_mut().push(clip);
    list.states_mut().set(0, State::new(&Affine2::IDENTITY, 1.0, clip, 0));

    let links = |mode| {
        let mut draw = list.draws()[0].clone();
        draw.material.variant.clip = mode;
        Vec::from_iter(list.inherited(&draw, &square(0.0)).clips())
    };
    assert_eq!(links(ClipMode::NotClipped), []);
    for (mode, rate) in [(ClipMode::Clipped, 0.0), (ClipMode::SoftClipped, 0.25)] {
        let [ClipLink::Edges { axes, fade_starts, fade_rates, .. }] = links(mode)[..] else {
            panic!("an upright clip is one link of edges");
        };
        assert_eq!((axes, fade_starts), (Vec2::AXES, vec4(10.0, 20.0, -40.0, -60.0)));
        assert_eq!(fade_rates, Vec4::X * rate);
    }
}

#[test]
fn a_layer_is_drawn_before_its_blur_and_not_again_until_it_changes() {
    let mut list = list();
    let targets = [(); 2].map(|()| list.add_texture(Texture::render_target([4, 4]).unwrap()));
    assert!(list.textures().get(targets[0]).unwrap().is_render_target());
    assert!(!Texture::solid(Color::WHITE).is_render_target());
    list.push(Material::default(), square(1.0));
    list.push(Material::default(), square(2.0));
    let mut drawing = Drawing::default();
    internal::push_entries(&mut drawing, Material::default(), &list.order()[1..]);
    let mut handles = [Handle::default(); 2];
    let blur = LayerContent::Blur(Blur::new(targets[0], TEXEL));
    list.layers_mut().put(&mut handles[0], targets[0], TEXEL, LayerContent::Drawing(drawing));
    list.layers_mut().put(&mut handles[1], targets[1], TEXEL, blur);

    let passes = list.layer_passes(0);
    assert_eq!(Vec::from_iter(passes.iter().map(|pass| pass[0].target)), targets);
    assert!(passes[0][0].revision() < passes[1][0].revision());
    let LayerContent::Drawing(drawing) = &passes[0][0].content else { panic!("it has quads") };
    assert_eq!(Vec::from_iter(list.quads_in(drawing, &drawing.draws()[0])), [square(2.0)]);

    let drawn = list.layer_revision();
    assert!(list.layer_passes(drawn).is_empty());
    list.layers_mut().renew(handles[1], None);
    assert_eq!(
        Vec::from_iter(list.layer_passes(drawn).concat().iter().map(|layer| layer.target)),
        [targets[1]]
    );
}

#[test]
fn a_gaussian_reaches_three_sigmas_and_spreads_its_samples_when_wide() {
    assert_eq!(Blur::steps(vec2(0.0, 2.5)), (Vec2::Y, 8));
    assert_eq!(Blur::steps(vec2(128.0, 0.0)), (vec2(2.0, 0.0), 192));
}
