//! Stars as table rows and as JSON. Both are streamed, since a sector may hold millions.

use std::io::{self, BufWriter, StdoutLock, Write};

use serde::Serialize;

use crate::galaxy::{Galaxy, Star};

#[derive(clap::Args, Clone, Copy)]
pub struct Format {
    /// Print JSON instead of a table
    #[arg(long, help_heading = None)]
    pub json: bool,
}

pub fn stdout() -> BufWriter<StdoutLock<'static>> {
    BufWriter::new(io::stdout().lock())
}

pub fn json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

#[derive(Serialize)]
pub struct StarRecord {
    id: String,
    name: String,
    sector: [u32; 2],
    position_ly: [f64; 3],
    class: String,
    abs_mag: Option<f32>,
    temperature_k: f64,
    catalogue: bool,
    kind: String,
    mass_suns: f64,
    radius_suns: f64,
    luminosity_suns: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance_ly: Option<f64>,
}

impl StarRecord {
    pub fn new(galaxy: &Galaxy, star: &Star) -> Self {
        let physique = star.physique();
        Self {
            id: star.id.to_string(),
            name: galaxy.name(star).to_string(),
            sector: [star.id.sector.x, star.id.sector.y],
            position_ly: star.position_ly.into(),
            class: physique.class.to_string(),
            abs_mag: star.abs_mag(),
            temperature_k: physique.temperature_k,
            catalogue: star.is_real(),
            kind: star.kind.to_string(),
            mass_suns: physique.mass_suns,
            radius_suns: physique.radius_suns,
            luminosity_suns: physique.luminosity_suns(),
            distance_ly: None,
        }
    }
}

/// Writes stars one to a line, under a heading if it is a table.
pub struct StarLines<W> {
    pub out: W,
    format: Format,
    needs_heading: bool,
}

impl<W: Write> StarLines<W> {
    pub fn new(out: W, format: Format) -> Self {
        Self { out, format, needs_heading: true }
    }

    pub fn write(&mut self, star: &StarRecord) -> io::Result<()> {
        if self.format.json {
            return json_line(&mut self.out, star);
        }
        if std::mem::take(&mut self.needs_heading) {
            let heading =
                ["Name", "Id", "Class", "Abs mag", "Kelvin", "x (ly)", "y (ly)", "z (ly)"];
            self.row(heading, star.distance_ly.map(|_| "Away (ly)"))?;
        }
        let magnitude = star.abs_mag.map_or("-".to_owned(), |magnitude| format!("{magnitude:.2}"));
        let [x, y, z] = star.position_ly.map(|ly| format!("{ly:.2}"));
        let cells = [
            &star.name,
            &star.id,
            &star.class,
            &magnitude,
            &star.temperature_k.to_string(),
            &x,
            &y,
            &z,
        ];
        self.row(
            cells.map(String::as_str),
            star.distance_ly.map(|ly| format!("{ly:.2}")).as_deref(),
        )
    }

    fn row(
        &mut self,
        [name, id, class, magnitude, kelvin, x, y, z]: [&str; 8],
        away: Option<&str>,
    ) -> io::Result<()> {
        write!(
            self.out,
            "{name:<23} {id:<18} {class:<5} {magnitude:>7} {kelvin:>7} {x:>10} {y:>9} {z:>10}"
        )?;
        match away {
            Some(away) => writeln!(self.out, " {away:>9}"),
            None => writeln!(self.out),
        }
    }
}
