//! Draws Mermaid diagrams.

use std::sync::LazyLock;
use std::time::Duration;

use merman::svg::{RootBackgroundPostprocessor, SvgPipeline};
use merman::{MermaidEngine, OperationControl, ParseOptions, Renderer, SourcePresentationConfig};
use tp_tree::{Block, Document, Image, Inline, Receipt};
use tp_writers::losses::Losses;

const TIME_PER_DIAGRAM: Duration = Duration::from_secs(10);
/// Brings the labels down to the size of running text.
const SHOWN_SCALE: f64 = 0.875;
const MAX_ALT_CHARS: usize = 300;

static RENDERER: LazyLock<Renderer> = LazyLock::new(|| {
    let (ground, line) = ("#eef4fb", "#6f9bd1");
    let look = SourcePresentationConfig::from_value(serde_json::json!({
        "theme": "default",
        "look": "classic",
        "layout": "dagre",
        "fontFamily": "Arial, \"Liberation Sans\", Helvetica, sans-serif",
        "themeVariables": {
            "mainBkg": ground,
            "nodeBorder": line,
            "actorBkg": ground,
            "actorBorder": line,
            "actorLineColor": line,
            "labelBoxBkgColor": ground,
            "labelBoxBorderColor": line,
            "edgeLabelBackground": "#ffffff",
            "stateBkg": ground,
            "clusterBkg": "#f8fafc",
            "clusterBorder": "#cfd6de",
            // The usual first two slices are almost white.
            "pie1": "#8ab8f0",
            "pie2": "#f5c26b",
            "pie3": "#8fd3a4",
            "pieOpacity": "1",
            "pieStrokeColor": "#ffffff",
            "pieOuterStrokeColor": "#ffffff",
        },
        "flowchart": { "minNodeWidth": 0 },
        "gantt": { "useWidth": 800 },
    }));
    Renderer::new()
        .with_presentation_engine(MermaidEngine::new().with_site_config(look))
        .with_parse_options(ParseOptions::strict())
});

/// Replaces each Mermaid code block with a picture of it, an SVG asset.
pub fn draw_diagrams(document: &mut Document, receipt: &mut Receipt) {
    let mut losses = Losses::new(receipt);
    let mut assets = std::mem::take(&mut document.assets);
    document.for_each_block_mut(|block| {
        losses.reach(block);
        let Block::Code(code) = block else { return };
        if !code.language.eq_ignore_ascii_case("mermaid") {
            return;
        }
        match crate::guarded(|| finish(&render(&code.text)?)).flatten() {
            Some((svg, image)) => {
                let image = Image { target: assets.add(svg.into_bytes()), ..image };
                *block = Block::Paragraph(vec![Inline::Image(Box::new(image))]);
            }
            None => losses.approximated("diagrams that could not be drawn, shown as code"),
        }
    });
    document.assets = assets;
}

/// Labels become plain SVG text, on white, so that any program and any page can show them.
fn render(source: &str) -> Option<String> {
    let pipeline =
        SvgPipeline::resvg_safe().with_postprocessor(RootBackgroundPostprocessor::new("#ffffff"));
    let request = RENDERER.default_svg_request().with_pipeline(pipeline);
    let control = OperationControl::new().with_deadline(TIME_PER_DIAGRAM);
    Some(RENDERER.render_svg_with(source, request, control).ok()?.into_parts().0)
}

/// Gives the drawing a size of its own, where Mermaid leaves that to the page, and describes it.
fn finish(svg: &str) -> Option<(String, Image)> {
    let tree = roxmltree::Document::parse(svg).ok()?;
    let root = tree.root_element();
    let view: Vec<f64> =
        root.attribute("viewBox")?.split_whitespace().flat_map(str::parse).collect();
    let [_, _, width, height] = view[..] else { return None };
    let (width, height) = (width.ceil(), height.ceil());

    let mut sized = svg.to_owned();
    for attribute in
        root.attributes().rev().filter(|attribute| matches!(attribute.name(), "width" | "height"))
    {
        sized.replace_range(attribute.range(), "");
    }
    let sized = sized.replacen("<svg", &format!("<svg width=\"{width}\" height=\"{height}\""), 1);

    let labels =
        root.descendants().filter(|node| node.has_tag_name("text")).map(crate::svg::words_in);
    let labels: Vec<_> = labels.filter(|label| !label.is_empty()).collect();
    let alt = format!("Diagram: {}", labels.join(", ")).chars().take(MAX_ALT_CHARS).collect();
    Some((sized, Image { alt, width: Some((width * SHOWN_SCALE) as u32), ..Image::default() }))
}
