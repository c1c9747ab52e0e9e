//! The Word file whose styles, page set-up, header and footer an account's Word output takes.

use serde::Serialize;
use tp_access::{Caller, Writer};
use tp_convert::OutputFormat;
use tp_store::sql;
use tp_tree::Receipt;
use utoipa::ToSchema;

use super::{Input, Output};
use crate::assistants::refuse_assistant;
use crate::{Error, Library, Result, Time};

const MAX_TEMPLATE_BYTES: usize = 20 << 20;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct WordTemplate {
    pub name: String,
    pub size: i64,
    pub saved_at: Time,
}

impl Library {
    pub async fn word_template(&self, caller: &Caller) -> Result<Option<WordTemplate>> {
        let query = sql(
            "SELECT name, LENGTH(bytes) AS size, saved_at FROM word_templates WHERE account_id = $1",
        );
        let Some(row) = query.bind(caller.account_id()).optional(&self.store).await? else {
            return Ok(None);
        };
        Ok(Some(WordTemplate {
            name: row.get("name")?,
            size: row.get("size")?,
            saved_at: Time::read(&row, "saved_at")?,
        }))
    }

    /// Tries the file out first. The receipt says what of it is not used.
    pub async fn set_word_template(
        &self,
        writer: &Writer,
        name: &str,
        bytes: Vec<u8>,
    ) -> Result<(WordTemplate, Receipt)> {
        refuse_assistant(writer, "change the Word template")?;
        if bytes.len() > MAX_TEMPLATE_BYTES {
            return Err(Error::TooLarge(format!(
                "A Word template may have {} MB.",
                MAX_TEMPLATE_BYTES >> 20
            )));
        }
        let mut output = Output::to(OutputFormat::Docx);
        output.write.template = Some(bytes.clone());
        let trial =
            self.convert(writer, Input::bytes("trial.md", "# Title\n\nText"), output).await?;
        let name = crate::names::tidy(name).unwrap_or_else(|| "template.docx".into());
        let template = WordTemplate { name, size: bytes.len() as i64, saved_at: Time::now() };
        let store = sql(
            "INSERT INTO word_templates (account_id, name, saved_at, bytes) VALUES ($1, $2, $3, $4) \
            ON CONFLICT (account_id) DO UPDATE SET name = $2, saved_at = $3, bytes = $4",
        );
        store
            .bind(writer.account_id())
            .bind(&template.name)
            .bind(template.saved_at)
            .bind(bytes)
            .run(&self.store)
            .await?;
        Ok((template, trial.converted.receipt))
    }

    pub async fn remove_word_template(&self, writer: &Writer) -> Result<()> {
        refuse_assistant(writer, "change the Word template")?;
        sql("DELETE FROM word_templates WHERE account_id = $1")
            .bind(writer.account_id())
            .run(&self.store)
            .await?;
        Ok(())
    }

    pub(super) async fn with_template(
        &self,
        caller: &Caller,
        mut output: Output,
    ) -> Result<Output> {
        if output.to == Some(OutputFormat::Docx) && output.write.template.is_none() {
            let query = sql("SELECT bytes FROM word_templates WHERE account_id = $1")
                .bind(caller.account_id());
            output.write.template =
                query.optional(&self.store).await?.map(|row| row.get(0)).transpose()?;
        }
        Ok(output)
    }
}
