//! Conversions that are looked at before they are saved, if they ever are.

use std::collections::BTreeMap;

use tp_access::Caller;
use tp_convert::{InputFormat, MarkdownPart, OutputFormat, Request};
use tp_tree::Receipt;

use super::{Ingested, Input, Output, Rendered};
use crate::{Content, Error, Library, Result, title_of};

/// Whom a conversion is for.
#[derive(Clone, Copy)]
pub enum Asker<'a> {
    Account(&'a Caller),
    /// Someone without an account, who can fetch nothing. The text tells them from others in the workers' queue.
    Visitor(&'a str),
}

impl<'a> Asker<'a> {
    pub(super) fn account(self) -> Result<&'a Caller> {
        match self {
            Self::Account(caller) => Ok(caller),
            Self::Visitor(_) => Err(Error::invalid("Sign in to convert an address.")),
        }
    }

    pub(super) fn lane(self) -> &'a str {
        match self {
            Self::Account(caller) => caller.account_id(),
            Self::Visitor(lane) => lane,
        }
    }
}

impl Library {
    /// Several inputs become one document, in their order.
    pub async fn ingest_together(&self, asker: Asker<'_>, inputs: Vec<Input>) -> Result<Ingested> {
        let mut read = Vec::new();
        for input in inputs {
            read.push(self.ingest_for(asker, input).await?);
        }
        let read = match <[Ingested; 1]>::try_from(read) {
            Ok([only]) => return Ok(only),
            Err(several) => several,
        };
        let title = read.first().map_or("", |first| title_of(&first.name));
        let name = format!("{title} +{}.md", read.len().saturating_sub(1));
        let (mut parts, mut receipt) = (Vec::new(), Receipt::default());
        for Ingested { name, content, .. } in read {
            let title = title_of(&name).to_owned();
            for note in content.receipt.notes {
                let place = match note.places.as_slice() {
                    [] => title.clone(),
                    places => format!("{title}: {}", places.join(", ")),
                };
                receipt.count(note.kind, &note.what, place, note.count);
            }
            let (markdown, assets) = (content.markdown, content.pictures);
            parts.push(MarkdownPart { path: name, title, markdown, assets });
        }
        let request = Request { to: Some(OutputFormat::Markdown), ..Request::default() };
        let merged = self.converter.merge(asker.lane(), parts, request).await?;
        let text = Content::text(merged.text().into_owned());
        receipt.merge(merged.receipt);
        let content = Content { pictures: merged.assets, receipt, ..text };
        Ok(Ingested { name, from: InputFormat::Markdown, content })
    }

    /// Writes what is not stored just as [`Self::render`] would once it is.
    pub async fn render_unsaved(
        &self,
        asker: Asker<'_>,
        name: &str,
        content: Content,
        output: Output,
    ) -> Result<Rendered> {
        let output = match asker {
            Asker::Account(caller) => self.with_template(caller, output).await?,
            Asker::Visitor(_) => output,
        };
        self.write_content(asker.lane(), name, content, BTreeMap::new(), output).await
    }
}
