//! Paths inside archives, and file names that every system and Obsidian accept.

use std::collections::{HashMap, HashSet};

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use unicode_normalization::UnicodeNormalization as _;

/// Windows refuses a path over 260 bytes, and the folder unpacked into takes some of those.
const MAX_FOLDER_BYTES: usize = 150;
const MAX_ATTACHMENT_BYTES: usize = 50;
const MAX_PATH_BYTES: usize = 210;
const MAX_NAME_BYTES: usize = 150;

const RESERVED: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'#')
    .add(b'%')
    .add(b'&')
    .add(b'\'')
    .add(b'(')
    .add(b')')
    .add(b':')
    .add(b'<')
    .add(b'>')
    .add(b'?')
    .add(b'[')
    .add(b'\\')
    .add(b']')
    .add(b'`')
    .add(b'|')
    .add(b'$');

/// The folder and the name.
pub fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

pub fn stem(name: &str) -> &str {
    name.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty()).unwrap_or(name)
}

/// `path` from `folder`, with no `.` or `..` left. It cannot leave the top.
pub fn resolve(folder: &str, path: &str) -> String {
    let folder = if path.starts_with('/') { "" } else { folder };
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split('/')) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// The link from the file `from` to the file `to`.
pub fn relative(from: &str, to: &str) -> String {
    let from: Vec<_> = from.split('/').collect();
    let to: Vec<_> = to.split('/').collect();
    let folders = |parts: &[&str]| parts.len() - 1;
    let shared =
        from[..folders(&from)].iter().zip(&to[..folders(&to)]).take_while(|(a, b)| a == b).count();
    "../".repeat(folders(&from) - shared) + &encoded(&to[shared..].join("/"))
}

/// A path as a link's target. Letters of any script stay readable.
pub fn encoded(path: &str) -> String {
    let mut out = String::with_capacity(path.len());
    for c in path.chars() {
        if c.is_ascii() || c.is_whitespace() {
            out.extend(utf8_percent_encode(c.encode_utf8(&mut [0; 4]), RESERVED));
        } else {
            out.push(c);
        }
    }
    out
}

pub fn decoded(target: &str) -> String {
    percent_decode_str(target).decode_utf8_lossy().into_owned()
}

/// The same for names that some file system takes for the same.
pub fn folded(name: &str) -> String {
    name.nfc().flat_map(char::to_lowercase).collect()
}

/// `title` as the name of a file or folder.
pub fn safe_name(title: &str) -> String {
    let is_unfit = |c: char| c.is_control() || r#"<>:"/\|?*#^[]"#.contains(c);
    let name = tp_tree::one_line(&title.replace(is_unfit, " "));
    let name = name[..name.floor_char_boundary(MAX_NAME_BYTES)].trim_matches(['.', ' ']);
    let base = name.split('.').next().unwrap_or_default().to_ascii_lowercase();
    let is_port =
        |prefix| base.strip_prefix(prefix).is_some_and(|digit| digit.parse::<u8>().is_ok());
    match name {
        "" => "Untitled".into(),
        _ if ["con", "prn", "aux", "nul"].contains(&&*base) || is_port("com") || is_port("lpt") => {
            format!("_{name}")
        }
        _ => name.into(),
    }
}

/// A file's name made safe, with its extension.
pub fn safe_file_name(name: &str) -> String {
    match name.rsplit_once('.') {
        Some((stem, extension))
            if (1..=8).contains(&extension.len())
                && extension.chars().all(|c| c.is_ascii_alphanumeric()) =>
        {
            format!(
                "{}.{extension}",
                safe_name(&stem[..stem.floor_char_boundary(MAX_ATTACHMENT_BYTES)])
            )
        }
        _ => safe_name(&name[..name.floor_char_boundary(MAX_ATTACHMENT_BYTES)]),
    }
}

/// Makes names distinct by numbering the later ones.
#[derive(Default)]
pub struct Distinct {
    taken: HashSet<String>,
    repeats: HashMap<String, u32>,
}

impl Distinct {
    /// `name`, or `name 2`, whichever is still free between `before` and `after`.
    pub fn name(&mut self, before: &str, name: &str, after: &str) -> String {
        let repeats = self.repeats.entry(folded(&format!("{before}/{name}{after}"))).or_default();
        loop {
            *repeats += 1;
            let own = if *repeats == 1 { name.into() } else { format!("{name} {repeats}") };
            if self.taken.insert(folded(&format!("{before}/{own}{after}"))) {
                return own;
            }
        }
    }
}

/// Hands out short paths that never collide.
#[derive(Default)]
pub struct Paths {
    names: Distinct,
    folders: HashMap<(String, String), String>,
}

impl Paths {
    /// The path of a new folder in `parent`. Past the length limit that is `parent` itself.
    pub fn new_folder(&mut self, parent: &str, name: &str) -> String {
        let name = safe_name(name);
        let room = MAX_FOLDER_BYTES.saturating_sub(parent.len()) / 2;
        match name[..name.floor_char_boundary(room)].trim_end_matches(['.', ' ']) {
            "" => parent.into(),
            name => resolve(parent, &self.names.name(parent, name, "")),
        }
    }

    /// The same path each time for the same `names`.
    pub fn folder(&mut self, names: &[String]) -> String {
        names.iter().fold(String::new(), |parent, name| {
            let key = (parent, name.clone());
            if let Some(known) = self.folders.get(&key) {
                return known.clone();
            }
            let path = self.new_folder(&key.0, name);
            self.folders.insert(key, path.clone());
            path
        })
    }

    /// `extension` has no full stop.
    pub fn new_file(&mut self, folder: &str, title: &str, extension: &str) -> String {
        let extension = format!(".{extension}");
        let room = MAX_PATH_BYTES.saturating_sub(folder.len());
        let name = safe_name(&title[..title.floor_char_boundary(room)]);
        resolve(folder, &(self.names.name(folder, &name, &extension) + &extension))
    }
}
