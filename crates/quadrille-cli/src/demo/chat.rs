//! A virtual list that sticks to its end, over a text box.

use anyhow::Result;
use quadrille::{
    Color, Node, NodeId, StyledText,
    text::{Align, Direction, Style},
    ui::{Event, Items, Layout, Pane, TextBox, Widget},
};

use super::{
    game::Game,
    kit::{DIM, GOLD, INK, JADE, PALE, PLATE, SLATE, group},
};

/// A name, a tab and a message on each line.
const GREETINGS: &str = include_str!("../../assets/chat.txt");
const PLAYER: &str = "赤狐";
const NAME_COLORS: [Color; 3] = [JADE, Color::hex(0x80c0ff), Color::hex(0xe0a0ff)];

pub(super) struct Chat {
    messages: Vec<(String, String)>,
    list: NodeId,
    text_box: NodeId,
}

impl Chat {
    pub(super) fn new(game: &mut Game) -> Result<Self> {
        let lines = GREETINGS.lines().filter_map(|line| line.split_once('\t'));
        let messages = Vec::from_iter(lines.map(|(name, text)| (name.to_owned(), text.to_owned())));
        let layout = Layout::column()
            .with_size([344.0, 240.0])
            .with_padding([12.0, 8.0, 12.0, 12.0])
            .with_gap([8.0; 2]);
        let [window, _] = game.panel(NodeId::ROOT, PLATE, INK.with_alpha(215), layout)?;
        game.scene.set_position(window, [24.0, 456.0])?;

        let list = game.add(window, Node::group(), Layout::new().with_grow(1.0))?;
        let rows = group(&mut game.scene, list, [0.0; 2], [])?;
        let pane = Pane::new(rows, [0.0; 2])
            .with_items(Items::measured(messages.len(), 24.0).with_gap([2.0; 2]))
            .with_fade(24.0)
            .with_sticking(true);
        game.ui.set_pane(&mut game.scene, list, pane)?;

        let [text_box, _] = game.panel(window, PLATE, SLATE, Layout::new())?;
        let design = TextBox::new(game.kit.label("", 16.0), [0.0, 32.0])
            .with_padding([10.0, 0.0, 10.0, 1.0])
            .with_color(PALE);
        game.ringed(
            text_box,
            Widget::text_box(
                design.with_prompt("Say something").with_prompt_color(DIM).with_max_length(200),
            ),
        )?;
        Ok(Self { messages, list, text_box })
    }

    pub(super) fn react(&mut self, game: &mut Game, event: &Event) -> Result<()> {
        match *event {
            Event::ItemShown { node, index, item, .. } if node == self.list => {
                self.fill(game, index, item)?
            }
            Event::Submitted(node)
                if node == self.text_box && !game.ui.text(node)?.trim().is_empty() =>
            {
                self.messages.push((PLAYER.to_owned(), game.ui.text(node)?.to_owned()));
                game.ui.set_text(node, "")?;
                game.ui.set_item_count(self.list, self.messages.len())?;
                game.ui.scroll_to_item(self.list, self.messages.len() - 1)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn fill(&self, game: &mut Game, index: usize, row: NodeId) -> Result<()> {
        let ((name, message), mut named) = (&self.messages[index], Style::default());
        let color = if name == PLAYER { GOLD } else { NAME_COLORS[index % NAME_COLORS.len()] };
        named.colors = Some([color.to_array(); 4]);
        let mut line = StyledText::default();
        line.push_isolated(name, &named);
        line.push("  ", &named);
        line.push_isolated(message, &Style::default());
        let mut label = game.kit.label("", 16.0);
        *label.text_mut() = line;
        *label.layout_mut() =
            label.layout().with_direction(Direction::LeftToRight).with_align(Align::Left);
        game.scene.add(row, Node::text(label).with_color(PALE))?;
        Ok(game.ui.set_layout(&mut game.scene, row, Layout::column())?)
    }
}
