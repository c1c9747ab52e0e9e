//! One transaction on one account's library.
//!
//! An operation's checks, its change, the record for undo, its webhook events and its answer for a
//! retry are committed together or not at all.

use serde::Serialize;
use serde::de::DeserializeOwned;
use tp_access::secret::hash;
use tp_access::{Caller, Writer};
use tp_store::{Transaction, sql};

use crate::webhooks::Event;
use crate::{Error, Library, Result, Time, Usage};

/// What a caller says about a change, beside the change itself.
#[derive(Clone, Debug, Default)]
pub struct Intent {
    /// An assistant's word that the user wants what [`Error::NeedsConfirmation`] described.
    pub confirm: bool,
    /// Repeating a request that creates or edits, with the same key, gives the first answer again.
    pub idempotency_key: Option<String>,
}

impl Intent {
    pub fn confirmed(confirm: bool) -> Self {
        Self { confirm, idempotency_key: None }
    }
}

pub(crate) struct Work {
    pub tx: Transaction,
    pub library: Library,
    pub account_id: String,
    /// What links in answers and events start with.
    pub origin: String,
    /// Set when an assistant is acting.
    pub assistant: Option<Caller>,
    pub now: Time,
    pub usage: Usage,
    /// The library's number, which starts its documents' keys and search terms.
    pub number: i64,
    pub events: Vec<Event>,
    last_seq: i64,
    intent: Intent,
    request_hash: String,
}

impl Library {
    pub(crate) async fn begin(&self, writer: &Writer, intent: &Intent) -> Result<Work> {
        Ok(Work { intent: intent.clone(), ..self.begin_as(writer).await? })
    }

    /// For the records that even a reader leaves, such as a request for approval.
    pub(crate) async fn begin_as(&self, caller: &Caller) -> Result<Work> {
        let mut work = self.begin_for(caller.account_id()).await?;
        work.origin = caller.origin().into();
        work.assistant = caller.is_assistant().then(|| caller.clone());
        Ok(work)
    }

    /// Waits for the account's other writes.
    pub(crate) async fn begin_for(&self, account_id: &str) -> Result<Work> {
        let mut tx = self.store.begin().await?;
        let row = loop {
            let lock = "UPDATE libraries SET last_seq = last_seq WHERE account_id = $1 RETURNING *";
            if let Some(row) = sql(lock).bind(account_id).optional(&mut tx).await? {
                break row;
            }
            let known = sql("SELECT id FROM accounts WHERE id = $1").bind(account_id);
            known.optional(&mut tx).await?.ok_or(Error::NotFound("account"))?;
            // Two accounts may reach for the same number; the loser tries again.
            let create = "INSERT INTO libraries (account_id, number) \
                SELECT $1, COALESCE(MAX(number), 0) + 1 FROM libraries WHERE TRUE \
                ON CONFLICT DO NOTHING";
            sql(create).bind(account_id).run(&mut tx).await?;
        };
        Ok(Work {
            tx,
            library: self.clone(),
            account_id: account_id.into(),
            origin: String::new(),
            assistant: None,
            now: Time::now(),
            usage: Usage::read(&row)?,
            number: row.get("number")?,
            events: Vec::new(),
            last_seq: row.get("last_seq")?,
            intent: Intent::default(),
            request_hash: String::new(),
        })
    }
}

impl Work {
    /// A key that is larger than all the library's earlier ones, and no other library's.
    pub fn next_seq(&mut self) -> i64 {
        self.last_seq += 1;
        self.number << 32 | self.last_seq
    }

    pub fn keys_used(&self) -> i64 {
        self.last_seq
    }

    /// Stops an assistant that has not confirmed. `effect` continues "it would".
    pub fn confirm(&self, effect: impl Into<String>) -> Result<()> {
        if self.assistant.is_some() && !self.intent.confirm {
            return Err(Error::NeedsConfirmation(effect.into()));
        }
        Ok(())
    }

    /// The answer that this request already got, if it is a retry. Pairs with [`Self::answer`].
    pub async fn earlier_answer<T: DeserializeOwned>(
        &mut self,
        request: &(impl Serialize + Sync),
    ) -> Result<Option<T>> {
        let Some(key) = &self.intent.idempotency_key else { return Ok(None) };
        // The kind of credential counts, since an assistant gets another answer than the owner.
        self.request_hash = hash(&serde_json::to_string(&(request, self.assistant.is_some()))?);
        let find = sql("SELECT * FROM answers WHERE account_id = $1 AND key_hash = $2");
        let Some(row) = find.bind(&self.account_id).bind(hash(key)).optional(&mut self.tx).await?
        else {
            return Ok(None);
        };
        if row.get::<String>("request_hash")? != self.request_hash {
            return Err(Error::KeyReused);
        }
        Ok(Some(serde_json::from_str(&row.get::<String>("answer")?)?))
    }

    /// Commits, and keeps the answer for a retry.
    pub async fn answer<T: Serialize>(mut self, answer: T) -> Result<T> {
        if let Some(key) = &self.intent.idempotency_key {
            sql("INSERT INTO answers (account_id, key_hash, request_hash, created_at, answer) \
                 VALUES ($1, $2, $3, $4, $5)")
            .bind(&self.account_id)
            .bind(hash(key))
            .bind(&self.request_hash)
            .bind(self.now)
            .bind(serde_json::to_string(&answer)?)
            .run(&mut self.tx)
            .await?;
        }
        self.commit().await?;
        Ok(answer)
    }

    pub async fn commit(mut self) -> Result<()> {
        let has_events = self.fill_outbox().await?;
        sql("UPDATE libraries SET last_seq = $2, documents = $3, bytes = $4, trash_bytes = $5 \
             WHERE account_id = $1")
        .bind(&self.account_id)
        .bind(self.last_seq)
        .bind(self.usage.documents)
        .bind(self.usage.bytes)
        .bind(self.usage.trash_bytes)
        .run(&mut self.tx)
        .await?;
        self.tx.commit().await?;
        if has_events {
            self.library.outbox_filled.notify_one();
        }
        Ok(())
    }
}
