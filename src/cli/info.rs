//! `tauceti info`

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use super::charted::Charted;
use super::galaxy_args::GalaxyArgs;
use super::output::{self, Format};
use crate::galaxy::{GENERATOR_VERSION, Place};
use crate::state::format::{grouped, rounded};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    galaxy: GalaxyArgs,
}

#[derive(Serialize)]
struct Info {
    galaxy: String,
    sectors: [u32; 2],
    sector_ly: f64,
    extent_ly: [f64; 2],
    thickness_ly: f64,
    max_height_ly: f64,
    stars: u64,
    home: [u32; 2],
    seed: u64,
    generator: u32,
    fingerprint: String,
    catalogue_edition: Option<u32>,
}

pub fn run(args: Args) -> Result<()> {
    let charted = args.galaxy.charted()?;
    let (Charted { open, log, .. }, galaxy) = (&charted, charted.galaxy());
    let (stars, fingerprint) =
        rayon::join(|| galaxy.count_stars(), || crate::system::fingerprint(galaxy));
    let home = log.home(galaxy).unwrap_or_else(|| open.default_home());
    let info = Info {
        galaxy: open.title(),
        sectors: galaxy.size(),
        sector_ly: galaxy.sector_ly(),
        extent_ly: galaxy.extent_ly(),
        thickness_ly: galaxy.thickness_ly(),
        max_height_ly: galaxy.max_height_ly(),
        stars,
        home: [home.x, home.y],
        seed: galaxy.seed(),
        generator: GENERATOR_VERSION,
        fingerprint: format!("{fingerprint:016x}"),
        catalogue_edition: galaxy.catalogue_edition(),
    };

    let mut out = output::stdout();
    if args.format.json {
        output::json_line(&mut out, &info)?;
    } else {
        let ([columns, rows], [width, depth]) = (info.sectors, info.extent_ly.map(rounded));
        writeln!(out, "Galaxy       {}", info.galaxy)?;
        writeln!(out, "Stars        {}", grouped(info.stars))?;
        writeln!(
            out,
            "Sectors      {columns} x {rows}, each {} ly across",
            rounded(info.sector_ly)
        )?;
        let [height, middle] = [info.max_height_ly, info.thickness_ly / 2.0].map(rounded);
        writeln!(out, "Size         {width} x {depth} ly")?;
        writeln!(
            out,
            "Height       up to {height} ly either side of the plane, densest within {middle} ly"
        )?;
        writeln!(out, "Home         {}, sector {home}", galaxy.place_name(&Place::Sector(home)))?;
        writeln!(out, "Seed         {}", info.seed)?;
        writeln!(out, "Generator    {}", info.generator)?;
        writeln!(out, "Fingerprint  {}", info.fingerprint)?;
        if let Some(edition) = info.catalogue_edition {
            writeln!(out, "Catalogue    edition {edition}")?;
        }
    }
    Ok(out.flush()?)
}
