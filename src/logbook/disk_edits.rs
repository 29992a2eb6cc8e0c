//! Lets an edit to a disk's source file win over the program's older write to the same name.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Logbook;
use super::document::Document;
use super::saves::overlay_name;
use crate::arcade::{Change, Changes, Disk, SaveStore};

/// The hashes of a disk's source files when it was last inserted. Modification times would not do, since
/// a copy or a checkout changes them.
#[derive(Default, Serialize, Deserialize)]
struct SourceHashes {
    hashes: BTreeMap<String, u64>,
}

impl Document for SourceHashes {
    const FORMAT: u32 = 1;
}

impl Logbook {
    pub(super) fn uncover_edited_files(&self, key: &str, disk: &Disk) -> Result<Vec<String>> {
        let old = self.read::<SourceHashes>(&source_name(key))?.hashes;
        let hashes: BTreeMap<_, _> =
            disk.files().map(|(name, bytes)| (name.to_owned(), xxh3_64(bytes))).collect();
        if hashes == old {
            return Ok(Vec::new());
        }
        // In a folder, a file with no old hash is new. A lone file's modules are loaded on demand, so
        // there it may only have been unread.
        let was_whole = !old.is_empty() && disk.is_folder();
        let is_edited = |name: &str| old.get(name).map_or(was_whole, |&hash| hash != hashes[name]);
        let (overlay, mut changes, mut notices) = (self.overlay(key)?, Changes::new(), Vec::new());
        for (name, source) in disk.files().filter(|(name, _)| is_edited(name)) {
            match overlay.get(name) {
                Some(Change::File(saved)) if saved != source => {
                    let kept = self.keep_aside(key, saved)?;
                    notices.push(format!(
                        "{name} was edited, so it replaces what the game wrote there. That is kept as {}",
                        kept.display()
                    ));
                }
                Some(Change::File(_) | Change::Removed) => {}
                Some(Change::Folder) | None => continue,
            }
            let folders = name.match_indices('/').map(|(end, _)| &name[..end]);
            let removed = folders.filter(|&folder| overlay.get(folder) == Some(&Change::Removed));
            changes.extend(removed.chain([name]).map(|path| (path.to_owned(), None)));
        }
        if !changes.is_empty() {
            self.change_overlay(key, &changes)?;
        }
        self.update(&source_name(key), |source: &mut SourceHashes| source.hashes = hashes)?;
        Ok(notices)
    }

    pub(super) fn copy_source_hashes(&self, from: &str, to: &str) -> Result<()> {
        let copy: SourceHashes = self.read(&source_name(from))?;
        self.update(&source_name(to), |source| *source = copy)
    }

    fn keep_aside(&self, key: &str, bytes: &[u8]) -> Result<PathBuf> {
        let overlay = self.path(&overlay_name(key))?;
        let mut paths = (1..).map(|number| overlay.with_extension(format!("replaced-{number}")));
        let path = paths.find(|path| !self.store().exists(path)).unwrap_or_default();
        self.store().write(&path, |file| Ok(file.write_all(bytes)?)).map(|()| path)
    }
}

fn source_name(key: &str) -> String {
    overlay_name(key).replace(".json", ".source.json")
}
