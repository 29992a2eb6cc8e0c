//! What the terminal keeps between runs, and the store that its host gives it for that.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;

use super::disk::{Disk, Identity};
use super::host::Host;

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

impl Records {
    pub fn submit(&mut self, disk: &str, score: i64) {
        let best = self.best_scores.entry(disk.to_owned()).or_insert(score);
        *best = score.max(*best);
    }
}

/// A disk's saves are under a key: a built-in disk's name, or what [`Self::claim`] gives. An error is
/// shown to the player, and the program runs on.
pub trait SaveStore: Send {
    /// Finds the key of one of the user's disks, even if it has moved, or gives it a new one. Also
    /// returns any notice for the player.
    fn claim(&self, disk: Identity, host: &'static dyn Host) -> Result<(String, Option<String>)>;
    /// The keys that the disks at these paths most likely have, for the menu.
    fn likely_keys(&self, paths: &[PathBuf], host: &dyn Host) -> Result<Vec<String>>;
    /// Drops the overlay's copy of each source file that has been edited since the disk was last
    /// inserted, so that the edit shows. Returns notices for the player.
    fn uncover_edits(&self, key: &str, disk: &Disk) -> Result<Vec<String>>;
    fn overlay(&self, disk: &str) -> Result<Overlay>;
    fn change_overlay(&self, disk: &str, changes: &Changes) -> Result<()>;
    fn records(&self) -> Result<Records>;
    fn change_records(&self, change: &dyn Fn(&mut Records)) -> Result<()>;
}
