//! What a request changes between reading and writing.

use tp_convert::{Images, OutputFormat, Request, WriteOptions, convert};
use tp_tree::Assets;

fn markdown(source: &str, request: Request) -> String {
    let request = Request { to: Some(OutputFormat::Markdown), ..request };
    convert(source.as_bytes(), request, None).expect("a result").text().into_owned()
}

#[test]
fn markdown_that_needs_no_change_stays_as_typed() {
    let source = "Title\n=====\n\n* one <!-- mine -->\n+ two\n";
    assert_eq!(markdown(source, Request::default()), source);
}

#[test]
fn a_shared_copy_holds_nothing_that_its_page_hides() {
    let source = "---\nsalary: 5\nauthor: Ada\ndate: 2030-01-31\n---\n\nShown <!-- private -->\n\n> [!NOTE] Speaker notes\n> private\n";
    let write = WriteOptions { for_sharing: true, ..WriteOptions::default() };
    assert_eq!(markdown(source, Request { write, ..Request::default() }), "Shown\n");
}

#[test]
fn links_are_changed_or_left_as_text() {
    let links =
        [("a b.md".to_owned(), Some("/d/1".to_owned())), ("gone.md".to_owned(), None)].into();
    let changed = markdown(
        "*[a](a%20b.md#top)* [b](gone.md) [c](c.md)",
        Request { links, ..Request::default() },
    );
    assert_eq!(changed, "*[a](/d/1#top)* b [c](c.md)\n");
}

#[test]
fn a_fetched_pages_links_start_at_its_address() {
    let address = Some("https://docs.example/guide/start".to_owned());
    let page = markdown(
        "<html><a href='../faq'>FAQ</a> <img src='a.png' alt='A'>",
        Request { address, ..Request::default() },
    );
    assert_eq!(page, "[FAQ](https://docs.example/faq) ![A](https://docs.example/guide/a.png)\n");
}

#[test]
fn a_fetched_pages_base_starts_at_its_address() {
    let address = Some("https://docs.example/guide/start".to_owned());
    let page = "<html><base href='/v2/'><a href='faq'>FAQ</a> <a href='http-codes'>Codes</a>";
    assert_eq!(
        markdown(page, Request { address, ..Request::default() }),
        "[FAQ](https://docs.example/v2/faq) [Codes](https://docs.example/v2/http-codes)\n"
    );
}

#[test]
fn markdown_stays_as_typed_when_only_its_pictures_move() {
    let typed =
        |picture: &str| format!("Title\n=====\n\n<!-- mine -->\n\n* [[Wiki]] ![A]({picture})\n");
    let (uri, stored) = ("data:image/svg+xml,%3Csvg/%3E", Assets::default().add(b"<svg/>".into()));
    let assets = || Assets::from_iter([("a.svg".into(), b"<svg/>".to_vec().into())]);
    let inline = || Request { images: Images::Inline, ..Request::default() };
    assert_eq!(markdown(&typed(uri), Request::default()), typed(&stored));
    assert_eq!(markdown(&typed(uri), inline()), typed(uri));
    let offered = Request { assets: assets(), ..Request::default() };
    assert_eq!(markdown(&typed("a.svg"), offered), typed(&stored));
    // These take more than another target.
    let offered = Request { assets: assets(), ..Request::default() };
    assert_eq!(markdown("![[a.svg]]", offered), format!("![]({stored})\n"));
    let embedded = markdown("![A](a.svg)", Request { assets: assets(), ..inline() });
    assert_eq!(embedded, "![A][image-1]\n\n[image-1]: data:image/svg+xml;base64,PHN2Zy8+\n");
}

#[test]
fn a_shared_copy_lacks_the_footnotes_of_its_speaker_notes() {
    let source = "> [!NOTE] Speaker notes\n> Say[^a] this[^c]\n\nShown[^c]\n\n\
        [^a]: private[^b]\n[^b]: private too\n[^c]: public\n";
    let write = WriteOptions { for_sharing: true, ..WriteOptions::default() };
    assert_eq!(
        markdown(source, Request { write, ..Request::default() }),
        "Shown[^1]\n\n[^1]: public\n"
    );
}
