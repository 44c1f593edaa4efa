//! What the targets share.

use quadrille::{
    Color, DrawList, FontId, Scene, Texture, View,
    draw::TexelFormat,
    draw::internal::Tables,
    font::{Font, Syntax},
    scene::BitmapFont,
};

pub const VIEW: View = View::new(12, 12);
/// Drawing more takes longer than it teaches.
const MOST_QUADS_DRAWN: usize = 300;

pub const FONT: &str = r#"info face="Fuzz" size=8 padding=0,0,0,0 spacing=1,1
common lineHeight=9 base=7 scaleW=16 scaleH=16 pages=1 packed=1 alphaChnl=0 redChnl=0 greenChnl=0 blueChnl=0
page id=0 file="page.png"
chars count=4
char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=3 page=0 chnl=15
char id=63 x=8 y=8 width=4 height=6 xoffset=0 yoffset=1 xadvance=5 page=0 chnl=8
char id=65 x=0 y=0 width=5 height=6 xoffset=0 yoffset=1 xadvance=6 page=0 chnl=4
char id=20013 x=0 y=8 width=7 height=7 xoffset=1 yoffset=0 xadvance=8 page=0 chnl=1
kernings count=1
kerning first=65 second=65 amount=-1
"#;

pub fn font_as(syntax: Syntax) -> Vec<u8> {
    Font::parse(FONT.as_bytes()).unwrap().to_bytes(syntax).unwrap()
}

pub fn texture() -> Texture {
    let texels = (0..16 * 16 * 4).map(|index: u32| (index * 37) as u8).collect();
    Texture::new([16, 16], TexelFormat::Color, texels).unwrap()
}

/// Clearing the usual cache would take most of each run.
pub fn shrink_glyph_cache(scene: &mut Scene) {
    scene.set_glyph_cache_budget(64 << 10);
}

pub fn add_font(scene: &mut Scene) -> FontId {
    shrink_glyph_cache(scene);
    scene.add_font(BitmapFont::new(Font::parse(FONT.as_bytes()).unwrap(), vec![texture()])).unwrap()
}

/// Builds a scene and draws it. A scene may refuse to build, but its list must be sound even then.
pub fn draw(scene: &mut Scene, view: View) {
    _ = scene.build(view);
    check(scene.draw_list());
    _ = scene.hit_test([3.0, 3.0]);
}

/// [`draw`] for a scene of text alone, which always builds.
pub fn draw_without_fault(scene: &mut Scene, view: View) {
    scene.build(view).unwrap();
    draw(scene, view);
}

pub fn check(list: &DrawList) {
    assert_indices_are_in_range(list);
    if list.quad_count() <= MOST_QUADS_DRAWN {
        quadrille::cpu::render(list, Color::BLACK).unwrap();
    }
}

/// The shaders check none of these.
fn assert_indices_are_in_range(list: &DrawList) {
    for draw in list.draws() {
        for quad in &list.order()[draw.slots().start as usize..draw.slots().end as usize] {
            let records = if quad.stride() == 1 { 1 } else { 4 };
            for record in &list.records()[quad.slot() as usize..][..records] {
                let state = list.states()[record.attributes().state() as usize];
                assert!((state.filter() as usize) < list.filters().len());
                let next = |&clip: &u32| (clip != 0).then(|| list.clips()[clip as usize].next());
                let chain = std::iter::successors(Some(state.clip()), next);
                assert!(
                    chain.take(list.clips().len() + 1).count() <= list.clips().len(),
                    "a loop of clips"
                );
            }
        }
    }
}
