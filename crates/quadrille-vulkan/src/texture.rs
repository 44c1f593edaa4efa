//! One texture on the device.

use ash::vk::{self, ImageViewType};
use quadrille_draw::{ColorSpace, TexelFormat, Texture, TextureRegion};

use crate::{
    barrier::Use,
    descriptors::{Descriptor, DescriptorSet},
    error::Result,
    gpu::Owned,
    memory::{Image, Shape},
    resources::Resources,
    uploads::staged_bytes,
};

pub(crate) struct TextureCopy {
    set: DescriptorSet,
    _views: Vec<Owned<vk::ImageView>>,
    main: Image,
    alpha: Option<Image>,
    format: vk::Format,
    pages: u32,
    /// The revision that the image holds, if it holds one.
    revision: Option<u64>,
    written_in: u64,
}

impl TextureCopy {
    /// Images that are still empty.
    #[cold]
    pub(crate) fn new(
        texture: &Texture,
        space: ColorSpace,
        shared: &mut Resources,
    ) -> Result<Self> {
        let image = |texture: &Texture| {
            use vk::ImageUsageFlags as Usage;
            let mut usage = Usage::SAMPLED | Usage::TRANSFER_DST;
            if texture.level_count() > 1 {
                usage |= Usage::TRANSFER_SRC;
            }
            let (shape, format) = (Shape::of(texture), format(texture, space));
            Image::new(&shared.gpu, "quadrille texture", shape, format, usage)
        };
        let (main, alpha) = (image(texture)?, texture.alpha_texture().map(image).transpose()?);

        let mut views = Vec::new();
        let mut describe = |image: &Image, kind| -> Result<Descriptor> {
            let view = image.view(kind, vk::ImageAspectFlags::COLOR)?;
            Ok(Descriptor::Image(**views.push_mut(view), Use::SAMPLED.layout))
        };
        let flat = describe(&main, ImageViewType::TYPE_2D)?;
        let set = shared.texture_sets.allocate(&[
            Descriptor::Sampler(shared.sampler(texture.sampling())),
            flat,
            alpha.as_ref().map_or(Ok(flat), |alpha| describe(alpha, ImageViewType::TYPE_2D))?,
            describe(&main, ImageViewType::TYPE_2D_ARRAY)?,
        ])?;
        let (format, pages) = (format(texture, space), texture.page_count());
        Ok(Self { set, _views: views, main, alpha, format, pages, revision: None, written_in: 0 })
    }

    /// Whether the image still has the same pages, and the format that the colour space calls for.
    pub(crate) fn suits(&self, texture: &Texture, space: ColorSpace) -> bool {
        (self.format, self.pages) == (format(texture, space), texture.page_count())
    }

    /// Brings the images up to date, and returns the set that binds them.
    pub(crate) fn sync(
        &mut self,
        texture: &Texture,
        shared: &mut Resources,
    ) -> Result<vk::DescriptorSet> {
        if self.revision == Some(texture.revision()) {
            return Ok(self.set.handle());
        }
        let (held, uploads) = (self.revision.take(), &mut shared.uploads);
        self.written_in = shared.frame;
        let updates = held.and_then(|revision| texture.updates_since(revision)).filter(|regions| {
            let bytes: u64 = regions.clone().map(|region| staged_bytes(texture, region)).sum();
            bytes < texture.texels().len() as u64
        });
        match updates {
            Some(regions) => uploads.write_texture(&self.main, Use::SAMPLED, texture, regions)?,
            None => uploads.write_texture(&self.main, Use::DISCARDED, texture, pages(texture))?,
        }
        if let (None, Some(image), Some(alpha)) = (held, &self.alpha, texture.alpha_texture()) {
            uploads.write_texture(image, Use::DISCARDED, alpha, pages(alpha))?;
        }
        self.revision = Some(texture.revision());
        Ok(self.set.handle())
    }

    /// Stops trusting what was uploaded in `frame` or later.
    pub(crate) fn forget_uploads_since(&mut self, frame: u64) {
        self.revision = self.revision.filter(|_| self.written_in < frame);
    }
}

fn format(texture: &Texture, space: ColorSpace) -> vk::Format {
    match (texture.format(), space) {
        (TexelFormat::Coverage, _) => vk::Format::R8_UNORM,
        (TexelFormat::Color, ColorSpace::Linear) => vk::Format::R8G8B8A8_SRGB,
        _ => vk::Format::R8G8B8A8_UNORM,
    }
}

fn pages(texture: &Texture) -> impl Iterator<Item = TextureRegion> + Clone {
    (0..texture.page_count()).map(|page| TextureRegion {
        page,
        origin: [0, 0],
        size: texture.size(),
    })
}
