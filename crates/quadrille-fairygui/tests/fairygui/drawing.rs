//! Images, clips, graphs, loaders, masks and effects, pixel by pixel.

use std::time::Duration;

use quadrille_draw::{Color, Texture, View, internal::Tables};
use quadrille_scene::{Image, Node};

use crate::{fixture::*, writer::*};

fn with_atlas(rows: &[&str], package: impl FnOnce(Package) -> Package) -> Screen {
    let package = package(Package::new("P").atlas([rows[0].len() as i32, rows.len() as i32]));
    Screen::load(vec![("P.fui", package.bytes()), ("P_atlas0.png", png(rows))]).unwrap()
}

#[test]
fn trim_and_flip_place_a_sprite_in_its_box() {
    let flipped = |flip: u8| {
        let image = Child::image("it", "it").block(5, all![false, flip, 0_u8]);
        let trimmed = |package: Package| {
            package.bare_image("it", [3, 2]).sprite("it", [0, 0, 2, 1], false, Some([1, 0, 3, 2]))
        };
        with_atlas(&["rg"], |package| trimmed(package).component(main_of([3, 2], [image]))).rows()
    };
    assert_eq!(
        [0, 1, 2, 3].map(flipped),
        [[".rg", "..."], ["gr.", "..."], ["...", ".rg"], ["...", "gr."]]
    );
}

#[test]
fn images_tile_and_slice() {
    let scaled = |scaling: Field| {
        let main = main_of([7, 1], [Child::image("it", "it").at([0, 0, 7, 1])]);
        let image = |package: Package| {
            package.item(0, "it", "", [4, 1], all![scaling, true]).sprite(
                "it",
                [0, 0, 4, 1],
                false,
                None,
            )
        };
        with_atlas(&["rgwb"], |package| image(package).component(main)).rows().remove(0)
    };
    assert_eq!(scaled(all![2_u8]), "rgwbrgw");
    assert_eq!(scaled(all![1_u8, [1, 0, 2, 1], 16]), "rgwgwgb");
    let stretched = scaled(all![1_u8, [2, 0, 1, 1], 0]);
    assert_eq!([&stretched[..2], &stretched[6..]], ["rg", "b"]);
}

#[test]
fn fills_start_from_their_origins() {
    let filled = |method: u8, origin: u8, is_clockwise: bool, amount: f32| {
        let image = Child::image("it", "red")
            .block(5, all![false, 0_u8, method, origin, is_clockwise, 1.0_f32]);
        let mut screen = Screen::of(main_of([8, 8], [image.at([0, 0, 8, 8])]));
        screen.on("it", |ui, id| ui.set_fill_amount(id, amount));
        // One point in each quarter, clear of the diagonals: top left, top right, then the bottom.
        [(2, 1), (6, 2), (1, 5), (5, 6)].map(|(x, y)| u8::from(screen.pixel(x, y) == RED))
    };
    assert_eq!([filled(1, 0, true, 0.5), filled(1, 1, true, 0.5)], [[1, 0, 1, 0], [0, 1, 0, 1]]);
    assert_eq!([filled(2, 0, true, 0.5), filled(2, 1, true, 0.5)], [[1, 1, 0, 0], [0, 0, 1, 1]]);
    assert_eq!([filled(3, 0, true, 0.5), filled(3, 3, true, 0.5)], [[1, 1, 0, 0], [0, 0, 1, 1]]);
    assert_eq!([filled(4, 0, true, 0.5), filled(4, 2, true, 0.5)], [[0, 1, 0, 1], [1, 1, 0, 0]]);
    assert_eq!([filled(5, 0, true, 0.25), filled(5, 0, false, 0.25)], [[0, 1, 0, 0], [1, 0, 0, 0]]);
}

#[test]
fn a_clip_shows_each_frame_for_its_time() {
    let frames = [([0, 0, 1, 1], 0, "one"), ([1, 0, 1, 1], 50, "two"), ([0; 4], 0, "")];
    let mut screen = with_atlas(&["rg"], |package| {
        let package = package.sprite("one", [0, 0, 1, 1], false, None).sprite(
            "two",
            [1, 0, 1, 1],
            false,
            None,
        );
        package
            .clip("clip", [2, 1], 100, &frames)
            .component(main_of([2, 1], [Child::clip("it", "clip")]))
    });
    for (milliseconds, row) in
        [(99, "r."), (1, ".g"), (149, ".g"), (1, ".."), (100, "r."), (3500 + 100, ".g")]
    {
        assert!(screen.advance(Duration::from_millis(milliseconds)));
        assert_eq!(screen.rows(), [row]);
    }
    screen.on("it", |ui, id| ui.set_playing(id, false).and_then(|()| ui.set_frame(id, 0)));
    assert!(!screen.advance(Duration::from_millis(100)));
    assert_eq!(screen.rows(), ["r."]);
}

#[test]
fn a_graphs_border_lies_inside_and_its_radii_are_in_the_editors_order() {
    let bordered = Child::new(3, "it", all![1_u8, 1, RED, GREEN, false]).at([1, 0, 4, 3]);
    let rows = Screen::of(main_of([6, 3], [bordered])).rows();
    assert_eq!(rows, [".rrrr.", ".rggr.", ".rrrr."]);

    let rounded = Child::new(3, "it", all![1_u8, 0, RED, GREEN, Some([0.0_f32, 0.0, 10.0, 0.0])]);
    let mut screen = Screen::of(main_of([20, 20], [rounded.at([0, 0, 20, 20])]));
    assert_eq!(
        [(1, 1), (18, 1), (1, 18), (18, 18)].map(|(x, y)| screen.pixel(x, y)),
        [GREEN, GREEN, CLEAR, GREEN]
    );
}

#[test]
fn polygons_and_ellipses_cover_their_shapes() {
    let covered = |shape: u8, rest: Field| {
        let graph = Child::new(3, "it", all![shape, 0, RED, GREEN, false, rest]).at([0, 0, 20, 20]);
        let mut screen = Screen::of(main_of([20, 20], [graph]));
        [(1, 1), (4, 4), (10, 10), (17, 10)].map(|(x, y)| u8::from(screen.pixel(x, y) == GREEN))
    };
    assert_eq!(covered(2, all![]), [0, 1, 1, 1]);
    assert_eq!(covered(3, list([0.0_f32, 0.0, 15.0, 0.0, 0.0, 15.0])), [1, 1, 0, 0]);
    assert_eq!(covered(4, all![4_i16, 0.0_f32, 0_u16]), [0, 0, 1, 1]);
    assert_eq!(covered(4, all![4_i16, 0.0_f32, list([0.5_f32, 1.0, 1.0, 1.0])]), [0, 0, 1, 0]);
}

#[test]
fn an_object_turns_and_scales_about_its_pivot_and_is_hit_there() {
    let bar = |is_anchor| {
        Child::rect("it", [2, 2, 2, 1], RED)
            .pivot([1.0, 0.0], is_anchor)
            .with(|it| (it.rotation, it.scale) = (90.0, Some([1.0, 2.0])))
    };
    let mut screen = Screen::of(main_of([4, 3], [bar(false)]).transparent());
    assert_eq!(screen.rows(), ["..rr", "..rr", "...."]);
    assert_eq!(
        [[2.5, 0.5], [2.5, 2.5]].map(|at| screen.hit_test(at).unwrap()),
        [Some(screen.get("it")), None]
    );
    assert_eq!(Screen::of(main_of([4, 3], [bar(true)])).rows(), ["rr..", "rr..", "...."]);
}

#[test]
fn skew_leans_an_object_in_the_picture_and_for_the_pointer() {
    // A skew of 60° takes (x, y) to (x − 0.87 y, y / 2).
    let leaning = Child::rect("it", [20, 0, 10, 20], RED).with(|it| it.skew = Some([60.0, 0.0]));
    let mut screen = Screen::of(main_of([30, 20], [leaning]).transparent());
    for (x, y, is_inside) in [(10, 8, true), (24, 8, false), (10, 12, false)] {
        assert_eq!(screen.pixel(x, y) == RED, is_inside);
        assert_eq!(screen.hit_test([x as f32, y as f32]).unwrap().is_some(), is_inside);
    }
}

#[test]
fn a_loader_fits_and_centres_its_content() {
    let inked = |url, fit| {
        let square = Component::new("Square", [4, 4]).child(Child::rect("it", [0, 0, 4, 4], RED));
        let main = main_of([16, 16], [Child::loader("it", url, fit).at([2, 4, 12, 8])]);
        let rows = Screen::new(kit().component(square).component(main)).rows();
        let (top, row) = rows.iter().enumerate().find(|(_, row)| row.contains('r')).unwrap();
        [
            row.find('r').unwrap(),
            top,
            row.matches('r').count(),
            rows.iter().filter(|row| row.contains('r')).count(),
        ]
    };
    let expected =
        [[6, 6, 4, 4], [4, 4, 8, 8], [4, 4, 8, 8], [2, 2, 12, 12], [2, 4, 12, 8], [2, 2, 12, 12]];
    for url in ["ui://P/red", "ui://P_______Square"] {
        assert_eq!([0, 1, 2, 3, 4, 5].map(|fit| inked(url, fit)), expected, "{url}");
    }
}

#[test]
fn a_loader_scales_a_component_or_from_version_7_resizes_it() {
    let row = |version, resizes| {
        let dots = [
            Child::rect("left", [0, 0, 1, 2], RED),
            Child::rect("right", [3, 0, 1, 2], GREEN).related(-1, 6, false),
        ];
        let loader = Child::loader_with_resize("it", "ui://P/Dots", 1, resizes).at([0, 0, 12, 4]);
        let mut package = kit()
            .component(Component::new("Dots", [4, 2]).children(dots))
            .component(main_of([12, 4], [loader]));
        package.version = version;
        Screen::new(package).rows().remove(0)
    };
    assert_eq!([row(7, false), row(6, true)], ["..rr....gg.."; 2]);
    assert_eq!(row(7, true), "..r......g..");
}

#[test]
fn a_loader_shows_a_picture_of_the_games_when_it_arrives() {
    let mut screen =
        Screen::of(main_of([2, 1], [Child::loader("icon", "ui://P/red", 4).at([0, 0, 2, 1])]));
    screen.on("icon", |ui, id| ui.set_icon(id, "avatars/7"));
    assert_eq!(
        (screen.rows(), screen.warnings()),
        (vec!["..".into()], vec!["P/Main.icon: `avatars/7` was not found".into()])
    );
    let texture = screen.scene_mut().add_texture(Texture::solid(Color::hex(0x0000ff)));
    screen.set_external_image("avatars/7", Image::new(texture)).unwrap();
    assert_eq!(screen.rows(), ["bb"]);
}

#[test]
fn a_mask_is_not_drawn_and_may_be_reversed() {
    let masked = |is_reversed| {
        let children =
            [Child::rect("hole", [1, 0, 2, 1], GREEN), Child::rect("it", [0, 0, 4, 1], RED)];
        let mut screen = Screen::of(main_of([4, 1], children).masked(0, is_reversed));
        (screen.rows().remove(0), screen.hit_test([1.5, 0.5]).unwrap().is_some())
    };
    assert_eq!([masked(false), masked(true)], [(".rr.".into(), true), ("r..r".into(), false)]);
}

#[test]
fn hidden_overflow_clips_within_the_margin_and_fades_at_soft_edges() {
    let wide = || main_of([12, 2], [Child::rect("it", [-5, -5, 30, 30], RED)]).clipped();
    assert_eq!(Screen::of(wide().margin([1, 0, 2, 3])).rows(), ["............", "..rrrrrrr..."]);
    // Pixel centres lie 0.5, 1.5 and so on into a ramp of 4.
    let mut screen = Screen::of(wide().soft([4, 0]));
    assert_eq!([0, 1, 3, 5, 11].map(|x| screen.pixel(x, 0) & 0xff), [32, 96, 223, 255, 32]);
}

#[test]
fn grey_filters_and_blend_modes_reach_a_components_children() {
    let over_blue = |change: fn(&mut Child)| {
        let inner = Component::new("Inner", [1, 1]).child(Child::image("it", "red"));
        let main = main_of(
            [1, 1],
            [Child::rect("back", [0, 0, 1, 1], BLUE), Child::instance("it", "Inner").with(change)],
        );
        Screen::new(kit().component(inner).component(main)).pixel(0, 0)
    };
    assert_eq!(over_blue(|it| it.is_grayed = true), 0x4c4c4cff);
    assert_eq!(over_blue(|it| it.blend = 2), 0xff00ffff);
    // Brightness comes before saturation: the luma of (1.2, 0.2, 0.2) is 0.499.
    assert_eq!(over_blue(|it| it.filter = Some([0.2, 0.0, -1.0, 0.0])), 0x7f7f7fff);
}

#[test]
fn a_component_with_a_blend_mode_is_blended_as_one_picture_of_its_box() {
    let under = Child::rect("under", [0, 0, 2, 1], BLUE);
    let inner = Component::new("Inner", [1, 1]).child(under).child(Child::image("it", "red"));
    let main = main_of([2, 1], [Child::instance("it", "Inner").with(|it| it.blend = 2)]);
    let mut screen = Screen::new(kit().component(inner).component(main));
    // Added one by one, the two children would make magenta, and blue would reach outside.
    assert_eq!([0, 1].map(|x| screen.pixel(x, 0) >> 8), [0xff0000, 0]);
}

#[test]
fn a_node_of_the_games_follows_its_placeholder() {
    let mut screen = Screen::of(main_of([3, 1], [Child::new(3, "map", all![0_u8, [0_u8; 12]])]));
    let holder =
        screen.on("map", |ui, id| ui.set_position(id, [2.0, 0.0]).and_then(|()| ui.node(id)));
    screen.scene_mut().add(holder, Node::rect([1.0, 1.0])).unwrap();
    assert_eq!(screen.rows(), ["..w"]);
}

#[test]
fn only_what_changed_is_rebuilt() {
    let label = |row| Child::text(&format!("n{row}"), "abc", blocks()).at([0, row * 14, 40, 14]);
    let mut screen = Screen::of(main_of([40, 1400], (0..100).map(label)));
    let view = View::new(40, 1400);
    let before = screen.build(view).unwrap().revision();
    screen.on("n7", |ui, id| ui.set_text(id, "abc"));
    assert_eq!(screen.build(view).unwrap().revision(), before);

    let before = screen.scene().draw_list().records().to_vec();
    screen.on("n7", |ui, id| ui.set_text(id, "a c"));
    let changed = screen
        .build(view)
        .unwrap()
        .records()
        .iter()
        .zip(&before)
        .filter(|(now, old)| now != old)
        .count();
    assert!((1..=3).contains(&changed), "{changed} of {} records", before.len());
}
