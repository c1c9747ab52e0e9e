//! Lists documents.

use serde::{Deserialize, Serialize};
use tp_access::Caller;
use tp_store::{Dialect, Row, Value};
use utoipa::ToSchema;

use super::{COLUMNS, Document, Stored, WITH_SHARE};
use crate::folders::subtree;
use crate::statement::Parameters;
use crate::{Library, Page, Paging, Result};

#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub scope: Scope,
    /// Only documents of this kind, such as `word-to-markdown`.
    pub kind: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub enum Scope {
    #[default]
    Everywhere,
    Unfiled,
    /// Directly in this folder.
    In(String),
    /// In this folder or any below it.
    Below(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Sort {
    #[default]
    Newest,
    Oldest,
    /// The last edited first.
    Updated,
    Name,
    /// The largest first.
    Size,
    /// The order that an import gave, then the oldest first.
    Position,
}

impl Sort {
    /// What is compared before `seq`, and whether the largest comes first.
    fn key(self) -> (Option<&'static str>, bool) {
        match self {
            Self::Newest => (None, true),
            Self::Oldest => (None, false),
            Self::Updated => (Some("d.written_at"), true),
            Self::Name => (Some("d.sort_name"), false),
            Self::Size => (Some("d.size"), true),
            Self::Position => (Some("COALESCE(d.position, 9223372036854775807)"), false),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Cursor(i64, String, i64);

impl Filter {
    /// Conditions on `d` that keep to the account's documents outside the trash.
    pub(crate) fn conditions<'a>(
        &'a self,
        account: &str,
        parameters: &mut Parameters<'a>,
    ) -> String {
        let place = match &self.scope {
            Scope::Everywhere => format!("d.account_id = {account}"),
            Scope::Unfiled => format!("d.account_id = {account} AND d.folder_id IS NULL"),
            Scope::In(id) => format!(
                "d.folder_id = (SELECT id FROM folders WHERE id = {} AND account_id = {account})",
                parameters.add(id)
            ),
            Scope::Below(id) => {
                format!(
                    "d.folder_id IN ({} SELECT id FROM subtree)",
                    subtree(&parameters.add(id), account)
                )
            }
        };
        format!("{place} AND {}", self.other_conditions(parameters))
    }

    fn other_conditions<'a>(&'a self, parameters: &mut Parameters<'a>) -> String {
        let kind = self.kind.as_ref().map(|kind| format!(" AND d.kind = {}", parameters.add(kind)));
        format!("d.deleted_at IS NULL{}", kind.unwrap_or_default())
    }
}

impl Library {
    pub async fn list(
        &self,
        caller: &Caller,
        filter: &Filter,
        sort: Sort,
        paging: &Paging,
    ) -> Result<Page<Document>> {
        let account_id = caller.account_id();
        let mut parameters = Parameters::default();
        let account = parameters.add(account_id);
        let (key, descending) = sort.key();
        let (direction, beyond) = if descending { ("DESC", "<") } else { ("ASC", ">") };
        let after = match (paging.after()?, key) {
            (None, _) => String::new(),
            (Some(Cursor(_, _, seq)), None) => {
                format!("AND d.seq {beyond} {}", parameters.add(seq))
            }
            (Some(Cursor(number, name, seq)), Some(key)) => {
                let value: Value =
                    if sort == Sort::Name { name.into_bytes().into() } else { number.into() };
                let (value, seq) = (parameters.add(value), parameters.add(seq));
                format!("AND ({key}, d.seq) {beyond} ({value}, {seq})")
            }
        };
        let first = key.map(|key| format!("{key} {direction}, ")).unwrap_or_default();
        // Written out, because PostgreSQL plans for a tenth of the rows when the limit is a parameter.
        let order = format!("ORDER BY {first}d.seq {direction} LIMIT {}", paging.rows()?);
        let chosen = match (&filter.scope, self.store.dialect()) {
            // SQLite by itself leaves each folder once the rest of it cannot make the page.
            (Scope::Below(id), Dialect::Postgres) if key.is_none() => format!(
                "SELECT d.* FROM documents d WHERE d.seq = ANY (ARRAY({} \
                    SELECT d.seq FROM subtree, LATERAL (SELECT d.seq FROM documents d \
                        WHERE d.folder_id = subtree.id AND {} {after} {order}) d {order}))",
                subtree(&parameters.add(id), &account),
                filter.other_conditions(&mut parameters),
            ),
            _ => format!(
                "SELECT d.* FROM documents d WHERE {} {after} {order}",
                filter.conditions(&account, &mut parameters)
            ),
        };
        let key = key.unwrap_or("d.seq");
        let text =
            format!("SELECT {COLUMNS}, {key} AS sort_key FROM ({chosen}) d {WITH_SHARE} {order}");
        let rows = parameters.query(text).all(&self.store).await?;
        if rows.is_empty() {
            self.check_scope(account_id, &filter.scope).await?;
        }
        let cursor = |row: &Row| {
            Ok(match sort {
                Sort::Name => {
                    Cursor(0, crate::statement::text_column(row, "sort_key")?, row.get("seq")?)
                }
                _ => Cursor(row.get("sort_key")?, String::new(), row.get("seq")?),
            })
        };
        paging.page(rows, cursor, |row| Ok(Stored::read(&row, caller.origin())?.document))
    }

    /// Tells an unknown folder from an empty one.
    pub(crate) async fn check_scope(&self, account_id: &str, scope: &Scope) -> Result<()> {
        if let Scope::In(id) | Scope::Below(id) = scope {
            crate::folders::named_folder((&self.store).into(), account_id, id).await?;
        }
        Ok(())
    }
}
