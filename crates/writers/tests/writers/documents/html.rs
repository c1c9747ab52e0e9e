use tp_writers::html::{self, Options, Theme};

use super::*;

fn page(document: &Document, options: &Options<'_>) -> String {
    html::write(document, options, &mut Receipt::default()).expect("a page")
}

#[test]
fn a_page_holds_its_pictures_and_styles_and_may_fetch_nothing() {
    let html = page(&with_picture(png(4, 4)), &Options { name: "Report", ..Options::default() });
    assert_holds(&html, &["<title>Report</title>", "default-src 'none'", "src=\"data:image/png;"]);
    assert_holds(&html, &["@media print", "light-dark("]);
    assert_lacks(&html, &["<script", "<link", "url(", "@import", "://"]);
}

#[test]
fn a_theme_can_be_fixed() {
    let html = page(&read("Text"), &Options { theme: Theme::Dark, ..Options::default() });
    assert_holds(&html, &["<html data-theme=\"dark\">"]);
}

#[test]
fn a_remote_picture_becomes_a_link() {
    let (html, notes) = fragment(&read("![Plan](https://example.com/plan.png)"));
    assert_holds(&html, &["<a href=\"https://example.com/plan.png\">Plan</a>"]);
    assert_lacks(&html, &["<img"]);
    assert_eq!(notes, ["approximated: pictures that are only an address, shown as links"]);
}

#[test]
fn only_stored_pictures_are_asked_of_the_serving_page() {
    let options = Options { fragment: true, picture_base: Some("/d/7/"), ..Options::default() };
    let html = page(&read("![](images/a.png) ![](images/../../logout) ![](/api/x)"), &options);
    assert_eq!(values(&html, "img", "src"), ["/d/7/images/a.png"]);
}

#[test]
fn text_stays_text_wherever_it_stands() {
    const TEXT: &str = "\"><script>a()</script>";
    let mut document = with_picture(png(1, 1));
    document.for_each_inline_mut(|inline| {
        if let Inline::Image(image) = inline {
            (image.alt, image.title) = (TEXT.into(), TEXT.into());
        }
    });
    document.blocks.extend([
        Block::heading(2, TEXT),
        Block::code(TEXT, TEXT),
        Block::code("html", TEXT),
        Block::Math(format!("\\text{{{TEXT}}}").into()),
        Block::Boundary(tp_tree::Boundary::Sheet(TEXT.into())),
        Block::Paragraph(vec![Inline::Anchor(TEXT.into()), Inline::link(TEXT, Vec::new())]),
    ]);
    let text = || Some(TEXT.to_owned());
    document.meta = tp_tree::Meta {
        title: text(),
        author: text(),
        date: text(),
        language: text(),
        properties: Vec::new(),
    };
    assert_lacks(&page(&document, &Options { contents: true, ..Options::default() }), &["<script"]);
    let file = Unpacked::word(&document, &Default::default());
    file.files.values().for_each(|part| assert_lacks(part, &["<script"]));
    let mut receipt = Receipt::default();
    let book = tp_writers::epub::write(&document, &Default::default(), &mut receipt).unwrap();
    Unpacked::new(&book, &receipt).files.values().for_each(|part| assert_lacks(part, &["<script"]));
}

#[test]
fn links_that_run_code_or_open_files_lose_their_targets() {
    for target in ["javascript:a()", " JAVA\tSCRIPT:a()", "data:text/html,a", "file:///a.txt"] {
        let link = Inline::link(target, vec![Inline::text("here")]);
        let (html, notes) = fragment(&vec![Block::Paragraph(vec![link])].into());
        assert_eq!(html, "<p>here</p>\n");
        assert_holds(&notes.concat(), &["dropped: targets of links that could run a program"]);
    }
}

#[test]
fn contents_links_and_notes_lead_to_ids_that_exist() {
    let markdown = "# Plan\n\n## Größe\n\n[Up](#größe)[^a] again[^a]\n\n## Größe\n\n[^a]: Note";
    let options = Options { fragment: true, contents: true, ..Options::default() };
    let html = format!("<div>{}</div>", page(&read(markdown), &options));
    let links = values(&html, "a", "href");
    assert_eq!(links[..3], ["#doc-größe", "#doc-größe-1", "#doc-größe"]);
    assert_eq!(links.len(), 6);
    for link in links {
        assert_eq!(html.matches(&format!(" id=\"{}\"", &link[1..])).count(), 1, "{link}");
    }
}

#[test]
fn code_gets_colours_and_keeps_every_character() {
    let code = "# a < b\n\n\tprint(\"x\", 1)";
    let (html, _) = fragment(&vec![Block::code("py", code)].into());
    assert_holds(&html, &["<span class=\"code-comment\"># a &lt; b</span>", "code-string"]);
    assert_eq!(texts(&html, "code"), [format!("{code}\n")]);
}

#[test]
fn most_letters_decide_a_paragraphs_direction() {
    let (html, _) = fragment(&read("Acme هي شركة تعمل في الطاقة\n\nThe word سلام means peace"));
    assert_holds(&html, &["<p dir=\"rtl\">Acme", "<p>The word"]);
}

#[test]
fn a_list_that_counts_with_parentheses_is_an_ordered_one() {
    let (html, _) = fragment(&read("3) Three\n4) Four"));
    assert_holds(&html, &["<ol start=\"3\">", ">3)</span>", ">4)</span>"]);
}

#[test]
fn only_a_hosted_page_loads_pictures_late_and_lets_the_keyboard_scroll() {
    let mut document = with_picture(png(4, 4));
    document.blocks.extend(read("```\n<pre>\n```\n\n| a |\n| - |\n").blocks);
    let marks = ["<img loading=\"lazy\" src=", "<pre tabindex=\"0\">", "<table tabindex=\"0\">"];
    assert_holds(&page(&document, &Options { hosted: true, ..Options::default() }), &marks);
    assert_lacks(&page(&document, &Options::default()), &marks);
}
