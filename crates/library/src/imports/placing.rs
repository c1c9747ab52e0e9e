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
use crate::statement::{LIST_LENGTH, Parameters, column};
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
    /// Refuses at once if the account has no room for the pages.
    pub(super) async fn place(
        &self,
        caller: &Caller,
        export: &Export,
        parent: Option<String>,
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
            // A folder of this name with none of these pages holds another export, and may be shared.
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
                if tree.get(&root).is_none() {
                    let (id, source) = (Some(root.clone()), Some(source.into()));
                    new_folders.push(NewFolder {
                        id,
                        parent_id: parent,
                        name: name_of(&name),
                        source,
                    });
                    break (Some(root), ids, known);
                } else if !known.is_empty() || self.is_bare(account, &root).await? {
                    break (Some(root), ids, known);
                }
                number += 1;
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
        let mut held = HashSet::new();
        for ids in ids.chunks(LIST_LENGTH) {
            let mut parameters = Parameters::default();
            let (account, ids) = (parameters.add(account_id), parameters.list(ids));
            // The concatenation keeps the planner off the index that holds the whole account.
            let text = format!(
                "SELECT id FROM documents WHERE id IN ({ids}) AND account_id || '' = {account}"
            );
            held.extend(column::<String>(&parameters.query(text).all(&self.store).await?)?);
        }
        Ok(held)
    }

    /// Whether the folder has neither a document nor a reader.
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
