//! FairyGUI packages, from the bytes to the picture.

use std::time::Duration;

use quadrille::{
    Loader,
    fairygui::{Input, Package, Translation, Ui},
    glam::Vec2,
    ui::Action,
};

use crate::checks::{self, VIEW};

const ATLAS: &[u8] = include_bytes!("../../tests/scenes/conformance/assets/blocks.png");
const MOST_COMPONENTS: usize = 8;

pub fn seeds() -> Vec<Vec<u8>> {
    vec![
        include_bytes!("../../tests/packages/P.fui").into(),
        include_bytes!("../../tests/packages/Shop_fui.bytes").into(),
        include_bytes!("../../tests/packages/traces/Motion.fui").into(),
        b"<resources><string name='P_______Main-rich'>a &lt; <![CDATA[b]]></string></resources>"
            .into(),
    ]
}

pub fn run(input: &[u8]) {
    _ = Translation::parse(input);
    let Ok(package) = Package::parse(input) else { return };
    _ = (package.describe().to_string(), package.characters(), package.font_families());
    let urls = package.components().map(|one| format!("ui://{}{}", package.id(), one.id()));
    let urls: Vec<_> = urls.take(MOST_COMPONENTS).collect();

    let mut ui = Ui::new();
    let font = checks::add_font(ui.scene_mut());
    ui.set_default_font(font).unwrap();
    ui.add_package(package, &mut Loader::with_reader(|_| Ok(ATLAS.into())), "P.fui").unwrap();
    for url in urls {
        let Ok(component) = ui.create(&url) else { continue };
        _ = (ui.set_size(component, [150.0, 90.0]), ui.set_page(component, "c", 1));
        for name in
            Vec::from_iter(ui.transitions(component).unwrap().into_iter().map(str::to_owned))
        {
            _ = ui.play_transition(component, &name);
        }
        for action in [Action::Next, Action::Previous, Action::Accept] {
            _ = ui.handle(Input::Navigate(action));
        }
        for point in [[5.0, 5.0], [5.0, 35.0], [5.0, 65.0], [75.0, 65.0]].map(Vec2::from) {
            let inputs = [Input::Press(point), Input::Release(point), Input::Wheel(Vec2::Y)];
            inputs.into_iter().for_each(|input| _ = ui.handle(input));
        }
    }
    for millis in [150, 5000] {
        ui.advance(Duration::from_millis(millis));
        _ = ui.update();
    }
    checks::draw(ui.scene_mut(), VIEW);
}
