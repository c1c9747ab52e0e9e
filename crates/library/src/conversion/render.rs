//! Writes a stored document in any format.

use std::collections::BTreeMap;

use tp_access::Caller;
use tp_convert::{Images, InputFormat, Request};

use super::{Output, Rendered};
use crate::documents::{attachment_links, current_pictures, links_in};
use crate::{Content, Library, Result};

impl Library {
    /// With a `picture_base`, the result names its pictures by address and none is loaded.
    pub async fn render(&self, caller: &Caller, id: &str, output: Output) -> Result<Rendered> {
        let full = self.read(caller, id).await?;
        let mut content = Content::text(full.markdown);
        if output.write.picture_base.is_none() && output.images != Images::Omit {
            content.pictures = current_pictures(&self.store, caller.account_id(), id).await?;
        }
        // A file travels, so its links to other documents need the server's address.
        let absolute = |link: String| (link.clone(), Some(format!("{}{link}", caller.origin())));
        let mut links: BTreeMap<_, _> =
            links_in(&content.markdown).into_keys().map(absolute).collect();
        if output.write.picture_base.is_none() && output.images != Images::Files {
            let base = format!("{}/api/v1{}", caller.origin(), crate::document_link(id));
            links.extend(attachment_links(&content.markdown, &base));
        }
        let output = self.with_template(caller, output).await?;
        self.write_content(caller.account_id(), &full.document.name, content, links, output).await
    }

    pub(crate) async fn write_content(
        &self,
        lane: &str,
        name: &str,
        content: Content,
        links: BTreeMap<String, Option<String>>,
        output: Output,
    ) -> Result<Rendered> {
        let name = format!("{}.md", crate::title_of(name));
        let request = Request {
            name,
            from: Some(InputFormat::Markdown),
            assets: content.pictures,
            links,
            ..Request::default()
        };
        // Stored text is Markdown whatever it starts with, and the comment keeps it from being taken for another format.
        let markdown =
            match tp_convert::detect(content.markdown.as_bytes(), &request.name, request.from) {
                Ok(InputFormat::Markdown) => content.markdown,
                _ => format!("<!-- -->\n\n{}", content.markdown.replace('\0', "\u{fffd}")),
            };
        self.run(lane, markdown.into_bytes(), request, output).await
    }
}
