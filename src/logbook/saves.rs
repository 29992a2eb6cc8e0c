//! The terminal's scores, and each disk's overlay. An overlay is one document, not a folder, so that
//! a program's file names never meet the host's rules for them.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Logbook;
use super::document::Document;
use super::stored::Stored;
use crate::arcade::{Changes, Disk, Host, Identity, Overlay, Records, SaveStore};

const RECORDS: &str = "scores.json";

impl Document for Records {
    const FORMAT: u32 = 1;
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct OverlayFile {
    /// The disk's key.
    pub disk: String,
    pub paths: BTreeMap<String, Stored>,
}

impl Document for OverlayFile {
    const FORMAT: u32 = 1;
}

impl Logbook {
    /// The key of each overlay and each score, with the time that it was last written.
    pub(super) fn saved_disks(&self) -> Result<Vec<(String, SystemTime)>> {
        let written = |name: &str| self.store().metadata(&self.path(name).ok()?)?.modified;
        let scored = self.records()?.best_scores.into_keys();
        let mut saved: Vec<_> = scored.filter_map(|key| Some((key, written(RECORDS)?))).collect();
        for entry in self.store().list(&self.path("disks")?).into_iter().flatten() {
            // No repair here: damage is reported when the overlay's own disk is inserted.
            let mut bytes = Vec::new();
            _ = self.store().open(&entry.path).and_then(|mut file| file.read_to_end(&mut bytes));
            if let Ok(OverlayFile { disk, .. }) = serde_json::from_slice(&bytes) {
                saved.extend(written(&overlay_name(&disk)).map(|time| (disk, time)));
            }
        }
        Ok(saved)
    }

    /// Keeps any path that `to` has already.
    pub(super) fn copy_overlay(&self, from: &str, to: &str) -> Result<()> {
        let mut copy: OverlayFile = self.read(&overlay_name(from))?;
        if copy.paths.is_empty() {
            return Ok(());
        }
        self.update(&overlay_name(to), |file: &mut OverlayFile| {
            copy.paths.append(&mut file.paths);
            *file = OverlayFile { disk: to.to_owned(), ..copy };
        })
    }
}

impl SaveStore for Logbook {
    fn claim(&self, disk: Identity, host: &'static dyn Host) -> Result<(String, Option<String>)> {
        self.claim_saves(disk, host)
    }

    fn likely_keys(&self, paths: &[PathBuf], host: &dyn Host) -> Result<Vec<String>> {
        self.likely_save_keys(paths, host)
    }

    fn uncover_edits(&self, key: &str, disk: &Disk) -> Result<Vec<String>> {
        self.uncover_edited_files(key, disk)
    }

    fn overlay(&self, disk: &str) -> Result<Overlay> {
        let paths = self.read::<OverlayFile>(&overlay_name(disk))?.paths.into_iter();
        Ok(paths.map(|(path, stored)| (path, stored.into_change())).collect())
    }

    fn change_overlay(&self, disk: &str, changes: &Changes) -> Result<()> {
        self.update(&overlay_name(disk), |file: &mut OverlayFile| {
            disk.clone_into(&mut file.disk);
            for (path, change) in changes {
                match change {
                    Some(change) => file.paths.insert(path.clone(), Stored::of(change)),
                    None => file.paths.remove(path),
                };
            }
        })
    }

    fn records(&self) -> Result<Records> {
        self.read(RECORDS)
    }

    fn change_records(&self, change: &dyn Fn(&mut Records)) -> Result<()> {
        self.update(RECORDS, change)
    }
}

/// FNV-1a, because the standard library's hash may change between releases.
pub(super) fn overlay_name(disk: &str) -> String {
    let hash = disk.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    });
    format!("disks/{hash:016x}.json")
}
