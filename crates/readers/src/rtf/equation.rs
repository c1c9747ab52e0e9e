//! Rebuilds the OMML that an equation's groups mirror: `{\mf{\mnum …}}` is `<f><num>…</num></f>`.

#[derive(Default)]
pub struct Equation {
    xml: String,
    /// The open elements, each with its own text.
    open: Vec<(String, String)>,
}

impl Equation {
    pub fn open(&mut self, name: &str) {
        self.xml.extend(["<", name, ">"]);
        self.open.push((name.into(), String::new()));
    }

    pub fn text(&mut self, text: &str) {
        if let Some((_, own)) = self.open.last_mut() {
            own.push_str(&text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;"));
        }
    }

    /// A run's text is its content; any other element's is the value of a property.
    pub fn close(&mut self) {
        let Some((name, text)) = self.open.pop() else { return };
        if name == "r" {
            self.xml.extend(["<t>", &text, "</t>"]);
        } else if !text.trim().is_empty() && self.xml.ends_with(&format!("<{name}>")) {
            self.xml.pop();
            self.xml.extend([" val=\"", text.trim(), "\">"]);
        }
        self.xml.extend(["</", &name, ">"]);
    }

    pub fn take_latex(&mut self) -> Option<String> {
        self.close();
        tp_math::omml_to_latex(&std::mem::take(self).xml).ok()
    }
}
