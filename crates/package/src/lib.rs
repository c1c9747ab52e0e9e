//! Zip packages and streaming XML, under limits.
