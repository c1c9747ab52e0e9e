//! Finds the newest documents of one tier. This is the only query that is written for each database.

use tp_store::{Dialect, Store};

use super::index::PART_BITS;
use super::query::{Phrase, Query};
use super::terms::{Condition, Terms};
use crate::statement::{Parameters, column};
use crate::{Filter, Result};

/// PostgreSQL reads all of a condition's matches before it can sort them. So it is first asked about this many of
/// the newest groups of documents, where a common word already fills the page.
const WINDOWS: [i64; 2] = [2, 16];

pub struct Search<'a> {
    pub store: &'a Store,
    pub account_id: &'a str,
    pub terms: Terms,
    pub query: &'a Query,
    pub filter: &'a Filter,
}

impl Search<'_> {
    /// The keys of up to `limit` matching documents below `before`, the largest first.
    pub async fn newest(
        &self,
        tier: &Condition,
        mut before: i64,
        limit: usize,
    ) -> Result<Vec<i64>> {
        let first = self.terms.library << 32;
        let mut found = Vec::new();
        for groups in WINDOWS.into_iter().filter(|_| self.store.dialect() == Dialect::Postgres) {
            let start = (((before - 1) >> Terms::GROUP_BITS) + 1 - groups) << Terms::GROUP_BITS;
            if start <= first || found.len() == limit {
                break;
            }
            let window = (start..before)
                .step_by(1 << Terms::GROUP_BITS)
                .map(|key| Condition::Term(self.terms.group(key)));
            let narrowed = Condition::All(vec![Condition::Any(window.collect()), tier.clone()]);
            found.extend(self.within(&narrowed, before, limit - found.len()).await?);
            before = start;
            // None here means few in all, and those are quick to sort.
            if found.is_empty() {
                break;
            }
        }
        if found.len() < limit {
            found.extend(self.within(tier, before, limit - found.len()).await?);
        }
        Ok(found)
    }

    async fn within(&self, condition: &Condition, before: i64, limit: usize) -> Result<Vec<i64>> {
        let mut parameters = Parameters::default();
        let condition = parameters.add(condition.text(self.store.dialect()));
        let (account, limit) = (parameters.add(self.account_id), parameters.add(limit as i64));
        let mut checks = vec![self.filter.conditions(&account, &mut parameters)];
        for group in &self.query.wanted {
            checks
                .push(format!("{} IS NOT NULL", first_passage(&holds_any(group, &mut parameters))));
        }
        if !self.query.excluded.is_empty() {
            checks.push(format!(
                "{} IS NULL",
                first_passage(&holds_any(&self.query.excluded, &mut parameters))
            ));
        }
        let checks = checks.join(" AND ");
        // As a scalar subquery it runs for one candidate after another, and only until the page is full.
        let fits = |key: &str| {
            format!("(SELECT 1 FROM documents d WHERE d.seq = {key} AND {checks}) IS NOT NULL")
        };
        let text = match self.store.dialect() {
            Dialect::Sqlite => format!(
                "SELECT DISTINCT i.rowid >> {PART_BITS} FROM search_index i WHERE search_index MATCH {condition} \
                 AND i.rowid < {} AND {} ORDER BY i.rowid DESC LIMIT {limit}",
                parameters.add(before << PART_BITS),
                fits(&format!("i.rowid >> {PART_BITS}")),
            ),
            Dialect::Postgres => format!(
                "SELECT i.key FROM (SELECT DISTINCT document + 0 AS key FROM search_index \
                    WHERE terms @@ CAST({condition} AS TSQUERY) AND document + 0 < {} ORDER BY 1 DESC OFFSET 0) i \
                 WHERE {} ORDER BY i.key DESC LIMIT {limit}",
                parameters.add(before),
                fits("i.key"),
            ),
        };
        Ok(column(&parameters.query(text).all(self.store).await?)?)
    }
}

/// A condition on the passage `p`.
pub fn holds_any<'a>(
    phrases: impl IntoIterator<Item = &'a Phrase>,
    parameters: &mut Parameters<'_>,
) -> String {
    let each: Vec<_> = phrases
        .into_iter()
        .map(|phrase| format!("p.words LIKE {}", parameters.add(phrase.pattern())))
        .collect();
    format!("({})", each.join(" OR "))
}

/// The number of the first passage of the document `d` that meets `condition`.
pub fn first_passage(condition: &str) -> String {
    format!(
        "(SELECT p.number FROM passages p WHERE p.document = d.seq AND {condition} ORDER BY p.number LIMIT 1)"
    )
}
