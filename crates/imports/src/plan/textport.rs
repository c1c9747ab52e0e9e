//! Textport's own export, to which someone may have added notes since.

use std::collections::HashMap;

use tp_tree::limits::check_nesting;
use tp_tree::{Error, NoteKind, Result};

use super::{Plan, folder};
use crate::export::{Page, Source};
use crate::manifest::Manifest;
use crate::pages::Recipe;
use crate::paths::stem;

pub fn plan(plan: &mut Plan, list: usize) -> Result<()> {
    plan.source = Source::Textport;
    let manifest: Manifest = serde_json::from_slice(&plan.files.read(&plan.files.entries[list])?)
        .map_err(|_| Error::damaged("its manifest cannot be read"))?;
    for folder in manifest.folders {
        let mut names =
            folder.parent.and_then(|parent| plan.folders.get(parent)).cloned().unwrap_or_default();
        names.push(folder.name);
        check_nesting(names.len())?;
        plan.folders.push(names);
    }
    let entries = plan.files.entries.iter().enumerate();
    let mut unlisted: HashMap<_, _> =
        entries.map(|(index, entry)| (entry.path.clone(), index)).collect();
    for listed in manifest.documents {
        listed.original.iter().for_each(|original| _ = unlisted.remove(&original.path));
        let Some(entry) = unlisted.remove(&listed.path) else {
            let what = "documents that the export lists but does not hold";
            plan.receipt.note(NoteKind::Dropped, what, &listed.path);
            continue;
        };
        plan.add_page(Page {
            title: stem(plan.files.entries[entry].name()).into(),
            folders: listed
                .folder
                .and_then(|folder| plan.folders.get(folder))
                .cloned()
                .unwrap_or_default(),
            key: listed.id.clone(),
            entry,
            recipe: Recipe::Markdown,
            listed: Some(listed),
        });
    }
    let mut added: Vec<_> = unlisted.into_values().collect();
    added.sort_unstable();
    for index in added {
        let entry = &plan.files.entries[index];
        let is_attachment = entry.path.rsplit('/').nth(1) == Some(tp_tree::Assets::FOLDER);
        if let Some(page) =
            folder::page(entry, index).filter(|_| entry.has_extension("md") && !is_attachment)
        {
            plan.add_page(page);
        }
    }
    Ok(())
}
