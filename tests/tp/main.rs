//! Tests that run the real `tp` program.

mod admin;
mod atlassian;
mod client;
mod convert;
mod exports;
#[cfg(target_os = "linux")]
mod operating;
mod outputs;
mod round_trip;
mod serving;
mod support;
mod word_round_trip;
mod workers;
