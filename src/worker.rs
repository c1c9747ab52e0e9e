//! `tp worker`, which the server starts to convert uploads.

use std::path::{Path, PathBuf};

use tp_workers::PoolOptions;

use crate::typesetter::Typeset;

#[derive(clap::Args)]
pub struct Args {
    /// A folder that the worker must not be able to read
    #[arg(long)]
    private: Option<PathBuf>,
}

pub fn run(args: &Args) -> std::io::Result<()> {
    tp_workers::work(&Typeset, args.private.as_deref())
}

/// A pool of this very program.
pub fn pool_options(data_folder: &Path) -> std::io::Result<PoolOptions> {
    // This name still leads to the running program after an upgrade has replaced its file.
    let program =
        if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { std::env::current_exe()? };
    Ok(PoolOptions::new(program, vec!["worker".into(), "--private".into(), data_folder.into()]))
}
