//! Descriptions of types from crates that know nothing of OpenAPI.

use utoipa::ToSchema;

/// What a conversion dropped, hid, guessed or approximated.
#[derive(ToSchema)]
pub struct Receipt {
    pub notes: Vec<Note>,
}

#[derive(ToSchema)]
pub struct Note {
    #[schema(pattern = "^(dropped|hidden|guessed|approximated)$")]
    pub kind: String,
    pub what: String,
    pub count: u64,
    /// Such as "page 14" or "sheet Costs".
    pub places: Vec<String>,
}
