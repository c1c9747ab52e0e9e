//! Equations between LaTeX, MathML, OMML and typst, and from MTEF.
//!
//! math-core turns LaTeX into MathML. Every other direction goes through the small tree in `node`.

mod latex;
mod mathml;
mod mtef;
mod node;
mod omml;
mod symbols;
mod typst;
mod xml;

pub use mathml::without_style_wrapper;
pub use typst::string_literal as typst_string;

/// Why an equation could not be translated. Callers keep its source and say so in the receipt.
#[derive(Clone, Debug, PartialEq)]
pub struct Untranslatable(pub String);

impl Untranslatable {
    fn because(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

type Result<T> = std::result::Result<T, Untranslatable>;

/// `xml` is one `oMath` element. Prefixes are ignored and need not be declared.
pub fn omml_to_latex(xml: &str) -> Result<String> {
    Ok(latex::write(&omml::read(&xml::parse(xml)?)))
}

/// `xml` is one `math` element. Prefixes are ignored and need not be declared.
pub fn mathml_to_latex(xml: &str) -> Result<String> {
    let math = xml::parse(xml)?;
    Ok(mathml::tex_annotation(&math).unwrap_or_else(|| latex::write(&mathml::read(&math))))
}

/// `stream` is the "Equation Native" stream of an Equation Editor or MathType object.
pub fn mtef_to_latex(stream: &[u8]) -> Result<String> {
    let row = mtef::read(stream).ok_or_else(|| Untranslatable::because("its form is not known"))?;
    Ok(latex::write(&row))
}

/// One `math` element, well-formed and with its namespace, so that it serves HTML and XHTML.
pub fn latex_to_mathml(latex: &str, display: bool) -> Result<String> {
    Ok(mathml::write(mathml::from_latex(latex, display)?, latex))
}

/// One `m:oMath` element. It uses the prefixes `m` and `w`.
pub fn latex_to_omml(latex: &str, display: bool) -> Result<String> {
    Ok(omml::write(&mathml::read(&mathml::from_latex(latex, display)?), display))
}

/// What stands between typst's dollar signs.
pub fn latex_to_typst(latex: &str, display: bool) -> Result<String> {
    Ok(typst::write(&mathml::read(&mathml::from_latex(latex, display)?)))
}

/// The same for a display equation that must wrap: its lines, each in pieces that stay whole.
pub fn latex_to_typst_terms(latex: &str) -> Result<Vec<Vec<String>>> {
    Ok(typst::terms(&mathml::read(&mathml::from_latex(latex, true)?)))
}
