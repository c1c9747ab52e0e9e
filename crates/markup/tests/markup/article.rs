//! A page's article alone.

use tp_tree::ReadOptions;

use crate::support::convert_page;

fn article(html: &str) -> (String, String) {
    convert_page(html, ReadOptions { article: true, ..ReadOptions::default() })
}

#[test]
fn the_page_around_goes_while_code_callouts_and_tables_stay() {
    let prose =
        "Bread needs flour, water, salt and time, and most of all it needs patience. ".repeat(5);
    let (markdown, notes) = article(&format!(
        "<title>Bread</title><nav><a href=/>Home</a> <a href=/shop>Shop</a></nav>
        <article><h1>Bread</h1><p>{prose}</p>
        <div class=code-widget><pre><code class=language-sh>knead --long</code></pre></div>
        <aside class='admonition tip'><p>Wait.</p></aside>
        <table><tr><th>Flour<th>Water<tr><td>500<td>350</table>
        <div class=share><a href=/x>Share this</a></div><p>{prose}</p></article>
        <div class=sidebar><a href=/more>More stories</a></div><footer>Imprint</footer>"
    ));
    let prose = prose.trim();
    let expected = format!(
        "---\ntitle: Bread\n---\n\n# Bread\n\n{prose}\n\n```sh\nknead --long\n```\n\n> [!TIP]\n> Wait.\n\n\
        | Flour | Water |\n| --- | --- |\n| 500 | 350 |\n\n{prose}"
    );
    assert_eq!(markdown, expected);
    assert_eq!(notes, "dropped: the page around the article");
}

#[test]
fn a_page_without_an_article_is_read_whole() {
    let (markdown, notes) = article("<img src=a.png>");
    assert_eq!(markdown, "![](a.png)");
    assert_eq!(notes, "guessed: no article stands out, so the whole page was read");
}
