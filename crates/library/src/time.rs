//! Points in time, as the database and the API write them.

use std::time::Duration;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use tp_store::{Row, Value};
use utoipa::ToSchema;

/// A point in time, in ISO 8601.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[schema(value_type = String, format = DateTime)]
pub struct Time(pub Timestamp);

impl Time {
    pub fn now() -> Self {
        Self::from_millis(Timestamp::now().as_millisecond())
    }

    pub fn from_millis(millis: i64) -> Self {
        Self(Timestamp::from_millisecond(millis).unwrap_or(Timestamp::MAX))
    }

    pub fn millis(self) -> i64 {
        self.0.as_millisecond()
    }

    pub fn plus(self, span: Duration) -> Self {
        Self::from_millis(self.millis() + span.as_millis() as i64)
    }

    pub fn minus(self, span: Duration) -> Self {
        Self::from_millis(self.millis() - span.as_millis() as i64)
    }

    pub(crate) fn read(row: &Row, column: &str) -> tp_store::Result<Self> {
        row.get(column).map(Self::from_millis)
    }

    pub(crate) fn read_optional(row: &Row, column: &str) -> tp_store::Result<Option<Self>> {
        Ok(row.optional(column)?.map(Self::from_millis))
    }
}

impl From<Time> for Value<'_> {
    fn from(time: Time) -> Self {
        time.millis().into()
    }
}

impl std::fmt::Display for Time {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(formatter)
    }
}
