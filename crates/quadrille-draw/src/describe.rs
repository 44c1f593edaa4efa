//! A draw list in words.

use crate::{ClipMode, Draw, DrawList, Material};

impl DrawList {
    /// A line for each draw: its quads, texture and keywords, and why the next could not join it.
    /// Before them is a line for each pass that draws layers.
    ///
    /// ```text
    /// draw 0  quads 96  image "icons"  NOT_COMBINED COLOR_FILTER NOT_CLIPPED  split: texture
    /// draw 1  quads 240  text "main"  NOT_GRAYED SOFT_CLIPPED  end
    /// ```
    pub fn describe(&self) -> String {
        let line = |(index, draw): (usize, &Draw)| {
            let Material { texture, variant, .. } = draw.material;
            let subject = match texture.map(|id| (id, self.textures().get(id))) {
                None => "solid".to_owned(),
                Some((_, None)) => "removed texture".to_owned(),
                Some((id, Some(texture))) if texture.name().is_empty() => {
                    format!("{} {id:?}", variant.shader_name())
                }
                Some((_, Some(texture))) => {
                    format!("{} {:?}", variant.shader_name(), texture.name())
                }
            };
            let ending = match self.draws().get(index + 1) {
                Some(next) => format!("split: {}", differences(&draw.material, &next.material)),
                None => "end".to_owned(),
            };
            let custom = draw.material.custom.and_then(|id| self.custom_materials().get(id));
            let custom =
                custom.map(|custom| format!(" with {:?}", custom.shader())).unwrap_or_default();
            let quads = self.quad_refs(draw).count();
            format!("draw {index}  quads {quads}  {subject}{custom}  {variant}  {ending}\n")
        };
        let passes = self.layer_passes(0).into_iter().enumerate();
        let passes =
            passes.map(|(index, layers)| format!("pass {index}  layers {}\n", layers.len()));
        passes.chain(self.draws().iter().enumerate().map(line)).collect()
    }
}

fn differences(one: &Material, next: &Material) -> String {
    let textured = one.texture.is_some() && next.texture.is_some();
    let discards = |material: &Material| material.variant.clip == ClipMode::AlphaMask;
    let causes = [
        (
            "texture",
            (textured || one.custom.and(next.custom).is_some()) && one.texture != next.texture,
        ),
        ("shader", textured && one.variant.shader_name() != next.variant.shader_name()),
        ("clip texture", one.clip_texture.zip(next.clip_texture).is_some_and(|(a, b)| a != b)),
        ("custom material", one.custom != next.custom),
        ("blend mode", one.state.blend != next.state.blend),
        ("stencil", one.state.stencil != next.state.stencil),
        ("colour mask", one.state.color_mask != next.state.color_mask),
        ("discard", discards(one) != discards(next)),
    ];
    let found: Vec<_> = causes.iter().filter(|cause| cause.1).map(|cause| cause.0).collect();
    match one.merge(next) {
        Some(_) => "not merged".to_owned(),
        None if found.is_empty() => "keywords".to_owned(),
        None => found.join(", "),
    }
}
