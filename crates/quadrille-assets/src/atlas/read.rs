//! Adds the pictures of an atlas to a scene, and names its sprites.

use quadrille_draw::{Rect, Sampling, TextureId, glam::Vec2};
use quadrille_scene::Scene;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{
    Atlas, Sequence,
    aseprite::{self, Slice, Tag},
    frame::{FrameFields, Number, Size},
    open::{FileFields, OpenAtlas},
    polygons::{self, Polygon},
};
use crate::{
    AssetError, Budget, PictureFile,
    json::{Object, Source},
};

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct PictureFields<'a> {
    size: Option<Size>,
    scale: Option<Number>,
    #[serde(borrow)]
    frames: Option<&'a RawValue>,
    frame_tags: Option<Vec<Tag>>,
    slices: Option<Vec<Slice>>,
}

/// An entry of `frames`, and where it is in the file.
struct Frame<'a> {
    name: String,
    json: &'a str,
    fields: FrameFields,
    region: Rect,
    polygon: Option<Polygon>,
}

impl OpenAtlas {
    /// After an error, the scene is as it was.
    pub(crate) fn add_to(
        self,
        scene: &mut Scene,
        sampling: Sampling,
        budget: &mut Budget,
    ) -> Result<Atlas, AssetError> {
        let mut reader = Reader { scene, sampling, budget, atlas: Atlas::default() };
        let read = reader.read(self);
        let Reader { scene, atlas, .. } = reader;
        if read.is_err() {
            for &texture in &atlas.textures {
                _ = scene.remove_texture(texture);
            }
        }
        read.map(|()| atlas)
    }
}

struct Reader<'a> {
    scene: &'a mut Scene,
    sampling: Sampling,
    budget: &'a mut Budget,
    atlas: Atlas,
}

impl Reader<'_> {
    fn read(&mut self, open: OpenAtlas) -> Result<(), AssetError> {
        self.atlas.missing_sheets = open.missing;
        let (sheets, pictures): (Vec<_>, Vec<_>) = open.sheets.into_iter().unzip();
        let mut animations = Vec::new();
        for (source, pictures) in sheets.iter().map(|sheet| sheet.source()).zip(pictures) {
            let file = FileFields::read(source)?;
            for (json, picture) in file.pictures().into_iter().zip(pictures) {
                self.picture(source, json, picture, file.frames)?;
            }
            animations.extend(file.animations.map(|json| (source, json)));
        }
        // Last, since an animation may have frames on every sheet.
        animations.into_iter().try_for_each(|(source, json)| self.animations(source, json))
    }

    fn animations(&mut self, source: Source<'_>, json: &RawValue) -> Result<(), AssetError> {
        for field in Object::read(source, json.get())?.fields() {
            let frames: Vec<String> = source.parse_field(field)?;
            if let Some(missing) = frames.iter().find(|&name| self.atlas.entry(name).is_none()) {
                return Err(source.error(field.value, format_args!("`frames` has no `{missing}`")));
            }
            let sequence = Sequence { frames, swings: false, loops: None };
            self.atlas.sequences.entry(field.name.to_string()).or_insert(sequence);
        }
        Ok(())
    }

    fn picture<'a>(
        &mut self,
        source: Source<'a>,
        json: Option<&'a RawValue>,
        file: PictureFile,
        frames: Option<&'a RawValue>,
    ) -> Result<(), AssetError> {
        let mut object = json.map(|json| Object::read(source, json.get())).transpose()?;
        let fields: PictureFields<'a> =
            object.as_mut().map(Object::take).transpose()?.unwrap_or_default();
        let frames = fields
            .frames
            .or(frames)
            .ok_or_else(|| source.error(source.text, "an atlas needs `frames`"))?;
        // The frames count texels of the picture as it was packed, which may since have been resized.
        let packed_size = fields.size.map_or(file.size.map(|side| side as f32).into(), Vec2::from);
        let is_hash = frames.get().starts_with('{');
        let mut frames = read_frames(source, frames, packed_size)?;
        let texture =
            self.texture(source, file, packed_size, &mut frames).map_err(
                |cause| match &object {
                    Some(object) => object.error("image", cause),
                    None => source.error(source.text, cause),
                },
            )?;

        let density = fields.scale.as_ref().and_then(Number::positive).unwrap_or(1.0);
        let mut names = Vec::new();
        for Frame { name, json, fields, region, polygon } in frames {
            let entry =
                fields.entry(texture, polygon.map_or(region, |polygon| polygon.region), density);
            let entry =
                entry.map_err(|cause| source.error(json, format_args!("{name}: {cause}")))?;
            if self.atlas.entries.insert(name.clone(), entry).is_some() {
                return Err(source.error(json, format_args!("`{name}` is defined twice")));
            }
            names.push(name);
        }
        if is_hash {
            aseprite::restore_order(&mut names);
        }
        // Aseprite lets tags or slices share a name, and the first counts.
        let longest = names.iter().map(String::len).max().unwrap_or(0) + size_of::<String>();
        for tag in fields.frame_tags.into_iter().flatten() {
            self.budget.charge(source.path, (tag.frame_count(&names) * longest) as u64)?;
            let sequence = tag.sequence(&names);
            self.atlas.sequences.entry(tag.name).or_insert(sequence);
        }
        for slice in fields.slices.into_iter().flatten() {
            if let Some(entry) =
                slice.entry(|frame| self.atlas.entries.get(names.get(frame)?).copied())
            {
                self.atlas.entries.entry(slice.name).or_insert(entry);
            }
        }
        Ok(())
    }

    /// Adds the picture to the scene, with each polygon copied to a rectangle of its own.
    fn texture(
        &mut self,
        source: Source<'_>,
        file: PictureFile,
        packed_size: Vec2,
        frames: &mut [Frame<'_>],
    ) -> Result<TextureId, String> {
        let mut polygons =
            Vec::from_iter(frames.iter_mut().filter_map(|frame| frame.polygon.as_mut()));
        let texels_per_unit = (file.size[0] * file.size[1]) as f32 / packed_size.element_product();
        let area: f32 = polygons.iter().map(|polygon| polygon.area_visited()).sum();
        let charged = self.budget.charge(source.path, (4.0 * area * texels_per_unit) as u64);
        let texture =
            charged.and_then(|()| if polygons.is_empty() { file.load() } else { file.decode() });
        let mut texture = texture.map_err(|cause| cause.to_string())?.with_uv_size(packed_size);
        if !polygons.is_empty() {
            texture = polygons::copy_to_rectangles(&texture, &mut polygons)?;
        }
        let texture = self.scene.add_texture(texture.with_sampling(self.sampling));
        self.atlas.textures.push(texture);
        Ok(texture)
    }
}

/// The frames of a hash or an array, in the order of the file.
fn read_frames<'a>(
    source: Source<'a>,
    json: &'a RawValue,
    packed_size: Vec2,
) -> Result<Vec<Frame<'a>>, AssetError> {
    let entries: Vec<_> = if json.get().starts_with('[') {
        source
            .parse::<Vec<&RawValue>>(json.get())?
            .iter()
            .map(|frame| (None, frame.get()))
            .collect()
    } else {
        let named = Object::read(source, json.get())?;
        named.fields().iter().map(|field| (Some(field.name.to_string()), field.value)).collect()
    };
    let read = |(key, json): (Option<String>, &'a str)| {
        let mut fields: FrameFields = Object::read(source, json)?.take()?;
        let name = key
            .or(fields.filename.take())
            .ok_or_else(|| source.error(json, "missing field `filename`"))?;
        let fail = |cause: String| source.error(json, format_args!("{name}: {cause}"));
        let region = fields.region(packed_size).map_err(fail)?;
        let polygon = fields.polygon(region).map_err(fail)?;
        Ok(Frame { name, json, fields, region, polygon })
    };
    entries.into_iter().map(read).collect()
}
