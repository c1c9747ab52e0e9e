//! Finds the page or file that a link names.

use std::collections::HashMap;

use crate::files::Entry;
use crate::paths::{folded, resolve, split};

#[derive(Clone, Copy, PartialEq)]
pub enum Found {
    Page(usize),
    File(usize),
}

#[derive(Default)]
pub struct Index {
    /// By exact and by folded path.
    paths: HashMap<String, usize>,
    /// By folded file name, the shortest path first.
    names: HashMap<String, Vec<(String, usize)>>,
    /// The page that an entry is, or is a second copy of.
    pub pages: HashMap<usize, usize>,
    /// By the source's own identifier.
    pub ids: HashMap<String, usize>,
    /// `None` where several pages have the title.
    titles: HashMap<String, Option<usize>>,
}

impl Index {
    pub fn add_entries(&mut self, entries: &[Entry]) {
        for (index, entry) in entries.iter().enumerate() {
            self.paths.insert(entry.path.clone(), index);
        }
        for (index, entry) in entries.iter().enumerate() {
            let path = folded(&entry.path);
            self.paths.entry(path.clone()).or_insert(index);
            self.names.entry(split(&path).1.into()).or_default().push((path, index));
        }
        self.names.values_mut().for_each(|found| found.sort_by_key(|(path, _)| path.len()));
    }

    pub fn add_title(&mut self, title: &str, page: usize) {
        self.titles
            .entry(folded(title.trim()))
            .and_modify(|known| *known = None)
            .or_insert(Some(page));
    }

    pub fn file(&self, path: &str) -> Option<usize> {
        self.paths.get(path).or_else(|| self.paths.get(&folded(path))).copied()
    }

    pub fn at(&self, folder: &str, path: &str) -> Option<Found> {
        self.file(&resolve(folder, path)).map(|entry| self.found(entry))
    }

    /// As Obsidian looks: beside the page, from the top, then anywhere, with or without `.md`.
    pub fn named(&self, folder: &str, name: &str) -> Option<Found> {
        const MOST_COMPARED: usize = 1000;
        let anywhere = |name: &str| {
            let ending = format!("/{}", folded(name));
            let mut candidates = self.names.get(split(&ending).1)?.iter().take(MOST_COMPARED);
            candidates
                .find(|(path, _)| path.ends_with(&ending))
                .map(|(_, entry)| self.found(*entry))
        };
        [format!("{name}.md"), name.into()].iter().find_map(|name| {
            self.at(folder, name).or_else(|| self.at("", name)).or_else(|| anywhere(name))
        })
    }

    pub fn titled(&self, title: &str) -> Option<Found> {
        self.titles.get(&folded(title.trim())).copied().flatten().map(Found::Page)
    }

    fn found(&self, entry: usize) -> Found {
        self.pages.get(&entry).map_or(Found::File(entry), |page| Found::Page(*page))
    }
}
