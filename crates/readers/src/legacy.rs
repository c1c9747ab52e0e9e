//! What DOC and PPT share: a compound file, its properties and its pictures.

use office_oxide::cfb::{BlipFormat, BlipImage, SummaryProperties};
use tp_tree::{Error, Meta};

use crate::bitmap;

pub fn meta(properties: Option<&SummaryProperties>) -> Meta {
    let Some(properties) = properties else { return Meta::default() };
    let filled = |text: &Option<String>| {
        Some(text.as_deref()?.trim().to_owned()).filter(|text| !text.is_empty())
    };
    Meta {
        title: filled(&properties.title),
        author: filled(&properties.author),
        // A date that was never set is the first day of Windows' calendar.
        date: filled(&properties.created).filter(|date| !date.starts_with("1601")),
        ..Meta::default()
    }
}

pub fn picture_file(picture: &BlipImage) -> Vec<u8> {
    match picture.format {
        BlipFormat::Dib => bitmap::with_file_header(picture.data.clone()),
        _ => picture.data.clone(),
    }
}

pub fn incomplete() -> Error {
    Error::damaged("part of its text is missing")
}
