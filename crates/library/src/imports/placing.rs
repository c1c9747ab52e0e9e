//! Gives each page its id and its folder before any is converted, so that pages can link to each
//! other. Ids follow from the source's own, so importing again finds the same documents.

use std::collections::{HashMap, HashSet};

use sha2::{Digest, Sha256};
use tp_access::Caller;
use tp_imports::paths::folded;
use tp_imports::{Export, Source};
use tp_store::sql;

use crate::folders::subtree;
use crate::names::tidy;
use crate::statement::{OWN_DOCUMENTS, column, over_list, row};
use crate::{Library, NewFolder, Result};

pub struct Places {
    pub root: Option<String>,
    /// The folders that are yet to be made, parents first.
    pub new_folders: Vec<NewFolder>,
    /// By page.
    pub ids: Vec<String>,
    pub folders: Vec<Option<String>>,
    /// The ids that the account holds already, in the trash too.
    pub known: HashSet<String>,
}

impl Library {
    /// Refuses at once if the account has no room for the pages. A job keeps the root that it was `promised`.
    pub(super) async fn place(
        &self,
        caller: &Caller,
        export: &Export,
        parent: Option<String>,
        promised: Option<&str>,
    ) -> Result<Places> {
        let (account, source) = (caller.account_id(), export.source.name());
        let ids_in = |scope: &str| -> Vec<_> {
            export.pages.iter().map(|page| derived(&[scope, "page", &page.key])).collect()
        };
        let scope = [account, parent.as_deref().unwrap_or_default(), source].join("/");
        let tree = self.folder_tree(caller).await?;
        let mut new_folders = Vec::new();
        let (root, ids, known) = if export.source == Source::Textport {
            // Back where it came from, a document is itself.
            let own: Vec<_> = export.pages.iter().map(|page| page.key.clone()).collect();
            let at_home =
                if parent.is_none() { self.held(account, &own).await? } else { HashSet::new() };
            let choose = |(own, new)| if at_home.contains(&own) { own } else { new };
            let ids: Vec<_> = own.into_iter().zip(ids_in(&scope)).map(choose).collect();
            (parent, ids.clone(), self.held(account, &ids).await?)
        } else {
            // A folder of this name may hold another export, and may be shared.
            let mut number = 1;
            loop {
                let name = if number == 1 {
                    export.name.clone()
                } else {
                    format!("{} {number}", export.name)
                };
                let root = derived(&[&scope, "folder", &name]);
                let ids = ids_in(&root);
                let known = self.held(account, &ids).await?;
                let is_ours = match known.is_empty() {
                    _ if promised == Some(&root) => true,
                    true => self.is_bare(account, &root).await?,
                    false => self.is_same_export(account, export, &root, &known).await?,
                };
                if !is_ours {
                    number += 1;
                    continue;
                }
                if tree.get(&root).is_none() {
                    let (id, source) = (Some(root.clone()), Some(source.into()));
                    new_folders.push(NewFolder {
                        id,
                        parent_id: parent,
                        name: name_of(&name),
                        source,
                    });
                }
                break (Some(root), ids, known);
            }
        };
        self.usage(caller).await?.grow((ids.len() - known.len()) as i64, 0)?;

        let by_name = tree
            .branches()
            .iter()
            .map(|branch| ((branch.parent_id.clone(), folded(&branch.name)), branch.id.clone()));
        let mut by_name: HashMap<_, _> = by_name.collect();
        let mut reach = |names: &[String]| {
            names.iter().fold(root.clone(), |parent_id, name| {
                let name = name_of(name);
                let found =
                    by_name.entry((parent_id.clone(), folded(&name))).or_insert_with(|| {
                        let id = derived(&[
                            account,
                            parent_id.as_deref().unwrap_or_default(),
                            "folder",
                            &name,
                        ]);
                        new_folders.push(NewFolder {
                            id: Some(id.clone()),
                            parent_id,
                            name,
                            source: None,
                        });
                        id
                    });
                Some(found.clone())
            })
        };
        export.folders.iter().for_each(|names| _ = reach(names));
        let folders = export.pages.iter().map(|page| reach(&page.folders)).collect();
        Ok(Places { root, new_folders, ids, folders, known })
    }

    async fn held(&self, account_id: &str, ids: &[String]) -> Result<HashSet<String>> {
        let text = format!("SELECT id FROM documents d WHERE {OWN_DOCUMENTS}");
        let rows = over_list(&text, row![account_id], ids).all(&self.store).await?;
        Ok(column(&rows)?.into_iter().collect())
    }

    /// Whether the `known` pages show that an earlier import into `root` was of this export. An id does. A path such
    /// as `README.md` is in many, so most paths of the smaller export must match, and one alone only if it is all.
    async fn is_same_export(
        &self,
        account_id: &str,
        export: &Export,
        root: &str,
        known: &HashSet<String>,
    ) -> Result<bool> {
        if matches!(export.source, Source::Notion | Source::Confluence) {
            return Ok(true);
        }
        // What was saved into the folder afterwards has no position.
        let query = sql(format!(
            "{} SELECT id FROM documents WHERE folder_id IN (SELECT id FROM subtree) AND position IS NOT NULL",
            subtree("$1", "$2")
        ));
        let imported: Vec<String> =
            column(&query.bind(root).bind(account_id).all(&self.store).await?)?;
        let earlier = known.len() + imported.iter().filter(|id| !known.contains(*id)).count();
        let (matching, offered) = (known.len(), export.pages.len());
        Ok(if matching == 1 {
            earlier.max(offered) == 1
        } else {
            2 * matching > earlier.min(offered)
        })
    }

    /// Whether the folder, if there is one, has neither a document nor a reader.
    async fn is_bare(&self, account_id: &str, folder_id: &str) -> Result<bool> {
        let query = sql(format!(
            "{} SELECT id FROM subtree WHERE \
             EXISTS (SELECT 1 FROM documents d WHERE d.folder_id = subtree.id AND d.deleted_at IS NULL) \
             OR EXISTS (SELECT 1 FROM shares s WHERE s.folder_id = subtree.id AND s.token IS NOT NULL) \
             LIMIT 1",
            subtree("$1", "$2")
        ));
        Ok(query.bind(folder_id).bind(account_id).optional(&self.store).await?.is_none())
    }
}

fn name_of(title: &str) -> String {
    tidy(title).unwrap_or_else(|| "Untitled".into())
}

fn derived(parts: &[&str]) -> String {
    let mut bytes = [0; 16];
    bytes.copy_from_slice(&Sha256::digest(parts.join("\0"))[..16]);
    uuid::Builder::from_random_bytes(bytes).into_uuid().to_string()
}
