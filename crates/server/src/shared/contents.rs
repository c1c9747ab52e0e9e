//! A shared folder's tree as the rows of a list.

use std::collections::HashMap;

use tp_library::{FolderTree, Opened, SharedEntry, title_of};

/// Deeper rows are indented no further.
const MAX_DEPTH: usize = 8;

pub struct Row<'a> {
    pub name: &'a str,
    pub depth: usize,
    /// A folder has none.
    pub link: Option<String>,
    pub is_current: bool,
}

/// Each folder is followed by its documents, and then by the folders in it.
pub fn rows<'a>(
    opened: &Opened,
    tree: &'a FolderTree,
    entries: &'a [SharedEntry],
    current: Option<&str>,
) -> Vec<Row<'a>> {
    let mut documents = HashMap::<_, Vec<_>>::new();
    for entry in entries {
        documents.entry(entry.folder_id.as_str()).or_default().push(entry);
    }
    let mut rows = Vec::new();
    for (depth, folder) in tree.walk(Some(&opened.subject().id)) {
        if depth > 0 {
            rows.push(Row {
                name: &folder.name,
                depth: (depth - 1).min(MAX_DEPTH),
                link: None,
                is_current: false,
            });
        }
        rows.extend(documents.remove(folder.id.as_str()).into_iter().flatten().map(|entry| Row {
            name: title_of(&entry.name),
            depth: depth.min(MAX_DEPTH),
            link: Some(opened.path_of(&entry.id)),
            is_current: current == Some(&entry.id),
        }));
    }
    rows
}

/// The rows near the current one, for the side of a page.
pub fn around_current(mut rows: Vec<Row<'_>>) -> Vec<Row<'_>> {
    const SHOWN: usize = 200;
    let current = rows.iter().position(|row| row.is_current).unwrap_or(0);
    rows.truncate(SHOWN.max(current + SHOWN / 2));
    rows.split_off(rows.len().saturating_sub(SHOWN))
}
