//! Markup: parsing, escaping, and laying out what comes of it.

use quadrille::{
    Label, Node, NodeId, Scene,
    text::{LayoutOptions, Markup, Overflow},
};

use crate::checks::{self, VIEW};

pub fn seeds() -> Vec<Vec<u8>> {
    let ubb = "[b]A[i]中[/b] [color=#80ff0000,#00ff00]A[/color][size=12]A[/size][u]\\[A[/u][sub]A[/sub]\n\
        [align=center][url=home]A A[/url][/align][img]coin[/img][strike][sup]A[font=x]";
    let ngui = "[ff0000]A[-][80][b]A[/b][c]中[/c][sub=0.5]A[/sub][y=2]A[/y][url=home]A[/url][s]A[sp=coin][x=4]";
    vec![ubb.into(), ngui.into()]
}

pub fn run(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let mut scene = Scene::new();
    let (font, coin) = (checks::add_font(&mut scene), scene.add_texture(checks::texture()));
    scene.set_inline_image("coin", coin, [0.0, 0.0, 8.0, 8.0], [8.0; 2]);
    for (markup, overflow) in [(Markup::Ubb, Overflow::Ellipsis), (Markup::Ngui, Overflow::Shrink)]
    {
        let escaped = markup.parse(&markup.escape(&text));
        assert_eq!((escaped.as_str(), escaped.spans()), (&*text, &[][..]), "{markup:?}");

        let layout =
            LayoutOptions::default().with_width(60.0).with_height(40.0).with_overflow(overflow);
        let label = Label::new(font, markup.parse(&text)).with_layout(layout);
        if let Ok(layout) = scene.measure(&label) {
            let index = layout.index_at([20.0, 10.0]);
            assert!(label.text().as_str().is_char_boundary(index));
            layout.caret(index);
        }
        scene.add(NodeId::ROOT, Node::text(label)).unwrap();
    }
    checks::draw_without_fault(&mut scene, VIEW);
}
