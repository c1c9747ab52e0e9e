//! How often a share was opened, and by which named readers.

use std::net::IpAddr;
use std::time::Duration;

use serde::Serialize;
use tp_access::{Allowance, Caller, network_of};
use tp_store::{Row, sql};
use utoipa::ToSchema;

use super::{Mode, Opened, Subject};
use crate::assistants::refuse_assistant;
use crate::{Library, Result, Time};

const KEPT_VIEWS: i64 = 200;
/// More are served but not counted, so that reloading cannot keep the database writing.
const COUNTED_OPENS: Allowance = Allowance { attempts: 10, window: Duration::from_mins(1) };

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Views {
    pub mode: Mode,
    pub views: i64,
    pub last_viewed_at: Option<Time>,
    /// The latest opens, newest first.
    pub events: Vec<View>,
    /// How many opens are kept.
    pub limit: i64,
    pub people: Vec<Reader>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct View {
    pub at: Time,
    /// Always `page`.
    pub via: String,
    /// Known only for a named reader.
    pub who: Option<String>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Reader {
    pub email: String,
    pub opens: i64,
    pub last_at: Option<Time>,
}

impl Library {
    pub async fn views(&self, caller: &Caller, subject: &Subject) -> Result<Views> {
        refuse_assistant(caller, "see who read what")?;
        let state = self.sharing(caller, subject).await?.state;
        let of_share = |table, order| {
            let column = subject.kind.column();
            let text = format!(
                "SELECT * FROM {table} WHERE share_id = (SELECT id FROM shares WHERE {column} = $1) ORDER BY {order}"
            );
            sql(text).bind(&subject.id).all(&self.store)
        };
        let view = |row: &Row| {
            Ok(View {
                at: Time::read(row, "at")?,
                via: "page".into(),
                who: row.optional("reader")?,
            })
        };
        let reader = |row: &Row| {
            Ok(Reader {
                email: row.get("email")?,
                opens: row.get("opens")?,
                last_at: Time::read_optional(row, "last_opened_at")?,
            })
        };
        let (views, readers) =
            (of_share("views", "number DESC").await?, of_share("readers", "email").await?);
        Ok(Views {
            mode: state.mode,
            views: state.views,
            last_viewed_at: state.last_viewed_at,
            events: views.iter().map(view).collect::<Result<_>>()?,
            limit: KEPT_VIEWS,
            people: readers.iter().map(reader).collect::<Result<_>>()?,
        })
    }

    /// The owner's own visits do not count.
    pub async fn count_open(&self, opened: &Opened, from: IpAddr) -> Result<()> {
        let key = format!("opens {} {}", opened.path(), network_of(from));
        if opened.is_owner || self.access.throttle(&key, COUNTED_OPENS).await.is_err() {
            return Ok(());
        }
        let (id, reader, now) = (&opened.share_id, opened.reader.as_ref(), Time::now());
        let mut tx = self.store.begin().await?;
        let count = sql(
            "UPDATE shares SET views = views + 1, last_viewed_at = $2 WHERE id = $1 RETURNING views",
        );
        let Some(row) = count.bind(id).bind(now).optional(&mut tx).await? else { return Ok(()) };
        let number: i64 = row.get(0)?;
        let log = sql("INSERT INTO views (share_id, number, at, reader) VALUES ($1, $2, $3, $4)");
        log.bind(id).bind(number).bind(now).bind(reader).run(&mut tx).await?;
        sql("DELETE FROM views WHERE share_id = $1 AND number <= $2")
            .bind(id)
            .bind(number - KEPT_VIEWS)
            .run(&mut tx)
            .await?;
        let by_reader = sql(
            "UPDATE readers SET opens = opens + 1, last_opened_at = $3 WHERE share_id = $1 AND email = $2",
        );
        by_reader.bind(id).bind(reader).bind(now).run(&mut tx).await?;
        Ok(tx.commit().await?)
    }
}
