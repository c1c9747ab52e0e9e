//! Text, links, pictures and equations.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use tp_markup::html::tag;
use tp_tree::{Assets, Image, Inline, Link};

use super::renderer::MAX_PAGE_BYTES;
use super::{Medium, Renderer};
use crate::address;
use crate::pictures::{Picture, Svg};
use crate::xml::put;

impl<'a> Renderer<'a> {
    pub(super) fn inlines(&mut self, inlines: &'a [Inline]) {
        for inline in inlines {
            match inline {
                Inline::Text(text) => self.text(text),
                Inline::Styled(mark, content) => {
                    self.out.extend(["<", tag(*mark), ">"]);
                    self.inlines(content);
                    self.out.extend(["</", tag(*mark), ">"]);
                }
                Inline::Code(text) => self.code_span(text),
                Inline::Math(latex) => self.equation(latex, false),
                Inline::Link(link) => match self.href(link) {
                    Some(href) => self.link(&href, &link.title, |this| this.inlines(&link.content)),
                    None => {
                        self.losses.link_target(link);
                        self.inlines(&link.content);
                    }
                },
                Inline::Image(image) => self.image(image),
                Inline::FootnoteRef(body) => self.footnote_reference(*body),
                Inline::Anchor(_) => {
                    self.out.push_str("<span");
                    self.id(inline);
                    self.out.push_str("></span>");
                }
                Inline::SoftBreak => self.out.push('\n'),
                Inline::LineBreak => self.out.push_str("<br />\n"),
            }
        }
    }

    pub(super) fn equation(&mut self, latex: &str, display: bool) {
        match tp_math::latex_to_mathml(latex, display) {
            Ok(mathml) => self.out.push_str(&mathml),
            Err(_) => {
                self.losses.equation();
                self.code_span(latex);
            }
        }
    }

    fn code_span(&mut self, text: &str) {
        self.out.push_str("<code>");
        self.text(text);
        self.out.push_str("</code>");
    }

    fn href(&self, link: &Link) -> Option<String> {
        let place = link.target.strip_prefix('#').and_then(|name| self.outline.find(name));
        match place {
            Some(place) => Some(self.place_address(place)),
            None if !link.is_safe() => None,
            // An attachment is stored and served as a picture is.
            None if let Medium::Page { picture_base: Some(base), .. } = self.medium
                && is_stored_picture(&link.target) =>
            {
                Some(format!("{base}{}", link.target))
            }
            None if self.is_book() => address::absolute(&link.target),
            None => Some(address::encoded(&link.target).into()),
        }
    }

    /// Links cannot nest, so one inside another is only its content.
    fn link(&mut self, href: &str, title: &str, content: impl FnOnce(&mut Self)) {
        if self.in_link {
            return content(self);
        }
        self.out.push_str("<a href=\"");
        self.text(href);
        self.out.push('"');
        self.attribute("title", title);
        self.out.push('>');
        self.in_link = true;
        content(self);
        self.in_link = false;
        self.out.push_str("</a>");
    }

    fn footnote_reference(&mut self, body: usize) {
        let Some(number) = self.outline.footnote_number(body) else { return };
        self.out.push_str("<sup class=\"footnote-ref\"");
        if let first @ None = &mut self.referenced[number - 1] {
            *first = Some(self.chapter_start);
            put!(self.out, " id=\"doc-ref.{number}\"");
        }
        if self.in_link {
            return put!(self.out, ">{number}</sup>");
        }
        let block = self.outline.footnotes[number - 1].block;
        let href = self.address(block, format_args!("note.{number}"));
        let kind = if self.is_book() { " epub:type=\"noteref\"" } else { "" };
        put!(self.out, "><a href=\"{href}\" role=\"doc-noteref\"{kind}>{number}</a></sup>");
    }

    fn image(&mut self, image: &'a Image) {
        let start = self.out.len();
        self.out.extend(["<img", self.if_hosted(" loading=\"lazy\""), " src=\""]);
        if !self.image_source(&image.target) {
            self.out.truncate(start);
            return self.missing_image(image);
        }
        self.out.push_str("\" alt=\"");
        self.text(&image.alt);
        self.out.push('"');
        self.attribute("title", &image.title);
        if let Some(width) =
            image.width.filter(|width| *width > 0).or_else(|| self.drawn_width(image))
        {
            put!(self.out, " width=\"{width}\"");
        }
        self.out.push_str(" />");
    }

    /// A book shows an SVG picture's raster, which has more pixels than it should take up.
    fn drawn_width(&self, image: &Image) -> Option<u32> {
        let asset = self.document.assets.get(image.target.as_str()).filter(|_| self.is_book())?;
        Svg::inspect(asset)?.width.map(|width| width as u32)
    }

    /// Writes the value of `src`, if the picture can be shown.
    fn image_source(&mut self, target: &'a str) -> bool {
        let Some(asset) = self.document.assets.get(target) else {
            let Medium::Page { picture_base: Some(base), .. } = self.medium else { return false };
            self.text(base);
            self.text(target);
            return is_stored_picture(target);
        };
        // A reading device opens an SVG file as a document, scripts and all.
        let accepted: &[&str] = if self.is_book() {
            &["png", "jpg", "gif", "webp"]
        } else {
            &["png", "jpg", "gif", "webp", "bmp", "svg"]
        };
        let number = self.pictures.len() + 1;
        let found = self.pictures.entry(target);
        let Some((number, picture)) =
            found.or_insert_with(|| Some((number, Picture::new(asset, accepted)?)))
        else {
            return false;
        };
        if let Medium::Book { .. } = self.medium {
            put!(self.out, "picture-{number}.{}", picture.extension);
        } else if self.out.len() <= MAX_PAGE_BYTES {
            put!(self.out, "data:{};base64,", picture.media_type);
            BASE64_STANDARD.encode_string(&picture.bytes, &mut self.out);
        }
        true
    }

    fn missing_image(&mut self, image: &Image) {
        let is_elsewhere = !image.target.is_empty()
            && !self.in_link
            && !self.document.assets.contains_key(image.target.as_str());
        let href = self.href(&address::link_to(image)).filter(|_| is_elsewhere);
        self.losses.picture(image, href.is_some());
        let label = address::label(image);
        if label.is_empty() {
            return;
        }
        self.out.push_str("<span class=\"picture\">");
        match href {
            Some(href) => self.link(&href, &image.title, |this| this.text(label)),
            None => self.text(label),
        }
        self.out.push_str("</span>");
    }
}

/// Only a plain file name may follow the prefix, or a document could make its page request any route.
fn is_stored_picture(target: &str) -> bool {
    let name = target.strip_prefix(Assets::FOLDER).and_then(|rest| rest.strip_prefix('/'));
    name.is_some_and(|name| {
        name.starts_with(|c: char| c.is_ascii_alphanumeric())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '.' | '-' | '_'))
    })
}
