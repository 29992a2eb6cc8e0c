//! `tauceti star`

use std::io::{self, Write};

use anyhow::Result;

use super::charted::Charted;
use super::galaxy_args::GalaxyArgs;
use super::lookup::{self, Printer};
use super::output::{self, Format, StarLines};
use crate::galaxy::Star;

#[derive(clap::Args)]
pub struct Args {
    /// Full names, catalogue names or ids X,Y,N; `-` reads one a line from stdin
    #[arg(value_name = "STAR", required = true)]
    names: Vec<String>,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    galaxy: GalaxyArgs,
}

pub fn run(args: Args) -> Result<()> {
    let charted = args.galaxy.charted_about(&args.names, None)?;
    lookup::print_each(
        &charted,
        &args.names,
        &mut Stars(&charted, StarLines::new(output::stdout(), args.format)),
    )
}

struct Stars<'a, W>(&'a Charted, StarLines<W>);

impl<W: Write> Printer for Stars<'_, W> {
    type Found = Star;

    fn find(&self, text: &str) -> Result<Star> {
        self.0.star(text)
    }

    fn print(&mut self, star: &Star) -> io::Result<()> {
        self.1.write(&self.0.record(star))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.1.out.flush()
    }
}
