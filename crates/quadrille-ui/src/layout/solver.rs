//! Lets `taffy` work on our boxes. Its own tree cannot be sent to another thread.

use quadrille_draw::{Insets, glam::Vec2};
use quadrille_scene::Scene;
use slotmap::{DefaultKey as Key, Key as _, KeyData, SlotMap};
use taffy::{
    AlignContent, AlignItems, AvailableSpace, Display, FlexDirection, FlexWrap, LayoutInput,
    LayoutOutput, NodeId, Size, Style,
    style_helpers::{FromLength, FromPercent, TaffyAuto, auto, flex, length, percent, span},
};

use super::{Alignment, Content, Flow, Given, Layout, LayoutBox, Length, clamp_length};

pub(super) struct Solver<'a> {
    boxes: &'a mut SlotMap<Key, LayoutBox>,
    scene: &'a Scene,
    root: (Key, Given),
    root_size: Vec2,
    depth: usize,
    /// Each flowing box that was placed, with its corner and its size.
    placed: Vec<(Key, Vec2, Vec2)>,
    work: u64,
}

impl<'a> Solver<'a> {
    pub(super) fn new(boxes: &'a mut SlotMap<Key, LayoutBox>, scene: &'a Scene) -> Self {
        let root = (Key::null(), [None; 2]);
        Self { boxes, scene, root, root_size: Vec2::ZERO, depth: 0, placed: Vec::new(), work: 0 }
    }

    /// Returns the root's size.
    pub(super) fn solve(&mut self, root: Key, given: Given, room: Option<Vec2>) -> Vec2 {
        self.root = (root, given);
        let [width, height] = [0, 1].map(|axis| {
            room.map(|room| room[axis].max(0.0))
                .or(given[axis])
                .map_or(AvailableSpace::MaxContent, AvailableSpace::Definite)
        });
        taffy::compute_root_layout(self, id(root), Size { width, height });
        self.root_size
    }

    pub(super) fn finish(self) -> (Vec<(Key, Vec2, Vec2)>, u64) {
        (self.placed, self.work)
    }

    fn style(&self, node: NodeId) -> Style {
        let one = &self.boxes[key(node)];
        let mut style = match (&one.layout, one.content) {
            (Some(layout), _) => style_of(layout),
            (None, Content::Label { own: [None, None], .. }) => Style::DEFAULT,
            (None, content) => {
                let own = content.measure(self.scene, one.node, None, None).map(clamp_length);
                Style {
                    size: Size { width: length(own.x), height: length(own.y) },
                    flex_shrink: 0.0,
                    ..Style::DEFAULT
                }
            }
        };
        if let (root, [width, height]) = self.root
            && root == key(node)
        {
            style.size.width = width.map_or(style.size.width, length);
            style.size.height = height.map_or(style.size.height, length);
        }
        style
    }

    /// A greatest width can make text wrap, so the height of such a box is found once its width is.
    fn compute(&mut self, node: NodeId, mut inputs: LayoutInput) -> LayoutOutput {
        let layout = self.boxes[key(node)].layout.as_ref();
        if inputs.known_dimensions.width.is_none()
            && layout.is_some_and(|layout| layout.max_width != Length::Auto)
        {
            let sizing = LayoutInput { run_mode: taffy::RunMode::ComputeSize, ..inputs };
            inputs.known_dimensions.width = Some(self.compute_once(node, sizing).size.width);
        }
        self.compute_once(node, inputs)
    }

    fn compute_once(&mut self, node: NodeId, inputs: LayoutInput) -> LayoutOutput {
        let one = &self.boxes[key(node)];
        self.work += 1;
        match one.layout.as_ref().map(|layout| &layout.flow) {
            // Moving nodes can nest flows deeper than setting their layouts could.
            _ if self.depth > Layout::MAX_DEPTH + 1 => LayoutOutput::HIDDEN,
            Some(Flow::Grid(_)) if !one.flowing.is_empty() => {
                taffy::compute_grid_layout(self, node, inputs)
            }
            Some(_) if !one.flowing.is_empty() => taffy::compute_flexbox_layout(self, node, inputs),
            _ => taffy::compute_leaf_layout(
                inputs,
                &self.style(node),
                |_, _| 0.0,
                |known, room| {
                    let room = match room.width {
                        AvailableSpace::MinContent => Some(0.0),
                        room => room.into_option(),
                    };
                    let size = one
                        .content
                        .measure(self.scene, one.node, known.width, room)
                        .map(clamp_length);
                    Size { width: size.x, height: size.y }
                },
            ),
        }
    }
}

fn id(key: Key) -> NodeId {
    key.data().as_ffi().into()
}

fn key(node: NodeId) -> Key {
    KeyData::from_ffi(node.into()).into()
}

fn style_of(layout: &Layout) -> Style {
    fn size<T: TaffyAuto + FromLength + FromPercent>(width: Length, height: Length) -> Size<T> {
        Size { width: dimension(width), height: dimension(height) }
    }
    let positive = |number: f32| clamp_length(number).max(0.0);
    let [columns, rows] = layout.span.map(|tracks| span(tracks.clamp(1, Layout::MAX_TRACKS)));
    let mut style = Style {
        size: size(layout.width, layout.height),
        min_size: size(layout.min_width, layout.min_height),
        max_size: size(layout.max_width, layout.max_height),
        aspect_ratio: layout
            .aspect_ratio
            .map(clamp_length)
            .filter(|&ratio| ratio > Layout::MAX_LENGTH.recip()),
        margin: sides(layout.margin),
        padding: sides(layout.padding.to_array().map(positive).into()),
        gap: Size { width: length(positive(layout.gap.x)), height: length(positive(layout.gap.y)) },
        flex_wrap: if layout.wrap { FlexWrap::Wrap } else { FlexWrap::NoWrap },
        flex_grow: positive(layout.grow),
        flex_shrink: positive(layout.shrink),
        align_items: items(layout.align),
        align_self: layout.align_self.map(items),
        grid_column: columns,
        grid_row: rows,
        ..Style::DEFAULT
    };
    if let Flow::Grid(columns) = &layout.flow {
        let track = |&track: &Length| match track {
            Length::Parts(parts) => flex(positive(parts)),
            other => dimension(other),
        };
        style.display = Display::Grid;
        style.grid_template_columns = columns.iter().map(track).collect();
        style.grid_template_rows = layout.rows.iter().map(track).collect();
        style.justify_items = items(layout.justify.unwrap_or(Alignment::Stretch));
    } else {
        style.flex_direction =
            if layout.flow == Flow::Row { FlexDirection::Row } else { FlexDirection::Column };
        style.align_content = AlignContent::START;
        style.justify_content = match layout.justify {
            None | Some(Alignment::Start) => AlignContent::START,
            Some(Alignment::Center) => AlignContent::CENTER,
            Some(Alignment::End) => AlignContent::END,
            Some(Alignment::Stretch) => AlignContent::SPACE_BETWEEN,
        };
    }
    style
}

fn dimension<T: TaffyAuto + FromLength + FromPercent>(wanted: Length) -> T {
    match wanted {
        Length::Auto | Length::Parts(_) => auto(),
        Length::Units(units) => length(clamp_length(units).max(0.0)),
        Length::Share(share) => percent(clamp_length(share).max(0.0)),
    }
}

fn sides<T: FromLength>(insets: Insets) -> taffy::Rect<T> {
    let [left, top, right, bottom] = insets.to_array().map(|side| length(clamp_length(side)));
    taffy::Rect { left, top, right, bottom }
}

fn items(alignment: Alignment) -> AlignItems {
    match alignment {
        Alignment::Start => AlignItems::START,
        Alignment::Center => AlignItems::CENTER,
        Alignment::End => AlignItems::END,
        Alignment::Stretch => AlignItems::STRETCH,
    }
}

impl taffy::TraversePartialTree for Solver<'_> {
    type ChildIter<'a>
        = std::iter::Map<std::iter::Copied<std::slice::Iter<'a, Key>>, fn(Key) -> NodeId>
    where
        Self: 'a;

    fn child_ids(&self, node: NodeId) -> Self::ChildIter<'_> {
        self.boxes[key(node)].flowing.iter().copied().map(id)
    }

    fn child_count(&self, node: NodeId) -> usize {
        self.boxes[key(node)].flowing.len()
    }

    fn get_child_id(&self, node: NodeId, index: usize) -> NodeId {
        id(self.boxes[key(node)].flowing[index])
    }
}

/// The associated types and the methods by which `taffy` asks for a style.
macro_rules! styles {
    ($($type:ident, $method:ident;)+) => {$(
        type $type<'a> = Style where Self: 'a;

        fn $method(&self, node: NodeId) -> Style {
            self.style(node)
        }
    )+};
}

impl taffy::LayoutPartialTree for Solver<'_> {
    type CustomIdent = String;

    styles! { CoreContainerStyle, get_core_container_style; }

    fn set_unrounded_layout(&mut self, node: NodeId, layout: &taffy::Layout) {
        let size = Vec2::new(layout.size.width, layout.size.height).map(clamp_length);
        if key(node) == self.root.0 {
            self.root_size = size;
        } else {
            self.placed.push((key(node), Vec2::new(layout.location.x, layout.location.y), size));
        }
    }

    fn compute_child_layout(&mut self, node: NodeId, inputs: LayoutInput) -> LayoutOutput {
        self.depth += 1;
        let output = taffy::compute_cached_layout(self, node, inputs, Self::compute);
        self.depth -= 1;
        output
    }
}

impl taffy::LayoutFlexboxContainer for Solver<'_> {
    styles! {
        FlexboxContainerStyle, get_flexbox_container_style;
        FlexboxItemStyle, get_flexbox_child_style;
    }
}

impl taffy::LayoutGridContainer for Solver<'_> {
    styles! {
        GridContainerStyle, get_grid_container_style;
        GridItemStyle, get_grid_child_style;
    }
}

/// Anchored boxes are roots, so `taffy` has none out of flow.
impl taffy::LayoutContainingBlock for Solver<'_> {
    styles! { OofItemStyle, get_oof_item_style; }

    fn clear_hoisted_children(&mut self, _: NodeId) {}

    fn add_hoisted_children(&mut self, _: NodeId, _: &[NodeId]) {}
}

impl taffy::CacheTree for Solver<'_> {
    fn cache_get(&self, node: NodeId, inputs: &LayoutInput) -> Option<LayoutOutput> {
        self.boxes[key(node)].cache.get(inputs)
    }

    fn cache_store(&mut self, node: NodeId, inputs: &LayoutInput, output: LayoutOutput) {
        self.boxes[key(node)].cache.store(inputs, output);
    }

    fn cache_clear(&mut self, node: NodeId) {
        self.boxes[key(node)].cache.clear();
    }
}
