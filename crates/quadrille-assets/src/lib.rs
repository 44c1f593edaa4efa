//! Loads pictures, fonts and scene files.
