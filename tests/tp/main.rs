//! Tests that run the real `tp` program.

mod convert;
mod support;
mod workers;
