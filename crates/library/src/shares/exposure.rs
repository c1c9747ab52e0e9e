//! Whether a folder shows what is in it to other people.

use tp_access::Caller;
use tp_store::sql;

use crate::folders::ABOVE;
use crate::{Library, Result};

impl Library {
    /// The name of the nearest shared folder at or above this one.
    pub async fn shared_through(&self, caller: &Caller, folder_id: &str) -> Result<Option<String>> {
        let query = sql(format!(
            "{ABOVE} SELECT above.name FROM above JOIN shares s ON s.folder_id = above.id \
             WHERE s.token IS NOT NULL AND s.account_id = $2 ORDER BY above.height LIMIT 1"
        ));
        let row = query.bind(folder_id).bind(caller.account_id()).optional(&self.store).await?;
        Ok(row.map(|row| row.get(0)).transpose()?)
    }
}
