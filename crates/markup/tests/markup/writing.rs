//! Markdown as a careful person would have typed it.

use tp_markup::markdown::{self, Pictures};
use tp_tree::{Block, Document, Inline, Mark};

use crate::support::{check, read, write};

fn paragraph(inlines: Vec<Inline>) -> String {
    write(&vec![Block::Paragraph(inlines)].into()).trim_end().into()
}

fn text(text: &str) -> String {
    paragraph(vec![Inline::text(text)])
}

#[test]
fn harmless_text_gets_no_backslash() {
    let texts = [
        "snake_case_name and MAX_SIZE",
        "2 * 3 = 6, a < b > c & d",
        "C# is #1 (really!) + more - less.",
        "C:\\Users\\me\\file.txt",
        "[1] see [the notes], ~5 km",
        "$12 and $30",
        "AT&T, 50% | 1.5",
        "https://example.com/a_b?x=1&y=2 or me@example.com.",
        "www.example.com",
    ];
    check(&texts.map(|text| (text, text)), text);
}

#[test]
fn text_that_would_be_markup_is_escaped() {
    let cases = [
        ("*a*", "\\*a\\*"),
        ("# a", "\\# a"),
        ("1. a", "1\\. a"),
        ("[a](b)", "[a\\](b)"),
        ("<b>", "\\<b>"),
        ("$x$", "\\$x\\$"),
        ("&amp;", "\\&amp;"),
    ];
    check(&cases, text);
}

#[test]
fn emphasis_is_joined_and_keeps_its_spaces_outside() {
    let strong = |text| Inline::Styled(Mark::Strong, vec![Inline::text(text)]);
    assert_eq!(paragraph(vec![strong("a"), strong("b "), Inline::text("c")]), "**ab** c");
    assert_eq!(paragraph(vec![strong("a:"), Inline::text("b")]), "<strong>a:</strong>b");
}

#[test]
fn careful_markdown_comes_back_as_typed() {
    let typed = "---
title: Plan
---

# A *plan*

Some **bold**, `code`, $x^2$ and a [link](a.md \"Title\").[^1]

- One
  1. Two
- [x] Done

> [!TIP]
> Rest

| Item | Cost |
| --- | ---: |
| a\\|b | 5 |

<table>
<tr><th colspan=\"2\">Both</th></tr>
<tr><td>a</td><td>b</td></tr>
</table>

```rust
let a = 1;
```

Term
: Meaning

<!-- page 2 -->

[^1]: A note.
";
    assert_eq!(write(&read(typed)), typed);
}

#[test]
fn inline_pictures_are_defined_once_at_the_end() {
    let mut document = Document::default();
    let target = document.assets.add(b"GIF89a\x01\0\x01\0\0\0\0,".to_vec());
    document.blocks = vec![Block::Paragraph(vec![Inline::image(target, "a")]); 2];
    let written = markdown::write(&document, Pictures::Inline);
    assert_eq!(
        written,
        "![a][image-1]\n\n![a][image-1]\n\n[image-1]: data:image/gif;base64,R0lGODlhAQABAAAAACw=\n"
    );
    assert_eq!(read(&written), document);
}
