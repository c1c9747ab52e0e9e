//! Stops an assistant where a change would reach other people.
//!
//! Reaching anyone needs `confirm`. Reaching a named reader for the first time needs the owner's approval, which
//! these return; the caller then leaves that part undone.

use std::collections::BTreeSet;

use tp_store::sql;

use super::{Approval, Wish, quoted};
use crate::folders::ABOVE;
use crate::work::Work;
use crate::{Document, Mode, Named, Result, Subject};

/// Who can read what lies in a folder. An expired share counts, because it can be revived.
#[derive(Default)]
struct Audience {
    /// The shared folders that it is in, the nearest first.
    folders: Vec<Named>,
    readers: BTreeSet<String>,
}

impl Work {
    async fn audience(&mut self, folder_id: Option<&str>) -> Result<Audience> {
        let mut audience = Audience::default();
        let Some(folder_id) = folder_id.filter(|_| self.assistant.is_some()) else {
            return Ok(audience);
        };
        let query = sql(format!(
            "{ABOVE} SELECT above.id, above.name, r.email FROM above \
             JOIN shares s ON s.folder_id = above.id AND s.token IS NOT NULL \
             LEFT JOIN readers r ON r.share_id = s.id AND s.mode = 'people' ORDER BY above.height"
        ));
        for row in query.bind(folder_id).all(&mut self.tx).await? {
            audience.folders.push(Named { id: row.get("id")?, name: row.get("name")? });
            audience.readers.extend(row.optional::<String>("email")?);
        }
        audience.folders.dedup();
        Ok(audience)
    }

    pub async fn guard_edit(&mut self, document: &Document) -> Result<()> {
        let name = &document.name;
        if document.share.mode != Mode::Private {
            return self.confirm(format!(
                "change \"{name}\", which is shared, for everyone who can read it"
            ));
        }
        let Some(shared) =
            self.audience(document.folder_id.as_deref()).await?.folders.into_iter().next()
        else {
            return Ok(());
        };
        self.confirm(format!(
            "change \"{name}\" for everyone who can read the shared folder \"{}\"",
            shared.name
        ))
    }

    /// For giving a folder its `name`, where those who can read the folder `within` would see it.
    pub async fn guard_folder_name(&mut self, name: &str, within: Option<&str>) -> Result<()> {
        let Some(shared) = self.audience(within).await?.folders.into_iter().next() else {
            return Ok(());
        };
        self.confirm(format!(
            "show the folder \"{name}\" to everyone who can read the shared folder \"{}\"",
            shared.name
        ))
    }

    /// For putting `documents`, which are now in the folders `from`, into `to`.
    pub async fn guard_filing(
        &mut self,
        documents: &[Named],
        from: &[Option<String>],
        to: Option<&Named>,
    ) -> Result<Option<Approval>> {
        let Some(folder) = to.filter(|_| !documents.is_empty()) else { return Ok(None) };
        let audience = self.audience(Some(&folder.id)).await?;
        let Some(shared) = audience.folders.first() else { return Ok(None) };
        self.confirm(format!(
            "show {} to everyone who can read the shared folder \"{}\"",
            quoted(documents),
            shared.name
        ))?;
        let mut readers = BTreeSet::new();
        for folder_id in from {
            readers.extend(&audience.readers - &self.audience(folder_id.as_deref()).await?.readers);
        }
        self.ask_about(readers, |readers| Wish::File {
            documents: documents.to_vec(),
            folder: folder.clone(),
            readers,
        })
        .await
    }

    pub async fn guard_folder_move(
        &mut self,
        folder: Named,
        from: Option<&str>,
        to: Option<&Named>,
    ) -> Result<Option<Approval>> {
        let Some(parent) = to else { return Ok(None) };
        let (before, after) = (self.audience(from).await?, self.audience(Some(&parent.id)).await?);
        if before.folders.first() != after.folders.first() {
            self.guard_folder_name(&folder.name, Some(&parent.id)).await?;
        }
        let readers = &after.readers - &before.readers;
        self.ask_about(readers, |readers| Wish::MoveFolder {
            folder,
            parent: parent.clone(),
            readers,
        })
        .await
    }

    pub async fn guard_restore(
        &mut self,
        document: &Named,
        folder_id: Option<String>,
    ) -> Result<Option<Approval>> {
        let Audience { folders, mut readers } = self.audience(folder_id.as_deref()).await?;
        let own = self.settings(&Subject::document(&document.id)).await?;
        if own.mode != Mode::Private || !folders.is_empty() {
            self.confirm(format!(
                "show \"{}\" again to everyone it was shared with",
                document.name
            ))?;
        }
        readers.extend(own.active_readers());
        self.ask_about(readers, |readers| Wish::Restore { document: document.clone(), readers })
            .await
    }

    /// Asks the owner, if an assistant is acting and there are such `readers`.
    pub async fn ask_about(
        &mut self,
        readers: BTreeSet<String>,
        wish: impl FnOnce(Vec<String>) -> Wish,
    ) -> Result<Option<Approval>> {
        match self.assistant.clone().filter(|_| !readers.is_empty()) {
            Some(assistant) => {
                self.ask(&assistant, wish(readers.into_iter().collect())).await.map(Some)
            }
            None => Ok(None),
        }
    }
}
