//! Draws Quadrille draw lists on the CPU.
