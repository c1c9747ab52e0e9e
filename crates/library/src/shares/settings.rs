//! A share's settings in the database.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use tp_access::secret::Secret;
use tp_store::{Db, Row, sql};

use super::take_down::BARRED;
use super::{Mode, Subject, SubjectKind};
use crate::statement::{column, insert_rows, over_list, row, word};
use crate::work::Work;
use crate::{Result, Time, new_id};

/// 132 random bits.
const TOKEN_LENGTH: usize = 22;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub mode: Mode,
    pub expires_at: Option<Time>,
    /// Kept in every mode, and asked for only in link mode.
    pub password_hash: Option<String>,
    /// Kept in every mode, and let in only in people mode.
    pub readers: BTreeSet<String>,
}

/// The share of a deleted folder, kept for undoing that.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct FolderShare {
    folder_id: String,
    token: Option<String>,
    settings: Settings,
}

impl Settings {
    pub fn active_readers(&self) -> BTreeSet<String> {
        if self.mode == Mode::People { self.readers.clone() } else { BTreeSet::new() }
    }
}

pub(super) async fn readers_of(db: Db<'_>, share_id: &str) -> Result<BTreeSet<String>> {
    let rows = sql("SELECT email FROM readers WHERE share_id = $1").bind(share_id).all(db).await?;
    Ok(column(&rows)?.into_iter().collect())
}

impl Work {
    /// Also proves that the subject is the account's.
    pub async fn subject_name(&mut self, subject: &Subject) -> Result<String> {
        Ok(match subject.kind {
            SubjectKind::Document => self.document(&subject.id).await?.document.name,
            SubjectKind::Folder => self.named_folder(&subject.id).await?.name,
        })
    }

    pub async fn settings(&mut self, subject: &Subject) -> Result<Settings> {
        let query = sql(format!("SELECT * FROM shares WHERE {} = $1", subject.kind.column()))
            .bind(&subject.id);
        let Some(row) = query.optional(&mut self.tx).await? else { return Ok(Settings::default()) };
        Ok(Settings {
            mode: Mode::read(&row)?,
            expires_at: Time::read_optional(&row, "expires_at")?,
            password_hash: row.optional("password_hash")?,
            readers: readers_of((&mut self.tx).into(), &row.get::<String>("id")?).await?,
        })
    }

    /// `rows` are `folder_id` and `token` of shares.
    pub async fn folder_shares(&mut self, rows: Vec<Row>) -> Result<Vec<FolderShare>> {
        let mut shares = Vec::new();
        for row in rows {
            let folder_id: String = row.get("folder_id")?;
            let settings = self.settings(&Subject::folder(&folder_id)).await?;
            shares.push(FolderShare { folder_id, token: row.optional("token")?, settings });
        }
        Ok(shares)
    }

    pub async fn revive_shares(&mut self, shares: Vec<FolderShare>) -> Result<()> {
        for FolderShare { folder_id, token, settings } in shares {
            self.store_settings(&Subject::folder(&folder_id), &settings).await?;
            let relink = sql("UPDATE shares SET token = $2 WHERE folder_id = $1");
            relink.bind(folder_id).bind(token).run(&mut self.tx).await?;
        }
        Ok(())
    }

    /// Going private forgets the token and the opens, so that link can never work again.
    pub async fn store_settings(&mut self, subject: &Subject, settings: &Settings) -> Result<()> {
        if self.is_taken_down(subject).await? {
            return if settings.mode == Mode::Private { Ok(()) } else { Err(BARRED) };
        }
        let subject_column = subject.kind.column();
        if settings.mode == Mode::Private {
            sql(format!("DELETE FROM shares WHERE {subject_column} = $1"))
                .bind(&subject.id)
                .run(&mut self.tx)
                .await?;
        }
        let token = (settings.mode != Mode::Private)
            .then(|| Secret::new("").as_str()[..TOKEN_LENGTH].to_owned());
        let share_id: String = sql(format!(
            "INSERT INTO shares (id, account_id, {subject_column}, mode, token, expires_at, password_hash, shared_at) \
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT ({subject_column}) DO UPDATE SET \
             mode = $4, token = COALESCE(shares.token, $5), expires_at = $6, password_hash = $7, shared_at = $8 RETURNING id"
        ))
        .bind(new_id())
        .bind(&self.account_id)
        .bind(&subject.id)
        .bind(word(settings.mode)?)
        .bind(token)
        .bind(settings.expires_at.map(Time::millis))
        .bind(settings.password_hash.as_ref())
        .bind(self.now)
        .scalar(&mut self.tx)
        .await?;

        let held = readers_of((&mut self.tx).into(), &share_id).await?;
        let remove = "DELETE FROM readers WHERE share_id = $1 AND email IN (?)";
        over_list(remove, row![&share_id], held.difference(&settings.readers))
            .run(&mut self.tx)
            .await?;
        let new = settings.readers.difference(&held).map(|email| row![&share_id, email]).collect();
        Ok(insert_rows(&mut self.tx, "INSERT INTO readers (share_id, email) VALUES (?, ?)", new)
            .await?)
    }
}
