//! From an authorization request to the user's decision.
//!
//! Nothing is stored for a visitor who has not signed in: the request stays in the address until then.

use std::net::IpAddr;
use std::time::Duration;

use tp_fetch::Fetcher;
use tp_store::{Row, sql};

use super::{Client, OAuthError, Parameters, Redirect, WayBack, rules};
use crate::secret::{self, Secret};
use crate::{Access, Owner, Result, millis, new_id, now};

pub(super) const CONSENT_LIFE: Duration = Duration::from_mins(30);
pub(super) const CODE_LIFE: Duration = Duration::from_mins(5);
/// How many consent pages one account can have open. Older ones stop working.
const MOST_PENDING: i64 = 100;

/// An authorization request that has passed every check.
pub struct Request {
    pub client: Client,
    pub redirect: Redirect,
    /// The client asked for no more than reading.
    pub read_only: bool,
    challenge: String,
    state: Option<String>,
}

pub struct AuthorizeError {
    pub error: OAuthError,
    /// Missing when the client or its address is in doubt. The browser must then stay with us.
    pub way_back: Option<Box<WayBack>>,
}

impl From<OAuthError> for AuthorizeError {
    fn from(error: OAuthError) -> Self {
        Self { error, way_back: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Connect { read_only: bool },
    Cancel,
}

/// What became of a consent form.
pub enum Outcome {
    /// A form that is sent twice gets this again, because a browser then drops the first answer.
    Decided(WayBack),
    /// The client has already collected its tokens.
    AlreadyConnected,
    /// The page was shown to another account, or at another origin.
    NotShown,
    Expired,
}

impl Access {
    /// `documents` fetches client metadata documents, where the operator allows them.
    pub async fn check_authorization(
        &self,
        parameters: &Parameters,
        origin: &str,
        documents: Option<&Fetcher>,
        from: IpAddr,
    ) -> Result<Request, AuthorizeError> {
        let client = self.client(parameters.required("client_id")?, documents, from).await?;
        let redirect = client.redirect(parameters.optional("redirect_uri")?)?;

        let refuse = |error: OAuthError, state| {
            let way_back = Some(Box::new(refusal(&redirect, &error, state, origin)));
            AuthorizeError { error, way_back }
        };
        let state = rules::check_state(parameters).map_err(|error| refuse(error, None))?;
        let challenge = rules::check_response_type(parameters)
            .and_then(|()| rules::check_resource(parameters, origin))
            .and_then(|()| rules::check_challenge(parameters))
            .map_err(|error| refuse(error, state))?;
        Ok(Request {
            client,
            redirect,
            read_only: rules::asks_only_to_read(parameters),
            challenge: challenge.to_owned(),
            state: state.map(str::to_owned),
        })
    }

    /// Records that the owner is being shown the request. The secret goes into that page's form and nowhere else.
    pub async fn show_consent(&self, owner: &Owner, request: &Request) -> Result<Secret> {
        let form = Secret::new("");
        let mut tx = self.store.begin().await?;
        let text = "
            DELETE FROM authorizations WHERE account_id = $1 AND decision IS NULL AND id NOT IN (
                SELECT id FROM authorizations WHERE account_id = $1 AND decision IS NULL
                ORDER BY expires_at DESC LIMIT $2)";
        sql(text).bind(owner.account_id()).bind(MOST_PENDING - 1).run(&mut tx).await?;
        let text = "
            INSERT INTO authorizations (id, form_hash, account_id, origin, client_id, client_name, redirect_uri,
                                        challenge, state, read_only, expires_at)
            VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)";
        sql(text)
            .bind(new_id())
            .bind(form.hash())
            .bind(owner.account_id())
            .bind(owner.origin())
            .bind(&request.client.id)
            .bind(&request.client.name)
            .bind(request.redirect.as_str())
            .bind(&request.challenge)
            .bind(request.state.as_deref())
            .bind(request.read_only)
            .bind(now() + millis(CONSENT_LIFE))
            .run(&mut tx)
            .await?;
        tx.commit().await?;
        Ok(form)
    }

    /// Applies the decision sent with a consent page's `form` secret. The first decision stands.
    pub async fn decide(&self, owner: &Owner, form: &str, decision: Decision) -> Result<Outcome> {
        let Some(shown) = self.authorization(form).await? else { return Ok(Outcome::Expired) };
        if shown.get::<String>("account_id")? != owner.account_id()
            || shown.get::<String>("origin")? != owner.origin()
        {
            return Ok(Outcome::NotShown);
        }
        let id: String = shown.get("id")?;
        // Derived, so that a double click can be answered with the same code although only its hash is stored.
        let code = Secret::derived("", form, &id);
        self.record(&id, &shown.get::<String>("client_id")?, decision, &code).await?;

        let Some(decided) = self.authorization(form).await? else { return Ok(Outcome::Expired) };
        if decided.optional::<i64>("used_at")?.is_some() {
            return Ok(Outcome::AlreadyConnected);
        }
        let Some(redirect) = Redirect::parse(&decided.get::<String>("redirect_uri")?) else {
            return Ok(Outcome::Expired);
        };
        let state: Option<String> = decided.optional("state")?;
        let way_back = match decided.optional::<String>("decision")?.as_deref() {
            Some("connect") => {
                redirect.answer(&[("code", code.as_str())], state.as_deref(), owner.origin())
            }
            _ => refusal(&redirect, &OAuthError::AccessDenied, state.as_deref(), owner.origin()),
        };
        Ok(Outcome::Decided(way_back))
    }

    async fn authorization(&self, form: &str) -> tp_store::Result<Option<Row>> {
        let text = "
            SELECT id, account_id, origin, client_id, redirect_uri, state, decision, used_at FROM authorizations
            WHERE form_hash = $1 AND (expires_at > $2 OR used_at IS NOT NULL)";
        sql(text).bind(secret::hash(form)).bind(now()).optional(&self.store).await
    }

    async fn record(
        &self,
        id: &str,
        client_id: &str,
        decision: Decision,
        code: &Secret,
    ) -> Result<()> {
        let (name, code_hash, read_only) = match decision {
            Decision::Connect { read_only } => ("connect", Some(code.hash()), read_only),
            Decision::Cancel => ("cancel", None, true),
        };
        let mut tx = self.store.begin().await?;
        let text = "
            UPDATE authorizations SET decision = $2, code_hash = $3, read_only = read_only | $4, expires_at = $5
            WHERE id = $1 AND decision IS NULL";
        let first = sql(text)
            .bind(id)
            .bind(name)
            .bind(code_hash)
            .bind(read_only)
            .bind(now() + millis(CODE_LIFE))
            .run(&mut tx)
            .await?
            > 0;
        if first && decision != Decision::Cancel {
            sql("UPDATE oauth_clients SET used = 1 WHERE id = $1 AND used = 0")
                .bind(client_id)
                .run(&mut tx)
                .await?;
        }
        Ok(tx.commit().await?)
    }
}

fn refusal(redirect: &Redirect, error: &OAuthError, state: Option<&str>, issuer: &str) -> WayBack {
    redirect.answer(
        &[("error", error.code()), ("error_description", &error.to_string())],
        state,
        issuer,
    )
}
