//! A game-UI renderer for your own Vulkan engine.

#[cfg(feature = "assets")]
pub use quadrille_assets as assets;
#[cfg(feature = "cpu")]
pub use quadrille_cpu as cpu;
pub use quadrille_draw as draw;
pub use quadrille_font as font;
pub use quadrille_mesh as mesh;
pub use quadrille_scene as scene;
#[cfg(feature = "shader")]
pub use quadrille_shader as shader;
pub use quadrille_text as text;
#[cfg(feature = "vulkan")]
pub use quadrille_vulkan as vulkan;
