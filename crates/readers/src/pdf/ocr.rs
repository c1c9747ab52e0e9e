//! Reads a scanned page with Tesseract, through pipes.

use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use pdfboss_core::{Document as Pdf, Page};
use pdfboss_text::TextSpan;
use tp_tree::ReadOptions;

use super::lines::span_at;

pub const NO_WORDS: &str = "any text in pages that are pictures, where none could be recognised";

const DOTS_PER_POINT: f32 = 300.0 / 72.0;
const MAX_SIDE_PIXELS: f32 = 4200.0;
/// Ends before the server's deadline for a conversion, which would fail the whole file.
const TIME_UNDER_DEADLINE: Duration = Duration::from_secs(90);
const PAGE_DEADLINE: Duration = Duration::from_secs(60);
/// Below this mean confidence the words are a photograph's noise or another script.
const MIN_CONFIDENCE: f32 = 55.0;

/// How scanned pages are read.
#[derive(Clone, Debug)]
pub struct Ocr {
    pub program: PathBuf,
    /// For all of a document's pages. Those that it does not reach are marked in place.
    pub time: Duration,
}

impl Ocr {
    pub fn new(options: &ReadOptions) -> Self {
        let time = if options.no_deadline { Duration::MAX } else { TIME_UNDER_DEADLINE };
        Self { program: "tesseract".into(), time }
    }
}

/// The page's words, placed as on the page turned upright, or why there are none.
pub fn recognise(
    ocr: &Ocr,
    started: Instant,
    pdf: &Pdf,
    page: &Page,
) -> Result<Vec<TextSpan>, &'static str> {
    const LATE: &str = "the time for text recognition ran out";
    const FAILED: &str = "Tesseract failed";
    let left = || ocr.time.checked_sub(started.elapsed()).ok_or(LATE);
    left()?;
    let (width, height) = page.size();
    let scale = DOTS_PER_POINT.min(MAX_SIDE_PIXELS / width.max(height));
    let mut child = Command::new(&ocr.program)
        .args(["stdin", "stdout", "--dpi", &format!("{:.0}", (scale * 72.0).max(70.0)), "tsv"])
        // Pages already run side by side.
        .env("OMP_THREAD_LIMIT", "1")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .map_err(|_| "Tesseract is not installed")?;
    let pipes = child.stdin.take().zip(child.stdout.take());
    let table = grey_picture(pdf, page, scale)
        .zip(pipes)
        .ok_or("the page cannot be drawn")
        .and_then(|(picture, (mut input, mut output))| {
            let (sender, receiver) = mpsc::channel();
            std::thread::spawn(move || {
                let written = input.write_all(&picture);
                drop(input);
                let mut table = String::new();
                sender.send(written.and_then(|()| output.read_to_string(&mut table)).map(|_| table))
            });
            receiver.recv_timeout(left()?.min(PAGE_DEADLINE)).or(Err(LATE))?.or(Err(FAILED))
        });
    // It has either finished or run out of time.
    child.kill().and_then(|()| child.wait()).or(Err(FAILED))?;
    let table = table?;
    if !table.starts_with("level") {
        return Err(FAILED);
    }
    let (words, confidence) = words(&table, scale, height);
    match words.len() {
        20.. if confidence < MIN_CONFIDENCE => Err("its text could not be recognised"),
        _ if confidence < MIN_CONFIDENCE => Ok(Vec::new()),
        _ => Ok(words),
    }
}

/// Adds the page's own text, such as a stamp, in place of the words recognised there.
pub fn merge(mut words: Vec<TextSpan>, mut own: Vec<TextSpan>, page: &Page) -> Vec<TextSpan> {
    own.retain(|span| page.rotate == 0 && !span.text.contains('\u{FFFD}'));
    words.retain(|word| own.iter().take(256).all(|span| span.bbox.intersect(word.bbox).is_none()));
    words.append(&mut own);
    words
}

fn grey_picture(pdf: &Pdf, page: &Page, scale: f32) -> Option<Vec<u8>> {
    let pixels = crate::guard::guarded(|| Ok(pdfboss_render::render_page(pdf, page, scale)));
    let pixels = pixels.ok()?.ok()?;
    let mut picture = format!("P5 {} {} 255\n", pixels.width, pixels.height).into_bytes();
    picture.extend(pixels.data.as_chunks().0.iter().map(|&[red, green, blue, _]| {
        ((u16::from(red) + 2 * u16::from(green) + u16::from(blue)) / 4) as u8
    }));
    Some(picture)
}

/// The words of Tesseract's table, and their mean confidence.
fn words(table: &str, scale: f32, page_height: f32) -> (Vec<TextSpan>, f32) {
    const LINE: f32 = 4.0;
    let (mut words, mut confidences) = (Vec::new(), 0.0);
    let (mut line_top, mut line_height) = (0.0, 0.0);
    for row in table.lines() {
        let Some((numbers, text)) = row.rsplit_once('\t') else { continue };
        let numbers: Vec<f32> = numbers.split('\t').filter_map(|n| n.parse().ok()).collect();
        let [level, .., left, top, width, height, confidence] = numbers[..] else { continue };
        if level == LINE {
            (line_top, line_height) = (top / scale, height / scale);
        } else if !text.trim().is_empty() {
            confidences += confidence;
            let (x, y) = (left / scale, page_height - line_top);
            words.push((format!("{text} "), x, x + width / scale, y, line_height));
        }
    }
    let mut heights: Vec<f32> = words.iter().map(|word| word.4).collect();
    heights.sort_by(f32::total_cmp);
    let usual = heights.get(heights.len() / 2).copied().unwrap_or(1.0);
    let spans = words.into_iter().map(|(text, x, end_x, top, height)| {
        // A line's height depends on its letters, so only a clear difference is another size.
        let size = if height > usual * 1.4 { height } else { usual };
        TextSpan { logical: true, ..span_at(text, x, end_x, top - size * 0.78, size) }
    });
    (spans.collect(), confidences / heights.len().max(1) as f32)
}
