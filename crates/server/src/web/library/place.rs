//! Where in the folder tree a page is.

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
        self.children(self.folder())
    }

    fn children(&self, parent: Option<&Branch>) -> Vec<&Branch> {
        let parent = parent.map(|parent| &parent.id);
        self.tree.branches().iter().filter(|folder| folder.parent_id.as_ref() == parent).collect()
    }

    /// The tree, unfolded along the trail.
    pub fn rows(&self) -> Vec<Row<'_>> {
        let (mut rows, mut at) = (Vec::new(), 0);
        let parents = std::iter::once(None).chain(self.trail.iter().map(Some));
        for (depth, parent) in parents.enumerate() {
            let open = self.trail.get(depth);
            let level: Vec<_> = (self.children(parent).into_iter().enumerate())
                .filter(|(index, folder)| *index < MOST_SIBLINGS || Some(*folder) == open)
                .map(|(_, folder)| Row {
                    folder,
                    depth: depth.min(MAX_DEPTH),
                    is_current: Some(folder) == self.folder(),
                })
                .collect();
            let below = level.iter().position(|row| Some(row.folder) == open).unwrap_or(0) + 1;
            rows.splice(at..at, level);
            at += below;
        }
        rows
    }

    /// Each folder's path and id, by path, leaving out `moving` and all that is in it.
    pub fn destinations(&self, moving: &str) -> Vec<(String, &str)> {
        let outside = |folder: &&Branch| self.tree.upwards(&folder.id).all(|up| up.id != moving);
        let mut paths: Vec<_> = (self.tree.branches().iter().filter(outside))
            .map(|folder| (self.tree.path(&folder.id).join(" / "), folder.id.as_str()))
            .collect();
        paths.sort_by_cached_key(|(path, _)| path.to_lowercase());
        paths
    }
}
