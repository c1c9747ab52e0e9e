//! Confluence's export as XML: its database as `entities.xml`, with old versions and the trash.

use std::collections::HashMap;

use tp_tree::{Meta, NoteKind, Result};

use super::{Plan, tree};
use crate::export::{Page, Source};
use crate::files::{Entry, Files};
use crate::pages::{Attachment, Recipe, Storage};
use crate::paths::{encoded, split};
use crate::records::{self, Element};

pub fn is_one(files: &Files, entities: usize) -> bool {
    files.head(&files.entries[entities], 1024).contains("<hibernate-generic")
}

/// A page, blog post, comment or attachment.
struct Content {
    id: String,
    title: String,
    /// A page's parent, or the page that the others belong to.
    owner: String,
    position: i64,
    creator: String,
    created: String,
    version: String,
}

#[derive(Default)]
struct Entities {
    pages: Vec<Content>,
    comments: HashMap<String, Vec<Content>>,
    attachments: HashMap<String, Vec<Content>>,
    bodies: HashMap<String, Entry>,
    labels: HashMap<String, String>,
    labellings: HashMap<String, Vec<String>>,
    people: HashMap<String, String>,
    /// Each with its key.
    spaces: Vec<(String, String)>,
    past: u64,
}

impl Entities {
    fn add(&mut self, object: &Element, files: &Files) -> Result<()> {
        let id = object.at(&["id"]).to_owned();
        let link = |names: &[&'static str]| {
            let mut ids = names.iter().map(|name| object.at(&[name, "id"]));
            ids.find(|id| !id.is_empty()).unwrap_or_default().to_owned()
        };
        let is_current = matches!(object.at(&["contentStatus"]), "current" | "archived" | "")
            && link(&["originalVersion"]).is_empty()
            && object.at(&["originalVersionId"]).is_empty();
        let content = |owners| Content {
            id: id.clone(),
            title: [object.at(&["title"]), object.at(&["fileName"])].concat(),
            owner: link(owners),
            position: object.at(&["position"]).parse().unwrap_or(i64::MAX),
            creator: object.at(&["creator", "key"]).into(),
            created: object.at(&["creationDate"]).chars().take(10).collect(),
            version: [object.at(&["version"]), object.at(&["attachmentVersion"])].concat(),
        };
        const CONTAINERS: &[&str] = &["containerContent", "content", "owner", "page"];
        match object.name.as_str() {
            "Page" | "BlogPost" if is_current => self.pages.push(content(&["parent"])),
            "Page" | "BlogPost" => self.past += 1,
            "Comment" if is_current => {
                self.comments.entry(link(CONTAINERS)).or_default().push(content(&[]))
            }
            "Attachment" if is_current => {
                self.attachments.entry(link(CONTAINERS)).or_default().push(content(&[]))
            }
            "BodyContent" => {
                // Confluence parts the end of a CDATA section inside its own.
                let body = object.at(&["body"]).replace("]] >", "]]>");
                self.bodies.insert(link(&["content"]), files.keep(String::new(), body.as_bytes())?);
            }
            "Label" => _ = self.labels.insert(id, object.at(&["name"]).into()),
            "Labelling" => {
                self.labellings.entry(link(&["content"])).or_default().push(link(&["label"]))
            }
            "ConfluenceUserImpl" => {
                _ = self.people.insert(object.at(&["key"]).into(), object.at(&["name"]).into())
            }
            "Space" => self.spaces.push((object.at(&["name"]).into(), object.at(&["key"]).into())),
            _ => {}
        }
        Ok(())
    }

    /// The page's own text, and its comments after it.
    fn body(&mut self, page: &str, files: &Files) -> Result<Vec<u8>> {
        let read = |id: &str| self.bodies.get(id).map_or(Ok(Vec::new()), |body| files.read(body));
        let mut body = read(page)?;
        for (index, comment) in self.comments.remove(page).into_iter().flatten().enumerate() {
            let author = self.people.get(&comment.creator).map_or("", String::as_str);
            let byline =
                quick_xml::escape::escape(format!("{author} {}", comment.created)).into_owned();
            let heading = if index == 0 { "<h2>Comments</h2>" } else { "" };
            body.extend(format!("{heading}<blockquote><p><b>{byline}</b></p>").bytes());
            body.extend(read(&comment.id)?.into_iter().chain("</blockquote>".bytes()));
        }
        Ok(body)
    }
}

pub fn plan(plan: &mut Plan, entities: usize) -> Result<()> {
    plan.source = Source::Confluence;
    let mut all = Entities::default();
    records::for_each(plan.files.unpack(&plan.files.entries[entities])?, |object| {
        all.add(&object, &plan.files)
    })?;
    plan.receipt.count(
        NoteKind::Hidden,
        "drafts, trashed pages and earlier versions",
        "",
        all.past,
    );
    let space = match all.spaces.as_slice() {
        [(name, key)] => {
            plan.name = name.clone();
            Some(key.clone())
        }
        _ => None,
    };
    // An attachment lies at `attachments/<page>/<attachment>/<version>`, and old versions beside it.
    let mut stored = HashMap::new();
    for (index, entry) in plan.files.entries.iter().enumerate() {
        let (folder, version) = split(&entry.path);
        stored.insert((split(folder).1.to_owned(), version.to_owned()), index);
        plan.skipped.push(index);
    }
    let mut pages = std::mem::take(&mut all.pages);
    pages.sort_by(|one, other| (one.position, &one.title).cmp(&(other.position, &other.title)));
    let mut planned = Vec::new();
    for page in pages {
        let mut attachments = Vec::new();
        for file in all.attachments.remove(&page.id).into_iter().flatten() {
            let Some(&index) = stored.get(&(file.id, file.version)) else {
                plan.receipt.note(
                    NoteKind::Dropped,
                    "attachments that the export lists but does not hold",
                    &file.title,
                );
                continue;
            };
            let path = format!("attachments/{}/{}", page.id, file.title.replace('/', "_"));
            attachments.push(Attachment {
                key: file.title.clone(),
                name: file.title,
                target: encoded(&path),
                is_picture: false,
            });
            plan.files.entries[index].path = path;
        }
        let body = all.body(&page.id, &plan.files)?;
        let text = String::from_utf8_lossy(&body);
        let keys = ["ri:userkey=\"", "ri:account-id=\""]
            .into_iter()
            .flat_map(|start| text.split(start).skip(1));
        let person = |rest: &str| {
            all.people
                .get_key_value(rest.split('"').next()?)
                .map(|(key, name)| (key.clone(), name.clone()))
        };
        let labels = all
            .labellings
            .get(&page.id)
            .into_iter()
            .flatten()
            .filter_map(|label| all.labels.get(label));
        let meta = Meta {
            author: all.people.get(&page.creator).cloned(),
            date: Some(page.created),
            properties: crate::pages::tags(labels.map(String::as_str)).into_iter().collect(),
            ..Meta::default()
        };
        let storage = Storage {
            meta,
            attachments,
            people: keys.filter_map(person).collect(),
            space: space.clone(),
        };
        let entry = plan.files.add(format!("{}.xml", page.id), &body)?;
        let recipe = Recipe::ConfluenceStorage(Box::new(storage));
        planned.push((
            Page { title: page.title, key: page.id, entry, recipe, ..Page::default() },
            page.owner,
        ));
    }
    tree::add_pages(plan, planned);
    Ok(())
}
