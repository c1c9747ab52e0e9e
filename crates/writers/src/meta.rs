//! What follows from a document's metadata: its language and its day.

use tp_tree::Meta;

/// The document's language, if what it gives has the shape of a language tag.
pub fn language(meta: &Meta) -> Option<String> {
    let tag = meta.language.as_ref()?.trim().replace('_', "-");
    let mut parts = tag.split('-');
    let first = parts.next()?;
    let fits = |part: &str, longest| (2..=longest).contains(&part.len());
    let valid = fits(first, 3)
        && first.bytes().all(|byte| byte.is_ascii_alphabetic())
        && parts.all(|part| fits(part, 8) && part.bytes().all(|byte| byte.is_ascii_alphanumeric()));
    valid.then_some(tag)
}

/// The heading of a table of contents.
pub fn contents_title(meta: &Meta) -> &'static str {
    let language = language(meta).unwrap_or_default().to_ascii_lowercase();
    match language.split('-').next().unwrap_or_default() {
        "ar" => "المحتويات",
        "de" => "Inhalt",
        "es" | "pt" => "Índice",
        "fr" => "Table des matières",
        "he" => "תוכן העניינים",
        "it" => "Indice",
        "ja" => "目次",
        "ko" => "목차",
        "nl" => "Inhoud",
        "pl" => "Spis treści",
        "ru" => "Содержание",
        "zh" => "目录",
        _ => "Contents",
    }
}

/// The day in the document's date, if that is in ISO form.
pub fn day(meta: &Meta) -> Option<jiff::civil::Date> {
    meta.date.as_ref()?.get(..10)?.parse().ok()
}
