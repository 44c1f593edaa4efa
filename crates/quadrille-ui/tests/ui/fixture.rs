//! A scene of 800×600 with its UI. Every character of its font is 10 wide, in lines 20 high.

use std::time::Duration;

use quadrille_ui::{
    Action, Direction, Event, Input, Key, Layout, Modifiers, Pane, TouchPhase, Ui, When, Widget,
    draw::{Color, Picture, Rect, Texture, View},
    internal::Embed,
    scene::{BitmapFont, FontId, Label, Node, NodeId, Scene, font::Font},
};

pub(crate) const ROOT: NodeId = NodeId::ROOT;
pub(crate) const VIEW: View = View::new(800, 600);
pub(crate) const FRAME: Duration = Duration::from_nanos(16_666_667);

pub(crate) struct Screen {
    pub(crate) scene: Scene,
    pub(crate) ui: Ui,
    pub(crate) font: FontId,
    /// Fills a row of a virtual list.
    pub(crate) fill: fn(&mut Self, usize, NodeId),
    pub(crate) was_taken: bool,
}

impl Screen {
    pub(crate) fn new() -> Self {
        let mut descriptor =
            "info size=20\ncommon lineHeight=20 base=15 scaleW=16 scaleH=16\npage id=0 file=p\n"
                .to_owned();
        for character in (' '..='~').chain('א'..='ת').chain("日本にほ\u{301}".chars()) {
            let advance = if character == '\u{301}' { 0 } else { 10 };
            descriptor += &format!(
                "char id={} x=0 y=0 width=8 height=16 xadvance={advance} page=0\n",
                character as u32
            );
        }
        let page = Texture::try_from(Picture::from_fn([16, 16], |_, _| Color::WHITE)).unwrap();
        let mut scene = Scene::new();
        let font = scene
            .add_font(BitmapFont::new(Font::parse(descriptor.as_bytes()).unwrap(), vec![page]))
            .unwrap();
        Self { scene, ui: Ui::new(VIEW), font, fill: |_, _, _| {}, was_taken: false }
    }

    pub(crate) fn add(&mut self, parent: NodeId, node: Node) -> NodeId {
        self.scene.add(parent, node).unwrap()
    }

    pub(crate) fn rect(&mut self, parent: NodeId, [x, y, width, height]: [i32; 4]) -> NodeId {
        self.add(
            parent,
            Node::rect([width as f32, height as f32]).with_position([x as f32, y as f32]),
        )
    }

    pub(crate) fn group(&mut self, parent: NodeId, [x, y]: [i32; 2]) -> NodeId {
        self.add(parent, Node::group().with_position([x as f32, y as f32]))
    }

    pub(crate) fn label(&mut self, parent: NodeId, text: &str) -> NodeId {
        self.add(parent, Node::text(Label::new(self.font, text)))
    }

    pub(crate) fn boxed(&mut self, parent: NodeId, layout: Layout) -> NodeId {
        let group = self.group(parent, [0, 0]);
        self.lay(group, layout)
    }

    pub(crate) fn lay(&mut self, node: NodeId, layout: Layout) -> NodeId {
        self.ui.set_layout(&mut self.scene, node, layout).unwrap();
        node
    }

    /// A group with a rect in it.
    pub(crate) fn widget(
        &mut self,
        parent: NodeId,
        [x, y, width, height]: [i32; 4],
        widget: Widget,
    ) -> NodeId {
        let node = self.group(parent, [x, y]);
        self.rect(node, [0, 0, width, height]);
        self.set(node, widget)
    }

    pub(crate) fn set(&mut self, node: NodeId, widget: Widget) -> NodeId {
        self.ui.set_widget(&mut self.scene, node, widget).unwrap();
        node
    }

    pub(crate) fn button(&mut self, parent: NodeId, area: [i32; 4]) -> NodeId {
        self.widget(parent, area, Widget::button())
    }

    /// Returns the pane and its content.
    pub(crate) fn pane(
        &mut self,
        parent: NodeId,
        [x, y, width, height]: [i32; 4],
        design: impl FnOnce(Pane) -> Pane,
    ) -> [NodeId; 2] {
        let node = self.group(parent, [x, y]);
        let content = self.group(node, [0, 0]);
        self.ui
            .set_pane(
                &mut self.scene,
                node,
                design(Pane::new(content, [width as f32, height as f32])),
            )
            .unwrap();
        [node, content]
    }

    /// Ends a frame, and returns its events but for changes of state, presses and releases.
    pub(crate) fn settle(&mut self) -> Vec<Event> {
        let mut events = self.all_events();
        events.retain(|event| {
            !matches!(
                event,
                Event::StateChanged { .. } | Event::Pressed { .. } | Event::Released { .. }
            )
        });
        events
    }

    pub(crate) fn all_events(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        while let Some(event) = self.ui.next_event(&mut self.scene) {
            if let Event::ItemShown { index, item, .. } = event {
                (self.fill)(self, index, item);
            }
            events.push(event);
            assert!(events.len() < 100_000, "the events never end: {:?}", &events[99_990..]);
        }
        self.scene.build(self.ui.view()).unwrap();
        events
    }

    pub(crate) fn send(&mut self, inputs: impl IntoIterator<Item = Input>) -> Vec<Event> {
        let mut events = self.settle();
        events.retain(|event| !matches!(event, Event::ItemShown { .. }));
        for input in inputs {
            self.was_taken = self.ui.send(&mut self.scene, input);
        }
        events.extend(self.settle());
        events
    }

    pub(crate) fn frames(&mut self, count: u32) -> Vec<Event> {
        (0..count).flat_map(|_| self.wait(FRAME)).collect()
    }

    pub(crate) fn wait(&mut self, elapsed: Duration) -> Vec<Event> {
        self.ui.advance(&mut self.scene, elapsed);
        self.settle()
    }

    pub(crate) fn click(&mut self, x: i32, y: i32) -> Vec<Event> {
        self.send([press(x, y), release(x, y)])
    }

    pub(crate) fn keys(
        &mut self,
        modifiers: Modifiers,
        keys: impl IntoIterator<Item = Key>,
    ) -> Vec<Event> {
        let keys = keys.into_iter().map(Input::Key);
        self.send(
            [Input::Modifiers(modifiers)]
                .into_iter()
                .chain(keys)
                .chain([Input::Modifiers(Modifiers::default())]),
        )
    }

    pub(crate) fn key(&mut self, key: Key) -> Vec<Event> {
        self.send([Input::Key(key)])
    }

    pub(crate) fn act(&mut self, action: Action) -> Vec<Event> {
        self.send([Input::Navigate(action)])
    }

    /// Returns the focus after it.
    pub(crate) fn go(&mut self, direction: Direction) -> NodeId {
        self.act(Action::Move(direction));
        self.ui.focus().unwrap()
    }

    pub(crate) fn focus(&mut self, node: NodeId) {
        self.settle();
        self.ui.set_focus(&self.scene, node).unwrap();
        self.settle();
    }

    pub(crate) fn is(&self, node: NodeId, when: When) -> bool {
        self.ui.state(node).unwrap().is(when)
    }

    pub(crate) fn shows(&self, node: NodeId) -> bool {
        self.scene.visible(node).unwrap()
    }

    /// As x, y, width and height.
    pub(crate) fn frame(&mut self, node: NodeId) -> [i32; 4] {
        self.settle();
        sides(self.ui.bounds(&mut self.scene, node).unwrap())
    }

    pub(crate) fn offset(&self, pane: NodeId) -> [f64; 2] {
        self.ui.scroller(pane).unwrap().offset().into()
    }
}

pub(crate) fn sides(rect: Rect) -> [i32; 4] {
    [rect.min.x, rect.min.y, rect.size().x, rect.size().y].map(|side| side.round() as i32)
}

pub(crate) fn hover(x: i32, y: i32) -> Input {
    Input::Move([x as f32, y as f32].into())
}

pub(crate) fn press(x: i32, y: i32) -> Input {
    Input::Press([x as f32, y as f32].into())
}

pub(crate) fn release(x: i32, y: i32) -> Input {
    Input::Release([x as f32, y as f32].into())
}

pub(crate) fn touch(finger: u64, phase: TouchPhase, x: i32, y: i32) -> Input {
    Input::Touch(finger, phase, [x as f32, y as f32].into())
}

pub(crate) fn wheel(notches: f32) -> Input {
    Input::Wheel([0.0, notches].into())
}

/// The widgets that were clicked.
pub(crate) fn clicks(events: &[Event]) -> Vec<NodeId> {
    events
        .iter()
        .filter_map(
            |event| if let Event::Clicked { node, .. } = event { Some(*node) } else { None },
        )
        .collect()
}

/// Whether any event matches a pattern.
macro_rules! has {
    ($events:expr, $($pattern:tt)+) => {
        $events.iter().any(|event| matches!(*event, $($pattern)+))
    };
}
pub(crate) use has;
