//! `library_alone FOLDER FILE...` converts each file with nothing but the library that its reader
//! is built on, and prints the files that it refuses. The benchmark measures what Textport adds.

use std::error::Error;
use std::path::{Path, PathBuf};

use mail_parser::decoders::html::html_to_text;
use mail_parser::{Message, MessageParser, MessagePart, PartType};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The parts that our reader takes: the subject, the HTML bodies or else the plain ones, and enclosed messages.
fn mail_text(message: &Message) -> String {
    let bodies = message.html_bodies().map(|part| match &part.body {
        PartType::Html(html) => html_to_text(html),
        _ => part.text_contents().unwrap_or_default().into(),
    });
    let enclosed = message.attachments().filter_map(MessagePart::message).map(mail_text);
    let subject = message.subject().map(String::from);
    subject.into_iter().chain(bodies).chain(enclosed).collect::<Vec<_>>().join("\n\n")
}

fn convert(file: &Path) -> Result<String, Box<dyn Error>> {
    match file.extension().and_then(|extension| extension.to_str()) {
        Some("pdf") => {
            let pdf = pdfboss_core::Document::load(std::fs::read(file)?)?;
            Ok(pdfboss_output::extract_markdown(&pdf, pdfboss_output::ReadingOrder::Content)?)
        }
        Some("eml") => {
            let bytes = std::fs::read(file)?;
            let message = MessageParser::default().parse(&bytes).ok_or("no mail")?;
            Ok(mail_text(&message))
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
