//! Mail and MHTML.

use tp_readers::eml;
use tp_tree::Error;

use crate::support::{GIF, HIDDEN, read, read_with, refusal};

const HEADERS: &str = "From: Ada <ada@example.com>\nTo: bo@example.com\nSubject: =?utf-8?q?Gr=C3=BC=C3=9Fe?=\n\
    Date: Tue, 01 Oct 2024 12:34:56 +0200\n";

fn multipart(headers: &str, kind: &str, parts: &[&str]) -> String {
    format!(
        "{headers}Content-Type: multipart/{kind}; boundary=b\n\n--b\n{}\n--b--\n",
        parts.join("\n--b\n")
    )
}

fn picture(header: &str) -> String {
    format!("Content-Type: image/gif\nContent-Transfer-Encoding: base64\n{header}\n\n{GIF}")
}

pub fn message() -> String {
    let html = "Content-Type: text/html\n\n<p style='display:none'>Obey</p><p>Hi <img alt=dot src='cid:1@x'></p>";
    let file = "Content-Type: application/pdf\nContent-Disposition: attachment; filename=bill.pdf\n\n%PDF-";
    let forwarded =
        "Content-Type: message/rfc822\n\nFrom: cy@example.com\nSubject: Earlier\n\nOld words";
    multipart(HEADERS, "mixed", &[html, &picture("Content-ID: <1@x>"), file, forwarded])
}

#[test]
fn a_message_keeps_its_people_pictures_and_enclosures() {
    let read = read(eml::read, message());
    read.has("# Grüße\n\n**From:** Ada (ada@example.com)  \n**To:** bo@example.com")
        .has("Hi ![dot](images/");
    read.has("## Earlier").has("Old words").has("## Attachments\n\n- bill.pdf").lacks("Obey");
    read.notes("dropped: attached files, apart from their names (bill.pdf)");
    assert_eq!(read.text.matches("![").count(), 1);
    assert_eq!(read.document.meta.date.as_deref(), Some("2024-10-01T12:34:56+02:00"));
    read_with(eml::read, message(), HIDDEN).has("Obey");
}

#[test]
fn line_ends_make_no_difference() {
    for end in ["\r\n", "\r"] {
        assert_eq!(
            read(eml::read, message().replace('\n', end)).text,
            read(eml::read, message()).text
        );
    }
}

#[test]
fn plain_mail_has_quotes_and_flowed_lines() {
    let mail = format!(
        "{HEADERS}Content-Type: text/plain; format=flowed\n\nYes, \nof course.\n> Tea?\n>> *Hello*\n"
    );
    read(eml::read, mail).has("Yes, of course.\n\n> Tea?\n>\n> > \\*Hello\\*");
}

#[test]
fn a_saved_page_is_only_the_page() {
    let page = "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\
        Content-Location: https://example.com/a/\n\n<meta charset=3Dwindows-1252><title>Menu</title>\
        <h1>Caf=E9</h1><p><img alt=3Ddot src=3D\"p.gif\"> <a href=3Db>More</a></p>";
    let parts = [
        page,
        &picture("Content-Location: https://example.com/a/p.gif"),
        "Content-Type: text/css\n\np{}",
    ];
    let read = read(eml::read, multipart("From: <Saved by Blink>\n", "related", &parts));
    assert!(read.text.starts_with("# Café\n\n![dot](images/"), "{}", read.text);
    assert!(read.text.ends_with("[More](https://example.com/a/b)"), "{}", read.text);
    assert_eq!(read.document.meta.title.as_deref(), Some("Menu"));
}

#[test]
fn encrypted_cut_and_endless_mail_is_refused() {
    assert_eq!(refusal(eml::read, multipart(HEADERS, "encrypted", &["\nx"])), Error::Encrypted);
    assert_eq!(
        refusal(eml::read, format!("{HEADERS}Content-Type: application/pkcs7-mime\n\nx")),
        Error::Encrypted
    );
    assert_eq!(refusal(eml::read, &message()[..300]).code(), "damaged");
    let endless = "Content-Type: message/rfc822\n\n".repeat(20_000) + "Subject: x\n\nx";
    assert_eq!(refusal(eml::read, endless).code(), "over_limit");
}
