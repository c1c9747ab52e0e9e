//! Blocks. Those that CommonMark knows get exactly the markup of its examples.

use std::slice;

use tp_tree::{Block, Boundary, Callout, Code, Inline, Item, List};

use super::Renderer;
use crate::script::Letters;
use crate::xml::{push_escaped, put};

const FOCUSABLE: &str = " tabindex=\"0\"";

impl<'a> Renderer<'a> {
    pub fn blocks(&mut self, blocks: &'a [Block]) {
        blocks.iter().for_each(|block| self.block(block));
    }

    /// Leaves paragraphs bare, as in a tight list, unless two would run together.
    pub(super) fn bare_blocks(&mut self, blocks: &'a [Block]) {
        let is_paragraph = |block: &Block| matches!(block, Block::Paragraph(_));
        let run_together = blocks.windows(2).any(|pair| pair.iter().all(is_paragraph));
        for block in blocks {
            match block {
                Block::Paragraph(line) if !run_together => self.inlines(line),
                _ => self.block(block),
            }
        }
    }

    /// Writes an element that holds one line of text. `start` is its start tag without the brackets.
    pub(super) fn line(&mut self, start: &str, line: &'a [Inline]) {
        let tag = start.split(' ').next().unwrap_or(start);
        self.out.extend(["<", start]);
        self.finish_element(tag, || Letters::in_line(line), |this| this.inlines(line));
    }

    pub(super) fn block(&mut self, block: &'a Block) {
        self.losses.reach(block);
        if !self.out.is_empty() && !self.out.ends_with('\n') {
            self.out.push('\n');
        }
        match block {
            Block::Paragraph(line) => self.line("p", line),
            Block::Heading { level, content } => {
                let tag = ["h1", "h2", "h3", "h4", "h5", "h6"][usize::from(*level).clamp(1, 6) - 1];
                self.out.extend(["<", tag]);
                self.id(block);
                self.finish_element(
                    tag,
                    || Letters::in_line(content),
                    |this| this.inlines(content),
                );
            }
            Block::List(list) => self.list(block, list),
            Block::Definitions(definitions) => self.container("dl", "", block, |this| {
                for definition in definitions {
                    this.line("dt", &definition.term);
                    this.out.push_str("<dd>");
                    this.bare_blocks(&definition.blocks);
                    this.out.push_str("</dd>\n");
                }
            }),
            Block::Quote(blocks) => {
                self.container("blockquote", "", block, |this| this.blocks(blocks));
            }
            Block::Callout(callout) => self.callout(block, callout),
            Block::Details(details) => {
                // Most reading devices cannot unfold anything.
                let open = if self.is_book() { " open=\"open\"" } else { "" };
                self.container("details", open, block, |this| {
                    if details.summary.is_empty() {
                        this.out.push_str("<summary>Details</summary>\n");
                    } else {
                        this.line("summary", &details.summary);
                    }
                    this.blocks(&details.blocks);
                });
            }
            Block::Code(code) => self.code(code),
            Block::Math(latex) => {
                self.out.push_str("<div class=\"equation\" tabindex=\"0\">");
                self.equation(latex, true);
                self.out.push_str("</div>\n");
            }
            Block::Table(table) => {
                self.container("table", self.if_hosted(FOCUSABLE), block, |this| this.table(table));
            }
            Block::Rule => self.out.push_str("<hr />\n"),
            Block::Boundary(boundary) => self.boundary(block, boundary),
        }
    }

    fn container(
        &mut self,
        tag: &str,
        attributes: &str,
        block: &Block,
        content: impl FnOnce(&mut Self),
    ) {
        self.out.extend(["<", tag, attributes]);
        let letters = || Letters::in_blocks(slice::from_ref(block));
        self.finish_element(tag, letters, |this| {
            this.out.push('\n');
            content(this);
        });
    }

    fn list(&mut self, block: &Block, list: &'a List) {
        // A list that counts "1)", "2)" is an ordered one, whose items show their own labels.
        let counted = || list.items.first()?.label.as_ref()?.strip_suffix(')')?.parse().ok();
        let (tag, attributes) = match list.start.or_else(counted) {
            None => ("ul", String::new()),
            Some(1) => ("ol", String::new()),
            Some(start) => ("ol", format!(" start=\"{start}\"")),
        };
        self.container(tag, &attributes, block, |this| {
            list.items.iter().for_each(|item| this.item(item, list.loose));
        });
    }

    fn item(&mut self, item: &'a Item, loose: bool) {
        self.out.push_str(if item.label.is_some() { "<li class=\"labelled\"" } else { "<li" });
        self.finish_element(
            "li",
            || Letters::in_blocks(&item.blocks),
            |this| {
                if let Some(label) = &item.label {
                    this.out.push_str("<span class=\"label\">");
                    this.text(label);
                    this.out.push_str("</span> <div>");
                }
                match item.blocks.split_first() {
                    Some((Block::Paragraph(line), rest)) if loose && item.checked.is_some() => {
                        this.out.push_str("\n<p>");
                        this.tick(item.checked);
                        this.inlines(line);
                        this.out.push_str("</p>\n");
                        this.blocks(rest);
                    }
                    _ => {
                        this.tick(item.checked);
                        if loose {
                            this.blocks(&item.blocks)
                        } else {
                            this.bare_blocks(&item.blocks)
                        }
                    }
                }
                if item.label.is_some() {
                    this.out.push_str("</div>");
                }
            },
        );
    }

    fn tick(&mut self, checked: Option<bool>) {
        self.out.push_str(match (checked, self.is_book()) {
            (None, _) => "",
            (Some(true), true) => "☑ ",
            (Some(false), true) => "☐ ",
            (Some(true), false) => {
                "<input aria-label=\"Done\" checked=\"\" disabled=\"\" type=\"checkbox\" /> "
            }
            (Some(false), false) => {
                "<input aria-label=\"Done\" disabled=\"\" type=\"checkbox\" /> "
            }
        });
    }

    fn callout(&mut self, block: &Block, callout: &'a Callout) {
        let name = callout.kind.title();
        let kind = name.to_lowercase().replace(' ', "-");
        let attributes = format!(" class=\"callout callout-{kind}\" role=\"note\"");
        self.container("div", &attributes, block, |this| {
            if callout.title.is_empty() {
                put!(this.out, "<p class=\"callout-title\">{name}</p>\n");
            } else {
                this.line("p class=\"callout-title\"", &callout.title);
            }
            this.blocks(&callout.blocks);
        });
    }

    fn code(&mut self, code: &Code) {
        // A book's stylesheet may not set a direction.
        let is_turned = self.is_book() && self.right_to_left;
        let direction = if is_turned { " dir=\"ltr\"" } else { "" };
        self.out.extend(["<pre", self.if_hosted(FOCUSABLE), direction, "><code"]);
        if !code.language.is_empty() {
            // A space would let the document choose a class of its own.
            let language = code.language.replace(char::is_whitespace, "-");
            self.attribute("class", &format!("language-{language}"));
        }
        self.out.push('>');
        let Self { out, highlighter, losses, .. } = self;
        highlighter.run(code, |kind, piece| {
            if let Some(kind) = kind {
                out.extend(["<span class=\"code-", kind.name(), "\">"]);
            }
            losses.control_characters(push_escaped(out, piece));
            if kind.is_some() {
                out.push_str("</span>");
            }
        });
        if !code.text.is_empty() {
            self.out.push('\n');
        }
        self.out.push_str("</code></pre>\n");
    }

    /// The stylesheet shows the label, which keeps it out of copied and searched text.
    fn boundary(&mut self, block: &Block, boundary: &Boundary) {
        self.out.push_str("<div class=\"boundary\"");
        self.id(block);
        self.attribute("data-label", &boundary.to_string());
        if let (Boundary::Page(number), true) = (boundary, self.is_book()) {
            put!(
                self.out,
                " epub:type=\"pagebreak\" role=\"doc-pagebreak\" aria-label=\"{number}\""
            );
        }
        self.out.push_str("></div>\n");
    }
}
