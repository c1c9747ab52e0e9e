//! What a request changes between reading and writing.

use tp_convert::{OutputFormat, Request, WriteOptions, convert};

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
