//! Confluence and ADF results for the whole corpus, judged by other programs.

use std::process::Command;

use tp_convert::{OutputFormat, Request};

use crate::support::{Finished, Folder, corpus, corpus_documents};

/// Every container around every block, which few real documents reach.
fn nestings() -> String {
    let blocks = [
        "# Head",
        "- a\n- [x] b",
        "3. a",
        "- [ ] a\n  - b",
        "> a",
        "> [!TIP]\n> a",
        "```\n```",
        "---",
        "| a |\n|--:|\n| **`b`** |",
        "![a](https://example.com/a.png)",
        "$$x$$",
        "-",
        ">",
        "<details><summary>a</summary>\n\nb\n\n</details>",
    ];
    let wrappers: [fn(&str) -> String; 6] = [
        |inner| format!("- x\n\n  {}", inner.replace('\n', "\n  ")),
        |inner| format!("- [ ] x\n\n  {}", inner.replace('\n', "\n  ")),
        |inner| format!("> {}", inner.replace('\n', "\n> ")),
        |inner| format!("> [!NOTE]\n> {}", inner.replace('\n', "\n> ")),
        |inner| format!("<details><summary>s</summary>\n\n{inner}\n\n</details>"),
        |inner| format!("<table><tr><td>\n\n{inner}\n\n</td></tr></table>"),
    ];
    let pairs = wrappers.iter().flat_map(|outer| wrappers.iter().map(move |inner| (outer, inner)));
    let all = pairs.flat_map(|(outer, inner)| blocks.map(|block| outer(&inner(block))));
    all.collect::<Vec<_>>().join("\n\ntext\n\n")
}

/// Saves each readable document in `format` between `before` and `after`, and returns the files' names.
fn write_all(folder: &Folder, format: OutputFormat, [before, after]: [&str; 2]) -> Vec<String> {
    let read = |file: std::path::PathBuf| {
        (
            file.file_name().expect("a name").to_string_lossy().into_owned(),
            std::fs::read(file).expect("a file"),
        )
    };
    let markdown = crate::support::files_below(&corpus().join("markdown"));
    let files = corpus_documents().into_iter().chain(markdown).map(read);
    let mut names = Vec::new();
    for (name, bytes) in files.chain([("nestings.md".into(), nestings().into_bytes())]) {
        let request = Request { name: name.clone(), to: Some(format), ..Request::default() };
        let Ok(reading) = tp_convert::read(&bytes, &request) else { continue };
        let converted = tp_convert::write(reading, request, None).expect(&name);
        let name = format!("{name}.{}", format.extension());
        std::fs::write(folder.path().join(&name), [before, &converted.text(), after].concat())
            .expect("a file");
        names.push(name);
    }
    assert!(names.len() > 100, "only {} documents could be read", names.len());
    names
}

fn accepts(command: &mut Command, folder: &Folder) {
    let finished =
        Finished::from(command.current_dir(folder.path()).output().expect("the checker"));
    assert_eq!(finished.code, Some(0), "{}{}", finished.stdout, finished.stderr);
}

#[test]
#[ignore = "needs the corpus and xmllint"]
fn confluence_is_well_formed() {
    let folder = Folder::with(&[]);
    let root = [r#"<page xmlns:ac="urn:ac" xmlns:ri="urn:ri">"#, "</page>"];
    let names = write_all(&folder, OutputFormat::Confluence, root);
    accepts(Command::new("xmllint").args(["--noout", "--huge"]).args(names), &folder);
}

#[test]
#[ignore = "needs the corpus, node, and TP_ADF_MODULES: a node_modules with @atlaskit/adf-schema and ajv-draft-04"]
fn adf_follows_the_published_schema() {
    const CHECK: &str = "
        const Ajv = require('ajv-draft-04'), fs = require('fs');
        const schema = process.env.NODE_PATH + '/@atlaskit/adf-schema/dist/json-schema/v1/full.json';
        const load = (file) => JSON.parse(fs.readFileSync(file, 'utf8'));
        const isValid = new Ajv({ strict: false }).compile(load(schema));
        if (isValid({ version: 1, type: 'doc', content: [{ type: 'text', text: 'a' }] })) throw 'accepts anything';
        for (const file of process.argv.slice(1).filter((file) => !isValid(load(file)))) {
            console.log(file);
            process.exitCode = 1;
        }";
    let modules =
        std::env::var_os("TP_ADF_MODULES").expect("TP_ADF_MODULES names a node_modules folder");
    let folder = Folder::with(&[]);
    let names = write_all(&folder, OutputFormat::Adf, ["", ""]);
    accepts(
        Command::new("node").env("NODE_PATH", modules).args(["-e", CHECK]).args(names),
        &folder,
    );
}
