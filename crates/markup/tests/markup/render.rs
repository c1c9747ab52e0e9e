//! A tree as HTML in the manner of the CommonMark examples, without line ends between blocks.

use tp_tree::{Align, Block, Document, Inline, List, Table};

pub fn document(document: &Document) -> String {
    let notes = document.footnotes.iter().map(|note| element("note", &blocks(note)));
    blocks(&document.blocks) + &notes.collect::<String>()
}

fn element(name: &str, content: &str) -> String {
    format!("<{name}>{content}</{}>", name.split(' ').next().unwrap_or(name))
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn attribute(name: &str, value: &str) -> String {
    if value.is_empty() { String::new() } else { format!(" {name}=\"{}\"", escape(value)) }
}

fn blocks(all: &[Block]) -> String {
    all.iter().map(block).collect()
}

fn tight(all: &[Block]) -> String {
    let bare =
        |one: &Block| if let Block::Paragraph(content) = one { line(content) } else { block(one) };
    all.iter().map(bare).collect()
}

fn block(block: &Block) -> String {
    match block {
        Block::Paragraph(content) => element("p", &line(content)),
        Block::Heading { level, content } => element(&format!("h{level}"), &line(content)),
        Block::List(items) => list(items),
        Block::Definitions(entries) => entries
            .iter()
            .map(|entry| element("dt", &line(&entry.term)) + &element("dd", &tight(&entry.blocks)))
            .collect(),
        Block::Quote(inner) => element("blockquote", &blocks(inner)),
        Block::Callout(inner) => {
            element(&format!("{:?}", inner.kind), &(line(&inner.title) + &blocks(&inner.blocks)))
        }
        Block::Details(inner) => {
            element("details", &(line(&inner.summary) + &blocks(&inner.blocks)))
        }
        Block::Code(code) => {
            let text = if code.text.is_empty() { String::new() } else { escape(&code.text) + "\n" };
            let class =
                if code.language.is_empty() { "" } else { &format!("language-{}", code.language) };
            element("pre", &element(&format!("code{}", attribute("class", class)), &text))
        }
        Block::Math(latex) => element("display", latex),
        Block::Table(inner) => table(inner),
        Block::Rule => "<hr />".into(),
        Block::Boundary(place) => format!("<{place} />"),
    }
}

fn list(list: &List) -> String {
    let first_label = list.items.first().and_then(|item| item.label.as_deref());
    let counted_from = first_label.and_then(|label| label.strip_suffix(')')?.parse().ok());
    let items = list.items.iter().map(|item| {
        let label = item.label.as_deref().filter(|_| counted_from.is_none());
        let task = match item.checked {
            Some(true) => "<input checked> ",
            Some(false) => "<input> ",
            None => "",
        };
        let content = if list.loose { blocks(&item.blocks) } else { tight(&item.blocks) };
        element(
            &format!("li{}", attribute("label", label.unwrap_or_default())),
            &format!("{task}{content}"),
        )
    });
    let name = match list.start.or(counted_from) {
        None => "ul".into(),
        Some(1) => "ol".into(),
        Some(start) => format!("ol start=\"{start}\""),
    };
    element(&name, &items.collect::<String>())
}

fn table(table: &Table) -> String {
    let rows = table.rows.iter().enumerate().map(|(index, row)| {
        let cells = row.iter().enumerate().map(|(column, cell)| {
            let mut name = String::from(if index < table.header_rows { "th" } else { "td" });
            if table.alignment(column) != Align::Default {
                name +=
                    &attribute("align", &format!("{:?}", table.alignment(column)).to_lowercase());
            }
            if (cell.colspan, cell.rowspan) != (1, 1) {
                name += &format!(" {}x{}", cell.colspan, cell.rowspan);
            }
            let content = cell.blocks();
            element(&name, &if content.len() > 1 { blocks(&content) } else { tight(&content) })
        });
        element("tr", &cells.collect::<String>())
    });
    element("table", &(line(&table.caption) + &rows.collect::<String>()))
}

fn line(inlines: &[Inline]) -> String {
    inlines.iter().map(inline).collect()
}

fn inline(inline: &Inline) -> String {
    match inline {
        Inline::Text(text) => escape(text),
        Inline::Styled(mark, content) => element(tp_markup::html::tag(*mark), &line(content)),
        Inline::Code(code) => element("code", &escape(code)),
        Inline::Math(latex) => element("math", latex),
        Inline::Link(link) => {
            let name =
                format!("a href=\"{}\"{}", escape(&link.target), attribute("title", &link.title));
            element(&name, &line(&link.content))
        }
        Inline::Image(image) => {
            let (target, alt) = (escape(&image.target), escape(&image.alt));
            format!("<img src=\"{target}\" alt=\"{alt}\"{} />", attribute("title", &image.title))
        }
        Inline::FootnoteRef(index) => format!("<ref {index} />"),
        Inline::Anchor(name) => format!("<anchor {name} />"),
        Inline::SoftBreak => "\n".into(),
        Inline::LineBreak => "<br />".into(),
    }
}
