//! Reads and changes how something is shared.

use std::collections::BTreeSet;

use serde::Serialize;
use tp_access::{Caller, Writer, days, normal_email, password};
use tp_store::{Db, sql};
use unicode_normalization::UnicodeNormalization;
use utoipa::ToSchema;

use super::settings::readers_of;
use super::{LIVE_SHARES, Mode, Settings, ShareState, Subject, SubjectKind};
use crate::assistants::{Action, Undo};
use crate::folders::named_folder;
use crate::webhooks::Event;
use crate::work::Work;
use crate::{Approval, Error, Intent, Library, Result, Time, Wish};

const MAX_READERS: usize = 1000;
const MAX_YEARS: u64 = 5;
const PASSWORD_LENGTHS: std::ops::RangeInclusive<usize> = 8..=200;

#[derive(Clone, Debug, Default, Serialize, ToSchema)]
pub struct Share {
    #[serde(flatten)]
    pub state: ShareState,
    /// The last part of `url`.
    pub token: Option<String>,
    /// The named readers. They are let in only in people mode.
    pub emails: Vec<String>,
    /// Those who were given access by this very request.
    #[serde(skip)]
    pub added: Vec<String>,
    /// Set if an assistant named new readers. They are not in `emails` until the owner approves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub approval: Option<Approval>,
}

/// An outer `None` keeps what is set, and an inner one clears it.
#[derive(Clone, Debug, Default, Serialize)]
pub struct ShareChange {
    pub mode: Option<Mode>,
    /// Replaces the readers, and then `add` and `remove` are ignored.
    pub emails: Option<Vec<String>>,
    pub add: Vec<String>,
    pub remove: Vec<String>,
    pub expires_at: Option<Option<Time>>,
    #[serde(skip)]
    pub password: Option<Option<String>>,
}

/// A valid change, with its addresses in normal form and its password hashed.
#[derive(Serialize)]
pub(crate) struct Checked(ShareChange);

impl ShareChange {
    pub fn to(mode: Mode) -> Self {
        Self { mode: Some(mode), ..Self::default() }
    }

    pub(crate) async fn checked(mut self) -> Result<Checked> {
        let typed = self.emails.iter_mut().flatten().chain(&mut self.add).chain(&mut self.remove);
        for email in typed {
            let shown: String = email.chars().take(100).collect();
            *email = normal_email(email)
                .ok_or_else(|| Error::invalid(format!("\"{shown}\" is not an e-mail address.")))?;
        }
        let now = Time::now();
        if self
            .expires_at
            .flatten()
            .is_some_and(|expiry| expiry <= now || expiry > now.plus(days(366 * MAX_YEARS)))
        {
            return Err(Error::invalid(format!(
                "The expiry must be in the future, and at most {MAX_YEARS} years away."
            )));
        }
        if let Some(Some(typed)) = &mut self.password {
            let normal: String = typed.nfc().collect();
            if !PASSWORD_LENGTHS.contains(&normal.chars().count()) {
                return Err(Error::invalid(
                    "A link's password needs between 8 and 200 characters.",
                ));
            }
            *typed = password::hash(&normal).await;
        }
        Ok(Checked(self))
    }
}

impl Checked {
    fn applied_to(self, old: &Settings) -> Result<Settings> {
        let change = self.0;
        let mode = change.mode.unwrap_or(old.mode);
        if mode == Mode::People && matches!(change.password, Some(Some(_))) {
            return Err(Error::invalid("A password is for a link. Named readers sign in instead."));
        }
        if mode == Mode::Private && matches!(change.expires_at, Some(Some(_))) {
            return Err(Error::invalid("Only something that is shared can expire."));
        }
        let readers: BTreeSet<_> = match change.emails {
            Some(emails) => emails.into_iter().collect(),
            None => old
                .readers
                .iter()
                .cloned()
                .chain(change.add)
                .filter(|email| !change.remove.contains(email))
                .collect(),
        };
        if readers.len() > MAX_READERS {
            return Err(Error::invalid(format!("A share can name {MAX_READERS} people.")));
        }
        Ok(Settings {
            mode,
            expires_at: change
                .expires_at
                .unwrap_or(old.expires_at)
                .filter(|_| mode != Mode::Private),
            password_hash: change.password.unwrap_or_else(|| old.password_hash.clone()),
            readers,
        })
    }
}

impl Share {
    async fn find(mut db: Db<'_>, origin: &str, subject: &Subject) -> Result<Self> {
        let query =
            sql(format!("{LIVE_SHARES} AND s.{} = $1", subject.kind.column())).bind(&subject.id);
        let Some(row) = query.optional(db.again()).await? else { return Ok(Self::default()) };
        Ok(Self {
            state: ShareState::read(&row, origin, subject.kind)?,
            token: row.optional("token")?,
            emails: readers_of(db, &row.get::<String>("id")?).await?.into_iter().collect(),
            ..Self::default()
        })
    }
}

impl Library {
    pub async fn sharing(&self, caller: &Caller, subject: &Subject) -> Result<Share> {
        self.check_subject(caller, subject).await?;
        Share::find((&self.store).into(), caller.origin(), subject).await
    }

    pub async fn share(
        &self,
        writer: &Writer,
        subject: &Subject,
        change: ShareChange,
        intent: &Intent,
    ) -> Result<Share> {
        let change = change.checked().await?;
        let mut work = self.begin(writer, intent).await?;
        let share = work.share(subject, change).await?;
        work.commit().await?;
        Ok(share)
    }

    pub(super) async fn check_subject(&self, caller: &Caller, subject: &Subject) -> Result<()> {
        match subject.kind {
            SubjectKind::Document => self.stored(caller, &subject.id).await.map(drop),
            SubjectKind::Folder => {
                named_folder((&self.store).into(), caller.account_id(), &subject.id).await.map(drop)
            }
        }
    }
}

impl Work {
    pub async fn share(&mut self, subject: &Subject, change: Checked) -> Result<Share> {
        let name = self.subject_name(subject).await?;
        let old = self.settings(subject).await?;
        let mut new = change.applied_to(&old)?;
        let approval = self.guard_share(subject, &name, &old, &mut new).await?;
        let changed = new != old;
        if changed {
            self.store_settings(subject, &new).await?;
        }
        let mut share = Share::find((&mut self.tx).into(), &self.origin, subject).await?;
        share.added = (&new.active_readers() - &old.active_readers()).into_iter().collect();
        self.queue_notices(&share).await?;
        if changed {
            self.events.push(Event::shared(subject, &name, &share));
            let document_id =
                (subject.kind == SubjectKind::Document).then_some(subject.id.as_str());
            self.record(
                Action::Shared,
                &name,
                1,
                document_id,
                Undo::Reshare { subject: subject.clone(), before: old, after: new },
            )
            .await?;
        }
        Ok(Share { approval, ..share })
    }

    /// Goes back from `after` to `before`. What the owner has set since may give way only to privacy.
    pub async fn reshare(
        &mut self,
        subject: &Subject,
        before: &Settings,
        after: &Settings,
    ) -> Result<()> {
        let name = self.subject_name(subject).await?;
        if before.mode != Mode::Private && self.settings(subject).await? != *after {
            return Err(Error::Conflict("Its sharing has been changed since."));
        }
        self.store_settings(subject, before).await?;
        let share = Share::find((&mut self.tx).into(), &self.origin, subject).await?;
        self.events.push(Event::shared(subject, &name, &share));
        Ok(())
    }

    /// Takes out of `new` the readers that must wait for the owner.
    async fn guard_share(
        &mut self,
        subject: &Subject,
        name: &str,
        old: &Settings,
        new: &mut Settings,
    ) -> Result<Option<Approval>> {
        if self.assistant.is_none() {
            return Ok(None);
        }
        if old.password_hash.is_some() && new.password_hash != old.password_hash {
            return Err(Error::NotForAssistants("remove or change a link's password"));
        }
        let outlasts = |end| new.expires_at.is_none_or(|new_end| new_end > end);
        if new.mode != Mode::Private && old.expires_at.is_some_and(outlasts) {
            return Err(Error::NotForAssistants("extend a link's life"));
        }
        let what =
            if subject.kind == SubjectKind::Folder { "everything in the folder " } else { "" };
        match new.mode {
            Mode::Private => {}
            Mode::Link => {
                self.confirm(format!("let anyone with the link read {what}\"{name}\""))?
            }
            Mode::People => self.confirm(format!("let the named people read {what}\"{name}\""))?,
        }
        let waiting = &new.active_readers() - &old.active_readers();
        // A name that was slipped onto a dormant list would be let in when the owner next shares with people.
        new.readers.retain(|email| old.readers.contains(email) && !waiting.contains(email));
        self.ask_about(waiting, |readers| Wish::Share {
            subject: subject.clone(),
            name: name.into(),
            readers,
        })
        .await
    }
}
