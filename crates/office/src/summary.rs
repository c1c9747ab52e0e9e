//! What XLS, DOC and PPT files say about themselves.

use office_oxide::cfb::SummaryProperties;
use tp_tree::Meta;

pub fn meta(properties: Option<&SummaryProperties>) -> Meta {
    let Some(properties) = properties else { return Meta::default() };
    let filled = |text: &Option<String>| {
        Some(text.as_deref()?.trim().to_owned()).filter(|text| !text.is_empty())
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
