//! The accounts of a server, as its administrator sees them.

use tp_store::{Row, sql};

use crate::{Access, Account, Error, Owner, Result};

#[derive(Clone, Debug)]
pub struct Member {
    pub account: Account,
    pub disabled: bool,
    pub created_at: i64,
}

const SELECT: &str =
    "SELECT id AS account_id, email, admin, verified, disabled, created_at FROM accounts";

impl Member {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            account: Account::from_row(row)?,
            disabled: row.get("disabled")?,
            created_at: row.get("created_at")?,
        })
    }
}

impl Owner {
    pub fn check_admin(&self) -> Result<()> {
        if self.is_admin() { Ok(()) } else { Err(Error::NotAdmin) }
    }
}

impl Access {
    /// The first `most` accounts whose address holds `part`.
    pub async fn members(&self, admin: &Owner, part: &str, most: u16) -> Result<Vec<Member>> {
        admin.check_admin()?;
        let text = format!(
            "{SELECT} WHERE $1 = '' OR REPLACE(email, $1, '') <> email ORDER BY email LIMIT {most}"
        );
        let rows = sql(text).bind(part.trim().to_lowercase()).all(&self.store).await?;
        rows.iter().map(Member::from_row).collect()
    }

    pub async fn member(&self, admin: &Owner, id: &str) -> Result<Member> {
        admin.check_admin()?;
        let row = sql(format!("{SELECT} WHERE id = $1")).bind(id).optional(&self.store).await?;
        Member::from_row(&row.ok_or_else(|| Error::NoSuchAccount("that id".into()))?)
    }

    /// Administrators cannot change their own standing, so one always remains.
    pub async fn set_standing(&self, admin: &Owner, id: &str, standing: Standing) -> Result<()> {
        if self.member(admin, id).await?.account.id == admin.account_id() {
            return Err(Error::NeedsAnotherAdmin);
        }
        sql("UPDATE accounts SET admin = $2, disabled = $3 WHERE id = $1")
            .bind(id)
            .bind(standing == Standing::Admin)
            .bind(standing == Standing::Disabled)
            .run(&self.store)
            .await?;
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    Admin,
    Member,
    /// None of its credentials or shared links works.
    Disabled,
}
