//! Everything below a folder, with its Markdown.

use std::collections::HashMap;

use tp_access::Caller;

use crate::statement::{OWN_DOCUMENTS, over_list, row, text_column};
use crate::{Document, Filter, Library, Page, Paging, Result, Scope, Sort};

const PAGE_DOCUMENTS: usize = 400;
const PAGE_BYTES: i64 = 3 << 20;

impl Library {
    /// Oldest first, in pages of a few megabytes.
    pub async fn texts_below(
        &self,
        caller: &Caller,
        folder_id: &str,
        cursor: Option<String>,
    ) -> Result<Page<(Document, String)>> {
        let filter = Filter { scope: Scope::Below(folder_id.into()), kind: None };
        let mut paging = Paging { limit: Some(PAGE_DOCUMENTS), cursor };
        let mut page = self.list(caller, &filter, Sort::Oldest, &paging).await?;
        let mut bytes = 0;
        let is_full = |document: &Document| {
            bytes += document.size;
            bytes > PAGE_BYTES
        };
        if let Some(last) = page.items.iter().position(is_full) {
            paging.limit = Some(last + 1);
            page = self.list(caller, &filter, Sort::Oldest, &paging).await?;
        }
        let text = format!(
            "SELECT d.id, t.markdown FROM documents d JOIN texts t ON t.document = d.seq WHERE {OWN_DOCUMENTS}"
        );
        let find =
            over_list(&text, row![caller.account_id()], page.items.iter().map(|one| &one.id));
        let mut texts = HashMap::<String, _>::new();
        for row in find.all(&self.store).await? {
            texts.insert(row.get("id")?, text_column(&row, "markdown")?);
        }
        let with_text =
            |document: Document| texts.remove(&document.id).map(|text| (document, text));
        Ok(Page { items: page.items.into_iter().filter_map(with_text).collect(), next: page.next })
    }
}
