//! The Markdown that we read beyond CommonMark and GFM.

use tp_markup::markdown;
use tp_tree::{Meta, ReadOptions, Receipt};

use crate::render;
use crate::support::{self, notes, read};

/// A result of one paragraph is given without its tags.
#[track_caller]
fn check(cases: &[(&str, &str)]) {
    support::check(cases, |markdown| {
        let html = render::document(&read(markdown));
        let inner = html.strip_prefix("<p>").and_then(|html| html.strip_suffix("</p>"));
        inner.filter(|inner| !inner.contains("<p>")).unwrap_or(&html).into()
    });
}

#[track_caller]
fn check_plain(texts: &[&str]) {
    check(&texts.iter().map(|&text| (text, text)).collect::<Vec<_>>());
}

fn receipt(markdown: &str) -> String {
    let mut receipt = Receipt::default();
    markdown::read_text(markdown, &ReadOptions::default(), &mut receipt).expect("a tree");
    notes(&receipt)
}

#[test]
fn money_stays_money() {
    check_plain(&[
        "$12 and $30",
        "From $5-$10, or $1,000/$2,000.",
        "It costs 5$ or 6$.",
        "$5 or US$ 6",
        "$HOME/$USER and $PATH:$HOME",
        "价格是$12，折扣后$10。",
        "Prices: $, $$ or $$$",
    ]);
    check(&[
        ("**$12** or *$30*", "<strong>$12</strong> or <em>$30</em>"),
        ("$5 for $x^2$", "$5 for <math>x^2</math>"),
        ("Pay $5, so $n$ times $6", "Pay $5, so <math>n</math> times $6"),
        ("$5 ([shop](a.html)) and ($x$)", "$5 (<a href=\"a.html\">shop</a>) and (<math>x</math>)"),
        (
            "Costs $5; run `echo $x` or `y$`",
            "Costs $5; run <code>echo $x</code> or <code>y$</code>",
        ),
    ]);
}

#[test]
fn equations_have_four_delimiters() {
    check(&[
        ("$a_1 * b_2 * c$ and $2x$", "<math>a_1 * b_2 * c</math> and <math>2x</math>"),
        ("So \\(a_1\\) and \\( n \\).", "So <math>a_1</math> and <math>n</math>."),
        ("$$\na\n- b\n$$", "<display>a\n- b</display>"),
        ("\\[\nx\n=\ny\n\\]", "<display>x\n=\ny</display>"),
        ("Thus:\n\\[\nx\n=\ny\n\\]\nDone", "<p>Thus:</p><display>x\n=\ny</display><p>Done</p>"),
        ("Thus $$x^2$$ holds", "<p>Thus</p><display>x^2</display><p>holds</p>"),
        ("Thus \\[x^2\\] holds", "<p>Thus</p><display>x^2</display><p>holds</p>"),
        ("1. So\n   \\[\n   x\n   \\]", "<ol><li>So<display>x</display></li></ol>"),
        ("```math\nx\n```", "<display>x</display>"),
        ("$$\nx$$\n\nSo\n\n$$\ny\n$$", "<display>x</display><p>So</p><display>y</display>"),
        ("$$\n\n*Cheap*", "<p>$$</p><p><em>Cheap</em></p>"),
        ("$`x`$", "<math>x</math>"),
        ("`\\(x\\)`", "<code>\\(x\\)</code>"),
        ("See \\[1\\] and \\[*sic*\\].", "See [1] and [<em>sic</em>]."),
        ("\\[1\\]", "[1]"),
        ("\\(see the appendix\\)", "(see the appendix)"),
    ]);
}

#[test]
fn emphasis_works_beside_cjk_punctuation() {
    check(&[
        ("**注意：**请先备份", "<strong>注意：</strong>请先备份"),
        ("これは**「重要」**です", "これは<strong>「重要」</strong>です"),
        ("**스크립트(script)**는", "<strong>스크립트(script)</strong>는"),
    ]);
}

#[test]
fn citation_tokens_go_and_are_reported() {
    let pasted = "It rains \u{e200}cite\u{e202}turn0search1\u{e201}.";
    check(&[
        (pasted, "It rains."),
        ("It rains【4:0†source】.", "It rains."),
        ("It rains. citeturn0search1turn0news2", "It rains."),
        ("[cite_start]It rains [cite: 1, 2].", "It rains."),
        ("It rains :contentReference[oaicite:0]{index=0}.", "It rains."),
        ("In \u{e200}entity\u{e202}[\"city\",\"Bern\",0]\u{e201}.", "In Bern."),
        (
            "\u{e200}url\u{e202}Site\u{e202}https://example.com\u{e201}",
            "<a href=\"https://example.com\">Site</a>",
        ),
        ("【重要】 We cite [cite: Smith].", "【重要】 We cite [cite: Smith]."),
    ]);
    assert_eq!(
        receipt(pasted),
        "dropped: an assistant's citation tokens, which name no source (line 1)"
    );
}

#[test]
fn alerts_and_callouts() {
    check(&[
        ("> [!WARNING]\n> Hot", "<Warning><p>Hot</p></Warning>"),
        ("> [!tip]- A *title*\n> Text", "<Tip>A <em>title</em><p>Text</p></Tip>"),
        ("> [!note] 1. Mix\n> Text", "<Note>1. Mix<p>Text</p></Note>"),
        ("> [!bug]\n> Text", "<Caution>Bug<p>Text</p></Caution>"),
        ("> [!recipe]\n> Text", "<Note>Recipe<p>Text</p></Note>"),
        ("> [!NOTE] Speaker notes\n> Smile", "<SpeakerNotes><p>Smile</p></SpeakerNotes>"),
    ]);
}

#[test]
fn footnotes_are_numbered_as_they_are_met() {
    check(&[
        (
            "A[^Z] b[^a] c[^none]\n\n[^a]: One\n[^z]: Two\n\n    More",
            "<p>A<ref 0 /> b<ref 1 /> c[^none]</p><note><p>Two</p><p>More</p></note><note><p>One</p></note>",
        ),
        ("A\n\n[^a]: Unused", "<p>A</p><note><p>Unused</p></note>"),
    ]);
}

#[test]
fn wiki_links_and_marks() {
    check(&[
        ("[[My page]]", "<a href=\"My page\">My page</a>"),
        ("[[My page|this]]", "<a href=\"My page\">this</a>"),
        ("[[#Two words]]", "<a href=\"#two-words\">Two words</a>"),
        ("![[a b.png|300]]", "<img src=\"a b.png\" alt=\"\" />"),
        ("[[1]](a.html)", "<a href=\"a.html\">[1]</a>"),
        ("==very **hot**== day", "<mark>very <strong>hot</strong></mark> day"),
    ]);
    check_plain(&["if a == b or c==d and e==f", "[[1, 2]] and [[ -f x ]]"]);
}

#[test]
fn front_matter_is_metadata() {
    let text =
        "\u{feff}---\r\ntitle: \"A: b\"\r\nauthors: [Ann, Bo]\r\ntags:\r\n  - x\r\n---\r\nText";
    let document = read(text);
    assert_eq!(read(&text.replace('\n', "")), document);
    let (title, author) = (Some("A: b".into()), Some("Ann, Bo".into()));
    let properties = vec![("tags".into(), "\n  - x".into())];
    assert_eq!(document.meta, Meta { title, author, properties, ..Meta::default() });
    assert_eq!(render::document(&document), "<p>Text</p>");
    check(&[("---\nJust words\n\n---", "<hr /><p>Just words</p><hr />")]);
}

#[test]
fn html_that_the_tree_can_say_is_kept() {
    check(&[
        ("10<sup>3</sup> H<sub>2</sub>O<br>next", "10<sup>3</sup> H<sub>2</sub>O<br />next"),
        ("<kbd>Ctrl</kbd> <u>**a**</u>", "<code>Ctrl</code> <u><strong>a</strong></u>"),
        ("|a|\n|-|\n|b<br>c|", "<table><tr><th>a</th></tr><tr><td>b<br />c</td></tr></table>"),
        (
            "|a|\n|-|\n|<ul><li>b</li></ul>|",
            "<table><tr><th>a</th></tr><tr><td><ul><li>b</li></ul></td></tr></table>",
        ),
        (
            "<table><tr><th colspan=2>a<tr><td rowspan=2>\n\n- b\n\n<td>c<tr><td>d</table>",
            "<table><tr><th 2x1>a</th></tr><tr><td 1x2><ul><li>b</li></ul></td><td>c</td></tr><tr><td>d</td></tr></table>",
        ),
        (
            "<details>\n<summary>More</summary>\n\n*Text*\n\n</details>",
            "<details>More<p><em>Text</em></p></details>",
        ),
        (
            "```mermaid\ngraph LR\n```",
            "<pre><code class=\"language-mermaid\">graph LR\n</code></pre>",
        ),
        ("<!-- page 2 -->\n\nText", "<page 2 /><p>Text</p>"),
    ]);
}

#[test]
fn other_html_is_sanitised() {
    check(&[
        ("<script>alert(1)</script>\n\nText", "Text"),
        ("A <script>alert(1)</script> b", "A b"),
        ("<img src=a.png onerror=alert(1)>", "<img src=\"a.png\" alt=\"\" />"),
        ("<a href=\"java\tscript:alert(1)\">a</a>", "a"),
        ("<div onclick=\"x()\" style=\"color:red\">a</div>", "a"),
        ("a <span style=\"display:none\">b</span> c <!-- d -->", "a c"),
    ]);
    assert_eq!(receipt("A\n\n<style>p{}</style>"), "dropped: scripts and style sheets (line 3)");
}

#[test]
fn words_in_angle_brackets_are_not_html() {
    check(&[
        ("A List<String> or <your name>", "A List&lt;String&gt; or &lt;your name&gt;"),
        ("Use the <table> element", "Use the &lt;table&gt; element"),
        ("<thinking>\nHm\n</thinking>", "&lt;thinking&gt; Hm &lt;/thinking&gt;"),
    ]);
}

#[test]
fn cells_beyond_the_header_are_not_lost() {
    check(&[
        (
            "|a|b|\n|-|-|\n|1|2|3|",
            "<table><tr><th>a</th><th>b</th><th></th></tr><tr><td>1</td><td>2</td><td>3</td></tr></table>",
        ),
        (
            "|a|b|\n|-|-|\n|`x|y`|$|v|$|",
            "<table><tr><th>a</th><th>b</th></tr><tr><td><code>x|y</code></td><td><math>|v|</math></td></tr></table>",
        ),
    ]);
}

#[test]
fn pictures_in_data_uris_become_assets() {
    let document = read("![a][p] ![b][p]\n\n[p]: data:image/gif;base64,R0lGODlhAQABAAAAACw=");
    let targets: Vec<_> = document.assets.keys().collect();
    assert_eq!(targets.len(), 1);
    assert_eq!(render::document(&document).matches(targets[0].as_str()).count(), 2);
}

#[test]
fn a_terminals_colour_codes_leave_nothing_behind() {
    check(&[("\u{1B}[31mfailed\u{1B}[0m twice", "failed twice")]);
}
