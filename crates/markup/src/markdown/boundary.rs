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
