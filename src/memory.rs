//! The allocator, and the size of the pages that it gets.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Huge pages make a conversion a seventh faster, but a server that mostly waits would hold
/// 2 MB for each few bytes in use. Child processes inherit the choice.
#[derive(PartialEq)]
pub enum Pages {
    Small,
    Huge,
}

pub fn use_pages(pages: Pages) {
    #[cfg(target_os = "linux")]
    let _only_a_wish = rustix::thread::disable_transparent_huge_pages(pages == Pages::Small);
    #[cfg(not(target_os = "linux"))]
    let _only_linux_asks = pages;
}
