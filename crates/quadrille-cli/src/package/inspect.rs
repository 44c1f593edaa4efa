//! `quadrille package inspect`.

use std::path::PathBuf;

use anyhow::Result;
use quadrille::{
    Loader,
    fairygui::{ComponentInfo, ObjectKind, Package},
};
use serde_json::{Map, Value, json};

use crate::output;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  quadrille package inspect Bag_fui.bytes
  quadrille package inspect Bag.fui --json")]
pub(crate) struct Inspect {
    /// A published descriptor, such as Bag_fui.bytes, Bag.fui, Bag.bin or Bag/package.xml.
    package: PathBuf,
    /// Print one JSON object.
    #[arg(long)]
    json: bool,
}

impl Inspect {
    pub(super) fn run(self) -> Result<()> {
        let package = Package::open(&mut Loader::new(), &self.package)?;
        if self.json {
            output::result(for_programs(&package))
        } else {
            output::result(package.describe())
        }
    }
}

fn for_programs(package: &Package) -> Value {
    let components: Map<_, _> =
        package.components().map(|one| (one.name().to_owned(), component(one))).collect();
    json!({
        "id": package.id(),
        "name": package.name(),
        "version": package.version(),
        "items": package.item_count(),
        "dependencies": package.dependencies().collect::<Vec<_>>(),
        "branches": package.branches().collect::<Vec<_>>(),
        "font_families": package.font_families(),
        "components": components,
    })
}

fn component(component: ComponentInfo<'_>) -> Value {
    let [width, height] = component.size();
    let controllers: Map<_, _> =
        component.controllers().map(|(name, pages)| (name.to_owned(), pages.into())).collect();
    json!({
        "id": component.id(),
        "type": type_name(component.kind()),
        "width": width,
        "height": height,
        "children": component.children().len(),
        "exported": component.is_exported(),
        "controllers": controllers,
    })
}

/// Programs rely on these names, so they are kept apart from the words that messages use.
fn type_name(kind: ObjectKind) -> &'static str {
    match kind {
        ObjectKind::Label => "label",
        ObjectKind::Button => "button",
        ObjectKind::ComboBox => "combo_box",
        ObjectKind::ProgressBar => "progress_bar",
        ObjectKind::Slider => "slider",
        ObjectKind::ScrollBar => "scroll_bar",
        _ => "component",
    }
}
