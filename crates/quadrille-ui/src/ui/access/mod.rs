//! What game code sets and reads.

mod focus;
mod layout;
mod scrolling;
mod text;
mod tweens;
mod widgets;
