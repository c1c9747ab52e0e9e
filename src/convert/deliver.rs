//! Puts a result where it belongs, whole or not at all.

use std::fs::File;
use std::io::Write as _;
use std::path::Path;

use anyhow::Context as _;
use tempfile::TempPath;
use tp_tree::Assets;

/// A file on its way to `path`. It is written beside it and renamed, so a failure leaves what was there before.
pub struct Draft<'a> {
    path: &'a Path,
    file: File,
    temporary: Option<TempPath>,
}

impl<'a> Draft<'a> {
    pub fn beside(path: &'a Path) -> anyhow::Result<Self> {
        let open = || {
            let existing = path.symlink_metadata().ok();
            // Devices and links must be written through, not replaced.
            if existing.as_ref().is_some_and(|file| !file.is_file()) {
                return Ok(Self { path, file: File::create(path)?, temporary: None });
            }
            let folder = path.parent().unwrap_or(Path::new(""));
            let create = || tempfile::Builder::new().make_in(folder, |path| File::create_new(path));
            let draft =
                create().or_else(|_| std::fs::create_dir_all(folder).and_then(|()| create()))?;
            let (file, temporary) = draft.into_parts();
            if let Some(existing) = existing {
                file.set_permissions(existing.permissions())?;
            }
            std::io::Result::Ok(Self { path, file, temporary: Some(temporary) })
        };
        open().with_context(|| cannot_write(path))
    }

    pub fn append(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        self.file.write_all(bytes).with_context(|| cannot_write(self.path))
    }

    pub fn finish(self) -> anyhow::Result<()> {
        let renamed = self.temporary.map_or(Ok(()), |temporary| temporary.persist(self.path));
        renamed.map_err(|failure| failure.error).with_context(|| cannot_write(self.path))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

pub fn write_file(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let mut draft = Draft::beside(path)?;
    draft.append(bytes)?;
    draft.finish()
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
