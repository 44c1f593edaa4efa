//! A modal over a blur.

use anyhow::Result;
use quadrille::{
    BackdropBlur, Color, Node, NodeId,
    ui::{
        Alignment, Anchor, ComboBox, Ease, Event, Layout, Length, Overlay, Slider, Tween, When,
        Widget,
    },
};

use super::{
    game::Game,
    kit::{DIM, DISC, GOLD, INK, PALE, PILL, PLATE, WINDOW, gilded},
};

const TRACK: [f32; 2] = [200.0, 24.0];
/// Each choice, and how many blows it takes to land a critical one.
const CRITICAL_HITS: [(&str, u32); 3] = [("Never", u32::MAX), ("Every third", 3), ("Always", 1)];

pub(super) struct Settings {
    opener: NodeId,
    veil: NodeId,
    glass: NodeId,
    window: NodeId,
    fireflies: NodeId,
    blur: NodeId,
    numbers: NodeId,
    critical_hits: NodeId,
    close: NodeId,
}

impl Settings {
    pub(super) fn new(game: &mut Game) -> Result<Self> {
        let corner = Layout::row().with_anchors(Anchor::End(322.0), Anchor::Start(29.0));
        let opener = game.control(NodeId::ROOT, "设置 Settings", corner, |_| Widget::button())?;
        let veil = game.add(NodeId::ROOT, Node::group().with_visible(false), Layout::fill())?;
        let glass =
            game.add(veil, Node::rect([0.0; 2]).with_color(INK.with_alpha(90)), Layout::fill())?;
        let middle = Layout::column()
            .with_anchors(Anchor::Center(0.0), Anchor::Center(0.0))
            .with_pivot_share([0.5; 2]);
        let [window, _] = game.panel(
            veil,
            WINDOW,
            Color::WHITE,
            middle.with_padding([28.0, 16.0, 28.0, 26.0]).with_gap([16.0; 2]),
        )?;
        game.scene.set_layer(window, true)?;
        let heading = game.add(
            window,
            Node::group(),
            Layout::row().with_gap([10.0; 2]).with_align(Alignment::Center),
        )?;
        game.scene.add(heading, Node::text(gilded(game.kit.label("设置", 24.0))))?;
        game.text(heading, "Settings", 16.0, DIM)?;

        let grid = Layout::grid([Length::Units(170.0), Length::Auto])
            .with_gap([14.0; 2])
            .with_align(Alignment::Center);
        let rows = game.add(window, Node::group(), grid)?;
        let fireflies =
            slider(game, rows, "Fireflies", Slider::new(TRACK, 0.0..=1.0, 1.0).with_step(0.05))?;
        let blur = slider(game, rows, "Blur", Slider::new(TRACK, 0.0..=24.0, 8.0).with_step(1.0))?;
        let numbers = toggle(game, rows, "Damage numbers")?;
        let critical_hits = combo_box(game, rows, "Critical hits")?;
        let close =
            game.control(window, "Close", Layout::row().with_align_self(Alignment::End), |_| {
                Widget::button()
            })?;
        Ok(Self { opener, veil, glass, window, fireflies, blur, numbers, critical_hits, close })
    }

    /// From 0 to 1.
    pub(super) fn share_of_fireflies(&self, game: &Game) -> Result<f64> {
        Ok(game.ui.value(self.fireflies)?)
    }

    /// How many blows it takes to land a critical one, or none if blows show no numbers.
    pub(super) fn critical_interval(&self, game: &Game) -> Result<Option<u32>> {
        Ok(game
            .ui
            .is_selected(self.numbers)?
            .then_some(CRITICAL_HITS[game.ui.selection(self.critical_hits)?].1))
    }

    pub(super) fn react(&self, Game { scene, ui, .. }: &mut Game, event: &Event) -> Result<()> {
        match *event {
            Event::Clicked { node, .. } if node == self.opener => {
                ui.open(scene, self.veil, Overlay::modal().with_fade(0.25))?;
                scene.set_scale(self.window, [0.85; 2])?;
                ui.play_tween(scene, Tween::scale(self.window, [1.0; 2]).with_ease(Ease::BackOut))?;
            }
            Event::Clicked { node, .. } if node == self.close => ui.close(scene, self.veil),
            _ => {}
        }
        Ok(scene
            .set_backdrop_blur(self.glass, BackdropBlur::behind(ui.value(self.blur)? as f32))?)
    }
}

fn slider(game: &mut Game, rows: NodeId, name: &str, design: Slider) -> Result<NodeId> {
    game.text(rows, name, 16.0, PALE)?;
    let node = game.add(rows, Node::group(), Layout::new())?;
    let across = Layout::new().with_anchors(Anchor::Stretch(0.0, 0.0), Anchor::Center(0.0));
    game.add(node, game.kit.panel(PILL, [0.0, 0.0, 0.0, 8.0]).with_color(INK), across)?;
    let fill = game.scene.add(node, game.kit.panel(PILL, [0.0, 8.0, 0.0, 8.0]).with_color(GOLD))?;
    let grip =
        game.scene.add(node, game.kit.sprite(DISC, [0.0, 2.0], [20.0; 2]).with_color(PALE))?;
    game.ringed(
        node,
        Widget::slider(design.with_fill(fill).with_grip(grip)).tinting(When::Pressed, grip, GOLD),
    )?;
    Ok(node)
}

fn toggle(game: &mut Game, rows: NodeId, name: &str) -> Result<NodeId> {
    game.text(rows, name, 16.0, PALE)?;
    let [node, track] = game.panel(rows, PLATE, INK, Layout::new().with_size([46.0, 24.0]))?;
    let [off, on] =
        [3.0, 25.0].map(|x| game.scene.add(node, game.kit.sprite(DISC, [x, 3.0], [18.0; 2])));
    let widget = Widget::toggle(true).showing(When::Unselected, off?).showing(When::Selected, on?);
    game.ringed(node, widget.tinting(When::Selected, track, Color::hex(0xc89840)))?;
    Ok(node)
}

fn combo_box(game: &mut Game, rows: NodeId, name: &str) -> Result<NodeId> {
    game.text(rows, name, 16.0, PALE)?;
    let [list, _] = game.panel(
        NodeId::ROOT,
        PLATE,
        INK,
        Layout::column().with_width(TRACK[0]).with_padding(5.0).with_gap([4.0; 2]),
    )?;
    let options = CRITICAL_HITS
        .iter()
        .map(|(name, _)| game.control(list, name, Layout::row(), |_| Widget::button()));
    let design = ComboBox::new(list, options.collect::<Result<Vec<_>>>()?).with_selection(1);
    game.control(rows, "", Layout::row(), |caption| Widget::combo_box(design.with_caption(caption)))
}
