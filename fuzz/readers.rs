//! Converts the fuzzer's input to Markdown. libFuzzer's hook sees a panic before `convert` contains it.
//!
//! An input is a line with a file name, then the file. A zip package is given unpacked, so that
//! mutations reach its XML: each part follows a line `--part NAME`.

#![no_main]

use std::io::{Cursor, Write as _};

use tp_convert::{OutputFormat, Request};
use tp_tree::ReadOptions;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

const PART: &[u8] = b"\n--part ";

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (name, content) = first_line(input);
    let package = pack(input);
    let everything = input.len() % 2 == 1;
    let request = Request {
        name: name.into(),
        to: Some(OutputFormat::Markdown),
        read: ReadOptions { hidden: everything, review: everything, ..ReadOptions::default() },
        ..Request::default()
    };
    // A refusal is as good an answer as a document.
    drop(tp_convert::convert(package.as_deref().unwrap_or(content), request, None));
});

fn first_line(bytes: &[u8]) -> (&str, &[u8]) {
    let end = memchr::memchr(b'\n', bytes).unwrap_or(bytes.len());
    (str::from_utf8(&bytes[..end]).unwrap_or_default(), bytes.get(end + 1..).unwrap_or_default())
}

fn pack(input: &[u8]) -> Option<Vec<u8>> {
    let starts: Vec<_> = memchr::memmem::find_iter(input, PART).collect();
    let ends = starts.get(1..)?.iter().copied().chain([input.len()]);
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (start, end) in starts.iter().zip(ends) {
        let (name, content) = first_line(&input[start + PART.len()..end]);
        zip.start_file(name, stored).ok()?;
        zip.write_all(content).ok()?;
    }
    Some(zip.finish().ok()?.into_inner())
}
