//! Which saves belong to which of the user's disks.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;

use super::Logbook;
use super::document::Document;
use crate::arcade::{Claim, Host, Identity, KnownGames, Location, Origin, SaveStore};

const KNOWN_DISKS: &str = "disks.json";

impl Document for KnownGames {
    const FORMAT: u32 = 1;
    /// Without it, a game that has moved could not be matched with its saves.
    const HAS_SPARE: bool = true;
}

impl Logbook {
    pub(super) fn claim_saves(
        &self,
        disk: Identity,
        host: &'static dyn Host,
    ) -> Result<(String, Option<String>)> {
        let path = disk.path().to_owned();
        let mut claimed = Default::default();
        // Saves are copied before the claim is written, so a crash between the two loses nothing.
        self.try_update(KNOWN_DISKS, |known: &mut KnownGames| {
            if known.games.is_empty() {
                self.list_saves_by_path(known, host)?;
            }
            let Claim { key, origin } = known.claim(disk, host);
            let mut notice = None;
            match origin {
                Origin::HeirOf(old) => self.copy_saves(&old, &key)?,
                Origin::New { displaced: Some(old) } if self.has_saves(&old)? => {
                    notice = Some(format!(
                        "{} is not the game that was there before, so it starts afresh. That game keeps its saves",
                        path.display()
                    ));
                }
                Origin::Known | Origin::New { .. } => {}
            }
            claimed = (key, notice);
            Ok(())
        })?;
        Ok(claimed)
    }

    pub(super) fn likely_save_keys(
        &self,
        paths: &[PathBuf],
        host: &dyn Host,
    ) -> Result<Vec<String>> {
        let known: KnownGames = self.read(KNOWN_DISKS)?;
        Ok(paths.iter().map(|path| known.likely_key(path, host)).collect())
    }

    /// Migrates saves from before `disks.json` existed, whose keys are their disks' paths.
    fn list_saves_by_path(&self, known: &mut KnownGames, host: &'static dyn Host) -> Result<()> {
        let mut saved = BTreeMap::new();
        for (key, time) in self.saved_disks()? {
            let latest: &mut SystemTime = saved.entry(key).or_insert(time);
            *latest = time.max(*latest);
        }
        for (key, time) in saved.into_iter().filter(|(key, _)| Path::new(key).is_absolute()) {
            let read =
                Location::Path(key.clone().into()).read(host).ok().and_then(|disk| disk.identity());
            let time = time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
            let identity = read.unwrap_or_else(|| Identity::of_path(Path::new(&key), time));
            known.insert(key, identity);
        }
        Ok(())
    }

    fn has_saves(&self, key: &str) -> Result<bool> {
        Ok(self.records()?.best_scores.contains_key(key) || !self.overlay(key)?.is_empty())
    }

    fn copy_saves(&self, from: &str, to: &str) -> Result<()> {
        self.copy_overlay(from, to)?;
        self.copy_source_hashes(from, to)?;
        let Some(&score) = self.records()?.best_scores.get(from) else { return Ok(()) };
        self.change_records(&|records| records.submit(to, score))
    }
}
