//! The OpenAPI description as a page to read.

use askama::Template;
use axum::http::StatusCode;
use axum::response::Response;
use serde_json::Value;

use crate::shared::plain_page;

#[derive(Template)]
#[template(path = "api/reference.html")]
struct Reference<'a> {
    description: &'a str,
    groups: Vec<Group<'a>>,
    types: Vec<Type<'a>>,
}

struct Group<'a> {
    name: &'a str,
    description: &'a str,
    operations: Vec<Operation<'a>>,
}

struct Operation<'a> {
    id: &'a str,
    method: &'a str,
    path: &'a str,
    summary: &'a str,
    description: &'a str,
    fields: Vec<Field<'a>>,
}

struct Type<'a> {
    name: &'a str,
    description: &'a str,
    fields: Vec<Field<'a>>,
}

/// A row of a table: a parameter, a body, an answer or a property.
struct Field<'a> {
    name: String,
    shape: String,
    /// The named type that `shape` mentions.
    link: Option<&'a str>,
    description: &'a str,
}

pub fn page(api: &Value) -> Response {
    let operations = |tag: &Value| {
        let all = entries(&api["paths"]).flat_map(|(path, methods)| {
            entries(methods).map(move |(method, one)| (path, method, one))
        });
        all.filter(|(.., one)| one["tags"][0] == *tag)
            .map(|(path, method, one)| Operation::new(path, method, one))
            .collect()
    };
    // The declared tags come first, in their order.
    let mut tags: Vec<_> =
        items(&api["tags"]).map(|tag| (&tag["name"], text(&tag["description"]))).collect();
    for (_, operation) in entries(&api["paths"]).flat_map(|(_, methods)| entries(methods)) {
        if tags.iter().all(|(name, _)| **name != operation["tags"][0]) {
            tags.push((&operation["tags"][0], ""));
        }
    }
    let groups = tags.into_iter().map(|(name, description)| Group {
        name: text(name),
        description,
        operations: operations(name),
    });
    let types = entries(&api["components"]["schemas"]).map(|(name, schema)| Type {
        name,
        description: text(&schema["description"]),
        fields: properties(schema),
    });
    let reference = Reference {
        description: text(&api["info"]["description"]),
        groups: groups.collect(),
        types: types.collect(),
    };
    plain_page(StatusCode::OK, &reference)
}

impl<'a> Operation<'a> {
    fn new(path: &'a str, method: &'a str, operation: &'a Value) -> Self {
        let parameters = items(&operation["parameters"]).filter(|one| one["in"] != "path");
        let mut fields: Vec<_> = parameters
            .map(|one| {
                let name = text(&one["name"]);
                let name =
                    if one["in"] == "header" { format!("{name}:") } else { format!("?{name}") };
                Field::new(name, &one["schema"], text(&one["description"]))
            })
            .collect();
        for (media_type, body) in entries(&operation["requestBody"]["content"]) {
            fields.push(Field::new("body".into(), &body["schema"], media_type));
        }
        for (status, answer) in
            entries(&operation["responses"]).filter(|(status, _)| status.starts_with('2'))
        {
            fields.extend(entries(&answer["content"]).map(|(media_type, body)| {
                Field::new(format!("→ {status}"), &body["schema"], media_type)
            }));
        }
        let (summary, description) = (text(&operation["summary"]), text(&operation["description"]));
        Self { id: text(&operation["operationId"]), method, path, summary, description, fields }
    }
}

impl<'a> Field<'a> {
    fn new(name: String, schema: &'a Value, description: &'a str) -> Self {
        let (shape, link) = shape(schema);
        Self { name, shape, link, description }
    }
}

fn properties(schema: &Value) -> Vec<Field<'_>> {
    let own = entries(&schema["properties"]).map(|(name, one)| {
        let mut descriptions =
            std::iter::once(one).chain(items(&one["oneOf"])).map(|part| text(&part["description"]));
        Field::new(
            name.into(),
            one,
            descriptions.find(|found| !found.is_empty()).unwrap_or_default(),
        )
    });
    let mut fields: Vec<_> = own
        .chain(items(&schema["allOf"]).chain(items(&schema["oneOf"])).flat_map(properties))
        .collect();
    if fields.is_empty() {
        fields.push(Field::new(
            if schema["$ref"].is_null() { "is" } else { "all of" }.into(),
            schema,
            "",
        ));
    }
    fields
}

fn shape(schema: &Value) -> (String, Option<&str>) {
    if let Some(name) = schema["$ref"].as_str().and_then(|target| target.rsplit('/').next()) {
        return (name.into(), Some(name));
    }
    if schema["items"].is_object() {
        let (inner, link) = shape(&schema["items"]);
        return (format!("[{inner}]"), link);
    }
    if schema["oneOf"].is_array() {
        let (shapes, links): (Vec<_>, Vec<_>) = items(&schema["oneOf"]).map(shape).unzip();
        return (shapes.join(" | "), links.into_iter().flatten().next());
    }
    let words = if schema["enum"].is_array() { &schema["enum"] } else { &schema["type"] };
    (
        words
            .as_str()
            .map_or_else(|| items(words).map(text).collect::<Vec<_>>().join(" | "), String::from),
        None,
    )
}

/// The pieces of a description, and whether each is code.
fn spans(description: &str) -> impl Iterator<Item = (&str, bool)> {
    description.split('`').zip([false, true].into_iter().cycle())
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn entries(value: &Value) -> impl Iterator<Item = (&str, &Value)> {
    value.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value))
}
