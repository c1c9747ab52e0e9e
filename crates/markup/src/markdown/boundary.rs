//! Page, slide and sheet boundaries as comments: `<!-- page 14 -->`.

use tp_tree::Boundary;

pub fn to_comment(boundary: &Boundary) -> String {
    let place = boundary
        .to_string()
        .replace(char::is_control, " ")
        .replace("&amp;", "&amp;amp;")
        .replace("&gt;", "&amp;gt;")
        .replace('>', "&gt;");
    format!("<!-- {place} -->")
}

/// The boundary that `html` marks, if it is such a comment and nothing else.
pub fn from_comment(html: &str) -> Option<Boundary> {
    let place = html.trim().strip_prefix("<!-- ")?.strip_suffix(" -->")?;
    match place.split_once(' ')? {
        ("page", number) => number.parse().ok().map(Boundary::Page),
        ("slide", number) => number.parse().ok().map(Boundary::Slide),
        ("sheet", name) if !name.contains(['\n', '>']) => {
            Some(Boundary::Sheet(name.replace("&gt;", ">").replace("&amp;", "&").into()))
        }
        _ => None,
    }
}
