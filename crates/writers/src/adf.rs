//! Writes the Atlassian Document Format, the JSON that Jira Cloud and Confluence Cloud take.

use tp_tree::{
    Align, Block, CalloutKind, Document, Image, Inline, List, Mark, Marks, Receipt, Slot, Table,
    plain_text,
};

use crate::reduce::{
    Abilities, Kind, Numbering, Pictures, is_only_words, is_task_list, joined, reduce,
};
use crate::xml::put;

const ABILITIES: Abilities = Abilities {
    holds,
    marks: &Mark::ALL,
    links: true,
    anchors: false,
    pictures: Pictures::RemoteAlone,
    numbering: Numbering::FromAny,
    merged_cells: true,
};

/// The content rules of Atlassian's schema. One node out of place gets the whole document refused.
fn holds(inside: &[Kind], kind: Kind) -> bool {
    use Kind::{Callout, Code, Details, Heading, List, Quote, Rule, Table, Tasks};
    match inside {
        [] | [Details] => true,
        [.., Tasks] => kind == Tasks,
        [.., List] => matches!(kind, List | Tasks | Code),
        [.., Quote] => matches!(kind, List | Code),
        [.., Callout] => matches!(kind, Heading | List | Tasks | Code | Rule),
        [.., Table] => kind != Table,
        _ => !matches!(kind, Table | Details),
    }
}

pub fn write(document: &Document, receipt: &mut Receipt) -> String {
    let mut writer =
        Writer { out: r#"{"version":1,"type":"doc","content":["#.into(), ..Writer::default() };
    writer.blocks(&reduce(document, &ABILITIES, receipt));
    writer.out + "]}\n"
}

/// Writes the JSON as it goes, since a tree of values takes a kilobyte for each cell of a sheet.
#[derive(Default)]
struct Writer {
    out: String,
    ids: u64,
    depth: usize,
}

impl Writer {
    /// Begins a node and leaves it open. `attributes` are the members of `attrs`, as JSON.
    fn open(&mut self, kind: &str, attributes: &str) {
        if !self.out.ends_with('[') {
            self.out.push(',');
        }
        self.out.extend([r#"{"type":""#, kind, "\""]);
        if !attributes.is_empty() {
            self.out.extend([r#","attrs":{"#, attributes, "}"]);
        }
    }

    fn leaf(&mut self, kind: &str, attributes: &str) {
        self.open(kind, attributes);
        self.out.push('}');
    }

    fn node(&mut self, kind: &str, attributes: &str, content: impl FnOnce(&mut Self)) {
        self.open(kind, attributes);
        self.content(content);
    }

    fn content(&mut self, content: impl FnOnce(&mut Self)) {
        self.out.push_str(r#","content":["#);
        self.depth += 1;
        content(self);
        self.depth -= 1;
        self.out.push_str("]}");
    }

    /// A node that must hold at least one block.
    fn container(&mut self, kind: &str, attributes: &str, blocks: &[Block]) {
        self.node(kind, attributes, |this| match blocks {
            [] => this.paragraph(&[]),
            _ => this.blocks(blocks),
        });
    }

    fn blocks(&mut self, blocks: &[Block]) {
        for block in blocks {
            match block {
                Block::Paragraph(line) => match line.as_slice() {
                    [Inline::Image(image)] => self.picture(image),
                    _ => self.paragraph(line),
                },
                Block::Heading { level, content } => {
                    self.node("heading", &format!(r#""level":{level}"#), |this| this.line(content));
                }
                Block::List(list) if is_task_list(list) => self.tasks(list),
                Block::List(list) => self.list(list),
                Block::Quote(blocks) => self.container("blockquote", "", blocks),
                Block::Callout(callout) => {
                    let attributes = format!(r#""panelType":"{}""#, panel(callout.kind));
                    self.node("panel", &attributes, |this| {
                        this.paragraph(&[Inline::Styled(Mark::Strong, callout.title.clone())]);
                        this.blocks(&callout.blocks);
                    });
                }
                Block::Details(details) => {
                    let kind = if self.depth == 0 { "expand" } else { "nestedExpand" };
                    let title = member("title", &plain_text(&details.summary));
                    if is_only_words(&details.summary) {
                        self.container(kind, &title, &details.blocks);
                    } else {
                        // A title is plain text, so one that is more is repeated in full.
                        self.node(kind, &title, |this| {
                            this.paragraph(&details.summary);
                            this.blocks(&details.blocks);
                        });
                    }
                }
                Block::Code(code) => {
                    let language =
                        (!code.language.is_empty()).then(|| member("language", &code.language));
                    self.node("codeBlock", &language.unwrap_or_default(), |this| {
                        this.text(&code.text, Style::default());
                    });
                }
                Block::Table(table) => self.table(table),
                Block::Rule => self.leaf("rule", ""),
                Block::Definitions(_) | Block::Math(_) | Block::Boundary(_) => {}
            }
        }
    }

    fn paragraph(&mut self, line: &[Inline]) {
        self.node("paragraph", "", |this| this.line(line));
    }

    fn picture(&mut self, image: &Image) {
        let (url, alt) = (member("url", &image.target), member("alt", &image.alt));
        self.node("mediaSingle", r#""layout":"center""#, |this| {
            this.leaf("media", &format!(r#""type":"external",{url},{alt}"#));
        });
    }

    fn list(&mut self, list: &List) {
        let (kind, attributes) = match list.start {
            Some(start) => ("orderedList", format!(r#""order":{start}"#)),
            None => ("bulletList", String::new()),
        };
        self.node(kind, &attributes, |this| {
            list.items.iter().for_each(|item| this.container("listItem", "", &item.blocks));
        });
    }

    fn local_id(&mut self) -> String {
        self.ids += 1;
        format!(r#""localId":"task-{}""#, self.ids)
    }

    /// A task is one line, and the tasks below it follow as a list beside it.
    fn tasks(&mut self, list: &List) {
        let id = self.local_id();
        self.node("taskList", &id, |this| {
            for item in &list.items {
                let state = if item.checked == Some(true) { "DONE" } else { "TODO" };
                let attributes = format!(r#"{},"state":"{state}""#, this.local_id());
                let line = joined(&item.blocks, &Inline::LineBreak);
                this.node("taskItem", &attributes, |this| this.line(&line));
                for block in &item.blocks {
                    if let Block::List(below) = block {
                        this.tasks(below);
                    }
                }
            }
        });
    }

    fn table(&mut self, table: &Table) {
        self.node("table", "", |this| {
            for (index, row) in table.grid().enumerate() {
                let kind = if index < table.header_rows { "tableHeader" } else { "tableCell" };
                this.node("tableRow", "", |this| {
                    for (column, slot) in row.iter().enumerate() {
                        let Slot::Start(cell) = slot else { continue };
                        let spans = match (cell.colspan, cell.rowspan) {
                            (1, 1) => String::new(),
                            (columns, rows) => format!(r#""colspan":{columns},"rowspan":{rows}"#),
                        };
                        this.cell(kind, &spans, &cell.blocks(), table.alignment(column));
                    }
                });
            }
        });
    }

    fn cell(&mut self, kind: &str, spans: &str, blocks: &[Block], align: Align) {
        let (line, align) = match (blocks, align) {
            ([Block::Paragraph(line)], _) if matches!(line[..], [Inline::Image(_)]) => {
                return self.container(kind, spans, blocks);
            }
            ([Block::Paragraph(line)], Align::Center) => (line, "center"),
            ([Block::Paragraph(line)], Align::Right) => (line, "end"),
            _ => return self.container(kind, spans, blocks),
        };
        self.node(kind, spans, |this| {
            this.open("paragraph", "");
            put!(this.out, r#","marks":[{{"type":"alignment","attrs":{{"align":"{align}"}}}}]"#);
            this.content(|this| this.line(line));
        });
    }

    fn line(&mut self, line: &[Inline]) {
        self.inlines(line, Style::default());
    }

    fn inlines(&mut self, line: &[Inline], style: Style<'_>) {
        for inline in line {
            match inline {
                Inline::Text(text) => self.text(text, style),
                // The schema lets code have no mark but a link.
                Inline::Code(code) => {
                    self.text(code, Style { is_code: true, marks: Marks::NONE, ..style });
                }
                Inline::Styled(mark, content) => {
                    self.inlines(content, Style { marks: style.marks.with(*mark), ..style });
                }
                Inline::Link(link) => {
                    self.inlines(&link.content, Style { href: Some(&link.target), ..style });
                }
                Inline::LineBreak => self.leaf("hardBreak", ""),
                _ => {}
            }
        }
    }

    fn text(&mut self, text: &str, mut style: Style<'_>) {
        if text.is_empty() {
            return;
        }
        self.open("text", "");
        self.out.extend([",", &member("text", text)]);
        if style != Style::default() {
            self.out.push_str(r#","marks":["#);
            if style.marks.has(Mark::Superscript) {
                style.marks.set(Mark::Subscript, false);
            }
            style.marks.iter().map(mark).for_each(|(kind, attributes)| self.leaf(kind, attributes));
            if style.is_code {
                self.leaf("code", "");
            }
            if let Some(href) = style.href {
                self.leaf("link", &member("href", href));
            }
            self.out.push(']');
        }
        self.out.push('}');
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Style<'a> {
    marks: Marks,
    is_code: bool,
    href: Option<&'a str>,
}

fn member(name: &str, value: &str) -> String {
    format!("\"{name}\":{}", serde_json::Value::from(value))
}

fn mark(mark: Mark) -> (&'static str, &'static str) {
    match mark {
        Mark::Inserted | Mark::Underline => ("underline", ""),
        Mark::Strike => ("strike", ""),
        Mark::Highlight => ("backgroundColor", r##""color":"#fff0b3""##),
        Mark::Emphasis => ("em", ""),
        Mark::Strong => ("strong", ""),
        Mark::Superscript => ("subsup", r#""type":"sup""#),
        Mark::Subscript => ("subsup", r#""type":"sub""#),
    }
}

fn panel(kind: CalloutKind) -> &'static str {
    match kind {
        CalloutKind::Note | CalloutKind::SpeakerNotes => "info",
        CalloutKind::Tip => "success",
        CalloutKind::Important => "note",
        CalloutKind::Warning => "warning",
        CalloutKind::Caution => "error",
    }
}
