//! The glyph cache, driven as the front page says: mesh, mesh the stale owners again, release.

use quadrille_typeset::{Label, TextError, Viewport, draw::Color, text::LayoutOptions};

use crate::{Drawn, Fixture, outlines};

const LEAST_BUDGET: usize = 16 << 10;

fn outlined(fixture: &Fixture, size: f32) -> Label {
    Label::new(fixture.font, "a")
        .with_layout(LayoutOptions::default().with_size(size))
        .with_outline(2.0, Color::BLACK)
}

fn mesh(fixture: &mut Fixture, owner: u32, size: f32) -> Vec<Drawn> {
    let label = outlined(fixture, size);
    fixture.mesh(owner, &label, Color::WHITE, Viewport::default()).0
}

#[test]
fn an_outline_is_made_once_for_all_labels_until_the_budget_is_set() {
    let mut fixture = Fixture::new();
    assert_eq!(fixture.typesetter.glyph_cache_statistics().bytes, 0);
    let first = mesh(&mut fixture, 0, 10.0);
    assert_eq!(mesh(&mut fixture, 1, 10.0), first);
    let statistics = fixture.typesetter.glyph_cache_statistics();
    assert_eq!((statistics.entries, statistics.rasterized, statistics.bytes), (1, 1, 4 << 20));

    fixture.typesetter.set_glyph_cache_budget(LEAST_BUDGET, &mut fixture.textures);
    assert!(fixture.textures.get(outlines(&first)[0].0.unwrap()).is_none());
    mesh(&mut fixture, 0, 10.0);
    assert_eq!(fixture.typesetter.glyph_cache_statistics().bytes, LEAST_BUDGET);
}

/// The outlines at these sizes have over 20,000 pixels, which the least budget cannot hold at once.
fn sizes() -> impl Iterator<Item = (u32, f32)> {
    (0..60).map(|owner| (owner, 30.0 + owner as f32 / 8.0))
}

#[test]
fn released_labels_make_room_for_others() {
    let mut fixture = Fixture::new();
    fixture.typesetter.set_glyph_cache_budget(LEAST_BUDGET, &mut fixture.textures);
    for (owner, size) in sizes() {
        assert_eq!(outlines(&mesh(&mut fixture, owner, size)).len(), 1);
        assert_eq!(fixture.typesetter.take_stale(), [0; 0]);
        fixture.typesetter.release(owner);
    }
    assert!(fixture.typesetter.glyph_cache_statistics().evicted > 0);
    assert_eq!(fixture.typesetter.take_warning(), None);
}

#[test]
fn labels_that_overfill_the_cache_go_stale_until_all_fit_coarser() {
    let mut fixture = Fixture::new();
    fixture.typesetter.set_glyph_cache_budget(LEAST_BUDGET, &mut fixture.textures);
    let sizes = Vec::from_iter(sizes());
    let mut meshes =
        Vec::from_iter(sizes.iter().map(|&(owner, size)| mesh(&mut fixture, owner, size)));
    assert!(meshes.iter().any(|quads| outlines(quads).is_empty()));

    for _ in 0..20 {
        for owner in fixture.typesetter.take_stale() {
            meshes[owner as usize] = mesh(&mut fixture, owner, sizes[owner as usize].1);
        }
    }
    assert_eq!(fixture.typesetter.take_stale(), [0; 0]);
    assert!(meshes.iter().all(|quads| outlines(quads).len() == 1));
    let warning = fixture.typesetter.take_warning();
    assert!(matches!(warning, Some(TextError::CacheFull { budget: LEAST_BUDGET, .. })));
}
