//! One texture on the device.

use ash::vk::{self, FormatFeatureFlags as Features, ImageUsageFlags as Usage, ImageViewType};
use quadrille_draw::{ColorSpace, Sampling, TexelFormat, Texture};

use crate::{
    barrier::Use,
    descriptors::{Descriptor, DescriptorSet},
    error::Result,
    gpu::Owned,
    memory::{Image, Shape},
    resources::Resources,
    texels::Texels,
    uploads::Destination,
};

pub(crate) struct TextureCopy {
    /// For draws that read only the largest mip level.
    set: DescriptorSet,
    /// For draws that read every level, if there is more than one.
    set_of_levels: Option<DescriptorSet>,
    _views: Vec<Owned<vk::ImageView>>,
    main: Image,
    alpha: Option<Image>,
    space: ColorSpace,
    is_premultiplied: bool,
    pages: u32,
    /// The revision that the image holds, if it holds one.
    revision: Option<u64>,
    written_in: u64,
    /// The frame that made the smaller levels of that revision. Most textures never need them.
    levels_made_in: Option<u64>,
}

impl TextureCopy {
    /// Images that are still empty.
    #[cold]
    pub(crate) fn new(
        texture: &Texture,
        space: ColorSpace,
        is_premultiplied: bool,
        shared: &mut Resources,
    ) -> Result<Self> {
        let name = format!("quadrille texture {}", texture.name());
        let image = |texture: &Texture| {
            let shape = Shape::of(texture);
            let format = format(texture, space);
            if texture.block_format().is_some() {
                shared.gpu.require(
                    format,
                    Features::SAMPLED_IMAGE_FILTER_LINEAR | Features::TRANSFER_DST,
                )?;
            }
            let source = if makes_levels(texture) { Usage::TRANSFER_SRC } else { Usage::empty() };
            Image::new(
                &shared.gpu,
                &name,
                shape,
                format,
                Usage::SAMPLED | Usage::TRANSFER_DST | source,
            )
        };
        let main = image(texture)?;
        // Premultiplying merges the alpha texture into the main one.
        let alpha = texture.alpha_texture().filter(|_| !is_premultiplied).map(image).transpose()?;

        let mut views = Vec::new();
        let mut set_of = |levels: u32| {
            let mut describe = |image: &Image, kind| -> Result<Descriptor> {
                let view = image.view_of_levels(kind, vk::ImageAspectFlags::COLOR, levels)?;
                Ok(Descriptor::Image(**views.push_mut(view), Use::TEXTURE.layout))
            };
            let flat = describe(&main, ImageViewType::TYPE_2D)?;
            let descriptors = [
                Descriptor::Sampler(shared.sampler(texture.sampling())),
                flat,
                alpha.as_ref().map_or(Ok(flat), |alpha| describe(alpha, ImageViewType::TYPE_2D))?,
                describe(&main, ImageViewType::TYPE_2D_ARRAY)?,
            ];
            shared.texture_sets.allocate(&descriptors)
        };
        let set = set_of(1)?;
        let set_of_levels =
            if texture.level_count() > 1 { Some(set_of(vk::REMAINING_MIP_LEVELS)?) } else { None };
        Ok(Self {
            set,
            set_of_levels,
            _views: views,
            main,
            alpha,
            space,
            is_premultiplied,
            pages: texture.page_count(),
            revision: None,
            written_in: 0,
            levels_made_in: None,
        })
    }

    /// Whether the image still has the same pages, and the format that the colour space calls for.
    pub(crate) fn suits(&self, texture: &Texture, space: ColorSpace) -> bool {
        self.pages == texture.page_count() && format(texture, self.space) == format(texture, space)
    }

    /// The frame that uploaded the texture as it is now, if one has.
    pub(crate) fn current_since(&self, texture: &Texture) -> Option<u64> {
        (self.revision == Some(texture.revision())).then_some(self.written_in)
    }

    /// Brings the images up to date, and returns the set that binds them. The texture has its
    /// texels, or else the images are current.
    pub(crate) fn sync(
        &mut self,
        texture: &Texture,
        is_resampled: bool,
        shared: &mut Resources,
    ) -> Result<vk::DescriptorSet> {
        if self.current_since(texture).is_none() {
            self.upload(texture, shared)?;
        }
        let reads_levels = is_resampled || texture.sampling() == Sampling::Mipmapped;
        let Some(set) = self.set_of_levels.as_ref().filter(|_| reads_levels) else {
            return Ok(self.set.handle());
        };
        if self.levels_made_in.is_none() {
            self.levels_made_in = Some(shared.frame);
            let images = [(&self.main, texture)]
                .into_iter()
                .chain(self.alpha.iter().zip(texture.alpha_texture()));
            for (image, own) in images.filter(|(_, own)| makes_levels(own)) {
                shared.uploads.make_mipmaps(image.handle(), Shape::of(own));
            }
        }
        Ok(set.handle())
    }

    fn upload(&mut self, texture: &Texture, shared: &mut Resources) -> Result<()> {
        let held = self.revision.take();
        self.written_in = shared.frame;
        self.levels_made_in = None;
        let uploads = &mut shared.uploads;
        let to = |image: &Image, before| Destination {
            image: image.handle(),
            before,
            after: Use::TEXTURE,
        };
        let texels = Texels { texture, premultiplied: self.is_premultiplied.then_some(self.space) };
        if let Some(regions) = held.and_then(|revision| texels.changes_since(revision)) {
            texels.write(&regions, to(&self.main, Use::TEXTURE), uploads)?;
        } else {
            texels.write_all(to(&self.main, Use::TEXTURE.discarded()), uploads)?;
            if let Some((image, texture)) = self.alpha.as_ref().zip(texture.alpha_texture()) {
                let texels = Texels { texture, premultiplied: None };
                texels.write_all(to(image, Use::TEXTURE.discarded()), uploads)?;
            }
        }
        self.revision = Some(texture.revision());
        Ok(())
    }

    /// Stops trusting what was uploaded in `frame` or later.
    pub(crate) fn forget_uploads_since(&mut self, frame: u64) {
        if self.written_in >= frame {
            self.revision = None;
        }
        self.levels_made_in = self.levels_made_in.filter(|&made_in| made_in < frame);
    }
}

fn makes_levels(texture: &Texture) -> bool {
    texture.level_count() > 1 && texture.block_format().is_none()
}

fn format(texture: &Texture, space: ColorSpace) -> vk::Format {
    let is_srgb = (texture.format(), space) == (TexelFormat::Color, ColorSpace::Linear);
    match texture.block_format() {
        Some(blocks) => vk::Format::from_raw(blocks.to_vulkan(is_srgb) as i32),
        None if texture.format() == TexelFormat::Coverage => vk::Format::R8_UNORM,
        None if is_srgb => vk::Format::R8G8B8A8_SRGB,
        None => vk::Format::R8G8B8A8_UNORM,
    }
}
