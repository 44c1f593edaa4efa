//! A list's textures on the device: uploaded when first drawn, freed after they are removed.

use std::sync::LazyLock;

use ash::vk;
use quadrille_draw::{DrawList, Material, Shader, Texture, TextureId, Variant};
use rustc_hash::FxHashMap;

use crate::{
    descriptors::{Descriptor, DescriptorSet},
    error::Result,
    resources::Resources,
    texture::TextureCopy,
};

static PLACEHOLDER: LazyLock<Texture> = LazyLock::new(|| Texture::placeholder([1, 1]));

#[derive(Default)]
pub(crate) struct Textures {
    /// The placeholder's key is `None`. Solid draws bind it too, and ignore it.
    copies: FxHashMap<Option<TextureId>, TextureCopy>,
    imported: FxHashMap<TextureId, DescriptorSet>,
    removals_seen: u64,
}

/// What a draw binds.
pub(crate) struct TextureBinding {
    pub(crate) set: vk::DescriptorSet,
    /// The clip texture's, if the shader reads one.
    pub(crate) clip_set: Option<vk::DescriptorSet>,
    /// The material's shader, unless that would read a binding which the set lacks.
    pub(crate) shader: Shader,
    pub(crate) texel_size: [f32; 2],
    pub(crate) half_texel: [f32; 2],
    pub(crate) distance_range: f32,
}

impl Textures {
    /// Brings the material's texture up to date.
    pub(crate) fn sync(
        &mut self,
        list: &DrawList,
        material: &Material,
        shared: &mut Resources,
    ) -> Result<TextureBinding> {
        let found = material.texture.and_then(|id| list.textures().get(id));
        let (id, texture) = (found.and(material.texture), found.unwrap_or(&PLACEHOLDER));
        let imported = id.and_then(|id| self.imported.get(&id)).map(DescriptorSet::handle);
        let shader = match material.variant.shader {
            _ if imported.is_some() || id != material.texture => Shader::Image,
            Shader::CombinedImage if texture.alpha_texture().is_none() => Shader::Image,
            own => own,
        };
        let set = match imported {
            Some(set) => set,
            None => self.sync_copy(list, id, texture, shared)?,
        };
        let clip = Material::new(material.clip_texture, Variant::default(), material.state);
        let clip_set =
            material.variant.follows_clip_chain().then(|| self.sync(list, &clip, shared));
        let clip_set = clip_set.transpose()?.map(|clip| clip.set);
        let texel_size = texture.uv_size().recip().to_array();
        // What stands in for an imported image has that image's size only in its coordinates.
        let half_texel =
            imported.map_or(texture.half_texel(), |_| 0.5 / texture.uv_size()).to_array();
        Ok(TextureBinding {
            set,
            clip_set,
            shader,
            texel_size,
            half_texel,
            distance_range: texture.distance_range(),
        })
    }

    fn sync_copy(
        &mut self,
        list: &DrawList,
        id: Option<TextureId>,
        texture: &Texture,
        shared: &mut Resources,
    ) -> Result<vk::DescriptorSet> {
        let space = list.color_space();
        if let Some(copy) = self.copies.get_mut(&id).filter(|copy| copy.suits(texture, space)) {
            return copy.sync(texture, shared);
        }
        shared.discard(self.copies.remove(&id));
        let copy = TextureCopy::new(texture, space, shared)?;
        self.copies.entry(id).or_insert(copy).sync(texture, shared)
    }

    /// Makes `id` show an image of the host's.
    pub(crate) fn import(
        &mut self,
        id: TextureId,
        sampler: vk::Sampler,
        image: Descriptor,
        shared: &mut Resources,
    ) -> Result<()> {
        let (sampler, unused) = (Descriptor::Sampler(sampler), Descriptor::Unused);
        let set = shared.texture_sets.allocate(&[sampler, image, image, unused])?;
        shared.discard(self.imported.insert(id, set));
        Ok(())
    }

    pub(crate) fn release(&mut self, id: TextureId, shared: &mut Resources) {
        shared.discard(self.imported.remove(&id));
    }

    pub(crate) fn discard_removed(&mut self, list: &DrawList, shared: &mut Resources) {
        let removals = list.textures().removals();
        if std::mem::replace(&mut self.removals_seen, removals) != removals {
            let is_gone = |id: TextureId| list.textures().get(id).is_none();
            for (_, copy) in self.copies.extract_if(|id, _| id.is_some_and(is_gone)) {
                shared.discard(Some(copy));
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
