//! Draws Quadrille draw lists with Vulkan.
