//! Short-lived links that carry files to and from an assistant, so that no model has to type or read their bytes.

mod held;
mod uploads;

use std::time::Duration;

use tp_access::{Caller, secret};
use tp_store::{Row, sql};

pub use held::{Held, HeldFile};
pub use uploads::{NewUpload, OpenUpload, UploadLink, UploadState};

use crate::{Error, Library, Result, Time};

pub const LINK_MINUTES: u64 = 15;
const LINK_LIFE: Duration = Duration::from_mins(LINK_MINUTES);
/// A long result can be read in parts for longer than its link lives.
pub(crate) const HELD_FOR: Duration = Duration::from_hours(1);

impl Library {
    /// The link's row in `table`, and the caller that it acts for.
    async fn follow_link(&self, table: &str, token: &str, origin: &str) -> Result<(Row, Caller)> {
        let find = sql(format!(
            "SELECT * FROM {table} WHERE token_hash = $1 AND origin = $2 AND created_at > $3"
        ));
        let find = find.bind(secret::hash(token)).bind(origin).bind(Time::now().minus(LINK_LIFE));
        let row = find.optional(&self.store).await?.ok_or(Error::Expired)?;
        let credential_id: String = row.get("credential_id")?;
        let caller = self.access.resume(&credential_id, origin).await?;
        Ok((row, caller.ok_or(Error::Expired)?))
    }
}
