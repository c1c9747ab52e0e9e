//! Tests of `tp-library`. The server's tests reach the rest through REST.

#![allow(clippy::unwrap_used)]

mod quotas;
mod scanning;
mod searching;
mod shelf;
mod undoing;
