//! A note in ENML: XHTML with a few tags of its own, and meaning hidden in `style`.

use dom_query::NodeRef;
use tp_tree::{Document, NoteKind, Result};

use super::dom::{self, Reading, attribute, declared, each};
use super::{Note, Task, append_attachments, by_title};

pub fn read(xml: &str, note: Note, reading: &mut Reading<'_>) -> Result<Document> {
    let page = dom::parse_xhtml(xml)?;
    for media in each(&page, "en-media") {
        let hash = attribute(&media, "hash");
        match note.attachments.iter().find(|file| file.key.eq_ignore_ascii_case(&hash)) {
            Some(file) if file.is_picture => {
                dom::turn_into_picture(
                    &media,
                    &file.target,
                    &attribute(&media, "alt"),
                    &attribute(&media, "width"),
                );
            }
            Some(file) => dom::turn_into_link(&media, &file.target, &file.name),
            None => reading.receipt.note(
                NoteKind::Dropped,
                "attachments that the export does not hold",
                "",
            ),
        }
    }
    for secret in each(&page, "en-crypt") {
        reading.receipt.note(NoteKind::Dropped, "encrypted text", "");
        dom::turn_into_text(&secret, "span", "[Encrypted text]");
    }
    // An export gives notes no id, but a link's text begins as its note's title.
    for link in each(
        &page,
        "a[href^='evernote:'], a[href*='evernote.com/shard/'], a[href*='share.evernote.com/note/']",
    ) {
        link.set_attr("href", &by_title(link.text().trim(), &attribute(&link, "href")));
    }
    each(&page, "en-todo").for_each(|todo| checkbox(&todo));
    let mut tasks = note.tasks;
    for node in each(&page, "[style*='-en-']") {
        let style = attribute(&node, "style");
        let is = |name| declared(&style, name) == Some("true");
        if is("-en-codeblock") {
            let language = ["-en-codeblockLanguage", "-en-syntaxLanguage"]
                .iter()
                .find_map(|name| declared(&style, name));
            dom::turn_into(
                &node,
                "pre",
                &[("data-lang", &language.unwrap_or_default().replace(' ', "-"))],
            );
        } else if is("-en-task-group") {
            list_tasks(
                &node,
                tasks
                    .extract_if(.., |task| Some(task.group.as_str()) == declared(&style, "-en-id")),
            );
        } else if declared(&style, "-en-checked").is_some()
            && node.parent().is_some_and(|list| attribute(&list, "style").contains("-en-todo"))
        {
            dom::make_task(&node, is("-en-checked"));
        } else if declared(&style, "-en-highlight").is_some() && node.has_name("span") {
            node.rename("mark");
        }
    }
    if let Some(body) = page.body().filter(|_| !tasks.is_empty()) {
        let list = page.tree.new_element("ul");
        body.append_child(&list);
        list_tasks(&list, tasks.into_iter());
    }
    let mut document = reading.read(&page.html())?;
    document.meta = note.meta;
    append_attachments(&mut document, note.attachments);
    Ok(document)
}

/// A line that begins with a box becomes a task.
fn checkbox(todo: &NodeRef<'_>) {
    dom::turn_into_checkbox(todo, attribute(todo, "checked") == "true");
    let is_plain_line = |line: &NodeRef<'_>| {
        line.has_name("div") && !line.ancestors_it(Some(2)).any(|outer| outer.has_name("li"))
    };
    if let Some(line) =
        todo.parent().filter(|line| todo.prev_sibling().is_none() && is_plain_line(line))
    {
        let list = line.tree.new_element("ul");
        line.insert_before(&list);
        list.append_child(&line);
        line.rename("li");
    }
}

/// Replaces the placeholder that older programs show.
fn list_tasks(list: &NodeRef<'_>, tasks: impl Iterator<Item = Task>) {
    list.remove_children();
    dom::turn_into(list, "ul", &[]);
    for task in tasks {
        let item = list.tree.new_element("li");
        item.set_text(task.title);
        dom::make_task(&item, task.is_done);
        list.append_child(&item);
    }
}
