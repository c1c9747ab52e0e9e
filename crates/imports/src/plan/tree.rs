//! Pages that name their parents, into pages in folders: a page's children lie in a folder of its name.

use std::collections::HashMap;

use tp_tree::limits::MAX_NESTING;

use super::Plan;
use crate::export::Page;
use crate::paths::Distinct;

/// `pages` come with their parents' keys, in the order of siblings. One whose parent is missing, or
/// is its own descendant, goes to the top.
pub fn add_pages(plan: &mut Plan, pages: Vec<(Page, String)>) {
    let by_key: HashMap<_, _> =
        pages.iter().enumerate().map(|(index, (page, _))| (page.key.as_str(), index)).collect();
    let (mut children, mut tops) = (vec![Vec::new(); pages.len()], Vec::new());
    for (index, (_, parent)) in pages.iter().enumerate() {
        by_key.get(parent.as_str()).map_or(&mut tops, |parent| &mut children[*parent]).push(index);
    }
    let mut waiting: Vec<_> = pages.into_iter().map(|(page, _)| Some(page)).collect();
    let mut names = Distinct::default();
    let starts = tops.into_iter().chain(0..waiting.len());
    let mut stack: Vec<_> = starts.rev().map(|index| (index, None::<usize>)).collect();
    while let Some((index, parent)) = stack.pop() {
        let Some(mut page) = waiting[index].take() else { continue };
        if let Some(parent) = parent.map(|parent| &plan.pages[parent]) {
            page.folders =
                parent.folders.iter().chain([&parent.title]).take(MAX_NESTING).cloned().collect();
        }
        // Siblings of one title would share a folder.
        if !children[index].is_empty() {
            page.title = names.name(&page.folders.join("/"), &page.title, "");
        }
        let added = plan.add_page(page);
        stack.extend(children[index].iter().rev().map(|child| (*child, Some(added))));
    }
}
