//! Results that are kept for a short while, outside the library.

use tp_access::Caller;
use tp_access::secret::Secret;
use tp_store::{Row, sql};
use tp_tree::Receipt;

use super::HELD_FOR;
use crate::{Error, File, Library, Result, Time, new_id};

/// Holding counts as reading, so it has limits of its own beside the account's quota.
const MAX_BYTES: i64 = 1 << 30;
const MAX_FILES: i64 = 5000;

#[derive(Clone, Debug)]
pub struct HeldFile {
    pub file: File,
    pub receipt: Receipt,
    /// The document that it was made from.
    pub document_id: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Held {
    pub id: String,
    /// Downloads it with no other credential.
    pub url: String,
}

impl Library {
    pub async fn hold_file(&self, caller: &Caller, held: &HeldFile) -> Result<Held> {
        let (id, token, now) = (new_id(), Secret::new(""), Time::now());
        let size = held.file.bytes.len() as i64;
        let mut work = self.begin_as(caller).await?;
        let lapsed = sql("DELETE FROM held_files WHERE account_id = $1 AND created_at < $2");
        lapsed.bind(caller.account_id()).bind(now.minus(HELD_FOR)).run(&mut work.tx).await?;
        let taken = sql("SELECT COUNT(*), CAST(COALESCE(SUM(size), 0) AS BIGINT) FROM held_files \
             WHERE account_id = $1");
        let taken = taken.bind(caller.account_id()).one(&mut work.tx).await?;
        if taken.get::<i64>(0)? >= MAX_FILES || taken.get::<i64>(1)? + size > MAX_BYTES {
            return Err(Error::TooLarge(format!(
                "An account can have {MAX_FILES} downloads or {} GB of them an hour. Try again later.",
                MAX_BYTES >> 30
            )));
        }
        sql("INSERT INTO held_files (id, token_hash, account_id, credential_id, origin, created_at, \
                document_id, name, media_type, size, receipt, bytes) \
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)")
        .bind(&id)
        .bind(token.hash())
        .bind(caller.account_id())
        .bind(caller.credential_id())
        .bind(caller.origin())
        .bind(now)
        .bind(held.document_id.as_ref())
        .bind(&held.file.name)
        .bind(&held.file.media_type)
        .bind(size)
        .bind(serde_json::to_string(&held.receipt)?)
        .bind(held.file.bytes.as_slice())
        .run(&mut work.tx)
        .await?;
        work.commit().await?;
        Ok(Held { id, url: format!("{}/d/{}", caller.origin(), token.as_str()) })
    }

    /// Only for the credential that made it.
    pub async fn held_file(&self, caller: &Caller, id: &str) -> Result<Option<HeldFile>> {
        let find = sql(
            "SELECT * FROM held_files WHERE id = $1 AND credential_id = $2 AND created_at > $3",
        );
        let find = find.bind(id).bind(caller.credential_id()).bind(Time::now().minus(HELD_FOR));
        match find.optional(&self.store).await? {
            Some(row) => self.read_held(caller, &row).await.map(Some),
            None => Ok(None),
        }
    }

    /// Downloading does not spend the link, because chat apps fetch links to show previews.
    pub async fn download(&self, token: &str, origin: &str) -> Result<File> {
        let (row, caller) = self.follow_link("held_files", token, origin).await?;
        Ok(self.read_held(&caller, &row).await?.file)
    }

    async fn read_held(&self, caller: &Caller, row: &Row) -> Result<HeldFile> {
        let document_id: Option<String> = row.optional("document_id")?;
        if let Some(id) = &document_id {
            self.stored(caller, id).await?;
        }
        let (name, media_type) = (row.get("name")?, row.get("media_type")?);
        Ok(HeldFile {
            file: File { name, media_type, bytes: row.get("bytes")? },
            receipt: serde_json::from_str(&row.get::<String>("receipt")?)?,
            document_id,
        })
    }
}
