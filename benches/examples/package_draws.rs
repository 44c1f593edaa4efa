//! Prints the draws of a package's exported components, beside those of FairyGUI's rules.
//!
//! `cargo run -p quadrille-benches --example package_draws -- FONT PACKAGE...`

#![expect(clippy::print_stdout, reason = "the table is the result")]

use anyhow::{Context, Result};
use quadrille::{Loader, View, fairygui::Ui};
use quadrille_benches::rules::DrawCounts;

fn main() -> Result<()> {
    let mut arguments = std::env::args_os().skip(1);
    let font = arguments.next().context("expected a font, then packages")?;
    let (mut loader, mut total, mut count) = (Loader::new(), DrawCounts::default(), 0);
    println!(
        "| Component | Quadrille | FairyGUI's rules | Quadrille, not reordered |\n|---|--:|--:|--:|"
    );
    for path in arguments {
        let mut ui = Ui::new();
        let font = loader.font(ui.scene_mut(), &font)?;
        ui.set_default_font(font)?;
        ui.load(&mut loader, path)?;
        let package = ui.packages().next().context("no package was loaded")?;
        let exported = package.components().filter(|one| one.is_exported());
        let exported: Vec<_> = exported
            .map(|one| (format!("{}/{}", package.name(), one.name()), one.size()))
            .collect();
        for (name, [width, height]) in exported {
            let component = ui.create(&name)?;
            let corner = ui.bounds_in_parent(component)?.min;
            ui.set_position(component, -corner)?;
            ui.update()?;
            let draws = DrawCounts::of(ui.scene_mut(), View::new(width, height))?;
            print_row(&name, draws);
            total += draws;
            count += 1;
            ui.remove(component)?;
        }
    }
    print_row(&format!("all {count}"), total);
    Ok(())
}

fn print_row(name: &str, draws: DrawCounts) {
    println!("| {name} | {} | {} | {} |", draws.quadrille, draws.fairygui, draws.painter);
}
