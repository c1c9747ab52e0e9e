//! Equations: MathML, and what KaTeX, MathJax, MediaWiki and pandoc leave in a page.

use html5ever::local_name as name;
use tp_tree::{Block, Inline, NoteKind};

use super::dom::{Dom, Node, Syntax};
use super::reader::{Common, Reader};

/// Classes of elements that hold one equation several times, once as MathML.
const WRAPPERS: [&str; 4] = ["katex", "katex-display", "mwe-math-element", "MathJax"];

/// Whether this is MathJax's picture of an equation whose source follows in a script.
pub fn is_rendering(class: &str) -> bool {
    class.starts_with("MathJax_") || class == "MathJax" || class.starts_with("mjx-chtml")
}

impl<'a> Reader<'a, '_> {
    /// Reads `node` if it is an equation, and says whether it was.
    pub fn equation(&mut self, node: Node<'a>, common: &Common) -> bool {
        let has_class = |classes: &[&str]| {
            common.class.split_ascii_whitespace().any(|own| classes.contains(&own))
        };
        let (latex, is_display) = match *node.name() {
            name!("math") if common.hidden || common.style.hides => return false,
            name!("math") => (self.latex(node), node.value("display") == "block"),
            name!("script") if node.value("type").starts_with("math/tex") => {
                (node.texts().collect(), node.value("type").contains("display"))
            }
            _ if common.class.is_empty() || common.hidden || common.style.hides => return false,
            _ if has_class(&WRAPPERS)
                && (node.is("mjx-container") || !is_rendering(common.class)) =>
            {
                let Some(math) = node.find("math") else { return false };
                let is_own = |child: Node| {
                    child.id == node.id
                        || child.as_text().is_some_and(|text| text.trim().is_empty())
                };
                let stands_alone = node
                    .parent()
                    .is_some_and(|parent| parent.is("dd") && parent.children().all(is_own));
                (
                    self.latex(math),
                    math.value("display") == "block"
                        || has_class(&["katex-display"])
                        || stands_alone,
                )
            }
            _ if has_class(&["math", "arithmatex"]) && node.elements().next().is_none() => {
                let source: String = node.texts().collect();
                let between = |open, close| source.trim().strip_prefix(open)?.strip_suffix(close);
                match (between("\\(", "\\)"), between("\\[", "\\]").or(between("$$", "$$"))) {
                    (Some(latex), _) => (latex.into(), false),
                    (_, Some(latex)) => (latex.into(), true),
                    _ => return false,
                }
            }
            _ => return false,
        };
        if self.left_out.contains(&node.id) {
            return true;
        }
        self.mark_place(node, common.id);
        match tp_math::without_style_wrapper(&latex) {
            "" => {}
            latex if is_display => self.flow.block(Block::Math(latex.into())),
            latex => self.flow.push(Inline::Math(latex.into())),
        }
        true
    }

    pub fn latex(&mut self, math: Node<'a>) -> String {
        let Some(source) = math.source() else { return self.translate(math) };
        if let Some(known) = self.equations.get(source) {
            return known.clone();
        }
        if let Ok(latex) = tp_math::mathml_to_latex(source) {
            self.equations.insert(source, latex.clone());
            return latex;
        }
        // The HTML parser knows more entities.
        let mut dom = Dom::default();
        let root = dom.parse_leniently(source, Syntax::Xhtml).ok();
        let parsed = root.and_then(|root| dom.node(root).find("math"));
        self.translate(parsed.unwrap_or(math))
    }

    fn translate(&mut self, math: Node) -> String {
        let is_source = |node: &Node| {
            node.is("annotation") && node.value("encoding").to_ascii_lowercase().ends_with("tex")
        };
        if let Some(source) = math.descendants().find(is_source).filter(|source| source.has_text())
        {
            return source.texts().collect();
        }
        tp_math::mathml_to_latex(&math.to_xml("")).unwrap_or_else(|_| {
            self.note(NoteKind::Approximated, "equations kept as their bare symbols");
            math.attribute("alttext").map_or_else(|| math.words(), String::from)
        })
    }
}
