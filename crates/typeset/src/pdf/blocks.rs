//! Paragraphs, headings, lists, panels and code.

use std::slice;

use tp_tree::{Block, Callout, Code, Inline, Item, List};
use tp_writers::script::Letters;
use tp_writers::{palette, put};

use super::source::{Frame, Source, quoted};

/// typst refuses deep nesting, and the page has no room for it.
pub const MAX_DEPTH: usize = 12;
/// typst lays a paragraph out whole, so long code is cut into several.
const LINES_PER_PARAGRAPH: usize = 40;
const HEADING_SIZES: [f32; 3] = [22.0, 16.5, 13.5];

impl Source<'_> {
    pub fn blocks(&mut self, blocks: &[Block]) {
        self.bare_blocks(blocks);
        self.out.push_str("\n\n");
    }

    /// Leaves a single paragraph without its end, so that it can continue a line.
    pub fn bare_blocks(&mut self, blocks: &[Block]) {
        self.joined_blocks(blocks, false);
    }

    fn joined_blocks(&mut self, blocks: &[Block], tight: bool) {
        for (index, block) in blocks.iter().enumerate() {
            if index > 0 {
                self.out.push_str(if tight && matches!(block, Block::List(_)) {
                    "\n"
                } else {
                    "\n\n"
                });
            }
            let letters =
                self.has_right_to_left.then(|| Letters::in_blocks(slice::from_ref(block)));
            // Beside a marker, a turned paragraph would move to the far side.
            self.directed(letters.filter(|_| !tight && !self.frame.in_footnote), |source| {
                source.block(block)
            });
        }
    }

    pub fn directed(&mut self, letters: Option<Letters>, content: impl FnOnce(&mut Self)) {
        match letters.and_then(Letters::run_right_to_left) {
            Some(right_to_left) if right_to_left != self.frame.right_to_left => {
                put!(self.out, "#text(dir:{})[\n\n", if right_to_left { "rtl" } else { "ltr" });
                self.frame.right_to_left = right_to_left;
                content(self);
                self.frame.right_to_left = !right_to_left;
                self.out.push_str("\n\n]");
            }
            _ => content(self),
        }
    }

    fn block(&mut self, block: &Block) {
        if !self.frame.in_footnote {
            self.losses.reach(block);
        }
        self.unbroken = 0.0;
        let side = if self.frame.right_to_left { "\"right\"" } else { "\"left\"" };
        match block {
            Block::Paragraph(line) => self.paragraph(line),
            Block::Heading { level, content } => self.heading(block, *level, content),
            Block::Code(code) => self.listing(code),
            Block::Math(latex) => self.equation(latex, true),
            Block::Rule => self.out.push_str("#divider"),
            Block::Boundary(_) => {
                self.losses.boundary();
                self.label(self.outline.place_of(block));
            }
            _ if self.frame.depth >= MAX_DEPTH => self.flattened(block),
            Block::List(list) => self.list(list),
            Block::Table(table) => self.table(table),
            Block::Quote(blocks) => self.container(&format!("quotation({side})"), blocks),
            Block::Callout(callout) => self.callout(side, callout),
            Block::Details(details) => {
                self.losses.folded_section();
                self.section(&details.summary, &details.blocks);
            }
            Block::Definitions(list) => {
                list.iter().for_each(|entry| self.section(&entry.term, &entry.blocks))
            }
        }
    }

    fn container(&mut self, call: &str, blocks: &[Block]) {
        self.out.extend(["#", call]);
        self.within(self.narrowed(2.8), |source| source.bare_blocks(blocks));
    }

    fn section(&mut self, title: &[Inline], blocks: &[Block]) {
        self.call("lead-in", |source| source.inlines(title));
        self.container("indented", blocks);
    }

    fn callout(&mut self, side: &str, callout: &Callout) {
        let (bar, ground) = palette::callout(callout.kind);
        put!(self.out, "#callout({side},rgb(\"{bar}\"),rgb(\"{ground}\"))");
        self.within(self.narrowed(2.0), |source| match callout.title.as_slice() {
            [] => source.text(callout.kind.title()),
            title => source.inlines(title),
        });
        self.within(self.narrowed(2.0), |source| source.bare_blocks(&callout.blocks));
    }

    fn heading(&mut self, block: &Block, level: u8, content: &[Inline]) {
        let is_nested = self.frame.depth > 0;
        put!(self.out, "#heading(level:{},bookmarked:{})", level.max(1), !is_nested);
        let font_size =
            HEADING_SIZES.get(usize::from(level).wrapping_sub(1)).copied().unwrap_or(12.0);
        self.within(Frame { font_size, ..self.frame }, |source| source.inlines(content));
        if let Some(place) =
            self.outline.place_of(block).filter(|place| self.labelled_places.insert(*place))
        {
            put!(self.out, "<p{place}>");
        }
    }

    fn list(&mut self, list: &List) {
        let is_marked =
            list.items.iter().any(|item| item.label.is_some() || item.checked.is_some());
        match (is_marked, list.start) {
            (true, _) => {
                put!(self.out, "#marked({},", if list.loose { "1.15em" } else { "0.66em" })
            }
            (false, Some(start)) => put!(self.out, "#enum(tight:{},start:{start},", !list.loose),
            (false, None) => put!(self.out, "#list(tight:{},", !list.loose),
        }
        let longest_label =
            list.items.iter().filter_map(|item| Some(item.label.as_ref()?.chars().count())).max();
        let frame = self.narrowed(2.0 + longest_label.unwrap_or(0).min(30) as f32 * 0.5);
        for (index, item) in list.items.iter().enumerate() {
            if is_marked {
                self.marker(item, list.start.map(|start| u64::from(start) + index as u64));
            }
            self.within(frame, |source| source.joined_blocks(&item.blocks, !list.loose));
            self.out.push(',');
        }
        self.out.push(')');
    }

    fn marker(&mut self, item: &Item, number: Option<u64>) {
        let counted = item
            .label
            .as_ref()
            .map(|label| label.to_string())
            .or(number.map(|number| format!("{number}.")));
        let text = counted.unwrap_or_else(|| if item.checked.is_some() { "" } else { "•" }.into());
        self.cover(&text);
        self.out.push_str(&quoted(&text));
        if let Some(done) = item.checked {
            put!(self.out, "{}+task({done})", if text.is_empty() { "" } else { "+\" \"" });
        }
        self.out.push(',');
    }

    pub fn listing(&mut self, code: &Code) {
        let mut highlighter = std::mem::take(&mut self.highlighter);
        let code = Code { language: code.language.clone(), text: code.text.replace('\t', "    ") };
        self.out.push_str("#listing");
        self.within(self.narrowed(1.6), |source| {
            let (mut lines, mut is_blank) = (0, true);
            highlighter.run(&code, |kind, piece| {
                if piece == "\n" {
                    lines += 1;
                    let ends_paragraph = lines >= LINES_PER_PARAGRAPH && !is_blank;
                    source.out.push_str(if ends_paragraph { "\n\n" } else { "#\"\\n\"" });
                    lines = if ends_paragraph { 0 } else { lines };
                    (source.unbroken, is_blank) = (0.0, true);
                    return;
                }
                is_blank = false;
                match kind {
                    Some(kind) => source
                        .call(&format!("text(rgb(\"{}\"))", palette::token(kind)), |source| {
                            source.code_text(piece)
                        }),
                    None => source.code_text(piece),
                }
            });
        });
        self.highlighter = highlighter;
    }

    /// The words of all that lies deeper, one line below the other.
    fn flattened(&mut self, block: &Block) {
        self.losses.approximated(&format!("nesting deeper than {MAX_DEPTH} levels, shown flat"));
        tp_tree::walk_blocks(slice::from_ref(block), &mut |inner| {
            match inner {
                Block::Code(_) | Block::Math(_) => self.block(inner),
                Block::Table(table) => {
                    for cell in table.rows.iter().flatten() {
                        if let tp_tree::CellContent::Text(text) = &cell.content {
                            self.text(&format!("{text} "));
                        }
                    }
                }
                _ => {}
            }
            inner.for_each_line(&mut |line| self.inlines(line));
            self.out.push_str("\n\n");
        });
    }
}
