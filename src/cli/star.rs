//! `tauceti star`

use std::io::{self, Write};

use anyhow::Result;

use super::galaxy_args::GalaxyArgs;
use super::lookup::{self, Printer};
use super::output::{self, Format, StarLines, StarRecord};
use crate::galaxy::{Galaxy, Star};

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
    let galaxy = args.galaxy.open()?.galaxy;
    lookup::print_each(
        &galaxy,
        &args.names,
        &mut Stars(&galaxy, StarLines::new(output::stdout(), args.format)),
    )
}

struct Stars<'a, W>(&'a Galaxy, StarLines<W>);

impl<W: Write> Printer for Stars<'_, W> {
    fn print(&mut self, star: &Star) -> io::Result<()> {
        self.1.write(&StarRecord::new(self.0, star))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.1.out.flush()
    }
}
