//! Everything that an account shares, and everything that is shared with it.

use serde::Serialize;
use tp_access::Caller;
use tp_store::{Row, sql};
use utoipa::ToSchema;

use super::{LIVE_SHARES, ShareState, Subject, SubjectKind};
use crate::assistants::refuse_assistant;
use crate::{Library, Page, Paging, Result, Time};

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct SharedItem {
    #[serde(flatten)]
    pub subject: Subject,
    pub name: String,
    pub share: ShareState,
    pub shared_at: Time,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct SharedWithMe {
    #[serde(rename = "type")]
    pub kind: SubjectKind,
    pub name: String,
    /// The address of whoever shared it.
    pub owner: String,
    pub url: String,
    pub shared_at: Time,
}

impl Library {
    /// The last shared first.
    pub async fn shared(&self, caller: &Caller, paging: &Paging) -> Result<Page<SharedItem>> {
        let item = |row: Row| {
            let subject = Subject::read(&row)?;
            let share = ShareState::read(&row, caller.origin(), subject.kind)?;
            Ok(SharedItem {
                subject,
                name: row.get("name")?,
                share,
                shared_at: Time::read(&row, "shared_at")?,
            })
        };
        self.page_of_shares("s.account_id = $1", caller.account_id(), paging, item).await
    }

    /// Empty for an address that nobody has vouched for.
    pub async fn shared_with_me(
        &self,
        caller: &Caller,
        paging: &Paging,
    ) -> Result<Page<SharedWithMe>> {
        refuse_assistant(caller, "read what others have shared")?;
        let item = |row: Row| {
            let kind = Subject::read(&row)?.kind;
            let url = format!("{}{}", caller.origin(), kind.path(&row.get::<String>("token")?));
            Ok(SharedWithMe {
                kind,
                name: row.get("name")?,
                owner: row.get("owner")?,
                url,
                shared_at: Time::read(&row, "shared_at")?,
            })
        };
        let condition = "s.mode = 'people' AND s.id IN (SELECT share_id FROM readers WHERE email = $1) \
            AND (s.expires_at IS NULL OR s.expires_at > $4)";
        self.page_of_shares(
            condition,
            if caller.is_verified() { caller.email() } else { "" },
            paging,
            item,
        )
        .await
    }

    /// In `condition`, `$1` is `value` and `$4` is the time.
    async fn page_of_shares<T>(
        &self,
        condition: &str,
        value: &str,
        paging: &Paging,
        item: impl FnMut(Row) -> Result<T>,
    ) -> Result<Page<T>> {
        let (time, id) = paging.after()?.unwrap_or((i64::MAX, String::new()));
        let query = sql(format!(
            "{LIVE_SHARES} AND s.token IS NOT NULL AND {condition} AND (s.shared_at, s.id) < ($2, $3) \
             ORDER BY s.shared_at DESC, s.id DESC LIMIT $5"
        ));
        let rows = query
            .bind(value)
            .bind(time)
            .bind(id)
            .bind(Time::now())
            .bind(paging.rows()?)
            .all(&self.store)
            .await?;
        paging.page(rows, |row| Ok((row.get::<i64>("shared_at")?, row.get::<String>("id")?)), item)
    }
}
