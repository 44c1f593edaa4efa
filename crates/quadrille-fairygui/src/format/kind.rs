//! The kinds of object.

use std::fmt;

/// What an object is, in the editor's terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the editor's own names")]
pub enum ObjectKind {
    Image,
    MovieClip,
    Swf,
    Graph,
    Loader,
    Group,
    Text,
    RichText,
    InputText,
    Component,
    List,
    Label,
    Button,
    ComboBox,
    ProgressBar,
    Slider,
    ScrollBar,
    Tree,
    Loader3d,
}

impl ObjectKind {
    /// In the order of their numbers in the format.
    const ALL: [(Self, &str); 19] = [
        (Self::Image, "image"),
        (Self::MovieClip, "movie clip"),
        (Self::Swf, "SWF"),
        (Self::Graph, "graph"),
        (Self::Loader, "loader"),
        (Self::Group, "group"),
        (Self::Text, "text"),
        (Self::RichText, "rich text"),
        (Self::InputText, "input text"),
        (Self::Component, "component"),
        (Self::List, "list"),
        (Self::Label, "label"),
        (Self::Button, "button"),
        (Self::ComboBox, "combo box"),
        (Self::ProgressBar, "progress bar"),
        (Self::Slider, "slider"),
        (Self::ScrollBar, "scroll bar"),
        (Self::Tree, "tree"),
        (Self::Loader3d, "3D loader"),
    ];

    pub(super) fn from_number(number: u8) -> Option<Self> {
        Self::ALL.get(usize::from(number)).map(|&(kind, _)| kind)
    }
}

impl fmt::Display for ObjectKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::ALL[*self as usize].1)
    }
}
