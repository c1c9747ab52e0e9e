//! An administrator ends someone else's link.

use std::time::Duration;

use tp_access::{Owner, days};
use tp_store::sql;

use super::{LIVE_SHARES, Settings, Subject};
use crate::work::Work;
use crate::{Error, Library, Result};

/// The stored mode of a private share that must stay so for [`BAR`], counted from its `shared_at`.
pub(super) const TAKEN_DOWN: &str = "taken-down";
const BAR: Duration = days(30);
pub(super) const BARRED: Error =
    Error::Conflict("An administrator took its page down, so it cannot be shared for 30 days.");

impl Library {
    /// Takes any address within the share, and returns the id of the account that shared it. What was shared stays
    /// in that account.
    pub async fn take_down(&self, admin: &Owner, address: &str) -> Result<String> {
        admin.check_admin()?;
        let parts = address.trim().split(['/', '?', '#']);
        let token = parts.skip_while(|part| !["s", "f"].contains(part)).nth(1).unwrap_or_default();
        let find = sql(format!("{LIVE_SHARES} AND s.token = $1")).bind(token);
        let row = find.optional(&self.store).await?.ok_or(Error::NotFound("shared page"))?;
        let account_id: String = row.get("account_id")?;
        let mut work = self.begin_for(&account_id).await?;
        let subject = Subject::read(&row)?;
        work.store_settings(&subject, &Settings::default()).await?;
        let bar = sql(format!("UPDATE shares SET mode = $2 WHERE {} = $1", subject.kind.column()));
        bar.bind(&subject.id).bind(TAKEN_DOWN).run(&mut work.tx).await?;
        work.commit().await?;
        Ok(account_id)
    }
}

impl Work {
    pub(super) async fn is_taken_down(&mut self, subject: &Subject) -> Result<bool> {
        let column = subject.kind.column();
        let find = sql(format!(
            "SELECT 1 FROM shares WHERE {column} = $1 AND mode = $2 AND shared_at > $3"
        ));
        let find = find.bind(&subject.id).bind(TAKEN_DOWN).bind(self.now.minus(BAR));
        Ok(find.optional(&mut self.tx).await?.is_some())
    }
}
