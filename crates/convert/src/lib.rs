//! The table of formats and the conversion between any two.
