//! What happens with time: webhooks are sent, and the trash and old records expire.

use std::time::Duration;

use tp_access::days;
use tp_store::sql;

use crate::statement::column;
use crate::{Library, Result, TRASH_DAYS, Time};

const SWEEP_INTERVAL: Duration = Duration::from_mins(10);
/// How soon a retry, or another node's event, is noticed.
const OUTBOX_INTERVAL: Duration = Duration::from_secs(5);

const EXPIRING: [(&str, Duration); 8] = [
    ("DELETE FROM answers WHERE created_at < $1", days(1)),
    ("DELETE FROM approvals WHERE created_at < $1", days(7)),
    ("DELETE FROM changes WHERE at < $1", days(90)),
    ("DELETE FROM held_files WHERE created_at < $1", crate::transfers::HELD_FOR),
    ("DELETE FROM imports WHERE state = 'arriving' AND created_at < $1", days(1)),
    ("DELETE FROM imports WHERE created_at < $1", days(30)),
    ("DELETE FROM uploads WHERE created_at < $1", days(1)),
    ("DELETE FROM views WHERE at < $1", days(365)),
];

impl Library {
    /// Never returns. Any number of nodes may run it at once.
    pub async fn keep_up(self) {
        let sweeping = async {
            loop {
                if let Err(cause) = self.sweep(Time::now()).await {
                    tracing::warn!(%cause, "could not remove what has expired");
                }
                tokio::time::sleep(SWEEP_INTERVAL).await;
            }
        };
        let sending = async {
            loop {
                match self.send_events(Time::now()).await {
                    Ok(0) => {}
                    Ok(_) => continue,
                    Err(cause) => tracing::warn!(%cause, "could not send webhook events"),
                }
                let _woken =
                    tokio::time::timeout(OUTBOX_INTERVAL, self.outbox_filled.notified()).await;
            }
        };
        tokio::join!(sweeping, sending, self.run_imports(), self.run_imports());
    }

    /// Removes what has expired by `now`.
    pub async fn sweep(&self, now: Time) -> Result<()> {
        for (statement, life) in EXPIRING {
            sql(statement).bind(now.minus(life)).run(&self.store).await?;
        }
        // Failures are tried one at a time, so a dead address would never work off its backlog.
        sql("DELETE FROM outbox WHERE due_at < $1")
            .bind(now.minus(days(2)))
            .run(&self.store)
            .await?;
        let deleted_by = now.minus(days(TRASH_DAYS));
        let due = sql(
            "SELECT DISTINCT account_id FROM documents WHERE deleted_at IS NOT NULL AND deleted_at <= $1",
        );
        for account_id in column::<String>(&due.bind(deleted_by).all(&self.store).await?)? {
            self.purge_until(&account_id, deleted_by).await?;
        }
        Ok(())
    }
}
