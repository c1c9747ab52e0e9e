//! Tests that run the real `tp` program.

mod admin;
mod atlassian;
mod convert;
mod exports;
mod outputs;
mod round_trip;
mod support;
mod word_round_trip;
mod workers;
