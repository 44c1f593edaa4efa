//! What a renderer has done.

/// Counts from [`Renderer::statistics`](crate::Renderer::statistics).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// Draw calls recorded for the latest frame.
    pub draws: u32,
    /// The quads in them, with the blank ones that keep room for changes.
    pub quad_slots: u64,
    /// Passes that `prepare` recorded for the latest frame, to draw layers.
    pub layer_passes: u32,
    /// Draw calls in those.
    pub layer_draws: u32,
    /// Bytes of tables and textures uploaded for the latest frame.
    pub bytes_uploaded: u64,
    /// The pipelines that exist.
    pub pipelines: usize,
    /// How often, since the renderer was made, a pipeline was looked up and already existed. A
    /// frame whose draws have the materials of the previous one looks nothing up.
    pub pipeline_hits: u64,
    /// How often one had to be built.
    pub pipeline_misses: u64,
}
