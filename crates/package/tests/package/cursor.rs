use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tp_package::{Element, Node, Xml};
use tp_tree::Result;

/// Spells out what the cursor sees, passing over the elements called `skip`.
fn outline(source: &[u8]) -> Result<String> {
    fn walk(xml: &mut Xml, element: Element, out: &mut String) -> Result<()> {
        out.extend([xml.name(), &xml.attr("v").unwrap_or_default(), "("]);
        while let Some(node) = xml.node(element)? {
            match node {
                Node::Text => out.push_str(&xml.characters()),
                Node::Element(_) if xml.name() == "skip" => {}
                Node::Element(child) if xml.name() == "t" => out.push_str(&xml.text(child)?),
                Node::Element(child) => walk(xml, child, out)?,
            }
        }
        out.push(')');
        Ok(())
    }
    let (mut xml, mut out) = (Xml::new(source), String::new());
    let root = xml.root()?;
    walk(&mut xml, root, &mut out)?;
    Ok(out)
}

#[test]
fn reads_every_kind_of_markup() {
    let source = r#"<?xml version="1.0"?><!DOCTYPE a [<!ENTITY e "x>">]><w:a xmlns:v="n" w:v = '/>&lt;'>
<!-- <b> --><b/><t>1 &amp; &#x32; &e;<![CDATA[&lt;]]></t></w:a >"#;
    assert_eq!(outline(source.as_bytes()).unwrap(), "a/><(\nb()1 & 2 &e;&lt;)");
}

#[test]
fn reads_other_encodings() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    assert_eq!(outline(&utf16("\u{FEFF}<a>é</a>")).unwrap(), "a(é)");
    assert_eq!(outline(&utf16("<a>é</a>")).unwrap(), "a(é)");
    assert_eq!(outline(b"<?xml version='1.0' encoding='ISO-8859-1'?><a>\xE9</a>").unwrap(), "a(é)");
}

#[test]
fn refuses_what_is_cut_short_or_too_deep() {
    assert_eq!(outline(b"<a><b>text").unwrap_err().code(), "damaged");
    assert_eq!(outline("<a>".repeat(300).as_bytes()).unwrap_err().code(), "over_limit");
}

#[test]
fn a_raw_subtree_stands_alone() {
    let long = "é".repeat(100_000);
    let source = format!(
        r#"<a xmlns:m="urn:m" xmlns:z="urn:z"><m:b q:c="1"><m:t>{long}</m:t></m:b><d/></a>"#
    );
    let mut xml = Xml::new(source.as_bytes());
    let root = xml.root().unwrap();
    let child = xml.child(root).unwrap().unwrap();
    assert_eq!(xml.namespace(), Some("urn:m"));
    let expected = format!(
        r#"<m:b xmlns:m="urn:m" xmlns:q="urn:undeclared:q" q:c="1"><m:t>{long}</m:t></m:b>"#
    );
    assert!(xml.raw(child).unwrap() == expected);
    assert!(xml.child_named(root, "d").unwrap().is_some());
}

/// XML beside the outline that it must give.
fn fragments() -> impl Strategy<Value = (String, String)> {
    let leaves = [
        ("é&amp;/>", "é&/>"),
        ("<b v='>'/>", "b>()"),
        ("<skip/>", ""),
        ("<!--</skip>-->", ""),
        ("<t>x</t>", "x"),
    ];
    let leaf = prop::sample::select(leaves.to_vec())
        .prop_map(|(xml, seen)| (xml.to_owned(), seen.to_owned()));
    leaf.prop_recursive(5, 40, 5, |inner| {
        (prop::sample::select(vec!["skip", "skipper", "b"]), prop::collection::vec(inner, 0..5))
            .prop_map(|(name, children)| {
                let (xml, seen): (String, String) = children.into_iter().unzip();
                (
                    format!("<p:{name}>{xml}</p:{name}>"),
                    if name == "skip" { String::new() } else { format!("{name}({seen})") },
                )
            })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn skipping_is_exact_wherever_the_window_ends((xml, seen) in fragments(), before_edge in 0..200_usize) {
        let source = format!("<a><skip>{}</skip>{xml}</a>", " ".repeat(65_520 - before_edge));
        prop_assert_eq!(outline(source.as_bytes()).unwrap(), format!("a({seen})"));
    }
}

#[test]
fn names_and_values_of_any_length_are_read_and_passed_over() {
    for length in 1..70 {
        let (prefix, name, value) = ("p".repeat(length), "n".repeat(length), "v".repeat(length));
        let tag = format!("{prefix}:{name}");
        let source = format!(
            "<r><{tag}><{tag}x/><{tag}>{value}</{tag}></{tag} >\
             <{tag} {tag} = '>{value}'>{value}&amp;</{tag}></r>"
        );
        let mut xml = Xml::new(source.as_bytes());
        let root = xml.root().unwrap();
        xml.child(root).unwrap();
        let second = xml.child(root).unwrap().unwrap();
        assert_eq!(xml.name(), name);
        assert_eq!(xml.attr(&name).unwrap(), format!(">{value}"));
        assert_eq!(xml.text(second).unwrap(), format!("{value}&"));
        assert_eq!(xml.child(root).unwrap(), None);
    }
}
