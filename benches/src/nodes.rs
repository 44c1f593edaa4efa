//! A screen as the nodes of a scene, made and changed through the public API alone.

use quadrille::{Clip, Label, Node, NodeId, Scene, SceneError, glam::Vec2};

use crate::{
    art::Art,
    screen::{Item, Look, Pane, Screen, Widget},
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
        let mut nodes =
            Self { labels: vec![NodeId::ROOT; screen.strings.len()], ..Self::default() };
        for (member, &position) in screen.crowd.iter().enumerate() {
            let sprite = Node::image(art.image(Screen::crowd_sprite(member)));
            nodes.crowd.push(scene.add(NodeId::ROOT, sprite.with_position(position))?);
        }
        for pane in &screen.panes {
            let added = nodes.add_pane(scene, art, screen, pane)?;
            nodes.panes.push(added);
        }
        Ok(nodes)
    }

    /// Tells the scene what [`Screen::advance`] has changed.
    pub fn update(
        &mut self,
        scene: &mut Scene,
        art: &Art,
        screen: &Screen,
    ) -> Result<(), SceneError> {
        if let Some(moved) = &screen.moved_members {
            for &member in moved {
                scene.set_position(self.crowd[member], screen.crowd[member])?;
            }
        } else {
            for (&sprite, &position) in self.crowd.iter().zip(&screen.crowd) {
                scene.set_position(sprite, position)?;
            }
        }
        for index in screen.changed_strings.clone() {
            scene.set_text(self.labels[index], &screen.strings[index])?;
        }
        for index in screen.moved_panes.clone() {
            scene.set_position(self.panes[index], screen.panes[index].origin)?;
        }
        for index in screen.toggled_panes.clone() {
            scene.set_visible(self.panes[index], !screen.panes[index].is_hidden)?;
        }
        if let Some(index) = screen.respawned_pane {
            scene.remove(self.panes[index])?;
            self.panes[index] = self.add_pane(scene, art, screen, &screen.panes[index])?;
        }
        Ok(())
    }

    /// Returns the node that moves with the pane's origin.
    fn add_pane(
        &mut self,
        scene: &mut Scene,
        art: &Art,
        screen: &Screen,
        pane: &Pane,
    ) -> Result<NodeId, SceneError> {
        let mut parent = NodeId::ROOT;
        if let Some(clip) = pane.clip {
            parent = scene.add(parent, Node::group().with_clip(Clip::new(clip)))?;
            self.windows.push(parent);
        }
        if let [only] = &pane.widgets[..] {
            return self.add_widget(scene, art, screen, parent, pane.origin, only);
        }
        let content = Node::group().with_position(pane.origin).with_visible(!pane.is_hidden);
        let content = scene.add(parent, content)?;
        for widget in &pane.widgets {
            self.add_widget(scene, art, screen, content, widget.origin, widget)?;
        }
        Ok(content)
    }

    #[inline]
    fn add_widget(
        &mut self,
        scene: &mut Scene,
        art: &Art,
        screen: &Screen,
        parent: NodeId,
        origin: Vec2,
        widget: &Widget,
    ) -> Result<NodeId, SceneError> {
        if let [only] = widget.items[..] {
            let item = Item { origin: origin + only.origin, ..only };
            return self.add_item(scene, art, screen, parent, item);
        }
        let group = scene.add(parent, Node::group().with_position(origin))?;
        self.widgets.push(group);
        for &item in &widget.items {
            self.add_item(scene, art, screen, group, item)?;
        }
        Ok(group)
    }

    #[inline]
    fn add_item(
        &mut self,
        scene: &mut Scene,
        art: &Art,
        screen: &Screen,
        parent: NodeId,
        item: Item,
    ) -> Result<NodeId, SceneError> {
        match item.look {
            Look::Image(sprite, size) => {
                let image = Node::image(art.image(sprite).with_size(size));
                scene.add(parent, image.with_position(item.origin))
            }
            Look::Label(string) => {
                let label = Node::text(Label::new(art.font, screen.strings[string].as_str()));
                self.labels[string] = scene.add(parent, label.with_position(item.origin))?;
                Ok(self.labels[string])
            }
        }
    }
}
