use tp_tree::{Block, Document, Inline, Receipt};
use tp_writers::pictures::Svg;

use super::{drawn, notes};

fn only_svg(document: &Document) -> &str {
    assert_eq!(document.assets.len(), 1);
    document
        .assets
        .values()
        .map(|asset| str::from_utf8(&asset.bytes).expect("an SVG"))
        .next()
        .expect("an SVG")
}

#[test]
fn seven_kinds_are_drawn_with_their_labels_as_text() {
    for source in [
        "flowchart LR\nA[Harvest] --> B",
        "sequenceDiagram\nA->>B: Harvest",
        "classDiagram\nHarvest <|-- B",
        "stateDiagram-v2\n[*] --> Harvest",
        "erDiagram\nHarvest ||--o{ B : has",
        "gantt\ndateFormat YYYY-MM-DD\nHarvest :a, 2027-01-04, 3d",
        "pie\n\"Harvest\" : 3\n\"Rest\" : 1",
    ] {
        let (document, receipt) = drawn(source);
        assert!(receipt.is_empty(), "{source}");
        let [Block::Paragraph(line)] = &document.blocks[..] else { panic!("{source}") };
        assert!(matches!(&line[..], [Inline::Image(image)] if image.alt.contains("Harvest")));
        assert!(!only_svg(&document).contains("<foreignObject"), "{source}");
    }
}

#[test]
fn one_that_cannot_be_drawn_stays_code_and_is_reported() {
    let (document, receipt) = drawn("flowchart LR\nA --> [");
    assert_eq!(document.blocks, [Block::code("mermaid", "flowchart LR\nA --> [")]);
    assert_eq!(notes(&receipt), ["approximated: diagrams that could not be drawn, shown as code"]);
}

#[test]
fn a_diagram_holds_no_script_and_names_no_address() {
    let (document, _) = drawn(
        "%%{init: {\"securityLevel\": \"loose\"}}%%\nflowchart LR\n\
         A[\"<img src='https://example.com/a.png' onerror='a()'> Label\"] --> B\n\
         click B \"javascript:a()\"",
    );
    let asset = document.assets.values().next().unwrap();
    assert!(Svg::inspect(asset).unwrap().is_inert, "{}", only_svg(&document));
}

#[test]
fn a_diagram_is_inside_the_page_the_word_file_and_the_book() {
    let (mut document, mut receipt) = drawn("flowchart LR\nA --> B");
    tp_typeset::rasterise(&mut document, &mut receipt);
    let html = tp_writers::html::write(&document, &Default::default(), &mut receipt).unwrap();
    assert!(html.contains("<img src=\"data:image/svg+xml;base64,"));
    let raster = document.assets.values().next().unwrap().raster.clone().unwrap();
    for file in [
        tp_writers::docx::write(&document, &Default::default(), &mut receipt).unwrap(),
        tp_writers::epub::write(&document, &Default::default(), &mut receipt).unwrap(),
    ] {
        assert!(file.windows(raster.len()).any(|window| window == raster));
    }
    assert!(receipt.is_empty(), "{receipt:?}");
}

#[test]
fn a_drawing_cannot_pull_in_a_local_file() {
    let picture = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/images/sample.png");
    assert!(std::path::Path::new(picture).is_file());
    let rasterised = |content: &str| {
        let (mut document, mut receipt) = (Document::default(), Receipt::default());
        let svg =
            format!("<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>{content}</svg>");
        document.assets.add(svg.into());
        tp_typeset::rasterise(&mut document, &mut receipt);
        (document.assets.values().next().unwrap().raster.clone().unwrap(), notes(&receipt).concat())
    };
    let (pixels, notes) = rasterised(&format!("<image href='{picture}' width='9' height='9'/>"));
    assert_eq!(pixels, rasterised("").0);
    assert!(notes.contains("kept in other files"), "{notes}");
}

#[test]
fn a_drawing_nested_deeply_through_an_entity_is_not_drawn() {
    let deep = "<g>".repeat(500_000) + &"</g>".repeat(500_000);
    let svg = format!("<!--<svg--><!DOCTYPE svg [<!ENTITY a '{deep}'>]><svg>&a;</svg>");
    let mut document = Document::default();
    document.assets.add(svg.into());
    tp_typeset::rasterise(&mut document, &mut Receipt::default());
    assert!(document.assets.values().all(|asset| asset.raster.is_none()));
}
