//! A page of Confluence's HTML export, where macros have been rendered already.

use dom_query::Document as Dom;
use tp_tree::{Document, NoteKind, Result, one_line};
use tp_writers::confluence::MACRO_PLACEHOLDER;

use super::dom::{self, Reading, attribute, each};

pub fn read(html: &str, reading: &mut Reading<'_>) -> Result<Document> {
    let page = Dom::from(html);
    let author = page.select(".page-metadata .author").first().text().trim().to_owned();
    let byline = one_line(&page.select(".page-metadata").text());
    for emoticon in each(&page, "img.emoticon") {
        let name = [attribute(&emoticon, "data-emoticon-name"), attribute(&emoticon, "alt")];
        let name = name
            .iter()
            .find(|name| !name.is_empty())
            .map_or("", |name| name.trim_matches(['(', ')']));
        dom::turn_into_text(
            &emoticon,
            "span",
            &symbol(name, &attribute(&emoticon, "data-emoji-fallback")),
        );
    }
    let ornaments = "head, #main-header, #footer, .page-metadata, .aui-icon, .expand-control-icon, img[src*='images/icons/']";
    page.select(ornaments).remove();
    for item in each(&page, "ul.inline-task-list > li") {
        dom::make_task(&item, item.has_class("checked"));
    }
    for code in each(&page, "pre.syntaxhighlighter-pre") {
        let parameters = attribute(&code, "data-syntaxhighlighter-params");
        dom::turn_into(
            &code,
            "pre",
            &[("data-lang", dom::declared(&parameters, "brush").unwrap_or_default())],
        );
    }
    each(&page, ".expand-container").for_each(|fold| dom::turn_into(&fold, "details", &[]));
    each(&page, ".expand-control").for_each(|title| dom::turn_into(&title, "summary", &[]));
    each(&page, ".expand-content").for_each(|body| dom::turn_into(&body, "div", &[]));
    each(&page, ".panelHeader")
        .for_each(|title| dom::turn_into(&title, "p", &[("class", "title")]));
    each(&page, "div.panel:not(.code):not(.preformatted)")
        .for_each(|panel| dom::turn_into_callout(&panel, "note", ""));
    for name in ["note", "warning"] {
        for panel in each(&page, &format!("div[class~='confluence-information-macro-{name}']")) {
            dom::turn_into_callout(&panel, panel_kind(name), "");
        }
    }
    // A profile is on the wiki, and not in the export.
    each(&page, "a.confluence-userlink").for_each(|person| dom::turn_into(&person, "span", &[]));
    each(&page, ".status-macro").for_each(|status| dom::turn_into(&status, "code", &[]));
    for unknown in each(&page, "img.wysiwyg-unknown-macro, div[data-macro-name]:empty") {
        let name = attribute(&unknown, "data-macro-name");
        dom::turn_into_text(
            &unknown,
            "p",
            &placeholder(if name.is_empty() { "unknown" } else { &name }, "", reading),
        );
    }
    let mut document = reading.read(&page.html())?;
    document.meta = Default::default();
    document.meta.author = Some(author);
    // Its date is in the wiki's own language and order.
    document.meta.properties.extend(
        (!byline.is_empty()).then(|| ("history".into(), tp_markup::markdown::yaml_scalar(&byline))),
    );
    Ok(document)
}

/// By colour: Confluence's `note` is yellow and its `warning` red.
pub fn panel_kind(name: &str) -> &'static str {
    match name {
        "tip" | "success" => "tip",
        "note" => "warning",
        "warning" | "error" => "caution",
        _ => "note",
    }
}

pub fn placeholder(name: &str, subject: &str, reading: &mut Reading<'_>) -> String {
    reading.receipt.note(NoteKind::Approximated, "macros, kept as their names", name);
    format!("{MACRO_PLACEHOLDER}{}]", format!("{name} {subject}").trim_end())
}

pub fn symbol(emoticon: &str, fallback: &str) -> String {
    let symbol = match emoticon {
        _ if !fallback.is_empty() && !fallback.starts_with(':') => fallback,
        "tick" => "✅",
        "cross" | "error" => "❌",
        "warning" => "⚠️",
        "information" | "info" => "ℹ️",
        "question" => "❓",
        "plus" => "➕",
        "minus" => "➖",
        "smile" => "🙂",
        "sad" => "🙁",
        "wink" => "😉",
        "thumbs-up" => "👍",
        "thumbs-down" => "👎",
        "light-on" => "💡",
        "yellow-star" => "⭐",
        other => return format!("({other})"),
    };
    symbol.into()
}
