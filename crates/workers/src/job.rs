//! What crosses the pipes. Each message is its length in eight bytes, then postcard.

use serde::{Deserialize, Serialize};
use tp_convert::{Converted, Request, Typesetter};

#[derive(Serialize, Deserialize)]
pub struct Job {
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
    pub request: Request,
}

pub type Outcome = tp_tree::Result<Converted>;

impl Job {
    pub fn run(self, typesetter: Option<&dyn Typesetter>) -> Outcome {
        tp_convert::convert(&self.bytes, self.request, typesetter)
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
