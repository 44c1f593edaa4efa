//! The fields of the nodes that draw.

use quadrille_draw::{Blend, BlendFactor, ColorMask, Compare, Stencil, StencilOp};
use quadrille_scene::Node;
use serde::Deserialize;

use super::values::{Hex, Optionally, Whole, names};
use crate::json::Either;

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct PaintFields {
    color: Option<Hex>,
    blend: Option<Either<BlendName, BlendFields>>,
    color_mask: Option<Channels>,
    alpha_clip: Option<bool>,
    stencil: Option<StencilFields>,
}

/// Those of them that a group has if it is a layer.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct LayerFields {
    blend: Option<Either<BlendName, BlendFields>>,
}

impl LayerFields {
    pub(super) fn has_blend(&self) -> bool {
        self.blend.is_some()
    }
}

impl From<LayerFields> for PaintFields {
    fn from(LayerFields { blend }: LayerFields) -> Self {
        Self { blend, ..Self::default() }
    }
}

impl PaintFields {
    pub(super) fn apply(self, node: Node) -> Node {
        let blend = self.blend.map(|blend| match blend {
            Either::Short(name) => name.into(),
            Either::Long(BlendFields { src, dst }) => Blend::new(src.into(), dst.into()),
        });
        node.with(self.color, |node, color| node.with_color(color.0))
            .with(blend, Node::with_blend)
            .with(self.color_mask, |node, channels| node.with_color_mask(channels.0))
            .with(self.alpha_clip, Node::with_alpha_clip)
            .with(self.stencil.map(Stencil::from), Node::with_stencil)
    }
}

names!(BlendName for Blend {
    Normal = NORMAL, None = NONE, Add = ADD, Multiply = MULTIPLY, Screen = SCREEN, Erase = ERASE,
    Mask = MASK, Below = BELOW, Off = OFF, Premultiplied = PREMULTIPLIED,
});

names!(FactorName for BlendFactor {
    Zero, One, SrcColor, OneMinusSrcColor, DstColor, OneMinusDstColor, SrcAlpha, OneMinusSrcAlpha,
    DstAlpha, OneMinusDstAlpha, SrcAlphaSaturate,
});

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct BlendFields {
    src: FactorName,
    dst: FactorName,
}

/// Any of the letters `rgba`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(try_from = "String")]
struct Channels(#[cfg_attr(test, schemars(with = "String"))] ColorMask);

impl TryFrom<String> for Channels {
    type Error = String;

    fn try_from(letters: String) -> Result<Self, String> {
        let add = |mask: ColorMask, letter: char| match letter.to_ascii_lowercase() {
            'r' => Ok(mask | ColorMask::R),
            'g' => Ok(mask | ColorMask::G),
            'b' => Ok(mask | ColorMask::B),
            'a' => Ok(mask | ColorMask::A),
            _ => Err(format!("{letter:?} is not a channel: write any of the letters rgba")),
        };
        letters.chars().try_fold(ColorMask::NONE, add).map(Self)
    }
}

names!(CompareName for Compare { Never, Less, Equal, LessEqual, Greater, NotEqual, GreaterEqual, Always });

names!(OperationName for StencilOp {
    Keep, Zero, Replace, IncrementClamp, DecrementClamp, Invert, IncrementWrap, DecrementWrap,
});

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct StencilFields {
    r#ref: Option<Whole<0, 255>>,
    compare: Option<CompareName>,
    pass: Option<OperationName>,
    fail: Option<OperationName>,
    read_mask: Option<Whole<0, 255>>,
    write_mask: Option<Whole<0, 255>>,
}

impl From<StencilFields> for Stencil {
    fn from(fields: StencilFields) -> Self {
        let byte =
            |field: Option<Whole<0, 255>>, default| field.map_or(default, |byte| byte.0 as u8);
        Self::new(fields.compare.map_or(Compare::Always, Compare::from), byte(fields.r#ref, 0))
            .with(fields.pass.map(StencilOp::from), Self::on_pass)
            .with(fields.fail.map(StencilOp::from), Self::on_fail)
            .with_masks(byte(fields.read_mask, 255), byte(fields.write_mask, 255))
    }
}
