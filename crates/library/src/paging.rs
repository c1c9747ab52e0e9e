//! Lists come in pages. A cursor names the last item seen, so writes in between skip nothing.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use utoipa::IntoParams;

use crate::{Error, Result};

const DEFAULT_LIMIT: usize = 200;
const MAX_LIMIT: usize = 5000;

#[derive(Clone, Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// How many items a page may hold.
    #[param(minimum = 1, maximum = 5000)]
    pub limit: Option<usize>,
    /// The `next` of the page before.
    pub cursor: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Page<T> {
    pub items: Vec<T>,
    /// The cursor of the following page, if there is one.
    pub next: Option<String>,
}

impl Paging {
    pub fn first(limit: usize) -> Self {
        Self { limit: Some(limit), cursor: None }
    }

    /// For the lists that a script may take to be whole without looking at `next`.
    pub fn or_most(&self) -> Self {
        self.or_limit(MAX_LIMIT)
    }

    pub(crate) fn or_limit(&self, limit: usize) -> Self {
        Self { limit: self.limit.or(Some(limit)), cursor: self.cursor.clone() }
    }

    /// One more than the page holds: the extra row tells whether another page follows.
    pub(crate) fn rows(&self) -> Result<i64> {
        match self.limit.unwrap_or(DEFAULT_LIMIT) {
            limit @ 1..=MAX_LIMIT => Ok(limit as i64 + 1),
            _ => Err(Error::invalid(format!("The limit must be between 1 and {MAX_LIMIT}."))),
        }
    }

    pub(crate) fn after<K: DeserializeOwned>(&self) -> Result<Option<K>> {
        let Some(cursor) = self.cursor.as_deref().filter(|cursor| !cursor.is_empty()) else {
            return Ok(None);
        };
        let json = BASE64_URL_SAFE_NO_PAD.decode(cursor).ok();
        let key = json.and_then(|json| serde_json::from_slice(&json).ok());
        key.map(Some).ok_or_else(|| Error::invalid("The cursor does not belong to this list."))
    }

    /// Makes a page from up to [`Self::rows`] rows.
    pub(crate) fn page<R, T, K: Serialize>(
        &self,
        mut rows: Vec<R>,
        key: impl Fn(&R) -> Result<K>,
        item: impl FnMut(R) -> Result<T>,
    ) -> Result<Page<T>> {
        let limit = self.limit.unwrap_or(DEFAULT_LIMIT);
        let has_more = rows.len() > limit;
        rows.truncate(limit);
        let last = rows.last().filter(|_| has_more).map(key).transpose()?;
        let json = last.map(|key| serde_json::to_vec(&key)).transpose()?;
        let items = rows.into_iter().map(item).collect::<Result<_>>()?;
        Ok(Page { items, next: json.map(|json| BASE64_URL_SAFE_NO_PAD.encode(json)) })
    }
}
