//! Telling new readers by mail. A server with SMTP sends what is queued here; elsewhere it expires.

use tp_access::outbox::Occasion;
use tp_store::sql;

use super::{LIVE_SHARES, Share, Subject, SubjectKind};
use crate::statement::{insert_rows, row};
use crate::work::Work;
use crate::{Library, Result, Time, new_id};

/// What a new reader is told.
pub struct Notice {
    /// The owner's address.
    pub owner: String,
    pub name: String,
    pub kind: SubjectKind,
}

impl Work {
    pub(super) async fn queue_notices(&mut self, share: &Share) -> Result<()> {
        let Some(token) = &share.token else { return Ok(()) };
        let (kind, now) = (Occasion::Share.name(), self.now);
        let rows = share
            .added
            .iter()
            .map(|reader| row![new_id(), kind, reader, token, now, now])
            .collect();
        let text = "INSERT INTO mails (id, kind, recipient, share_token, created_at, due_at) \
            VALUES (?, ?, ?, ?, ?, ?)";
        Ok(insert_rows(&mut self.tx, text, rows).await?)
    }
}

impl Library {
    /// Nothing, if the reader has lost access meanwhile. Nor does mail speak for an address that was never verified.
    pub async fn notice(&self, token: &str, reader: &str) -> Result<Option<Notice>> {
        let query = sql(format!(
            "{LIVE_SHARES} AND s.token = $1 AND s.mode = 'people' AND a.verified = 1 AND a.email <> $2 \
             AND (s.expires_at IS NULL OR s.expires_at > $3) \
             AND EXISTS (SELECT 1 FROM readers WHERE share_id = s.id AND email = $2)"
        ));
        let found = query.bind(token).bind(reader).bind(Time::now()).optional(&self.store).await?;
        let Some(row) = found else { return Ok(None) };
        let kind = Subject::read(&row)?.kind;
        Ok(Some(Notice { owner: row.get("owner")?, name: row.get("name")?, kind }))
    }
}
