//! Widgets: nodes with behaviour and states, but no look.

mod combo_box;
mod slider;
mod state;
mod widgets;

use quadrille_draw::Color;
use quadrille_scene::NodeId;

use crate::{Axis, Direction, ScrollBar, TextBox, builders::builders, edit::Field};
pub use combo_box::ComboBox;
pub use slider::Slider;
pub use state::{State, When};
pub(crate) use widgets::Widgets;

/// What a node does, for [`Ui::set_widget`](crate::Ui::set_widget).
///
/// It takes the pointer wherever it or a node under it is hit, and in all of its box if it has a layout.
#[derive(Clone, Debug)]
pub struct Widget {
    pub(crate) role: Role,
    pub(crate) focusable: bool,
    pub(crate) enabled: bool,
    pub(crate) selected: bool,
    pub(crate) tooltip: Option<NodeId>,
    pub(crate) menu: Option<NodeId>,
    pub(crate) payload: Option<u64>,
    pub(crate) is_drop_target: bool,
    pub(crate) long_press: bool,
    pub(crate) strict_click: bool,
    pub(crate) steps: Option<Axis>,
    pub(crate) tab_order: i32,
    pub(crate) neighbors: [Option<NodeId>; 4],
    shown: Vec<(When, NodeId)>,
    /// The last that applies wins. For each node, the first has no condition and holds its own colour.
    tints: Vec<(Option<When>, NodeId, Color)>,
}

#[derive(Clone, Debug)]
pub(crate) enum Role {
    Plain,
    /// With the node that it moves.
    Handle(Option<NodeId>),
    Toggle,
    /// With its group.
    Radio(NodeId),
    Slider(Slider),
    ComboBox(ComboBox),
    TextBox(Box<Field>),
    /// With its pane.
    ScrollBar(ScrollBar, NodeId),
}

impl Widget {
    /// A widget that hears of the pointer, and takes no focus.
    pub fn listener() -> Self {
        Self::new(Role::Plain).with_focusable(false)
    }

    /// A widget that captures a pointer which presses it, and reports every move, as a joystick needs.
    pub fn handle() -> Self {
        Self::new(Role::Handle(None)).with_focusable(false)
    }

    /// A handle that raises and moves `window`.
    pub fn title_bar(window: NodeId) -> Self {
        Self::new(Role::Handle(Some(window))).with_focusable(false)
    }

    /// A button, which is clicked by a pointer, a key or a gamepad.
    pub fn button() -> Self {
        Self::new(Role::Plain)
    }

    /// A check box or a switch, which a click turns on or off.
    pub fn toggle(selected: bool) -> Self {
        Self { selected, ..Self::new(Role::Toggle) }
    }

    /// A radio button. A click switches it on, and the others of its group off. Any node can name the group, such as
    /// their parent. A tab is a radio button that shows its page [`When::Selected`].
    pub fn radio(group: NodeId, selected: bool) -> Self {
        Self { selected, ..Self::new(Role::Radio(group)) }
    }

    /// A slider, which sets a number.
    pub fn slider(slider: Slider) -> Self {
        Self::new(Role::Slider(slider))
    }

    /// A combo box, which chooses from a list that pops up.
    pub fn combo_box(combo_box: ComboBox) -> Self {
        Self::new(Role::ComboBox(combo_box))
    }

    /// A text box, which edits text.
    pub fn text_box(text_box: TextBox) -> Self {
        Self::new(Role::TextBox(Box::new(Field::new(text_box))))
    }

    fn new(role: Role) -> Self {
        Self {
            role,
            focusable: true,
            enabled: true,
            selected: false,
            tooltip: None,
            menu: None,
            payload: None,
            is_drop_target: false,
            long_press: false,
            strict_click: false,
            steps: None,
            tab_order: 0,
            neighbors: [None; 4],
            shown: Vec::new(),
            tints: Vec::new(),
        }
    }

    /// Shows a node only in a state, or in any of several if it is given again.
    #[must_use]
    pub fn showing(mut self, when: When, node: NodeId) -> Self {
        self.shown.push((when, node));
        self
    }

    /// Gives a node a colour in a state. The last that applies wins, and under none it has its own.
    #[must_use]
    pub fn tinting(mut self, when: When, node: NodeId, color: Color) -> Self {
        self.tints.push((Some(when), node, color));
        self
    }

    /// Sends the focus to this widget in a direction, in place of the nearest. With the widget itself,
    /// the focus stays.
    #[must_use]
    pub fn with_neighbor(mut self, direction: Direction, neighbor: NodeId) -> Self {
        self.neighbors[direction as usize] = Some(neighbor);
        self
    }

    builders! {
        /// Sets whether it can have the focus.
        with_focusable(focusable: bool);
        /// What [`Ui::set_enabled`](crate::Ui::set_enabled) sets.
        with_enabled(enabled: bool);
        /// Sets a node that appears while the mouse rests on it, a finger holds it, or keys have
        /// brought the focus to it. Many widgets may share one.
        with_tooltip(tooltip: NodeId);
        /// Sets a node that pops up at a right click, a long press or [`Action::Menu`](crate::Action::Menu),
        /// and closes when a widget in it is clicked. Inside a menu, it is a submenu.
        with_menu(menu: NodeId);
        /// Lets it be dragged, and dropped with this number.
        with_payload(payload: u64);
        /// Sets whether a payload can be dropped on it.
        with_drop_target(is_drop_target: bool);
        /// Sets whether holding it is [`Event::LongPressed`](crate::Event::LongPressed) and no click.
        with_long_press(long_press: bool);
        /// Sets whether a click must end near its press, as in FairyGUI: within 10 pixels, or 50 for a finger,
        /// and never having been 50 away. By default a release anywhere on the widget counts too.
        with_strict_click(strict_click: bool);
        /// Has arrow keys and a gamepad give [`Event::Stepped`](crate::Event::Stepped) along an axis, in place of
        /// moving the focus, as for a spinner.
        with_steps(steps: Axis);
        /// Lower numbers come first for Tab. It is 0 by default, and equal ones go in drawing order.
        with_tab_order(tab_order: i32);
    }

    pub(crate) fn with_role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    /// Whether it keeps a pointer that presses it.
    pub(crate) fn captures(&self) -> bool {
        matches!(
            self.role,
            Role::Handle(_) | Role::Slider(_) | Role::TextBox(_) | Role::ScrollBar(..)
        )
    }
}
