//! What a package says, for choosing fonts before anything is built.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::{
    Caption, Child, Content, GearValue, ItemData, KeyAction, Override, Overrides, Package, Phrase,
    Str,
};

impl Package {
    /// The font families that the package's texts name, which
    /// [`Ui::set_family_font`](crate::Ui::set_family_font) maps to fonts. Bitmap fonts in packages
    /// are not among them.
    pub fn font_families(&self) -> BTreeSet<&str> {
        let fonts = self.all_children().filter_map(|child| match &child.content {
            Content::Text(text) if !text.font.starts_with("ui://") => Some(&text.font),
            _ => None,
        });
        let names = distinct(fonts).flat_map(|names| names.split(',')).map(str::trim);
        names.filter(|name| !name.is_empty()).collect()
    }

    /// The characters of all the package's texts and titles, on every page and including their
    /// markup. Use them to choose fonts.
    pub fn characters(&self) -> BTreeSet<char> {
        let characters = distinct(
            self.all_children()
                .flat_map(texts)
                .chain(self.texts_of_keys())
                .map(|phrase| &phrase.text),
        )
        .flat_map(str::chars);
        characters.filter(|one| !one.is_control() && !one.is_whitespace()).collect()
    }

    fn texts_of_keys(&self) -> impl Iterator<Item = &Phrase> {
        let transitions = self.items.iter().flat_map(|item| match &item.data {
            ItemData::Component(component) => &component.transitions[..],
            _ => &[],
        });
        transitions.flat_map(|transition| &transition.keys).filter_map(|key| match &key.action {
            KeyAction::Text { text, .. } => Some(text),
            _ => None,
        })
    }

    pub(crate) fn all_children(&self) -> impl Iterator<Item = &Child> {
        self.items.iter().flat_map(|item| match &item.data {
            ItemData::Component(component) => &component.children[..],
            _ => &[],
        })
    }
}

/// Skips repeated uses of one stored string, so that a long string is read only once.
fn distinct<'a>(strings: impl Iterator<Item = &'a Str>) -> impl Iterator<Item = &'a str> {
    let mut seen = FxHashSet::default();
    strings.map(|string| &**string).filter(move |string| seen.insert(string.as_ptr()))
}

fn texts(child: &Child) -> Vec<&Phrase> {
    fn titles(caption: &Caption) -> impl Iterator<Item = &Phrase> {
        caption.title.iter().chain(&caption.selected_title)
    }
    fn overridden(overrides: &Overrides) -> impl Iterator<Item = &Phrase> {
        overrides.properties.iter().filter_map(|(_, value)| {
            if let Override::Text(text) = value { Some(text) } else { None }
        })
    }

    let mut texts = vec![&child.tooltip];
    for gear in &child.gears {
        for value in gear.values.iter().map(|(_, value)| value).chain(&gear.default) {
            if let GearValue::Text(text) = value {
                texts.push(text);
            }
        }
    }
    match &child.content {
        Content::Text(text) => texts.extend(text.input.prompt.iter().chain([&text.text])),
        Content::Instance(instance) => {
            texts.extend(overridden(&instance.overrides));
            if let Some((_, settings)) = &instance.settings {
                texts.extend(titles(&settings.caption));
                texts.extend(settings.choices.iter().map(|choice| &choice.title));
                texts.extend(settings.input.iter().filter_map(|input| input.prompt.as_ref()));
            }
        }
        Content::List(list) => {
            for item in &list.items {
                texts.extend(titles(&item.caption).chain(overridden(&item.overrides)));
            }
        }
        _ => {}
    }
    texts
}
