use tp_writers::epub::{self, Options};

use super::*;

fn bytes(document: &Document, receipt: &mut Receipt) -> Vec<u8> {
    epub::write(document, &Options { name: "notes" }, receipt).expect("a book")
}

fn book(document: &Document) -> Unpacked {
    let mut receipt = Receipt::default();
    Unpacked::new(&bytes(document, &mut receipt), &receipt)
}

#[test]
fn a_bare_text_gets_the_metadata_that_shops_demand() {
    let document = read("One line<br>and <b>another");
    let raw = bytes(&document, &mut Receipt::default());
    assert_eq!(&raw[30..58], b"mimetypeapplication/epub+zip");
    let book = book(&document);
    let package = book.file("EPUB/book.opf");
    assert_eq!(texts(package, "title"), ["notes"]);
    assert_eq!(texts(package, "language"), ["und"]);
    assert_holds(package, &[">urn:uuid:", "dcterms:modified"]);
    assert_eq!(values(book.file("EPUB/nav.xhtml"), "a", "href"), ["chapter-1.xhtml"]);
}

#[test]
fn each_top_heading_opens_a_chapter_and_links_cross_between_them() {
    let book = book(&read(
        "# Book\n\n## One\n\n[On](#deep) [dead](#gone) [file](other.md)\n\n\
         ## Two\n\n### Deep\n\n$x$[^n]\n\n[^n]: A note.",
    ));
    let links = |name| values(book.file(name), "a", "href");
    let deep = "chapter-3.xhtml#doc-deep";
    assert_eq!(
        links("EPUB/nav.xhtml"),
        ["chapter-2.xhtml#doc-one", "chapter-3.xhtml#doc-two", deep]
    );
    assert_eq!(links("EPUB/chapter-2.xhtml"), [deep]);
    assert_eq!(book.notes, ["dropped: targets of links that would lead nowhere (2; section One)"]);
    assert_eq!(texts(book.file("EPUB/chapter-3.xhtml"), "aside"), ["1 A note."]);
    assert_eq!(values(book.file("EPUB/book.opf"), "item", "properties"), ["nav", "mathml"]);
}

#[test]
fn pictures_are_packed_and_listed() {
    let book = book(&with_picture(png(3, 3)));
    assert_eq!(values(book.file("EPUB/chapter-1.xhtml"), "img", "src"), ["picture-1.png"]);
    assert_holds(book.file("EPUB/book.opf"), &["href=\"picture-1.png\" media-type=\"image/png\""]);
    assert_holds(book.file("EPUB/picture-1.png"), &["PNG"]);
}

#[test]
fn an_arabic_book_turns_its_pages_the_other_way() {
    let book = book(&read("# الفصل الأول\n\nكان يا ما كان"));
    assert_eq!(values(book.file("EPUB/book.opf"), "spine", "page-progression-direction"), ["rtl"]);
    assert_eq!(values(book.file("EPUB/chapter-1.xhtml"), "html", "dir"), ["rtl"]);
}
