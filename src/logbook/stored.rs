//! A file or a folder as JSON, for a disk's overlay and for an archive.

use serde::{Deserialize, Serialize};

use crate::arcade::Change;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Stored {
    Text(String),
    Base64(#[serde(with = "as_base64")] Vec<u8>),
    Folder,
    Removed,
}

mod as_base64 {
    use base64::prelude::{BASE64_STANDARD, Engine};
    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(bytes))
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
        BASE64_STANDARD.decode(String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

impl Stored {
    pub fn of(change: &Change) -> Self {
        match change {
            Change::File(bytes) => match str::from_utf8(bytes) {
                // JSON takes six characters for a zero byte, and a cart's ROM is mostly those.
                Ok(text) if !text.contains('\0') => Self::Text(text.to_owned()),
                _ => Self::Base64(bytes.clone()),
            },
            Change::Folder => Self::Folder,
            Change::Removed => Self::Removed,
        }
    }

    pub fn into_change(self) -> Change {
        match self {
            Self::Text(text) => Change::File(text.into()),
            Self::Base64(bytes) => Change::File(bytes),
            Self::Folder => Change::Folder,
            Self::Removed => Change::Removed,
        }
    }
}
