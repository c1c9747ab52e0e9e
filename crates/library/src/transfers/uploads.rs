//! Links that take one file each, and save it for the assistant that asked.

use serde::{Deserialize, Serialize};
use tp_access::secret::Secret;
use tp_access::{Caller, Writer};
use tp_store::sql;
use tp_tree::ReadOptions;

use super::LINK_LIFE;
use crate::names::tidy;
use crate::{
    Asker, Destination, Error, Input, Intent, Library, NewDocument, NewImport, Result, Time, new_id,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NewUpload {
    /// For a file that arrives without one.
    pub name: String,
    /// An id or a path.
    pub folder: Option<String>,
    pub read: ReadOptions,
    pub confirm: bool,
}

#[derive(Clone, Debug)]
pub struct UploadLink {
    /// The id that the document will have.
    pub id: String,
    pub url: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum UploadState {
    Waiting,
    Converting,
    /// Why the last file was not saved. The link takes another.
    Refused(String),
    /// `approvals` are the pages on which the owner lets it into a folder with named readers.
    Saved {
        approvals: Vec<String>,
    },
    /// The file was an export, and this is its import's id.
    Imported(String),
    Lapsed,
}

/// A link that can still take its file.
pub struct OpenUpload {
    pub id: String,
    pub request: NewUpload,
    pub writer: Writer,
}

impl NewUpload {
    fn destination(&self) -> Destination {
        self.folder.clone().map_or(Destination::Top, Destination::Path)
    }
}

impl Library {
    pub async fn request_upload(&self, writer: &Writer, mut new: NewUpload) -> Result<UploadLink> {
        let (id, token) = (new_id(), Secret::new(""));
        new.name = tidy(&new.name).unwrap_or_default();
        if new.folder.is_some() {
            // Nobody can confirm once the file is on its way.
            let intent = Intent::confirmed(new.confirm);
            self.rehearse_save(writer, &new.name, new.destination(), None, &intent).await?;
        }
        sql("INSERT INTO uploads (id, token_hash, account_id, credential_id, origin, created_at, \
             request, state) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)")
        .bind(&id)
        .bind(token.hash())
        .bind(writer.account_id())
        .bind(writer.credential_id())
        .bind(writer.origin())
        .bind(Time::now())
        .bind(serde_json::to_string(&new)?)
        .bind(serde_json::to_string(&UploadState::Waiting)?)
        .run(&self.store)
        .await?;
        Ok(UploadLink { id, url: format!("{}/u/{}", writer.origin(), token.as_str()) })
    }

    /// Spends nothing.
    pub async fn open_upload(&self, token: &str, origin: &str) -> Result<OpenUpload> {
        let (row, caller) = self.follow_link("uploads", token, origin).await?;
        if row.get("spent")? {
            return Err(Error::Expired);
        }
        Ok(OpenUpload {
            id: row.get("id")?,
            request: serde_json::from_str(&row.get::<String>("request")?)?,
            writer: caller.writer().map_err(|_| Error::Expired)?,
        })
    }

    /// Spends the link, unless the file is refused. `export` stands in for `input`'s bytes.
    pub async fn finish_upload(
        &self,
        upload: OpenUpload,
        input: Input,
        export: Option<std::fs::File>,
    ) -> Result<UploadState> {
        let library = self.clone();
        // On a task of its own, so that a sender who hangs up leaves no link half spent.
        let finish = async move {
            if !library.mark(&upload.id, false, &UploadState::Converting).await? {
                return Err(Error::Expired);
            }
            let outcome = library.save_upload(&upload, input, export).await;
            let state = match &outcome {
                Ok(state) => state.clone(),
                Err(Error::Store(_) | Error::Access(_) | Error::Internal(_)) => {
                    UploadState::Refused("Something went wrong on the server.".into())
                }
                Err(refusal) => UploadState::Refused(refusal.to_string()),
            };
            library.mark(&upload.id, true, &state).await?;
            outcome
        };
        tokio::spawn(finish).await?
    }

    pub async fn upload_state(&self, caller: &Caller, id: &str) -> Result<Option<UploadState>> {
        let find = sql("SELECT * FROM uploads WHERE id = $1 AND account_id = $2");
        let Some(row) = find.bind(id).bind(caller.account_id()).optional(&self.store).await? else {
            return Ok(None);
        };
        let is_over = Time::read(&row, "created_at")?.plus(LINK_LIFE) <= Time::now();
        if is_over && !row.get::<bool>("spent")? {
            return Ok(Some(UploadState::Lapsed));
        }
        Ok(Some(serde_json::from_str(&row.get::<String>("state")?)?))
    }

    /// Whether the link was as `spent` as expected, and so took the state.
    async fn mark(&self, id: &str, spent: bool, state: &UploadState) -> Result<bool> {
        let update = sql("UPDATE uploads SET spent = $3, state = $4 WHERE id = $1 AND spent = $2");
        let update = update.bind(id).bind(spent).bind(!matches!(state, UploadState::Refused(_)));
        Ok(update.bind(serde_json::to_string(state)?).run(&self.store).await? == 1)
    }

    async fn save_upload(
        &self,
        OpenUpload { id, request, writer }: &OpenUpload,
        input: Input,
        export: Option<std::fs::File>,
    ) -> Result<UploadState> {
        let (folder, read) = (request.destination(), request.read);
        let intent = Intent::confirmed(request.confirm);
        let name = tidy(&input.name).unwrap_or_else(|| request.name.clone());
        if let Some(file) = export {
            let import = self.import(writer, NewImport { file, name, folder, read }, &intent);
            return Ok(UploadState::Imported(import.await?.id));
        }
        let ingested =
            self.ingest_for(Asker::Account(writer), Input { name, read, ..input }).await?;
        let document = NewDocument { id: Some(id.clone()), folder, ..ingested.into() };
        let saved = self.save(writer, document, None, &intent).await?;
        let approvals = saved.approvals.into_iter().map(|approval| approval.url).collect();
        Ok(UploadState::Saved { approvals })
    }
}
