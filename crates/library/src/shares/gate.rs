//! Decides whether a visitor may read a share. Every page, picture and download asks anew.

use std::net::IpAddr;
use std::time::Duration;

use hmac::{Hmac, Mac};
use sha2::Sha256;
use tp_access::{Allowance, Caller, days, network_of, password};
use tp_store::{Row, sql};
use unicode_normalization::UnicodeNormalization;

use super::{LIVE_SHARES, Mode, Subject, SubjectKind};
use crate::{Error, Library, Result, Time};

const TRIES_OF_ONE_VISITOR: Allowance = Allowance { attempts: 10, window: Duration::from_mins(1) };
const TRIES_OF_ALL_VISITORS: Allowance = Allowance { attempts: 30, window: Duration::from_mins(1) };

#[derive(Clone, Debug, Default)]
pub struct Visitor {
    /// Counts only if it is a browser's sign-in.
    pub caller: Option<Caller>,
    /// What [`Library::unlock`] gave.
    pub pass: Option<String>,
}

/// Proof that a visitor may read a share now.
#[derive(Clone, Debug)]
pub struct Opened {
    pub name: String,
    pub mode: Mode,
    pub is_owner: bool,
    pub(super) subject: Subject,
    pub(super) token: String,
    pub(super) share_id: String,
    pub(super) account_id: String,
    pub(super) reader: Option<String>,
}

impl Opened {
    pub fn subject(&self) -> &Subject {
        &self.subject
    }

    /// The path of the share's first page.
    pub fn path(&self) -> String {
        self.subject.kind.path(&self.token)
    }

    /// The path of one of its documents.
    pub fn path_of(&self, document_id: &str) -> String {
        match self.subject.kind {
            SubjectKind::Document => self.path(),
            SubjectKind::Folder => format!("{}/{document_id}", self.path()),
        }
    }
}

impl Library {
    pub async fn open_share(
        &self,
        kind: SubjectKind,
        token: &str,
        visitor: &Visitor,
    ) -> Result<Opened> {
        let row = self.live_share(kind, token).await?;
        let (share_id, account_id): (String, String) = (row.get("id")?, row.get("account_id")?);
        let person = visitor.caller.as_ref().filter(|caller| caller.owner().is_ok());
        let is_owner = person.is_some_and(|person| person.account_id() == account_id);
        let (mode, mut reader) = (Mode::read(&row)?, None);
        if mode == Mode::People && !is_owner {
            let person = person.ok_or(Error::SignInToRead)?;
            let named = sql("SELECT 1 FROM readers WHERE share_id = $1 AND email = $2")
                .bind(&share_id)
                .bind(person.email());
            if !person.is_verified() || named.optional(&self.store).await?.is_none() {
                return Err(Error::NotAReader(person.email().into()));
            }
            reader = Some(person.email().into());
        } else if let Some(hash) = row.optional::<String>("password_hash")?.filter(|_| !is_owner)
            && !visitor.pass.as_ref().is_some_and(|pass| is_valid_pass(pass, &hash, token))
        {
            return Err(Error::Locked);
        }
        let subject = Subject::read(&row)?;
        Ok(Opened {
            name: row.get("name")?,
            mode,
            is_owner,
            subject,
            token: token.into(),
            share_id,
            account_id,
            reader,
        })
    }

    /// Trades the right password for a pass, which lasts a day or until the password changes.
    pub async fn unlock(
        &self,
        kind: SubjectKind,
        token: &str,
        typed: &str,
        from: IpAddr,
    ) -> Result<String> {
        let hash: Option<String> = self.live_share(kind, token).await?.optional("password_hash")?;
        let Some(hash) = hash else { return Ok(String::new()) };
        let keys = [format!("link {token} {}", network_of(from)), format!("link {token}")];
        self.access.throttle(&keys[0], TRIES_OF_ONE_VISITOR).await?;
        self.access.throttle(&keys[1], TRIES_OF_ALL_VISITORS).await?;
        if !password::verify(&typed.nfc().collect::<String>(), &hash).await {
            return Err(Error::Locked);
        }
        for key in &keys {
            self.access.refund_attempt(key).await?;
        }
        let until = Time::now().plus(days(1)).millis();
        Ok(format!("{until}.{}", hex::encode(signer(&hash, token, until).finalize().into_bytes())))
    }

    async fn live_share(&self, kind: SubjectKind, token: &str) -> Result<Row> {
        let query =
            sql(format!("{LIVE_SHARES} AND s.token = $1 AND s.{} IS NOT NULL", kind.column()));
        let row = query.bind(token).optional(&self.store).await?.ok_or(Error::NotFound("link"))?;
        if Time::read_optional(&row, "expires_at")?.is_some_and(|expiry| expiry <= Time::now()) {
            return Err(Error::Expired);
        }
        Ok(row)
    }
}

/// The password's salted hash is the key: it never leaves the server, and changes with the password.
fn signer(password_hash: &str, token: &str, until: i64) -> Hmac<Sha256> {
    crate::signing::keyed(password_hash).chain_update(token).chain_update(until.to_be_bytes())
}

fn is_valid_pass(pass: &str, password_hash: &str, token: &str) -> bool {
    let (until, signature) = pass.split_once('.').unwrap_or_default();
    let (Ok(until), Ok(signature)) = (until.parse(), hex::decode(signature)) else { return false };
    until > Time::now().millis()
        && signer(password_hash, token, until).verify_slice(&signature).is_ok()
}
