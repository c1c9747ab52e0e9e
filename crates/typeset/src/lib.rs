//! PDF and diagrams from the document tree.

mod diagrams;
mod fonts;
pub mod pdf;
mod svg;

pub use diagrams::draw_diagrams;
pub use svg::rasterise;

/// Runs a library that recurses deeply on a stack of known size. `None` if it panics.
fn guarded<T>(work: impl FnOnce() -> T) -> Option<T> {
    const STACK: usize = 32 << 20;
    stacker::maybe_grow(STACK / 2, STACK, || {
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).ok()
    })
}
