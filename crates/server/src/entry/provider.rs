//! OpenID Connect: the code flow with PKCE, through the guarded client.

use std::error::Error;
use std::pin::Pin;
use std::time::Duration;

use openidconnect::core::{
    CoreAuthenticationFlow, CoreClient, CoreClientAuthMethod, CoreProviderMetadata,
    CoreUserInfoClaims,
};
use openidconnect::{
    AsyncHttpClient, AuthType, AuthorizationCode, ClientId, ClientSecret, CsrfToken, EndUserEmail,
    EndpointMaybeSet, EndpointNotSet, EndpointSet, HttpRequest, HttpResponse, IssuerUrl, Nonce,
    OAuth2TokenResponse as _, PkceCodeChallenge, PkceCodeVerifier, RedirectUrl, Scope,
    TokenResponse as _,
};
use tp_access::provider::{Identity, Visit};
use tp_fetch::{Fetcher, Limits, is_loopback};
use url::Url;

use crate::Origin;

pub const CALLBACK: &str = "/sign-in/oidc/callback";

const LIMITS: Limits = Limits { bytes: 1 << 20, time: Duration::from_secs(15), redirects: 0 };

/// For the operator's log.
pub type Cause = Box<dyn Error + Send + Sync>;

type Client = CoreClient<
    EndpointSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointMaybeSet,
    EndpointMaybeSet,
>;

#[derive(Clone, Debug)]
pub struct Provider {
    /// What the button calls it.
    pub(crate) name: String,
    /// The one origin that browsers come back to.
    pub(crate) home: Origin,
    issuer: IssuerUrl,
    client_id: ClientId,
    client_secret: Option<ClientSecret>,
}

impl Provider {
    pub fn new(
        issuer: &str,
        client_id: String,
        client_secret: Option<String>,
        name: Option<String>,
        home: Origin,
    ) -> Result<Self, &'static str> {
        let issuer = IssuerUrl::new(issuer.trim().to_owned())
            .ok()
            .filter(|issuer| issuer.url().scheme() == "https" || is_loopback(issuer.url()))
            .ok_or("expected an https address, such as https://accounts.google.com")?;
        if issuer.url().path().contains("/.well-known/") {
            return Err("expected the issuer itself, without /.well-known/openid-configuration");
        }
        let host = issuer.url().host_str().unwrap_or_default();
        let usual_name = if host == "accounts.google.com" { "Google" } else { host };
        Ok(Self {
            name: name.unwrap_or_else(|| usual_name.to_owned()),
            home,
            client_id: ClientId::new(client_id),
            client_secret: client_secret.map(ClientSecret::new),
            issuer,
        })
    }

    /// What the provider must be told to send browsers back to.
    pub fn redirect_uri(&self) -> String {
        format!("{}{CALLBACK}", self.home)
    }

    /// Where the browser signs in.
    pub(super) async fn address(&self, fetcher: &Fetcher, visit: &Visit) -> Result<Url, Cause> {
        let client = self.discover(&Guarded(fetcher.clone())).await?;
        let (state, nonce) = (CsrfToken::new(visit.state.clone()), nonce(visit));
        let (address, ..) = client
            .authorize_url(CoreAuthenticationFlow::AuthorizationCode, || state, || nonce)
            .add_scope(Scope::new("email".into()))
            .set_pkce_challenge(PkceCodeChallenge::from_code_verifier_sha256(&verifier(visit)))
            .url();
        Ok(address)
    }

    pub(super) async fn identify(
        &self,
        fetcher: &Fetcher,
        visit: &Visit,
        code: String,
    ) -> Result<Identity, Cause> {
        let http = Guarded(fetcher.clone());
        let client = self.discover(&http).await?;
        let exchange = client.exchange_code(AuthorizationCode::new(code))?;
        let tokens = exchange.set_pkce_verifier(verifier(visit)).request_async(&http).await?;
        let id_token = tokens.id_token().ok_or("the provider sent no ID token")?;
        // Some providers name further audiences. The token must then say that it was issued to us.
        let checks = client.id_token_verifier().set_other_audience_verifier_fn(|_| true);
        let claims = id_token.claims(&checks, &nonce(visit))?;
        let party = claims.authorized_party();
        if party.map_or(claims.audiences().len() > 1, |party| *party != self.client_id) {
            return Err("the ID token was issued to another client".into());
        }

        let mut email = verified(claims.email(), claims.email_verified());
        // In the code flow, the standard lets a provider keep the address out of the ID token.
        if claims.email_verified().is_none() && client.user_info_url().is_some() {
            let request =
                client.user_info(tokens.access_token().clone(), Some(claims.subject().clone()))?;
            let info: CoreUserInfoClaims = request.request_async(&http).await?;
            email = verified(info.email(), info.email_verified());
        }
        Ok(Identity {
            issuer: self.issuer.to_string(),
            subject: claims.subject().to_string(),
            email,
        })
    }

    /// Asked each time, so that the provider's new keys count at once on every node.
    async fn discover(&self, http: &Guarded) -> Result<Client, Cause> {
        let metadata = CoreProviderMetadata::discover_async(self.issuer.clone(), http).await?;
        let methods = metadata.token_endpoint_auth_methods_supported();
        let takes_basic = methods
            .is_none_or(|methods| methods.contains(&CoreClientAuthMethod::ClientSecretBasic));
        Ok(CoreClient::from_provider_metadata(
            metadata,
            self.client_id.clone(),
            self.client_secret.clone(),
        )
        .set_auth_type(if takes_basic { AuthType::BasicAuth } else { AuthType::RequestBody })
        .set_redirect_uri(RedirectUrl::new(self.redirect_uri())?))
    }
}

fn nonce(visit: &Visit) -> Nonce {
    Nonce::new(visit.nonce.as_str().to_owned())
}

fn verifier(visit: &Visit) -> PkceCodeVerifier {
    PkceCodeVerifier::new(visit.verifier.as_str().to_owned())
}

fn verified(email: Option<&EndUserEmail>, is_verified: Option<bool>) -> Option<String> {
    email.filter(|_| is_verified == Some(true)).map(|email| email.to_string())
}

struct Guarded(Fetcher);

impl<'c> AsyncHttpClient<'c> for Guarded {
    type Error = tp_fetch::Error;
    type Future = Pin<Box<dyn Future<Output = tp_fetch::Result<HttpResponse>> + Send + 'c>>;

    fn call(&'c self, request: HttpRequest) -> Self::Future {
        Box::pin(async move {
            let (head, body) = request.into_parts();
            let url = Url::parse(&head.uri.to_string()).map_err(|_| tp_fetch::Error::Address)?;
            let fetched = self.0.exchange(head.method, &url, head.headers, body, LIMITS).await?;
            let mut response = HttpResponse::new(fetched.bytes);
            (*response.status_mut(), *response.headers_mut()) = (fetched.status, fetched.headers);
            Ok(response)
        })
    }
}
