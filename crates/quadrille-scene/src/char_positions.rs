//! Draws what the `bmfont` crate has laid out.

use bmfont::CharPosition;
use quadrille_draw::{Color, Rect, TextureId};

use crate::{Image, Node, NodeId, Scene, SceneError};

impl Scene {
    /// Adds a group with an image for each of the `bmfont` crate's positions, which must run
    /// `TopToBottom`. `pages` holds the font's textures in order; a glyph on a page that is not
    /// among them is magenta.
    ///
    /// That crate does not read channels, so packed fonts need [`Scene::add_font`].
    ///
    /// ```
    /// # use quadrille_draw::{Color, Texture};
    /// # use quadrille_scene::{NodeId, Scene};
    /// # let file = "info\ncommon lineHeight=9 base=7\npage id=0 file=p\nchars count=1\n\
    /// #     char id=65 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=2 page=0";
    /// # let mut scene = Scene::new();
    /// # let page = scene.add_texture(Texture::solid(Color::WHITE));
    /// let font = bmfont::BMFont::new(file.as_bytes(), bmfont::OrdinateOrientation::TopToBottom)?;
    /// let text = scene.add_char_positions(NodeId::ROOT, font.parse("AA"), &[page], Color::WHITE)?;
    /// assert_eq!(scene.children(text)?.count(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_char_positions(
        &mut self,
        parent: NodeId,
        positions: impl IntoIterator<Item = CharPosition>,
        pages: &[TextureId],
        color: Color,
    ) -> Result<NodeId, SceneError> {
        let group = self.add(parent, Node::group())?;
        for CharPosition { page_rect, screen_rect, page_index } in positions {
            let [region, place] = [page_rect, screen_rect]
                .map(|at| Rect::new(at.x as f32, at.y as f32, at.width as f32, at.height as f32));
            if !place.is_empty() {
                let page = pages.get(page_index as usize).copied().unwrap_or_default();
                let image = Image::new(page).with_region(region).with_size(place.size());
                self.add(group, Node::image(image).with_position(place.min).with_color(color))?;
            }
        }
        Ok(group)
    }
}
