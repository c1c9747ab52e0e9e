//! What XLS, DOC and PPT files say about themselves.

use std::io::Cursor;

use office_oxide::cfb::{CfbReader, SummaryProperties};
use tp_tree::Meta;

use crate::code_pages::of_code_page;

/// office_oxide knows no code page with several bytes to a character, and gives each byte as one.
const UNDECODED: [u16; 5] = [932, 936, 949, 950, 65001];

pub fn meta(file: &[u8], properties: Option<&SummaryProperties>) -> Meta {
    let Some(properties) = properties else { return Meta::default() };
    let filled = |text: &Option<String>| {
        let text = text.as_deref()?;
        Some(decoded(text, file).as_deref().unwrap_or(text).trim().to_owned())
            .filter(|text| !text.is_empty())
    };
    Meta {
        title: filled(&properties.title),
        author: filled(&properties.author),
        // A date that was never set is the first day of Windows' calendar.
        date: filled(&properties.created)
            .filter(|date| !date.starts_with("1601"))
            .and_then(|date| date.get(..10).map(Into::into)),
        ..Meta::default()
    }
}

/// `None` where `text` is right as it is.
fn decoded(text: &str, file: &[u8]) -> Option<String> {
    if text.is_ascii() {
        return None;
    }
    let bytes: Vec<u8> = text.chars().map(|sign| sign.try_into().ok()).collect::<Option<_>>()?;
    let page = code_page(file).filter(|page| UNDECODED.contains(page))?;
    let text =
        of_code_page(page.into())?.decode_without_bom_handling_and_without_replacement(&bytes)?;
    Some(text.into_owned())
}

/// The first property set's property 1, as [MS-OLEPS] lays it out.
fn code_page(file: &[u8]) -> Option<u16> {
    let stream =
        CfbReader::new(Cursor::new(file)).ok()?.open_stream("\u{5}SummaryInformation").ok()?;
    let number = |bytes: &[u8], at: usize| {
        Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
    };
    let set = stream.get(number(&stream, 44)?..)?;
    let mut entries = set.get(8..)?.chunks_exact(8).take(number(set, 4)?);
    let entry = entries.find(|entry| number(entry, 0) == Some(1))?;
    Some(number(set.get(number(entry, 4)?..)?, 4)? as u16)
}
