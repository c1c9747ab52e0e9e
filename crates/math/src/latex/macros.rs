//! Common commands and environments that math-core lacks, in terms of those that it has.

/// The number of arguments and the replacement.
pub fn built_in(command: &str) -> Option<(usize, &'static str)> {
    Some(match command.strip_prefix('\\')? {
        "boxed" => (1, r"{\color[HTML]{010203}#1}"),
        "fbox" | "framebox" => (1, r"\boxed{\text{#1}}"),
        "colorbox" => (2, r"\boxed{\text{#2}}"),
        "substack" => (1, r"\begin{subarray}{c}#1\end{subarray}"),
        "tag" => (1, r"\qquad\text{(#1)}"),
        "eqref" => (1, r"\text{(#1)}"),
        "ref" => (1, r"\text{#1}"),
        "href" => (2, "{#2}"),
        "label" | "vspace" | "cline" => (1, ""),
        "nonumber" | "notag" | "allowbreak" | "nobreak" | "hfill" | "tiny" | "small"
        | "footnotesize" | "normalsize" | "large" | "Large" | "LARGE" | "huge" | "Huge" => (0, ""),
        "mathnormal" | "smash" | "mathclap" | "mathllap" | "mathrlap" | "ensuremath"
        | "lefteqn" => (1, "{#1}"),
        "pmb" => (1, r"\boldsymbol{#1}"),
        "mathds" | "mathbbm" => (1, r"\mathbb{#1}"),
        "widetilde" => (1, r"\tilde{#1}"),
        "widecheck" => (1, r"\check{#1}"),
        "cancelto" => (2, r"\overset{#1}{\cancel{#2}}"),
        "nicefrac" | "sfrac" => (2, "{#1}/{#2}"),
        "abs" => (1, r"\left|#1\right|"),
        "norm" => (1, r"\left\|#1\right\|"),
        "set" => (1, r"\{#1\}"),
        "pod" => (1, r"\quad(#1)"),
        "dv" => (2, r"\frac{\mathrm{d}#1}{\mathrm{d}#2}"),
        "pdv" => (2, r"\frac{\partial #1}{\partial #2}"),
        "SI" | "qty" => (2, r"#1\,\mathrm{#2}"),
        "si" | "unit" => (1, r"\mathrm{#1}"),
        "cdots" | "dotsb" | "dotsm" | "dotsi" => (0, "⋯"),
        "ldots" | "dots" | "dotsc" | "dotso" => (0, "…"),
        "euro" => (0, "€"),
        "AA" => (0, r"\text{Å}"),
        "LaTeX" => (0, r"\text{LaTeX}"),
        "TeX" => (0, r"\text{TeX}"),
        "sgn" => (0, r"\operatorname{sgn}"),
        "tr" => (0, r"\operatorname{tr}"),
        "Tr" => (0, r"\operatorname{Tr}"),
        "rank" => (0, r"\operatorname{rank}"),
        "cr" | "newline" => (0, r"\\"),
        _ => return None,
    })
}

/// The environment of math-core that stands for `name`, and whether `name` takes an argument that it does not.
///
/// Numbered environments lose their automatic numbers, which would start again at 1 in each equation.
pub fn environment(name: &str) -> (&str, bool) {
    match name.trim_end_matches('*') {
        "align" | "split" | "flalign" | "eqnarray" => ("aligned", false),
        "alignat" | "alignedat" => ("aligned", true),
        "equation" | "displaymath" | "math" | "gather" | "multline" | "multlined" => {
            ("gathered", false)
        }
        "smallmatrix" => ("matrix", false),
        "psmallmatrix" => ("pmatrix", false),
        "bsmallmatrix" => ("bmatrix", false),
        "tabular" => ("array", false),
        other => (other, false),
    }
}
