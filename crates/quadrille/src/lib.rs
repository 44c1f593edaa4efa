//! A game-UI renderer for your own Vulkan engine.
//!
//! Build a [`Scene`] once, change what changes, and hand its [`DrawList`] to a backend each frame.
//!
//! ```
//! use quadrille::{Color, Node, NodeId, Scene, View};
//!
//! let mut scene = Scene::new();
//! let bar = Node::rect([200.0, 12.0]).with_position([16.0, 16.0]).with_color(Color::hex(0xd03030));
//! let health = scene.add(NodeId::ROOT, bar)?;
//!
//! // Each frame:
//! scene.set_size(health, [140.0, 12.0])?;
//! let list = scene.build(View::new(1280, 720))?;
//! assert_eq!(list.draws().len(), 1);
//! # Ok::<(), quadrille::SceneError>(())
//! ```
//!
//! The names that most programs need are at the top level. Each module is a crate that also works
//! alone; [`draw`] settles the units and axes.
//!
//! | Feature | Adds |
//! |---|---|
//! | `vulkan` (default) | `vulkan`: the renderer for your device, and a headless one |
//! | `assets` (default) | `Loader`: pictures, atlases, fonts and scene files |
//! | `shaping` | right-to-left text, joined Arabic and the words of Thai, in bitmap fonts |
//! | `outline-fonts` | that, and TTF and OTF fonts, shaped and rasterised at run time |
//! | `ui` | `ui`: pointers, focus, controls, text entry, scrolling, tweens and layout |
//! | `winit`, `gilrs` | that, and its input from those crates' events |
//! | `fairygui` | `ui`, and `fairygui`: packages from the FairyGUI Editor |
//! | `cpu` | `cpu`: a renderer that needs no driver |
//! | `shader` | `shader`: WGSL with keywords, and its compiler |
//! | `custom-shaders` | shaders of your own in the Vulkan renderer |
//! | `window` | a Vulkan renderer with its own swapchain, for tools |
//! | `bmfont` | drawing what the `bmfont` crate has laid out |

#[cfg(feature = "assets")]
pub use quadrille_assets::{self as assets, Loader};
pub use quadrille_batch as batch;
#[cfg(feature = "cpu")]
pub use quadrille_cpu as cpu;
pub use quadrille_draw::{
    self as draw, Blend, Color, ColorMatrix, DrawList, Insets, Picture, Rect, Texture, TextureId,
    View, glam,
};
#[cfg(feature = "fairygui")]
pub use quadrille_fairygui as fairygui;
pub use quadrille_font as font;
pub use quadrille_mesh as mesh;
pub use quadrille_scene::{
    self as scene, BackdropBlur, Background, Clip, DropShadow, Fill, FontId, Gradient, HitArea,
    Image, Label, MaskMode, Node, NodeId, Scene, SceneError, Shape, Side, Sprite, Stroke,
};
#[cfg(feature = "shader")]
pub use quadrille_shader as shader;
pub use quadrille_text::{self as text, Align, LayoutOptions, Markup, StyledText};
pub use quadrille_typeset as typeset;
#[cfg(feature = "ui")]
pub use quadrille_ui as ui;
#[cfg(feature = "vulkan")]
pub use quadrille_vulkan as vulkan;
