//! A cart that has been written out, for the host to save.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CartFormat {
    Text,
    Picture,
    Page,
}

impl CartFormat {
    pub const ALL: [Self; 3] = [Self::Text, Self::Picture, Self::Page];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Text => "p8",
            Self::Picture => "p8.png",
            Self::Page => "html",
        }
    }

    /// By the end of a file's name, in any letter case.
    pub fn of(name: &str) -> Option<Self> {
        match name.rsplit_once('.')?.1.to_lowercase().as_str() {
            "p8" => Some(Self::Text),
            "png" => Some(Self::Picture),
            "html" | "htm" => Some(Self::Page),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CartFile {
    /// The cart's name, with no extension.
    pub stem: String,
    pub format: CartFormat,
    pub bytes: Vec<u8>,
    /// What the user should know of it.
    pub remark: Option<String>,
}
