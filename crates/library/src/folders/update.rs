//! Renames and moves a folder.

use serde::Serialize;
use tp_access::Writer;
use tp_store::sql;
use utoipa::ToSchema;

use super::{Folder, checked_name, is_within};
use crate::assistants::{Action, Undo};
use crate::names::sort_key;
use crate::work::Work;
use crate::{Approval, Destination, Error, Intent, Library, Named, Result};

/// What is `None` stays.
#[derive(Clone, Debug, Default)]
pub struct FolderChange {
    pub name: Option<String>,
    pub parent: Option<Destination>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct UpdatedFolder {
    pub folder: Folder,
    /// Set if it has not moved yet, because the new place has named readers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub approval: Option<Approval>,
}

impl Library {
    pub async fn update_folder(
        &self,
        writer: &Writer,
        id: &str,
        change: FolderChange,
        intent: &Intent,
    ) -> Result<UpdatedFolder> {
        let mut work = self.begin(writer, intent).await?;
        let old = work.folder(id).await?;
        let name = change.name.as_deref().map_or(Ok(old.name.clone()), checked_name)?;
        let (mut parent_id, mut approval) = (old.parent_id.clone(), None);
        if let Some(destination) = &change.parent {
            let parent = work.reach(destination).await?;
            work.check_not_inside(id, parent.as_ref().map(|parent| parent.id.as_str())).await?;
            let folder = Named { id: id.into(), name: name.clone() };
            approval =
                work.guard_folder_move(folder, old.parent_id.as_deref(), parent.as_ref()).await?;
            if approval.is_none() {
                parent_id = parent.map(|parent| parent.id);
            }
        }
        if (&name, &parent_id) != (&old.name, &old.parent_id) {
            work.place_folder(id, &name, parent_id.as_deref()).await?;
            if name != old.name {
                work.guard_folder_name(&name, Some(id)).await?;
            }
            let undo = Undo::PlaceFolder { id: old.id, name: old.name, parent_id: old.parent_id };
            work.record(Action::UpdatedFolder, &name, 1, None, undo).await?;
        }
        let folder = work.folder(id).await?;
        work.commit().await?;
        Ok(UpdatedFolder { folder, approval })
    }
}

impl Work {
    pub async fn folder(&mut self, id: &str) -> Result<Folder> {
        Folder::find((&mut self.tx).into(), &self.account_id, id).await
    }

    pub async fn place_folder(
        &mut self,
        id: &str,
        name: &str,
        parent_id: Option<&str>,
    ) -> Result<()> {
        self.check_not_inside(id, parent_id).await?;
        let place = sql(
            "UPDATE folders SET name = $3, sort_name = $4, parent_id = $5 WHERE id = $1 AND account_id = $2",
        );
        place
            .bind(id)
            .bind(&self.account_id)
            .bind(name)
            .bind(sort_key(name))
            .bind(parent_id)
            .run(&mut self.tx)
            .await?;
        Ok(())
    }

    async fn check_not_inside(&mut self, id: &str, parent_id: Option<&str>) -> Result<()> {
        let Some(parent_id) = parent_id else { return Ok(()) };
        self.named_folder(parent_id).await?;
        if is_within((&mut self.tx).into(), parent_id, id).await? {
            return Err(Error::invalid("A folder cannot go inside itself."));
        }
        Ok(())
    }
}
