//! What crosses the pipes. Each message is its length in eight bytes, then postcard.

use serde::{Deserialize, Serialize};
use tp_convert::{Converted, MarkdownPart, Request, Typesetter};
use tp_imports::{Draft, PageJob};

#[derive(Serialize, Deserialize)]
pub enum Job {
    Convert {
        #[serde(with = "serde_bytes")]
        bytes: Vec<u8>,
        request: Request,
    },
    Merge {
        parts: Vec<MarkdownPart>,
        request: Request,
    },
    Page(PageJob),
}

#[derive(Serialize, Deserialize)]
pub enum Done {
    Converted(Box<Converted>),
    Page(Draft),
}

pub type Outcome = tp_tree::Result<Done>;

impl Job {
    pub fn run(self, typesetter: Option<&dyn Typesetter>) -> Outcome {
        let converted = match self {
            Self::Convert { bytes, request } => tp_convert::convert(&bytes, request, typesetter),
            Self::Merge { parts, request } => {
                tp_convert::merge_markdown(parts, request, typesetter)
            }
            Self::Page(page) => return page.run().map(Done::Page),
        };
        Ok(Done::Converted(Box::new(converted?)))
    }
}

pub fn frame(message: &impl Serialize) -> std::io::Result<Vec<u8>> {
    let mut frame = postcard::to_extend(message, vec![0; 8]).map_err(std::io::Error::other)?;
    let length = frame.len() as u64 - 8;
    frame[..8].copy_from_slice(&length.to_le_bytes());
    Ok(frame)
}

pub fn parse<T: serde::de::DeserializeOwned>(body: &[u8]) -> std::io::Result<T> {
    postcard::from_bytes(body).map_err(std::io::Error::other)
}
