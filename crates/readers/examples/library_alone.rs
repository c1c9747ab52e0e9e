//! `library_alone FOLDER FILE...` converts each file with nothing but the library that its reader
//! is built on, and prints the files that it refuses. The benchmark measures what Textport adds.

use std::error::Error;
use std::path::{Path, PathBuf};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn convert(file: &Path) -> Result<String, Box<dyn Error>> {
    match file.extension().and_then(|extension| extension.to_str()) {
        Some("pdf") => {
            let pdf = pdfboss_core::Document::load(std::fs::read(file)?)?;
            Ok(pdfboss_output::extract_markdown(&pdf, pdfboss_output::ReadingOrder::Content)?)
        }
        Some("eml") => {
            let bytes = std::fs::read(file)?;
            let message = mail_parser::MessageParser::default().parse(&bytes).ok_or("no mail")?;
            Ok(message.body_text(0).unwrap_or_default().into_owned())
        }
        _ => Ok(office_oxide::to_markdown(file)?),
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut paths = std::env::args_os().skip(1).map(PathBuf::from);
    let folder = paths.next().ok_or("usage: library_alone FOLDER FILE...")?;
    std::fs::create_dir_all(&folder)?;
    for file in paths {
        let name = file.file_name().ok_or("a path names no file")?;
        match convert(&file) {
            Ok(markdown) => std::fs::write(folder.join(name).with_extension("md"), markdown)?,
            Err(_) => println!("{}", file.display()),
        }
    }
    Ok(())
}
