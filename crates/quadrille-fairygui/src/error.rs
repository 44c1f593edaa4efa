//! Why a call failed.

use std::path::PathBuf;

use quadrille_assets::AssetError;
use quadrille_scene::SceneError;

use crate::{ObjectKind, ParseError, Ui};

/// An error's message lists at most this many known names. The error itself holds all of them.
const MAX_NAMES_SHOWN: usize = 200;

/// A package that cannot be loaded or built, or a call that does not fit it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message explains its variant and fields")]
pub enum Error {
    #[error(transparent)]
    File(#[from] AssetError),
    #[error("{}: {cause}", file.display())]
    #[non_exhaustive]
    Parse { file: PathBuf, cause: ParseError },
    #[error("{owner} has no {what} `{name}`; it has {}", listed(known))]
    #[non_exhaustive]
    NotFound { owner: String, what: &'static str, name: String, known: Vec<String> },
    #[error("{owner} has {count} items, so none at index {index}")]
    #[non_exhaustive]
    NoSuchItem { owner: String, index: usize, count: usize },
    #[error("the {kind} {object} is not {expected}")]
    #[non_exhaustive]
    WrongKind { object: String, kind: ObjectKind, expected: &'static str },
    #[error("the object was removed, or belongs to another `Ui`")]
    Removed,
    #[error("{object} is part of its component's design: hide it, or remove the whole component")]
    #[non_exhaustive]
    Designed { object: String },
    #[error("a component contains itself: {}", chain.join(" → "))]
    #[non_exhaustive]
    Cycle { chain: Vec<String> },
    #[error("{object}: objects nest more than {} deep", Ui::MAX_DEPTH)]
    #[non_exhaustive]
    TooDeep { object: String },
    #[error("{object}: the component expands to more than {} objects", Ui::MAX_OBJECTS)]
    #[non_exhaustive]
    TooManyObjects { object: String },
    #[error("{object}: one change sets off a chain of more than {} others", Ui::MAX_CHAIN)]
    #[non_exhaustive]
    ChainTooLong { object: String },
    #[error("{object}: building and laying out takes more than {} steps", Ui::MAX_STEPS)]
    #[non_exhaustive]
    TooManySteps { object: String },
    #[error("{object}: transitions start each other: {}", chain.join(" → "))]
    #[non_exhaustive]
    TransitionCycle { object: String, chain: Vec<String> },
    #[error("{object}: transitions nest more than {} deep", Ui::MAX_DEPTH)]
    #[non_exhaustive]
    TransitionsTooDeep { object: String },
    #[error("{object}: the transition `{transition}` repeats for ever, and takes no time")]
    #[non_exhaustive]
    EndlessTransition { object: String, transition: String },
    #[error("{object}: the key `{label}` takes {expected}")]
    #[non_exhaustive]
    WrongKeyValue { object: String, label: String, expected: &'static str },
    #[error("the package `{package}` cannot be unloaded while {object} shows a part of it")]
    #[non_exhaustive]
    InUse { package: String, object: String },
    #[error(transparent)]
    Scene(#[from] SceneError),
    #[error(transparent)]
    Widget(#[from] quadrille_ui::Error),
}

impl Error {
    pub(crate) fn not_found(
        owner: impl Into<String>,
        what: &'static str,
        name: impl Into<String>,
        known: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let known = known.into_iter().map(Into::into).filter(|name: &String| !name.is_empty());
        Self::NotFound { owner: owner.into(), what, name: name.into(), known: known.collect() }
    }
}

fn listed(names: &[String]) -> String {
    match names.split_at_checked(MAX_NAMES_SHOWN) {
        _ if names.is_empty() => "none".to_owned(),
        Some((shown, rest @ [_, ..])) => format!("{} and {} more", shown.join(", "), rest.len()),
        _ => names.join(", "),
    }
}
