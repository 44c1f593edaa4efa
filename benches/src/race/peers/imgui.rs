//! Dear ImGui: quads go straight into the background draw list, through the C API.

use anyhow::Result;
use dear_imgui_ash::{AshRenderer, AshRendererConfig};
use dear_imgui_rs::{
    Context, FontSource, ManagedTextureId, OwnedTextureData, TextureFormat, render::DrawVert, sys,
};
use quadrille::{
    glam::Vec2,
    text::{Face, OutlineFace},
};

use super::{Quad, Run, Script};
use crate::{
    Workload,
    art::{self, ATLAS_SIZE, ATLASES, FONT_FILE, FONT_SIZE},
    race::{Contender, Form, Frame, Host, Work},
    screen::{Screen, VIEW},
};

const WHITE: u32 = u32::MAX;
/// Its indices have 16 bits.
const QUADS_PER_RESERVE: usize = 16_000;

pub(super) struct ImGui {
    renderer: AshRenderer,
    context: Context,
    atlases: Vec<ManagedTextureId>,
    script: Script,
    work: Work,
}

impl ImGui {
    /// # Safety
    /// It is dropped before `host`.
    pub(super) unsafe fn new(host: &Host) -> Result<Self> {
        let mut context = Context::try_create()?;
        context.set_ini_filename(None::<&str>)?;
        context.io_mut().set_display_size(VIEW.size().map(|side| side as f32));
        context.io_mut().set_delta_time(1.0 / 60.0);
        // Its font size is the height of a line, not of the em.
        let metrics = OutlineFace::new(FONT_FILE, 0)?.metrics();
        let line = f32::from(FONT_SIZE) * (metrics.ascent + metrics.descent) / metrics.units;
        context.style_mut().set_font_size_base(line.round());
        // SAFETY: the file is a whole, valid font.
        context.font_atlas().add_font(&[unsafe { FontSource::ttf_data(FONT_FILE) }]);

        let mut atlases = Vec::new();
        for picture in (0..ATLASES).map(art::atlas) {
            let (format, texels) = (TextureFormat::RGBA32, picture.as_rgba());
            let texture = OwnedTextureData::from_pixels(format, ATLAS_SIZE, ATLAS_SIZE, texels)?;
            atlases.push(context.register_texture(texture));
        }
        let (device, pass) = (host.context().device().clone(), host.render_pass());
        let config =
            AshRendererConfig::with_render_pass(device, host.context().queue(), host.pool(), pass);
        // SAFETY: all handles are the host's, which the caller keeps alive.
        let renderer = unsafe {
            AshRenderer::with_gpu_allocator(host.context().allocator(), config, &mut context)
        }?;
        Ok(Self { renderer, context, atlases, script: Script::default(), work: Work::default() })
    }
}

impl Contender for ImGui {
    fn name(&self) -> &'static str {
        "Dear ImGui"
    }

    fn forms(&self, workload: Workload) -> &'static [Form] {
        super::forms(workload)
    }

    fn load(&mut self, _: Workload, screen: &Screen) -> Result<()> {
        self.script = Script::new(screen);
        Ok(())
    }

    fn record(&mut self, screen: &Screen, form: Form, frame: &mut Frame) -> Result<()> {
        let ui = self.context.frame();
        let mut atlases = [sys::ImTextureRef::default(); ATLASES];
        // SAFETY: the context is current and in a frame, which the textures and the list outlast.
        unsafe {
            for (raw, &atlas) in atlases.iter_mut().zip(&self.atlases) {
                *raw = ui.resolve_texture_ref_raw(atlas.into())?;
            }
            let list = sys::igGetBackgroundDrawList(sys::igGetMainViewport());
            paint(list, &atlases, screen, self.script.panes(form));
        }
        let pending = self.context.render(self.renderer.renderer_consumer()?);
        let (ready, _nothing_retires) = self.renderer.prepare_frame(pending)?;
        self.work = frame.untimed(|| {
            let data = ready.draw_data();
            let bytes = data.total_vtx_count() * size_of::<DrawVert>() + data.total_idx_count() * 2;
            let draws = data.draw_lists().map(|list| list.commands().count()).sum();
            Work { draws, bytes: bytes as u64 }
        });
        frame.begin_pass();
        // SAFETY: the command buffer is in the renderer's pass, and earlier frames have completed.
        Ok(unsafe { self.renderer.cmd_draw(frame.cmd, ready) }?)
    }

    fn work(&self) -> Work {
        self.work
    }
}

impl Drop for ImGui {
    fn drop(&mut self) {
        // It fails only with the device, whose frames will have said so.
        let _ = self.renderer.shutdown(&mut self.context);
    }
}

/// # Safety
/// `list` and `atlases` belong to the current context, which is in a frame.
unsafe fn paint(
    list: *mut sys::ImDrawList,
    atlases: &[sys::ImTextureRef],
    screen: &Screen,
    panes: &[Vec<Run>],
) {
    // SAFETY: the caller vouches for the list, each push has its pop, and strings give both ends.
    unsafe {
        for (atlas, quads) in super::crowd(screen, QUADS_PER_RESERVE) {
            add_quads(list, atlases[atlas], Vec2::ZERO, quads);
        }
        for (pane, runs) in screen.shown_panes().map(|index| (&screen.panes[index], &panes[index]))
        {
            if let Some(clip) = pane.clip {
                sys::ImDrawList_PushClipRect(list, point(clip.min), point(clip.max), false);
            }
            for run in runs {
                match run {
                    Run::Images { atlas, quads } => {
                        add_quads(list, atlases[*atlas], pane.origin, quads.iter().copied());
                    }
                    Run::Labels(labels) => {
                        for &(origin, string) in labels {
                            let text = screen.strings[string].as_bytes().as_ptr_range();
                            let (at, start, end) =
                                (point(pane.origin + origin), text.start.cast(), text.end.cast());
                            sys::ImDrawList_AddText_Vec2(list, at, WHITE, start, end);
                        }
                    }
                }
            }
            if pane.clip.is_some() {
                sys::ImDrawList_PopClipRect(list);
            }
        }
    }
}

/// # Safety
/// As for [`paint`], and there are at most [`QUADS_PER_RESERVE`] quads.
#[inline]
unsafe fn add_quads(
    list: *mut sys::ImDrawList,
    texture: sys::ImTextureRef,
    origin: Vec2,
    quads: impl ExactSizeIterator<Item = Quad>,
) {
    // SAFETY: exactly the quads that are reserved are written.
    unsafe {
        sys::ImDrawList_PushTexture(list, texture);
        sys::ImDrawList_PrimReserve(list, 6 * quads.len() as i32, 4 * quads.len() as i32);
        for Quad { rect, uv } in quads {
            let [min, max] = [rect.min, rect.max].map(|corner| point(origin + corner));
            sys::ImDrawList_PrimRectUV(list, min, max, point(uv.min), point(uv.max), WHITE);
        }
        sys::ImDrawList_PopTexture(list);
    }
}

#[inline]
fn point(Vec2 { x, y }: Vec2) -> sys::ImVec2 {
    sys::ImVec2 { x, y }
}
