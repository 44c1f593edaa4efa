//! `quadrille package preview`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use quadrille::{
    Clip, Color, Label, Loader, Node, NodeId, Rect, View,
    fairygui::Ui,
    glam::Vec2,
    text::{LayoutOptions, Overflow},
};

use super::{
    BACKDROP,
    setup::{Setup, print_warnings},
};
use crate::picture::PictureOutput;

const BACKGROUND: Color = Color::hex(0x24272c);
const CAPTION_COLOR: Color = Color::hex(0xe8eaed);
const CAPTION_SIZE: f32 = 14.0;
const CAPTION_HEIGHT: f32 = 24.0;
const GAP: f32 = 16.0;
/// A larger component is scaled down. This is half of the editor's usual screen.
const LARGEST_PICTURE: Vec2 = Vec2::new(568.0, 400.0);
/// Leaves room for a name.
const NARROWEST_CELL: f32 = 150.0;
const WIDEST_SHEET: f32 = 4096.0;
/// Each component is within the limits by itself, but a package may have any number of them.
const MOST_NODES: usize = 200_000;

#[derive(clap::Args)]
#[command(after_help = "Example:
  quadrille package preview Basics_fui.bytes -o sheet.png")]
pub(crate) struct Preview {
    /// A published descriptor, with its atlases beside it.
    package: PathBuf,
    /// Include the components that are not exported.
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    picture: PictureOutput,
    #[command(flatten)]
    setup: Setup,
}

/// A component with its caption under it.
struct Cell {
    node: NodeId,
    size: Vec2,
}

impl Preview {
    pub(super) fn run(self) -> Result<()> {
        let (mut ui, _) = self.setup.load(&mut Loader::new(), &self.package)?;
        ui.settings_mut().auto_plays = false;
        let size = self.make_sheet(&mut ui);
        print_warnings(&mut ui);
        let in_file = || self.package.display().to_string();
        let [width, height] = size.with_context(in_file)?.ceil().as_uvec2().into();
        let list = ui.build(View::new(width, height)).with_context(in_file)?;
        self.picture.write(self.picture.start()?, &self.package, list, BACKGROUND)
    }

    /// Returns the size of the sheet.
    fn make_sheet(&self, ui: &mut Ui) -> Result<Vec2> {
        let package = ui.packages().next().context("no package was loaded")?;
        let chosen = package.components().filter(|one| self.all || one.is_exported());
        let mut components: Vec<_> = chosen
            .map(|one| (one.name().to_owned(), format!("ui://{}{}", package.id(), one.id())))
            .collect();
        ensure!(!components.is_empty(), "it exports no component; --all shows any others");
        components.sort();
        let cells = components.iter().map(|(name, url)| make_cell(ui, name, url));
        let mut cells = cells.collect::<Result<Vec<_>>>()?;

        // Rows waste the least with cells of like heights. The sheet comes out a little wide.
        cells.sort_by(|one, other| other.size.y.total_cmp(&one.size.y));
        let area: f32 = cells.iter().map(|cell| (cell.size + GAP).element_product()).sum();
        let width = (2.0 * area).sqrt().clamp(2.0 * LARGEST_PICTURE.x + 3.0 * GAP, WIDEST_SHEET);
        let (mut pen, mut end) = (Vec2::splat(GAP), Vec2::ZERO);
        for cell in cells {
            if pen.x + cell.size.x + GAP > width {
                pen = Vec2::new(GAP, end.y);
            }
            ui.scene_mut().set_position(cell.node, pen)?;
            end = end.max(pen + cell.size + GAP);
            pen.x += cell.size.x + GAP;
        }
        Ok(end)
    }
}

fn make_cell(ui: &mut Ui, name: &str, url: &str) -> Result<Cell> {
    ensure!(
        ui.scene().node_count() <= MOST_NODES,
        "its components have more than the {MOST_NODES} nodes that a sheet may have: `render` them one by one"
    );
    let component = ui.create(url)?;
    let bounds = ui.bounds_in_parent(component)?;
    ui.set_position(component, -bounds.min)?;
    let (own, size) = (ui.node(component)?, bounds.size().max(Vec2::ONE));
    let scale = (LARGEST_PICTURE / size).min_element().min(1.0);
    let picture = (size * scale).ceil();
    let width = picture.x.max(NARROWEST_CELL);
    let font = ui.default_font().context("there is no font")?;

    let scene = ui.scene_mut();
    let node = scene.add(NodeId::ROOT, Node::group())?;
    scene.add(node, Node::rect(picture).with_color(BACKDROP))?;
    let frame = Node::group().with_scale([scale; 2]).with_clip(Clip::new(Rect::from_size(size)));
    let frame = scene.add(node, frame)?;
    scene.reparent(own, frame, 0)?;
    let layout = LayoutOptions::default().with_size(CAPTION_SIZE).with_width(width);
    let label = Label::new(font, format!("{name}  {}×{}", bounds.size().x, bounds.size().y))
        .with_layout(layout.with_wrap(false).with_overflow(Overflow::Ellipsis));
    scene.add(
        node,
        Node::text(label).with_color(CAPTION_COLOR).with_position([0.0, picture.y + 2.0]),
    )?;
    Ok(Cell { node, size: Vec2::new(width, picture.y + CAPTION_HEIGHT) })
}
