//! Turns any input into what the library stores.

use tp_access::Writer;
use tp_convert::{Images, InputFormat, OutputFormat, Request, detect};

use super::{Asker, Input, Output, Source, kind_of};
use crate::{
    Content, Destination, Error, Intent, Library, NewDocument, Original, Result, ShareChange,
};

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

/// What is to become of an input.
#[derive(Clone, Debug)]
pub enum Plan<'a> {
    Save { folder: &'a Destination, share: Option<&'a ShareChange> },
    Update { id: &'a str },
}

impl Library {
    /// Stores nothing: pass the result to `save` or `update`, as `plan` says.
    pub async fn ingest(
        &self,
        writer: &Writer,
        input: Input,
        plan: Plan<'_>,
        intent: &Intent,
    ) -> Result<Ingested> {
        // The owner may have approved one fetch only, which a write that then stops must not spend.
        if writer.is_assistant() && matches!(input.source, Source::Address(_)) {
            match plan {
                Plan::Save { folder, share } => {
                    let (folder, share) = (folder.clone(), share.cloned());
                    self.rehearse_save(writer, &input.name, folder, share, intent).await?;
                }
                Plan::Update { id } => {
                    let mut rolled_back = self.begin(writer, intent).await?;
                    let document = rolled_back.document(id).await?.document;
                    rolled_back.guard_edit(&document).await?;
                }
            }
        }
        self.ingest_for(Asker::Account(writer), input).await
    }

    pub(crate) async fn ingest_for(&self, asker: Asker<'_>, input: Input) -> Result<Ingested> {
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
