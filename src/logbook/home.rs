//! The home sector that the user chose in each galaxy.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::Logbook;
use super::store::Document;
use crate::galaxy::{Galaxy, SectorId};

#[derive(Default, Serialize, Deserialize)]
struct Home {
    sector: Option<[u32; 2]>,
}

impl Document for Home {
    const FORMAT: u32 = 1;
}

impl Logbook {
    /// The home chosen in a galaxy, if any.
    pub fn home(&self, galaxy: &Galaxy, fingerprint: u64) -> Result<Option<SectorId>> {
        let Some([x, y]) = self.read::<Home>(&file_name(fingerprint))?.sector else {
            return Ok(None);
        };
        Ok(Some(galaxy.sector(SectorId { x, y }).context("the saved home cannot be used")?.id()))
    }

    pub fn set_home(&self, fingerprint: u64, sector: SectorId) -> Result<()> {
        self.update(&file_name(fingerprint), |home: &mut Home| {
            home.sector = Some([sector.x, sector.y]);
        })
    }
}

fn file_name(fingerprint: u64) -> String {
    format!("galaxies/{fingerprint:016x}/home.json")
}
