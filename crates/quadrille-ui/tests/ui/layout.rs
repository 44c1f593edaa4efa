//! Rows, columns, grids and anchors.

use quadrille_ui::{
    Alignment, Anchor, Error, Fit, Layout, Length, Widget,
    draw::{Rotation, View, glam::Vec2},
};

use crate::fixture::*;

#[test]
fn anchors_hold_to_the_safe_area_of_any_screen() {
    let mut screen = Screen::new();
    let [corner, middle, strip, backdrop] = [
        Layout::new().with_anchors(Anchor::End(5.0), Anchor::End(7.0)),
        Layout::new().with_anchors(Anchor::Center(0.0), Anchor::Center(-10.0)),
        Layout::new().with_anchors(Anchor::Stretch(1.0, 2.0), Anchor::Start(3.0)),
        Layout::fill(),
    ]
    .map(|layout| {
        let rect = screen.rect(ROOT, [0, 0, 40, 20]);
        screen.lay(rect, layout)
    });
    screen.ui.set_safe_area([30.0, 0.0, 10.0, 20.0]);
    for (view, [width, height]) in
        [(VIEW, [800, 600]), (Fit::Expand.view(View::new(2400, 1200), [800.0, 600.0]), [1200, 600])]
    {
        screen.ui.set_view(view);
        assert_eq!(screen.frame(corner), [width - 55, height - 47, 40, 20]);
        assert_eq!(screen.frame(middle), [width / 2 - 10, height / 2 - 30, 40, 20]);
        assert_eq!(screen.frame(strip), [31, 3, width - 43, 20]);
        assert_eq!(screen.scene.size(backdrop), Ok(Vec2::new(width as f32, height as f32)));
    }
}

#[test]
fn a_design_fits_by_each_rule() {
    let fit = |fit: Fit, screen: View| {
        let view = fit.view(screen, [400.0, 200.0]);
        (view.scale(), view.size(), view.origin())
    };
    let screen = View::new(1200, 400);
    assert_eq!(
        [Fit::Expand, Fit::Width, Fit::Height].map(|rule| fit(rule, screen).0),
        [2.0, 3.0, 2.0]
    );
    assert_eq!(fit(Fit::Letterbox, screen), (2.0, [800, 400], [200, 0]));
    assert_eq!(
        fit(Fit::Letterbox, screen.with_rotation(Rotation::Clockwise90)),
        (2.0, [800, 400], [0, 200])
    );
}

#[test]
fn a_panel_follows_its_children_as_they_change() {
    let mut screen = Screen::new();
    let anchored = Layout::column().with_anchors(Anchor::End(0.0), Anchor::Start(0.0));
    let panel = screen.boxed(
        ROOT,
        anchored
            .with_padding(10.0)
            .with_gap([0.0, 5.0])
            .with_max_width(120.0)
            .with_pivot_share([0.5; 2]),
    );
    let plate = screen.rect(panel, [0, 0, 0, 0]);
    screen.lay(plate, Layout::fill());
    let (title, icon) = (screen.label(panel, "Sword"), screen.rect(panel, [0, 0, 16, 16]));
    assert_eq!([screen.frame(plate), screen.frame(icon)], [[730, 0, 70, 61], [740, 35, 16, 16]]);
    screen.scene.set_text(title, "Sword of the pass").unwrap();
    assert_eq!(
        (screen.frame(plate), screen.scene.pivot(panel)),
        ([680, 0, 120, 81], Ok(Vec2::new(60.0, 40.5)))
    );
    screen.scene.set_text(title, "Axe").unwrap();
    screen.scene.set_size(icon, [40.0, 40.0]).unwrap();
    assert_eq!(screen.frame(plate), [740, 0, 60, 85]);
    for (visible, height) in [(false, 40), (true, 85)] {
        screen.scene.set_visible(icon, visible).unwrap();
        assert_eq!(screen.frame(plate)[3], height);
    }
    screen.scene.reparent(icon, panel, 0).unwrap();
    assert_eq!(screen.frame(title)[1], 55);
    screen.scene.remove(title).unwrap();
    assert_eq!(screen.frame(plate), [740, 0, 60, 60]);
}

#[test]
fn a_row_shares_its_room_and_a_widget_is_hit_in_its_whole_box() {
    let mut screen = Screen::new();
    let row =
        screen.boxed(ROOT, Layout::row().with_size([400.0, 60.0]).with_align(Alignment::Center));
    let text = screen.label(row, "Volume");
    let grown = screen.boxed(
        row,
        Layout::new().with_grow(1.0).with_align_self(Alignment::Stretch).with_margin(5.0),
    );
    let square =
        screen.boxed(row, Layout::new().with_width(Length::Share(0.1)).with_aspect_ratio(1.0));
    assert_eq!(
        [text, grown, square].map(|node| screen.frame(node)),
        [[0, 20, 60, 20], [65, 5, 290, 50], [360, 10, 40, 40]]
    );
    screen.set(grown, Widget::button());
    assert_eq!(clicks(&screen.click(350, 50)), [grown]);

    screen.lay(row, Layout::row().with_width(65.0).with_wrap(true).with_justify(Alignment::End));
    assert_eq!(
        [
            screen.frame(text),
            screen.frame(square)[..2].try_into().map(|[x, y]: [i32; 2]| [x, y, 0, 0]).unwrap()
        ],
        [[5, 0, 60, 20], [59, 20, 0, 0]]
    );
}

#[test]
fn a_grid_has_tracks_and_spans() {
    let mut screen = Screen::new();
    let tracks = [Length::Auto, Length::Parts(1.0), Length::Parts(3.0)];
    let grid = screen.boxed(
        ROOT,
        Layout::grid(tracks).with_rows([Length::Units(50.0)]).with_width(460.0).with_gap([10.0; 2]),
    );
    screen.label(grid, "Name");
    let cells = [[1, 1], [1, 2], [2, 1]]
        .map(|span| screen.boxed(grid, Layout::new().with_span(span).with_min_height(20.0)));
    assert_eq!(
        cells.map(|cell| screen.frame(cell)),
        [[50, 0, 100, 50], [160, 0, 300, 80], [0, 60, 150, 20]]
    );
}

#[test]
fn a_pane_takes_its_box_and_gives_its_breadth_to_its_content() {
    let mut screen = Screen::new();
    screen.lay(ROOT, Layout::column());
    screen.ui.set_safe_area(50.0);
    screen.rect(ROOT, [0, 0, 10, 100]);
    let [pane, content] = screen.pane(ROOT, [0; 4], |pane| pane);
    screen.lay(pane, Layout::new().with_grow(1.0));
    screen.lay(content, Layout::column());
    screen.label(content, &"123456789 ".repeat(7 * 30));
    assert_eq!(
        [screen.frame(pane), screen.frame(content)],
        [[50, 150, 700, 400], [50, 150, 700, 600]]
    );
    assert_eq!(screen.ui.scroll_reach(pane).unwrap().y, 200.0);
}

#[test]
fn nesting_has_a_limit_and_is_quick_within_it() {
    let mut screen = Screen::new();
    let flows = [Layout::row(), Layout::column(), Layout::grid([Length::Auto])];
    let deepest = flows
        .iter()
        .cycle()
        .take(Layout::MAX_DEPTH)
        .fold(ROOT, |parent, flow| screen.boxed(parent, flow.clone().with_padding(1.0)));
    let label = screen.label(deepest, "deep");
    assert_eq!(screen.frame(label), [64, 64, 40, 20]);
    assert!(screen.ui.statistics().boxes_laid_out < 50_000, "{:?}", screen.ui.statistics());
    let deeper = screen.group(deepest, [0, 0]);
    assert!(matches!(
        screen.ui.set_layout(&mut screen.scene, deeper, Layout::row()),
        Err(Error::LayoutTooDeep { .. })
    ));
}

#[test]
fn limits_and_shrinking_bound_the_children_of_a_row() {
    let mut screen = Screen::new();
    let row = screen.boxed(ROOT, Layout::row().with_size([100.0, 50.0]));
    let wide = Layout::new().with_width(80.0);
    let children = [
        wide.clone().with_shrink(0.0),
        wide.clone().with_min_width(15.0),
        wide.with_max_height(20.0),
    ];
    let children = children.map(|layout| screen.boxed(row, layout));
    assert_eq!(
        children.map(|child| screen.frame(child)),
        [[0, 0, 80, 50], [80, 0, 15, 50], [95, 0, 5, 20]]
    );
}

#[test]
fn an_anchor_that_is_set_later_follows_its_parent_and_may_leave_the_safe_area() {
    let mut screen = Screen::new();
    screen.ui.set_safe_area(30.0);
    let corner = Layout::new().with_anchors(Anchor::End(0.0), Anchor::End(0.0));
    let parent = screen.boxed(ROOT, corner.clone().with_safe_area(false).with_size([100.0; 2]));
    let child = screen.rect(parent, [0, 0, 10, 10]);
    screen.settle();
    screen.lay(child, corner.clone());
    assert_eq!(screen.frame(child), [790, 590, 10, 10]);
    screen.lay(parent, corner.with_size([200.0; 2]));
    assert_eq!(screen.frame(child), [760, 560, 10, 10]);
}
