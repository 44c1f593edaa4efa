//! A list's textures on the device: uploaded when first drawn, freed after they are removed.

use std::{collections::hash_map::Entry, sync::LazyLock};

use ash::vk;
use quadrille_draw::{
    Blend, ColorSpace, DrawList, Material, Shader, Texture, TextureId, Weighting,
};
use rustc_hash::FxHashMap;

use crate::{
    descriptors::{Descriptor, DescriptorSet},
    error::{Error, Result},
    render_target::RenderTarget,
    resources::Resources,
    texture::TextureCopy,
};

static PLACEHOLDER: LazyLock<Texture> = LazyLock::new(|| Texture::placeholder([1, 1]));

#[derive(Default)]
pub(crate) struct Textures {
    /// By texture, and by whether the copy is premultiplied. The placeholder's id is `None`. Solid
    /// draws bind it too, and ignore it.
    copies: FxHashMap<(Option<TextureId>, bool), TextureCopy>,
    /// Those to upload whether or not they are drawn.
    pub(crate) preloads: Vec<TextureId>,
    /// Those that were wanted, but whose texels were released.
    pub(crate) missing: Vec<TextureId>,
    imported: FxHashMap<TextureId, DescriptorSet>,
    render_targets: FxHashMap<TextureId, RenderTarget>,
    color_space: ColorSpace,
    removals_seen: u64,
}

/// What a draw binds.
#[derive(Clone, Copy)]
pub(crate) struct TextureBinding {
    pub(crate) set: vk::DescriptorSet,
    /// The clip texture's, if the shader reads one.
    pub(crate) clip_set: Option<vk::DescriptorSet>,
    /// The material's shader, unless that would read a binding which the set lacks.
    pub(crate) shader: Shader,
    pub(crate) weighting: Weighting,
    pub(crate) texel_size: [f32; 2],
    pub(crate) half_texel: [f32; 2],
    pub(crate) distance_range: f32,
}

impl TextureBinding {
    fn new(set: vk::DescriptorSet, texture: &Texture) -> Self {
        Self {
            set,
            clip_set: None,
            shader: Shader::Image,
            weighting: Weighting::None,
            texel_size: texture.uv_size().recip().to_array(),
            half_texel: texture.half_texel().to_array(),
            distance_range: texture.distance_range(),
        }
    }
}

impl Textures {
    /// Brings the material's textures up to date.
    pub(crate) fn sync(
        &mut self,
        list: &DrawList,
        material: &Material,
        shared: &mut Resources,
    ) -> Result<TextureBinding> {
        let mut binding = self.bind(list, material, shared)?;
        if material.variant.follows_clip_chain() {
            let mut clip = Material::default();
            clip.texture = material.clip_texture;
            // A clip reads an alpha texture itself, so it needs the copy that has not merged that.
            let texture = clip.texture.and_then(|id| list.textures().get(id));
            if texture.is_some_and(|texture| texture.alpha_texture().is_some()) {
                clip.state.blend = Blend::OFF;
            }
            binding.clip_set = Some(self.bind(list, &clip, shared)?.set);
        }
        Ok(binding)
    }

    /// Uploads the textures that were asked for, in the form that the default blend mode needs.
    pub(crate) fn sync_preloads(&mut self, list: &DrawList, shared: &mut Resources) -> Result<()> {
        let is_wanted =
            |&id: &TextureId| list.textures().get(id).is_some_and(|one| !one.texels().is_empty());
        self.preloads.retain(is_wanted);
        for index in 0..self.preloads.len() {
            let mut material = Material::default();
            material.texture = Some(self.preloads[index]);
            self.bind(list, &material, shared)?;
        }
        Ok(())
    }

    /// Whether a texture has copies, and frames up to `completed` have filled them all.
    pub(crate) fn holds(&self, id: TextureId, texture: &Texture, completed: u64) -> bool {
        let copies =
            || [false, true].into_iter().filter_map(|form| self.copies.get(&(Some(id), form)));
        let is_filled = |copy: &TextureCopy| {
            copy.current_since(texture).is_some_and(|frame| frame <= completed)
        };
        copies().next().is_some() && copies().all(is_filled)
    }

    fn bind(
        &mut self,
        list: &DrawList,
        material: &Material,
        shared: &mut Resources,
    ) -> Result<TextureBinding> {
        let own = material.texture.and_then(|id| Some((id, list.textures().get(id)?)));
        if let Some((id, texture)) = own {
            if let Some(set) = self.imported.get(&id) {
                // The placeholder of an imported image has one texel, and only its `uv_size` is the
                // image's.
                let half_texel = (0.5 / texture.uv_size()).to_array();
                return Ok(TextureBinding {
                    half_texel,
                    ..TextureBinding::new(set.handle(), texture)
                });
            }
            let weighting = texture.weighting(material.state.blend);
            if texture.is_render_target() {
                let set = self.render_target(list, id, shared)?.set();
                return Ok(TextureBinding { weighting, ..TextureBinding::new(set, texture) });
            }
            let is_premultiplied = weighting == Weighting::Premultiplied;
            let key = (Some(id), is_premultiplied);
            if let Some(set) =
                self.sync_copy(list, key, texture, material.variant.is_resampled(), shared)?
            {
                let shader = match material.variant.shader {
                    Shader::CombinedImage
                        if is_premultiplied || texture.alpha_texture().is_none() =>
                    {
                        Shader::Image
                    }
                    own => own,
                };
                return Ok(TextureBinding {
                    shader,
                    weighting,
                    ..TextureBinding::new(set, texture)
                });
            }
            if !self.missing.contains(&id) {
                self.missing.push(id);
            }
        }
        let set =
            self.sync_copy(list, (None, false), &PLACEHOLDER, false, shared)?.unwrap_or_default();
        let shader =
            if material.texture.is_none() { material.variant.shader } else { Shader::Image };
        Ok(TextureBinding { shader, ..TextureBinding::new(set, &PLACEHOLDER) })
    }

    /// Brings one copy up to date and returns its set, or none if it needs texels that were
    /// released.
    fn sync_copy(
        &mut self,
        list: &DrawList,
        key @ (_, is_premultiplied): (Option<TextureId>, bool),
        texture: &Texture,
        is_resampled: bool,
        shared: &mut Resources,
    ) -> Result<Option<vk::DescriptorSet>> {
        let space = list.color_space();
        let copy = self.copies.get_mut(&key).filter(|copy| copy.suits(texture, space));
        let is_current = copy.as_ref().is_some_and(|copy| copy.current_since(texture).is_some());
        let is_released = |texture: &Texture| texture.texels().is_empty();
        if !is_current && (is_released(texture) || texture.alpha_texture().is_some_and(is_released))
        {
            return Ok(None);
        }
        if let Some(copy) = copy {
            return copy.sync(texture, is_resampled, shared).map(Some);
        }
        shared.discard(self.copies.remove(&key));
        let copy = TextureCopy::new(texture, space, is_premultiplied, shared)?;
        self.copies.entry(key).or_insert(copy).sync(texture, is_resampled, shared).map(Some)
    }

    /// The image that holds the layers of a texture. A new one holds none yet.
    pub(crate) fn render_target(
        &mut self,
        list: &DrawList,
        id: TextureId,
        shared: &mut Resources,
    ) -> Result<&mut RenderTarget> {
        Ok(match self.render_targets.entry(id) {
            Entry::Occupied(kept) => kept.into_mut(),
            Entry::Vacant(vacant) => {
                let size = list.textures().get(id).ok_or(Error::RemovedTexture)?.size();
                vacant.insert(RenderTarget::new(size, list.color_space(), shared)?)
            }
        })
    }

    /// Says that no render target holds anything that is still needed.
    pub(crate) fn discard_layers(&mut self) {
        self.render_targets.values_mut().for_each(|target| target.is_in_use = false);
    }

    /// Frees the render targets if they are for another colour space. Returns whether they were.
    pub(crate) fn set_color_space(&mut self, space: ColorSpace, shared: &mut Resources) -> bool {
        let is_new = std::mem::replace(&mut self.color_space, space) != space;
        if is_new {
            self.render_targets.drain().for_each(|(_, target)| shared.discard(Some(target)));
        }
        is_new
    }

    /// Makes `id` show an image of the host's.
    pub(crate) fn import(
        &mut self,
        id: TextureId,
        sampler: vk::Sampler,
        image: Descriptor,
        shared: &mut Resources,
    ) -> Result<()> {
        let descriptors = [Descriptor::Sampler(sampler), image, image, Descriptor::Unused];
        let set = shared.texture_sets.allocate(&descriptors)?;
        shared.discard(self.imported.insert(id, set));
        Ok(())
    }

    pub(crate) fn release(&mut self, id: TextureId, shared: &mut Resources) {
        shared.discard(self.imported.remove(&id));
    }

    /// Frees the copies of removed textures. It is called before the draws are bound anew.
    pub(crate) fn begin(&mut self, list: &DrawList, shared: &mut Resources) {
        self.missing.clear();
        let removals = list.textures().removals();
        if std::mem::replace(&mut self.removals_seen, removals) != removals {
            let is_gone = |id: TextureId| list.textures().get(id).is_none();
            for (_, copy) in self.copies.extract_if(|(id, _), _| id.is_some_and(is_gone)) {
                shared.discard(Some(copy));
            }
            for (_, target) in self.render_targets.extract_if(|&id, _| is_gone(id)) {
                shared.discard(Some(target));
            }
            for (_, set) in self.imported.extract_if(|&id, _| is_gone(id)) {
                shared.discard(Some(set));
            }
        }
    }

    pub(crate) fn forget_uploads_since(&mut self, frame: u64) {
        self.copies.values_mut().for_each(|copy| copy.forget_uploads_since(frame));
    }
}
