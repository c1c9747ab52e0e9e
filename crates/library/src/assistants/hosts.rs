//! Where an assistant may fetch from. An address can carry a document's text to whoever serves it.

use tp_access::{Caller, Owner};
use tp_store::sql;
use url::Url;

use super::Wish;
use crate::statement::column;
use crate::work::Work;
use crate::{Error, Library, Result};

pub(super) const ANY_HOST: &str = "*";
/// Where ChatGPT keeps the files that its user attached.
const PRESET_DOMAIN: &str = ".oaiusercontent.com";

#[derive(Clone, Debug)]
pub(crate) struct Hosts(Vec<String>);

impl Hosts {
    pub fn any() -> Self {
        Self(vec![ANY_HOST.into()])
    }

    pub fn allow(&self, url: &Url) -> bool {
        let host = url.host_str().unwrap_or_default();
        host.ends_with(PRESET_DOMAIN)
            || self.0.iter().any(|allowed| allowed == host || allowed == ANY_HOST)
    }
}

impl Library {
    /// The hosts that the owner has allowed for good. `*` is any.
    pub async fn allowed_hosts(&self, owner: &Owner) -> Result<Vec<String>> {
        self.hosts_of(owner).await
    }

    pub async fn forget_host(&self, owner: &Owner, host: &str) -> Result<()> {
        let delete = sql("DELETE FROM allowed_hosts WHERE account_id = $1 AND host = $2");
        delete.bind(owner.account_id()).bind(host).run(&self.store).await?;
        Ok(())
    }

    async fn hosts_of(&self, caller: &Caller) -> Result<Vec<String>> {
        let query = sql("SELECT host FROM allowed_hosts WHERE account_id = $1 ORDER BY host");
        Ok(column(&query.bind(caller.account_id()).all(&self.store).await?)?)
    }

    pub(crate) async fn hosts_for(&self, caller: &Caller) -> Result<Hosts> {
        Ok(if caller.is_assistant() { Hosts(self.hosts_of(caller).await?) } else { Hosts::any() })
    }

    /// Lets one fetch of `address` reach the host of `reaching` if the owner approved that, and otherwise asks.
    pub(crate) async fn spend_approval(
        &self,
        assistant: &Caller,
        address: &Url,
        reaching: &Url,
    ) -> Result<()> {
        let wish = Wish::Fetch {
            host: reaching.host_str().unwrap_or_default().into(),
            address: address.to_string(),
        };
        let mut work = self.begin_as(assistant).await?;
        let spend = sql("UPDATE approvals SET state = 'used' \
            WHERE account_id = $1 AND state = 'approved' AND credential_id = $2 AND request = $3");
        let spend = spend
            .bind(assistant.account_id())
            .bind(assistant.credential_id())
            .bind(serde_json::to_string(&wish)?);
        let asked = match spend.run(&mut work.tx).await? {
            0 => Some(work.ask(assistant, wish).await?),
            _ => None,
        };
        work.commit().await?;
        asked.map_or(Ok(()), |approval| Err(Error::NeedsApproval(Box::new(approval))))
    }
}

impl Work {
    pub(super) async fn allow_host(&mut self, host: &str) -> Result<()> {
        let insert = sql(
            "INSERT INTO allowed_hosts (account_id, host) VALUES ($1, $2) ON CONFLICT DO NOTHING",
        );
        insert.bind(&self.account_id).bind(host).run(&mut self.tx).await?;
        Ok(())
    }
}
