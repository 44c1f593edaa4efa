//! egui: meshes are filled directly and reused, and a galley is kept while its string is.

use anyhow::Result;
use ash::vk;
use egui::{
    ClippedPrimitive, Color32, ColorImage, Context, FontData, FontDefinitions, FontFamily, FontId,
    Mesh, Pos2, RawInput, TextureHandle, TextureId, TextureOptions,
    epaint::{Primitive, TessellationOptions, Tessellator, TextShape, Vertex},
};
use egui_ash_renderer::{Options, RenderMode, Renderer, allocator::GpuAllocator};
use quadrille::{Color, Rect, glam::Vec2};

use super::{Quad, Run, Script};
use crate::{
    Workload,
    art::{self, ATLAS_SIZE, ATLASES, FONT_FILE, FONT_SIZE},
    race::{Contender, Form, Frame, Host, Work},
    screen::{Screen, VIEW},
};

const FONT_TEXTURE: TextureId = TextureId::Managed(0);

pub(super) struct Egui {
    renderer: Renderer<GpuAllocator>,
    queue: vk::Queue,
    pool: vk::CommandPool,
    context: Context,
    atlases: [TextureHandle; ATLASES],
    script: Script,
    labels: Vec<TextShape>,
    /// One set for each form, so that every mesh keeps the size it needs.
    meshes: [Meshes; 2],
    latest_form: Form,
}

impl Egui {
    /// # Safety
    /// It is dropped before `host`.
    pub(super) unsafe fn new(host: &Host) -> Result<Self> {
        let mut fonts = FontDefinitions::empty();
        fonts.font_data.insert("text".into(), FontData::from_static(FONT_FILE).into());
        fonts.families.insert(FontFamily::Proportional, vec!["text".into()]);
        let context = Context::default();
        context.set_fonts(fonts);
        let atlases = std::array::from_fn(|index| {
            let texels = art::atlas(index).pixels().iter().copied().map(encode).collect();
            let image = ColorImage::new([ATLAS_SIZE as usize; 2], texels);
            context.load_texture("atlas", image, TextureOptions::LINEAR)
        });
        let (device, mode) =
            (host.context().device().clone(), RenderMode::RenderPass(host.render_pass()));
        // On this UNORM target, that is the path which converts no colour in the fragment shader.
        let options = Options { srgb_framebuffer: true, ..Options::default() };
        // SAFETY: the caller drops the renderer, which holds it, before the host.
        let allocator = unsafe { host.context().allocator() };
        Ok(Self {
            renderer: Renderer::with_gpu_allocator(allocator, device, mode, options)?,
            queue: host.context().queue(),
            pool: host.pool(),
            context,
            atlases,
            script: Script::default(),
            labels: Vec::new(),
            meshes: Default::default(),
            latest_form: Form::Natural,
        })
    }

    /// Lays out the strings that have changed, and returns a tessellator for the font's atlas.
    fn lay_out(&mut self, screen: &Screen) -> Tessellator {
        self.context.fonts_mut(|fonts| {
            let mut shape = |text: &String| {
                let font = FontId::proportional(FONT_SIZE.into());
                let galley = fonts.layout_no_wrap(text.clone(), font, Color32::WHITE);
                TextShape::new(Pos2::ZERO, galley, Color32::WHITE)
            };
            if self.labels.is_empty() {
                self.labels.extend(screen.strings.iter().map(&mut shape));
            }
            for index in screen.changed_strings.clone() {
                self.labels[index] = shape(&screen.strings[index]);
            }
            Tessellator::new(1.0, TessellationOptions::default(), fonts.font_image_size(), vec![])
        })
    }

    fn paint(&mut self, screen: &Screen, form: Form) {
        let mut tessellator = self.lay_out(screen);
        let (meshes, whole) = (&mut self.meshes[form as usize], rect(VIEW.bounds()));
        meshes.used = 0;
        meshes.latest = None;
        for (atlas, quads) in super::crowd(screen, usize::MAX) {
            add_quads(meshes.next(whole, self.atlases[atlas].id()), Vec2::ZERO, quads);
        }
        for index in screen.shown_panes() {
            let (pane, runs) = (&screen.panes[index], &self.script.panes(form)[index]);
            let clip = pane.clip.map_or(whole, rect);
            tessellator.set_clip_rect(clip);
            for run in runs {
                match run {
                    Run::Images { atlas, quads } => {
                        let mesh = meshes.next(clip, self.atlases[*atlas].id());
                        add_quads(mesh, pane.origin, quads.iter().copied());
                    }
                    Run::Labels(labels) => {
                        let mesh = meshes.next(clip, FONT_TEXTURE);
                        for &(origin, string) in labels {
                            self.labels[string].pos = point(pane.origin + origin);
                            tessellator.tessellate_text(&self.labels[string], mesh);
                        }
                    }
                }
            }
        }
    }
}

impl Contender for Egui {
    fn name(&self) -> &'static str {
        "egui"
    }

    fn forms(&self, workload: Workload) -> &'static [Form] {
        super::forms(workload)
    }

    fn load(&mut self, _: Workload, screen: &Screen) -> Result<()> {
        (self.script, self.labels) = (Script::new(screen), Vec::new());
        Ok(())
    }

    fn record(&mut self, screen: &Screen, form: Form, frame: &mut Frame) -> Result<()> {
        let screen_rect = Some(rect(VIEW.bounds()));
        self.context.begin_pass(RawInput { screen_rect, ..RawInput::default() });
        self.paint(screen, form);
        let mut textures = self.context.end_pass().textures_delta;
        for (id, deltas) in textures.set.drain() {
            for delta in &deltas {
                self.renderer.set_texture(self.queue, self.pool, id, delta)?;
            }
        }
        self.latest_form = form;
        frame.begin_pass();
        let ([width, height], meshes) = (VIEW.size(), self.meshes[form as usize].in_use());
        Ok(self.renderer.cmd_draw(frame.cmd, vk::Extent2D { width, height }, 1.0, meshes)?)
    }

    fn work(&self) -> Work {
        let meshes = self.meshes[self.latest_form as usize].in_use();
        let bytes = |clipped: &ClippedPrimitive| match &clipped.primitive {
            Primitive::Mesh(mesh) => {
                size_of_val::<[Vertex]>(&mesh.vertices) + 4 * mesh.indices.len()
            }
            Primitive::Callback(_) => 0,
        };
        Work { draws: meshes.len(), bytes: meshes.iter().map(bytes).sum::<usize>() as u64 }
    }
}

#[derive(Default)]
struct Meshes {
    all: Vec<ClippedPrimitive>,
    used: usize,
    latest: Option<(egui::Rect, TextureId)>,
}

impl Meshes {
    /// The latest mesh if it has this clip and texture, or else an empty one.
    fn next(&mut self, clip_rect: egui::Rect, texture: TextureId) -> &mut Mesh {
        let goes_on = self.latest.replace((clip_rect, texture)) == Some((clip_rect, texture));
        if !goes_on && self.used == self.all.len() {
            self.all
                .push(ClippedPrimitive { clip_rect, primitive: Primitive::Mesh(Mesh::default()) });
        }
        self.used += usize::from(!goes_on);
        let clipped = &mut self.all[self.used - 1];
        clipped.clip_rect = clip_rect;
        let Primitive::Mesh(mesh) = &mut clipped.primitive else { unreachable!("all are meshes") };
        if !goes_on {
            // `Mesh::clear` would give up the memory of the vertices.
            mesh.vertices.clear();
            mesh.indices.clear();
            mesh.texture_id = texture;
        }
        mesh
    }

    fn in_use(&self) -> &[ClippedPrimitive] {
        &self.all[..self.used]
    }
}

/// Its sampler decodes sRGB, so a texel is encoded once more to come out as the others' do.
fn encode(texel: Color) -> Color32 {
    let straight = texel.to_vec4();
    let [r, g, b, _] =
        (straight * straight.w).to_array().map(egui::ecolor::gamma_u8_from_linear_f32);
    Color32::from_rgba_premultiplied(r, g, b, texel.a)
}

#[inline]
fn add_quads(mesh: &mut Mesh, origin: Vec2, quads: impl Iterator<Item = Quad>) {
    for quad in quads {
        mesh.add_rect_with_uv(rect(quad.rect.translated(origin)), rect(quad.uv), Color32::WHITE);
    }
}

#[inline]
fn point(Vec2 { x, y }: Vec2) -> Pos2 {
    Pos2 { x, y }
}

#[inline]
fn rect(Rect { min, max }: Rect) -> egui::Rect {
    egui::Rect { min: point(min), max: point(max) }
}
