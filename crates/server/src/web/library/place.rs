//! Where in the folder tree a page is.

use std::collections::{HashMap, HashSet};

use tp_access::Owner;
use tp_library::{Branch, FolderTree, Usage};

use crate::App;
use crate::web::Result;

/// The side bar lists no more of one folder's folders. The folder's own page lists them all.
const MOST_SIBLINGS: usize = 100;
/// Deeper rows are indented no further.
const MAX_DEPTH: usize = 6;

pub struct Place {
    tree: FolderTree,
    /// From the top down to the current folder.
    pub trail: Vec<Branch>,
    pub usage: Usage,
}

pub struct Row<'a> {
    pub folder: &'a Branch,
    pub depth: usize,
    pub is_current: bool,
}

impl Place {
    pub async fn load(app: &App, owner: &Owner, folder_id: Option<&str>) -> Result<Self> {
        let tree = app.library.folder_tree(owner).await?;
        let mut trail: Vec<_> = tree.upwards(folder_id.unwrap_or_default()).cloned().collect();
        trail.reverse();
        Ok(Self { tree, trail, usage: app.library.usage(owner).await? })
    }

    pub fn folder(&self) -> Option<&Branch> {
        self.trail.last()
    }

    /// Empty at the top.
    pub fn id(&self) -> &str {
        self.folder().map_or("", |folder| &folder.id)
    }

    pub fn is_at(&self, id: &str) -> bool {
        self.id() == id
    }

    /// Whether the account has no folder at all.
    pub fn is_empty(&self) -> bool {
        self.tree.branches().is_empty()
    }

    /// Empty for a document in no folder.
    pub fn name_of(&self, id: Option<&str>) -> &str {
        id.and_then(|id| self.tree.get(id)).map_or("", |folder| &folder.name)
    }

    pub fn subfolders(&self) -> Vec<&Branch> {
        let parent = self.folder().map(|parent| &parent.id);
        self.tree.branches().iter().filter(|folder| folder.parent_id.as_ref() == parent).collect()
    }

    /// The tree, unfolded along the trail.
    pub fn rows(&self) -> Vec<Row<'_>> {
        let open: HashSet<_> = self.trail.iter().map(|folder| &folder.id).collect();
        let (mut rows, mut siblings) = (Vec::new(), HashMap::new());
        for (depth, folder) in self.tree.walk(None) {
            if folder.parent_id.as_ref().is_some_and(|parent| !open.contains(parent)) {
                continue;
            }
            let count = siblings.entry(&folder.parent_id).or_insert(0);
            *count += 1;
            if *count <= MOST_SIBLINGS || open.contains(&folder.id) {
                let is_current = self.is_at(&folder.id);
                rows.push(Row { folder, depth: depth.min(MAX_DEPTH), is_current });
            }
        }
        rows
    }

    /// Each folder's path and id, by path, leaving out `moving` and all that is in it.
    pub fn destinations(&self, moving: &str) -> Vec<(String, &str)> {
        let inside = self.tree.walk(Some(moving));
        let inside: HashSet<_> = inside.iter().map(|(_, folder)| folder.id.as_str()).collect();
        let all = self.tree.walk(None).into_iter().map(|(_, folder)| folder.id.as_str());
        all.filter(|id| !inside.contains(id))
            .map(|id| (self.tree.path(id).join(" / "), id))
            .collect()
    }
}
