//! Who is asking: a client that registered, or one that publishes a metadata document. None has a secret.

use std::net::IpAddr;
use std::time::Duration;

use serde::Deserialize;
use tp_fetch::Fetcher;
use tp_store::sql;

use super::{OAuthError, Redirect, client_document};
use crate::text::display_name;
use crate::{Access, Allowance, millis, network_of, new_id, now};

/// A hosted assistant brings all of its users from a few addresses, so this is generous.
const NEW_CLIENTS: Allowance = Allowance { attempts: 120, window: Duration::from_hours(1) };
/// How many clients that nobody has connected are kept. The oldest make room.
const MOST_UNUSED: i64 = 10_000;
const MOST_REDIRECTS: usize = 20;

#[derive(Clone, Debug)]
pub struct Client {
    pub id: String,
    /// What the client calls itself. Nobody has checked it.
    pub name: String,
    pub redirect_uris: Vec<String>,
}

/// The fields of RFC 7591 that matter here. Whatever else a client asks for, it is public and uses codes.
#[derive(Deserialize)]
pub(super) struct Metadata {
    pub client_id: Option<String>,
    pub client_name: Option<String>,
    redirect_uris: Option<Vec<String>>,
}

impl Client {
    /// Keeps the usable redirect addresses, of which there must be one.
    pub(super) fn described(id: String, metadata: Metadata) -> Result<Self, OAuthError> {
        let redirect_uris: Vec<_> = (metadata.redirect_uris.into_iter().flatten())
            .filter(|address| Redirect::parse(address).is_some())
            .take(MOST_REDIRECTS)
            .collect();
        if redirect_uris.is_empty() {
            return Err(OAuthError::InvalidRedirectUri);
        }
        let name = display_name(&metadata.client_name.unwrap_or_default(), "Unnamed client");
        Ok(Self { id, name, redirect_uris })
    }

    /// The host of its metadata document. Unlike its name, a client cannot make this up.
    pub fn publisher(&self) -> Option<String> {
        client_document::address(&self.id)?.host_str().map(str::to_owned)
    }

    /// A client with one address need not name it.
    pub(super) fn redirect(&self, asked: Option<&str>) -> Result<Redirect, OAuthError> {
        let found = match (asked, self.redirect_uris.as_slice()) {
            (Some(asked), known) => known.iter().find_map(|known| Redirect::matching(asked, known)),
            (None, [only]) => Redirect::parse(only),
            (None, _) => None,
        };
        found.ok_or_else(|| {
            OAuthError::InvalidRequest("redirect_uri is not one of this client's addresses.".into())
        })
    }
}

impl Access {
    /// Dynamic registration (RFC 7591), which is open to anyone.
    pub async fn register_client(&self, json: &[u8], from: IpAddr) -> Result<Client, OAuthError> {
        let metadata = serde_json::from_slice(json).map_err(|_| {
            OAuthError::InvalidClientMetadata(
                "Send a JSON object with client_name and a list of redirect_uris.",
            )
        })?;
        let client = Client::described(new_id(), metadata)?;
        self.throttle(&format!("register client {}", network_of(from)), NEW_CLIENTS).await?;
        self.keep_client(&client, None).await?;
        Ok(client)
    }

    pub(super) async fn client(
        &self,
        id: &str,
        documents: Option<&Fetcher>,
        from: IpAddr,
    ) -> Result<Client, OAuthError> {
        let stored = self.stored_client(id).await?;
        let Some(address) = client_document::address(id) else {
            let message = "This client is not registered here. Remove the connector in your assistant and add it again.";
            return stored
                .map(|(client, _)| client)
                .ok_or(OAuthError::InvalidClient(message.into()));
        };
        let fetcher = documents.ok_or_else(|| {
            OAuthError::InvalidClient(
                "This server takes no metadata documents. Register instead.".into(),
            )
        })?;
        let last_good = match stored {
            Some((client, fresh_until)) if fresh_until > Some(now()) => return Ok(client),
            stale => stale.map(|(client, _)| client),
        };
        let fetched =
            match self.throttle(&format!("document {}", network_of(from)), NEW_CLIENTS).await {
                Ok(()) => client_document::fetch(fetcher, id, &address).await,
                Err(throttled) => Err(client_document::Failure::Unreachable(throttled.into())),
            };
        match fetched {
            Ok((client, life)) => {
                self.keep_client(&client, Some(now() + millis(life))).await?;
                Ok(client)
            }
            Err(client_document::Failure::Unreachable(error)) => last_good.ok_or(error),
            Err(client_document::Failure::Invalid(error)) => {
                sql("DELETE FROM oauth_clients WHERE id = $1").bind(id).run(&self.store).await?;
                Err(error)
            }
        }
    }

    async fn stored_client(&self, id: &str) -> tp_store::Result<Option<(Client, Option<i64>)>> {
        let text = "SELECT name, redirect_uris, fresh_until FROM oauth_clients WHERE id = $1";
        let Some(row) = sql(text).bind(id).optional(&self.store).await? else { return Ok(None) };
        let redirect_uris =
            row.get::<String>("redirect_uris")?.lines().map(str::to_owned).collect();
        let client = Client { id: id.to_owned(), name: row.get("name")?, redirect_uris };
        Ok(Some((client, row.optional("fresh_until")?)))
    }

    async fn keep_client(&self, client: &Client, fresh_until: Option<i64>) -> tp_store::Result<()> {
        let mut tx = self.store.begin().await?;
        let text = "
            DELETE FROM oauth_clients WHERE used = 0 AND created_at <= (
                SELECT created_at FROM oauth_clients WHERE used = 0 ORDER BY created_at DESC LIMIT 1 OFFSET $1)";
        sql(text).bind(MOST_UNUSED - 1).run(&mut tx).await?;
        let text = "
            INSERT INTO oauth_clients (id, name, redirect_uris, fresh_until, created_at) VALUES ($1, $2, $3, $4, $5)
            ON CONFLICT (id) DO UPDATE SET name = $2, redirect_uris = $3, fresh_until = $4";
        let insert =
            sql(text).bind(&client.id).bind(&client.name).bind(client.redirect_uris.join("\n"));
        insert.bind(fresh_until).bind(now()).run(&mut tx).await?;
        tx.commit().await
    }
}
