//! Moves documents between folders.

use std::collections::BTreeMap;

use serde::Serialize;
use tp_access::Writer;
use utoipa::ToSchema;

use super::Named;
use crate::assistants::{Action, Undo};
use crate::statement::{OWN_DOCUMENTS, over_list, row};
use crate::work::Work;
use crate::{Approval, Destination, Intent, Library, Result};

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Moved {
    /// How many of the documents are now in the folder.
    pub moved: usize,
    /// Set if none moved yet, because the folder has named readers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub approval: Option<Approval>,
}

impl Library {
    /// Ids that the account does not hold are passed over.
    pub async fn move_documents(
        &self,
        writer: &Writer,
        ids: &[String],
        to: &Destination,
        intent: &Intent,
    ) -> Result<Moved> {
        let mut work = self.begin(writer, intent).await?;
        let folder = work.reach(to).await?;
        let folder_id = folder.as_ref().map(|folder| folder.id.as_str());
        let found = work.documents(ids).await?;
        let (mut leaving, mut places) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for document in found.iter().map(|stored| &stored.document) {
            if document.folder_id.as_deref() != folder_id {
                leaving.push(Named { id: document.id.clone(), name: document.name.clone() });
                places.entry(document.folder_id.clone()).or_default().push(document.id.clone());
            }
        }
        let from: Vec<_> = places.keys().cloned().collect();
        let approval = work.guard_filing(&leaving, &from, folder.as_ref()).await?;
        if approval.is_none() {
            work.file(ids, folder_id).await?;
            let places = places.into_iter().collect();
            work.record_documents(Action::Moved, &leaving, |_| Undo::Refile { places }).await?;
        }
        work.commit().await?;
        Ok(Moved { moved: if approval.is_none() { found.len() } else { 0 }, approval })
    }
}

impl Work {
    /// The folder must be the account's. Documents in the trash stay as they are.
    pub async fn file(&mut self, ids: &[String], folder_id: Option<&str>) -> Result<()> {
        let text = format!(
            "UPDATE documents AS d SET folder_id = $2 WHERE {OWN_DOCUMENTS} AND deleted_at IS NULL"
        );
        Ok(over_list(&text, row![&self.account_id, folder_id], ids).run(&mut self.tx).await?)
    }
}
