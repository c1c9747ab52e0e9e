//! Writes Confluence's storage format: the XHTML body of a page, with its macros.

use tp_tree::{
    Align, Block, CalloutKind, Code, Document, Image, Inline, Link, List, Mark, NoteKind, Receipt,
    Slot, Table, plain_text,
};

use crate::reduce::{Abilities, Numbering, Pictures, is_only_words, is_task_list, reduce};
use crate::xml::{Escaped, push_escaped, put};

const ABILITIES: Abilities = Abilities {
    holds: |_, _| true,
    marks: &Mark::ALL,
    links: true,
    anchors: true,
    pictures: Pictures::RemoteOrAttached,
    numbering: Numbering::FromAny,
    merged_cells: true,
};

/// How the text begins that an import leaves in place of a macro that Markdown has nothing for.
pub const MACRO_PLACEHOLDER: &str = "[Confluence macro: ";

pub fn write(document: &Document, receipt: &mut Receipt) -> String {
    let mut writer = Writer::default();
    writer.blocks(&reduce(document, &ABILITIES, receipt));
    let what = "macros of the page this came from, now only names: replacing that page erases them";
    let placeholders = writer.out.matches(MACRO_PLACEHOLDER).count();
    receipt.count(NoteKind::Approximated, what, "", placeholders as u64);
    writer.out
}

#[derive(Default)]
struct Writer {
    out: String,
    tasks: u64,
}

impl Writer {
    fn blocks(&mut self, blocks: &[Block]) {
        for block in blocks {
            match block {
                Block::Paragraph(line) => self.element("p", line),
                Block::Heading { level, content } => self.element(&format!("h{level}"), content),
                Block::List(list) if is_task_list(list) => self.tasks(list),
                Block::List(list) => self.list(list),
                Block::Quote(blocks) => {
                    self.out.push_str("<blockquote>");
                    self.blocks(blocks);
                    self.out.push_str("</blockquote>");
                }
                Block::Callout(callout) => {
                    self.titled_macro(panel(callout.kind), &callout.title, &callout.blocks);
                }
                Block::Details(details) => {
                    self.titled_macro("expand", &details.summary, &details.blocks);
                }
                Block::Code(code) => self.code(code),
                Block::Table(table) => self.table(table),
                Block::Rule => self.out.push_str("<hr />"),
                Block::Definitions(_) | Block::Math(_) | Block::Boundary(_) => {}
            }
            self.out.push('\n');
        }
    }

    /// Leaves a first paragraph bare, as Confluence's own editor does in items.
    fn item_body(&mut self, blocks: &[Block]) {
        match blocks {
            [Block::Paragraph(line), rest @ ..] if rest.iter().all(is_list) => {
                self.inlines(line);
                self.blocks(rest);
            }
            _ => self.blocks(blocks),
        }
    }

    fn list(&mut self, list: &List) {
        match list.start {
            None => self.out.push_str("<ul>"),
            Some(1) => self.out.push_str("<ol>"),
            Some(start) => put!(self.out, "<ol start=\"{start}\">"),
        }
        for item in &list.items {
            self.out.push_str("<li>");
            self.item_body(&item.blocks);
            self.out.push_str("</li>");
        }
        self.out.push_str(if list.start.is_some() { "</ol>" } else { "</ul>" });
    }

    fn tasks(&mut self, list: &List) {
        self.out.push_str("<ac:task-list>");
        for item in &list.items {
            self.tasks += 1;
            let status = if item.checked == Some(true) { "complete" } else { "incomplete" };
            put!(self.out, "<ac:task><ac:task-id>{}</ac:task-id>", self.tasks);
            put!(self.out, "<ac:task-status>{status}</ac:task-status><ac:task-body>");
            self.item_body(&item.blocks);
            self.out.push_str("</ac:task-body></ac:task>");
        }
        self.out.push_str("</ac:task-list>");
    }

    fn open_macro(&mut self, name: &str, parameter: &str, value: &str) {
        put!(self.out, "<ac:structured-macro ac:name=\"{name}\">");
        if !value.is_empty() {
            let value = Escaped(value);
            put!(self.out, "<ac:parameter ac:name=\"{parameter}\">{value}</ac:parameter>");
        }
    }

    fn titled_macro(&mut self, name: &str, title: &[Inline], blocks: &[Block]) {
        self.open_macro(name, "title", &plain_text(title));
        self.out.push_str("<ac:rich-text-body>");
        // A title is plain text, so one that is more is repeated in full.
        if !is_only_words(title) {
            self.element("p", title);
        }
        self.blocks(blocks);
        self.out.push_str("</ac:rich-text-body></ac:structured-macro>");
    }

    fn code(&mut self, code: &Code) {
        self.open_macro("code", "language", &code.language);
        let text = code.text.replace("]]>", "]]]]><![CDATA[>");
        put!(self.out, "<ac:plain-text-body><![CDATA[{text}]]></ac:plain-text-body>");
        self.out.push_str("</ac:structured-macro>");
    }

    fn table(&mut self, table: &Table) {
        self.out.push_str("<table><tbody>\n");
        for (index, row) in table.grid().enumerate() {
            let tag = if index < table.header_rows { "th" } else { "td" };
            self.out.push_str("<tr>");
            for (column, slot) in row.iter().enumerate() {
                let Slot::Start(cell) = slot else { continue };
                self.out.extend(["<", tag]);
                for (name, span) in [("colspan", cell.colspan), ("rowspan", cell.rowspan)] {
                    if span > 1 {
                        put!(self.out, " {name}=\"{span}\"");
                    }
                }
                self.out.push_str(match table.alignment(column) {
                    Align::Center => " style=\"text-align: center;\">",
                    Align::Right => " style=\"text-align: right;\">",
                    Align::Left | Align::Default => ">",
                });
                self.item_body(&cell.blocks());
                self.out.extend(["</", tag, ">"]);
            }
            self.out.push_str("</tr>\n");
        }
        self.out.push_str("</tbody></table>");
    }

    fn element(&mut self, start: &str, line: &[Inline]) {
        self.out.extend(["<", start, ">"]);
        self.inlines(line);
        self.out.extend(["</", start.split(' ').next().unwrap_or(start), ">"]);
    }

    fn inlines(&mut self, line: &[Inline]) {
        for inline in line {
            match inline {
                Inline::Text(text) => _ = push_escaped(&mut self.out, text),
                Inline::Code(code) => put!(self.out, "<code>{}</code>", Escaped(code)),
                Inline::Styled(mark, content) => self.element(start_tag(*mark), content),
                Inline::Link(link) => self.link(link),
                Inline::Image(image) => self.image(image),
                Inline::Anchor(name) => {
                    self.open_macro("anchor", "", name);
                    self.out.push_str("</ac:structured-macro>");
                }
                Inline::LineBreak => self.out.push_str("<br />"),
                Inline::Math(_) | Inline::FootnoteRef(_) | Inline::SoftBreak => {}
            }
        }
    }

    fn link(&mut self, link: &Link) {
        if let Some(anchor) = link.target.strip_prefix('#') {
            put!(self.out, "<ac:link ac:anchor=\"{}\">", Escaped(anchor));
            self.element("ac:link-body", &link.content);
            self.out.push_str("</ac:link>");
        } else {
            self.element(&format!("a href=\"{}\"", Escaped(&link.target)), &link.content);
        }
    }

    fn image(&mut self, image: &Image) {
        self.out.push_str("<ac:image");
        if !image.alt.is_empty() {
            put!(self.out, " ac:alt=\"{}\"", Escaped(&image.alt));
        }
        if let Some(width) = image.width {
            put!(self.out, " ac:width=\"{width}\"");
        }
        let is_address = image.target.contains('/');
        let source = if is_address { "ri:url ri:value" } else { "ri:attachment ri:filename" };
        put!(self.out, "><{source}=\"{}\" /></ac:image>", Escaped(&image.target));
    }
}

fn is_list(block: &Block) -> bool {
    matches!(block, Block::List(_))
}

/// By colour: Confluence's `note` is yellow and its `warning` red.
fn panel(kind: CalloutKind) -> &'static str {
    match kind {
        CalloutKind::Note | CalloutKind::Important | CalloutKind::SpeakerNotes => "info",
        CalloutKind::Tip => "tip",
        CalloutKind::Warning => "note",
        CalloutKind::Caution => "warning",
    }
}

fn start_tag(mark: Mark) -> &'static str {
    match mark {
        Mark::Inserted | Mark::Underline => "u",
        Mark::Strike => "span style=\"text-decoration: line-through;\"",
        Mark::Highlight => "span style=\"background-color: rgb(255,240,179);\"",
        Mark::Emphasis => "em",
        Mark::Strong => "strong",
        Mark::Superscript => "sup",
        Mark::Subscript => "sub",
    }
}
