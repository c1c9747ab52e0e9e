//! The flags of `tp serve` for single sign-on, registration and mail.

use anyhow::anyhow;
use clap::builder::FalseyValueParser;
use tp_access::Registration;
use tp_server::{Entry, Language, Mailer, Provider, PublicUrl};

use crate::WrongUsage;

#[derive(clap::Args)]
#[command(next_help_heading = "Sign-in and mail")]
pub struct SignInArgs {
    /// An OpenID Connect provider, such as https://accounts.google.com
    #[arg(long, env = "TP_OIDC_ISSUER", value_name = "URL", requires = "oidc_client_id")]
    oidc_issuer: Option<String>,
    /// The client ID that the provider gave this server
    #[arg(long, env = "TP_OIDC_CLIENT_ID", value_name = "ID", requires = "oidc_issuer")]
    oidc_client_id: Option<String>,
    /// Its secret. Prefer the variable, since other users of the machine can read flags
    #[arg(long, env = "TP_OIDC_CLIENT_SECRET", value_name = "SECRET", hide_env_values = true)]
    oidc_client_secret: Option<String>,
    /// What the sign-in button calls the provider
    #[arg(long, env = "TP_OIDC_NAME", value_name = "NAME")]
    oidc_name: Option<String>,
    /// Let people sign in only at the provider
    #[arg(long, env = "TP_NO_PASSWORDS", value_parser = FalseyValueParser::new())]
    no_passwords: bool,
    /// Let anyone make an account, without an invitation
    #[arg(long, env = "TP_OPEN_REGISTRATION", value_parser = FalseyValueParser::new())]
    open_registration: bool,
    /// Open registration only to verified addresses in this domain. May repeat
    #[arg(long, env = "TP_REGISTRATION_DOMAIN", value_name = "DOMAIN", value_delimiter = ',')]
    registration_domain: Vec<String>,
    /// The mail server, such as smtp://USER:PASSWORD@mail.example.com. Prefer the variable
    #[arg(
        long,
        env = "TP_SMTP_URL",
        value_name = "URL",
        requires = "mail_from",
        hide_env_values = true
    )]
    smtp_url: Option<String>,
    /// The sender of mail, such as docs@example.com
    #[arg(long, env = "TP_MAIL_FROM", value_name = "ADDRESS", requires = "smtp_url")]
    mail_from: Option<String>,
    /// The language of mail that its reader did not ask for: en or de
    #[arg(long, env = "TP_MAIL_LANGUAGE", value_name = "TAG", default_value = "en", value_parser = language)]
    mail_language: Language,
}

fn language(tag: &str) -> Result<Language, &'static str> {
    Language::from_tag(tag).ok_or("expected en or de")
}

/// A Compose file passes on an unset variable as an empty one.
fn given(value: Option<String>) -> Option<String> {
    value.filter(|value| !value.trim().is_empty())
}

impl SignInArgs {
    pub fn resolve(self, public_urls: &[PublicUrl]) -> anyhow::Result<Entry> {
        self.entry(public_urls).map_err(|problem| anyhow!(WrongUsage(problem)))
    }

    fn entry(self, public_urls: &[PublicUrl]) -> Result<Entry, String> {
        let home = |flag| {
            let home = public_urls.iter().find_map(PublicUrl::origin);
            home.ok_or_else(|| {
                format!("{flag} needs a --public-url without *, for its links to lead to")
            })
        };
        let mut entry = Entry { no_passwords: self.no_passwords, ..Entry::default() };
        if let Some(issuer) = given(self.oidc_issuer) {
            let id = given(self.oidc_client_id).ok_or("--oidc-issuer needs --oidc-client-id")?;
            let (secret, name) = (given(self.oidc_client_secret), given(self.oidc_name));
            let provider = Provider::new(&issuer, id, secret, name, home("--oidc-issuer")?)
                .map_err(|problem| format!("--oidc-issuer: {problem}"))?;
            tracing::info!(redirect_uri = provider.redirect_uri(), "single sign-on is on");
            entry.provider = Some(provider);
        } else if self.no_passwords {
            return Err("--no-passwords needs --oidc-issuer, or nobody could sign in".into());
        }
        if let Some(server) = given(self.smtp_url) {
            let from = self.mail_from.unwrap_or_default();
            let mailer = Mailer::new(&server, &from, self.mail_language, home("--smtp-url")?);
            entry.mailer =
                Some(mailer.map_err(|problem| format!("--smtp-url and --mail-from: {problem}"))?);
        }
        let domains =
            self.registration_domain.iter().map(|domain| domain.trim().trim_start_matches('@'));
        let domains: Vec<_> =
            domains.filter(|domain| !domain.is_empty()).map(str::to_lowercase).collect();
        entry.registration =
            match (domains.is_empty(), self.open_registration) {
                (true, false) => Registration::Closed,
                (true, true) => Registration::Open,
                _ if entry.provider.is_some() || entry.mailer.is_some() => {
                    Registration::Domains(domains)
                }
                _ => return Err(
                    "--registration-domain needs --oidc-issuer or --smtp-url to verify addresses"
                        .into(),
                ),
            };
        Ok(entry)
    }
}
