//! Puts a result where it belongs, whole or not at all.

use std::io::Write as _;
use std::path::Path;

use anyhow::Context as _;
use tp_tree::Assets;

/// Writes beside the file and renames, so a failure leaves what was there before.
pub fn write_file(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let write = || {
        let existing = path.metadata().ok();
        // Devices and links must be written through, not replaced.
        if path.is_symlink() || existing.as_ref().is_some_and(|file| !file.is_file()) {
            return std::fs::write(path, bytes);
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        std::fs::create_dir_all(folder)?;
        let mut draft =
            tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        draft.write_all(bytes)?;
        draft.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// A picture's name comes from its content, so one that is there already is the same.
pub fn write_pictures(folder: &Path, assets: &Assets) -> anyhow::Result<()> {
    for (target, asset) in assets.iter() {
        let path = folder.join(target);
        if !path.exists() {
            write_file(&path, &asset.bytes)?;
        }
    }
    Ok(())
}
