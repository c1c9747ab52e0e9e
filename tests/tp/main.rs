//! Tests that run the real `tp` program.
