//! Tests that run the real `tp` program.

mod atlassian;
mod convert;
mod support;
mod workers;
