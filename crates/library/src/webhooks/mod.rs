//! Addresses that are told about an account's changes. Only the owner manages them: one sees every name and link.

mod events;
mod sending;

use serde::Serialize;
use tp_access::Owner;
use tp_access::secret::Secret;
use tp_store::{Row, sql};
use url::Url;
use utoipa::ToSchema;

pub(crate) use events::Event;

use crate::{Error, Intent, Library, Result, Time, new_id};

const MAX_WEBHOOKS: i64 = 10;
const MAX_URL_BYTES: usize = 2000;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Webhook {
    pub id: String,
    pub url: String,
    pub created_at: Time,
    pub last_tried_at: Option<Time>,
    /// Why the last delivery failed, if it did.
    pub last_error: Option<String>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct NewWebhook {
    pub webhook: Webhook,
    /// The key of its signatures. It is shown only this once.
    pub secret: String,
}

impl Webhook {
    fn read(row: &Row) -> Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            url: row.get("url")?,
            created_at: Time::read(row, "created_at")?,
            last_tried_at: Time::read_optional(row, "last_tried_at")?,
            last_error: row.optional("last_error")?,
        })
    }
}

impl Library {
    pub async fn webhooks(&self, owner: &Owner) -> Result<Vec<Webhook>> {
        let query = sql("SELECT * FROM webhooks WHERE account_id = $1 ORDER BY created_at")
            .bind(owner.account_id());
        query.all(&self.store).await?.iter().map(Webhook::read).collect()
    }

    pub async fn add_webhook(&self, owner: &Owner, url: &str) -> Result<NewWebhook> {
        let url = Url::parse(url.trim()).ok().filter(|url| url.as_str().len() <= MAX_URL_BYTES);
        let url = url.ok_or(tp_fetch::Error::Address)?;
        self.fetcher.check(&url)?;
        let secret = Secret::new("whsec_").as_str().to_owned();
        let mut work = self.begin(owner, &Intent::default()).await?;
        let insert = sql(
            "INSERT INTO webhooks (id, account_id, url, secret, created_at) SELECT $1, $2, $3, $4, $5 \
            WHERE (SELECT COUNT(*) FROM webhooks WHERE account_id = $2) < $6 RETURNING *",
        );
        let insert = insert
            .bind(new_id())
            .bind(owner.account_id())
            .bind(url.as_str())
            .bind(&secret)
            .bind(work.now);
        let row = insert.bind(MAX_WEBHOOKS).optional(&mut work.tx).await?;
        let row = row.ok_or_else(|| {
            Error::invalid(format!("An account can have {MAX_WEBHOOKS} webhooks."))
        })?;
        work.commit().await?;
        Ok(NewWebhook { webhook: Webhook::read(&row)?, secret })
    }

    /// Its undelivered events go with it.
    pub async fn remove_webhook(&self, owner: &Owner, id: &str) -> Result<()> {
        let mut work = self.begin(owner, &Intent::default()).await?;
        let delete = sql("DELETE FROM webhooks WHERE id = $1 AND account_id = $2")
            .bind(id)
            .bind(owner.account_id());
        if delete.run(&mut work.tx).await? == 0 {
            return Err(Error::NotFound("webhook"));
        }
        work.commit().await
    }
}
