//! An account's folders in memory, and the paths that people name them by.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use tp_store::{Db, Row, sql};
use unicode_normalization::UnicodeNormalization;
use uuid::Uuid;

use crate::{Error, Result};

const SEPARATORS: [char; 2] = ['/', '›'];
/// A tree may have any depth, so whole paths for all its folders could take the square of its size.
const MAX_SHOWN_NAMES: usize = 32;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Branch {
    pub id: String,
    pub parent_id: Option<String>,
    pub name: String,
    pub source: Option<String>,
}

impl Branch {
    pub(crate) fn read(row: &Row) -> Result<Self> {
        let (parent_id, source) = (row.optional("parent_id")?, row.optional("source")?);
        Ok(Self { id: row.get("id")?, parent_id, name: row.get("name")?, source })
    }
}

#[derive(Clone, Debug, Default)]
pub struct FolderTree {
    /// By name.
    branches: Vec<Branch>,
    places: HashMap<String, usize>,
}

impl FolderTree {
    pub(crate) async fn of(db: Db<'_>, account_id: &str) -> Result<Self> {
        let query = sql(
            "SELECT id, parent_id, name, source FROM folders WHERE account_id = $1 ORDER BY sort_name, id",
        );
        Self::read(&query.bind(account_id).all(db).await?)
    }

    pub(crate) fn read(rows: &[Row]) -> Result<Self> {
        Ok(rows.iter().map(Branch::read).collect::<Result<Vec<_>>>()?.into())
    }

    /// The names that a typed path is made of.
    pub fn names_in(path: &str) -> Vec<&str> {
        path.split(SEPARATORS).map(str::trim).filter(|name| !name.is_empty()).collect()
    }

    /// Every folder, by name.
    pub fn branches(&self) -> &[Branch] {
        &self.branches
    }

    pub fn get(&self, id: &str) -> Option<&Branch> {
        self.places.get(id).map(|place| &self.branches[*place])
    }

    /// The folder, its parent, and so on to the top.
    pub fn upwards(&self, id: &str) -> impl Iterator<Item = &Branch> {
        std::iter::successors(self.get(id), |branch| self.get(branch.parent_id.as_deref()?))
    }

    /// `top` or else every folder at the top, each followed by all below it, with its depth. Siblings are by name.
    pub fn walk(&self, top: Option<&str>) -> Vec<(usize, &Branch)> {
        let mut children = HashMap::<_, Vec<_>>::new();
        for branch in self.branches.iter().rev() {
            children.entry(branch.parent_id.as_deref()).or_default().push(branch);
        }
        let first = match top {
            Some(id) => self.get(id).into_iter().collect(),
            None => children.remove(&None).unwrap_or_default(),
        };
        let mut waiting: Vec<_> = first.into_iter().map(|branch| (0, branch)).collect();
        let mut walked = Vec::new();
        while let Some((depth, branch)) = waiting.pop() {
            walked.push((depth, branch));
            let inside = children.remove(&Some(branch.id.as_str())).unwrap_or_default();
            waiting.extend(inside.into_iter().map(|child| (depth + 1, child)));
        }
        walked
    }

    /// The names from the top down to the folder, for showing. The start of a very long path is `…`.
    pub fn path(&self, id: &str) -> Vec<&str> {
        let mut above = self.upwards(id).map(|branch| branch.name.as_str());
        let mut names: Vec<_> = above.by_ref().take(MAX_SHOWN_NAMES).collect();
        names.extend(above.next().map(|_| "…"));
        names.reverse();
        names
    }

    /// Takes an id, or names joined by `/` or `›` in any letter case: a path from the top, else the end of a path,
    /// else one name with those characters in it. Several matches are an error that lists them.
    pub fn find(&self, typed: &str) -> Result<Option<&Branch>> {
        if Uuid::try_parse(typed.trim()).is_ok() {
            return self
                .get(&typed.trim().to_ascii_lowercase())
                .map(Some)
                .ok_or(Error::NotFound("folder"));
        }
        let wanted: Vec<_> = Self::names_in(typed).into_iter().rev().map(comparable).collect();
        let ends_so = |branch: &&Branch| {
            let names = self.upwards(&branch.id).map(|above| comparable(&above.name));
            !wanted.is_empty() && names.take(wanted.len()).eq(wanted.iter().cloned())
        };
        let by_end: Vec<_> = self.branches.iter().filter(ends_so).collect();
        let is_whole = |branch: &&Branch| self.upwards(&branch.id).nth(wanted.len()).is_none();
        let from_top = by_end.iter().copied().filter(is_whole).collect();
        let whole = comparable(typed);
        let by_name =
            self.branches.iter().filter(|branch| comparable(&branch.name) == whole).collect();
        self.only(
            [from_top, by_end, by_name]
                .into_iter()
                .find(|found: &Vec<_>| !found.is_empty())
                .unwrap_or_default(),
        )
    }

    /// The folder of this name directly in `parent_id`.
    pub fn child(&self, parent_id: Option<&str>, name: &str) -> Result<Option<&Branch>> {
        let name = comparable(name);
        let fits = |branch: &&Branch| {
            branch.parent_id.as_deref() == parent_id && comparable(&branch.name) == name
        };
        self.only(self.branches.iter().filter(fits).collect())
    }

    fn only<'a>(&self, found: Vec<&'a Branch>) -> Result<Option<&'a Branch>> {
        if found.len() < 2 {
            return Ok(found.first().copied());
        }
        let described = found
            .iter()
            .take(10)
            .map(|one| format!("{} ({})", self.path(&one.id).join(" › "), one.id));
        let list = described.collect::<Vec<_>>().join("; ");
        Err(Error::invalid(format!("Several folders have that name. Use the id of one: {list}.")))
    }
}

impl From<Vec<Branch>> for FolderTree {
    fn from(branches: Vec<Branch>) -> Self {
        let places =
            branches.iter().enumerate().map(|(place, branch)| (branch.id.clone(), place)).collect();
        Self { branches, places }
    }
}

fn comparable(name: &str) -> String {
    name.trim().nfc().flat_map(char::to_lowercase).collect()
}
