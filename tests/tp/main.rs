//! Tests that run the real `tp` program.

mod atlassian;
mod convert;
mod outputs;
mod support;
mod workers;
