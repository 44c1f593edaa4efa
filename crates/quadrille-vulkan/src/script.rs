//! The commands that draw a list, setting only the state that changes between its draws.
//!
//! Most frames change what is in the tables and nothing else, so a script is played many times.

use std::ops::Range;

use ash::vk;
use quadrille_draw::{DrawList, Material, View};

use crate::{
    Target,
    constants::{self, DrawConstants},
    tables::TableBinding,
    textures::TextureBinding,
};

#[derive(Default)]
pub(crate) struct Script {
    viewport: vk::Viewport,
    scissor: vk::Rect2D,
    depth_bias: Option<[f32; 2]>,
    calls: Vec<Call>,
    /// One for each call that `pushes`.
    constants: Vec<DrawConstants>,
    quads: u64,
}

/// A draw of one quad or more, with all that was chosen for it.
pub(crate) struct Step {
    pub(crate) material: Material,
    pub(crate) slots: Range<u32>,
    pub(crate) texture: TextureBinding,
    pub(crate) pipeline: vk::Pipeline,
    /// In place of the script's area.
    pub(crate) scissor: Option<vk::Rect2D>,
}

/// A draw, and what must be set before it.
struct Call {
    pipeline: Option<vk::Pipeline>,
    texture: Option<vk::DescriptorSet>,
    clip_texture: Option<vk::DescriptorSet>,
    /// The reference, the read mask and the write mask.
    stencil: Option<[u8; 3]>,
    scissor: Option<vk::Rect2D>,
    pushes: bool,
    first_quad: u32,
    quads: u32,
}

impl Script {
    /// Starts over with some draws of `list`, which cover no more than `area`.
    pub(crate) fn write(
        &mut self,
        list: &DrawList,
        view: View,
        area: vk::Rect2D,
        target: &Target,
        steps: impl IntoIterator<Item = Step>,
    ) {
        self.viewport = viewport_of(area_of(&view));
        self.scissor = area;
        self.depth_bias = target.depth_test.map(|_| target.depth_bias);
        self.calls.clear();
        self.constants.clear();
        self.quads = 0;
        if view.size().contains(&0) {
            return;
        }
        let projection = view.projection().to_cols_array();
        let mut bound_pipeline = None;
        let mut bound_stencil = None;
        let mut bound_texture = None;
        let mut bound_clip = None;
        let mut bound_scissor = Some(area);
        for Step { material, slots, texture, pipeline, scissor } in steps {
            let stencil = material.state.stencil;
            let values = [stencil.reference, stencil.read_mask, stencil.write_mask];
            if !stencil.is_enabled() {
                // Binding a pipeline whose stencil state is not dynamic invalidates these values.
                bound_stencil = None;
            }
            let constants = DrawConstants::new(projection, list, target, &material, &texture);
            let call = Call {
                pipeline: if_new(&mut bound_pipeline, Some(pipeline)),
                texture: if_new(&mut bound_texture, Some(texture.set)),
                clip_texture: if_new(&mut bound_clip, texture.clip_set),
                stencil: if_new(&mut bound_stencil, stencil.is_enabled().then_some(values)),
                pushes: self.constants.last() != Some(&constants),
                scissor: if_new(&mut bound_scissor, scissor.or(Some(area))),
                first_quad: slots.start,
                quads: slots.end - slots.start,
            };
            if call.pushes {
                self.constants.push(constants);
            }
            self.quads += u64::from(call.quads);
            self.calls.push(call);
        }
    }

    pub(crate) fn binds_clip_textures(&self) -> bool {
        self.calls.iter().any(|call| call.clip_texture.is_some())
    }

    /// Records the commands, and returns how many draws and quads they have.
    ///
    /// # Safety
    /// `cmd` is recording, inside the pass that the script was written for, which holds its view.
    /// The script and `tables` are for the list as it was prepared for this frame.
    #[inline]
    pub(crate) unsafe fn play(
        &self,
        device: &ash::Device,
        cmd: vk::CommandBuffer,
        layout: vk::PipelineLayout,
        tables: TableBinding,
    ) -> (u32, u64) {
        if self.calls.is_empty() {
            return (0, 0);
        }
        let graphics = vk::PipelineBindPoint::GRAPHICS;
        let faces = vk::StencilFaceFlags::FRONT_AND_BACK;
        let mut constants = self.constants.iter();
        // SAFETY: the caller vouches for the handles. The index buffer covers the longest draw,
        // and the shaders clamp every index that they read from a table.
        unsafe {
            device.cmd_set_viewport(cmd, 0, &[self.viewport]);
            device.cmd_set_scissor(cmd, 0, &[self.scissor]);
            if let Some([constant, slope]) = self.depth_bias {
                device.cmd_set_depth_bias(cmd, constant, 0.0, slope);
            }
            device.cmd_bind_index_buffer(cmd, tables.indices, 0, vk::IndexType::UINT32);
            for (index, call) in self.calls.iter().enumerate() {
                if let Some(pipeline) = call.pipeline {
                    device.cmd_bind_pipeline(cmd, graphics, pipeline);
                }
                if let Some(texture) = call.texture {
                    // The tables are bound with the first texture, in one command.
                    let first = u32::from(index > 0);
                    let sets = &[tables.set, texture][first as usize..];
                    device.cmd_bind_descriptor_sets(cmd, graphics, layout, first, sets, &[]);
                }
                if let Some(clip) = call.clip_texture {
                    device.cmd_bind_descriptor_sets(cmd, graphics, layout, 2, &[clip], &[]);
                }
                if let Some([reference, read_mask, write_mask]) = call.stencil {
                    device.cmd_set_stencil_reference(cmd, faces, reference.into());
                    device.cmd_set_stencil_compare_mask(cmd, faces, read_mask.into());
                    device.cmd_set_stencil_write_mask(cmd, faces, write_mask.into());
                }
                if let Some(scissor) = call.scissor {
                    device.cmd_set_scissor(cmd, 0, &[scissor]);
                }
                if call.pushes
                    && let Some(values) = constants.next()
                {
                    let bytes = bytemuck::bytes_of(values);
                    device.cmd_push_constants(cmd, layout, constants::STAGES, 0, bytes);
                }
                device.cmd_draw_indexed(cmd, 6 * call.quads, 1, 0, 4 * call.first_quad as i32, 0);
            }
        }
        (self.calls.len() as u32, self.quads)
    }
}

/// The pixels of a view.
pub(crate) fn area_of(view: &View) -> vk::Rect2D {
    let ([x, y], [width, height]) = (view.origin(), view.extent());
    vk::Rect2D {
        offset: vk::Offset2D { x: x as i32, y: y as i32 },
        extent: vk::Extent2D { width, height },
    }
}

pub(crate) fn viewport_of(vk::Rect2D { offset, extent }: vk::Rect2D) -> vk::Viewport {
    vk::Viewport {
        x: offset.x as f32,
        y: offset.y as f32,
        width: extent.width as f32,
        height: extent.height as f32,
        min_depth: 0.0,
        max_depth: 1.0,
    }
}

/// Returns `wanted` if it differs from what is bound, and notes it as bound.
fn if_new<T: PartialEq + Copy>(bound: &mut Option<T>, wanted: Option<T>) -> Option<T> {
    if wanted.is_none() || wanted == *bound {
        return None;
    }
    *bound = wanted;
    wanted
}
