//! Tells formats that share a container apart by the parts inside.

use std::io::{Cursor, Read as _};

use office_oxide::cfb::{CfbReader, DirEntry};
use tp_tree::{Error, Result};

use super::unsupported;
use crate::InputFormat;

pub fn zip_format(bytes: &[u8]) -> Result<InputFormat> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes))
        .map_err(|_| Error::damaged("its list of parts is missing"))?;
    let mut media_type = String::new();
    if let Ok(part) = zip.by_name("mimetype") {
        part.take(256).read_to_string(&mut media_type).map_err(Error::damaged)?;
    }
    if let Some(format) = open_document_format(&media_type) {
        return Ok(format);
    }
    let names: Vec<_> =
        zip.file_names().flatten().map(|name| name.to_lowercase().replace('\\', "/")).collect();
    let has =
        |prefix: &str| names.iter().any(|name| name.trim_start_matches('/').starts_with(prefix));
    match () {
        _ if has("meta-inf/container.xml") => Ok(InputFormat::Epub),
        _ if has("word/document") => Ok(InputFormat::Docx),
        _ if has("ppt/presentation") => Ok(InputFormat::Pptx),
        _ if has("xl/workbook.bin") => unsupported("it is a binary workbook; save it as XLSX"),
        _ if has("xl/workbook") => Ok(InputFormat::Xlsx),
        _ if has("index/document.iwa") => {
            unsupported("it is an iWork file; export it as Word, Excel or PowerPoint")
        }
        _ => unsupported("it is a zip archive, and not a document of a known format"),
    }
}

/// From text that holds an OpenDocument media type.
pub fn open_document_format(text: &str) -> Option<InputFormat> {
    let (_, kind) = text.split_once("application/vnd.oasis.opendocument.")?;
    let kinds = [
        ("text", InputFormat::Odt),
        ("presentation", InputFormat::Odp),
        ("spreadsheet", InputFormat::Ods),
    ];
    kinds.into_iter().find(|(name, _)| kind.starts_with(name)).map(|(_, format)| format)
}

pub fn compound_file_format(bytes: &[u8]) -> Result<InputFormat> {
    use InputFormat::{Doc, Ppt, Xls};
    let file = CfbReader::new(Cursor::new(bytes)).map_err(Error::damaged)?;
    match () {
        _ if file.has_stream("EncryptedPackage") => Err(Error::Encrypted),
        _ if file.has_stream("WordDocument") => Ok(Doc),
        _ if file.has_stream("PowerPoint Document") => Ok(Ppt),
        _ if file.has_stream("Workbook") || file.has_stream("Book") => Ok(Xls),
        _ if file.has_stream("__properties_version1.0") => {
            unsupported("it is an Outlook message; save it as EML")
        }
        _ if is_cut_short(file.entries()) => Err(Error::damaged("its list of parts is missing")),
        _ => unsupported(
            "it is an Office container with no Word, Excel or PowerPoint document in it",
        ),
    }
}

/// The library gives as much of the directory as the file holds.
fn is_cut_short(entries: &[DirEntry]) -> bool {
    let mut links =
        entries.iter().flat_map(|entry| [entry.child, entry.left_sibling, entry.right_sibling]);
    entries.is_empty() || links.any(|link| link != u32::MAX && link as usize >= entries.len())
}
