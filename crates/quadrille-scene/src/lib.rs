//! A retained tree of game UI.
