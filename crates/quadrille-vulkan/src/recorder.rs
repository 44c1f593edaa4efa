//! Records the draws of a prepared list, setting only the state that changes between them.

use ash::vk;
use quadrille_draw::{ColorSpace, Draw, DrawList, View};

use crate::{
    Target,
    constants::{self, DrawConstants, OPTION_LINEAR, OPTION_PREMULTIPLY},
    error::{Result, within},
    tables::TableBinding,
    textures::TextureBinding,
};

const GRAPHICS: vk::PipelineBindPoint = vk::PipelineBindPoint::GRAPHICS;

pub(crate) struct Recorder<'a> {
    pub(crate) device: &'a ash::Device,
    pub(crate) cmd: vk::CommandBuffer,
    pub(crate) layout: vk::PipelineLayout,
    pub(crate) list: &'a DrawList,
    pub(crate) tables: TableBinding,
}

/// What the previous draw left bound.
#[derive(Default)]
struct Bound {
    pipeline: Option<vk::Pipeline>,
    texture: Option<vk::DescriptorSet>,
    clip_texture: Option<vk::DescriptorSet>,
    /// None also after a pipeline without a stencil test, which loses these values.
    stencil: Option<[u8; 3]>,
    constants: Option<DrawConstants>,
}

impl Recorder<'_> {
    /// Records each draw with its texture and pipeline, and returns how many draws and quads.
    ///
    /// # Safety
    /// `cmd` is recording, inside a pass that `target` describes and that holds the list's view.
    /// The bindings are those prepared for this frame.
    pub(crate) unsafe fn record(
        &self,
        target: &Target,
        textures: &[TextureBinding],
        pipelines: &[vk::Pipeline],
    ) -> (u32, u64) {
        let Self { device, cmd, layout, list, .. } = *self;
        let both_faces = vk::StencilFaceFlags::FRONT_AND_BACK;
        let projection = list.view().projection().to_cols_array();
        let (mut bound, mut draws, mut quads) = (Bound::default(), 0, 0);
        // SAFETY: the caller's contract is this call's.
        unsafe { self.set_shared_state(target) };
        for ((draw, texture), &pipeline) in list.draws().iter().zip(textures).zip(pipelines) {
            if draw.quads.is_empty() || draw.quads.end as usize > list.order().len() {
                continue;
            }
            let (first, count) = (draw.quads.start, draw.quads.end - draw.quads.start);
            let stencil = draw.material.state.stencil;
            let stencil = stencil.is_enabled().then_some([
                stencil.reference,
                stencil.read_mask,
                stencil.write_mask,
            ]);
            let constants = self.constants(projection, draw, texture);
            // SAFETY: the caller vouches for the handles. The index buffer covers the whole order,
            // and the shaders clamp every index that they read from a table.
            unsafe {
                if changes(&mut bound.pipeline, pipeline) {
                    device.cmd_bind_pipeline(cmd, GRAPHICS, pipeline);
                }
                if changes(&mut bound.texture, texture.set) {
                    device.cmd_bind_descriptor_sets(cmd, GRAPHICS, layout, 1, &[texture.set], &[]);
                }
                if let Some(set) = texture.clip_set
                    && changes(&mut bound.clip_texture, set)
                {
                    device.cmd_bind_descriptor_sets(cmd, GRAPHICS, layout, 2, &[set], &[]);
                }
                if std::mem::replace(&mut bound.stencil, stencil) != stencil
                    && let Some(stencil) = stencil
                {
                    let [reference, read_mask, write_mask] = stencil.map(u32::from);
                    device.cmd_set_stencil_reference(cmd, both_faces, reference);
                    device.cmd_set_stencil_compare_mask(cmd, both_faces, read_mask);
                    device.cmd_set_stencil_write_mask(cmd, both_faces, write_mask);
                }
                if changes(&mut bound.constants, constants) {
                    let bytes = bytemuck::bytes_of(&constants);
                    device.cmd_push_constants(cmd, layout, constants::STAGES, 0, bytes);
                }
                device.cmd_draw_indexed(cmd, 6 * count, 1, 6 * first, 0, 0);
            }
            (draws, quads) = (draws + 1, quads + u64::from(count));
        }
        (draws, quads)
    }

    /// # Safety
    /// As for [`Recorder::record`].
    unsafe fn set_shared_state(&self, target: &Target) {
        let Self { device, cmd, layout, list, tables } = *self;
        let ([x, y], [width, height]) = (list.view().origin(), list.view().extent());
        let offset = vk::Offset2D { x: x as i32, y: y as i32 };
        let scissor = vk::Rect2D { offset, extent: vk::Extent2D { width, height } };
        let [x, y, width, height] = [x, y, width, height].map(|pixels| pixels as f32);
        let viewport = vk::Viewport { x, y, width, height, min_depth: 0.0, max_depth: 1.0 };
        let [constant_bias, slope_bias] = target.depth_bias;
        // SAFETY: the caller vouches for the handles, and `check_view` passed.
        unsafe {
            device.cmd_set_viewport(cmd, 0, &[viewport]);
            device.cmd_set_scissor(cmd, 0, &[scissor]);
            if target.depth_test.is_some() {
                device.cmd_set_depth_bias(cmd, constant_bias, 0.0, slope_bias);
            }
            device.cmd_bind_index_buffer(cmd, tables.indices, 0, vk::IndexType::UINT32);
            device.cmd_bind_descriptor_sets(cmd, GRAPHICS, layout, 0, &[tables.set], &[]);
        }
    }

    fn constants(
        &self,
        projection: [f32; 16],
        draw: &Draw,
        texture: &TextureBinding,
    ) -> DrawConstants {
        let option = |bit: u32, is_on: bool| if is_on { bit } else { 0 };
        let custom = draw.material.custom.and_then(|id| self.list.custom_materials().get(id));
        DrawConstants {
            projection,
            texel_size: texture.texel_size,
            first_filter: self.tables.first_filter,
            options: option(OPTION_LINEAR, self.list.color_space() == ColorSpace::Linear)
                | option(OPTION_PREMULTIPLY, draw.material.state.blend.premultiplies()),
            distance_range: texture.distance_range,
            padding: 0,
            half_texel: texture.half_texel,
            parameters: custom.map_or([0.0; 8], |custom| bytemuck::cast(custom.parameters())),
        }
    }
}

pub(crate) fn check_view(view: &View, limits: &vk::PhysicalDeviceLimits) -> Result<()> {
    let mut sides = view.target_size().into_iter().zip(limits.max_viewport_dimensions);
    sides.try_for_each(|(side, limit)| within("maxViewportDimensions", limit, side.into()))
}

fn changes<T: PartialEq + Copy>(bound: &mut Option<T>, wanted: T) -> bool {
    bound.replace(wanted) != Some(wanted)
}
