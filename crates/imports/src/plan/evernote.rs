//! An Evernote notebook: one XML file, whose notes hold their files as base64.

use std::fs::File;

use md5::{Digest as _, Md5};
use tp_markup::data_uris::from_base64;
use tp_markup::markdown::yaml_scalar;
use tp_tree::{Asset, Meta, NoteKind, Result};

use super::Plan;
use crate::export::Page;
use crate::pages::{Attachment, Note, Recipe, Task, tags};
use crate::paths::{Distinct, encoded, safe_file_name};
use crate::records::{self, Element};

/// A notebook that is damaged further on keeps the notes before that.
pub fn add_notebook(plan: &mut Plan, file: File, folders: &[String]) -> Result<()> {
    let before = plan.pages.len();
    let mut keys = Distinct::default();
    let read = records::for_each(file, |note| match note.name.as_str() {
        "note" => add_note(plan, &note, folders, &mut keys),
        _ => Ok(()),
    });
    match (read, plan.pages[before..].last()) {
        (Err(cause), Some(last)) => {
            let what =
                format!("the notes after this one. {}", cause.to_string().trim_end_matches('.'));
            plan.receipt.note(NoteKind::Dropped, &what, &last.title);
            Ok(())
        }
        (read, _) => read,
    }
}

fn add_note(
    plan: &mut Plan,
    note: &Element,
    folders: &[String],
    keys: &mut Distinct,
) -> Result<()> {
    let title = note.at(&["title"]);
    let own_folder = format!("note {}", plan.pages.len());
    let mut attachments = Vec::new();
    for resource in note.all("resource") {
        let data = from_base64(resource.at(&["data"]).into());
        let Some(asset) = data.filter(|bytes| !bytes.is_empty()).map(Asset::from) else {
            plan.receipt.note(NoteKind::Dropped, "attachments whose data is damaged", title);
            continue;
        };
        let key = hex::encode(Md5::digest(&asset.bytes));
        let name = match resource.at(&["resource-attributes", "file-name"]) {
            "" => format!("attachment.{}", asset.extension()),
            name => name.into(),
        };
        let path = format!("{key}/{}", safe_file_name(&name));
        plan.files.add(format!("{own_folder}/{path}"), &asset.bytes)?;
        attachments.push(Attachment {
            key,
            name,
            target: encoded(&path),
            is_picture: asset.is_viewable(),
        });
    }
    let mut tasks: Vec<_> = note.all("task").collect();
    tasks.sort_by_key(|task| task.at(&["sortWeight"]));
    let task = |task: &Element| Task {
        group: task.at(&["taskGroupNoteLevelID"]).into(),
        title: match time(task.at(&["dueDate"])) {
            Some(due) => format!("{} (due {})", task.at(&["title"]), &due[..10]),
            None => task.at(&["title"]).into(),
        },
        is_done: task.at(&["taskStatus"]) == "completed",
    };
    let tasks = tasks.into_iter().map(task).collect();
    let entry =
        plan.files.add(format!("{own_folder}/note.xml"), note.at(&["content"]).as_bytes())?;
    plan.add_page(Page {
        title: title.into(),
        folders: folders.into(),
        // An export gives notes no id.
        key: keys.name("", &format!("{}/{} {title}", folders.join("/"), note.at(&["created"])), ""),
        entry,
        recipe: Recipe::Evernote(Box::new(Note { meta: meta(note), attachments, tasks })),
        listed: None,
    });
    Ok(())
}

fn meta(note: &Element) -> Meta {
    let attribute =
        |name| Some(note.at(&["note-attributes", name])).filter(|value| !value.is_empty());
    let location = attribute("latitude").zip(attribute("longitude"));
    let properties = [
        ("updated", time(note.at(&["updated"]))),
        ("source", attribute("source-url").map(yaml_scalar)),
        ("reminder", attribute("reminder-time").and_then(time)),
        ("location", location.map(|(north, east)| yaml_scalar(&format!("{north}, {east}")))),
    ];
    let properties =
        properties.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?)));
    Meta {
        author: attribute("author").map(String::from),
        date: time(note.at(&["created"])),
        properties: properties.chain(tags(note.all("tag").map(|tag| tag.text.trim()))).collect(),
        ..Meta::default()
    }
}

/// `20250310T101500Z` as `2025-03-10T10:15:00Z`.
fn time(stamp: &str) -> Option<String> {
    let is_stamp = stamp.len() == 16 && stamp.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let s = is_stamp.then_some(stamp)?;
    Some(format!("{}-{}-{}:{}:{}", &s[..4], &s[4..6], &s[6..11], &s[11..13], &s[13..]))
}
