//! An Obsidian vault, or any other folder of documents.

use tp_convert::InputFormat;
use tp_tree::NoteKind;

use super::{Plan, evernote};
use crate::export::{Page, Source};
use crate::files::Entry;
use crate::pages::Recipe;
use crate::paths::{split, stem};

pub fn plan(plan: &mut Plan) {
    let is_vault = plan.files.entries.iter().any(|entry| entry.path.starts_with(".obsidian/"));
    plan.source = if is_vault { Source::Obsidian } else { Source::Zip };
    let mut notebooks = Vec::new();
    for index in 0..plan.files.entries.len() {
        let entry = &plan.files.entries[index];
        if entry.has_extension("enex") && !entry.is_hidden() {
            notebooks.push(index);
        } else if let Some(page) = page(entry, index)
            // A vault's other documents are attachments of its notes.
            && (!is_vault || matches!(page.recipe, Recipe::Markdown))
        {
            plan.add_page(page);
        }
    }
    if plan.pages.is_empty() && !notebooks.is_empty() {
        plan.source = Source::Evernote;
    }
    for index in notebooks {
        let entry = plan.files.entries[index].clone();
        let mut folders = folders(&entry);
        folders.push(stem(entry.name()).into());
        plan.skipped.push(index);
        let added =
            plan.files.unpack(&entry).and_then(|file| evernote::add_notebook(plan, file, &folders));
        if added.is_err() {
            plan.receipt.note(NoteKind::Dropped, "notebooks that could not be read", &entry.path);
        }
    }
}

/// The page that `entry` is, if it is a document.
pub fn page(entry: &Entry, index: usize) -> Option<Page> {
    let format = InputFormat::from_file_name(entry.name()).filter(|_| !entry.is_hidden())?;
    Some(Page {
        title: stem(entry.name()).into(),
        folders: folders(entry),
        key: entry.path.clone(),
        entry: index,
        recipe: if format == InputFormat::Markdown { Recipe::Markdown } else { Recipe::Document },
        listed: None,
    })
}

fn folders(entry: &Entry) -> Vec<String> {
    split(&entry.path).0.split_terminator('/').map(String::from).collect()
}
