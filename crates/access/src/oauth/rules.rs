//! The checks on a request's parameters, one function for each.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use sha2::{Digest, Sha256};
use url::Url;

use super::{OAuthError, READ_SCOPE, WRITE_SCOPE, resource};

const LONGEST_STATE: usize = 8192;

/// The fields of a query or form, in order and with repeats.
#[derive(Default)]
pub struct Parameters(Vec<(String, String)>);

impl Parameters {
    pub fn from_form(encoded: &[u8]) -> Self {
        url::form_urlencoded::parse(encoded).into_owned().collect()
    }

    /// An empty value counts as none (RFC 6749, 3.1).
    fn all(&self, name: &str) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .filter(move |(key, value)| key == name && !value.is_empty())
            .map(|(_, value)| value.as_str())
    }

    pub(super) fn optional(&self, name: &str) -> Result<Option<&str>, OAuthError> {
        let mut values = self.all(name);
        let first = values.next();
        if values.any(|other| Some(other) != first) {
            return Err(OAuthError::InvalidRequest(format!(
                "{name} was sent with several values."
            )));
        }
        Ok(first)
    }

    pub(super) fn required(&self, name: &str) -> Result<&str, OAuthError> {
        self.optional(name)?
            .ok_or_else(|| OAuthError::InvalidRequest(format!("{name} is missing.")))
    }
}

impl FromIterator<(String, String)> for Parameters {
    fn from_iter<I: IntoIterator<Item = (String, String)>>(fields: I) -> Self {
        Self(fields.into_iter().collect())
    }
}

pub(super) fn check_response_type(parameters: &Parameters) -> Result<(), OAuthError> {
    match parameters.optional("response_type")? {
        None | Some("code") => Ok(()),
        Some(_) => Err(OAuthError::UnsupportedResponseType),
    }
}

/// `state` is optional and goes back untouched. One that we could not keep whole is refused, never cut.
pub(super) fn check_state(parameters: &Parameters) -> Result<Option<&str>, OAuthError> {
    match parameters.optional("state")? {
        Some(state) if state.len() > LONGEST_STATE || state.chars().any(char::is_control) => {
            Err(OAuthError::InvalidRequest(format!(
                "state must be at most {LONGEST_STATE} bytes of printable text."
            )))
        }
        state => Ok(state),
    }
}

/// PKCE is required, and only with S256: a plain challenge is its own verifier.
pub(super) fn check_challenge(parameters: &Parameters) -> Result<&str, OAuthError> {
    let challenge = parameters.required("code_challenge")?;
    if parameters.optional("code_challenge_method")? != Some("S256") {
        return Err(OAuthError::InvalidRequest("code_challenge_method must be S256.".into()));
    }
    if !URL_SAFE_NO_PAD.decode(challenge).is_ok_and(|digest| digest.len() == Sha256::output_size())
    {
        return Err(OAuthError::InvalidRequest(
            "code_challenge must be a SHA-256 digest in unpadded base64url.".into(),
        ));
    }
    Ok(challenge)
}

pub(super) fn check_verifier(parameters: &Parameters, challenge: &str) -> Result<(), OAuthError> {
    let verifier = parameters.required("code_verifier")?;
    if URL_SAFE_NO_PAD.encode(Sha256::digest(verifier)) != challenge {
        return Err(OAuthError::InvalidGrant("code_verifier does not match the challenge."));
    }
    Ok(())
}

/// Tokens are for this origin's MCP endpoint alone (RFC 8707). Real clients omit `resource`, repeat it, and
/// add a slash.
pub(super) fn check_resource(parameters: &Parameters, origin: &str) -> Result<(), OAuthError> {
    let ours = resource(origin);
    let is_ours =
        |asked| Url::parse(asked).is_ok_and(|url| url.as_str().trim_end_matches('/') == ours);
    if parameters.all("resource").all(is_ours) {
        Ok(())
    } else {
        Err(OAuthError::InvalidTarget(ours))
    }
}

/// A client that names none of our scopes gets both. The user can still choose read-only.
pub(super) fn asks_only_to_read(parameters: &Parameters) -> bool {
    let asks_for =
        |scope| parameters.all("scope").flat_map(str::split_whitespace).any(|asked| asked == scope);
    asks_for(READ_SCOPE) && !asks_for(WRITE_SCOPE)
}

/// A code or refresh token works only for the client that it was issued to.
pub(super) fn check_client(parameters: &Parameters, issued_to: &str) -> Result<(), OAuthError> {
    match parameters.optional("client_id")? {
        Some(client_id) if client_id != issued_to => {
            Err(OAuthError::InvalidGrant("It was issued to another client."))
        }
        _ => Ok(()),
    }
}

/// OAuth 2.1 lets the exchange omit `redirect_uri`. If it is sent, it is the one that received the code.
pub(super) fn check_same_redirect(
    parameters: &Parameters,
    sent_to: &str,
) -> Result<(), OAuthError> {
    match parameters.optional("redirect_uri")? {
        Some(address) if !Url::parse(address).is_ok_and(|url| url.as_str() == sent_to) => {
            Err(OAuthError::InvalidGrant(
                "redirect_uri differs from the one in the authorization request.",
            ))
        }
        _ => Ok(()),
    }
}
