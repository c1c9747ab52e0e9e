//! An administrator ends someone else's link.

use tp_access::Owner;
use tp_store::sql;

use super::{LIVE_SHARES, Settings, Subject};
use crate::usage::check_admin;
use crate::{Error, Library, Result};

impl Library {
    /// Takes any address within the share, and returns the id of the account that shared it. What was shared stays
    /// in that account.
    pub async fn take_down(&self, admin: &Owner, address: &str) -> Result<String> {
        check_admin(admin)?;
        let parts = address.trim().split(['/', '?', '#']);
        let token = parts.skip_while(|part| !["s", "f"].contains(part)).nth(1).unwrap_or_default();
        let find = sql(format!("{LIVE_SHARES} AND s.token = $1")).bind(token);
        let row = find.optional(&self.store).await?.ok_or(Error::NotFound("shared page"))?;
        let account_id: String = row.get("account_id")?;
        let mut work = self.begin_for(&account_id).await?;
        work.store_settings(&Subject::read(&row)?, &Settings::default()).await?;
        work.commit().await?;
        Ok(account_id)
    }
}
