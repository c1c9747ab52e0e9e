//! Exchanging an authorization code for a grant.

use std::time::Duration;

use tp_store::{Row, Transaction, sql};

use super::tokens::REFRESH_LIFE;
use super::{EndReason, OAuthError, Parameters, Tokens, rules};
use crate::secret::{self, Secret};
use crate::{Access, millis, now};

/// A copy that arrives within this time is a client's own retry, and does not end the grant.
const RETRY_WINDOW: Duration = Duration::from_secs(10);

const DEAD_CODE: OAuthError =
    OAuthError::InvalidGrant("The code is unknown, has expired or was already used.");

impl Access {
    pub(super) async fn exchange_code(
        &self,
        parameters: &Parameters,
        origin: &str,
    ) -> Result<Tokens, OAuthError> {
        let code = parameters.required("code")?;
        // The code is burnt, and that is committed, before anything is checked against it.
        let text = "
            UPDATE authorizations SET used_at = $2 WHERE code_hash = $1 AND used_at IS NULL
            RETURNING id, origin, client_id, redirect_uri, challenge, read_only, expires_at";
        let Some(burnt) =
            sql(text).bind(secret::hash(code)).bind(now()).optional(&self.store).await?
        else {
            self.end_grant_on_replay(code, parameters).await?;
            return Err(DEAD_CODE);
        };
        check_exchange(&burnt, parameters, origin)?;

        let grant_id: String = burnt.get("id")?;
        let tokens = Tokens::derived(code, Secret::new("").as_str(), burnt.get("read_only")?);
        let mut tx = self.store.begin().await?;
        if !start_grant(&mut tx, &grant_id).await? {
            return Err(DEAD_CODE);
        }
        tokens.store(&mut tx, &grant_id).await?;
        tx.commit().await?;
        Ok(tokens)
    }

    /// Only a replay with the right verifier counts. Otherwise anyone who saw the code in a browser's history
    /// could end the connection.
    async fn end_grant_on_replay(
        &self,
        code: &str,
        parameters: &Parameters,
    ) -> Result<(), OAuthError> {
        let text = "SELECT id, challenge FROM authorizations WHERE code_hash = $1 AND used_at < $2";
        if let Some(spent) = sql(text)
            .bind(secret::hash(code))
            .bind(now() - millis(RETRY_WINDOW))
            .optional(&self.store)
            .await?
            && rules::check_verifier(parameters, &spent.get::<String>("challenge")?).is_ok()
        {
            self.end_grant(&spent.get::<String>("id")?, EndReason::CodeReplayed).await?;
        }
        Ok(())
    }
}

fn check_exchange(burnt: &Row, parameters: &Parameters, origin: &str) -> Result<(), OAuthError> {
    if burnt.get::<i64>("expires_at")? <= now() || burnt.get::<String>("origin")? != origin {
        return Err(DEAD_CODE);
    }
    rules::check_verifier(parameters, &burnt.get::<String>("challenge")?)?;
    rules::check_client(parameters, &burnt.get::<String>("client_id")?)?;
    rules::check_same_redirect(parameters, &burnt.get::<String>("redirect_uri")?)?;
    rules::check_resource(parameters, origin)
}

/// The grant takes the id of the authorization that it came from. A disabled account gets none.
async fn start_grant(tx: &mut Transaction, id: &str) -> tp_store::Result<bool> {
    let text = "
        INSERT INTO grants (id, account_id, origin, client_id, client_name, redirect_uri, read_only, created_at, expires_at)
        SELECT r.id, r.account_id, r.origin, r.client_id, r.client_name, r.redirect_uri, r.read_only, $2, $3
        FROM authorizations r JOIN accounts a ON a.id = r.account_id WHERE r.id = $1 AND a.disabled = 0";
    Ok(sql(text).bind(id).bind(now()).bind(now() + millis(REFRESH_LIFE)).run(&mut *tx).await? > 0)
}
