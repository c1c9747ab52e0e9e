//! Tests of `tp-office`.
mod sheets;
mod ooxml;
