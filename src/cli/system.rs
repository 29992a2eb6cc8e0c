//! `tauceti system`

use std::io::{self, Write};

use anyhow::Result;

use super::charted::Charted;
use super::galaxy_args::GalaxyArgs;
use super::lookup::{self, Printer};
use super::output::{self, Format};
use crate::app::WALL_CLOCK;
use crate::galaxy::Star;
use crate::logbook::export::{SystemRecord, Written};
use crate::state::date;
use crate::state::format::{duration, length, marked, marks_legend, mass};
use crate::system::{Date, Figure, SmallBodyClass, System};

#[derive(clap::Args)]
pub struct Args {
    /// Full names, catalogue names or ids X,Y,N; `-` reads one a line from stdin
    #[arg(value_name = "STAR", required = true)]
    names: Vec<String>,
    /// In ISO 8601, from -2999 to 3000, as 2026-12-31 or 2026-12-31T18:30+01:00 [default: now]
    #[arg(long, allow_hyphen_values = true)]
    date: Option<String>,
    /// List Sol's asteroids and comets in the table too, as JSON always does
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    galaxy: GalaxyArgs,
}

pub fn run(args: Args) -> Result<()> {
    let date = date::given_or_now(args.date.as_deref(), WALL_CLOCK)?;
    let charted = args.galaxy.charted_about(&args.names, None)?;
    lookup::print_each(
        &charted,
        &args.names,
        &mut Systems {
            charted: &charted,
            date,
            format: args.format,
            lists_all: args.all,
            out: output::stdout(),
            is_first: true,
        },
    )
}

struct Systems<'a, W> {
    charted: &'a Charted,
    date: Date,
    format: Format,
    lists_all: bool,
    out: W,
    is_first: bool,
}

impl<W: Write> Printer for Systems<'_, W> {
    /// The star, and the body that was named, if any.
    type Found = (Star, Option<String>);

    fn find(&self, text: &str) -> Result<Self::Found> {
        let named = self.charted.star_or_body(text)?;
        Ok((self.charted.host(&named)?, named.body().map(|body| body.name.clone())))
    }

    fn print(&mut self, (star, named): &Self::Found) -> io::Result<()> {
        let mut system = System::of(self.charted.galaxy(), star);
        if self.format.json {
            let record = SystemRecord::new(self.charted.record(star), &system, self.date);
            return output::json_line(&mut self.out, &record);
        }
        if !std::mem::take(&mut self.is_first) {
            writeln!(self.out)?;
        }
        let written = Written { note: None, ..self.charted.record(star).written };
        let count = system.bodies.len();
        system.bodies.retain(|body| {
            self.lists_all
                || named.as_ref() == Some(&body.name)
                || body.small_body().is_none_or(|small| small.class == SmallBodyClass::DwarfPlanet)
        });
        write_table(&mut self.out, &system, &output::remarks(written), self.date)?;
        match count - system.bodies.len() {
            0 => Ok(()),
            more => {
                writeln!(self.out, "And {more} asteroids, comets and the like; --all lists them.")
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

fn write_table(
    out: &mut impl Write,
    system: &System,
    stars_remarks: &str,
    date: Date,
) -> io::Result<()> {
    let depth = |index: usize| system.lineage(index).count() - 1;
    let bodies = system.bodies.iter().enumerate().map(|(index, body)| (depth(index), &body.name));
    let names = bodies.chain(system.belts.iter().map(|belt| (1, &belt.name)));
    let width = names.map(|(depth, name)| 2 * depth + name.chars().count()).fold(24, usize::max);
    let mut row = |[name, nature, mass, radius, kelvin, orbit, period, notes]: [&str; 8]| {
        let line = format!(
            "{name:<width$} {nature:<18} {mass:>14} {radius:>13} {kelvin:>7} {orbit:>13} {period:>13}  {notes}"
        );
        writeln!(out, "{}", line.trim_end())
    };
    row(["Name", "Type", "Mass", "Radius", "Kelvin", "Orbit", "Period", ""])?;
    for (index, body) in system.bodies.iter().enumerate() {
        let indent = "  ".repeat(depth(index));
        let ellipse = body.ellipse(date);
        let provenance = system.provenance(index);
        let notes = [
            (index == 0 && !stars_remarks.is_empty(), stars_remarks),
            (body.is_real, "real"),
            (body.authored.as_ref().is_some_and(|it| it.is_secret), "secret"),
            (body.rings.is_some(), if provenance.is_some() { "invented rings" } else { "rings" }),
            (system.is_in_habitable_zone(index), "habitable zone"),
        ];
        let marked = |figure, text| marked(provenance.as_ref(), figure, text);
        row([
            &format!("{indent}{}", body.name),
            &body.type_name(),
            &marked(Figure::Mass, mass(body.mass_kg)),
            &marked(Figure::Radius, length(body.radius_km)),
            &marked(Figure::Temperature, format!("{:.0}", body.temperature_k)),
            &ellipse
                .map(|it| marked(Figure::SemiMajorAxis, length(it.axis_km)))
                .unwrap_or_default(),
            &ellipse.map(|it| marked(Figure::Period, duration(it.period_s))).unwrap_or_default(),
            &notes
                .iter()
                .filter(|(holds, _)| *holds)
                .map(|(_, note)| *note)
                .collect::<Vec<_>>()
                .join(", "),
        ])?;
    }
    system.belts.iter().try_for_each(|belt| {
        let (nature, outer) = (
            if belt.is_icy { "belt of ice" } else { "belt of rock" },
            format!("to {}", length(belt.outer_km)),
        );
        row([
            &format!("  {}", belt.name),
            nature,
            &mass(belt.mass_kg),
            "",
            &format!("{:.0}", belt.temperature_k),
            &length(belt.inner_km),
            &outer,
            "",
        ])
    })?;
    let provenances: Vec<_> =
        (0..system.bodies.len()).filter_map(|at| system.provenance(at)).collect();
    marks_legend(&provenances)
        .map_or(Ok(()), |legend| writeln!(out, "Among a real body's figures, {legend}"))
}
