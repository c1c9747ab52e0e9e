use crate::{Imported, PNG, zip};

fn vault(note: &str) -> Imported {
    Imported::of(&zip(&[
        (".obsidian/app.json", b"{}"),
        ("Note.md", note.as_bytes()),
        (
            "deep/Other note.md",
            b"---\nkey: value\n---\nTop\n\n## Part two\n\nSee [[Note]]\n\n## End\n\n![[Note]]\n",
        ),
        ("files/map.png", PNG),
        ("files/Offer 1.pdf", b"%PDF-1.4"),
    ]))
}

#[test]
fn links_resolve_across_the_vault_and_nothing_else_changes() {
    let kept = "---\ntags: [a]\nup: \"[[Other note]]\"\n---\n* odd  `[[Other note]]` [[Unwritten]] %%aside%%\n";
    let imported = vault(&format!(
        "{kept}[[other NOTE#Part two|*see*]] ![[map.png]] ![[Offer 1.pdf]] | [[Note\\|x]]"
    ));
    let (map, offer) = (imported.target_of(PNG), imported.target_of(b"%PDF-1.4"));
    assert!(offer.ends_with("-Offer-1.pdf"));
    let links = format!(
        "[*see*](deep/Other%20note.md#part-two) ![]({map}) [Offer 1.pdf]({offer}) | [x](Note.md)"
    );
    assert_eq!(imported.pages["Note.md"], format!("{kept}{links}"));
    imported.assert_noted("not in the export");
}

#[test]
fn embeds_are_copied_in_without_circling() {
    assert_eq!(
        vault("![[Other note#Part two]]").pages["Note.md"].trim(),
        "## Part two\n\nSee [Note](Note.md)"
    );
    let whole = &vault("![[Other note]]").pages["Note.md"];
    assert!(
        whole.trim().starts_with("Top") && whole.trim().ends_with("[Note](Note.md)"),
        "{whole}"
    );
}

#[test]
fn a_file_that_only_a_property_names_comes_along() {
    let note = "---\ncover: \"[[map.png]]\"\n---\nText";
    let imported = vault(note);
    let expected = format!("{note}\n\n[map.png]({})", imported.target_of(PNG));
    assert_eq!(imported.pages["Note.md"], expected);
}
