use crate::{Imported, PNG, zip};

fn id(digit: char) -> String {
    digit.to_string().repeat(32)
}

#[test]
fn every_part_is_read_and_links_follow_ids() {
    let (a, b, c) = (id('a'), id('b'), id('c'));
    let home = format!(
        "# Home: start\n\n[Plan](Moved%20{b}.md) [Web](https://www.notion.so/Plan-{b}?pvs=21) \
         [Data](Home%20{a}/data.zip) ![](Home%20{a}/map.png)\n\n<aside>\n💡 Mind\n\n</aside>\n\nAfter"
    );
    let attached = zip(&[("inner.md", b"not a page")]);
    let first = zip(&[
        (&format!("Export-1/Team/Home {a}.md"), home.as_bytes()),
        ("Export-1/index.html", format!("<a href=\"Team/Lost {c}.md\">Lost</a>").as_bytes()),
    ]);
    let second = zip(&[
        (&format!("Export-1/Team/Home {a}/Plan {b}.md"), b"# Plan"),
        (&format!("Export-1/Team/Home {a}/data.zip"), &attached),
        (&format!("Export-1/Team/Home {a}/map.png"), PNG),
    ]);
    let imported =
        Imported::of(&zip(&[("Export-1-Part-1.zip", &first), ("Export-1-Part-2.zip", &second)]));
    assert_eq!(imported.paths(), ["Team/Home start.md", "Team/Home start/Plan.md"]);
    let links = "[Plan](Home%20start/Plan.md) [Web](Home%20start/Plan.md)";
    let parts =
        [links, imported.target_of(&attached), imported.target_of(PNG), "> [!NOTE]\n> 💡 Mind\n"];
    imported.assert_has("Team/Home start.md", &parts);
    imported.assert_noted("is a part missing?) (Team/Lost");
    assert_eq!((imported.counts.attachments, imported.counts.left_out), (2, 0));
}

#[test]
fn database_rows_keep_their_pages() {
    let (a, b, c, d) = (id('a'), id('b'), id('c'), id('d'));
    let imported = Imported::of(&zip(&[
        (&format!("Tasks {a}.csv"), b"Name\nTea"),
        (
            &format!("Tasks {a}_all.csv"),
            format!("\u{feff}Name,After\nTea,Twin (Tasks/Twin%20{c}.md)\nTwin,\nTwin,").as_bytes(),
        ),
        (
            &format!("Tasks/Tea {b}.md"),
            format!("# Tea\n\nDone: No\nAfter: Twin (Twin%20{d}.md)\n\nBody: text").as_bytes(),
        ),
        (&format!("Tasks/Twin {c}.md"), b"# Twin"),
        (&format!("Tasks/Twin {d}.md"), b"# Twin"),
    ]));
    let parts = [
        "| [Tea](Tasks/Tea.md) | [Twin](Tasks/Twin.md) |",
        "| Twin |",
        "- [Twin](Tasks/Twin%202.md)",
    ];
    imported.assert_has("Tasks.md", &parts);
    assert_eq!(
        imported.pages["Tasks/Tea.md"],
        "# Tea\n\n- Done: No\n- After: [Twin](Twin%202.md)\n\nBody: text\n"
    );
}

#[test]
fn html_blocks_become_their_markdown_kin() {
    let page = r#"<html><head><title>Q &amp; A</title></head><body><h1 class="page-title">Q &amp; A</h1>
        <ul class="to-do-list"><li><div class="checkbox checkbox-on"></div> <span>Done</span></li></ul>
        <ol start="1"><li>One</li></ol><ol start="2"><li>Two</li></ol>
        <figure class="callout"><div><span class="icon">💡</span></div><div><p>Mind</p></div></figure>
        <ul class="toggle"><li><details open=""><summary>More</summary><p>Inside</p></details></li></ul>"#;
    let imported = Imported::of(&zip(&[(&format!("Q A {}.html", id('a')), page.as_bytes())]));
    imported.assert_has(
        "Q & A.md",
        &["- [x] Done", "1. One\n2. Two", "> [!NOTE] 💡\n> Mind", "\n<details>"],
    );
}
