//! The list that Textport puts into its own exports, so that they import back unchanged.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// Obsidian shows nothing of a folder whose name begins with a full stop.
pub const PATH: &str = ".textport/manifest.json";

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Manifest {
    /// Parents come first.
    pub folders: Vec<Folder>,
    pub documents: Vec<Document>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Folder {
    pub name: String,
    /// An index into `Manifest::folders`.
    pub parent: Option<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Document {
    pub path: String,
    pub sha256: String,
    pub id: String,
    pub name: String,
    pub kind: String,
    /// An index into `Manifest::folders`.
    pub folder: Option<usize>,
    pub position: Option<i64>,
    /// The targets in the text that the export wrote, and the paths of the files that they lead to.
    /// For a document that is not in the export, its former target, which begins with `/`.
    pub targets: BTreeMap<String, String>,
    pub original: Option<Original>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Original {
    pub path: String,
    pub name: String,
}

pub fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}
