//! The SMTP server.

use std::fmt;
use std::time::Duration;

use lettre::message::header::{ContentType, HeaderName, HeaderValue};
use lettre::message::{Mailbox, SinglePart};
use lettre::transport::smtp::extension::ClientId;
use lettre::{AsyncSmtpTransport, AsyncTransport as _, Message, Tokio1Executor};
use tp_access::secret::Secret;
use url::Url;

use super::letter::Letter;
use crate::Origin;
use crate::web::Language;

const PATIENCE: Duration = Duration::from_secs(20);

#[derive(Clone)]
pub struct Mailer {
    /// What the links in mail start with.
    pub(super) home: Origin,
    /// For a mail that nobody's browser asked for.
    pub(super) language: Language,
    transport: AsyncSmtpTransport<Tokio1Executor>,
    from: Mailbox,
}

#[derive(Debug, thiserror::Error)]
pub enum Undelivered {
    #[error("mail cannot be sent to this address")]
    Address,
    #[error("the mail server did not answer within {PATIENCE:?}")]
    TooSlow,
    #[error(transparent)]
    Message(#[from] lettre::error::Error),
    #[error(transparent)]
    Smtp(#[from] lettre::transport::smtp::Error),
}

impl Undelivered {
    pub fn may_pass(&self) -> bool {
        match self {
            Self::Address | Self::Message(_) => false,
            Self::TooSlow => true,
            // A refused password is permanent to SMTP, but the operator can mend it.
            Self::Smtp(error) => {
                !error.status().is_some_and(|code| (550..=554).contains(&u16::from(code)))
            }
        }
    }
}

impl Mailer {
    /// No error repeats `server`, which can hold a password.
    pub fn new(server: &str, from: &str, language: Language, home: Origin) -> Result<Self, String> {
        let mut from: Mailbox =
            from.parse().map_err(|_| format!("the sender \"{from}\" is not an address"))?;
        from.name.get_or_insert_with(|| "Textport".into());
        let builder = AsyncSmtpTransport::<Tokio1Executor>::from_url(encrypted(server)?.as_str());
        let site = Url::parse(home.as_str()).ok().and_then(|url| url.domain().map(str::to_owned));
        let hello = site.map(ClientId::Domain).unwrap_or_default();
        let transport = builder.map_err(|error| error.to_string())?.hello_name(hello).build();
        Ok(Self { home, language, transport, from })
    }

    pub(super) async fn send(&self, to: &str, letter: Letter) -> Result<(), Undelivered> {
        let automatic = HeaderName::new_from_ascii_str("Auto-Submitted");
        let message = Message::builder()
            .from(self.from.clone())
            .to(Mailbox::new(None, to.parse().map_err(|_| Undelivered::Address)?))
            .subject(letter.subject)
            .message_id(Some(format!(
                "<{}@{}>",
                Secret::new("").as_str(),
                self.from.email.domain()
            )))
            .raw_header(HeaderValue::new(automatic, "auto-generated".into()))
            .singlepart(SinglePart::builder().header(ContentType::TEXT_PLAIN).body(letter.text))?;
        tokio::time::timeout(PATIENCE, self.transport.send(message))
            .await
            .map_err(|_| Undelivered::TooSlow)??;
        Ok(())
    }
}

/// Mail carries links to accounts, so it leaves this machine unencrypted only when the operator says `tls=off`.
fn encrypted(server: &str) -> Result<Url, &'static str> {
    let mut url = Url::parse(server.trim())
        .ok()
        .filter(|url| matches!(url.scheme(), "smtp" | "smtps"))
        .ok_or("expected an address such as smtp://USER:PASSWORD@mail.example.com, with the password percent-encoded")?;
    let is_local = matches!(url.host_str(), Some("localhost" | "127.0.0.1" | "[::1]"));
    match url.query() {
        Some("tls=off") => url.set_query(None),
        Some("") | None if !is_local => url.set_query(Some("tls=required")),
        _ => {}
    }
    Ok(url)
}

impl fmt::Debug for Mailer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Mailer").field("from", &self.from).finish_non_exhaustive()
    }
}
