//! A page of Notion's HTML export.

use dom_query::Document as Dom;
use tp_tree::{Document, Result};

use super::dom::{self, Reading, attribute, each};

pub fn read(html: &str, reading: &mut Reading<'_>) -> Result<Document> {
    let page = Dom::from(html);
    let ornaments = "head, style, script, link, img.icon, .property-icon, .page-header-icon, .user-icon, .bookmark-image";
    page.select(ornaments).remove();
    for checkbox in each(&page, "div.checkbox") {
        dom::turn_into_checkbox(&checkbox, checkbox.has_class("checkbox-on"));
    }
    // A toggle is a list of one folded section.
    each(&page, "ul.toggle, ul.toggle > li").for_each(|wrapper| wrapper.rename("div"));
    each(&page, "summary").for_each(|summary| summary.remove_attr("style"));
    for callout in each(&page, "figure.callout") {
        let icon =
            callout.first_element_child().filter(|icon| icon.next_element_sibling().is_some());
        let title = icon.map(|icon| icon.text().to_string()).unwrap_or_default();
        icon.inspect(|icon| icon.remove_from_parent());
        dom::turn_into_callout(&callout, "note", &title);
    }
    for bookmark in each(&page, "a.bookmark") {
        let part = |class| bookmark.descendants_it().find(|node| node.has_class(class));
        let (target, description) = (attribute(&bookmark, "href"), part("bookmark-description"));
        let title =
            part("bookmark-title").map_or_else(|| target.clone(), |title| title.text().to_string());
        description.inspect(|description| bookmark.insert_after(description));
        dom::turn_into_link(&bookmark, &target, &title);
    }
    // Every picture is wrapped in a link to itself.
    each(&page, "figure.image > a").for_each(|link| dom::turn_into(&link, "span", &[]));
    for tag in each(&page, ".selected-value + .selected-value") {
        dom::prepend(&tag, "span", ", ");
    }
    // A mark with no background is only coloured text.
    for mark in each(&page, "mark").filter(|mark| !attribute(mark, "class").contains("background"))
    {
        mark.rename("span");
    }
    let mut document = reading.read(&page.html())?;
    document.meta = Default::default();
    Ok(document)
}
