//! The token endpoint, and the pair of tokens that both of its grant types end in.

use std::time::Duration;

use tp_store::{Transaction, sql};

use super::{OAuthError, Parameters, READ_SCOPE, WRITE_SCOPE};
use crate::secret::Secret;
use crate::{Access, days, millis, now};

/// It can be this long because the grant is checked on every call.
const ACCESS_LIFE: Duration = days(1);
/// How long a grant lasts without a refresh.
pub(super) const REFRESH_LIFE: Duration = days(90);

#[derive(Debug)]
pub struct Tokens {
    pub access: Secret,
    pub refresh: Secret,
    read_only: bool,
}

impl Tokens {
    /// The pair that follows from a presented secret and a random salt.
    pub(super) fn derived(presented: &str, salt: &str, read_only: bool) -> Self {
        let derive = |prefix| Secret::derived(prefix, presented, salt);
        Self { access: derive("tp_at_"), refresh: derive("tp_rt_"), read_only }
    }

    pub fn expires_in(&self) -> Duration {
        ACCESS_LIFE
    }

    pub fn scope(&self) -> String {
        if self.read_only { READ_SCOPE.to_owned() } else { format!("{READ_SCOPE} {WRITE_SCOPE}") }
    }

    pub(super) async fn store(&self, tx: &mut Transaction, grant_id: &str) -> tp_store::Result<()> {
        let text =
            "INSERT INTO access_tokens (token_hash, grant_id, expires_at) VALUES ($1, $2, $3)";
        sql(text)
            .bind(self.access.hash())
            .bind(grant_id)
            .bind(now() + millis(ACCESS_LIFE))
            .run(&mut *tx)
            .await?;
        let text = "INSERT INTO refresh_tokens (token_hash, grant_id) VALUES ($1, $2)";
        sql(text).bind(self.refresh.hash()).bind(grant_id).run(&mut *tx).await?;
        Ok(())
    }
}

impl Access {
    pub async fn issue_tokens(
        &self,
        parameters: &Parameters,
        origin: &str,
    ) -> Result<Tokens, OAuthError> {
        match parameters.required("grant_type")? {
            "authorization_code" => self.exchange_code(parameters, origin).await,
            "refresh_token" => self.refresh(parameters, origin).await,
            _ => Err(OAuthError::UnsupportedGrantType),
        }
    }
}
