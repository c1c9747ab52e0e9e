//! Turns any input into what the library stores.

use tp_access::Caller;
use tp_convert::{Images, InputFormat, OutputFormat, Request, detect};

use super::{Asker, Input, Output, kind_of};
use crate::{Content, Error, Library, NewDocument, Original, Result};

#[derive(Clone, Debug)]
pub struct Ingested {
    /// The input's name, with `.md` for its extension if it was converted.
    pub name: String,
    pub from: InputFormat,
    pub content: Content,
}

impl From<Ingested> for NewDocument {
    fn from(ingested: Ingested) -> Self {
        Self::new(ingested.name, ingested.content)
    }
}

impl Library {
    /// Stores nothing: pass the result to `save` or `update`.
    pub async fn ingest(&self, caller: &Caller, input: Input) -> Result<Ingested> {
        self.ingest_for(Asker::Account(caller), input).await
    }

    pub(super) async fn ingest_for(&self, asker: Asker<'_>, input: Input) -> Result<Ingested> {
        let (fetch_pictures, is_named) = (input.fetch_pictures, !input.name.trim().is_empty());
        let (bytes, request) = self.load(asker, input).await?;
        let mut ingested = match is_plainly_markdown(&bytes, &request) {
            true => tokio::task::spawn_blocking(move || as_typed(&bytes, request)).await?,
            false => self.converted(asker.lane(), bytes, request, is_named).await?,
        };
        if fetch_pictures {
            self.fetch_pictures(asker.account()?, &mut ingested.content).await?;
        }
        Ok(ingested)
    }

    async fn converted(
        &self,
        lane: &str,
        bytes: Vec<u8>,
        request: Request,
        is_named: bool,
    ) -> Result<Ingested> {
        let given_name = request.name.clone();
        let output = Output { images: Images::Files, ..Output::to(OutputFormat::Markdown) };
        let rendered = self.run(lane, bytes.clone(), request, output).await?;
        let (mut name, converted) = (rendered.name, rendered.converted);
        let (from, markdown) = (converted.from, converted.text().into_owned());
        if markdown.trim().is_empty() {
            let notes: String =
                converted.receipt.notes.iter().take(5).map(|note| format!("; {note}")).collect();
            return Err(Error::invalid(format!(
                "The file holds nothing that could be converted{notes}."
            )));
        }
        // The last part of a web page's address is seldom a good name.
        let is_unnamed = given_name.is_empty() || (!is_named && from == InputFormat::Html);
        if let Some(title) = converted.meta.title.filter(|_| is_unnamed) {
            name = format!("{title}.md");
        }
        let original_name = match InputFormat::from_file_name(&given_name) {
            Some(_) => given_name,
            None => format!("{}.{}", crate::title_of(&name), from.name()),
        };
        let original =
            (from != InputFormat::Markdown).then_some(Original { name: original_name, bytes });
        let content = Content {
            markdown,
            pictures: converted.assets,
            receipt: converted.receipt,
            original,
            kind: kind_of(from),
        };
        Ok(Ingested { name, from, content })
    }
}

/// Such text needs no worker, since nothing parses it.
fn is_plainly_markdown(bytes: &[u8], request: &Request) -> bool {
    request.address.is_none()
        && request.from.or(InputFormat::from_file_name(&request.name))
            == Some(InputFormat::Markdown)
        && !bytes.contains(&0)
        && str::from_utf8(bytes).is_ok()
        && detect(bytes, &request.name, request.from) == Ok(InputFormat::Markdown)
}

fn as_typed(bytes: &[u8], request: Request) -> Ingested {
    let pictures = request.assets.into_iter().map(|(path, asset)| (path, asset.bytes)).collect();
    let content = Content::from_markdown(
        String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}'),
        pictures,
    );
    Ingested { name: request.name, from: InputFormat::Markdown, content }
}
