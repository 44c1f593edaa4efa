//! Render state from the numbers in a Unity material, which are not Vulkan's.

use crate::{Blend, BlendFactor, ColorMask, Compare, RenderState, Stencil, StencilOp};

/// A number that names nothing in one of Unity's enums.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{value} is not a Unity {kind}: the values run from 0 to {last}")]
pub struct UnityError {
    kind: &'static str,
    value: u8,
    last: usize,
}

fn look_up<T: Copy>(kind: &'static str, table: &[T], value: u8) -> Result<T, UnityError> {
    table.get(usize::from(value)).copied().ok_or(UnityError { kind, value, last: table.len() - 1 })
}

impl Compare {
    /// From a `CompareFunction`. `Disabled` (0) passes always.
    pub fn from_unity(value: u8) -> Result<Self, UnityError> {
        use Compare::*;
        let table =
            [Always, Never, Less, Equal, LessEqual, Greater, NotEqual, GreaterEqual, Always];
        look_up("CompareFunction", &table, value)
    }
}

impl StencilOp {
    /// From Unity's `StencilOp`.
    pub fn from_unity(value: u8) -> Result<Self, UnityError> {
        use StencilOp::*;
        #[rustfmt::skip]
        let table = [
            Keep, Zero, Replace, IncrementClamp, DecrementClamp, Invert, IncrementWrap, DecrementWrap,
        ];
        look_up("StencilOp", &table, value)
    }
}

impl BlendFactor {
    /// From a `BlendMode`.
    pub fn from_unity(value: u8) -> Result<Self, UnityError> {
        use BlendFactor::*;
        #[rustfmt::skip]
        let table = [
            Zero, One, DstColor, SrcColor, OneMinusDstColor, SrcAlpha, OneMinusSrcColor, DstAlpha,
            OneMinusDstAlpha, SrcAlphaSaturate, OneMinusSrcAlpha,
        ];
        look_up("BlendMode", &table, value)
    }
}

impl ColorMask {
    /// From a `ColorWriteMask`, whose lowest bit is alpha.
    pub fn from_unity(value: u8) -> Result<Self, UnityError> {
        if value > 15 {
            return Err(UnityError { kind: "ColorWriteMask", value, last: 15 });
        }
        let channels = [(1, Self::A), (2, Self::B), (4, Self::G), (8, Self::R)];
        let written = channels.into_iter().filter(|(bit, _)| value & bit != 0);
        Ok(written.fold(Self::NONE, |mask, (_, channel)| mask | channel))
    }
}

/// The state properties of a FairyGUI material. The defaults are its shaders' own.
///
/// ```
/// # use quadrille_draw::{Compare, RenderState, UnityProperties};
/// let masked = UnityProperties { stencil_comp: 3, stencil: 1, ..Default::default() };
/// assert_eq!(RenderState::try_from(masked)?.stencil.front.compare, Compare::Equal);
/// # Ok::<(), quadrille_draw::UnityError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnityProperties {
    /// `_StencilComp`; 0 turns the stencil off.
    pub stencil_comp: u8,
    /// `_Stencil`, the reference.
    pub stencil: u8,
    /// `_StencilOp`, applied on passing.
    pub stencil_op: u8,
    /// `_StencilReadMask`.
    pub stencil_read_mask: u8,
    /// `_StencilWriteMask`.
    pub stencil_write_mask: u8,
    /// `_ColorMask`.
    pub color_mask: u8,
    /// `_BlendSrcFactor`.
    pub blend_src_factor: u8,
    /// `_BlendDstFactor`.
    pub blend_dst_factor: u8,
    /// `_ColorOption`; anything but 0 premultiplies.
    pub color_option: u8,
}

impl Default for UnityProperties {
    fn default() -> Self {
        Self {
            stencil_comp: 8,
            stencil: 0,
            stencil_op: 0,
            stencil_read_mask: 255,
            stencil_write_mask: 255,
            color_mask: 15,
            blend_src_factor: 5,
            blend_dst_factor: 10,
            color_option: 0,
        }
    }
}

impl TryFrom<UnityProperties> for RenderState {
    type Error = UnityError;

    fn try_from(unity: UnityProperties) -> Result<Self, UnityError> {
        let blend = Blend::new(
            BlendFactor::from_unity(unity.blend_src_factor)?,
            BlendFactor::from_unity(unity.blend_dst_factor)?,
        );
        let stencil = Stencil::new(Compare::from_unity(unity.stencil_comp)?, unity.stencil)
            .on_pass(StencilOp::from_unity(unity.stencil_op)?)
            .with_masks(unity.stencil_read_mask, unity.stencil_write_mask);
        Ok(Self {
            blend: if unity.color_option == 0 { blend } else { blend.premultiplying() },
            stencil: if unity.stencil_comp == 0 { Stencil::OFF } else { stencil },
            color_mask: ColorMask::from_unity(unity.color_mask)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unitys_numbers_become_vulkans() {
        let factors: Vec<_> = (0..=10).map(|n| BlendFactor::from_unity(n).unwrap() as u8).collect();
        assert_eq!(factors, [0, 1, 4, 2, 5, 6, 3, 8, 9, 14, 7]);
        for n in 0..8 {
            assert_eq!(Compare::from_unity(n + 1).unwrap() as u8, n);
            assert_eq!(StencilOp::from_unity(n).unwrap() as u8, n);
        }
        for n in 0..16u8 {
            assert_eq!(ColorMask::from_unity(n).unwrap().bits(), n.reverse_bits() >> 4);
        }
    }

    #[test]
    fn fairyguis_materials_become_ours() {
        let plain = UnityProperties::default();
        assert_eq!(plain.try_into(), Ok(RenderState::default()));
        let disabled = UnityProperties { stencil_comp: 0, stencil_op: 2, ..plain };
        assert_eq!(disabled.try_into(), Ok(RenderState::default()));
        let multiply = UnityProperties { blend_src_factor: 2, color_option: 1, ..plain };
        assert_eq!(RenderState::try_from(multiply).unwrap().blend, Blend::MULTIPLY);
    }

    #[test]
    fn a_number_out_of_range_names_its_enum() {
        let error = BlendFactor::from_unity(11).unwrap_err().to_string();
        assert_eq!(error, "11 is not a Unity BlendMode: the values run from 0 to 10");
        assert!(Compare::from_unity(9).is_err() && ColorMask::from_unity(16).is_err());
    }
}
