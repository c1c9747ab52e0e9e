//! Notion's export as Markdown and CSV, or as HTML. Each page's file name ends in its id.

use std::collections::HashMap;

use super::{Plan, between, words};
use crate::export::{Page, Source};
use crate::files::{Entry, Files};
use crate::pages::Recipe;
use crate::paths::{Distinct, relative, split, stem};

const ID_LENGTH: usize = 32;

pub fn is_one(files: &Files) -> bool {
    let is_vault = files.entries.iter().any(|entry| entry.path.starts_with(".obsidian/"));
    let pages = || {
        files.entries.iter().filter(|entry| rank(entry).is_some() && entry.name() != "index.html")
    };
    let with_ids = pages().filter(|entry| page_id(entry).is_some()).count();
    !is_vault && with_ids > 0 && with_ids * 2 >= pages().count()
}

/// For a file of the export, or an address at Notion.
pub fn id_in(target: &str) -> Option<&str> {
    let host = target.split_once("://").and_then(|(_, rest)| rest.split('/').next());
    if host.is_some_and(|host| {
        !["notion.so", "notion.site", "notion.com"].iter().any(|own| host.ends_with(own))
    }) {
        return None;
    }
    let name = split(target.split('?').next()?).1;
    let name = [".md", ".html", "_all.csv", ".csv"]
        .iter()
        .find_map(|end| name.strip_suffix(end))
        .unwrap_or(name);
    name.get(name.len().checked_sub(ID_LENGTH)?..)
        .filter(|id| id.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

fn page_id(entry: &Entry) -> Option<&str> {
    rank(entry)?;
    id_in(entry.name())
        .filter(|id| entry.name().starts_with(id) || entry.name().contains(&format!(" {id}")))
}

/// Of the files with one id, the first in this order says most.
fn rank(entry: &Entry) -> Option<usize> {
    [".html", "_all.csv", ".csv", ".md"].iter().position(|end| entry.path.ends_with(end))
}

/// A page's file without its extension, which is also the folder of its children.
fn own_folder(entry: &Entry) -> &str {
    stem(&entry.path).trim_end_matches("_all")
}

fn without_id(name: &str) -> &str {
    id_in(name).and_then(|id| name.strip_suffix(id)).map_or(name, str::trim_end)
}

pub fn plan(plan: &mut Plan) {
    (plan.source, plan.name) = (Source::Notion, "Notion".into());
    // Each part of a large export may have a folder of its own.
    for entry in &mut plan.files.entries {
        if let Some((top, rest)) = entry.path.split_once('/')
            && top.starts_with("Export-")
        {
            entry.path = rest.into();
        }
    }
    let entries = plan.files.entries.clone();
    let mut copies = HashMap::<_, Vec<_>>::new();
    for (index, entry) in entries.iter().enumerate() {
        match page_id(entry) {
            Some(id) => copies.entry(id).or_default().push(index),
            None => plan.skipped.extend((entry.path == "index.html").then_some(index)),
        }
    }
    let mut copies: Vec<_> = copies.into_iter().collect();
    copies.iter_mut().for_each(|(_, files)| files.sort_by_key(|index| rank(&entries[*index])));
    // Parents come first, whether or not the folders of their children carry the id.
    copies.sort_by_cached_key(|(id, files)| {
        (own_folder(&entries[files[0]]).split('/').map(without_id).collect::<Vec<_>>(), *id)
    });

    // By the folder of its children, which newer exports name without the id.
    let mut parents = HashMap::<String, usize>::new();
    let mut names = Distinct::default();
    let mut folder_names = HashMap::<String, String>::new();
    for (id, files) in copies {
        let entry = &entries[files[0]];
        let folder = split(&entry.path).0;
        let title = title(&plan.files, entry);
        let database =
            parents.get(folder).and_then(|parent| match &mut plan.pages[*parent].recipe {
                Recipe::NotionDatabase { rows } => Some(rows),
                _ => None,
            });
        let is_row = database.is_some();
        database
            .into_iter()
            .for_each(|rows| rows.push((title.clone(), relative(folder, &entry.path))));
        let recipe = match rank(entry) {
            Some(0) => Recipe::NotionHtml,
            Some(3) => Recipe::NotionMarkdown { is_row },
            _ => Recipe::NotionDatabase { rows: Vec::new() },
        };
        let ends = folder
            .match_indices('/')
            .map(|(at, _)| at)
            .chain((!folder.is_empty()).then_some(folder.len()));
        let name = |end| {
            let path = &folder[..end];
            folder_names.get(path).cloned().unwrap_or_else(|| without_id(split(path).1).into())
        };
        let folders: Vec<_> = ends.map(name).collect();
        let own = own_folder(entry);
        let folder_name = names.name(folder, &title, "");
        let page = plan.add_page(Page {
            title,
            folders,
            key: id.into(),
            entry: files[0],
            recipe,
            listed: None,
        });
        for path in [own, without_id(own)] {
            parents.entry(path.into()).or_insert(page);
            folder_names.entry(path.into()).or_insert_with(|| folder_name.clone());
        }
        for copy in &files[1..] {
            // A database's description is a page of the same id.
            if entries[*copy].has_extension("md") && !entry.has_extension("md") {
                let (title, folders) =
                    (plan.pages[page].title.clone(), plan.pages[page].folders.clone());
                let recipe = Recipe::NotionMarkdown { is_row: false };
                plan.add_page(Page {
                    title,
                    folders,
                    key: format!("{id}.md"),
                    entry: *copy,
                    recipe,
                    listed: None,
                });
            } else {
                plan.index.pages.insert(*copy, page);
                plan.skipped.push(*copy);
            }
        }
    }
}

/// The file's name holds only the start of the title, and none of its punctuation.
fn title(files: &Files, entry: &Entry) -> String {
    let head = if entry.has_extension("csv") { String::new() } else { files.head(entry, 2048) };
    let own = match between(&head, "<title>", "</title>").filter(|_| entry.has_extension("html")) {
        Some(title) => words(title),
        None => head
            .lines()
            .next()
            .and_then(|line| line.strip_prefix("# "))
            .unwrap_or_default()
            .trim()
            .into(),
    };
    if own.is_empty() { without_id(split(own_folder(entry)).1).into() } else { own }
}
