//! Writes the receipt, naming the page or section that a writer has reached.

use tp_tree::{Block, Image, Link, Meta, NoteKind, Receipt, plain_text};

pub struct Losses<'a> {
    receipt: &'a mut Receipt,
    place: String,
    /// Pages, slides and sheets name a place better than headings do.
    has_boundaries: bool,
}

impl<'a> Losses<'a> {
    pub fn new(receipt: &'a mut Receipt) -> Self {
        Self { receipt, place: String::new(), has_boundaries: false }
    }

    /// Call with each block as it is reached.
    pub fn reach(&mut self, block: &Block) {
        match block {
            Block::Boundary(boundary) => {
                self.place = boundary.to_string();
                self.has_boundaries = true;
            }
            Block::Heading { content, .. } if !self.has_boundaries => {
                let heading: String = plain_text(content).chars().take(60).collect();
                self.place = format!("section {heading}");
            }
            _ => {}
        }
    }

    pub fn reach_footnote(&mut self, number: usize) {
        self.place = format!("footnote {number}");
    }

    pub fn dropped(&mut self, what: &str) {
        self.receipt.note(NoteKind::Dropped, what, &self.place);
    }

    pub fn approximated(&mut self, what: &str) {
        self.receipt.note(NoteKind::Approximated, what, &self.place);
    }

    pub fn control_characters(&mut self, count: u64) {
        self.receipt.count(NoteKind::Dropped, "control characters", &self.place, count);
    }

    pub fn properties(&mut self, meta: &Meta) {
        let what = "front matter other than title, author, date and language";
        self.receipt.count(NoteKind::Dropped, what, "", meta.properties.len() as u64);
    }

    pub fn equation(&mut self) {
        self.approximated("equations that could not be set, shown as LaTeX");
    }

    pub fn boundary(&mut self) {
        self.dropped("the marks where the source's pages, slides or sheets begin");
    }

    pub fn folded_section(&mut self) {
        self.approximated("sections that fold away, shown open");
    }

    pub fn link_target(&mut self, link: &Link) {
        self.dropped(if link.is_safe() {
            "targets of links that would lead nowhere"
        } else {
            "targets of links that could run a program or open a local file"
        });
    }

    /// For a picture that is not shown. `is_link` says whether a link to it stands in its place.
    pub fn picture(&mut self, image: &Image, is_link: bool) {
        if is_link {
            self.approximated("pictures that are only an address, shown as links");
        } else if !image.target.is_empty() {
            self.dropped("pictures that are missing or in a format that cannot be shown");
        }
    }
}
