//! What surrounds the body: settings, title, contents and the notes that no page refers to.

use tp_tree::{Block, Paper};
use tp_writers::palette::{BLUE, FILL, GREEN, INK, LINE, QUIET};
use tp_writers::{meta, put};

use super::source::{Frame, MARGIN, Source, quoted};
use crate::fonts::{BODY_FAMILY, CODE_FAMILY};

impl Source<'_> {
    pub fn document(&mut self, contents: bool) {
        let document = self.document;
        let (title, body) =
            document.blocks.split_at(self.outline.opens_with_title(document).into());
        self.title(title);
        if contents {
            self.contents();
        }
        self.blocks(body);
        self.remaining_footnotes();
        (0..self.outline.places.len()).for_each(|place| self.label(Some(place)));
    }

    /// Known only once the body is written, since the text decides the fonts.
    pub fn preamble(&self) -> String {
        let meta = &self.document.meta;
        let borrowed: String =
            self.fonts.borrowed_families().into_iter().map(|name| quoted(name) + ",").collect();
        let paper = match self.paper {
            Paper::A4 => "a4",
            Paper::Letter => "us-letter",
        };
        // Chinese and Japanese draw the same characters differently.
        let guess = if self.fonts.has_seen('\u{3041}'..='\u{30fa}') { "ja" } else { "en" };
        let language = meta::language(meta).unwrap_or_else(|| guess.into());
        let language = language.split('-').next().unwrap_or(guess).to_ascii_lowercase();
        // typst's line breaking for those two cannot find the words of Thai and its neighbours.
        let has_thai = self.fonts.has_seen('\u{e00}'..='\u{109f}')
            || self.fonts.has_seen('\u{1780}'..='\u{17ff}');
        let is_unbreakable = has_thai && matches!(&*language, "ja" | "zh");
        let language = quoted(if is_unbreakable { "und" } else { &language });
        let direction = if self.frame.right_to_left { "rtl" } else { "ltr" };

        let mut out = String::new();
        put!(
            out,
            "#set page(paper:\"{paper}\",margin:{MARGIN}pt,footer:context align(center,text(9pt,luma(110),str(here().page()))))\n"
        );
        put!(
            out,
            "#set text(font:(\"{BODY_FAMILY}\",{borrowed}),lang:{language},dir:{direction})\n"
        );
        put!(
            out,
            "#show math.equation:set text(font:(\"New Computer Modern Math\",\"{BODY_FAMILY}\",{borrowed}),dir:ltr)\n"
        );
        let colours = [
            ("ink", INK),
            ("quiet", QUIET),
            ("faint", LINE),
            ("tint", FILL),
            ("blue", BLUE),
            ("green", GREEN),
        ];
        colours.iter().for_each(|(name, hex)| put!(out, "#let {name}=rgb(\"{hex}\")\n"));
        put!(out, "#let code-fonts=(\"{CODE_FAMILY}\",{borrowed})\n");
        put!(out, "#set document(title:{})\n", quoted(self.outline.title(self.document, "")));
        if let Some(author) = &meta.author {
            put!(out, "#set document(author:{})\n", quoted(author));
        }
        if let Some(date) = meta::day(meta) {
            let (year, month, day) = (date.year(), date.month(), date.day());
            put!(out, "#set document(date:datetime(year:{year},month:{month},day:{day}))\n");
        }
        out + include_str!("style.typ") + "\n"
    }

    fn title(&mut self, heading: &[Block]) {
        let outline = self.outline;
        self.blocks(heading);
        if let Some(title) = &outline.shown_title {
            self.out.push_str("#title");
            self.within(Frame { font_size: 26.0, ..self.frame }, |source| source.text(title));
        }
        if let Some(byline) = outline.byline(self.document) {
            self.call("byline", |source| source.text(&byline));
        }
        self.out.push_str("\n\n");
    }

    fn contents(&mut self) {
        let entries = self.outline.contents(self.document);
        if entries.is_empty() {
            return;
        }
        let title = meta::contents_title(&self.document.meta);
        self.call("lead-in", |source| source.text(title));
        for (depth, entry) in entries {
            self.call(&format!("entry({depth},<p{}>)", entry.place), |source| {
                source.text(&entry.text)
            });
        }
        self.out.push_str("#v(1em)\n\n");
    }

    fn remaining_footnotes(&mut self) {
        let numbers = (1..=self.outline.footnotes.len())
            .filter(|number| !self.written_footnotes.contains(number));
        let numbers: Vec<_> = numbers.collect();
        if numbers.is_empty() {
            return;
        }
        self.out.push_str("#divider#marked(1em,");
        for number in numbers {
            self.losses.reach_footnote(number);
            put!(self.out, "super(\"{number}\"),");
            self.footnote_body(number);
            self.out.push(',');
        }
        self.out.push(')');
    }

    pub fn footnote_body(&mut self, number: usize) {
        let body = &self.document.footnotes[self.outline.footnotes[number - 1].body];
        let frame = Frame {
            in_footnote: true,
            in_link: false,
            height: self.frame.height / 2.0,
            ..self.narrowed(2.0)
        };
        self.within(frame, |source| {
            source.out.push_str("#h(0.25em)");
            source.bare_blocks(body);
        });
    }
}
