//! Tests of `tp-office`.
mod ooxml;
mod sheets;
