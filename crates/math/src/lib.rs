//! Equations between LaTeX, MathML, OMML and typst.

/// Why an equation could not be translated. Callers keep its source and say so in the receipt.
#[derive(Clone, Debug, PartialEq)]
pub struct Untranslatable(pub String);

/// `xml` is one `oMath` element. Prefixes are ignored and need not be declared.
pub fn omml_to_latex(_xml: &str) -> Result<String, Untranslatable> {
    Err(Untranslatable("not built yet".into()))
}

/// `xml` is one `math` element. Prefixes are ignored and need not be declared.
pub fn mathml_to_latex(_xml: &str) -> Result<String, Untranslatable> {
    Err(Untranslatable("not built yet".into()))
}

/// One `math` element, well-formed and with its namespace, so that it serves HTML and XHTML.
pub fn latex_to_mathml(_latex: &str, _display: bool) -> Result<String, Untranslatable> {
    Err(Untranslatable("not built yet".into()))
}

/// One `m:oMath` element.
pub fn latex_to_omml(_latex: &str, _display: bool) -> Result<String, Untranslatable> {
    Err(Untranslatable("not built yet".into()))
}
