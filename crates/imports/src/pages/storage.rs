//! A page in Confluence's storage format, where macros are still only their names and parameters.

use dom_query::NodeRef;
use tp_tree::{Document, Result};

use super::confluence::{panel_kind, placeholder, symbol};
use super::dom::{self, Reading, attribute, child, each};
use super::{Storage, append_attachments, by_title};
use crate::paths::encoded;

pub fn read(xml: &str, storage: Storage, reading: &mut Reading<'_>) -> Result<Document> {
    let page = dom::parse_xhtml(xml)?;
    // Hints for the editor, and a second rendering of what stands beside them.
    page.select("ac-placeholder, ac-task-id, ac-task-uuid, ac-adf-node ~ ac-adf-fallback").remove();
    for emoticon in each(&page, "ac-emoticon") {
        let symbol =
            symbol(&attribute(&emoticon, "ac:name"), &attribute(&emoticon, "ac:emoji-fallback"));
        dom::turn_into_text(&emoticon, "span", &symbol);
    }
    each(&page, "time:empty").for_each(|time| time.set_text(attribute(&time, "datetime")));
    each(&page, "ac-link").for_each(|node| link(&node, &storage));
    for image in each(&page, "ac-image") {
        let address = child(&image, "ri-url").map(|source| attribute(&source, "ri:value"));
        let target =
            address.or_else(|| Some(attachment(&child(&image, "ri-attachment")?, &storage).0));
        if let Some(caption) = child(&image, "ac-caption") {
            image.insert_after(&caption);
        }
        let (alt, width) = (attribute(&image, "ac:alt"), attribute(&image, "ac:width"));
        dom::turn_into_picture(&image, &target.unwrap_or_default(), &alt, &width);
    }
    for task in each(&page, "ac-task") {
        let status = child(&task, "ac-task-status").inspect(NodeRef::remove_from_parent);
        task.rename("li");
        dom::make_task(&task, status.is_some_and(|status| status.text().trim() == "complete"));
    }
    each(&page, "ac-task-list").for_each(|list| list.rename("ul"));
    each(&page, "ac-structured-macro, ac-macro")
        .for_each(|node| render_macro(&node, &storage, reading));
    for node in each(&page, "ac-adf-node") {
        let settings: Vec<_> =
            node.children_it(false).filter(|child| child.has_name("ac-adf-attribute")).collect();
        settings.iter().for_each(NodeRef::remove_from_parent);
        match attribute(&node, "type").as_str() {
            "panel" => dom::turn_into_callout(&node, "note", ""),
            kind if node.text().trim().is_empty() => {
                dom::turn_into_text(&node, "div", &placeholder(kind, "", reading))
            }
            _ => node.rename("div"),
        }
    }
    each(&page, "ac-rich-text-body, ac-layout-cell, ac-adf-content, ac-caption")
        .for_each(|node| node.rename("div"));
    let mut document = reading.read(&page.html())?;
    document.meta = storage.meta;
    append_attachments(&mut document, storage.attachments);
    Ok(document)
}

/// The target and the name. One that belongs to another page is found later, by its name.
fn attachment(reference: &NodeRef<'_>, storage: &Storage) -> (String, String) {
    let name = attribute(reference, "ri:filename");
    let own = storage.attachments.iter().find(|file| file.key == name);
    (own.map_or_else(|| encoded(&name), |file| file.target.clone()), name)
}

fn link(node: &NodeRef<'_>, storage: &Storage) {
    let anchor = attribute(node, "ac:anchor");
    let reference = node
        .children_it(false)
        .find(|child| child.node_name().is_some_and(|name| name.starts_with("ri-")));
    let (target, label) = match reference {
        Some(file) if file.has_name("ri-attachment") => attachment(&file, storage),
        Some(user) if user.has_name("ri-user") => {
            let key =
                ["ri:userkey", "ri:account-id", "ri:username"].map(|name| attribute(&user, name));
            let known =
                storage.people.iter().find(|(known, _)| key.contains(known)).map(|(_, name)| name);
            let name = known.or(Some(&key[2])).filter(|name| !name.is_empty());
            (String::new(), format!("@{}", name.map_or("unknown user", String::as_str)))
        }
        Some(other) => {
            let (title, space) =
                (attribute(&other, "ri:content-title"), attribute(&other, "ri:space-key"));
            let is_here =
                space.is_empty() || storage.space.as_ref().is_none_or(|own| *own == space);
            match (title.is_empty(), is_here) {
                (true, _) => (String::new(), space),
                (false, true) => (by_title(&title, &format!("/display/{space}/{title}")), title),
                (false, false) => {
                    (format!("/display/{}/{}", encoded(&space), encoded(&title)), title)
                }
            }
        }
        None => (format!("#{}", encoded(&anchor)), anchor),
    };
    dom::turn_into(node, "a", &[("href", &target)]);
    if node.text().trim().is_empty()
        && !node.descendants_it().any(|inner| inner.has_name("ac-image"))
    {
        node.set_text(label);
    }
}

fn render_macro(node: &NodeRef<'_>, storage: &Storage, reading: &mut Reading<'_>) {
    let name = attribute(node, "ac:name");
    let parameters: Vec<_> =
        node.children_it(false).filter(|child| child.has_name("ac-parameter")).collect();
    parameters.iter().for_each(NodeRef::remove_from_parent);
    let parameter = |name: &str| {
        let found = parameters.iter().find(|parameter| attribute(parameter, "ac:name") == name);
        found.map(|parameter| parameter.text().trim().to_owned()).unwrap_or_default()
    };
    let in_parameters = |tag| parameters.iter().find_map(|parameter| child(parameter, tag));
    let title = parameter("title");
    match name.as_str() {
        "code" | "noformat" => {
            dom::turn_into(node, "pre", &[("data-lang", &parameter("language"))]);
            if !title.is_empty() {
                let caption = node.tree.new_element("div");
                dom::prepend(&caption, "b", &title);
                node.insert_before(&caption);
            }
        }
        "info" | "tip" | "note" | "warning" | "panel" => {
            dom::turn_into_callout(node, panel_kind(&name), &title)
        }
        "expand" => {
            dom::turn_into(node, "details", &[]);
            dom::prepend(node, "summary", &title);
        }
        "status" => {
            dom::turn_into_text(node, "code", if title.is_empty() { &name } else { &title })
        }
        "anchor" => dom::turn_into(node, "span", &[("id", &parameter(""))]),
        "excerpt" | "section" | "column" | "details" | "div" => dom::turn_into(node, "div", &[]),
        _ if let Some(file) = in_parameters("ri-attachment") => {
            let (target, name) = attachment(&file, storage);
            dom::turn_into_link(node, &target, &name);
        }
        _ => {
            let address = in_parameters("ri-url").map(|address| attribute(&address, "ri:value"));
            let subject = ["key", "jqlQuery", "url", "title"]
                .map(parameter)
                .into_iter()
                .chain(address)
                .find(|subject| !subject.is_empty());
            child(node, "ac-plain-text-body").inspect(|body| body.rename("pre"));
            dom::turn_into(node, "span", &[]);
            in_parameters("a").inspect(|page| node.prepend_child(page));
            dom::prepend(
                node,
                "span",
                &(placeholder(&name, &subject.unwrap_or_default(), reading) + " "),
            );
        }
    }
}
