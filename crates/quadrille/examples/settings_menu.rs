//! A menu for a gamepad: `cargo run --example settings_menu --features gilrs,window,winit`
#![expect(clippy::print_stdout, reason = "it prints what a game would be told")]

use std::{sync::Arc, time::Instant};

use anyhow::{Result, anyhow};
use quadrille::ui::winit::event::{Event as OsEvent, WindowEvent};
use quadrille::ui::winit::{event_loop::EventLoop, window::WindowAttributes};
use quadrille::ui::{Alignment, Anchor, ComboBox, Event, Fit, Layout, Length, Slider, When};
use quadrille::ui::{GilrsInput, Ui, Widget, WinitInput, gilrs::Gilrs};
use quadrille::vulkan::{Context, Windowed};
use quadrille::{Color, FontId, Label, Loader, Node, NodeId, Scene, Shape, View};

const FONT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../quadrille-cli/assets/sans.fnt");
const ACCENT: Color = Color::hex(0x3f9c78);
const SHADOWS: [&str; 3] = ["Low", "Medium", "High"];

/// Adds a plate with a text. `behave` gets the scene, the control and its text, and gives the widget.
fn control(
    (scene, ui, font): (&mut Scene, &mut Ui, FontId),
    parent: NodeId,
    text: &str,
    behave: impl FnOnce(&mut Scene, NodeId, NodeId) -> Result<Widget>,
) -> Result<NodeId> {
    let inset = |by| Layout::new().with_anchors(Anchor::Stretch(by, by), Anchor::Stretch(by, by));
    let layout = Layout::row().with_padding([16.0, 4.0, 16.0, 4.0]).with_height(54.0);
    let node = ui.add(scene, parent, Node::group(), layout)?;
    let ring = ui.add(scene, node, plate(Color::hex(0xf2c870)), inset(-4.0))?;
    let back = ui.add(scene, node, plate(Color::hex(0x2c2c54)), inset(0.0))?;
    let text = scene.add(node, Node::text(Label::new(font, text)))?;
    let widget = behave(scene, node, text)?.showing(When::Focused, ring);
    ui.set_widget(scene, node, widget.tinting(When::Selected, back, ACCENT))?;
    Ok(node)
}

fn plate(color: Color) -> Node {
    Node::shape(Shape::rounded_rect([0.0, 54.0], 8.0)).with_color(color)
}

fn build_menu(scene: &mut Scene, ui: &mut Ui, font: FontId) -> Result<()> {
    let column = Layout::column().with_gap([12.0; 2]);
    let top = column.clone().with_anchors(Anchor::Center(0.0), Anchor::Start(80.0));
    let menu = ui.add(scene, NodeId::ROOT, Node::group(), top.with_width(640.0))?;
    let tabs = ui.add(scene, menu, Node::group(), Layout::row().with_gap([12.0; 2]))?;
    let grid = Layout::grid([Length::Parts(1.0); 2]).with_align(Alignment::Center);
    let sound = ui.add(scene, menu, Node::group(), grid.clone().with_gap([12.0; 2]))?;
    let video = ui.add(scene, menu, Node::group(), grid.with_gap([12.0; 2]))?;
    for (name, page) in [("Sound", sound), ("Video", video)] {
        let tab = Widget::radio(tabs, page == sound).showing(When::Selected, page);
        control((scene, ui, font), tabs, name, |_, _, _| Ok(tab))?;
    }
    for name in ["Music", "Effects"] {
        scene.add(sound, Node::text(Label::new(font, name)))?;
        let slider = Slider::new([300.0, 54.0], 0.0..=100.0, 70.0).with_step(5.0);
        control((scene, ui, font), sound, "", |scene, node, _| {
            Ok(Widget::slider(slider.with_fill(scene.add(node, plate(ACCENT))?)))
        })?;
    }
    for (page, name) in [(sound, "Voices"), (video, "Full screen"), (video, "Motion blur")] {
        scene.add(page, Node::text(Label::new(font, name)))?;
        control((scene, ui, font), page, "On", |_, _, text| {
            Ok(Widget::toggle(true).showing(When::Selected, text))
        })?;
    }
    scene.add(video, Node::text(Label::new(font, "Shadows")))?;
    let list = ui.add(scene, NodeId::ROOT, Node::group(), column.with_padding(8.0))?;
    let choice = |name| control((scene, ui, font), list, name, |_, _, _| Ok(Widget::button()));
    let shadows = ComboBox::new(list, SHADOWS.map(choice).into_iter().collect::<Result<Vec<_>>>()?);
    control((scene, ui, font), video, "", |_, _, text| {
        Ok(Widget::combo_box(shadows.with_caption(text)))
    })?;
    Ok(())
}

#[expect(deprecated, reason = "a closure keeps the loop short")]
fn main() -> Result<()> {
    let (mut scene, mut ui) = (Scene::new(), Ui::default());
    let font = Loader::new().font(&mut scene, FONT)?;
    build_menu(&mut scene, &mut ui, font)?;

    let event_loop = EventLoop::new()?;
    let window = Arc::new(event_loop.create_window(WindowAttributes::default())?);
    let mut renderer = Windowed::new(window.clone(), Context::builder())?;
    let mut gamepads = Gilrs::new().map_err(|error| anyhow!("{error}"))?;
    let (mut keys, mut gamepad) = (WinitInput::new(), GilrsInput::new());
    let mut last_frame = Instant::now();
    let mut on_event = move |event: WindowEvent| -> Result<()> {
        let size = window.inner_size();
        ui.set_view(Fit::Expand.view(View::new(size.width, size.height), [800.0, 600.0]));
        let pressed = std::iter::from_fn(|| gamepads.next_event());
        let pressed = pressed.filter_map(|pressed| gamepad.translate(pressed.event));
        for input in keys.translate(&event, ui.view(), size).into_iter().chain(pressed) {
            ui.send(&mut scene, input);
        }
        if event == WindowEvent::RedrawRequested {
            ui.advance(&mut scene, std::mem::replace(&mut last_frame, Instant::now()).elapsed());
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
    event_loop.run(|event, os| match event {
        OsEvent::WindowEvent { event: WindowEvent::CloseRequested, .. } => os.exit(),
        OsEvent::WindowEvent { event, .. } => outcome = on_event(event).inspect_err(|_| os.exit()),
        _ => {}
    })?;
    outcome
}
