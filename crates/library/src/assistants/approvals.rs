//! What an assistant asked for and only the owner may grant.

use serde::{Deserialize, Serialize};
use tp_access::{Caller, Owner};
use tp_store::{Db, Row, sql};
use utoipa::ToSchema;

use super::hosts::ANY_HOST;
use super::quoted;
use crate::statement::{from_word, word};
use crate::work::Work;
use crate::{Error, Intent, Library, Mode, Named, Result, ShareChange, Subject, Time, new_id};

const MAX_PENDING: i64 = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Approval {
    pub id: String,
    /// The page on which the owner decides.
    pub url: String,
    pub state: ApprovalState,
    /// The name of the connection that asked.
    pub assistant: String,
    pub created_at: Time,
    pub wish: Wish,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum ApprovalState {
    Pending,
    Approved,
    Declined,
    /// Approved for one fetch, which has happened.
    Used,
}

/// `readers` are the people who would get to read something that they cannot read now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Wish {
    Share {
        subject: Subject,
        name: String,
        readers: Vec<String>,
    },
    File {
        documents: Vec<Named>,
        folder: Named,
        readers: Vec<String>,
    },
    MoveFolder {
        folder: Named,
        parent: Named,
        readers: Vec<String>,
    },
    Restore {
        document: Named,
        readers: Vec<String>,
    },
    /// `host` is the address's own, or one that it redirects to.
    Fetch {
        host: String,
        address: String,
    },
}

/// A clause that continues "asks to".
impl std::fmt::Display for Wish {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (action, readers) = match self {
            Self::Fetch { host, .. } => return write!(f, "fetch from {host}"),
            Self::Share { name, readers, .. } => {
                return write!(f, "share \"{name}\" with {}", readers.join(", "));
            }
            Self::File { documents, folder, readers } => {
                (format!("put {} into \"{}\"", quoted(documents), folder.name), readers)
            }
            Self::MoveFolder { folder, parent, readers } => {
                (format!("move \"{}\" into \"{}\"", folder.name, parent.name), readers)
            }
            Self::Restore { document, readers } => {
                (format!("restore \"{}\"", document.name), readers)
            }
        };
        write!(f, "{action}, where {} can read it", readers.join(", "))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    Decline,
    /// A fetch is then allowed once, for that very address.
    Approve,
    /// Approves a fetch, and all later ones from its host.
    AllowHost,
    /// Approves a fetch, and all later ones.
    AllowAnyHost,
}

impl Approval {
    fn read(row: &Row, origin: &str) -> Result<Self> {
        let id: String = row.get("id")?;
        Ok(Self {
            url: format!("{origin}/approvals/{id}"),
            id,
            state: from_word(row.get("state")?)?,
            assistant: row.get("assistant")?,
            created_at: Time::read(row, "created_at")?,
            wish: serde_json::from_str(&row.get::<String>("request")?)?,
        })
    }

    async fn find(db: Db<'_>, caller: &Caller, id: &str) -> Result<Self> {
        let query = sql("SELECT * FROM approvals WHERE id = $1 AND account_id = $2")
            .bind(id)
            .bind(caller.account_id());
        Self::read(
            &query.optional(db).await?.ok_or(Error::NotFound("request for approval"))?,
            caller.origin(),
        )
    }
}

impl Library {
    pub async fn approval(&self, caller: &Caller, id: &str) -> Result<Approval> {
        Approval::find((&self.store).into(), caller, id).await
    }

    /// Newest first.
    pub async fn pending_approvals(&self, owner: &Owner) -> Result<Vec<Approval>> {
        let query = sql(
            "SELECT * FROM approvals WHERE account_id = $1 AND state = 'pending' ORDER BY created_at DESC",
        );
        let rows = query.bind(owner.account_id()).all(&self.store).await?;
        rows.iter().map(|row| Approval::read(row, owner.origin())).collect()
    }

    /// Approving carries the wish out, except a fetch, which the assistant tries again.
    pub async fn decide(&self, owner: &Owner, id: &str, decision: Decision) -> Result<Approval> {
        let mut work = self.begin(owner, &Intent::default()).await?;
        let approval = Approval::find((&mut work.tx).into(), owner, id).await?;
        if approval.state != ApprovalState::Pending {
            return Err(Error::Conflict("This request has already been decided."));
        }
        let state = if decision == Decision::Decline {
            ApprovalState::Declined
        } else {
            ApprovalState::Approved
        };
        if state == ApprovalState::Approved {
            work.grant(approval.wish.clone(), decision).await?;
        }
        sql("UPDATE approvals SET state = $2 WHERE id = $1")
            .bind(id)
            .bind(word(state)?)
            .run(&mut work.tx)
            .await?;
        work.commit().await?;
        Ok(Approval { state, ..approval })
    }
}

impl Work {
    /// Asking for the same thing twice makes one request.
    pub(super) async fn ask(&mut self, assistant: &Caller, wish: Wish) -> Result<Approval> {
        let (credential, request) = (assistant.credential_id(), serde_json::to_string(&wish)?);
        let pending = "FROM approvals WHERE account_id = $1 AND state = 'pending'";
        let same = sql(format!("SELECT * {pending} AND credential_id = $2 AND request = $3"))
            .bind(&self.account_id);
        if let Some(row) = same.bind(&credential).bind(&request).optional(&mut self.tx).await? {
            return Approval::read(&row, &self.origin);
        }
        let count = sql(format!("SELECT COUNT(*) {pending}")).bind(&self.account_id);
        if count.scalar::<i64>(&mut self.tx).await? >= MAX_PENDING {
            return Err(Error::Conflict("Too many requests are waiting for the owner's approval."));
        }
        let insert = sql(
            "INSERT INTO approvals (id, account_id, credential_id, assistant, state, created_at, request) \
            VALUES ($1, $2, $3, $4, 'pending', $5, $6) RETURNING *",
        );
        let insert = insert
            .bind(new_id())
            .bind(&self.account_id)
            .bind(credential)
            .bind(assistant.credential_name());
        Approval::read(&insert.bind(self.now).bind(request).one(&mut self.tx).await?, &self.origin)
    }

    async fn grant(&mut self, wish: Wish, decision: Decision) -> Result<()> {
        match wish {
            Wish::Share { subject, readers, .. } => {
                let change = ShareChange { add: readers, ..ShareChange::to(Mode::People) };
                self.share(&subject, change.checked().await?).await.map(drop)
            }
            Wish::File { documents, folder, .. } => {
                self.named_folder(&folder.id).await?;
                let ids: Vec<_> = documents.into_iter().map(|document| document.id).collect();
                self.file(&ids, Some(&folder.id)).await
            }
            Wish::MoveFolder { folder, parent, .. } => {
                let name = self.named_folder(&folder.id).await?.name;
                self.place_folder(&folder.id, &name, Some(&parent.id)).await
            }
            Wish::Restore { document, .. } => {
                self.set_trashed(&[document.id], false).await.map(drop)
            }
            Wish::Fetch { host, .. } => match decision {
                Decision::AllowHost => self.allow_host(&host).await,
                Decision::AllowAnyHost => self.allow_host(ANY_HOST).await,
                Decision::Approve | Decision::Decline => Ok(()),
            },
        }
    }
}
