//! What the terminal keeps between runs, and the store that its host gives it for that.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;

/// How a path differs from the disk's source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    File(Vec<u8>),
    Folder,
    Removed,
}

/// All that programs have written to one disk, by path.
pub type Overlay = BTreeMap<String, Change>;
/// An update to an overlay. None drops a path from it.
pub type Changes = BTreeMap<String, Option<Change>>;

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Records {
    /// By the disk's key.
    pub best_scores: BTreeMap<String, i64>,
    /// The user's own disks, the last used first.
    pub recent_disks: Vec<PathBuf>,
}

/// Disks are told apart by [`Location::overlay_key`](super::Location::overlay_key). An error is shown to the
/// player, and the program runs on.
pub trait SaveStore: Send {
    fn overlay(&self, disk: &str) -> Result<Overlay>;
    fn change_overlay(&self, disk: &str, changes: &Changes) -> Result<()>;
    fn records(&self) -> Result<Records>;
    fn change_records(&self, change: &dyn Fn(&mut Records)) -> Result<()>;
}
