//! Finds each slide's own records, for what office_oxide does not give ([MS-PPT] 2.1.2).

use std::collections::VecDeque;
use std::io::Cursor;

use office_oxide::cfb::CfbReader;
use office_oxide::ppt::TextType;
use rustc_hash::FxHashMap;
use tp_office::symbols::SymbolFont;
use tp_tree::ReadOptions;

use super::formats::{LevelBullets, Source};
use super::order;
use super::tables::Grid;
use super::text::Texts;
use crate::legacy::records::{Record, SHAPE};
use crate::legacy::{number, stored_picture, utf16};

const SLIDE_HEADER: usize = 1007;
const FONTS: [usize; 2] = [1010, 2005];
const FONT: usize = 4023;
const PAGE_LIST: usize = 4080;
const PAGE_ENTRY: usize = 1011;
const STORE: [usize; 3] = [1035, 0xF000, 0xF001];
const DOCUMENT_INFO: usize = 2000;
const LISTED_TEXT: usize = 3998;
const TEXT_HEADER: usize = 3999;
const WIDE_TEXT: usize = 4000;
const STYLES: usize = 4001;
const MASTER_STYLE: usize = 4003;
const NARROW_TEXT: usize = 4008;
const EXTENSIONS: usize = 4012;
const LIST_EXTENSIONS: usize = 4014;
const TAGS: usize = 5000;
const TAG_DATA: usize = 5003;
pub const TEXT_BOX: usize = 0xF00D;
const SHAPE_DATA: usize = 0xF011;

#[derive(Default)]
pub struct Streams {
    main: Vec<u8>,
    user: Vec<u8>,
    pictures: Vec<u8>,
}

impl Streams {
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Option<Self> {
        let mut file = CfbReader::new(Cursor::new(bytes)).ok()?;
        // A file that PowerPoint 95 can read too keeps the newer form apart.
        let folder = if file.has_root_entry("PP97_DUALSTORAGE") { "PP97_DUALSTORAGE/" } else { "" };
        let mut stream = |path: &str| file.open_stream_by_path(path).unwrap_or_default();
        Some(Self {
            main: stream(&format!("{folder}PowerPoint Document")),
            user: stream(&format!("{folder}Current User")),
            pictures: if options.omit_pictures { Vec::new() } else { stream("Pictures") },
        })
    }

    /// The document, and the offset of each page by its key. Each save adds to the file and points to the one before.
    fn directory(&self) -> Option<(Record<'_>, FxHashMap<usize, usize>)> {
        let newest = number::<4>(&self.user, 16)?;
        let (mut offsets, mut next, mut room) =
            (FxHashMap::default(), Some(newest), self.main.len());
        while let Some(at) = next {
            let save = Record::at(&self.main, at)?.body;
            let directory = Record::at(&self.main, number::<4>(save, 12)?)?;
            room = room.checked_sub(directory.whole.len())?;
            let mut words = directory.body.chunks_exact(4).filter_map(|word| number::<4>(word, 0));
            while let Some(head) = words.next() {
                for (key, offset) in (head & 0xF_FFFF..).take(head >> 20).zip(&mut words) {
                    offsets.entry(key).or_insert(offset);
                }
            }
            next = number::<4>(save, 8).filter(|before| (1..at).contains(before));
        }
        let key = number::<4>(Record::at(&self.main, newest)?.body, 16)?;
        Some((Record::at(&self.main, *offsets.get(&key)?)?, offsets))
    }
}

/// A slide, a master or a page of notes.
#[derive(Default)]
struct Page<'a> {
    id: usize,
    record: Record<'a>,
    /// The records of its placeholders' text, which stand in the list of pages.
    listed: Vec<Record<'a>>,
}

#[derive(Default)]
pub struct Slide<'a> {
    /// With those of its notes.
    pub texts: Texts<'a>,
    pub grids: Vec<Grid>,
    /// By a picture's index, the places in the order of reading where it is shown.
    pub picture_ranks: FxHashMap<usize, VecDeque<usize>>,
}

#[derive(Default)]
pub struct Deck<'a> {
    slides: Vec<Page<'a>>,
    notes: FxHashMap<usize, Page<'a>>,
    body_bullets: FxHashMap<usize, LevelBullets>,
    /// Of listed texts, by the id of the page and the place of the text on it.
    extensions: FxHashMap<(usize, usize), &'a [u8]>,
    fonts: Vec<Option<SymbolFont>>,
    pictures: Vec<Option<&'a [u8]>>,
}

impl<'a> Deck<'a> {
    pub fn read(streams: &'a Streams) -> Option<Self> {
        let (document, offsets) = streams.directory()?;
        let [slides, masters, notes] = [0, 1, 2].map(|instance| {
            let list = document
                .children()
                .find(|list| (list.kind, list.instance) == (PAGE_LIST, instance));
            pages(list.unwrap_or_default(), |key| Record::at(&streams.main, *offsets.get(&key)?))
        });
        let body_bullets = masters.iter().filter_map(|master| {
            let body = master
                .record
                .children()
                .find(|style| (style.kind, style.instance) == (MASTER_STYLE, 1))?;
            Some((master.id, LevelBullets::read(body.body)))
        });
        let listed = tagged(document.child(DOCUMENT_INFO), LIST_EXTENSIONS).unwrap_or_default();
        let extensions = listed.children().zip(listed.children().skip(1)).step_by(2).filter_map(
            |(header, own)| Some(((number::<4>(header.body, 0)?, header.instance), own.body)),
        );
        let fonts =
            document.below(&FONTS).unwrap_or_default().children().filter(|font| font.kind == FONT);
        let store = document.below(&STORE).unwrap_or_default();
        Some(Self {
            slides,
            notes: notes.into_iter().map(|page| (page.id, page)).collect(),
            body_bullets: body_bullets.collect(),
            extensions: extensions.collect(),
            fonts: fonts
                .map(|font| SymbolFont::named(utf16(font.body).split('\0').next()?))
                .collect(),
            pictures: store
                .children()
                .map(|entry| stored_picture(entry, &streams.pictures))
                .collect(),
        })
    }

    pub fn picture(&self, index: usize) -> Option<&'a [u8]> {
        *self.pictures.get(index)?
    }

    pub fn slide(&self, index: usize) -> Slide<'_> {
        let Slide { mut texts, mut grids, mut picture_ranks } = Slide::default();
        let Some(slide) = self.slides.get(index) else { return Slide::default() };
        let (mut ranks, mut listed_ranks) = (FxHashMap::default(), FxHashMap::default());
        for (rank, shape) in order::shapes(slide.record).into_iter().enumerate() {
            ranks.insert(shape.whole.as_ptr(), rank);
            let listed =
                shape.below(&[TEXT_BOX, LISTED_TEXT]).and_then(|it| number::<4>(it.body, 0));
            listed_ranks.extend(listed.map(|place| ((slide.id, place), rank)));
            if let Some(index) = shape.picture() {
                picture_ranks.entry(index).or_default().push_back(rank);
            }
        }
        let header = slide.record.child(SLIDE_HEADER).unwrap_or_default().body;
        let master = number::<4>(header, 12).and_then(|id| self.body_bullets.get(&id));
        (texts.fonts, texts.body_bullets) = (&self.fonts, master.copied().unwrap_or_default());
        let notes = number::<4>(header, 16).and_then(|id| self.notes.get(&id));
        for page in [slide].into_iter().chain(notes) {
            for (place, own) in page.listed.chunk_by(|_, next| next.kind != TEXT_HEADER).enumerate()
            {
                let extensions = self.extensions.get(&(page.id, place)).copied();
                let rank = listed_ranks.get(&(page.id, place)).copied();
                add_text(&mut texts, own.iter().copied(), extensions, rank);
            }
            page.record.walk(&mut |record| match record.kind {
                SHAPE if let Some(text_box) = record.child(TEXT_BOX) => {
                    let extensions = tagged(record.child(SHAPE_DATA), EXTENSIONS);
                    let rank = ranks.get(&record.whole.as_ptr()).copied();
                    add_text(&mut texts, text_box.children(), extensions.map(|own| own.body), rank);
                }
                _ => grids.extend(Grid::of(record)),
            });
        }
        Slide { texts, grids, picture_ranks }
    }
}

fn pages<'a>(list: Record<'a>, find: impl Fn(usize) -> Option<Record<'a>>) -> Vec<Page<'a>> {
    let mut pages = Vec::new();
    for record in list.children() {
        if record.kind == PAGE_ENTRY {
            let id = number::<4>(record.body, 12).unwrap_or(0);
            let record = number::<4>(record.body, 0).and_then(&find).unwrap_or_default();
            pages.push(Page { id, record, listed: Vec::new() });
        } else if let Some(page) = pages.last_mut() {
            page.listed.push(record);
        }
    }
    pages
}

/// Later versions keep their records in tags, which earlier ones pass over.
fn tagged(owner: Option<Record>, kind: usize) -> Option<Record> {
    owner?.child(TAGS)?.children().find_map(|tag| tag.below(&[TAG_DATA, kind]))
}

fn add_text<'a>(
    texts: &mut Texts<'a>,
    records: impl Iterator<Item = Record<'a>>,
    extensions: Option<&'a [u8]>,
    rank: Option<usize>,
) {
    let mut source = Source {
        kind: TextType::Other,
        styles: &[],
        extensions: extensions.unwrap_or_default(),
        rank,
    };
    let mut found = None;
    for record in records {
        match record.kind {
            TEXT_HEADER => {
                source.kind = TextType::from_u32(number::<4>(record.body, 0).unwrap_or(0) as u32)
            }
            STYLES => source.styles = record.body,
            _ => found = found.or_else(|| text(record)),
        }
    }
    if let Some(text) = found {
        texts.add(text, source);
    }
}

pub fn is_filled(text_box: Record) -> bool {
    let is_text = |record: &Record| matches!(record.kind, WIDE_TEXT | NARROW_TEXT | LISTED_TEXT);
    text_box.children().find(is_text).is_some_and(|text| !text.body.is_empty())
}

pub fn text(record: Record) -> Option<String> {
    match record.kind {
        WIDE_TEXT => Some(utf16(record.body)),
        NARROW_TEXT => Some(encoding_rs::mem::decode_latin1(record.body).into_owned()),
        _ => None,
    }
}
