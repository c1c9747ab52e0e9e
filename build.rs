//! What only the root package can do: list `docs/` for the server's manual, and choose how `tp` is linked.

use std::fmt::Write as _;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Moving the program to a random address rewrites 250,000 pointers at each start, which takes
    // longer than converting a small file and costs every process its own copy of them.
    let is_glibc = env::var("TARGET")?.ends_with("-linux-gnu");
    if is_glibc && env::var_os("CARGO_FEATURE_PIE").is_none() {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    list_manual()
}

fn list_manual() -> Result<(), Box<dyn std::error::Error>> {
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
