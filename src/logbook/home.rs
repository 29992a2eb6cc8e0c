//! The home sector that the user chose in each galaxy.

use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Logbook, NO_FOLDER, write_whole};
use crate::galaxy::{Galaxy, SectorId};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct HomeFile {
    format: u32,
    sector: [u32; 2],
}

impl Logbook {
    /// The home chosen in a galaxy, if any.
    pub fn home(&self, galaxy: &Galaxy, fingerprint: u64) -> Result<Option<SectorId>> {
        let Some(path) = self.home_path(fingerprint) else { return Ok(None) };
        let read = || {
            let bytes = match std::fs::read(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
                bytes => bytes?,
            };
            let HomeFile { format, sector: [x, y] } = serde_json::from_slice(&bytes)?;
            ensure!(format == FORMAT, "it is in format {format}, which needs a newer release");
            Ok(Some(galaxy.sector(SectorId { x, y })?.id()))
        };
        read().with_context(|| format!("cannot read the home sector from {}", path.display()))
    }

    pub fn set_home(&self, fingerprint: u64, sector: SectorId) -> Result<()> {
        let path = self.home_path(fingerprint).context(NO_FOLDER)?;
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder)
                .with_context(|| format!("cannot make {}", folder.display()))?;
        }
        let home = HomeFile { format: FORMAT, sector: [sector.x, sector.y] };
        write_whole(&path, |file| Ok(serde_json::to_writer(file, &home)?))
    }

    fn home_path(&self, fingerprint: u64) -> Option<PathBuf> {
        let galaxies = self.data_folder.as_ref()?.join("galaxies");
        Some(galaxies.join(format!("{fingerprint:016x}")).join("home.json"))
    }
}
