//! Nodes back into text, for the libraries that read equations, drawings and articles.

use std::fmt::Write;

use super::Node;
use crate::html::push_escaped;

impl Node<'_> {
    /// Well-formed XML with no prefixes and nothing that could run.
    pub fn to_xml(self, namespace: &str) -> String {
        let mut out = String::new();
        self.write(Form::Xml(namespace), &mut out);
        out
    }

    /// HTML in which each element and each piece of text has its number in `attribute`.
    pub fn to_numbered_html(self, attribute: &str) -> String {
        let mut out = String::from("<!doctype html>");
        self.elements().for_each(|child| child.write(Form::Numbered(attribute), &mut out));
        out
    }

    fn write(self, form: Form, out: &mut String) {
        if let Some(text) = self.as_text() {
            let in_title = self.parent().is_some_and(|parent| parent.is("title"));
            match form {
                Form::Numbered(attribute) if !text.trim().is_empty() && !in_title => {
                    let _ = write!(out, "<span {attribute}=\"{}\">", self.id);
                    push_escaped(text, true, out);
                    out.push_str("</span>");
                }
                _ => push_escaped(text, true, out),
            }
        }
        let name = self.name().rsplit(':').next().unwrap_or_default();
        let is_left_out = match form {
            Form::Xml(_) => matches!(name, "script" | "foreignObject" | "annotation-xml"),
            Form::Numbered(_) => matches!(name, "script" | "style" | "template"),
        };
        if !is_name(name) || is_left_out {
            return;
        }
        out.extend(["<", name]);
        let inner = match form {
            Form::Xml("") => form,
            Form::Xml(namespace) => {
                out.extend([" xmlns=\"", namespace, "\""]);
                Form::Xml("")
            }
            Form::Numbered(attribute) => {
                let _ = write!(out, " {attribute}=\"{}\"", self.id);
                form
            }
        };
        let mut has_href = false;
        for attribute in self.attributes() {
            let key = &*attribute.name.local;
            let is_foreign = attribute.name.prefix.is_some() && key != "href";
            let runs = key.starts_with("on") || attribute.value.contains("script:");
            let repeats = key == "href" && std::mem::replace(&mut has_href, true);
            if is_name(key) && key != "xmlns" && !is_foreign && !runs && !repeats {
                out.extend([" ", key, "=\""]);
                push_escaped(&attribute.value, true, out);
                out.push('"');
            }
        }
        out.push('>');
        self.children().for_each(|child| child.write(inner, out));
        if name != "br" || matches!(form, Form::Xml(_)) {
            out.extend(["</", name, ">"]);
        }
    }
}

#[derive(Clone, Copy)]
enum Form<'a> {
    /// With the namespace still to declare.
    Xml(&'a str),
    Numbered(&'a str),
}

fn is_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}
