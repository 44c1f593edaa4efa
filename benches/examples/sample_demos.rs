//! Plays the demos of FairyGUI's Unity runtime by scripted input, and writes frames of each.
//!
//! ```sh
//! cargo run -p quadrille-benches --example sample_demos -- FONT.ttc PACKAGES OUT
//! ```

#![expect(clippy::print_stdout, reason = "it reports")]

use std::{error::Error, path::PathBuf, time::Duration};

use quadrille::{
    Color, Loader, View, cpu,
    fairygui::{
        Ease, Edge, Event, FullScreen, Goal, Input, ObjectId, Overlay, Playback, Repeat, Ui,
    },
    glam::Vec2,
    ui::{Action, Direction, Key},
};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;
/// The game's answer to an event.
type Logic = Box<dyn FnMut(&mut Ui, &Event) -> Outcome>;

type Script = fn(&mut Demo) -> Outcome;

const VIEW: View = View::new(1136, 640);

fn main() -> Outcome {
    let paths: [PathBuf; 3] = Vec::from_iter(std::env::args_os().skip(1).map(PathBuf::from))
        .try_into()
        .map_err(|_| "give a font, the packages' folder and a folder for the frames")?;
    let demos: [(&str, Script); 6] = [
        ("Basics", basics),
        ("Bag", bag),
        ("Transition", transition),
        ("VirtualList", virtual_list),
        ("Emoji", emoji),
        ("PullToRefresh", pull_to_refresh),
    ];
    demos.into_iter().try_for_each(|(name, play)| play(&mut Demo::new(name, &paths)?))
}

struct Demo {
    ui: Ui,
    main: ObjectId,
    logic: Logic,
    /// What the name of each frame's file begins with.
    stem: PathBuf,
    frames: usize,
}

impl Demo {
    fn new(package: &str, [font, packages, out]: &[PathBuf; 3]) -> Outcome<Self> {
        let (mut ui, mut loader) = (Ui::new(), Loader::new());
        let font = loader.font(ui.scene_mut(), font)?;
        ui.set_default_font(font)?;
        ui.load(&mut loader, packages.join(format!("{package}_fui.bytes")))?;
        let [vertical, horizontal] = ["VT", "HZ"].map(|way| format!("{package}/ScrollBar_{way}"));
        if matches!(package, "Basics" | "Emoji") {
            ui.set_default_scroll_bars(
                Some(&vertical),
                Some(&*horizontal).filter(|_| package == "Basics"),
            )?;
        }
        let main = ui.create(&format!("{package}/Main"))?;
        ui.set_full_screen(main, FullScreen::View)?;
        ui.set_view(VIEW)?;
        Ok(Self { ui, main, logic: Box::new(|_, _| Ok(())), stem: out.join(package), frames: 0 })
    }

    fn child(&self, path: &str) -> Outcome<ObjectId> {
        Ok(self.ui.find(self.main, path)?)
    }

    fn send(&mut self, inputs: impl IntoIterator<Item = Input>) -> Outcome {
        for input in inputs {
            self.ui
                .handle(input)?
                .iter()
                .try_for_each(|event| (self.logic)(&mut self.ui, event))?;
            self.wait(0.0)?;
        }
        Ok(())
    }

    /// At least one frame.
    fn wait(&mut self, seconds: f32) -> Outcome {
        for _ in 0..=(60.0 * seconds) as u32 {
            self.ui.advance(Duration::from_secs(1) / 60);
            while let Some(event) = self.ui.next_event()? {
                (self.logic)(&mut self.ui, &event)?;
            }
            self.ui.build(VIEW)?;
        }
        Ok(())
    }

    fn click(&mut self, id: ObjectId) -> Outcome {
        let at = self.ui.bounds(id)?.center();
        self.send([Input::Move(at), Input::Press(at), Input::Release(at)])
    }

    /// It holds on, and returns where.
    fn pull(&mut self, id: ObjectId, way: [f32; 2]) -> Outcome<Vec2> {
        let (from, way) = (self.ui.bounds(id)?.center(), Vec2::from(way));
        self.send(
            [Input::Press(from)]
                .into_iter()
                .chain((1..=8).map(|step| Input::Move(from + way * step as f32 / 8.0))),
        )?;
        Ok(from + way)
    }

    fn frame_after(&mut self, seconds: f32) -> Outcome {
        self.wait(seconds)?;
        self.frames += 1;
        let picture = cpu::render(self.ui.build(VIEW)?, Color::hex(0x31415c))?;
        std::fs::write(
            format!("{}-{:02}.png", self.stem.display(), self.frames),
            quadrille::assets::encode_png(picture.size(), bytemuck::cast_slice(picture.pixels()))?,
        )?;
        self.ui.take_warnings().iter().for_each(|warning| println!("{warning}"));
        Ok(())
    }
}

fn zoom_in(ui: &mut Ui, window: ObjectId, overlay: Overlay) -> Outcome {
    ui.center(window)?;
    ui.set_pivot_share(window, [0.5; 2])?;
    ui.set_scale(window, [0.1; 2])?;
    ui.open(window, overlay)?;
    ui.play_tween(window, Goal::Scale(Vec2::ONE), 0.3, Ease::QuadOut)?;
    Ok(())
}

/// Shows a page of Basics in place of any other, and returns it.
fn turn_to(demo: &mut Demo, name: &str) -> Outcome<ObjectId> {
    let container = demo.child("container")?;
    demo.ui.children(container)?.to_vec().into_iter().try_for_each(|old| demo.ui.remove(old))?;
    demo.ui.set_page(demo.main, "c1", 1)?;
    Ok(demo.ui.create_in(container, &format!("Basics/Demo_{name}"))?)
}

fn basics(demo: &mut Demo) -> Outcome {
    use Direction::{Down, Right};
    demo.send([Down, Down, Right].map(|way| Input::Navigate(Action::Move(way))))?;
    demo.frame_after(0.0)?;
    let page = turn_to(demo, "ComboBox")?;
    demo.frame_after(0.1)?;
    demo.wait(0.5)?;
    demo.click(demo.ui.find(page, "n1")?)?;
    demo.frame_after(0.1)?;
    demo.send([Action::Move(Down), Action::Accept].map(Input::Navigate))?;

    let page = turn_to(demo, "Text")?;
    demo.click(demo.ui.find(page, "n22")?)?;
    demo.send(Input::text("Typed 文字").chain([Input::Key(Key::SelectAll)]))?;
    demo.frame_after(0.0)?;

    let (page, menu) = (turn_to(demo, "Popup")?, demo.ui.create("Basics/PopupMenu")?);
    let list = demo.ui.find(menu, "list")?;
    demo.ui.clear_items(list)?;
    for number in 1..=4 {
        let item = demo.ui.add_item(list)?;
        demo.ui.set_text(item, &format!("Item {number}"))?;
    }
    demo.ui.open(menu, Overlay::below(demo.ui.find(page, "n0")?).with_menu(true))?;
    demo.frame_after(0.0)?;

    let page = turn_to(demo, "Drag&Drop")?;
    let [a, b, c] = [demo.ui.find(page, "a")?, demo.ui.find(page, "b")?, demo.ui.find(page, "c")?];
    demo.ui.set_draggable(a, true)?;
    demo.ui.set_payload(b, 1)?;
    demo.ui.set_drop_target(c, true)?;
    let held = demo.pull(a, [120.0, 40.0])?;
    demo.send([Input::Release(held)])?;
    let held = demo.pull(b, [150.0, 30.0])?;
    demo.frame_after(0.0)?;
    demo.send([Input::Release(held)])?;

    turn_to(demo, "Window")?;
    let [first, second] = [demo.ui.create("Basics/WindowA")?, demo.ui.create("Basics/WindowB")?];
    demo.ui.center(first)?;
    demo.ui.open(first, Overlay::window())?;
    zoom_in(&mut demo.ui, second, Overlay::window())?;
    demo.ui.play_transition(second, "t1")?;
    demo.wait(0.5)?;
    let held = demo.pull(demo.ui.find(second, "frame.dragArea")?, [330.0, 60.0])?;
    demo.send([Input::Release(held)])?;
    demo.frame_after(0.0)?;
    demo.click(demo.ui.find(second, "frame.closeButton")?)?;
    demo.frame_after(0.0)
}

fn bag(demo: &mut Demo) -> Outcome {
    let (button, window) = (demo.child("bagBtn")?, demo.ui.create("Bag/BagWin")?);
    let (list, name) = (demo.ui.find(window, "list")?, demo.ui.find(window, "n13")?);
    demo.ui.set_visible(window, false)?;
    demo.ui.set_item_count(list, 45)?;
    demo.logic = Box::new(move |ui, event| match *event {
        Event::Clicked(id) if id == button => zoom_in(ui, window, Overlay::modal()),
        Event::ItemShown { item, index, .. } => Ok(ui.set_text(item, &index.to_string())?),
        Event::ItemClicked { list: of, index, .. } if of == list => {
            Ok(ui.set_text(name, &format!("i{index}"))?)
        }
        _ => Ok(()),
    });
    demo.click(button)?;
    demo.frame_after(0.08)?;
    demo.wait(0.3)?;
    let held = demo.pull(list, [-200.0, 0.0])?;
    demo.frame_after(0.2)?;
    demo.send([Input::Release(held)])?;
    demo.wait(0.5)?;
    demo.click(list)?;
    demo.frame_after(0.1)
}

fn transition(demo: &mut Demo) -> Outcome {
    demo.ui.set_visible(demo.child("g0")?, false)?;
    for (name, times) in [
        ("BOSS", 1),
        ("BOSS_SKILL", 1),
        ("TRAP", 1),
        ("GoodHit", 3),
        ("PowerUp", 1),
        ("PathDemo", 1),
    ] {
        let effect = demo.ui.create(&format!("Transition/{name}"))?;
        demo.ui.center(effect)?;
        demo.ui.play_transition_with(
            effect,
            "t0",
            Playback::default().with_repeat(Repeat::Times(times)),
        )?;
        demo.frame_after(0.15)?;
        demo.frame_after(0.6)?;
        demo.ui.remove(effect)?;
    }
    Ok(())
}

fn virtual_list(demo: &mut Demo) -> Outcome {
    let (list, select, bottom) = (demo.child("mailList")?, demo.child("n6")?, demo.child("n8")?);
    demo.ui.set_item_count(list, 1000)?;
    demo.logic = Box::new(move |ui, event| {
        match *event {
            Event::ItemShown { item, index, .. } => {
                ui.set_text(item, &format!("{index} Mail title here"))?;
                ui.set_text(ui.find(item, "timeText")?, "5 Nov 2015 16:24:33")?;
                ui.set_page(item, "IsRead", usize::from(index % 2 == 0))?;
                ui.set_page(item, "c1", usize::from(index % 3 == 0))?;
            }
            Event::Clicked(id) if id == select => {
                ui.select(list, 500).and(ui.scroll_to_item(list, 500))?
            }
            Event::Clicked(id) if id == bottom => ui.scroll_to(list, Vec2::INFINITY)?,
            _ => {}
        }
        Ok(())
    });
    let held = demo.pull(list, [0.0, -220.0])?;
    demo.send([Input::Release(held)])?;
    demo.frame_after(0.3)?;
    demo.click(select)?;
    demo.frame_after(0.0)?;
    demo.click(bottom)?;
    demo.frame_after(0.0)
}

fn emoji(demo: &mut Demo) -> Outcome {
    let (list, input, faces) =
        (demo.child("list")?, demo.child("input1")?, demo.child("btnEmoji1")?);
    let (picker, mut messages) = (demo.ui.create("Emoji/EmojiSelectUI")?, Vec::<String>::new());
    demo.ui.set_visible(picker, false)?;
    demo.ui.set_item_count(list, 0)?;
    demo.logic = Box::new(move |ui, event| {
        match *event {
            Event::Clicked(id) if id == faces => ui.toggle(picker, Overlay::above(faces))?,
            Event::ItemClicked { list: of, item, .. } if of != list => {
                let face = ui.icon(item)?;
                ui.close(picker)?;
                ui.set_focus(input)?;
                ui.paste(&format!("[img]{face}[/img]"))?;
            }
            Event::Submitted(_) => {
                messages.push(ui.text(input)?);
                ui.set_text(input, "")?;
                ui.set_item_count(list, messages.len())?;
                ui.scroll_to_item(list, messages.len() - 1)?;
            }
            Event::ItemShown { item, index, .. } => {
                let item =
                    ui.exchange_item(item, ["Emoji/chatRight", "Emoji/chatLeft"][index % 2])?;
                ui.set_icon(item, ["ui://Emoji/r0", "ui://Emoji/r1"][index % 2])?;
                ui.set_markup(
                    ui.find(item, "msg")?,
                    &messages[index].replace("[img]", "<img src='").replace("[/img]", "'/>"),
                )?;
            }
            _ => {}
        }
        Ok(())
    });
    for words in [3, 40, 1, 22] {
        demo.click(input)?;
        demo.ui.paste(&"Hello ".repeat(words))?;
        demo.send([Input::Key(Key::Enter)])?;
    }
    demo.click(input)?;
    demo.send(Input::text("Good game "))?;
    demo.click(faces)?;
    demo.frame_after(0.0)?;
    demo.click(demo.ui.children(demo.ui.find(picker, "list")?)?[2])?;
    demo.send([Input::Key(Key::Enter)])?;
    demo.frame_after(0.2)
}

fn pull_to_refresh(demo: &mut Demo) -> Outcome {
    let lists = [demo.child("list1")?, demo.child("list2")?];
    lists.into_iter().try_for_each(|list| demo.ui.set_item_count(list, 1))?;
    let header = demo.ui.header(lists[0], Edge::Start)?.ok_or("no header")?;
    let height = demo.ui.size(header)?.y;
    demo.logic = Box::new(move |ui, event| {
        match *event {
            Event::ItemShown { item, index, .. } => ui.set_text(item, &format!("Item {index}"))?,
            Event::Scrolled(list) if list == lists[0] && ui.page(header, "c1")? < 2 => {
                let is_far = ui.size(header)?.y > height;
                ui.set_page(header, "c1", usize::from(is_far))?;
            }
            Event::Pulled { pane, edge, .. } => {
                let end = ui.header(pane, edge)?.ok_or("nothing was pulled out")?;
                ui.set_page(end, "c1", if edge == Edge::Start { 2 } else { 1 })?;
                ui.hold_open(pane, edge, height)?;
            }
            _ => {}
        }
        Ok(())
    });
    let held = demo.pull(lists[0], [0.0, 200.0])?;
    demo.frame_after(0.0)?;
    demo.send([Input::Release(held)])?;
    let held = demo.pull(lists[1], [0.0, -200.0])?;
    demo.send([Input::Release(held)])?;
    demo.frame_after(0.6)?;
    lists.into_iter().try_for_each(|list| demo.ui.set_item_count(list, 6))?;
    demo.ui.set_page(header, "c1", 3)?;
    demo.ui.hold_open(lists[0], Edge::Start, 35.0)?;
    demo.ui.hold_open(lists[1], Edge::End, 0.0)?;
    demo.frame_after(0.6)
}
