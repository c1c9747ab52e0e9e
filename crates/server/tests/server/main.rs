//! Tests of the server, as its callers see it. Each starts its own on loopback.

#![allow(clippy::unwrap_used)]

mod accounts;
mod api;
mod connector;
mod doctor;
mod entry;
mod harness;
mod imports;
mod limits;
mod origins;
mod tools;
mod web;
