//! Empties the outbox. Each event arrives at least once, unless its address fails for more than a day.

use std::time::{Duration, Instant};

use futures_util::{StreamExt, TryStreamExt, stream};
use hmac::Mac;
use tp_store::{Row, sql};
use url::Url;

use crate::{Library, Result, Time};

const PATIENCE: Duration = Duration::from_secs(10);
/// How long one webhook may keep a sender busy before the others get their turn.
const TURN: Duration = Duration::from_secs(5);
const WEBHOOKS_AT_ONCE: usize = 32;
/// The wait after each failure. After the last, the event is given up.
const RETRY_MINUTES: [u64; 8] = [1, 5, 15, 60, 120, 240, 480, 720];
/// The second is for receivers that were written for TransformPipe.
const SIGNATURE_HEADERS: [&str; 2] = ["x-textport-signature", "x-transformpipe-signature"];

impl Library {
    /// Sends some of the events that are due at `now`. Returns how many arrived.
    pub async fn send_events(&self, now: Time) -> Result<usize> {
        let due = sql(
            "SELECT id, url, secret FROM webhooks WHERE id IN (SELECT webhook_id FROM outbox WHERE due_at <= $1)",
        );
        let turns: Vec<_> = due
            .bind(now)
            .all(&self.store)
            .await?
            .into_iter()
            .map(|webhook| self.take_turn(webhook, now))
            .collect();
        let sent: Vec<usize> =
            stream::iter(turns).buffer_unordered(WEBHOOKS_AT_ONCE).try_collect().await?;
        Ok(sent.into_iter().sum())
    }

    async fn take_turn(&self, webhook: Row, now: Time) -> Result<usize> {
        let (id, url, secret): (String, String, String) =
            (webhook.get("id")?, webhook.get("url")?, webhook.get("secret")?);
        let (start, mut sent) = (Instant::now(), 0);
        while start.elapsed() < TURN {
            // Putting an event off claims it, and is also its retry if this node stops meanwhile.
            let claim = sql(
                "UPDATE outbox SET attempts = attempts + 1, due_at = $3 WHERE due_at <= $2 \
                AND seq = (SELECT MIN(seq) FROM outbox WHERE webhook_id = $1 AND due_at <= $2) RETURNING seq, attempts, body",
            );
            let claim = claim.bind(&id).bind(now).bind(now.max(Time::now()).plus(PATIENCE * 6));
            let Some(event) = claim.optional(&self.store).await? else { break };
            let failure = self
                .post(&url, &secret, event.get("body")?)
                .await
                .err()
                .map(|error| error.to_string());
            self.settle(&id, &event, failure.as_deref(), now).await?;
            if failure.is_some() {
                break;
            }
            sent += 1;
        }
        Ok(sent)
    }

    async fn post(&self, url: &str, secret: &str, body: String) -> tp_fetch::Result<()> {
        let url = Url::parse(url).map_err(|_| tp_fetch::Error::Address)?;
        let time = Time::now().0.as_second();
        let mac = crate::signing::keyed(secret).chain_update(format!("{time}.{body}")).finalize();
        let signature = format!("t={time},v1={}", hex::encode(mac.into_bytes()));
        let [ours, theirs] = SIGNATURE_HEADERS.map(|name| (name, signature.as_str()));
        self.fetcher
            .post(
                &url,
                &[("content-type", "application/json"), ours, theirs],
                body.into_bytes(),
                PATIENCE,
            )
            .await
    }

    async fn settle(
        &self,
        webhook_id: &str,
        event: &Row,
        failure: Option<&str>,
        now: Time,
    ) -> Result<()> {
        let (seq, attempts): (i64, i64) = (event.get("seq")?, event.get("attempts")?);
        let mut tx = self.store.begin().await?;
        let note = sql("UPDATE webhooks SET last_tried_at = $2, last_error = $3 WHERE id = $1");
        note.bind(webhook_id).bind(now).bind(failure).run(&mut tx).await?;
        let settle = match failure.and_then(|_| RETRY_MINUTES.get(attempts as usize - 1)) {
            Some(minutes) => sql("UPDATE outbox SET due_at = $2 WHERE seq = $1")
                .bind(seq)
                .bind(now.plus(Duration::from_mins(*minutes))),
            None => sql("DELETE FROM outbox WHERE seq = $1").bind(seq),
        };
        settle.run(&mut tx).await?;
        Ok(tx.commit().await?)
    }
}
