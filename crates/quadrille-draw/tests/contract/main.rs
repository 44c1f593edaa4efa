//! What a backend or a scene of your own reads and writes, against formulas and Vulkan's numbers.

#![cfg(test)]

mod lists;
mod state;
mod textures;
