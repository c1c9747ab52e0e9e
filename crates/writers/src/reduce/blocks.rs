//! Each block as itself where the format has it, and otherwise as the nearest simpler one.

use tp_tree::{Block, Boundary, Callout, Details, Image, Inline, Mark};

use super::inlines::is_remote;
use super::{Kind, Pictures, Reducer};

impl Reducer<'_> {
    pub(super) fn blocks(&mut self, blocks: &[Block], out: &mut Vec<Block>) {
        for (index, block) in blocks.iter().enumerate() {
            self.losses.reach(block);
            self.block(block, out);
            if let Block::Boundary(Boundary::Sheet(name)) = block
                && !matches!(blocks.get(index + 1), Some(Block::Heading { .. }))
            {
                let name = self.line(&[Inline::Text(name.clone())]);
                self.label(name, out);
            }
        }
    }

    fn block(&mut self, block: &Block, out: &mut Vec<Block>) {
        match block {
            Block::Paragraph(line) => match line.as_slice() {
                [Inline::Image(image)] if self.shows_alone(image) => out.push(block.clone()),
                _ => push_paragraph(self.line(line), out),
            },
            Block::Heading { level, content } => {
                let mut line = self.line(content);
                line.splice(0..0, self.anchor(block));
                self.heading(*level, line, out);
            }
            Block::List(list) => self.list(list, out),
            Block::Definitions(definitions) => {
                for definition in definitions {
                    let term = self.line(&definition.term);
                    self.label(term, out);
                    self.blocks(&definition.blocks, out);
                }
            }
            Block::Quote(blocks) if self.holds(Kind::Quote) => {
                out.push(Block::Quote(self.within(Kind::Quote, blocks)));
            }
            Block::Quote(blocks) => {
                self.losses.approximated("nested quotations, shown as plain paragraphs");
                self.blocks(blocks, out);
            }
            Block::Callout(callout) => self.callout(callout, out),
            Block::Details(details) => self.details(details, out),
            Block::Code(code) => {
                if code.language == "mermaid" {
                    self.losses.approximated("diagrams, shown as code");
                }
                self.code(&code.language, &code.text, out);
            }
            Block::Math(latex) => {
                self.losses.equation();
                self.code("latex", latex, out);
            }
            Block::Table(table) => self.table(table, out),
            Block::Rule => self.rule(out),
            Block::Boundary(_) => {
                self.losses.boundary();
                push_paragraph(self.anchor(block).into_iter().collect(), out);
            }
        }
    }

    fn shows_alone(&self, image: &Image) -> bool {
        self.can.pictures == Pictures::RemoteAlone
            && self.holds(Kind::Code)
            && is_remote(&image.target)
    }

    pub(super) fn heading(&mut self, level: u8, content: Vec<Inline>, out: &mut Vec<Block>) {
        if !self.holds(Kind::Heading) {
            self.losses.approximated("headings, shown as bold lines");
            self.label(content, out);
        } else if !content.is_empty() {
            out.push(Block::Heading { level: level.clamp(1, 6), content });
        }
    }

    /// A bold line that stands for a title.
    pub(super) fn label(&self, line: Vec<Inline>, out: &mut Vec<Block>) {
        if line.is_empty() || !self.can.marks.contains(&Mark::Strong) {
            return push_paragraph(line, out);
        }
        let without_bold = line.into_iter().flat_map(|inline| match inline {
            Inline::Styled(Mark::Strong, content) => content,
            other => vec![other],
        });
        out.push(Block::Paragraph(vec![Inline::Styled(Mark::Strong, without_bold.collect())]));
    }

    pub(super) fn rule(&self, out: &mut Vec<Block>) {
        out.push(if self.holds(Kind::Rule) { Block::Rule } else { Block::paragraph("———") });
    }

    fn callout(&mut self, callout: &Callout, out: &mut Vec<Block>) {
        let mut title = self.line(&callout.title);
        if title.is_empty() {
            title.push(Inline::text(callout.kind.title()));
        }
        if self.holds(Kind::Callout) {
            let blocks = self.within(Kind::Callout, &callout.blocks);
            out.push(Block::Callout(Box::new(Callout { kind: callout.kind, title, blocks })));
        } else if self.holds(Kind::Quote) {
            let mut blocks = Vec::new();
            self.label(title, &mut blocks);
            blocks.append(&mut self.within(Kind::Quote, &callout.blocks));
            self.losses.approximated("callouts, shown as quotations");
            out.push(Block::Quote(blocks));
        } else {
            self.losses.approximated("nested callouts, shown as plain paragraphs");
            self.label(title, out);
            self.blocks(&callout.blocks, out);
        }
    }

    fn details(&mut self, details: &Details, out: &mut Vec<Block>) {
        let summary = self.line(&details.summary);
        if self.holds(Kind::Details) {
            let blocks = self.within(Kind::Details, &details.blocks);
            out.push(Block::Details(Box::new(Details { summary, blocks })));
        } else {
            self.losses.folded_section();
            self.label(summary, out);
            self.blocks(&details.blocks, out);
        }
    }

    fn code(&mut self, language: &str, text: &str, out: &mut Vec<Block>) {
        let lines: Vec<_> = text.split('\n').map(|line| self.printable(line)).collect();
        if self.holds(Kind::Code) {
            let is_name = |c: char| c.is_ascii_alphanumeric() || "+#-_.".contains(c);
            let language = language.split(|c| !is_name(c)).next().unwrap_or_default();
            return out.push(Block::code(language.to_ascii_lowercase(), lines.join("\n")));
        }
        self.losses.approximated("nested code blocks, shown as lines of code");
        let lines = lines.into_iter().filter(|line| !line.trim().is_empty());
        let spans = lines.flat_map(|line| [Inline::LineBreak, Inline::Code(line.into())]);
        push_paragraph(spans.skip(1).collect(), out);
    }
}

pub(super) fn push_paragraph(line: Vec<Inline>, out: &mut Vec<Block>) {
    if !line.is_empty() {
        out.push(Block::Paragraph(line));
    }
}
