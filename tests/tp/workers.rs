//! The real worker process.

use std::process::{Command, Stdio};

use tp_convert::{OutputFormat, Request};
use tp_workers::{Converter, Error, PoolOptions};

use crate::support::{Folder, PROGRAM, corpus, finish, tp};

#[tokio::test]
async fn a_worker_converts_and_outlives_a_bad_file() {
    let converter = Converter::pooled(PoolOptions::new(PROGRAM.into(), vec!["worker".into()]));
    let refused =
        converter.convert("a", b"PK\x03\x04 and no more".to_vec(), Request::default()).await;
    assert!(matches!(refused, Err(Error::Conversion(tp_tree::Error::Damaged(_)))));
    let request = Request { to: Some(OutputFormat::Pdf), ..Request::default() };
    assert!(
        converter
            .convert("a", b"# Plan".to_vec(), request)
            .await
            .unwrap()
            .bytes
            .starts_with(b"%PDF")
    );
}

#[tokio::test]
#[ignore = "needs the corpus and tesseract"]
async fn a_sandboxed_worker_reads_a_scan() {
    let converter = Converter::pooled(PoolOptions::new(PROGRAM.into(), vec!["worker".into()]));
    let scan = std::fs::read(corpus().join("pdf/docling-ocr_test.pdf")).unwrap();
    let converted = converter.convert("a", scan, Request::default()).await.unwrap();
    let text = String::from_utf8(converted.bytes).unwrap();
    assert!(text.contains("PDF document conversion"), "{text}");
}

#[tokio::test]
#[ignore = "needs the Noto CJK fonts and pdffonts"]
async fn a_sandboxed_worker_uses_the_systems_fonts() {
    let converter = Converter::pooled(PoolOptions::new(PROGRAM.into(), vec!["worker".into()]));
    let request = Request { to: Some(OutputFormat::Pdf), ..Request::default() };
    let pdf = converter.convert("a", "# 年度計画".into(), request).await.unwrap().bytes;
    let folder = Folder::with(&[("plan.pdf", &pdf)]);
    let fonts = finish(Command::new("pdffonts").arg(folder.path().join("plan.pdf")), "").stdout;
    assert!(fonts.contains("CJK"), "{fonts}");
}

#[test]
fn a_worker_ends_when_its_servers_pipe_closes() {
    let mut worker = tp().arg("worker").stdin(Stdio::piped()).spawn().unwrap();
    drop(worker.stdin.take());
    assert!(worker.wait().unwrap().success());
}
