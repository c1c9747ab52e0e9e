//! The names and ids of documents and folders.

use tp_access::new_id;
use uuid::Uuid;

use crate::search::folded;
use crate::{Error, Result};

const MAX_CHARACTERS: usize = 200;

/// The name on one line and within the limit, or `None` if nothing is left of it.
pub(crate) fn tidy(name: &str) -> Option<String> {
    // A direction override could make "fdp.exe" read as a PDF.
    let hidden = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}');
    let shown = name.chars().filter(|c| !hidden(*c)).map(|c| if c.is_control() { ' ' } else { c });
    let name: String = shown.skip_while(|c| c.is_whitespace()).take(MAX_CHARACTERS).collect();
    (!name.is_empty()).then(|| name.trim_end().into())
}

/// A document's name as a title: without the Markdown extension.
pub fn title_of(name: &str) -> &str {
    let is_markdown = |extension: &str| {
        ["md", "markdown", "mdown", "mkd"].iter().any(|known| extension.eq_ignore_ascii_case(known))
    };
    match name.rsplit_once('.') {
        Some((title, extension)) if !title.is_empty() && is_markdown(extension) => title,
        _ => name,
    }
}

pub(crate) fn sort_key(name: &str) -> Vec<u8> {
    folded(name).into_bytes()
}

/// The id that the caller chose, or else a new one.
pub(crate) fn chosen_id(chosen: Option<&str>) -> Result<String> {
    let Some(chosen) = chosen else { return Ok(new_id()) };
    let id = Uuid::try_parse(chosen).map_err(|_| Error::invalid("An id must be a UUID."))?;
    Ok(id.to_string())
}
