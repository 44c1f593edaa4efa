//! FairyGUI packages, from the bytes to the picture.

use std::time::Duration;

use quadrille::{
    Loader,
    fairygui::{Input, Package, Ui},
    glam::Vec2,
};

use crate::checks::{self, VIEW};

const ATLAS: &[u8] = include_bytes!("../../tests/scenes/conformance/assets/blocks.png");
const MOST_COMPONENTS: usize = 8;

pub fn seeds() -> Vec<Vec<u8>> {
    vec![
        include_bytes!("../../tests/packages/P.fui").into(),
        include_bytes!("../../tests/packages/Shop_fui.bytes").into(),
    ]
}

pub fn run(input: &[u8]) {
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
        for point in [[5.0, 5.0], [5.0, 35.0], [5.0, 65.0], [75.0, 65.0]].map(Vec2::from) {
            let inputs = [Input::Press(point), Input::Release(point), Input::Wheel(Vec2::Y)];
            inputs.into_iter().for_each(|input| _ = ui.handle(input));
        }
    }
    ui.advance(Duration::from_millis(150));
    _ = ui.update();
    checks::draw(ui.scene_mut(), VIEW);
}
