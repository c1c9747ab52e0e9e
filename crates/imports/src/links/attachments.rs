//! The files that go along with a page.

use std::sync::atomic::Ordering::Relaxed;

use tp_tree::{Asset, Assets, NoteKind};

use super::Linker;
use crate::paths::safe_file_name;

/// All the files of one page, which are held in memory together.
const MAX_ATTACHED_BYTES: u64 = 500 << 20;

impl Linker<'_> {
    /// Takes a file along, and returns its target.
    pub(super) fn attach(&mut self, index: usize) -> Option<String> {
        if let Some(known) = self.attached.get(&index) {
            return known.clone();
        }
        let entry = &self.export.files.entries[index];
        let fits = self.attached_bytes + entry.size <= MAX_ATTACHED_BYTES;
        let bytes = fits.then(|| self.export.files.read(entry).ok()).flatten();
        if bytes.is_none() {
            self.receipt.note(
                NoteKind::Dropped,
                "attachments that are damaged or too large",
                entry.name(),
            );
        }
        let target = bytes.map(|bytes| {
            self.attached_bytes += entry.size;
            self.export.used[index].store(true, Relaxed);
            let asset = Asset::from(bytes);
            let target = format!("{}/{}", Assets::FOLDER, file_name(&asset, entry.name()));
            self.files.insert(target.clone(), asset);
            target
        });
        self.attached.insert(index, target.clone());
        target
    }
}

/// A picture is named by its content alone. Any other file keeps its own name after that.
fn file_name(asset: &Asset, name: &str) -> String {
    let by_content = asset.file_name();
    let hash = by_content.split('.').next().unwrap_or_default();
    if asset.is_viewable() || name == by_content {
        return by_content;
    }
    let name = safe_file_name(name.strip_prefix(hash).unwrap_or(name).trim_start_matches('-'));
    let is_plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '.' | '_');
    format!("{hash}-{}", name.replace(|c| !is_plain(c), "-").trim_start_matches('-'))
}
