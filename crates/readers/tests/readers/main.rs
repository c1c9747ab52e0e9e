//! Tests of `tp-readers`.

mod damaged;
mod data;
mod epub;
mod mail;
mod pdf;
mod slides;
mod support;
mod word;
