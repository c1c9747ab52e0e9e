//! Lists `docs/` for the server's manual. Only this package holds that folder when the crates are published.

use std::fmt::Write as _;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=docs");
    let docs = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("docs");
    let mut files = String::new();
    for entry in walkdir::WalkDir::new(&docs).sort_by_file_name() {
        let path = entry?.into_path();
        if path.is_file() {
            let name = path.strip_prefix(&docs)?.to_string_lossy().replace('\\', "/");
            // No absolute path: another checkout that shares the target folder reuses this list.
            let file = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/docs/", {name:?})"#);
            writeln!(files, "({name:?}, include_bytes!({file})),")?;
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("manual.rs"), format!("&[{files}]"))?)
}
