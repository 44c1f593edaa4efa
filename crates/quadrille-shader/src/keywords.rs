//! Keyword sets, and the axes that they are chosen from.

use std::fmt;

/// The keywords that are on in one variant.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct KeywordSet(Vec<String>);

impl KeywordSet {
    /// Whether `keyword` is on.
    pub fn contains(&self, keyword: &str) -> bool {
        self.iter().any(|own| own == keyword)
    }

    /// The keywords, in the order of their axes.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }
}

impl<S: Into<String>> FromIterator<S> for KeywordSet {
    fn from_iter<I: IntoIterator<Item = S>>(keywords: I) -> Self {
        Self(keywords.into_iter().map(Into::into).collect())
    }
}

impl fmt::Display for KeywordSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join(" "))
    }
}

/// The choices of one `multi_compile` line; `None` stands for `_`.
pub(crate) type Axis = Vec<Option<String>>;

/// Every way to take one choice from each axis, the last axis changing fastest.
pub(crate) fn combinations(axes: &[Axis]) -> Vec<KeywordSet> {
    axes.iter().fold(vec![KeywordSet::default()], |sets, axis| {
        let extend = |set: &KeywordSet, choice: &Option<String>| {
            set.iter().chain(choice.as_deref()).collect::<KeywordSet>()
        };
        sets.iter().flat_map(|set| axis.iter().map(move |choice| extend(set, choice))).collect()
    })
}
