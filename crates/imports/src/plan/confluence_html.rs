//! Confluence's export as HTML: every page side by side, each naming its parents in a breadcrumb.

use std::collections::HashMap;

use super::{Plan, between, hrefs, index_targets, tree, words};
use crate::export::{Page, Source};
use crate::files::{Entry, Files};
use crate::pages::Recipe;
use crate::paths::{split, stem};

const HEAD_BYTES: u64 = 16 << 10;

fn is_page(entry: &Entry) -> bool {
    entry.has_extension("html") && !entry.path.contains('/') && entry.path != "index.html"
}

pub fn is_one(files: &Files) -> bool {
    let first = files.entries.iter().find(|entry| is_page(entry));
    let head = first.map(|entry| files.head(entry, HEAD_BYTES)).unwrap_or_default();
    head.contains("id=\"breadcrumbs\"") && head.contains("id=\"title-text\"")
}

/// For `Title_123.html`, `viewpage.action?pageId=123` and `/spaces/KEY/pages/123/Title`.
pub fn id_in(target: &str) -> Option<&str> {
    let in_address = || {
        let (_, rest) = target
            .split_once("pageId=")
            .or_else(|| target.split_once("/spaces/")?.1.split_once("/pages/"))?;
        rest.split(['/', '&']).next()
    };
    let in_name =
        || target.strip_suffix(".html").filter(|name| !name.contains('/'))?.rsplit('_').next();
    in_address().or_else(in_name).filter(|id| id.parse::<u64>().is_ok())
}

pub fn plan(plan: &mut Plan) {
    plan.source = Source::Confluence;
    let key = |path: &str| id_in(path).unwrap_or(path).to_owned();
    let mut pages = Vec::new();
    for (index, entry) in plan.files.entries.iter().enumerate() {
        if !is_page(entry) {
            let is_furniture = ["index.html", "styles/", "images/"]
                .iter()
                .any(|start| entry.path.starts_with(start));
            plan.skipped
                .extend((is_furniture || entry.path.contains("thumbnails/")).then_some(index));
            continue;
        }
        let head = plan.files.head(entry, HEAD_BYTES);
        let crumbs = between(&head, "id=\"breadcrumbs\"", "</ol>").unwrap_or_default();
        let space = between(crumbs, "index.html\">", "</a>").map(words).unwrap_or_default();
        let title = between(&head, "<title>", "</title>")
            .map_or_else(|| stem(split(&entry.path).1).into(), words);
        let title = title.strip_prefix(&format!("{space} : ")).unwrap_or(&title).into();
        if pages.is_empty() && !space.is_empty() {
            plan.name = space;
        }
        let parent = hrefs(crumbs).last().map(key).unwrap_or_default();
        let page = Page {
            title,
            key: key(&entry.path),
            entry: index,
            recipe: Recipe::ConfluenceHtml,
            ..Page::default()
        };
        pages.push((page, parent));
    }
    let order: HashMap<_, _> =
        index_targets(&plan.files).iter().map(|target| key(target)).zip(0..).collect();
    pages.sort_by_key(|(page, _)| order.get(&page.key).copied().unwrap_or(usize::MAX));
    tree::add_pages(plan, pages);
}
