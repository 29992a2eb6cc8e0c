//! Lets an edit to a disk's source file win over the program's older write to the same name.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::saves::overlay_name;
use super::store::Document;
use super::{Logbook, write_whole};
use crate::arcade::{Change, Changes, Disk, SaveStore};

/// A disk's source as it was when the disk last went in. Times would not do: a copy or a checkout
/// changes them.
#[derive(Default, Serialize, Deserialize)]
struct Source {
    hashes: BTreeMap<String, u64>,
}

impl Document for Source {
    const FORMAT: u32 = 1;
}

impl Logbook {
    pub(super) fn uncover_edited_files(&self, key: &str, disk: &Disk) -> Result<Vec<String>> {
        let old = self.read::<Source>(&source_name(key))?.hashes;
        let hashes: BTreeMap<_, _> =
            disk.files().map(|(name, bytes)| (name.to_owned(), xxh3_64(bytes))).collect();
        if hashes == old {
            return Ok(Vec::new());
        }
        // A lone file's modules are read only as they are needed, so one that is not listed is not new.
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
        self.update(&source_name(key), |source: &mut Source| source.hashes = hashes)?;
        Ok(notices)
    }

    pub(super) fn copy_source_hashes(&self, from: &str, to: &str) -> Result<()> {
        let copy: Source = self.read(&source_name(from))?;
        self.update(&source_name(to), |source| *source = copy)
    }

    fn keep_aside(&self, key: &str, bytes: &[u8]) -> Result<PathBuf> {
        let overlay = self.path(&overlay_name(key))?;
        let mut paths = (1..).map(|number| overlay.with_extension(format!("replaced-{number}")));
        let path = paths.find(|path| !path.exists()).unwrap_or_default();
        write_whole(&path, |file| Ok(file.write_all(bytes)?)).map(|()| path)
    }
}

fn source_name(key: &str) -> String {
    overlay_name(key).replace(".json", ".source.json")
}
