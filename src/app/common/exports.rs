//! The files that the user takes away: tables of stars, and posters.

use std::io::Write;
use std::ops::ControlFlow;

use anyhow::Result;
use glam::UVec2;

use crate::galaxy::atlas::Atlas;
use crate::galaxy::{Galaxy, SectorId};
use crate::logbook::export::{Export, FileFormat, Selection, repaint_warning};
use crate::logbook::{Disclosure, Logbook};
use crate::state::{State, format};

pub const POSTER_TILE_PX: UVec2 = UVec2::new(1920, 1088);

/// Plain data, which can go to another thread or to a browser's worker.
pub struct StarExport {
    pub selection: Selection,
    pub format: FileFormat,
    /// Only what may be shown.
    pub atlas: Atlas,
    pub lists_bodies: bool,
    pub is_only_real: bool,
    pub origin: SectorId,
}

impl StarExport {
    pub fn new(
        selection: Selection,
        (format, lists_bodies): (FileFormat, bool),
        disclosure: Disclosure,
        state: &State,
    ) -> Self {
        let is_only_real = state.chart().filter.is_only_real;
        let galaxy = state.galaxy_with(disclosure);
        let selection = selection.in_galaxy(&galaxy);
        Self {
            selection: if is_only_real { selection.only_real() } else { selection },
            format,
            atlas: galaxy.atlas().clone(),
            lists_bodies,
            is_only_real,
            origin: state.world.default_home,
        }
    }

    /// Returns what to tell the user. `progress` is told the share done, and may cancel.
    pub fn save(
        &self,
        galaxy: &Galaxy,
        logbook: &Logbook,
        progress: impl Fn(f64) -> ControlFlow<()> + Sync,
    ) -> Result<String> {
        let Self { ref selection, format, ref atlas, lists_bodies, is_only_real, origin } = *self;
        let galaxy = galaxy.with_atlas(atlas.clone());
        let galaxy = &if is_only_real { galaxy.only_real() } else { galaxy };
        let export = Export { galaxy, lists_bodies, format, has_header: true, origin };
        let (expected, mut written) = (selection.count(galaxy).max(1) as f64, 0);
        let report = |count| progress(count as f64 / expected);
        let path = logbook.write_export(
            if lists_bodies { "bodies" } else { "stars" },
            format.extension(),
            |file| export.write(selection, file, report).map(|count| written = count),
        )?;
        let warning = repaint_warning(galaxy).map(|warning| format!(". Note that {warning}"));
        let (stars, warning) = (format::stars(written), warning.unwrap_or_default());
        Ok(format!("Wrote {stars} to {}{warning}", path.display()))
    }
}

pub fn poster_encoder<W: Write>(file: W, size_px: UVec2) -> png::Encoder<'static, W> {
    let mut encoder = png::Encoder::new(file, size_px.x, size_px.y);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder
}
