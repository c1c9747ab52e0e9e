//! A large import waits in the database with its file. A node holds it for a few seconds at a time,
//! so when that node stops, any other, or the same one after a restart, takes it up.

use std::fs::File;
use std::time::Duration;

use tokio::io::{AsyncReadExt as _, AsyncSeekExt as _, AsyncWriteExt as _};
use tp_access::Writer;
use tp_store::{Row, sql};

use super::{Import, ImportState, Request, disk, open, status};
use crate::{Error, Library, Result};

const PIECE_BYTES: u64 = 4 << 20;
const HOLD: Duration = Duration::from_secs(15);
/// How often a hold is renewed, and how soon another node's job is noticed.
const INTERVAL: Duration = Duration::from_secs(3);
/// A file that ends the whole process must not do so for ever.
const MAX_ATTEMPTS: i64 = 10;
const MAX_JOBS_OF_AN_ACCOUNT: i64 = 3;

impl Library {
    pub(super) async fn queue(
        &self,
        writer: &Writer,
        import: &Import,
        request: &Request,
        file: File,
    ) -> Result<()> {
        let waiting = sql("SELECT COUNT(*) FROM imports WHERE account_id = $1 \
             AND (state = 'running' OR state = 'arriving' AND created_at > $2)");
        let waiting = waiting
            .bind(writer.account_id())
            .bind(import.created_at.minus(Duration::from_mins(10)));
        if waiting.scalar::<i64>(&self.store).await? >= MAX_JOBS_OF_AN_ACCOUNT {
            return Err(Error::Conflict("Three imports are running already. Wait for one to end."));
        }
        self.record_import(writer, import, request, "arriving").await?;
        let mut file = tokio::fs::File::from_std(file);
        file.rewind().await.map_err(disk)?;
        for number in 0_i64.. {
            let mut piece = Vec::with_capacity(PIECE_BYTES as usize);
            if (&mut file).take(PIECE_BYTES).read_to_end(&mut piece).await.map_err(disk)? == 0 {
                break;
            }
            let insert =
                sql("INSERT INTO import_pieces (import_id, number, bytes) VALUES ($1, $2, $3)");
            insert.bind(&import.id).bind(number).bind(piece).run(&self.store).await?;
        }
        sql("UPDATE imports SET state = 'running' WHERE id = $1")
            .bind(&import.id)
            .run(&self.store)
            .await?;
        self.import_queued.notify_one();
        Ok(())
    }

    /// Never returns.
    pub(crate) async fn run_imports(&self) {
        loop {
            let ran = async { self.run_next_import(self.store.now().await?).await };
            match ran.await {
                Ok(true) => continue,
                Ok(false) => {}
                Err(cause) => {
                    tracing::warn!(%cause, "an import was interrupted, and will be taken up again")
                }
            }
            let _woken = tokio::time::timeout(INTERVAL, self.import_queued.notified()).await;
        }
    }

    /// Takes up the oldest import that nobody holds at `now`, and returns whether there was one.
    pub async fn run_next_import(&self, now: i64) -> Result<bool> {
        let oldest = sql("SELECT id FROM imports WHERE state = 'running' AND held_until < $1 \
             ORDER BY created_at LIMIT 1");
        let Some(free) = oldest.bind(now).optional(&self.store).await? else { return Ok(false) };
        let take = sql("UPDATE imports SET attempt = attempt + 1, held_until = $3 \
             WHERE id = $1 AND state = 'running' AND held_until < $2 RETURNING *");
        let take = take.bind(free.get::<String>(0)?).bind(now).bind(now + HOLD.as_millis() as i64);
        let Some(job) = take.optional(&self.store).await? else { return Ok(true) };
        let (mut import, attempt) = (status(&job)?, job.get("attempt")?);
        let id = import.id.clone();
        let outcome = tokio::select! {
            outcome = self.run_job(&job, &mut import, attempt) => outcome,
            lost = self.hold(&id, attempt) => return lost.map(|()| true),
        };
        match outcome {
            Ok(()) => {}
            Err(cause @ (Error::Store(_) | Error::Access(_) | Error::Internal(_))) => {
                return Err(cause);
            }
            Err(cause) => {
                (import.state, import.error) = (ImportState::Failed, Some(cause.to_string()))
            }
        }
        let mut tx = self.store.begin().await?;
        let end =
            sql("UPDATE imports SET state = 'over', status = $3 WHERE id = $1 AND attempt = $2");
        if end.bind(&id).bind(attempt).bind(serde_json::to_string(&import)?).run(&mut tx).await? > 0
        {
            sql("DELETE FROM import_pieces WHERE import_id = $1").bind(&id).run(&mut tx).await?;
        }
        tx.commit().await?;
        Ok(true)
    }

    /// Returns when another node has taken the job.
    async fn hold(&self, id: &str, attempt: i64) -> Result<()> {
        loop {
            tokio::time::sleep(INTERVAL).await;
            let until = self.store.now().await? + HOLD.as_millis() as i64;
            let renew = sql("UPDATE imports SET held_until = $3 WHERE id = $1 AND attempt = $2");
            if renew.bind(id).bind(attempt).bind(until).run(&self.store).await? == 0 {
                return Ok(());
            }
        }
    }

    pub(super) async fn store_progress(&self, import: &Import, attempt: i64) -> Result<()> {
        let update = sql("UPDATE imports SET status = $3 WHERE id = $1 AND attempt = $2");
        update
            .bind(&import.id)
            .bind(attempt)
            .bind(serde_json::to_string(import)?)
            .run(&self.store)
            .await?;
        Ok(())
    }

    async fn run_job(&self, job: &Row, import: &mut Import, attempt: i64) -> Result<()> {
        if attempt > MAX_ATTEMPTS {
            return Err(Error::invalid(format!(
                "The import was interrupted {MAX_ATTEMPTS} times."
            )));
        }
        let request: Request = serde_json::from_str(&job.get::<String>("request")?)?;
        let caller = self.access.resume(&request.credential_id, &request.origin).await?;
        let ended =
            || Error::invalid("The sign-in, key or connection that began the import has ended.");
        let writer = caller.and_then(|caller| caller.writer().ok()).ok_or_else(ended)?;
        let export = open(self.assemble(&import.id).await?, &import.name).await?;
        let (parent, root) = (request.parent_id.clone(), import.folder_id.as_deref());
        let places = self.place(&writer, &export, parent, root).await?;
        self.save_pages(&writer, export, places, &request, import, Some(attempt)).await
    }

    async fn assemble(&self, id: &str) -> Result<File> {
        let mut file = tokio::fs::File::from_std(tempfile::tempfile().map_err(disk)?);
        for number in 0_i64.. {
            let piece = sql("SELECT bytes FROM import_pieces WHERE import_id = $1 AND number = $2");
            let Some(piece) = piece.bind(id).bind(number).optional(&self.store).await? else {
                break;
            };
            file.write_all(&piece.get::<Vec<u8>>(0)?).await.map_err(disk)?;
        }
        file.flush().await.map_err(disk)?;
        Ok(file.into_std().await)
    }
}
