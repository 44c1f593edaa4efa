//! The demo, played by a script.

use std::time::Duration;

use anyhow::Result;
use quadrille::{
    Color, DrawList, Node, NodeId, Shape, Stroke, View,
    glam::Vec2,
    ui::{Action, Direction, Ease, Input, Key},
};

use super::Screen;

pub(super) const FRAMES_PER_SECOND: u16 = 15;
pub(super) const SIZE: [u32; 2] = [960, 540];
const REPLY: &str = include_str!("../../assets/reply.txt");

#[derive(Clone, Copy)]
enum Step {
    /// Lets this many frames pass.
    Wait(u32),
    /// Moves the mouse here, over this many frames.
    Point([f32; 2], u32),
    Press,
    Release,
    /// Types a character in each frame.
    Type(&'static str),
    Hotkey(&'static str),
    Send(Input),
}

const fn pad(direction: Direction) -> Step {
    Step::Send(Input::Navigate(Action::Move(direction)))
}

#[rustfmt::skip]
const SCRIPT: &[Step] = {
    use {Direction::*, Step::*};
    const ACCEPT: Step = Send(Input::Navigate(Action::Accept));
    &[
        // The mouse drags an item to an empty cell, and flings the quests.
        Wait(3), Point([1000.0, 190.0], 8), Press, Point([1136.0, 462.0], 10), Wait(2), Release,
        Hotkey("e"), Point([200.0, 400.0], 10), Press, Point([200.0, 270.0], 4), Release, Wait(10),
        // The keyboard writes to the chat.
        Point([300.0, 670.0], 6), Press, Release, Wait(2), Type(REPLY), Wait(3),
        Send(Input::Key(Key::Enter)), Hotkey("w"), Wait(6),
        // A gamepad works the settings.
        Point([900.0, 48.0], 9), Press, Release, Wait(6),
        pad(Left), Wait(2), pad(Left), Wait(2), pad(Down), Wait(3), pad(Down), Wait(3), pad(Down), Wait(3),
        ACCEPT, Wait(4), pad(Down), Wait(4), ACCEPT, Wait(5),
        Send(Input::Navigate(Action::Cancel)), Wait(4), Hotkey("q"), Point([640.0, 200.0], 12),
    ]
};

/// Plays the script, gives each frame to `show`, and returns the screen as it ends.
pub(super) fn play(show: impl FnMut(&DrawList) -> Result<()>) -> Result<Screen> {
    let mut screen = Screen::new()?;
    screen.game.ui.set_view(View::new(SIZE[0], SIZE[1]).with_scale(0.75));
    let outline = [[0.0, 0.0], [0.0, 26.0], [7.0, 20.0], [18.0, 19.0]];
    let arrow = Shape::polygon(outline).with_stroke(Stroke::new(1.5, Color::BLACK));
    let cursor = screen.game.scene.add(NodeId::ROOT, Node::shape(arrow).with_hittable(false))?;
    let mut tour = Tour { screen, cursor, mouse: Vec2::new(640.0, 200.0), show };
    SCRIPT.iter().try_for_each(|&step| tour.take(step))?;
    Ok(tour.screen)
}

struct Tour<F> {
    screen: Screen,
    cursor: NodeId,
    mouse: Vec2,
    show: F,
}

impl<F: FnMut(&DrawList) -> Result<()>> Tour<F> {
    fn take(&mut self, step: Step) -> Result<()> {
        match step {
            Step::Wait(frames) => (0..frames).try_for_each(|_| self.frame()),
            Step::Point(to, frames) => {
                let from = self.mouse;
                (1..=frames).try_for_each(|frame| {
                    self.mouse =
                        from.lerp(to.into(), Ease::SineInOut.at(frame as f32 / frames as f32));
                    self.send(Input::Move(self.mouse))?;
                    self.frame()
                })
            }
            Step::Press => self.send(Input::Press(self.mouse)),
            Step::Release => self.send(Input::Release(self.mouse)),
            Step::Type(text) => {
                Input::text(text).try_for_each(|input| self.send(input).and_then(|()| self.frame()))
            }
            Step::Hotkey(key) => self.screen.press_hotkey(key),
            Step::Send(input) => self.send(input),
        }
    }

    fn send(&mut self, input: Input) -> Result<()> {
        self.screen.game.ui.send(&mut self.screen.game.scene, input);
        self.screen.advance(Duration::ZERO, |_, _| {})
    }

    fn frame(&mut self) -> Result<()> {
        self.screen.advance(Duration::from_secs(1) / FRAMES_PER_SECOND.into(), |_, _| {})?;
        let scene = &mut self.screen.game.scene;
        scene.set_position(self.cursor, self.mouse)?;
        // Whatever has opened since the last frame lies over it.
        scene.reparent(self.cursor, NodeId::ROOT, usize::MAX)?;
        (self.show)(scene.build(self.screen.game.ui.view())?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_script_sends_its_message_and_changes_a_setting() -> Result<()> {
        let screen = play(|_| Ok(()))?;
        let scene = &screen.game.scene;
        let mut labels = scene.pieces().filter_map(|(node, _)| scene.label(node).ok());
        assert!(labels.any(|label| label.text().as_str().contains(&format!("  {REPLY}"))));
        assert_eq!(screen.settings.critical_interval(&screen.game)?, Some(1));
        Ok(())
    }
}
