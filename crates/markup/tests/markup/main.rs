//! Tests of the HTML and Markdown readers and of the Markdown writer.

mod article;
mod dialect;
mod limits;
mod pages;
mod render;
mod round_trip;
mod specification;
mod support;
mod trees;
mod writing;
