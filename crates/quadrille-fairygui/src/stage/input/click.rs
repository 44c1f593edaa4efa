//! What a click does. A *chain* is the object that was hit, and all that hold it.

use quadrille_draw::glam::Vec2;

use super::router;
use crate::{
    Event,
    stage::{
        ObjectId, Stage,
        list::selection,
        list::tree,
        overlay,
        overlay::menu,
        sound, text,
        widget::{button, combo_box},
    },
};

pub(super) fn click(stage: &mut Stage, chain: &[ObjectId], point: Vec2) {
    let Some(&target) = chain.first() else { return };
    if let Some(href) =
        router::to_local(stage, target, point).and_then(|point| text::link_at(stage, target, point))
    {
        stage.router.report(Event::LinkClicked { text: target, href });
    } else if button_in(stage, chain).is_none() {
        stage.router.report(Event::Clicked(target));
    }
    for &id in chain {
        sound::play_for_click(stage, id);
        if stage.buttons.contains_key(id) {
            button::click_button(stage, id);
        }
        // A pointer has already opened a combo box with its press. Keys open it with the click.
        if !stage.router.is_pointing && id == target {
            combo_box::toggle_choices(stage, id);
        }
        if let Some(list) = list_of(stage, id).filter(|_| !menu::is_grayed_item(stage, id)) {
            selection::click_item(stage, list, id);
            tree::click_tree_cell(stage, id, target, stage.router.is_pointing.then_some(1));
            combo_box::click_choice(stage, list, id);
            menu::click_item(stage, id);
        }
        overlay::click_close_button(stage, id);
    }
}

pub(super) fn double_click(stage: &mut Stage, chain: &[ObjectId]) {
    let Some(&target) = chain.first() else { return };
    for &id in chain {
        tree::click_tree_cell(stage, id, target, Some(2));
    }
    stage.router.report(Event::DoubleClicked(button_in(stage, chain).unwrap_or(target)));
}

pub(super) fn right_click(stage: &mut Stage, chain: &[ObjectId]) {
    let Some(&target) = chain.first() else { return };
    stage.router.report(Event::RightClicked(button_in(stage, chain).unwrap_or(target)));
    for &id in chain {
        if let Some(list) = list_of(stage, id) {
            selection::right_click_item(stage, list, id);
        }
    }
}

fn button_in(stage: &Stage, chain: &[ObjectId]) -> Option<ObjectId> {
    chain.iter().copied().find(|&id| stage.buttons.contains_key(id))
}

fn list_of(stage: &Stage, item: ObjectId) -> Option<ObjectId> {
    stage.objects.holder(item).filter(|&list| stage.lists.contains_key(list))
}
