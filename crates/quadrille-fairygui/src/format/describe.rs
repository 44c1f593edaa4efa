//! A package as a tree for people to read.

use std::fmt::{self, Display, Formatter};

use super::{Child, Component, Content, Item, ItemData, ObjectKind, Package};

/// Longer names and texts are cut, which also bounds the output.
const MAX_CHARACTERS: usize = 48;

impl Package {
    /// Describes the package as a tree for people to read: every item, and the controllers,
    /// children and transitions of each component.
    pub fn describe(&self) -> impl Display {
        fmt::from_fn(|f| {
            let name = self.name();
            let id = self.id();
            let version = self.version();
            write!(f, "{name}  id {id}, format version {version}, {} items", self.items.len())?;
            self.dependencies().try_for_each(|name| write!(f, "\n  needs {}", brief(name)))?;
            self.branches().try_for_each(|name| write!(f, "\n  branch {}", brief(name)))?;
            let mut items: Vec<_> = self.items.iter().collect();
            items.sort_by_key(|item| {
                (!matches!(item.data, ItemData::Component(_)), noun(item), &item.name)
            });
            items.into_iter().try_for_each(|item| self.describe_item(item, f))
        })
    }

    fn describe_item(&self, item: &Item, f: &mut Formatter<'_>) -> fmt::Result {
        let name = if item.name.is_empty() { &item.file } else { &item.name };
        write!(f, "\n{} {}", noun(item), brief(name))?;
        match &item.data {
            ItemData::Font(font) => write!(f, "  {} glyphs", font.glyphs.len())?,
            ItemData::Sound | ItemData::Other => {}
            _ => write!(f, "  {}×{}", item.size.x, item.size.y)?,
        }
        if item.is_exported {
            write!(f, "  exported")?;
        }
        match &item.data {
            ItemData::Clip(clip) => write!(f, "  {} frames", clip.frames.len()),
            ItemData::Component(component) => self.describe_component(component, f),
            _ => Ok(()),
        }
    }

    fn describe_component(&self, component: &Component, f: &mut Formatter<'_>) -> fmt::Result {
        if component.extension.kind() != ObjectKind::Component {
            write!(f, "  ({})", component.extension.kind())?;
        }
        let mut lines = Vec::new();
        for controller in &component.controllers {
            let pages = controller.pages.iter().enumerate().map(|(index, page)| {
                format!("{index} {}", brief(&page.name)).trim_end().to_owned()
            });
            let pages = pages.collect::<Vec<_>>().join(", ");
            lines.push(format!("controller {}: {pages}", brief(&controller.name)));
        }
        lines.extend(component.children.iter().map(|child| self.describe_child(child)));
        lines.extend(
            component.transitions.iter().map(|one| format!("transition {}", brief(&one.name))),
        );
        (1..).zip(&lines).try_for_each(|(number, line)| {
            write!(f, "\n  {} {line}", if number == lines.len() { "└─" } else { "├─" })
        })
    }

    fn describe_child(&self, child: &Child) -> String {
        let source = self.source_of(child);
        let kind = self.kind_of(child);
        let at = child.position;
        let size = child.size.or(source.map(|item| item.size));
        let size = size.map(|size| format!("  {}×{}", size.x, size.y)).unwrap_or_default();
        let detail = match (&child.content, source) {
            (Content::Text(text), _) => format!("  \"{}\"", brief(&text.text)),
            (Content::List(list), _) => format!("  {} items", list.items.len()),
            (_, Some(source)) => format!("  from {}", brief(&source.name)),
            _ => String::new(),
        };
        format!("{kind} {}  at {},{}{size}{detail}", brief(&child.name), at.x, at.y)
    }
}

fn noun(item: &Item) -> &'static str {
    match item.data {
        ItemData::Image(_) => "image",
        ItemData::Clip(_) => "movie clip",
        ItemData::Sound => "sound",
        ItemData::Component(_) => "component",
        ItemData::Atlas => "atlas",
        ItemData::Font(_) => "font",
        ItemData::Skeleton { .. } => "skeleton",
        ItemData::Other => "file",
    }
}

/// The start of a string, on one line.
fn brief(text: &str) -> String {
    let mut characters = text.chars().map(|one| if one.is_control() { ' ' } else { one });
    let mut start: String = characters.by_ref().take(MAX_CHARACTERS).collect();
    start.extend(characters.next().map(|_| '…'));
    start
}
