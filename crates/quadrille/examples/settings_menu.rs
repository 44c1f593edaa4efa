//! A menu for a gamepad: `cargo run --example settings_menu --features gilrs,window,winit`
#![expect(clippy::print_stdout, reason = "it prints what a game would be told")]

use std::{sync::Arc, time::Instant};

use anyhow::{Result, anyhow};
use quadrille::ui::{Alignment, Anchor, DropDown, Event, Fit, Layout, Length, Slider, When};
use quadrille::ui::{GilrsInput, Ui, Widget, WinitInput};
use quadrille::vulkan::{Context, Windowed};
use quadrille::{Color, FontId, Label, Loader, Node, NodeId, Scene, Shape, View};
use winit::event::{Event as OsEvent, WindowEvent};

const FONT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../quadrille-cli/assets/sans.fnt");
const ACCENT: Color = Color::hex(0x3f9c78);

struct Menu(Scene, Ui, FontId);

impl Menu {
    fn add(&mut self, parent: NodeId, node: Node, layout: Layout) -> Result<NodeId> {
        let node = self.0.add(parent, node)?;
        Ok(self.1.set_layout(&mut self.0, node, layout).map(|()| node)?)
    }

    fn text(&mut self, parent: NodeId, text: &str) -> Result<NodeId> {
        Ok(self.0.add(parent, Node::text(Label::new(self.2, text)))?)
    }

    /// A plate that lights up, with a text. `make` gets that text, and the group.
    fn control(&mut self, parent: NodeId, text: &str, make: &Make) -> Result<NodeId> {
        let layout = Layout::row().with_padding([16.0, 4.0, 16.0, 4.0]).with_height(54.0);
        let node = self.add(parent, Node::group(), layout)?;
        let ring = self.add(node, plate(Color::hex(0xf2c870)), inset(-4.0))?;
        let back = self.add(node, plate(Color::hex(0x2c2c54)), inset(0.0))?;
        let widget = self.text(node, text).and_then(|text| make(self, text, node))?;
        let widget = widget.showing(When::Focused, ring).tinting(When::On, back, ACCENT);
        Ok(self.1.set_widget(&mut self.0, node, widget).map(|()| node)?)
    }

    fn build(&mut self) -> Result<()> {
        let column = Layout::column().with_gap([12.0; 2]);
        let top = column.clone().with_anchors(Anchor::Center(0.0), Anchor::Start(80.0));
        let menu = self.add(NodeId::ROOT, Node::group(), top.with_width(640.0))?;
        let tabs = self.add(menu, Node::group(), Layout::row().with_gap([12.0; 2]))?;
        let rows = Layout::grid([Length::Parts(1.0); 2]).with_align(Alignment::Center);
        let [sound, video] = ["Sound", "Video"].map(|name| -> Result<NodeId> {
            let page = self.add(menu, Node::group(), rows.clone().with_gap([12.0; 2]))?;
            let tab = Widget::radio(tabs, name == "Sound").showing(When::On, page);
            self.control(tabs, name, &move |_, _, _| Ok(tab.clone())).map(|_| page)
        });
        let (sound, video) = (sound?, video?);
        for name in ["Music", "Effects"] {
            self.text(sound, name)?;
            self.control(sound, "", &|menu, _, node| {
                let fill = menu.0.add(node, plate(ACCENT))?;
                let slider = Slider::new([300.0, 54.0], 0.0..=100.0, 70.0).with_step(5.0);
                Ok(Widget::slider(slider.with_fill(fill)))
            })?;
        }
        for (page, name) in [(sound, "Voices"), (video, "Full screen"), (video, "Motion blur")] {
            self.text(page, name)?;
            self.control(page, "On", &|_, on, _| Ok(Widget::toggle(true).showing(When::On, on)))?;
        }
        self.text(video, "Shadows")?;
        let list = self.add(NodeId::ROOT, Node::group(), column.with_padding(8.0))?;
        let options = ["Low", "Medium", "High"]
            .map(|name| self.control(list, name, &|_, _, _| Ok(Widget::button())));
        let choices = DropDown::new(list, options.into_iter().collect::<Result<Vec<_>>>()?);
        let drop_down = move |text| Widget::drop_down(choices.clone().with_caption(text));
        self.control(video, "", &move |_, text, _| Ok(drop_down(text))).map(drop)
    }
}

type Make = dyn Fn(&mut Menu, NodeId, NodeId) -> Result<Widget>;

fn plate(color: Color) -> Node {
    Node::shape(Shape::rounded_rect([0.0, 54.0], 8.0)).with_color(color)
}

fn inset(by: f32) -> Layout {
    Layout::new().with_anchors(Anchor::Stretch(by, by), Anchor::Stretch(by, by))
}

#[expect(deprecated, reason = "a closure keeps the loop short")]
fn main() -> Result<()> {
    let mut menu = Menu(Scene::new(), Ui::default(), FontId::default());
    menu.2 = Loader::new().font(&mut menu.0, FONT)?;
    menu.build()?;
    let (Menu(mut scene, mut ui, _), os) = (menu, winit::event_loop::EventLoop::new()?);
    let window = Arc::new(os.create_window(winit::window::WindowAttributes::default())?);
    let mut renderer = Windowed::new(window.clone(), Context::builder())?;
    let mut pads = quadrille::ui::gilrs::Gilrs::new().map_err(|error| anyhow!("{error}"))?;
    let (mut keys, mut pad, mut last) = (WinitInput::new(), GilrsInput::new(), Instant::now());
    let mut frame = move |event: WindowEvent| -> Result<()> {
        let size = window.inner_size();
        ui.set_view(Fit::Expand.view(View::new(size.width, size.height), [800.0, 600.0]));
        let mut inputs = keys.translate(&event, ui.view(), size);
        inputs
            .extend(std::iter::from_fn(|| pads.next_event()).flat_map(|e| pad.translate(e.event)));
        inputs.into_iter().for_each(|input| _ = ui.handle(&mut scene, input));
        if event == WindowEvent::RedrawRequested {
            ui.advance(&mut scene, std::mem::replace(&mut last, Instant::now()).elapsed());
            while let Some(event) = ui.next_event(&mut scene) {
                if let Event::Slid { .. } | Event::Toggled { .. } | Event::Chosen { .. } = event {
                    println!("{event:?}");
                }
            }
            renderer.present(size.into(), &[scene.build(ui.view())?], Color::hex(0x120e24))?;
            window.request_redraw();
        }
        Ok(())
    };
    let mut outcome = Ok(());
    os.run(|event, os| match event {
        OsEvent::WindowEvent { event: WindowEvent::CloseRequested, .. } => os.exit(),
        OsEvent::WindowEvent { event, .. } => outcome = frame(event).inspect_err(|_| os.exit()),
        _ => {}
    })?;
    outcome
}
