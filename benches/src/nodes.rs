//! A screen as the nodes of a scene, made and changed through the public API alone.

use quadrille::scene::{Clip, Label, Node, NodeId, Scene, SceneError};

use crate::{
    art::Art,
    screen::{Item, Look, Screen},
};

/// The ids that a game would keep.
#[derive(Debug, Default)]
pub struct Nodes {
    /// The group around each clipped pane.
    pub windows: Vec<NodeId>,
    /// The group of each cell or row.
    pub widgets: Vec<NodeId>,
    /// The node of each string.
    pub labels: Vec<NodeId>,
    crowd: Vec<NodeId>,
    panes: Vec<NodeId>,
}

impl Nodes {
    /// Adds a screen to a scene, with a group for each pane and for each widget of several items.
    pub fn add(scene: &mut Scene, art: &Art, screen: &Screen) -> Result<Self, SceneError> {
        let mut nodes = Self::default();
        for (member, &position) in screen.crowd.iter().enumerate() {
            let sprite = Node::image(art.image(Screen::crowd_sprite(member)));
            nodes.crowd.push(scene.add(NodeId::ROOT, sprite.with_position(position))?);
        }
        for pane in &screen.panes {
            let mut parent = NodeId::ROOT;
            if let Some(clip) = pane.clip {
                parent = scene.add(parent, Node::group().with_clip(Clip::new(clip)))?;
                nodes.windows.push(parent);
            }
            let content = scene.add(parent, Node::group().with_position(pane.origin))?;
            nodes.panes.push(content);
            for widget in &pane.widgets {
                if let [only] = widget.items[..] {
                    let item = Item { origin: widget.origin + only.origin, ..only };
                    nodes.add_item(scene, art, screen, content, item)?;
                    continue;
                }
                let group = scene.add(content, Node::group().with_position(widget.origin))?;
                nodes.widgets.push(group);
                for &item in &widget.items {
                    nodes.add_item(scene, art, screen, group, item)?;
                }
            }
        }
        Ok(nodes)
    }

    /// Tells the scene what [`Screen::advance`] has changed.
    pub fn update(&self, scene: &mut Scene, screen: &Screen) -> Result<(), SceneError> {
        for (&sprite, &position) in self.crowd.iter().zip(&screen.crowd) {
            scene.set_position(sprite, position)?;
        }
        for index in screen.changed_strings.clone() {
            scene.set_text(self.labels[index], &screen.strings[index])?;
        }
        if let Some(index) = screen.scrolled_pane {
            scene.set_position(self.panes[index], screen.panes[index].origin)?;
        }
        Ok(())
    }

    #[inline]
    fn add_item(
        &mut self,
        scene: &mut Scene,
        art: &Art,
        screen: &Screen,
        parent: NodeId,
        item: Item,
    ) -> Result<(), SceneError> {
        match item.look {
            Look::Image(sprite, size) => {
                let image = Node::image(art.image(sprite).with_size(size));
                scene.add(parent, image.with_position(item.origin))?;
            }
            Look::Label(string) => {
                let label = Node::text(Label::new(art.font, screen.strings[string].as_str()));
                self.labels.push(scene.add(parent, label.with_position(item.origin))?);
            }
        }
        Ok(())
    }
}
